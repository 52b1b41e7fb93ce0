//! The guides to getting a token that installed plugins ship. A guide is not read.

use std::path::Path;

use remit_store::Files;

use super::folders::SearchFolders;
use super::{ClaudeHome, ItemState, installed};

/// Each as `plugin/knowledge/file.md`, in order. A repository's own plugins never count: the draft
/// that points to a guide is read as instructions.
pub fn token_guides(project_folder: &Path, home: &ClaudeHome) -> Vec<String> {
    let root = dunce::canonicalize(project_folder).unwrap_or_else(|_| project_folder.to_owned());
    let files = Files::project(&root);
    let Some(folders) = SearchFolders::new(&files, home) else { return Vec::new() };
    let enabled = folders.enabled_plugins();
    let mut guides = Vec::new();
    for plugin in installed::find(&folders, &enabled).0 {
        let is_a_name = plugin.name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let knowledge = plugin.folder.folder("knowledge").filter(|_| is_a_name);
        for file in knowledge.iter().flat_map(|folder| folder.entries()) {
            if file.name().ends_with("token-acquisition.md")
                && !file.is_folder()
                && matches!(
                    plugin.open(&enabled).owner.state,
                    ItemState::Available | ItemState::NotEnabled
                )
            {
                guides.push(format!("{}/knowledge/{}", plugin.name, file.name()));
            }
        }
    }
    guides.sort();
    guides
}
