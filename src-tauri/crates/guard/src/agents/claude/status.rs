//! Whether Claude Code would really run the hook.

use std::path::Path;

use remit_model::Error;
use remit_scrub::Scrubber;
use remit_store::Project;
use serde_json::Value;

use super::handler::Handler;
use super::settings::{FOLDER, SettingsFile};
use crate::agents::Enforcement;

/// `managed` and `user` are the settings files of the organisation and of the user.
pub(super) fn status(
    project: &Project,
    program: Option<&Path>,
    managed: &Path,
    user: &Path,
) -> Enforcement {
    let file = match SettingsFile::read(project) {
        Ok(file) => file,
        Err(Error { message, hint, .. }) => {
            return Enforcement::Unreadable { cause: message, hint };
        }
    };
    let Some(first) = file.handlers.first() else { return Enforcement::Off };

    let shared = project.folder().join(FOLDER).join("settings.json");
    // The files are in order of precedence, so the first that has the setting decides.
    for (setting, files) in [
        ("allowManagedHooksOnly", &[managed][..]),
        ("disableAllHooks", &[managed, &file.path, &shared, user]),
    ] {
        let deciding = files.iter().find_map(|file| Some((file, read_switch(file, setting)?)));
        if let Some((file, true)) = deciding {
            return Enforcement::Disabled { setting, file: file.display().to_string() };
        }
    }

    let can_start = |handler: &&Handler| {
        which::which_in(&handler.program, std::env::var_os("PATH"), project.folder()).is_ok()
    };
    let working: Vec<&Handler> = file.handlers.iter().filter(can_start).collect();
    if working.is_empty() {
        let from = Scrubber::default().mask(&first.program);
        Enforcement::Moved { from, can_repair: program.is_some() }
    } else if working.iter().any(|handler| handler.sees_every_request) {
        Enforcement::On
    } else {
        Enforcement::Altered
    }
}

fn read_switch(file: &Path, name: &str) -> Option<bool> {
    let bytes = remit_store::read_bytes(file, remit_store::LARGEST_CONTEXT_FILE).ok().flatten()?;
    let settings: Value = serde_json::from_str(&remit_store::decode(&bytes).ok()?).ok()?;
    settings[name].as_bool()
}
