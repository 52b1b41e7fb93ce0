//! The choices that stay on this computer: client names, marks and declined environments.

mod audience;
mod clients;
mod clients_view;

use std::sync::Mutex;

pub(super) use audience::Audience;
pub use clients::ClientEdit;
pub use clients_view::{ClientView, ClientsView};
use remit_store::{Project, Settings};

use super::Session;
use crate::anonymizing::{Anonymizer, Doubt};
use crate::settings::FolderSettings;

#[derive(Default)]
pub(super) struct Private {
    settings: Settings,
    pub kept: FolderSettings,
    pub anonymizer: Anonymizer,
    /// Why the settings could not be read or written. They then last only for this run.
    pub trouble: Option<String>,
    /// `kept` holds a choice that could not be stored.
    is_ahead_of_disk: bool,
    /// The undecided words that pages held, each with its client's name. The file may not have them.
    page_doubts: Mutex<Vec<(String, Doubt)>>,
}

impl Private {
    pub(super) fn read(settings: Settings, project: &Project) -> Self {
        let mut private = Self { settings, ..Self::default() };
        (private.kept, private.trouble) = private.current(project);
        private
    }

    /// The settings as they are now, since another window may have changed them, and any trouble
    /// with them. Trouble never makes this window forget a client.
    fn current(&self, project: &Project) -> (FolderSettings, Option<String>) {
        let mut own = self.kept.clone();
        // A folder that was moved while open has taken its settings with it.
        if !self.settings.remembers() || !project.folder().is_dir() {
            return (own, self.trouble.clone());
        }
        match FolderSettings::read_for_open_project(&self.settings, project) {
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
        self.change_private(|kept| kept.not_secret.extend([remit_scrub::fingerprint(run)]));
    }

    /// Another window may have changed them.
    pub(super) fn read_private_again(&mut self) {
        if self.private.settings.remembers() {
            let mut private = std::mem::take(&mut self.private);
            (private.kept, private.trouble) = private.current(&self.project);
            self.take_private(private);
        }
    }

    pub(super) fn take_private(&mut self, mut private: Private) {
        private.anonymizer = Anonymizer::new(&private.kept.clients);
        private.kept.configure(&mut self.scrubber);
        self.private = private;
        self.recompose();
    }

    /// A choice holds for this run even if it cannot be stored.
    pub(super) fn change_private(&mut self, change: impl Fn(&mut FolderSettings)) {
        let mut private = std::mem::take(&mut self.private);
        (private.kept, private.trouble) = private.current(&self.project);
        change(&mut private.kept);
        if private.settings.remembers() && self.project.folder().is_dir() {
            let stored = FolderSettings::change(&private.settings, &self.project, |stored| {
                stored.clone_from(&private.kept)
            });
            private.is_ahead_of_disk = stored.is_err();
            private.trouble = stored.err().map(|error| {
                format!("{error} Client names and marks last only until Remit is closed.")
            });
        }
        self.take_private(private);
    }
}
