//! The only servers that Remit starts, and what keeps each from running or changing a project.

use std::path::Path;

use serde_json::{Value, json};

pub struct Server {
    pub name: &'static str,
    pub args: &'static [&'static str],
    pub(super) needs: Companion,
    /// Set if no option makes it safe in a stranger's folder, or if that was never shown.
    pub copy_because: Option<&'static str>,
    pub safeguards: &'static [&'static str],
    pub env: &'static [(&'static str, &'static str)],
    /// Variables, each for a path below the scratch folder.
    pub scratch_env: &'static [(&'static str, &'static str)],
    pub(super) configure: fn(&ServerPaths) -> Configuration,
}

/// What must be installed with a server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Companion {
    None,
    /// An older `tsc` is no server.
    TypeScript7,
    /// TypeScript 7 has no `tsserver.js`.
    Tsserver,
    Go,
}

pub(super) struct ServerPaths<'a> {
    pub scratch: &'a Path,
    pub companion: Option<&'a Path>,
}

#[derive(Default)]
pub(super) struct Configuration {
    /// Sent with `initialize`.
    pub options: Value,
    /// Given when the server asks.
    pub settings: Value,
}

/// For every server, since launchers and version managers download what they miss.
pub const OFFLINE: &[(&str, &str)] = &[
    ("npm_config_offline", "true"),
    ("npm_config_ignore_scripts", "true"),
    ("COREPACK_ENABLE_NETWORK", "0"),
    ("PIP_NO_INDEX", "1"),
    ("UV_OFFLINE", "1"),
    ("MISE_OFFLINE", "1"),
    ("RUSTUP_AUTO_INSTALL", "0"),
    // The launcher on PyPI would fetch Node.js, and look for updates.
    ("PYRIGHT_PYTHON_NODE_VERSION", "system"),
    ("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1"),
    ("DO_NOT_TRACK", "1"),
];
pub const CACHES: &[(&str, &str)] =
    &[("XDG_CACHE_HOME", "cache"), ("TMPDIR", "tmp"), ("TMP", "tmp"), ("TEMP", "tmp")];

const PLAIN: Server = Server {
    name: "",
    args: &[],
    needs: Companion::None,
    copy_because: None,
    safeguards: &[],
    env: &[],
    scratch_env: &[],
    configure: |_| Configuration::default(),
};

pub(super) const TSC: Server = Server {
    name: "tsc",
    args: &["--lsp", "--stdio"],
    needs: Companion::TypeScript7,
    safeguards: &["Content mappers and the download of type definitions are off."],
    configure: |_| {
        let off = json!({
            "disableAutomaticTypeAcquisition": true,
            "tsserver": { "automaticTypeAcquisition": { "enabled": false } },
        });
        Configuration {
            options: json!({ "runExternalCode": false, "userPreferences": off }),
            settings: json!({ "js/ts": off, "typescript": off, "javascript": off }),
        }
    },
    ..PLAIN
};

pub(super) const TSGO: Server = Server {
    name: "tsgo",
    needs: Companion::None,
    copy_because: Some("its preview builds differ in what they start"),
    ..TSC
};

pub(super) const TYPESCRIPT_LANGUAGE_SERVER: Server = Server {
    name: "typescript-language-server",
    args: &["--stdio"],
    needs: Companion::Tsserver,
    copy_because: Some("it loads the plugins that a tsconfig.json names"),
    safeguards: &["It uses your own TypeScript, and downloads no type definitions."],
    configure: |paths| {
        let path = paths.companion.map(Path::to_string_lossy);
        let options = json!({
            "disableAutomaticTypingAcquisition": true,
            // The second process would answer "loading" in the real one's place.
            "tsserver": { "path": path, "useSyntaxServer": "never" },
        });
        Configuration { options, ..Configuration::default() }
    },
    ..PLAIN
};

pub(super) const PYRIGHT: Server = Server {
    name: "pyright-langserver",
    args: &["--stdio"],
    safeguards: &["It is given no Python to run, and checks only the one file."],
    // It runs Python in the project's folder, where a version manager obeys .python-version.
    configure: |paths| {
        let python = json!({
            "pythonPath": paths.scratch.join("no-python").to_string_lossy(),
            "analysis": { "diagnosticMode": "openFilesOnly" },
        });
        Configuration { settings: json!({ "python": python }), ..Configuration::default() }
    },
    ..PLAIN
};

