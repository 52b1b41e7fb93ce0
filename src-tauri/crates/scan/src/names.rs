//! What the names of files and folders say.

/// A file that tells something by being there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    /// The manifest of this stack.
    Manifest(&'static str),
    /// An end-to-end framework's configuration.
    EndToEnd(&'static str),
    Instructions,
    ClaudeFolder,
}

impl Marker {
    /// Among tests, such a file is a test's input. .NET's test projects are real.
    pub(crate) fn is_manifest(self) -> bool {
        matches!(self, Self::Manifest(stack) if stack != "dotnet")
    }
}

pub(super) fn marker(name: &str, is_folder: bool) -> Option<Marker> {
    if is_folder {
        return (name == ".claude").then_some(Marker::ClaudeFolder);
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let stack = match (stem, extension) {
        ("AGENTS" | "CLAUDE", "md") => return Some(Marker::Instructions),
        ("playwright.config", _) => return Some(Marker::EndToEnd("playwright")),
        ("cypress.config", _) | ("cypress", "json") => return Some(Marker::EndToEnd("cypress")),
        ("wdio.conf", _) => return Some(Marker::EndToEnd("webdriverio")),
        ("package", "json") => "node",
        ("tsconfig" | "tsconfig.base", "json") => "typescript",
        ("deno", "json" | "jsonc") => "deno",
        ("pyproject", "toml") | ("setup", "cfg" | "py") | ("requirements", "txt") => "python",
        ("Pipfile", "") | ("tox" | "pytest", "ini") => "python",
        ("Gemfile", "") | (_, "gemspec") => "ruby",
        ("go", "mod" | "work") => "go",
        ("Cargo", "toml") => "rust",
        ("Makefile" | "makefile" | "GNUmakefile", "") => "makefile",
        (_, "sln" | "slnx" | "csproj" | "fsproj" | "vbproj") => "dotnet",
        ("pom", "xml") | ("build" | "settings", "gradle") => "java",
        ("build.gradle" | "settings.gradle", "kts") => "java",
        ("composer", "json") => "php",
        ("Package", "swift") => "swift",
        ("mix", "exs") => "elixir",
        ("pubspec", "yaml") => "dart",
        ("CMakeLists", "txt") => "cmake",
        ("Solution" | "solution", "xml" | "yml") | (_, "cdsproj" | "pcfproj" | "msapp") => {
            "power-platform"
        }
        (_, "tf" | "tofu") | ("terragrunt", "hcl") => "terraform",
        (_, "bicep") => "bicep",
        ("azuredeploy", "json") => "arm",
        ("Pulumi", "yaml" | "yml") => "pulumi",
        ("cdk", "json") => "aws-cdk",
        ("samconfig", _) | ("cloudformation", "yaml" | "yml" | "json") => "cloudformation",
        ("serverless", "yml" | "yaml") => "serverless",
        ("Chart", "yaml") => "helm",
        ("kustomization", "yaml" | "yml") => "kubernetes",
        ("ansible", "cfg") => "ansible",
        ("Dockerfile", "") | ("compose" | "docker-compose", "yaml" | "yml") => "docker",
        _ => return None,
    };
    Some(Marker::Manifest(stack))
}

/// A source file's language, by the name of its stack.
pub(super) fn language(name: &str) -> Option<&'static str> {
    if name.contains(".config.") || name.starts_with('.') {
        return None;
    }
    Some(match name.rsplit_once('.')?.1 {
        "ts" | "tsx" | "mts" | "cts" => "typescript",
        "js" | "jsx" | "mjs" | "cjs" | "vue" | "svelte" => "node",
        "py" | "ipynb" => "python",
        "rb" => "ruby",
        "go" => "go",
        "rs" => "rust",
        "cs" | "fs" | "vb" => "dotnet",
        "java" | "kt" | "scala" => "java",
        "php" => "php",
        "swift" => "swift",
        "ex" | "exs" => "elixir",
        "dart" => "dart",
        "c" | "h" => "c",
        "cc" | "cpp" | "cxx" | "hpp" => "cpp",
        "sh" | "bash" | "zsh" => "shell",
        "ps1" | "psm1" => "powershell",
        "tf" | "tofu" => "terraform",
        "bicep" => "bicep",
        "sql" => "sql",
        "lua" => "lua",
        "pl" | "pm" => "perl",
        "r" | "R" => "r",
        "hs" => "haskell",
        "zig" => "zig",
        "jl" => "julia",
        "clj" => "clojure",
        "erl" => "erlang",
        "ml" => "ocaml",
        "html" if name == "index.html" => "web",
        _ => return None,
    })
}

/// A folder that a tool fills, whether or not the project ignores it.
pub(super) fn is_installed(name: &str) -> bool {
    let version_control = [".git", ".hg", ".jj", ".svn"];
    let packages = ["node_modules", "site-packages", "__pycache__", ".venv", ".tox", ".terraform"];
    version_control.contains(&name) || packages.contains(&name)
}

pub(super) fn is_hidden(folder: &str) -> bool {
    folder.split('/').any(|part| part.starts_with('.'))
}

/// Holds other projects' files: test inputs, templates, examples and vendored code.
pub(super) fn is_fixture(folder: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "fixture", "fixtures", "testdata", "template", "templates", "example", "examples", "sample",
        "samples", "playground", "mocks", "vendor", "vendored", "thirdparty",
    ];
    const FOLDERS: &[&str] = &["test_data", "test-data", "third_party", "third-party", "venv"];
    let is_among =
        |names: &[&str], text: &str| names.iter().any(|it| it.eq_ignore_ascii_case(text));
    // Below these, folders spell a package name such as com.example.
    let mut parts =
        folder.split('/').take_while(|part| !["java", "kotlin", "scala"].contains(part));
    parts.any(|part| {
        // `test-fixtures` and `template-react`, but not `sample-service` or `email-templates`.
        is_among(FOLDERS, part)
            || is_among(WORDS, part.trim_matches('_'))
            || part.ends_with("-fixtures")
            || ["template-", "templates-"].iter().any(|start| part.starts_with(start))
    })
}

/// A manifest here is no project of its own.
pub(super) fn is_tests(folder: &str) -> bool {
    #[rustfmt::skip]
    const FOLDERS: &[&str] = &[
        "test", "tests", "__tests__", "spec", "testing", "bench", "benchmark", "benchmarks", "demo",
        "demos", "archive",
    ];
    folder.split('/').any(|part| FOLDERS.contains(&part) || part.ends_with("-tests"))
}
