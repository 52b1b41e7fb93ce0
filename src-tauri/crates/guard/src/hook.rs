//! Claude Code's PreToolUse protocol.

use std::sync::mpsc;
use std::time::Duration;

use remit_shell::Word;
use serde_json::{Value, json};

use super::judge::{Dialect, Judge};
use super::ruling::{Ruling, Why, weightiest};
use super::{Answer, Surroundings, launchers, protected};

/// Room for the largest file that an agent writes in one call.
pub const LARGEST_EVENT: usize = 16 * 1024 * 1024;
/// Claude Code lets a command through if its hook takes too long, so the guard gives up first.
const DEADLINE: Duration = Duration::from_secs(10);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 * 1024 * 1024;

/// What to print for an event, or `None` to stay silent. It never allows, and never panics.
pub fn reply(event: &[u8]) -> Option<String> {
    let reason = match event.len() > LARGEST_EVENT {
        true => trouble("The request is larger than 16 MiB."),
        false => {
            let text = encoding_rs::UTF_8.decode(event).0;
            within(DEADLINE, &text, |text| reason(text, Surroundings::inherited))?
        }
    };
    let output = json!({
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": format!("Remit: {reason}"),
    });
    Some(json!({ "hookSpecificOutput": output }).to_string())
}

/// A panic or a missed deadline is a question, if the event names anything that is guarded.
pub(super) fn within(
    deadline: Duration,
    event: &str,
    judge: fn(&str) -> Option<String>,
) -> Option<String> {
    let ((sender, answer), own) = (mpsc::channel(), event.to_owned());
    // If no thread can be had, the sender is dropped, as it is by a panic.
    let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _ = sender.send(judge(&own));
    });
    answer.recv_timeout(deadline).unwrap_or_else(|failure| {
        is_at_stake(event).then(|| match failure {
            mpsc::RecvTimeoutError::Timeout => trouble("The command takes too long to read."),
            mpsc::RecvTimeoutError::Disconnected => "Remit met an internal error.".to_owned(),
        })
    })
}

fn trouble(cause: &str) -> String {
    Ruling::from(Why::Trouble(cause.to_owned())).sentence()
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
        is_at_stake(text).then(|| trouble("The request is not in the form that Remit expects."))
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
