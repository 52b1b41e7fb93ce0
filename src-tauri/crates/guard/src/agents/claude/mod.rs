//! Claude Code, through its PreToolUse hook.

mod edit;
mod handler;
mod protocol;
mod settings;
mod status;
#[cfg(test)]
mod tests;

use std::path::Path;

use remit_model::Result;
use remit_store::{ClaudeHome, Project, Variables};
use serde::Serialize;
use settings::SettingsFile;
use ts_rs::TS;

use super::{Agent, ProtectedFile};

const LOCAL_SETTINGS: ProtectedFile = ProtectedFile {
    folder: Some(settings::FOLDER),
    name: settings::FILE,
    is_common_name: false,
    moved_by: None,
    description: "Claude Code’s settings",
};
const PROTECTED_FILES: &[ProtectedFile] = &[
    LOCAL_SETTINGS,
    ProtectedFile {
        name: "settings.json",
        is_common_name: true,
        moved_by: Some("CLAUDE_CONFIG_DIR"),
        ..LOCAL_SETTINGS
    },
    ProtectedFile { folder: None, name: "managed-settings.json", ..LOCAL_SETTINGS },
];

pub(super) static AGENT: Agent = Agent {
    name: "claude",
    title: "Claude Code",
    protocol: protocol::PROTOCOL,
    protected_files: PROTECTED_FILES,
};

impl Agent {
    pub fn status(&self, project: &Project, program: Option<&Path>, on: &Variables) -> Enforcement {
        let home = ClaudeHome::of(on);
        let managed = home.managed_settings().unwrap_or_default();
        status::status(project, program, &managed, &home.user_settings().unwrap_or_default())
    }

    pub fn preview_install(&self, project: &Project, program: &Path) -> Result<SettingsChange> {
        let file = SettingsFile::read(project)?;
        Ok(file.preview(&file.with_hook(program)?))
    }

    pub fn install(&self, project: &Project, program: &Path) -> Result<()> {
        let file = SettingsFile::read(project)?;
        file.write(project, file.with_hook(program)?.text)
    }

    pub fn preview_uninstall(&self, project: &Project) -> Result<SettingsChange> {
        let file = SettingsFile::read(project)?;
        Ok(file.preview(&file.without_hook()?))
    }

    pub fn uninstall(&self, project: &Project) -> Result<()> {
        let file = SettingsFile::read(project)?;
        file.write(project, file.without_hook()?.text)
    }

    pub fn remove_leftovers(&self, project: &Project) {
        if let Ok(file) = settings::real_path(project) {
            remit_store::remove_leftovers_in(file.parent().unwrap_or(project.folder()));
        }
    }
}

/// Whether the hook is in force in a project.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "state", rename_all = "kebab-case")]
#[ts(export)]
pub enum Enforcement {
    Off,
    On,
    /// The hook names a program that is gone, so nothing is checked. Installing repairs it if
    /// `can_repair`.
    Moved {
        from: String,
        can_repair: bool,
    },
    /// The hook was edited so that it misses some tools. Installing repairs it.
    Altered,
    /// The hook is there, but `setting` in `file` keeps the agent from running it.
    Disabled {
        setting: &'static str,
        file: String,
    },
    Unreadable {
        cause: String,
        hint: Option<String>,
    },
}

/// The exact text that goes and comes. Everything else in the file stays as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct SettingsChange {
    /// From the project's folder.
    pub file: &'static str,
    pub creates_file: bool,
    pub deletes_file: bool,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}
