//! Builds the UI, so that plain `cargo run` and `cargo install` give a whole app.

use std::path::Path;
use std::process::Command;

const UI: &str = "../ui";

fn main() {
    for input in [
        "src",
        "index.html",
        "package-lock.json",
        "tsconfig.json",
        "vite.config.ts",
        "../icons/icon.svg",
    ] {
        println!("cargo::rerun-if-changed={UI}/{input}");
    }
    let modified =
        |file: &str| Path::new(UI).join(file).metadata().and_then(|it| it.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev", "--ignore-scripts"]);
    }
    npm(&["run", "build"]);

    let manifest = tauri_build::AppManifest::new().commands(allowed_commands());
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("Tauri's configuration is valid");
}

/// Without a manifest that lists them, the app's own commands would skip the capability.
fn allowed_commands() -> &'static [&'static str] {
    let capability: serde_json::Value =
        serde_json::from_str(include_str!("capabilities/main.json")).expect("valid JSON");
    let permissions = capability["permissions"].as_array().into_iter().flatten();
    let names = permissions.filter_map(|permission| permission.as_str()?.strip_prefix("allow-"));
    names.map(|name| &*name.replace('-', "_").leak()).collect::<Vec<_>>().leak()
}

#[expect(clippy::disallowed_methods, reason = "this runs at build time")]
fn npm(args: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program)
        .args(args)
        .current_dir(UI)
        .status()
        .expect("building Remit's window needs Node.js and npm");
    assert!(status.success(), "npm {} failed", args.join(" "));
}
