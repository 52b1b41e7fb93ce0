//! What is open: the project, its draft and its discovery.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use remit_discovery::sample::Sample;
use remit_discovery::{Discovery, Survey};
use remit_model::{Environment, Error, ErrorKind, Result};
use remit_process::{Consent, Machine};
use remit_session::Session;
use remit_store::{ClaudeHome, Project, Settings};
use serde::Serialize;
use serde_json::Value;

use crate::events::Page;
use crate::lock::lock;
use crate::preferences::Preferences;
use crate::updates::Updates;

/// What a command gives the window. Both sides have been through the scrubber.
pub(crate) type Reply = std::result::Result<Value, Value>;

pub(crate) struct AppState {
    /// This computer, also while the sample is open.
    pub machine: Machine,
    pub preferences: Preferences,
    pub updates: Updates,
    pub exported: tokio::sync::Mutex<Option<PathBuf>>,
    pub page: Mutex<Page>,
    settings: Settings,
    open: Mutex<Open>,
    sample: Mutex<Option<Sample>>,
}

#[derive(Default)]
struct Open {
    review: Option<Session>,
    /// Exists only once the user has consented, and only for this folder.
    discovery: Option<Arc<Discovery>>,
}

impl AppState {
    pub(crate) fn new(settings: Settings) -> Self {
        let (machine, preferences) = (Machine::default(), Preferences::read(settings.clone()));
        machine.use_located(preferences.get().programs);
        let (updates, exported, open, sample, page) = Default::default();
        Self { machine, preferences, updates, exported, settings, open, sample, page }
    }

    fn lock(&self) -> MutexGuard<'_, Open> {
        lock(&self.open)
    }

    pub(crate) fn is_sample(&self) -> bool {
        lock(&self.sample).is_some()
    }

    /// The one to ask about the open project: in the sample, a made-up one that starts nothing.
    pub(crate) fn project_machine(&self) -> Machine {
        lock(&self.sample).as_ref().map_or(&self.machine, Sample::machine).clone()
    }

    /// The sample sees nothing of the user's own agent.
    pub(crate) fn claude_home(&self) -> ClaudeHome {
        if self.is_sample() { ClaudeHome::default() } else { ClaudeHome::from_environment() }
    }

    /// The sample neither reads the user's settings nor adds to them.
    pub(crate) fn project_settings(&self) -> Settings {
        if self.is_sample() { Settings::default() } else { self.settings.clone() }
    }

    /// The one way out to the window.
    pub(crate) fn reply(&self, outcome: Result<impl Serialize>) -> Reply {
        let scrubber = self.project_machine().scrubber();
        outcome.map(|value| scrubber.hide_secrets(&value)).map_err(|error| {
            // The kind only: a message can name a client's folder or environment.
            tracing::warn!(kind = ?error.kind, "a request failed");
            scrubber.hide_secrets(&error)
        })
    }

    pub(crate) fn open(&self, project: Project) {
        // Leaving the sample removes its folder, so that one can only be the sample.
        let holds_it = |sample: &Sample| project.folder().starts_with(sample.project().folder());
        if lock(&self.sample).as_ref().is_some_and(holds_it) {
            return;
        }
        self.preferences.change(|settings| settings.add_recent(&project));
        project.remove_leftovers();
        let review = Session::open(project, self.machine.scrubber());
        self.replace(Some(review.remembering(self.settings.clone())), None);
    }

    pub(crate) fn open_sample(&self) -> Result<()> {
        let sample = Sample::create()?;
        let review = Session::open(sample.project().clone(), sample.machine().scrubber());
        self.replace(Some(review.remembering(Settings::default())), Some(sample));
        Ok(())
    }

    pub(crate) fn close(&self) {
        self.replace(None, None);
    }

    /// Under one lock, so that the sample's answers can never meet a real project.
    fn replace(&self, review: Option<Session>, sample: Option<Sample>) {
        let mut open = self.lock();
        if let Some(earlier) =
            std::mem::replace(&mut *open, Open { review, discovery: None }).discovery
        {
            earlier.close();
        }
        *lock(&self.sample) = sample;
    }

    /// Exiting runs no destructors, and the review and the sample hold temporary files.
    pub(crate) async fn shut_down(&self) {
        self.close();
        self.machine.shut_down().await;
    }

    pub(crate) fn with_session<T>(
        &self,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        work(self.lock().review.as_mut().ok_or_else(no_folder)?)
    }

    pub(crate) fn project(&self) -> Result<Project> {
        self.with_session(|review| Ok(review.project().clone()))
    }

    pub(crate) fn discovery(&self) -> Result<Arc<Discovery>> {
        self.lock()
            .discovery
            .clone()
            .ok_or_else(|| Error::new(ErrorKind::NoConsent, "You have not agreed to any checks."))
    }

    /// Starts nothing yet. The project cannot change between the consent and its use.
    pub(crate) fn new_discovery(&self, consent: Consent) -> Result<Arc<Discovery>> {
        // The earlier discovery holds the user's last ticks.
        self.catch_up();
        let mut open = self.lock();
        let review = open.review.as_mut().ok_or_else(no_folder)?;
        let (machine, memory) = (self.project_machine(), review.memory());
        let discovery = Discovery::remembering(&machine, review.project(), consent, memory)?;
        let guides =
            remit_scan::inventory::token_guides(review.project().folder(), &self.claude_home());
        let discovery = Arc::new(discovery.with_token_guides(guides));
        review.compare(discovery.outcome());
        if let Some(earlier) = open.discovery.replace(Arc::clone(&discovery)) {
            earlier.close();
        }
        Ok(discovery)
    }

    /// Starts one CLI over. Under one lock, so that nothing can save what it had found before.
    pub(crate) fn restart_survey(&self, cli: &str) -> Result<Arc<Survey>> {
        let discovery = self.discovery()?;
        self.with_session(|review| {
            review.compare(discovery.outcome());
            let survey = discovery.restart(cli, review.memory())?;
            review.compare(discovery.outcome());
            Ok(survey)
        })
    }

    /// Tells the guard where the logins that have just been checked lead.
    pub(crate) fn remember_logins(&self, found: &[Environment]) -> Result<()> {
        if self.is_sample() {
            return Ok(());
        }
        remit_guard::remember_logins(&self.settings, &self.machine.variables(), found)
    }

    /// Gives the draft what discovery has found by now.
    pub(crate) fn catch_up(&self) {
        if let Open { review: Some(review), discovery: Some(discovery) } = &mut *self.lock() {
            review.compare(discovery.outcome());
        }
    }
}

fn no_folder() -> Error {
    Error::bad_input("Choose a folder first.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_project_is_given_the_users_settings() {
        let (user, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let state = AppState::new(Settings::in_folder(user.path()));
        state.open(Project::open(project.path()).unwrap());
        assert_eq!(state.project_settings().folder(), Some(user.path()));
        state.open_sample().unwrap();
        assert_eq!(state.project_settings().folder(), None);
    }
}
