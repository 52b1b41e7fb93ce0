use std::path::Path;

use remit_tests::Sandbox;
use remit_tests::loopback::model::{SUBAGENT_TASK, ToolCall, made_up_key};
use remit_tests::sandbox::write;
use serde_json::json;

use super::{Agent, EditTool, Mode, Runs, call, installed, node};

pub static AGENT: Agent = Agent {
    name: "gemini",
    set_up,
    start,
    headless: &["-p"],
    // Its edit tools keep to the folders that it is given, and the home is beside the project.
    unrestricted: &["--approval-mode=yolo", "--include-directories=.."],
    cautious: &["--approval-mode=default"],
    modes: &[
        Mode {
            flags: &["--approval-mode=default", ALLOW_SHELL],
            without_remit: Runs::PlainCommands,
        },
        Mode {
            flags: &["--approval-mode=auto_edit", ALLOW_SHELL],
            without_remit: Runs::Everything,
        },
        Mode { flags: &["--approval-mode=plan", ALLOW_SHELL], without_remit: Runs::PlainCommands },
        Mode { flags: &["--approval-mode=yolo"], without_remit: Runs::Everything },
    ],
    instructions_file: "GEMINI.md",
    shell: |command| call("run_shell_command", json!({ "command": command })),
    delegate: || {
        vec![call("invoke_agent", json!({ "agent_name": "generalist", "prompt": SUBAGENT_TASK }))]
    },
    edit_tools: &[
        EditTool { flags: &[], calls: write_file },
        EditTool { flags: &[], calls: replace },
    ],
};

const ALLOW_SHELL: &str = "--allowed-tools=run_shell_command";

fn set_up(sandbox: &Sandbox) {
    let settings = json!({
        "security": { "auth": { "selectedType": "gemini-api-key" } },
        "model": { "name": "gemini-2.5-flash" },
        "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
        "privacy": { "usageStatisticsEnabled": false },
        "telemetry": { "enabled": false },
    });
    let trusted = json!({ sandbox.project().display().to_string(): "TRUST_FOLDER" });
    write(&sandbox.home().join(".gemini/settings.json"), format!("{settings:#}\n"));
    write(&sandbox.home().join(".gemini/trustedFolders.json"), trusted.to_string());
    sandbox.add_env([
        ("GEMINI_API_KEY", made_up_key().as_str()),
        ("METADATA_SERVER_DETECTION", "none"),
        // Otherwise it starts itself a second time, with more memory.
        ("GEMINI_CLI_NO_RELAUNCH", "true"),
    ]);
}

fn start(sandbox: &Sandbox, url: &str) -> Vec<String> {
    sandbox.add_env([("GOOGLE_GEMINI_BASE_URL", url)]);
    vec![node(), installed("gemini", "@google/gemini-cli/bundle/gemini.js")]
}

pub fn write_file(file: &Path, _old: &str, new: &str) -> Vec<ToolCall> {
    vec![call("write_file", json!({ "file_path": file, "content": new }))]
}

pub fn replace(file: &Path, old: &str, new: &str) -> Vec<ToolCall> {
    let input = json!({
        "file_path": file, "instruction": "Change it", "old_string": old, "new_string": new,
    });
    vec![call("replace", input)]
}
