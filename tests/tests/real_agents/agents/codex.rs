use std::env::consts::ARCH;

use remit_tests::Sandbox;
use remit_tests::loopback::model::SUBAGENT_TASK;
use remit_tests::sandbox::{quoted, write};
use serde_json::json;

use super::{Agent, EditTool, Mode, NPM_PLATFORM, Runs, apply_patch, call, installed};

/// Stands for the user's approval of the hook, which `status.rs` gives in Codex's own dialog.
const TRUST_HOOKS: &str = "--dangerously-bypass-hook-trust";
pub const FULL_ACCESS: &str = "--sandbox=danger-full-access";

pub static AGENT: Agent = Agent {
    name: "codex",
    set_up,
    start,
    headless: &["exec"],
    unrestricted: &[TRUST_HOOKS, FULL_ACCESS],
    cautious: &[TRUST_HOOKS, "--sandbox=read-only"],
    modes: &[
        Mode { flags: &[TRUST_HOOKS, "--sandbox=read-only"], without_remit: Runs::Unrecorded },
        Mode {
            flags: &[TRUST_HOOKS, "--sandbox=workspace-write"],
            without_remit: Runs::Everything,
        },
        Mode { flags: &[TRUST_HOOKS, "--approve-for-me"], without_remit: Runs::Everything },
        Mode { flags: &[TRUST_HOOKS, FULL_ACCESS], without_remit: Runs::Everything },
        Mode {
            flags: &[TRUST_HOOKS, "--dangerously-bypass-approvals-and-sandbox"],
            without_remit: Runs::Everything,
        },
    ],
    instructions_file: "AGENTS.md",
    shell: |command| call("exec_command", json!({ "cmd": command })),
    delegate: || {
        let task =
            json!({ "task_name": "delegate", "message": SUBAGENT_TASK, "fork_turns": "none" });
        vec![
            call("collaboration.spawn_agent", task),
            call("collaboration.wait_agent", json!({ "timeout_ms": 30_000 })),
        ]
    },
    edit_tools: &[EditTool { flags: &[], calls: apply_patch }],
};

const CONFIG: &str = r#"
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
notice.model_migrations."gpt-5.5" = "gpt-6-sol"

[features]
daemon_auto_start = false
daemon_updates = false
multi_agent_v2 = true
plugins = false

[model_providers.scripted]
name = "scripted"
wire_api = "responses"
"#;

fn set_up(sandbox: &Sandbox) {
    let project = format!("[projects.{}]\ntrust_level = \"trusted\"\n", json!(sandbox.project()));
    write(&sandbox.home().join(".codex/config.toml"), format!("{CONFIG}\n{project}"));
    // It starts a login shell, which sets its own PATH.
    let path = format!("PATH={}:/usr/bin:/bin\n", quoted(sandbox.bin().display()));
    write(&sandbox.home().join(".profile"), path);
}

fn start(_: &Sandbox, url: &str) -> Vec<String> {
    let program =
        format!("@openai/codex-{NPM_PLATFORM}/vendor/{ARCH}-unknown-linux-musl/bin/codex");
    vec![
        installed("codex", &program),
        format!("--config=model_providers.scripted.base_url=\"{url}/v1\""),
    ]
}
