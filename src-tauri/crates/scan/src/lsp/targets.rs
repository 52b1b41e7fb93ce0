//! Which of a project's stacks to probe, and with which files.

use super::Target;
use crate::paths::{folder_of, upward};
use crate::repository::Repository;
use crate::stack::Stack;

pub(crate) fn targets(repository: &Repository, stacks: &[Stack]) -> Vec<Target> {
    let has_typescript = stacks.iter().any(|it| it.name == "typescript" && it.source_files > 0);
    let probed = stacks.iter().filter(|stack| stack.source_files > 0);
    // One server answers for both.
    let probed = probed.filter(|stack| !(has_typescript && stack.name == "node"));
    let target = |stack: &Stack| {
        let sources = repository.tree.sources_of(stack.name);
        let holds = |folder: &str, path: &str| upward(path).any(|above| above == folder);
        let mut folders = stack.manifests.iter().map(|manifest| folder_of(manifest)).take(20);
        let root = folders.find(|folder| sources.iter().any(|it| holds(folder, it))).unwrap_or("");
        let candidates = sources.iter().filter(|path| holds(root, path)).map(Into::into).collect();
        Target { stack: stack.name, root: root.into(), candidates }
    };
    probed.map(target).collect()
}