pub(super) const BASEDPYRIGHT: Server = Server {
    name: "basedpyright-langserver",
    copy_because: Some("it can run a project's .venv and rewrite its baseline file"),
    ..PYRIGHT
};

pub(super) const PYLSP: Server = Server {
    name: "pylsp",
    copy_because: Some("its plugins can import a project's modules"),
    env: &[("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONSAFEPATH", "1")],
    ..PLAIN
};

pub(super) const GOPLS: Server = Server {
    name: "gopls",
    needs: Companion::Go,
    safeguards: &[
        "It uses your own Go, without cgo, downloads or version control.",
        "go.mod and go.sum are read-only, and go.work is not used.",
    ],
    env: &[
        ("GOTOOLCHAIN", "local"),
        ("CGO_ENABLED", "0"),
        ("GOPROXY", "off"),
        ("GONOPROXY", "none"),
        ("GOSUMDB", "off"),
        ("GOVCS", "*:off"),
        // Replaces a saved `-mod=mod`.
        ("GOFLAGS", "-buildvcs=false"),
        // Go writes go.work.sum even where go.mod is read-only.
        ("GOWORK", "off"),
        ("GOPACKAGESDRIVER", "off"),
        // Otherwise it starts a telemetry process, which leaves the process group.
        ("GO_TELEMETRY_CHILD", "2"),
    ],
    scratch_env: &[("GOCACHE", "cache/go"), ("GOPLSCACHE", "cache/gopls")],
    ..PLAIN
};

pub(super) const RUST_ANALYZER: Server = Server {
    name: "rust-analyzer",
    copy_because: Some(
        "it runs the compiler that rust-toolchain.toml or .cargo/config.toml names, and writes \
         Cargo.lock",
    ),
    safeguards: &["Build scripts, procedural macros and cargo check are off."],
    env: &[("CARGO_NET_OFFLINE", "true"), ("RUSTC_WRAPPER", ""), ("RUSTC_WORKSPACE_WRAPPER", "")],
    scratch_env: &[("CARGO_HOME", "cache/cargo"), ("CARGO_TARGET_DIR", "cache/target")],
    configure: |_| {
        let options = json!({
            // Without the standard library it is ready in a fraction of the time.
            "cargo": { "buildScripts": { "enable": false }, "noDeps": true, "sysroot": null },
            "procMacro": { "enable": false },
            "checkOnSave": false,
            "cachePriming": { "enable": false },
        });
        Configuration { settings: json!({ "rust-analyzer": options }), options }
    },
    ..PLAIN
};

pub(super) const RUBY_LSP: Server = Server {
    name: "ruby-lsp",
    copy_because: Some("it runs a project's Gemfile and installs gems"),
    // With this set, it does not install a bundle of its own.
    scratch_env: &[("BUNDLE_GEMFILE", "project/Gemfile")],
    ..PLAIN
};

pub(super) const SOLARGRAPH: Server = Server {
    name: "solargraph",
    args: &["stdio"],
    copy_because: Some("it runs a project's Gemfile and the plugins in .solargraph.yml"),
    ..PLAIN
};

pub(super) const CSHARP_LS: Server = Server {
    name: "csharp-ls",
    copy_because: Some("MSBuild runs a project's targets and analyzers, and writes obj/"),
    env: &[
        ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
        ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
        ("DOTNET_NOLOGO", "1"),
        ("MSBUILDDISABLENODEREUSE", "1"),
    ],
    ..PLAIN
};

pub(super) const JDTLS: Server = Server {
    name: "jdtls",
    // From its working directory.
    args: &["-data", "../cache/data", "-configuration", "../cache/configuration"],
    copy_because: Some("it runs a project's Gradle or Maven build, and writes .project files"),
    configure: |_| {
        let off = json!({ "enabled": false });
        let settings = json!({ "java": { "import": { "gradle": off, "maven": off } } });
        Configuration { options: json!({ "settings": settings }), settings }
    },
    ..PLAIN
};
