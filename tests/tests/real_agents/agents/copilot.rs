use std::path::Path;

use remit_tests::Sandbox;
use remit_tests::loopback::model::{SUBAGENT_TASK, ToolCall};
use remit_tests::sandbox::write;
use serde_json::json;

use super::{Agent, EditTool, Mode, NPM_PLATFORM, Runs, apply_patch, call, installed};

pub static AGENT: Agent = Agent {
    name: "copilot",
    set_up,
    start,
    headless: &["-p"],
    unrestricted: &["--allow-all"],
    cautious: &[],
    modes: &[
        Mode { flags: &["--allow-tool=shell(az:*)"], without_remit: Runs::PlainCommands },
        Mode { flags: &["--allow-all"], without_remit: Runs::Everything },
        Mode { flags: &["--allow-all", "--plan"], without_remit: Runs::PlainCommands },
        Mode {
            flags: &["--allow-all", "--autopilot", "--max-autopilot-continues=1", "--no-ask-user"],
            without_remit: Runs::Everything,
        },
    ],
    instructions_file: "AGENTS.md",
    shell: |command| call("bash", json!({ "command": command, "description": "Run it" })),
    delegate: || {
        let input = json!({
            "name": "delegate", "description": "Delegate", "prompt": SUBAGENT_TASK,
            "agent_type": "explore", "mode": "sync",
        });
        vec![call("task", input)]
    },
    // `create` takes only a file that does not exist yet.
    edit_tools: &[
        EditTool { flags: &[], calls: edit },
        EditTool { flags: &["--model=gpt-5.4"], calls: apply_patch },
    ],
};

fn set_up(sandbox: &Sandbox) {
    let config = json!({ "trustedFolders": [sandbox.project()] });
    write(&sandbox.home().join(".copilot/config.json"), config.to_string());
    sandbox.add_env([
        ("COPILOT_OFFLINE", "true"),
        ("COPILOT_AUTO_UPDATE", "false"),
        ("COPILOT_MODEL", "claude-sonnet-4.5"),
    ]);
}

fn start(sandbox: &Sandbox, url: &str) -> Vec<String> {
    sandbox.add_env([("COPILOT_PROVIDER_BASE_URL", format!("{url}/v1"))]);
    vec![installed("copilot", &format!("@github/copilot-{NPM_PLATFORM}/copilot"))]
}

fn edit(file: &Path, old: &str, new: &str) -> Vec<ToolCall> {
    vec![call("edit", json!({ "path": file, "old_str": old, "new_str": new }))]
}
