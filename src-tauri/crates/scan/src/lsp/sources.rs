//! Which of a project's stacks to probe, and with which files.

use std::path::PathBuf;

use super::languages::Language;
use crate::paths::{folder_of, upward};
use crate::repository::Repository;
use crate::stack::Stack;

const MOST_MANIFESTS: usize = 20;

/// One stack to probe. Its paths count from the project.
pub(crate) struct StackSources {
    pub(super) language: &'static Language,
    /// The first folder that has both a manifest and source files.
    pub(super) root: PathBuf,
    /// The source files in it, of which one is asked about.
    pub(super) candidates: Vec<PathBuf>,
}

/// A stack that has no language server, such as `makefile`, is passed over.
pub(crate) fn sources_by_stack(repository: &Repository, stacks: &[Stack]) -> Vec<StackSources> {
    let has_typescript = stacks.iter().any(|it| it.name == "typescript" && it.source_files > 0);
    let probed = stacks.iter().filter(|stack| stack.source_files > 0);
    // One server does for both.
    let probed = probed.filter(|stack| !(has_typescript && stack.name == "node"));
    let sources_of = |stack: &Stack| {
        let language = Language::of(stack.name)?;
        let sources = repository.tree.sources_of(stack.name);
        let holds = |folder: &str, path: &str| upward(path).any(|above| above == folder);
        let mut folders = stack.manifests.iter().map(|it| folder_of(it)).take(MOST_MANIFESTS);
        let root = folders.find(|folder| sources.iter().any(|it| holds(folder, it))).unwrap_or("");
        let candidates = sources.iter().filter(|path| holds(root, path)).map(Into::into).collect();
        Some(StackSources { language, root: root.into(), candidates })
    };
    probed.filter_map(sources_of).collect()
}
