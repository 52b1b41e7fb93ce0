//! Which of its arguments a program may change.

use std::path::Path;

use remit_model::is_one_of;
use remit_shell::{Call, UNKNOWN, Word};

use super::names::{
    CONNECTION, CONTEXT_FILE, changed_by_remit_in, files_in_folders, is_mentioned, mentioned_file,
};
use super::paths::{Extent, OWN_PROGRAM, ProtectedPaths};
use super::{git, listings};
use crate::programs::{has_argument, is_interpreter, only_reads};

const REMOVERS: &str = "rm|rmdir|mv|trash*|unlink|shred|chmod|chown|del|rd|ri|erase|move|ren|remove-item|move-item|rename-item";
const WRITERS: &str = "tee|sponge|truncate|set-content|add-content|clear-content|out-file";
const COPIERS: &str = "cp|install|rsync|scp|ln|copy|copy-item";
/// The folder after one of these is written into.
const OUTPUT_FLAGS: &str = "-C|-d|-o|-w|--write|--fix|--out*|--dir*|--dest*";

/// One description for each call that may change a protected file.
pub(crate) fn changed_by(calls: &[Call], protected: &ProtectedPaths) -> Vec<&'static str> {
    let changes_listed_files = calls.iter().any(changes_what_it_is_handed);
    let changed = |call: &Call| match changed_by_call(call, protected) {
        None if changes_listed_files || has_argument(call, "-delete") => {
            listings::listed_by(call, protected)
        }
        directly => directly,
    };
    calls.iter().filter_map(changed).collect()
}

/// As in `find … -exec rm {} +` or `… | xargs sed -i …`.
fn changes_what_it_is_handed(call: &Call) -> bool {
    let program = call.program().unwrap_or_default();
    let changes_files = is_one_of("rm|unlink|shred|truncate|mv", &program)
        || (is_one_of("sed|gsed|perl", &program) && edits_in_place(call));
    changes_files && call.wrappers.iter().any(|it| is_one_of("find|xargs|gxargs|parallel", it))
}

/// By `--in-place`, `-i`, or letters such as `-pi`.
fn edits_in_place(call: &Call) -> bool {
    call.arguments().iter().any(|word| match word.text.strip_prefix("--") {
        Some(long_flag) => long_flag.starts_with("in"),
        None => word.text.starts_with('-') && word.text.contains(['i', 'I']),
    })
}

fn changed_by_call(call: &Call, protected: &ProtectedPaths) -> Option<&'static str> {
    let folder = protected.surroundings.folder_of(call);
    let folder = folder.as_deref();
    if let Some(file) = call.outputs.iter().find_map(|path| protected.at_file(folder, path)) {
        return Some(file);
    }
    let arguments = call.arguments();
    let has = |words| has_argument(call, words);
    let operands: Vec<&Word> = arguments.iter().filter(|it| !it.text.starts_with('-')).collect();
    let among =
        |paths: &[&Word], extent| paths.iter().find_map(|path| protected.at(folder, path, extent));
    let by_remit = || {
        let words: Vec<&str> = call.words.iter().map(|word| word.text.as_str()).collect();
        changed_by_remit_in(&words.join(" ").to_lowercase())
    };
    match call.program().unwrap_or_default().as_str() {
        "remit" if operands.first().is_some_and(|verb| verb.known().is_none()) => Some(CONNECTION),
        "remit" if has("discover") && arguments.iter().any(|word| word.splits) => {
            Some(CONTEXT_FILE.description)
        }
        "remit" if has("--help|-h") => None,
        "remit" => by_remit(),
        "git" => git::changed_by(call, folder, protected),
        // What it runs is a call of its own.
        "find" => None,
        // It writes only by `print > "file"`.
        "awk" | "gawk" if !edits_in_place(call) => {
            arguments.iter().find_map(|word| mentioned_file(word.text.split_once('>')?.1))
        }
        "sed" | "yq" if !edits_in_place(call) => None,
        "sort" if !has("-o*|--output*") => None,
        program if only_reads(program) => None,
        program if is_one_of("*lint|prettier", program) && !has("--fix*|--write|-w|-o|--out*") => {
            None
        }
        // As by `npx remit connect` or `script -c 'remit connect'`.
        program if program != "gh" && by_remit().is_some() => by_remit(),
        // PowerShell hands it the files through a pipe.
        "remove-item" | "clear-content" if operands.is_empty() => {
            among(&[&Word::unknown()], Extent::Tree)
        }
        "rsync" if has("--delete*") => among(&[*operands.last()?], Extent::Tree),
        "mv" | "move" | "move-item" if operands.len() > 1 => {
            let sources = &operands[..operands.len() - 1];
            among(sources, Extent::Tree).or_else(|| copied_over(call, &operands, folder, protected))
        }
        program if is_one_of(REMOVERS, program) => among(&operands, Extent::Tree),
        program if is_one_of(COPIERS, program) => copied_over(call, &operands, folder, protected),
        // `python -m json.tool IN OUT`
        program if is_interpreter(program) && has("json.tool") => {
            among(operands.get(2..).unwrap_or_default(), Extent::File)
        }
        program if is_interpreter(program) => {
            let mut code = arguments.iter().chain(&call.input);
            code.find_map(|it| mentioned_file(&it.text)).or_else(|| among(&operands, Extent::File))
        }
        program if is_one_of(WRITERS, program) => among(&operands, Extent::File),
        _ => given_to_unknown_program(call, folder, protected),
    }
}

/// It may write to any path that it is given: `PATH`, `-oPATH` or `of=PATH`.
fn given_to_unknown_program(
    call: &Call,
    folder: Option<&Path>,
    protected: &ProtectedPaths,
) -> Option<&'static str> {
    call.words.iter().zip(call.arguments()).find_map(|(previous, word)| {
        let value = word.text.rsplit('=').next()?;
        let path = value.strip_prefix("-o").unwrap_or(value);
        if path.ends_with(UNKNOWN) || !path.contains('.') {
            return None;
        }
        let is_output_folder = is_one_of(OUTPUT_FLAGS, &previous.text) && is_mentioned(value);
        let extent = if is_output_folder { Extent::Tree } else { Extent::File };
        // Handed `remit`, it most likely runs it.
        protected.at(folder, &Word::new(path), extent).filter(|file| *file != OWN_PROGRAM)
    })
}

/// Only the destination changes. It may be a folder, which then gets each source's name.
fn copied_over(
    call: &Call,
    operands: &[&Word],
    folder: Option<&Path>,
    protected: &ProtectedPaths,
) -> Option<&'static str> {
    let is_flag = |it: &Word| is_one_of("-t|--target-directory|-dest*", &it.text.to_lowercase());
    let after_flag = call.arguments().iter().skip_while(|word| !is_flag(word)).nth(1);
    let destination = after_flag.or(operands.last().copied())?;
    let in_destination = |source: &&Word| {
        let name = source.text.rsplit(['/', '\\']).next().unwrap_or_default();
        let fills_protected_folder = match name {
            // `cp -r x/. y` and `rsync x/ y` copy what is in x.
            "" | "." => is_mentioned(&destination.text),
            _ => files_in_folders().any(|(folder, _)| folder == name),
        };
        let extent = if fills_protected_folder { Extent::Tree } else { Extent::File };
        protected.at(folder, &Word::new(format!("{}/{name}", destination.text)), extent)
    };
    let mut sources = operands.iter().filter(|operand| **operand != destination);
    protected.at_file(folder, destination).or_else(|| sources.find_map(in_destination))
}
