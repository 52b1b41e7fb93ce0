//! The app's settings while it runs. Where they cannot be read or written, they last for this run.

use std::sync::Mutex;

use remit_model::{Error, ErrorKind};
use remit_session::settings::AppSettings;
use remit_store::Settings;

use crate::lock::lock;

pub(crate) struct Preferences {
    store: Settings,
    kept: Mutex<Kept>,
}

struct Kept {
    settings: AppSettings,
    /// The latest of this run.
    trouble: Option<Error>,
}

impl Preferences {
    pub(crate) fn read(store: Settings) -> Self {
        let read = AppSettings::read(&store);
        let trouble = read.as_ref().err().cloned().map(|error| match error.kind {
            ErrorKind::BadInput | ErrorKind::TooLarge => {
                error.hint("Remit has started with fresh settings. Your projects are not affected.")
            }
            _ => not_remembered(error),
        });
        Self { store, kept: Mutex::new(Kept { settings: read.unwrap_or_default(), trouble }) }
    }

    pub(crate) fn get(&self) -> AppSettings {
        lock(&self.kept).settings.clone()
    }

    pub(crate) fn trouble(&self) -> Option<Error> {
        lock(&self.kept).trouble.clone()
    }

    /// The change holds for this run either way. Gives the reason if it will not outlast it.
    pub(crate) fn change(&self, change: impl Fn(&mut AppSettings)) -> Option<Error> {
        let mut kept = lock(&self.kept);
        match AppSettings::change(&self.store, &change) {
            Ok(written) => {
                kept.settings = written;
                None
            }
            Err(error) => {
                tracing::warn!(kind = ?error.kind, "the settings were not written");
                change(&mut kept.settings);
                Some(kept.trouble.insert(not_remembered(error)).clone())
            }
        }
    }
}

fn not_remembered(error: Error) -> Error {
    error.hint("Remit works as usual, but will not remember folders or choices after you quit.")
}
