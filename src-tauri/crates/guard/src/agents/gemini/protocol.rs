use serde_json::{Value, json};

use crate::agents::protocol::{SYSTEM_DIALECT, additional_context};
use crate::agents::{Asks, Event, Mode, Protocol, ShellLife};

pub(super) const PROTOCOL: Protocol = Protocol {
    project_variable: Some("GEMINI_PROJECT_DIR"),
    guarded_tool_names: &["run_shell_command", "write_file", "replace", "invoke_agent", "mcp_.*"],
    mcp_files: &[".gemini/settings.json", "~/.gemini/settings.json"],
    mode: |_| Mode {
        // An ask hangs where nobody is there, and no event says whether anybody is.
        asks: Asks::Never,
        // A hook's allow skips no prompt.
        allows: false,
        dialect: Some(SYSTEM_DIALECT),
        shell: ShellLife::OneCommand,
    },
    answer: |_, answer, reason| Some(json!({ "decision": answer, "reason": reason })),
    briefing,
};

/// A subagent's start raises no event, so its briefing goes in front of the task that it is given.
fn briefing(event: &Event, text: &str) -> Value {
    let Some(task) = event.json["tool_input"]["prompt"].as_str() else {
        return additional_context(event, text);
    };
    // These take the place of all the call's arguments.
    let mut arguments = event.input().clone();
    arguments["prompt"] = json!(format!("{text}\n\nYour task:\n{task}"));
    json!({ "hookSpecificOutput": { "hookEventName": event.name(), "tool_input": arguments } })
}
