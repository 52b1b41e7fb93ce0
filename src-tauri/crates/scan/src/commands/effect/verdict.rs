//! What was judged of a command, and why.

use std::collections::BTreeSet;

use remit_model::plain;
use remit_shell::UNKNOWN;

use crate::commands::{Effect, Purpose};

/// The worst that any part of a command does.
#[derive(Debug, Clone, Default)]
pub(in crate::commands) struct Verdict {
    pub effect: Effect,
    /// The part that has this effect. It quotes no argument, which may be a secret.
    pub cause: String,
    /// The stack and purpose of each tool that it runs.
    pub covers: BTreeSet<(&'static str, Option<Purpose>)>,
    /// It names a task or a file that this project does not have.
    pub is_foreign: bool,
}

impl Verdict {
    pub(crate) fn new(effect: Effect, cause: &str) -> Self {
        let cause = cause.replace(UNKNOWN, "…").chars().take(120).collect();
        Self { effect, cause, ..Self::default() }
    }

    pub(crate) fn unknown(cause: &str) -> Self {
        Self::new(Effect::Unknown, cause)
    }

    pub(super) fn too_many_steps() -> Self {
        Self::unknown("more steps than Remit follows")
    }

    pub(super) fn missing(what: &str) -> Self {
        Self { is_foreign: true, ..Self::unknown(&format!("{what}, which is not in the project")) }
    }

    pub(crate) fn add(&mut self, other: Self) {
        if other.effect > self.effect {
            (self.effect, self.cause) = (other.effect, other.cause);
        }
        self.covers.extend(other.covers);
        self.is_foreign |= other.is_foreign;
    }

    /// Why it is not a check.
    pub(crate) fn reason(&self) -> Option<String> {
        let consequence = match self.effect {
            Effect::Check => return None,
            Effect::Unknown => "Remit cannot tell what this does",
            Effect::Writes => "It changes files or data",
            Effect::NeverEnds => "It keeps running or waits for input",
            Effect::NeedsCredentials => "It needs credentials or a live service",
        };
        Some(format!("{consequence}: {}.", plain(&self.cause)))
    }
}

impl FromIterator<Verdict> for Verdict {
    fn from_iter<I: IntoIterator<Item = Verdict>>(parts: I) -> Self {
        let mut whole = Self::default();
        parts.into_iter().for_each(|part| whole.add(part));
        whole
    }
}
