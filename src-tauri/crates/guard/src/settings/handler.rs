//! Remit's entry among the hooks: how it is written, and how it is known again.

use std::path::Path;

use remit_model::{Error, Result};
use remit_shell::Word;
use serde_json::{Value, json};

const TOOLS: [&str; 7] =
    ["Bash", "PowerShell", "Monitor", "Edit", "Write", "MultiEdit", "NotebookEdit"];
const KEEP: &str = "--keep=";

pub(super) struct Found {
    /// Its group's place in the list, and its own in the group.
    pub place: (usize, usize),
    pub program: String,
    /// What was there, empty, before the hook was added, and so stays when it goes.
    pub keep: Option<String>,
    pub is_complete: bool,
}

pub(super) fn group(program: &Path, keep: Option<&str>) -> Result<Value> {
    let unfit =
        || Error::bad_input(format!("{} cannot be used as the hook’s program.", program.display()));
    let path = program.to_str().filter(|_| program.is_absolute()).ok_or_else(unfit)?;
    let args: Vec<String> =
        ["guard".to_owned()].into_iter().chain(keep.map(|it| format!("{KEEP}{it}"))).collect();
    // On Windows the shell may be Git Bash or PowerShell, which quote differently. `args` needs none.
    let handler = match cfg!(windows) {
        true => json!({ "type": "command", "command": path, "args": args }),
        false => {
            let command =
                format!("{} {}", shlex::try_quote(path).map_err(|_| unfit())?, args.join(" "));
            json!({ "type": "command", "command": command })
        }
    };
    Ok(json!({ "matcher": TOOLS.join("|"), "hooks": [handler] }))
}

pub(super) fn all_in(settings: &Value) -> Vec<Found> {
    let mut found = Vec::new();
    for (outer, group) in items(&settings["hooks"]["PreToolUse"]).iter().enumerate() {
        let matcher = group["matcher"].as_str().unwrap_or_default();
        let covers = |tool: &&str| {
            matches!(matcher, "" | "*" | ".*") || matcher.split('|').any(|it| it.trim() == *tool)
        };
        for (inner, handler) in items(&group["hooks"]).iter().enumerate() {
            let words = words(handler).unwrap_or_default();
            let [program, verb, rest @ ..] = &words[..] else { continue };
            if verb == "guard"
                && Word::new(program).program().as_deref() == Some("remit")
                && rest.iter().all(|it| it.starts_with("--"))
            {
                found.push(Found {
                    place: (outer, inner),
                    program: program.clone(),
                    keep: rest.iter().find_map(|it| it.strip_prefix(KEEP)).map(str::to_owned),
                    is_complete: TOOLS.iter().all(covers)
                        && handler["async"] != true
                        && handler["if"].is_null(),
                });
            }
        }
    }
    found
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn words(handler: &Value) -> Option<Vec<String>> {
    let command = handler["command"].as_str()?;
    match handler["args"].as_array() {
        Some(args) => Some(
            [command]
                .into_iter()
                .chain(args.iter().filter_map(Value::as_str))
                .map(str::to_owned)
                .collect(),
        ),
        None => shlex::split(command),
    }
}
