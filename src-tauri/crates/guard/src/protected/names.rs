//! The protected files' names, and whether a text mentions one.

use crate::agents::{AGENTS, ProtectedFile};

pub(super) const CONTEXT_FILE: ProtectedFile = ProtectedFile {
    folder: Some(remit_store::FOLDER),
    name: remit_store::FILE,
    is_common_name: false,
    moved_by: None,
    description: "the context file",
};

pub(super) fn files() -> impl Iterator<Item = &'static ProtectedFile> {
    [&CONTEXT_FILE].into_iter().chain(AGENTS.iter().flat_map(|agent| agent.protected_files()))
}

/// Those that a project or the home folder can hold, each with its folder's name.
pub(super) fn files_in_folders() -> impl Iterator<Item = (&'static str, &'static ProtectedFile)> {
    files().filter_map(|file| Some((file.folder?, file)))
}

/// The file that a text names, for code and computed paths, where nothing better can be had.
pub(super) fn mentioned_file(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    for (folder, file) in files_in_folders() {
        if text.contains(file.name) && (!file.is_common_name || text.contains(folder)) {
            return Some(file.description);
        }
    }
    // `.ravenclaude` or `.ravenclaude/*` holds the context file, but `.ravenclaude/notes.md` does not.
    let is_other_file = |rest: &str| {
        rest.strip_prefix('/').is_some_and(|name| name.starts_with(char::is_alphanumeric))
    };
    let names_whole_folder = text.split(remit_store::FOLDER).skip(1).any(|it| !is_other_file(it));
    names_whole_folder.then_some(CONTEXT_FILE.description)
}

/// A file whose folder the text names.
pub(super) fn in_mentioned_folder(text: &str) -> Option<&'static str> {
    files_in_folders().find(|(folder, _)| text.contains(folder)).map(|(_, file)| file.description)
}

/// Whether the text names a protected file or its folder.
pub(crate) fn is_mentioned(text: &str) -> bool {
    mentioned_file(text).or_else(|| in_mentioned_folder(text)).is_some()
}
