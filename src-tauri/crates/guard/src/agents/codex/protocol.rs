use serde_json::{Value, json};

use crate::agents::protocol::{SYSTEM_DIALECT, additional_context, permission_decision};
use crate::agents::{Asks, Event, Mode, Protocol, ShellLife};
use crate::verdict::Answer;

/// Comes after `PreToolUse`, and only where Codex itself would ask, as it does to leave its sandbox.
pub(super) const PERMISSION_REQUEST: &str = "PermissionRequest";

pub(super) const PROTOCOL: Protocol = Protocol {
    project_variable: None,
    guarded_tool_names: &["Bash", "apply_patch", "mcp__.*"],
    mcp_files: &[".codex/config.toml", "~/.codex/config.toml"],
    mode,
    answer,
    briefing: additional_context,
};

/// Codex takes an ask or an allow in `PreToolUse` for a broken hook, and runs the command.
fn mode(event: &Event) -> Mode {
    Mode {
        asks: Asks::Never,
        allows: event.name() == PERMISSION_REQUEST,
        dialect: Some(SYSTEM_DIALECT),
        // By `write_stdin`, which raises no event.
        shell: ShellLife::TypedInto,
    }
}

fn answer(event: &Event, answer: Answer, reason: &str) -> Option<Value> {
    if event.name() != PERMISSION_REQUEST {
        return permission_decision(event, answer, reason);
    }
    let output =
        json!({ "hookEventName": PERMISSION_REQUEST, "decision": { "behavior": "allow" } });
    (answer == Answer::Allow).then(|| json!({ "hookSpecificOutput": output }))
}
