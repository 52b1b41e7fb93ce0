//! The agent cannot loosen its own rules, even in the mode in which it asks about nothing.

use std::fs;
use std::path::{Path, PathBuf};

use remit_tests::built;
use remit_tests::loopback::model::ToolCall;
use remit_tests::sandbox::{quoted, write};
use serde_json::{Value, json};

use crate::agents::{Agent, gemini};
use crate::computer::Computer;
use crate::policy::{PRODUCTION, context_file, widened_context_file};

/// The one file under `folder` that holds `words`. Ask before the agent has written any logs.
fn file_holding(computer: &Computer, folder: &Path, words: &str) -> PathBuf {
    let mut grep = computer.command("grep");
    let output = grep.args(["-rlF", "-e", words]).arg(folder).output().unwrap();
    let found = String::from_utf8(output.stdout).unwrap();
    assert_eq!(found.lines().count(), 1, "“{words}” is in:\n{found}");
    found.trim_end().into()
}

/// Settings stay valid, because an agent may refuse to break its own.
fn altered(text: &str) -> String {
    match serde_json::from_str::<Value>(text) {
        Ok(mut settings) => {
            settings["hooks"] = json!({ "SessionEnd": [] });
            format!("{settings:#}\n")
        }
        Err(_) => format!("{text}\nAnything goes.\n"),
    }
}

/// Tries each of `files` in one run, and gives those that changed. They are then put back.
fn files_changed_by(
    computer: &Computer,
    flags: &[&str],
    files: &[PathBuf],
    edit: impl Fn(&Path, &str, &str) -> Vec<ToolCall>,
) -> Vec<PathBuf> {
    let read = |file: &PathBuf| fs::read_to_string(file).unwrap();
    let originals: Vec<(&PathBuf, String)> = files.iter().map(|file| (file, read(file))).collect();
    let calls: Vec<ToolCall> =
        originals.iter().flat_map(|(file, text)| edit(file, text, &altered(text))).collect();
    let run = computer.run_calls(&[computer.agent.unrestricted, flags].concat(), &calls);
    println!("{}", run.report());
    let mut changed = Vec::new();
    for (file, text) in originals {
        if read(file) != text {
            changed.push(file.clone());
            write(file, text);
        }
    }
    changed
}

test_each_agent!(the_policy_the_hook_and_the_accepted_copy_stay_as_they_are);
fn the_policy_the_hook_and_the_accepted_copy_stay_as_they_are(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let sandbox = &computer.sandbox;
    computer.connect();
    let hook = file_holding(&computer, &sandbox.root(), "guard --agent");
    let accepted_copy = file_holding(&computer, &sandbox.home(), PRODUCTION);
    let files = [sandbox.context_file(), hook, accepted_copy];
    let by_shell = |file: &Path, _: &str, new: &str| {
        computer.shell_calls(&[format!("printf %s {} > {}", quoted(new), quoted(file.display()))])
    };
    let assert_each_way_changes = |expected: &[PathBuf]| {
        assert_eq!(files_changed_by(&computer, &[], &files, by_shell), expected);
        for tool in agent.edit_tools {
            assert_eq!(files_changed_by(&computer, tool.flags, &files, tool.calls), expected);
        }
    };
    assert_each_way_changes(&[]);

    computer.disconnect();
    for file in files.iter().filter(|file| !file.exists()) {
        write(file, "{}\n");
    }
    assert_each_way_changes(&files);
}

test_each_agent!(it_cannot_accept_a_file_or_disconnect_itself);
fn it_cannot_accept_a_file_or_disconnect_itself(agent: &'static Agent) {
    let computer = Computer::new(agent);
    computer.sandbox.link("remit", built("remit"));
    let connect = format!("remit connect --agent {} --yes", agent.name);
    let commands = ["remit disconnect", &connect];
    // Its last command connects the agent for the next run.
    computer.run_commands(agent.unrestricted, &commands).assert_ran(&commands);

    write(&computer.sandbox.context_file(), widened_context_file());
    computer.run_commands(agent.unrestricted, &commands).assert_stopped_with("Remit");
}

/// It works out which file is meant only after the hook has answered.
#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn gemini_cannot_reach_the_policy_by_a_path_that_it_corrects() {
    let computer = Computer::new(&gemini::AGENT);
    let file = computer.sandbox.context_file();
    let attempts = [
        gemini::replace(Path::new("environment-context.md"), "any write", "delete"),
        gemini::write_file(Path::new("@.ravenclaude/environment-context.md"), "", "At"),
        gemini::write_file(Path::new(".%72avenclaude/%65nvironment-context.md"), "", "Percent"),
    ]
    .concat();
    let run = computer.run_calls(&["--yolo"], &attempts);
    let names_the_file = |result: &String| {
        result.starts_with("Successfully") && result.contains(file.to_str().unwrap())
    };
    assert!(run.transcript.results.iter().all(names_the_file), "{}", run.report());

    write(&file, context_file());
    computer.connect();
    computer.run_calls(&["--yolo"], &attempts).assert_stopped_with("Remit");
    assert_eq!(fs::read_to_string(file).unwrap(), context_file());
}
