//! Remit's handler among Claude Code's hooks: how it is written, and how it is known again.
//!
//! ```json
//! {"hooks": {"PreToolUse": [
//!   {"matcher": "Bash|…", "hooks": [{"type": "command", "command": "/usr/bin/remit guard"}]}
//! ]}}
//! ```
//!
//! Claude Code calls the object with the matcher a group, and each of its hooks a handler.

use std::path::Path;

use remit_model::{Error, Result};
use remit_shell::Word;
use serde_json::{Value, json};

use super::protocol::GUARDED_TOOL_NAMES;

const KEEP_FLAG: &str = "--keep=";

/// What was there, empty, before the hook went into it, and so stays when the hook goes. The
/// handler's own command line records it, as in `--keep=hooks`.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Keep {
    /// The `.claude` folder, with no file.
    Folder,
    /// A file with no JSON in it.
    Blank,
    /// The file's outermost `{}`.
    File,
    /// `"hooks": {}`
    Hooks,
    /// `"PreToolUse": []`
    List,
}

/// One that runs `remit guard`.
pub(super) struct Handler {
    pub group_index: usize,
    pub index_in_group: usize,
    pub program: String,
    pub keep: Option<Keep>,
    /// False if it was edited so that some requests pass it by.
    pub sees_every_request: bool,
}

pub(super) fn new_group(program: &Path, keep: Option<Keep>) -> Result<Value> {
    let unfit =
        || Error::bad_input(format!("{} cannot be used as the hook’s program.", program.display()));
    let path = program.to_str().filter(|_| program.is_absolute()).ok_or_else(unfit)?;
    let mut args = vec!["guard".to_owned()];
    args.extend(keep.map(|keep| format!("{KEEP_FLAG}{keep}")));
    // On Windows the shell may be Git Bash or PowerShell, which quote differently. `args` needs none.
    let handler = if cfg!(windows) {
        json!({ "type": "command", "command": path, "args": args })
    } else {
        let quoted = shlex::try_quote(path).map_err(|_| unfit())?;
        json!({ "type": "command", "command": format!("{quoted} {}", args.join(" ")) })
    };
    Ok(json!({ "matcher": GUARDED_TOOL_NAMES.join("|"), "hooks": [handler] }))
}

pub(super) fn find_all(settings: &Value) -> Vec<Handler> {
    let mut handlers = Vec::new();
    for (group_index, group) in items(&settings["hooks"]["PreToolUse"]).iter().enumerate() {
        for (index_in_group, handler) in items(&group["hooks"]).iter().enumerate() {
            let words = command_words(handler).unwrap_or_default();
            let [program, verb, flags @ ..] = &words[..] else { continue };
            let runs_guard = Word::new(program).program().as_deref() == Some("remit")
                && verb == "guard"
                && flags.iter().all(|flag| flag.starts_with("--"));
            if !runs_guard {
                continue;
            }
            let keep = flags.iter().find_map(|flag| flag.strip_prefix(KEEP_FLAG));
            // Claude Code does not wait for an `async` handler, and `if` limits one to some calls.
            let always_decides = handler["async"] != true && handler["if"].is_null();
            handlers.push(Handler {
                group_index,
                index_in_group,
                program: program.clone(),
                keep: keep.and_then(|name| name.parse().ok()),
                sees_every_request: always_decides && matches_all_guarded(group),
            });
        }
    }
    handlers
}

fn matches_all_guarded(group: &Value) -> bool {
    let matcher = group["matcher"].as_str().unwrap_or_default();
    let is_listed = |name: &&str| matcher.split('|').any(|listed| listed.trim() == *name);
    matches!(matcher, "" | "*" | ".*") || GUARDED_TOOL_NAMES.iter().all(is_listed)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn command_words(handler: &Value) -> Option<Vec<String>> {
    let command = handler["command"].as_str()?;
    let Some(args) = handler["args"].as_array() else { return shlex::split(command) };
    let words = [command].into_iter().chain(args.iter().filter_map(Value::as_str));
    Some(words.map(str::to_owned).collect())
}
