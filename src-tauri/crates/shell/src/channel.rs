//! The ways by which one call's output gets to another.
//!
//! In `T=$(gh auth token); echo "$T"`, gh gives to a pipe that the assignment takes, and echo takes
//! the variable `T` and gives to nothing, so it is shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Channel {
    Variable(Arc<str>),
    /// Also a substitution, or a bracket in PowerShell.
    Pipe(usize),
}

impl Channel {
    /// Unlike any other, since the calls of several scripts end up in one list.
    pub(crate) fn new_pipe() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        Self::Pipe(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The channels of the command that a reader is at.
#[derive(Default)]
pub(crate) struct Channels {
    pub taken: Vec<Channel>,
    pub given: Option<Channel>,
}

impl Channels {
    pub(crate) fn take_variable(&mut self, name: &str) {
        self.taken.push(Channel::Variable(name.into()));
    }

    /// Starts on commands whose output is a value. Hand the result to [`close`](Self::close).
    pub(crate) fn open(&mut self) -> Self {
        std::mem::replace(self, Self { taken: Vec::new(), given: Some(Channel::new_pipe()) })
    }

    pub(crate) fn close(&mut self, outer: Self) {
        let inner = std::mem::replace(self, outer);
        self.taken.extend(inner.given);
    }
}
