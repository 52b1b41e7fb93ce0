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
use settings::SettingsFile;

use super::{Agent, Enforcement, ParsedEvent, ProtectedFile, SettingsChange};
use crate::verdict::Verdict;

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

pub(super) struct ClaudeCode;

impl Agent for ClaudeCode {
    fn parse_event(&self, event: &str) -> ParsedEvent {
        protocol::parse_event(event)
    }

    fn format_answer(&self, verdict: &Verdict) -> Option<String> {
        protocol::format_answer(verdict)
    }

    fn project_variable(&self) -> &'static str {
        "CLAUDE_PROJECT_DIR"
    }

    fn protected_files(&self) -> &'static [ProtectedFile] {
        PROTECTED_FILES
    }

    fn status(&self, project: &Project, program: Option<&Path>, on: &Variables) -> Enforcement {
        let home = ClaudeHome::of(on);
        let managed = home.managed_settings().unwrap_or_default();
        status::status(project, program, &managed, &home.user_settings().unwrap_or_default())
    }

    fn preview_install(&self, project: &Project, program: &Path) -> Result<SettingsChange> {
        let file = SettingsFile::read(project)?;
        Ok(file.preview(&file.with_hook(program)?))
    }

    fn install(&self, project: &Project, program: &Path) -> Result<()> {
        let file = SettingsFile::read(project)?;
        file.write(project, file.with_hook(program)?.text)
    }

    fn preview_uninstall(&self, project: &Project) -> Result<SettingsChange> {
        let file = SettingsFile::read(project)?;
        Ok(file.preview(&file.without_hook()?))
    }

    fn uninstall(&self, project: &Project) -> Result<()> {
        let file = SettingsFile::read(project)?;
        file.write(project, file.without_hook()?.text)
    }

    fn remove_leftovers(&self, project: &Project) {
        if let Ok(file) = settings::real_path(project) {
            remit_store::remove_leftovers_in(file.parent().unwrap_or(project.folder()));
        }
    }
}
