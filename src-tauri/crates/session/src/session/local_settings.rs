//! The choices that stay on this computer: client names, marks and declined environments.

use std::sync::Mutex;

use remit_store::{Project, Settings, today};

use super::Session;
use crate::anonymizing::{Anonymizer, Doubt};
use crate::settings::FolderSettings;

#[derive(Default)]
pub(super) struct LocalSettings {
    pub store: Settings,
    pub folder: FolderSettings,
    pub anonymizer: Anonymizer,
    /// Why the settings could not be read or written. They then last only for this run.
    pub trouble: Option<String>,
    /// `folder` holds a choice that could not be stored.
    is_ahead_of_disk: bool,
    /// The undecided words that pages held, each with its client's name. The file may not have
    /// them.
    pub page_doubts: Mutex<Vec<(String, Doubt)>>,
}

impl LocalSettings {
    /// The settings as they are now, since another window may have changed them, and any trouble
    /// with them. Trouble never makes this window forget a client.
    pub(super) fn current(&self, project: &Project) -> (FolderSettings, Option<String>) {
        let mut own = self.folder.clone();
        // A folder that was moved while open has taken its settings with it.
        if !self.store.remembers() || !project.folder().is_dir() {
            return (own, self.trouble.clone());
        }
        match FolderSettings::read_for_open_project(&self.store, project) {
            Ok(None) => (own, self.trouble.clone()),
            Ok(Some(stored)) if self.is_ahead_of_disk => {
                for client in stored.clients {
                    if !own.clients.iter().any(|known| known.is_called(&client.name)) {
                        own.clients.push(client);
                    }
                }
                (own, self.trouble.clone())
            }
            Ok(Some(stored)) => (stored, None),
            Err(error) => {
                let effect = "Client names and marks that were set for this folder may be missing.";
                (own, Some(format!("{error} {effect}")))
            }
        }
    }
}

impl Session {
    /// Keeps a random-looking run as it is. It has no effect on anything that is refused.
    pub fn mark_not_secret(&mut self, run: &str) {
        self.change_settings(|folder| folder.not_secret.extend([remit_scrub::fingerprint(run)]));
    }

    /// Another window may have changed them.
    pub(super) fn reload_settings(&mut self) {
        let (folder, trouble) = self.local.current(&self.project);
        self.local.trouble = trouble;
        if folder != self.local.folder || self.composed_on != today() {
            self.local.folder = folder;
            self.apply_settings();
        }
    }

    pub(super) fn apply_settings(&mut self) {
        self.local.anonymizer = Anonymizer::new(&self.local.folder.clients);
        self.local.folder.configure(&mut self.scrubber);
        self.recompose();
    }

    /// A choice holds for this run even if it cannot be stored.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut FolderSettings)) {
        let local = &mut self.local;
        (local.folder, local.trouble) = local.current(&self.project);
        change(&mut local.folder);
        if local.store.remembers() && self.project.folder().is_dir() {
            let overwrite = |stored: &mut FolderSettings| stored.clone_from(&local.folder);
            let stored = FolderSettings::change(&local.store, &self.project, overwrite);
            local.is_ahead_of_disk = stored.is_err();
            local.trouble = stored.err().map(|error| {
                format!("{error} Client names and marks last only until Remit is closed.")
            });
        }
        self.apply_settings();
    }
}
