use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use remit_core::discovery::Discovery;
use remit_core::process::Machine;
use remit_core::review::Review;
use remit_core::settings::Settings;
use remit_core::store::Project;
use remit_core::{Error, ErrorKind, Result};
use serde::Serialize;
use serde_json::Value;
use tauri::ipc::Channel;

const REPEAT: Duration = Duration::from_secs(2);

/// What a command gives the window. Both sides have been through the scrubber.
pub type Reply = std::result::Result<Value, Value>;

#[derive(Default)]
pub struct AppState {
    pub machine: Machine,
    pub updates: crate::updates::Updates,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    review: Option<Review>,
    /// Exists only once the user has consented, and only for this folder.
    discovery: Option<Arc<Discovery>>,
    close_requests: Option<Channel<()>>,
    close_asked: Option<Instant>,
}

impl AppState {
    fn lock(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one way out to the window.
    pub fn reply(&self, outcome: Result<impl Serialize>) -> Reply {
        let scrubber = self.machine.scrubber();
        outcome.map(|value| scrubber.hide_secrets(&value)).map_err(|error| {
            // The kind only: a message can name a client's folder or environment.
            tracing::warn!(kind = ?error.kind, "a request failed");
            scrubber.hide_secrets(&error)
        })
    }

    pub fn open_folder(&self, folder: &Path) -> Result<()> {
        let review = Review::open(Project::open(folder)?, self.machine.scrubber())
            .remembering(Settings::of_user());
        self.replace_discovery(None);
        self.lock().review = Some(review);
        Ok(())
    }

    /// Exiting runs no destructors, and the review may hold a temporary file.
    pub async fn shut_down(&self) {
        self.lock().review = None;
        self.machine.shut_down().await;
    }

    pub fn with_review<T>(&self, work: impl FnOnce(&mut Review) -> Result<T>) -> Result<T> {
        work(
            self.lock()
                .review
                .as_mut()
                .ok_or_else(|| Error::bad_input("Choose a folder first."))?,
        )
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

    pub fn replace_discovery(&self, discovery: Option<Arc<Discovery>>) {
        if let Some(earlier) = std::mem::replace(&mut self.lock().discovery, discovery) {
            earlier.close();
        }
    }

    pub fn send_close_requests_to(&self, channel: Channel<()>) {
        self.lock().close_requests = Some(channel);
    }

    /// True if the window has been told to ask about unsaved edits, or else to quit. Only it knows
    /// of text that is typed and not yet applied.
    pub fn asks_before_closing(&self) -> bool {
        let mut open = self.lock();
        // A window that does not answer must not keep Remit open, unless it would lose edits.
        let is_repeated =
            open.close_asked.replace(Instant::now()).is_some_and(|at| at.elapsed() < REPEAT);
        let has_edits = open.review.as_ref().is_some_and(Review::has_unsaved_changes);
        let channel = open.close_requests.clone().filter(|_| has_edits || !is_repeated);
        drop(open);
        channel.is_some_and(|channel| channel.send(()).is_ok())
    }
}
