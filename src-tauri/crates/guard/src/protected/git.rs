//! The git commands that overwrite or remove files in the working tree.

use std::path::Path;

use remit_model::is_one_of;
use remit_shell::{Call, Word};

use super::names::mentioned_file;
use super::paths::{Extent, ProtectedPaths};

pub(super) fn changed_by(
    call: &Call,
    folder: Option<&Path>,
    protected: &ProtectedPaths,
) -> Option<&'static str> {
    let mut folder = folder.map(Path::to_owned);
    let mut words = call.arguments();
    // git's own flags come before the verb.
    loop {
        words = match words {
            [flag, path, rest @ ..] if flag.text == "-C" => {
                folder = folder.map(|folder| folder.join(&path.text));
                rest
            }
            [flag, _setting, rest @ ..] if flag.text == "-c" => rest,
            [flag, rest @ ..] if flag.text.starts_with('-') => rest,
            _ => break,
        };
    }
    let (verb, arguments) = words.split_first()?;
    let has = |flags| arguments.iter().any(|word| is_one_of(flags, &word.text));
    let operands: Vec<&Word> = arguments.iter().filter(|it| !it.text.starts_with('-')).collect();
    let everything = Word::new(".");
    let paths = match verb.text.as_str() {
        "apply" | "am" => return mentioned_file(&call.input.as_ref()?.text),
        "restore" if has("--staged|-S") && !has("--worktree|-W") => return None,
        "rm" if has("--cached") => return None,
        "clean" if has("-n*|-dn|--dry-run") => return None,
        "clean" if operands.is_empty() => vec![&everything],
        "checkout" | "restore" | "rm" | "mv" | "clean" => operands,
        "stash" if has("--") => operands,
        "stash" if has("-u|-a|--all|--include-untracked") && !has("show") => vec![&everything],
        "reset" if has("--hard") => vec![&everything],
        _ => return None,
    };
    paths.iter().find_map(|path| protected.at(folder.as_deref(), path, Extent::Tree))
}
