//! Telling the page what happens outside it: a menu, a drop, the close button.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use remit_model::{Error, Result};
use remit_store::Project;
use remit_store::opening::project_meant_by_all;
use serde::Serialize;
use serde_json::Value;
use tauri::ipc::Channel;

use crate::lock::lock;
use crate::state::AppState;

const REPEAT: Duration = Duration::from_secs(2);

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Event {
    Action { id: String },
    OpenRecent { id: String },
    Drag { is_over: bool },
    Dropped { problem: Option<Error> },
}

#[derive(Default)]
pub(crate) struct Page {
    events: Option<Channel<Value>>,
    close_asked: Option<Instant>,
    /// Waits here while the page asks about unsaved edits.
    dropped: Option<Project>,
}

impl AppState {
    pub(crate) fn send_events_to(&self, channel: Channel<Value>) {
        lock(&self.page).events = Some(channel);
    }

    /// False if there is no page to tell.
    pub(crate) fn tell(&self, event: &Event) -> bool {
        let channel = lock(&self.page).events.clone();
        let event = self.machine.scrubber().hide_secrets(event);
        channel.is_some_and(|channel| channel.send(event).is_ok())
    }

    pub(crate) fn offer_dropped(&self, paths: &[PathBuf]) {
        let project = project_meant_by_all(paths);
        let problem = project.as_ref().err().cloned();
        lock(&self.page).dropped = project.ok();
        self.tell(&Event::Dropped { problem });
    }

    pub(crate) fn take_dropped(&self) -> Result<Project> {
        lock(&self.page).dropped.take().ok_or_else(|| Error::bad_input("Drop the folder again."))
    }

    /// True if the window has been told to ask about unsaved edits, or else to quit. Only it knows
    /// of text that is typed and not yet applied.
    pub(crate) fn asks_before_closing(&self) -> bool {
        // A window that does not answer must not keep Remit open, unless it would lose edits.
        let last_asked = lock(&self.page).close_asked.replace(Instant::now());
        let is_repeated = last_asked.is_some_and(|at| at.elapsed() < REPEAT);
        let has_edits =
            self.with_session(|review| Ok(review.has_unsaved_changes())).unwrap_or(false);
        (has_edits || !is_repeated) && self.tell(&Event::Action { id: "quit".into() })
    }
}
