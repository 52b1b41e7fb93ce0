//! All that the rest of the guard knows of a coding agent.

use super::Protocol;
use super::setup::Setup;

pub struct Agent {
    /// As `--agent` takes it.
    pub name: &'static str,
    pub title: &'static str,
    pub(crate) protocol: Protocol,
    pub(crate) setup: &'static Setup,
    /// The files through which the agent could switch its hook off.
    pub(crate) protected_files: &'static [ProtectedFile],
}

/// A file that counts in any project, and in the home folder. If it is a folder, all in it counts.
pub(crate) struct ProtectedFile {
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

impl ProtectedFile {
    pub(crate) const fn new(
        folder: &'static str,
        name: &'static str,
        description: &'static str,
    ) -> Self {
        Self { folder: Some(folder), name, is_common_name: true, moved_by: None, description }
    }
}
