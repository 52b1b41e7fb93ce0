//! The app's settings while it runs. Where they cannot be read or written, they last for this run.

use std::sync::Mutex;

use remit_model::{Error, ErrorKind, lock};
use remit_session::settings::AppSettings;
use remit_store::Settings;

pub(crate) struct Preferences {
    store: Settings,
    current: Mutex<Current>,
}

struct Current {
    settings: AppSettings,
    /// Why they could not be read or written, the last time that happened.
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
        Self { store, current: Mutex::new(Current { settings: read.unwrap_or_default(), trouble }) }
    }

    pub(crate) fn get(&self) -> AppSettings {
        lock(&self.current).settings.clone()
    }

    pub(crate) fn trouble(&self) -> Option<Error> {
        lock(&self.current).trouble.clone()
    }

    /// The change holds for this run either way. Gives the reason if it will not outlast it.
    pub(crate) fn change(&self, change: impl Fn(&mut AppSettings)) -> Option<Error> {
        let mut current = lock(&self.current);
        match AppSettings::change(&self.store, &change) {
            Ok(written) => {
                current.settings = written;
                None
            }
            Err(error) => {
                tracing::warn!(kind = ?error.kind, "the settings were not written");
                change(&mut current.settings);
                Some(current.trouble.insert(not_remembered(error)).clone())
            }
        }
    }
}

fn not_remembered(error: Error) -> Error {
    error.hint("Remit works as usual, but will not remember folders or choices after you quit.")
}
