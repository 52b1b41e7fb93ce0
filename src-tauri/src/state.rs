use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use remit_core::capabilities::ClaudeHome;
use remit_core::discovery::Discovery;
use remit_core::opening::project_meant_by_all;
use remit_core::process::{Consent, Machine};
use remit_core::review::Review;
use remit_core::sample::Sample;
use remit_core::settings::Settings;
use remit_core::store::Project;
use remit_core::{Error, ErrorKind, Result};
use serde::Serialize;
use serde_json::Value;
use tauri::ipc::Channel;

use crate::preferences::Preferences;

const REPEAT: Duration = Duration::from_secs(2);

/// What a command gives the window. Both sides have been through the scrubber.
pub type Reply = std::result::Result<Value, Value>;

/// What happens outside the page, and that the page must act on.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    Action { id: String },
    OpenRecent { id: String },
    Drag { is_over: bool },
    Dropped { problem: Option<Error> },
}

pub struct AppState {
    /// This computer, also while the sample is open.
    pub machine: Machine,
    pub preferences: Preferences,
    pub updates: crate::updates::Updates,
    settings: Settings,
    open: Mutex<Open>,
    sample: Mutex<Option<Sample>>,
    page: Mutex<Page>,
}

#[derive(Default)]
struct Open {
    review: Option<Review>,
    /// Exists only once the user has consented, and only for this folder.
    discovery: Option<Arc<Discovery>>,
}

#[derive(Default)]
struct Page {
    events: Option<Channel<Value>>,
    close_asked: Option<Instant>,
    /// Waits here while the page asks about unsaved edits.
    dropped: Option<Project>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AppState {
    pub fn new(settings: Settings) -> Self {
        let (machine, preferences) = (Machine::default(), Preferences::read(settings.clone()));
        machine.use_located(preferences.get().programs);
        let (updates, open, sample, page) = Default::default();
        Self { machine, preferences, updates, settings, open, sample, page }
    }

    fn lock(&self) -> MutexGuard<'_, Open> {
        lock(&self.open)
    }

    pub fn is_sample(&self) -> bool {
        lock(&self.sample).is_some()
    }

    /// The one to ask about the open project: in the sample, a made-up one that starts nothing.
    pub fn project_machine(&self) -> Machine {
        lock(&self.sample).as_ref().map_or(&self.machine, Sample::machine).clone()
    }

    /// The sample sees nothing of the user's own agent.
    pub fn claude_home(&self) -> ClaudeHome {
        if self.is_sample() { ClaudeHome::default() } else { ClaudeHome::from_environment() }
    }

    /// The one way out to the window.
    pub fn reply(&self, outcome: Result<impl Serialize>) -> Reply {
        let scrubber = self.project_machine().scrubber();
        outcome.map(|value| scrubber.hide_secrets(&value)).map_err(|error| {
            // The kind only: a message can name a client's folder or environment.
            tracing::warn!(kind = ?error.kind, "a request failed");
            scrubber.hide_secrets(&error)
        })
    }

    pub fn open(&self, project: Project) {
        // Leaving the sample removes its folder, so that one can only be the sample.
        let holds_it = |sample: &Sample| project.folder().starts_with(sample.project().folder());
        if lock(&self.sample).as_ref().is_some_and(holds_it) {
            return;
        }
        self.preferences.change(|settings| settings.add_recent(&project));
        let review = Review::open(project, self.machine.scrubber());
        self.replace(Some(review.remembering(self.settings.clone())), None);
    }

    pub fn open_sample(&self) -> Result<()> {
        let sample = Sample::create()?;
        let review = Review::open(sample.project().clone(), sample.machine().scrubber());
        self.replace(Some(review.remembering(Settings::default())), Some(sample));
        Ok(())
    }

    pub fn close(&self) {
        self.replace(None, None);
    }

    /// Under one lock, so that the sample's answers can never meet a real project.
    fn replace(&self, review: Option<Review>, sample: Option<Sample>) {
        let mut open = self.lock();
        if let Some(earlier) =
            std::mem::replace(&mut *open, Open { review, discovery: None }).discovery
        {
            earlier.close();
        }
        *lock(&self.sample) = sample;
    }

    /// Exiting runs no destructors, and the review and the sample hold temporary files.
    pub async fn shut_down(&self) {
        self.close();
        self.machine.shut_down().await;
    }

    pub fn with_review<T>(&self, work: impl FnOnce(&mut Review) -> Result<T>) -> Result<T> {
        work(self.lock().review.as_mut().ok_or_else(no_folder)?)
    }

    pub fn project(&self) -> Result<Project> {
        self.with_review(|review| Ok(review.project().clone()))
    }

    pub fn discovery(&self) -> Result<Arc<Discovery>> {
        self.lock()
            .discovery
            .clone()
            .ok_or_else(|| Error::new(ErrorKind::NoConsent, "You have not agreed to any checks."))
    }

    /// Starts nothing yet. The project cannot change between the consent and its use.
    pub fn new_discovery(&self, consent: Consent) -> Result<Arc<Discovery>> {
        let mut open = self.lock();
        let review = open.review.as_ref().ok_or_else(no_folder)?;
        let (machine, memory) = (self.project_machine(), review.memory());
        let discovery = Discovery::remembering(&machine, review.project(), consent, memory)?;
        let discovery = Arc::new(discovery.with_token_guides(&self.claude_home()));
        if let Some(earlier) = open.discovery.replace(Arc::clone(&discovery)) {
            earlier.close();
        }
        Ok(discovery)
    }

    pub fn send_events_to(&self, channel: Channel<Value>) {
        lock(&self.page).events = Some(channel);
    }

    /// False if there is no page to tell.
    pub fn tell(&self, event: &Event) -> bool {
        let channel = lock(&self.page).events.clone();
        let event = self.machine.scrubber().hide_secrets(event);
        channel.is_some_and(|channel| channel.send(event).is_ok())
    }

    pub fn offer_dropped(&self, paths: &[PathBuf]) {
        let project = project_meant_by_all(paths);
        let problem = project.as_ref().err().cloned();
        lock(&self.page).dropped = project.ok();
        self.tell(&Event::Dropped { problem });
    }

    pub fn take_dropped(&self) -> Result<Project> {
        lock(&self.page).dropped.take().ok_or_else(|| Error::bad_input("Drop the folder again."))
    }

    /// True if the window has been told to ask about unsaved edits, or else to quit. Only it knows
    /// of text that is typed and not yet applied.
    pub fn asks_before_closing(&self) -> bool {
        // A window that does not answer must not keep Remit open, unless it would lose edits.
        let last_asked = lock(&self.page).close_asked.replace(Instant::now());
        let is_repeated = last_asked.is_some_and(|at| at.elapsed() < REPEAT);
        let has_edits = self.lock().review.as_ref().is_some_and(Review::has_unsaved_changes);
        (has_edits || !is_repeated) && self.tell(&Event::Action { id: "quit".into() })
    }
}

fn no_folder() -> Error {
    Error::bad_input("Choose a folder first.")
}
