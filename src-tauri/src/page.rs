//! Telling the page what happens outside it: a menu, a drop, the close button.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use remit_model::{Error, Result, lock};
use remit_store::Project;
use remit_store::opening::project_meant_by_all;
use serde::Serialize;
use tauri::ipc::Channel;
use ts_rs::TS;

use crate::reply::Masked;

/// A second request to close within this time means that the page did not react to the first.
const REPEATED_CLOSE: Duration = Duration::from_secs(2);

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub(crate) enum OutsideEvent {
    Action { id: String },
    OpenRecent { id: String },
    Drag { is_over: bool },
    Dropped { problem: Option<Error> },
}

/// The web page that fills the window.
#[derive(Default)]
pub(crate) struct Page {
    events: Mutex<Option<Channel<Masked<OutsideEvent>>>>,
    close_asked: Mutex<Option<Instant>>,
    /// Waits here while the page asks about unsaved edits.
    dropped: Mutex<Option<Project>>,
}

impl Page {
    pub(crate) fn send_events_to(&self, channel: Channel<Masked<OutsideEvent>>) {
        *lock(&self.events) = Some(channel);
    }

    /// False if there is no page to tell.
    pub(crate) fn tell(&self, event: OutsideEvent) -> bool {
        let channel = lock(&self.events).clone();
        channel.is_some_and(|channel| channel.send(Masked(event)).is_ok())
    }

    pub(crate) fn offer_dropped(&self, paths: &[PathBuf]) {
        let project = project_meant_by_all(paths);
        let problem = project.as_ref().err().cloned();
        *lock(&self.dropped) = project.ok();
        self.tell(OutsideEvent::Dropped { problem });
    }

    pub(crate) fn take_dropped(&self) -> Result<Project> {
        lock(&self.dropped).take().ok_or_else(|| Error::bad_input("Drop the folder again."))
    }

    /// Leaves quitting to the page, since only it knows of text that is typed and not yet applied.
    /// False if the caller must quit instead: a page that does not react must not keep Remit open,
    /// unless edits would be lost.
    pub(crate) fn ask_to_quit(&self, has_unsaved_edits: bool) -> bool {
        let last_asked = lock(&self.close_asked).replace(Instant::now());
        let is_repeated = last_asked.is_some_and(|at| at.elapsed() < REPEATED_CLOSE);
        (has_unsaved_edits || !is_repeated) && self.tell(OutsideEvent::Action { id: "quit".into() })
    }
}
