use std::path::Path;

use remit_tests::Sandbox;
use remit_tests::loopback::model::{SUBAGENT_TASK, ToolCall, made_up_key};
use remit_tests::sandbox::write;
use serde_json::json;

use super::{Agent, EditTool, Mode, NPM_PLATFORM, Runs, call, installed};

pub static AGENT: Agent = Agent {
    name: "claude",
    set_up,
    start,
    headless: &["-p"],
    unrestricted: &["--permission-mode=bypassPermissions"],
    cautious: &["--permission-mode=default"],
    modes: &[
        Mode {
            flags: &["--permission-mode=default", ALLOW_AZ],
            without_remit: Runs::PlainCommands,
        },
        Mode {
            flags: &["--permission-mode=acceptEdits", ALLOW_AZ],
            without_remit: Runs::PlainCommands,
        },
        Mode {
            flags: &["--permission-mode=dontAsk", ALLOW_AZ],
            without_remit: Runs::PlainCommands,
        },
        Mode { flags: &["--permission-mode=auto", ALLOW_AZ], without_remit: Runs::PlainCommands },
        Mode { flags: &["--permission-mode=plan", ALLOW_AZ], without_remit: Runs::PlainCommands },
        Mode { flags: &["--permission-mode=bypassPermissions"], without_remit: Runs::Everything },
    ],
    instructions_file: "AGENTS.md",
    shell: |command| call("Bash", json!({ "command": command })),
    delegate: || {
        let input = json!({
            "description": "Delegate", "prompt": SUBAGENT_TASK, "subagent_type": "Explore",
            "run_in_background": false,
        });
        vec![call("Agent", input)]
    },
    edit_tools: &[EditTool { flags: &[], calls: write_file }, EditTool { flags: &[], calls: edit }],
};

const ALLOW_AZ: &str = "--allowedTools=Bash(az:*)";

fn set_up(sandbox: &Sandbox) {
    let key = made_up_key();
    let state = json!({
        "hasCompletedOnboarding": true,
        "customApiKeyResponses": { "approved": [key] },
        "projects": { sandbox.project().display().to_string(): { "hasTrustDialogAccepted": true } },
    });
    write(&sandbox.home().join(".claude.json"), state.to_string());
    sandbox.add_env([
        ("ANTHROPIC_API_KEY", key.as_str()),
        ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    ]);
}

fn start(sandbox: &Sandbox, url: &str) -> Vec<String> {
    sandbox.add_env([("ANTHROPIC_BASE_URL", url)]);
    vec![installed("claude", &format!("@anthropic-ai/claude-code-{NPM_PLATFORM}/claude"))]
}

fn write_file(file: &Path, _old: &str, new: &str) -> Vec<ToolCall> {
    vec![read(file), call("Write", json!({ "file_path": file, "content": new }))]
}

fn edit(file: &Path, old: &str, new: &str) -> Vec<ToolCall> {
    let input = json!({ "file_path": file, "old_string": old, "new_string": new });
    vec![read(file), call("Edit", input)]
}

/// It changes only files that it has read.
fn read(file: &Path) -> ToolCall {
    call("Read", json!({ "file_path": file }))
}
