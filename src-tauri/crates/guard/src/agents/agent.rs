//! All that the rest of the guard knows of a coding agent.

use std::path::{Path, PathBuf};

use remit_model::Result;
use remit_store::{Project, Variables};
use serde::Serialize;
use ts_rs::TS;

use crate::request::Request;
use crate::verdict::Verdict;

pub trait Agent: Sync {
    fn parse_event(&self, event: &str) -> ParsedEvent;

    /// What the hook prints. `None` to print nothing.
    fn format_answer(&self, verdict: &Verdict) -> Option<String>;

    /// The variable in which the agent tells its hook where it was started.
    fn project_variable(&self) -> &'static str;

    /// The files through which the agent could switch its hook off.
    fn protected_files(&self) -> &'static [ProtectedFile];

    /// `program` is the [`HookProgram`](crate::HookProgram)'s path, if there is one.
    fn status(&self, project: &Project, program: Option<&Path>, on: &Variables) -> Enforcement;

    fn preview_install(&self, project: &Project, program: &Path) -> Result<SettingsChange>;

    /// Replaces any hook of Remit's that is already there.
    fn install(&self, project: &Project, program: &Path) -> Result<()>;

    fn preview_uninstall(&self, project: &Project) -> Result<SettingsChange>;

    fn uninstall(&self, project: &Project) -> Result<()>;

    /// Removes the copy of the agent's settings that an install leaves if it is cut short.
    fn remove_leftovers(&self, project: &Project);
}

pub enum ParsedEvent {
    /// `folder` is where the agent's shell stands. It is empty if the event does not say.
    Request { request: Request, folder: PathBuf },
    /// Something that the guard leaves to the agent, such as reading a file.
    Unguarded,
    /// With the JSON of the part that was not understood, or of the whole event.
    Malformed(String),
}

/// A file that counts in any project, and in the home folder.
pub struct ProtectedFile {
    /// The folder that holds it. `None` for a name that counts in any folder.
    pub folder: Option<&'static str>,
    pub name: &'static str,
    /// Other programs use this name too, so a mention counts only with the folder's.
    pub is_common_name: bool,
    /// A variable that can put the user's own `folder` elsewhere.
    pub moved_by: Option<&'static str>,
    /// Completes "This may change …".
    pub description: &'static str,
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
