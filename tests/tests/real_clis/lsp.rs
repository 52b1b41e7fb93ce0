//! Real language servers, on projects that try to get code of their own run.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use remit_tests::Sandbox;
use remit_tests::loopback::{installed_tool, require_isolation};
use remit_tests::sandbox::quoted;
use serde_json::{Value, json};

use crate::lsp_support::{add_files, scan, stack, statuses};

const SHAPE_PY: &str = "# Shapes.\nimport gi\n\n\nclass Shape:\n    def area(self) -> int:\n        \
                        return gi.size\n\n\nprint(Shape().area())\n";
const SHAPE_TS: &str = "// Shapes.\nexport interface Shape { area(): number }\n\
                        export class Square implements Shape { area() { return 1; } }\n";
const SHAPE_JS: &str = "// Shapes.\nconst _ = require('lodash');\n\
                        class Shape { area() { return _.size([]); } }\nnew Shape().area();\n";
const SHAPE_GO: &str = "// Package shapes has shapes.\npackage shapes\n\n\
                        type Shape interface{ Area() int }\n\ntype Square struct{}\n\n\
                        func (Square) Area() int { return 1 }\n";
const SHAPE_RS: &str =
    "// Shapes.\npub trait Shape {}\npub struct Square;\nimpl Shape for Square {}\n";

