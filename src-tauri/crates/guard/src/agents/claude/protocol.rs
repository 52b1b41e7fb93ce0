//! What Claude Code sends to a PreToolUse hook, and what it takes back.
//!
//! ```json
//! {"cwd": "/work/shop", "tool_name": "Bash", "tool_input": {"command": "az vm stop"}}
//! ```

use serde_json::{Value, json};

use crate::agents::ParsedEvent;
use crate::request::{Dialect, Request};
use crate::verdict::{Answer, Verdict};

/// Claude Code's names for what [`parse_event`] understands. The hook is installed for these.
pub(super) const GUARDED_TOOL_NAMES: [&str; 7] =
    ["Bash", "PowerShell", "Monitor", "Edit", "Write", "MultiEdit", "NotebookEdit"];

pub(super) fn parse_event(text: &str) -> ParsedEvent {
    let Ok(event @ Value::Object(_)) = serde_json::from_str(text) else {
        return ParsedEvent::Malformed(text.to_owned());
    };
    let input = &event["tool_input"];
    let command = input["command"].as_str().map(str::to_owned);
    let request = match (event["tool_name"].as_str().unwrap_or("Bash"), command) {
        ("Bash" | "Monitor", Some(text)) => Request::Command { text, dialect: Dialect::Bash },
        ("PowerShell", Some(text)) => Request::Command { text, dialect: Dialect::PowerShell },
        ("Bash" | "PowerShell", None) => return ParsedEvent::Malformed(input.to_string()),
        ("Edit" | "Write" | "MultiEdit" | "NotebookEdit", _) => Request::WriteFiles(paths(input)),
        _ => return ParsedEvent::Unguarded,
    };
    ParsedEvent::Request { request, folder: event["cwd"].as_str().unwrap_or_default().into() }
}

fn paths(input: &Value) -> Vec<String> {
    let mut paths = vec![&input["file_path"], &input["notebook_path"]];
    paths.extend(input["edits"].as_array().into_iter().flatten().map(|edit| &edit["file_path"]));
    paths.into_iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

pub(super) fn format_answer(verdict: &Verdict) -> Option<String> {
    let decision = match verdict.answer {
        Answer::Ask => "ask",
        Answer::Silent => return None,
    };
    let output = json!({
        "hookEventName": "PreToolUse",
        "permissionDecision": decision,
        "permissionDecisionReason": format!("Remit: {}", verdict.reason),
    });
    Some(json!({ "hookSpecificOutput": output }).to_string())
}
