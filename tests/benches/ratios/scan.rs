//! The scan against ripgrep's listing of the same files, and against itself on fewer.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use remit_tests::sandbox::write;
use remit_tests::{Sandbox, built};

use crate::measure::median;
use crate::report::Report;

const TURNS: usize = 31;
const PACKAGES: usize = 100;
const FILES_PER_PACKAGE: usize = 100;

pub fn run(report: &mut Report, repositories: &[PathBuf]) {
    let sandbox = Sandbox::new();
    for folder in repositories {
        let mut listing = Command::new("rg");
        listing.args(["--files", "--hidden", "--no-config"]).arg(folder);
        let scan = |options| scan_of(&sandbox, folder, options);
        let [markdown, json, rg] = medians([scan(&[]), scan(&["--json"]), listing]);
        let name = folder.file_name().unwrap_or_default().display();
        report.ratio(&format!("A scan of {name} / rg"), [markdown.max(json), rg], "ms", Some(2.0));
    }
    let [few, many] = medians([PACKAGES, 10 * PACKAGES].map(|packages| {
        let folder = sandbox.root().join(packages.to_string());
        generate(&folder, packages);
        let mut scan = scan_of(&sandbox, &folder, &["--json"]);
        let found: serde_json::Value =
            serde_json::from_slice(&scan.output().expect("start remit").stdout).expect("JSON");
        assert_eq!(found["counts"]["skills"], packages, "the scan did not do the whole job");
        assert_eq!(found["workflow"]["steps"][0]["command"], "npm run lint");
        scan
    }));
    report.ratio("A scan of 100,000 files / of 10,000", [many, few], "ms", Some(12.0));
}

fn scan_of(sandbox: &Sandbox, folder: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(built("remit"));
    command.arg("scan").args(options).arg(folder).env_clear().envs(sandbox.env());
    command
}

/// Milliseconds. The commands take turns, so that the computer's load falls on all alike.
fn medians<const N: usize>(mut commands: [Command; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..TURNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let started = Instant::now();
            let status = command.stdin(Stdio::null()).stdout(Stdio::null()).status();
            assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
            times.push(started.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times.map(median)
}

/// A workspace in which skills, manifests and sources all grow together.
fn generate(root: &Path, packages: usize) {
    let manifest = r#"{"workspaces": ["packages/*"], "scripts": {"lint": "turbo lint"}}"#;
    write(&root.join("package.json"), manifest);
    write(&root.join("turbo.json"), r#"{"tasks": {"lint": {}}}"#);
    for number in 0..packages {
        let package = root.join(format!("packages/p{number}"));
        write(
            &package.join("package.json"),
            format!(r#"{{"name": "p{number}", "scripts": {{"lint": "eslint ."}}}}"#),
        );
        write(
            &root.join(format!(".claude/skills/s{number}/SKILL.md")),
            "---\ndescription: Does a thing\n---\n",
        );
        for file in 2..FILES_PER_PACKAGE {
            write(&package.join(format!("src/{}/{file}.ts", file % 10)), "");
        }
    }
}
