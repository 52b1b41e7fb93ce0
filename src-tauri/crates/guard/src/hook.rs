//! From the bytes of an agent's event to a verdict, whatever goes wrong on the way.
//!
//! An agent lets a command through if its hook crashes or is slow. So bad input, a panic and a
//! missed deadline each end in a verdict: a question if the event names anything that is guarded,
//! and silence otherwise.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::agents::{Agent, ParsedEvent};
use crate::decision::{Reason, verdict_of};
use crate::judge::{judge, names_anything_guarded};
use crate::surroundings::Surroundings;
use crate::tools::TOOLS;
use crate::verdict::Verdict;

/// Room for the largest file that an agent writes in one call.
pub const LARGEST_EVENT: usize = 16 * 1024 * 1024;
const DEADLINE: Duration = Duration::from_secs(10);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 * 1024 * 1024;

/// Never panics, and returns within ten seconds.
pub fn verdict(agent: &'static dyn Agent, event: &[u8], surroundings: Surroundings) -> Verdict {
    if event.len() > LARGEST_EVENT {
        return verdict_of(&[not_checked("The request is larger than 16 MiB.").into()]);
    }
    let event = encoding_rs::UTF_8.decode(event).0;
    within(DEADLINE, &event, move |event| judge_event(agent, event, surroundings))
}

/// [`verdict`] without its protection against panics and delays, which a fuzzer wants to see.
pub fn judge_event(agent: &dyn Agent, event: &str, mut surroundings: Surroundings) -> Verdict {
    match agent.parse_event(event) {
        ParsedEvent::Request { request, folder } => {
            surroundings.folder.push(folder);
            judge(&request, &surroundings)
        }
        ParsedEvent::Unguarded => verdict_of(&[]),
        ParsedEvent::Malformed(json) => {
            ask_if_guarded(&json, not_checked("The request is not in the form that Remit expects."))
        }
    }
}

pub(crate) fn within(
    deadline: Duration,
    event: &str,
    judge: impl FnOnce(&str) -> Verdict + Send + 'static,
) -> Verdict {
    let (sender, receiver) = mpsc::channel();
    let copy = event.to_owned();
    // If no thread can be had, the sender is dropped, as it is by a panic.
    let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _ = sender.send(judge(&copy));
    });
    match receiver.recv_timeout(deadline) {
        Ok(verdict) => verdict,
        Err(RecvTimeoutError::Timeout) => {
            ask_if_guarded(event, not_checked("The command takes too long to read."))
        }
        Err(RecvTimeoutError::Disconnected) => ask_if_guarded(event, Reason::InternalError),
    }
}

fn not_checked(cause: &str) -> Reason {
    Reason::NotChecked(cause.to_owned())
}

fn ask_if_guarded(json: &str, reason: Reason) -> Verdict {
    // JSON writes a line break before `az` as `\naz`, which would hide the name.
    let text = json.replace("\\n", " ").replace("\\t", " ");
    if names_anything_guarded(TOOLS, &text) {
        verdict_of(&[reason.into()])
    } else {
        verdict_of(&[])
    }
}
