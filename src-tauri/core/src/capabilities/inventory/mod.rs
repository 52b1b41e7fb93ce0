//! Agents, skills, commands and plugins, by Claude Code's loading rules.

mod home;
mod model;

use std::path::{Path, PathBuf};

pub use home::ClaudeHome;
pub use model::{
    DeclaredServer, Flow, Inventory, Item, LspSettings, McpServer, Origin, Plugin, State,
};

use super::files::Files;
use crate::discovery::Environment;

/// Blocks, and uses several threads.
pub(crate) fn take(_project: &Files, _home: &ClaudeHome) -> Inventory {
    Inventory::default()
}

/// Adds the skills of `.claude` folders below the root, given from the root or in full.
pub(crate) fn nested_skills(_project: &Files, _folders: &[PathBuf], _inventory: &mut Inventory) {}

#[derive(Debug, Clone, Default)]
pub struct TokenGuides {}

pub fn token_guides(_project_folder: &Path, _home: &ClaudeHome) -> TokenGuides {
    TokenGuides {}
}

impl TokenGuides {
    pub fn pointer_for(&self, _: &Environment, _: &[Environment], _: &[String]) -> Option<String> {
        None
    }
}