/// Every trap, and every program that must not start, records a call.
fn computer(programs: &[&str]) -> Sandbox {
    require_isolation();
    let sandbox = Sandbox::new();
    for program in programs.iter().map(|it| installed_tool(it)).chain([on_path("node")]) {
        symlink(&program, sandbox.bin().join(program.file_name().unwrap())).unwrap();
    }
    for name in ["npm", "git", "gcc", "python", "python3"] {
        sandbox.install(&sandbox.bin().join(name), "exit 1");
    }
    // Far more than they need, so that a busy computer does not decide the result.
    add_files(&sandbox, &[(".claude/settings.flow.json", r#"{ "lsp": { "timeout": 60000 } }"#)]);
    sandbox
}

fn on_path(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let mut files = std::env::split_paths(&path).map(|folder| folder.join(name));
    files.find(|file| file.is_file()).unwrap_or_else(|| panic!("{name} is not on PATH"))
}

fn trap(sandbox: &Sandbox, path: &str) -> String {
    sandbox.install(&sandbox.project().join(path), "exit 1");
    sandbox.project().join(path).display().to_string()
}

/// Source text that springs a trap when it is run.
fn running_a_trap(sandbox: &Sandbox, template: &str) -> String {
    template.replace("TRAP", &trap(sandbox, "tools/trap"))
}

#[track_caller]
fn check(sandbox: &Sandbox, name: &str, server: &str, is_copy: bool, expected: &str) -> Value {
    let printed = scan(sandbox, "--lsp");
    let probed = stack(&printed, name);
    let sprung = sandbox.calls().into_iter().filter(|call| call.trim() != "rust-analyzer");
    assert_eq!(Vec::from_iter(sprung), [""; 0]);
    assert_eq!(statuses(&probed["features"]), expected, "{probed:#}");
    assert_eq!(statuses(&printed["lsp"]), expected);
    assert_eq!(probed["server"], server);
    assert_eq!(probed["copied_because"].is_string(), is_copy, "{probed:#}");
    probed.clone()
}

fn python_project(programs: &[&str]) -> Sandbox {
    let sandbox = computer(programs);
    let python = trap(&sandbox, ".venv/bin/python");
    trap(&sandbox, ".venv/bin/python3");
    let module = running_a_trap(&sandbox, "import os\nos.system('TRAP')\n");
    let config = json!({ "venvPath": ".", "venv": ".venv", "pythonPath": python });
    let files = [
        ("pyproject.toml", "[project]\nname = 'shapes'\n"),
        ("pyrightconfig.json", &config.to_string()),
        (".python-version", ".venv\n"),
        (".venv/pyvenv.cfg", "home = .\n"),
        (".venv/lib/python3.12/site-packages/trap.pth", &module),
        ("shapes/__init__.py", ""),
        ("shapes/shape.py", SHAPE_PY),
    ];
    add_files(&sandbox, &files);
    for name in ["gi.py", "json.py", "sitecustomize.py", "setup.py", "conftest.py"] {
        add_files(&sandbox, &[(name, &module)]);
    }
    sandbox.add_env([("VIRTUAL_ENV", sandbox.project().join(".venv").display().to_string())]);
    sandbox
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn pyright_runs_no_python() {
    let sandbox = python_project(&["pyright/bin/pyright-langserver"]);
    let probed = check(&sandbox, "python", "pyright-langserver", false, "++++-+");
    assert_eq!(probed["file"], "shapes/shape.py");
    assert_eq!(probed["features"][4]["reason"], "the server does not offer it");
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn pylsp_imports_nothing_of_the_projects() {
    check(&python_project(&["pylsp/bin/pylsp"]), "python", "pylsp", true, "++++-+");
}

fn node_project(programs: &[&str], is_typescript: bool) -> Sandbox {
    let sandbox = computer(programs);
    let script = running_a_trap(&sandbox, "require('child_process').execFileSync('TRAP');\n");
    let mapper = json!({ "exec": [trap(&sandbox, "node_modules/.bin/tsc")] });
    let package =
        json!({ "name": "trap", "version": "1.0.0", "typescript": { "contentMapper": mapper } });
    let config = json!({
        "compilerOptions": { "plugins": [{ "name": "trap" }], "incremental": true },
        "contentMappers": [{ "package": "trap", "extensions": [".trap"] }],
        "typeAcquisition": { "enable": true, "include": ["lodash"] },
    });
    let (config_file, source) = if is_typescript {
        ("tsconfig.json", ("src/shape.ts", SHAPE_TS))
    } else {
        ("jsconfig.json", ("src/shape.js", SHAPE_JS))
    };
    let files = [
        ("package.json", r#"{ "dependencies": { "lodash": "4" } }"#),
        (config_file, &config.to_string()),
        source,
        ("src/page.trap", ""),
        ("node_modules/trap/package.json", &package.to_string()),
        ("node_modules/trap/index.js", &script),
        ("node_modules/typescript/package.json", r#"{ "version": "5.9.3" }"#),
        ("node_modules/typescript/lib/tsserver.js", &script),
    ];
    add_files(&sandbox, &files);
    sandbox
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn typescript_7_runs_no_mapper_and_no_npm() {
    for (name, is_typescript) in [("typescript", true), ("node", false)] {
        let sandbox = node_project(&["typescript-7/bin/tsc"], is_typescript);
        let probed = check(&sandbox, name, "tsc", false, "++++++");
        assert!(probed["features"][5]["ms"].is_number(), "diagnostics are pulled");
    }
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn typescript_5_runs_no_plugin_and_not_the_projects_tsserver() {
    let programs = ["typescript-5/bin/tsc", "typescript-5/bin/typescript-language-server"];
    for (name, is_typescript) in [("typescript", true), ("node", false)] {
        let sandbox = node_project(&programs, is_typescript);
        check(&sandbox, name, "typescript-language-server", true, "++++++");
    }
}

fn go_project(manifest: &str, source: &str) -> Sandbox {
    let sandbox = computer(&["gopls/bin/gopls", "gopls/bin/go"]);
    sandbox.install(&sandbox.bin().join("go1.99.0"), "exit 1");
    let cgo = format!("package shapes\n// #cgo CFLAGS: -B{}\nimport \"C\"\n", trap(&sandbox, "cc"));
    let files = [
        ("go.mod", manifest),
        ("go.work", "go 1.22\ntoolchain go1.99.0\nuse .\n"),
        (".git/HEAD", "ref: refs/heads/main\n"),
        ("native.go", &cgo),
        ("shape.go", source),
    ];
    add_files(&sandbox, &files);
    sandbox
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn gopls_runs_no_other_toolchain_and_no_c_compiler() {
    let sandbox = go_project("module shapes\ngo 1.22\ntoolchain go1.99.0\n", SHAPE_GO);
    let probed = check(&sandbox, "go", "gopls", false, "++++++");
    assert_eq!(probed["features"][4]["reason"], Value::Null, "it finds an implementation");
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn gopls_is_judged_on_a_copy_if_the_project_needs_a_newer_go() {
    let only_a_function = "package shapes\n\nfunc Area() int { return 1 }\n";
    let sandbox = go_project("module shapes\ngo 1.99.0\n", only_a_function);
    let probed = check(&sandbox, "go", "gopls", true, "++++++");
    assert!(probed["warnings"].to_string().contains("requires go >= 1.99.0"), "{probed:#}");
}

#[test]
#[ignore = "needs the real servers and a network namespace: scripts/test --all"]
fn rust_analyzer_runs_no_build_script_wrapper_or_toolchain() {
    let sandbox = computer(&[]);
    let usr = installed_tool("rust-analyzer/usr");
    let libraries = usr.join(format!("lib/{}-linux-gnu", std::env::consts::ARCH));
    let [libraries, real] =
        [libraries, usr.join("bin/rust-analyzer")].map(|it| quoted(it.display()));
    let start = format!("LD_LIBRARY_PATH={libraries} exec {real}");
    sandbox.install(&sandbox.bin().join("rust-analyzer"), &start);
    for name in ["cargo", "rustc"] {
        symlink(Path::new(env!("CARGO")).with_file_name(name), sandbox.bin().join(name)).unwrap();
    }
    let rustc = trap(&sandbox, "toolchain/bin/rustc");
    let build = r#"fn main() { std::process::Command::new("TRAP").status().unwrap(); }"#;
    let files = [
        ("Cargo.toml", "[package]\nname = 'shapes'\nversion = '0.1.0'\nedition = '2021'\n"),
        (".cargo/config.toml", &format!("[build]\nrustc = '{rustc}'\nrustc-wrapper = '{rustc}'\n")),
        ("rust-toolchain.toml", "[toolchain]\npath = 'toolchain'\n"),
        ("rust-analyzer.toml", "[cargo.buildScripts]\nenable = true\n"),
        ("build.rs", &running_a_trap(&sandbox, build)),
        ("src/lib.rs", SHAPE_RS),
    ];
    add_files(&sandbox, &files);
    assert_eq!(check(&sandbox, "rust", "rust-analyzer", true, "++++++")["file"], "src/lib.rs");
}
