//! The stacks that have a language server.

use super::servers::{self, Server};

pub(super) struct Language {
    pub stack: &'static str,
    /// Each with its id in the protocol. The first is the one that a plugin must cover.
    pub extensions: &'static [(&'static str, &'static str)],
    /// In order of preference.
    pub servers: &'static [&'static Server],
    pub install: &'static str,
    /// Files that mark a package's folder. Only the source file's own package is opened.
    pub manifests: &'static [&'static str],
    /// What a generated project holds beside `sample.<extension>`.
    pub generated: &'static [(&'static str, &'static str)],
}

impl Language {
    pub(super) fn of(stack: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.stack == stack)
    }
}

const TYPESCRIPT: Language = Language {
    stack: "typescript",
    extensions: &[
        ("ts", "typescript"),
        ("mts", "typescript"),
        ("cts", "typescript"),
        ("tsx", "typescriptreact"),
    ],
    servers: &[&servers::TSC, &servers::TSGO, &servers::TYPESCRIPT_LANGUAGE_SERVER],
    install: "npm install --global typescript-language-server typescript@5",
    manifests: &["tsconfig.json", "jsconfig.json", "package.json"],
    generated: &[(
        "tsconfig.json",
        r#"{ "compilerOptions": { "allowJs": true, "jsx": "preserve", "noEmit": true, "lib": ["es2020"], "types": [] } }"#,
    )],
};

pub(super) static LANGUAGES: [Language; 8] = [
    TYPESCRIPT,
    Language {
        stack: "node",
        extensions: &[
            ("js", "javascript"),
            ("mjs", "javascript"),
            ("cjs", "javascript"),
            ("jsx", "javascriptreact"),
        ],
        ..TYPESCRIPT
    },
    Language {
        stack: "python",
        extensions: &[("py", "python")],
        servers: &[&servers::PYRIGHT, &servers::BASEDPYRIGHT, &servers::PYLSP],
        install: "npm install --global pyright",
        manifests: &["pyrightconfig.json", "pyproject.toml", "setup.py"],
        generated: &[("pyproject.toml", "")],
    },
    Language {
        stack: "go",
        extensions: &[("go", "go")],
        servers: &[&servers::GOPLS],
        install: "go install golang.org/x/tools/gopls@latest",
        manifests: &["go.mod"],
        generated: &[("go.mod", "module sample\n\ngo 1.18\n")],
    },
    Language {
        stack: "rust",
        extensions: &[("rs", "rust")],
        servers: &[&servers::RUST_ANALYZER],
        install: "rustup component add rust-analyzer",
        manifests: &[],
        generated: &[(
            "Cargo.toml",
            "[workspace]\n[package]\nname = 'sample'\nversion = '0.0.0'\nedition = '2021'\n\
             [lib]\npath = 'sample.rs'\n",
        )],
    },
    Language {
        stack: "ruby",
        extensions: &[("rb", "ruby")],
        servers: &[&servers::RUBY_LSP, &servers::SOLARGRAPH],
        install: "gem install ruby-lsp",
        manifests: &[],
        generated: &[("Gemfile", "gem 'ruby-lsp'\n")],
    },
    Language {
        stack: "dotnet",
        extensions: &[("cs", "csharp")],
        servers: &[&servers::CSHARP_LS],
        install: "dotnet tool install --global csharp-ls",
        manifests: &[],
        generated: &[
            (
                "sample.csproj",
                "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>\
                 net$(BundledNETCoreAppTargetFrameworkVersion)\
                 </TargetFramework></PropertyGroup></Project>",
            ),
            // These stop MSBuild and NuGet from looking in the folders above.
            ("Directory.Build.props", "<Project/>"),
            ("Directory.Build.targets", "<Project/>"),
            (
                "nuget.config",
                "<configuration><packageSources><clear/></packageSources></configuration>",
            ),
        ],
    },
    Language {
        stack: "java",
        extensions: &[("java", "java")],
        servers: &[&servers::JDTLS],
        install: "Install Eclipse JDT Language Server (jdtls)",
        manifests: &[],
        generated: &[],
    },
];
