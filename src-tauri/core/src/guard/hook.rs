//! Claude Code's PreToolUse protocol.

use std::panic::catch_unwind;

use serde_json::{Value, json};

use super::judge::{Dialect, Judge};
use super::ruling::{Ruling, Why, weightiest};
use super::{Answer, Surroundings, launchers, protected};
use crate::shell::Word;

/// Room for the largest file that an agent writes in one call.
pub const LARGEST_EVENT: usize = 16 * 1024 * 1024;

/// What to print for an event, or `None` to stay silent. It never allows, and never panics.
pub fn reply(event: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(event).0;
    let reason = match event.len() > LARGEST_EVENT {
        true => {
            Some(Ruling::from(Why::Trouble("The request is larger than 16 MiB.".into())).sentence())
        }
        false => catch_unwind(|| reason(&text, Surroundings::inherited)).unwrap_or_else(|_| {
            is_at_stake(&text).then(|| "Remit met an internal error.".to_owned())
        }),
    }?;
    let output = json!({
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": format!("Remit: {reason}"),
    });
    Some(json!({ "hookSpecificOutput": output }).to_string())
}

/// For an event that could not be taken apart, so its line breaks are still escaped.
fn is_at_stake(event: &str) -> bool {
    launchers::mentions(&event.replace("\\n", " ").replace("\\t", " ")) > 0
        || protected::is_mentioned(event)
}

pub(super) fn reason(
    event: &str,
    surroundings: impl Fn(std::path::PathBuf) -> Surroundings,
) -> Option<String> {
    let not_understood = |text: &str| {
        let why = Why::Trouble("The request is not in the form that Remit expects.".into());
        is_at_stake(text).then(|| Ruling::from(why).sentence())
    };
    let Ok(parsed @ Value::Object(_)) = serde_json::from_str::<Value>(event) else {
        return not_understood(event);
    };
    let folder = std::env::current_dir()
        .unwrap_or_default()
        .join(parsed["cwd"].as_str().unwrap_or_default());
    let (surroundings, input) = (surroundings(folder), &parsed["tool_input"]);
    let rulings = match (parsed["tool_name"].as_str().unwrap_or("Bash"), input["command"].as_str())
    {
        ("Bash" | "Monitor", Some(text)) => {
            Judge::from_disk(&surroundings).command(text, Dialect::Posix)
        }
        ("PowerShell", Some(text)) => {
            Judge::from_disk(&surroundings).command(text, Dialect::PowerShell)
        }
        ("Bash" | "PowerShell", None) => return not_understood(&input.to_string()),
        ("Edit" | "Write" | "MultiEdit" | "NotebookEdit", _) => {
            let edits =
                input["edits"].as_array().into_iter().flatten().map(|edit| &edit["file_path"]);
            let paths = [&input["file_path"], &input["notebook_path"]].into_iter().chain(edits);
            let files = protected::Files::new(&surroundings, "");
            let changed = |path| files.at(Some(&surroundings.folder), &Word::new(path));
            paths
                .filter_map(Value::as_str)
                .filter_map(changed)
                .map(|what| Why::Protected(what).into())
                .collect()
        }
        _ => return None,
    };
    weightiest(&rulings).filter(|ruling| ruling.answer() == Answer::Ask).map(Ruling::sentence)
}
