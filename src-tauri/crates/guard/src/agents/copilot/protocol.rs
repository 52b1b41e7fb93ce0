use serde_json::{Value, json};

use crate::agents::protocol::{SYSTEM_DIALECT, additional_context, permission_decision};
use crate::agents::{Asks, Event, Mode, Protocol, ShellLife};
use crate::verdict::Answer;

pub(super) const PROTOCOL: Protocol = Protocol {
    project_variable: Some("COPILOT_PROJECT_DIR"),
    // VS Code ignores matchers, so the hook has none and gets every call.
    guarded_tool_names: &[],
    mcp_files: &[".mcp.json", ".github/mcp.json", ".vscode/mcp.json", "~/.copilot/mcp-config.json"],
    mode,
    answer,
    briefing,
};

/// With nobody there to ask, the CLI refuses the call by itself.
fn mode(event: &Event) -> Mode {
    let is_vs_code = event.is_for_vs_codes_terminal();
    Mode {
        asks: Asks::Always,
        // What is typed into a running shell may go to any program.
        allows: event.input()["input"].is_null(),
        // The CLI calls its shell Bash on Windows too.
        dialect: (!is_vs_code).then_some(SYSTEM_DIALECT),
        shell: if is_vs_code { ShellLife::Kept } else { ShellLife::OneCommand },
    }
}

/// VS Code reads the nested fields, and the CLI's own spelling of the event those at the top.
fn answer(event: &Event, answer: Answer, reason: &str) -> Option<Value> {
    let mut output = permission_decision(event, answer, reason)?;
    output["permissionDecision"] = json!(answer);
    output["permissionDecisionReason"] = json!(reason);
    Some(output)
}

fn briefing(event: &Event, text: &str) -> Value {
    let mut output = additional_context(event, text);
    output["additionalContext"] = json!(text);
    output
}
