//! Runs harmless scripts in the real PowerShell, where `az` and `gh` are fakes that record how they
//! are called. Each call that happens must be among those that are read.

#![cfg(target_os = "linux")]
#![expect(clippy::disallowed_methods, reason = "this test starts PowerShell")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use remit_shell::{Call, UNKNOWN, Value, Word, powershell};

/// Appends the folder, `$STAGE`, its own name and its arguments, with ASCII's separators between.
const FAKE: &str = r#"#!/bin/sh
record=$(printf '%s\037' "$(pwd -P)" "$STAGE" "${0##*/}" "$@")
printf '%s\036' "$record" >>"$HOME/calls"
echo printed
"#;
const INHERITED_STAGE: &str = "inherited";

#[test]
#[ignore = "needs the real PowerShell: run scripts/test --all"]
fn every_call_that_powershell_makes_is_read() {
    let table = include_str!("real_powershell.txt");
    let mut wrong = Vec::new();
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (script, arguments) = line.split_once(" ⇐ ").unwrap_or((line, ""));
        let script = script.replace('⏎', "\n");
        let arguments: Vec<&str> = arguments.split_whitespace().collect();
        let home = remit_test_support::folder_with(&[
            ("bin/az", FAKE),
            ("bin/gh", FAKE),
            ("calls", ""),
            ("one/two/keep", ""),
            ("stage.ps1", "$env:STAGE = 'script'"),
            ("script.ps1", &script),
        ]);
        let home = home.path().canonicalize().unwrap();
        let records = run_script(&home, &arguments);
        assert!(!records.is_empty(), "{line} called nothing");
        let mut outer = Call::default();
        outer.words = ["script.ps1"].iter().chain(&arguments).map(|it| Word::new(*it)).collect();
        let (path, is_tool) = (home.join("script.ps1"), |it: &str| matches!(it, "az" | "gh"));
        let calls =
            powershell::calls_of_script(&script, &outer, path.to_str().unwrap(), &is_tool).unwrap();
        for record in records.split_terminator('\x1e') {
            let fields: Vec<&str> = record.split_terminator('\x1f').collect();
            if !calls.iter().any(|call| is_recorded_as(call, &fields, &home)) {
                wrong.push(format!("{line}\n    made {fields:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Runs `script.ps1` without a network, and returns what the fakes recorded.
fn run_script(home: &Path, arguments: &[&str]) -> String {
    for fake in ["bin/az", "bin/gh"] {
        fs::set_permissions(home.join(fake), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../target/tools");
    let output = Command::new("unshare")
        .args(["--net", "--map-root-user"])
        .arg(tools.join("powershell/bin/pwsh"))
        .args(["-NoProfile", "-NonInteractive", "-File", "script.ps1"])
        .args(arguments)
        .env_clear()
        .env("HOME", home)
        .env("PATH", format!("{}/bin:/usr/bin:/bin", home.display()))
        .env("STAGE", INHERITED_STAGE)
        .env("POWERSHELL_TELEMETRY_OPTOUT", "1")
        .env("POWERSHELL_UPDATECHECK", "Off")
        .current_dir(home)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read_to_string(home.join("calls")).unwrap()
}

fn is_recorded_as(call: &Call, fields: &[&str], home: &Path) -> bool {
    let [folder, stage, program, arguments @ ..] = fields else { panic!("{fields:?}") };
    let has_folder = match call.directory().map_or(Some("."), Word::known) {
        Some(path) => home.join(path).canonicalize().is_ok_and(|path| path == Path::new(folder)),
        None => true,
    };
    let has_stage = match call.variable("STAGE") {
        Value::Inherited => *stage == INHERITED_STAGE,
        Value::Unset => stage.is_empty(),
        Value::Known(value) => *stage == value,
        Value::Unknown => true,
    };
    call.program().as_deref() == Some(*program)
        && has_folder
        && has_stage
        && words_fit(call.arguments(), arguments)
}

fn words_fit(words: &[Word], arguments: &[&str]) -> bool {
    match (words, arguments) {
        ([], _) => arguments.is_empty(),
        ([word, rest @ ..], _) if word.splits => {
            (0..=arguments.len()).any(|taken| words_fit(rest, &arguments[taken..]))
        }
        ([word, rest @ ..], [argument, others @ ..]) => {
            text_fits(&word.text, argument) && words_fit(rest, others)
        }
        (_, []) => false,
    }
}

/// An unknown part may be any text.
fn text_fits(read: &str, real: &str) -> bool {
    let Some((known, rest)) = read.split_once(UNKNOWN) else { return read == real };
    real.strip_prefix(known).is_some_and(|real| {
        (0..=real.len()).filter_map(|at| real.get(at..)).any(|tail| text_fits(rest, tail))
    })
}
