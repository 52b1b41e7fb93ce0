//! The way out to the page. Whatever is sent there has its secrets hidden as it is serialized.

use std::sync::LazyLock;

use remit_model::Error;
use remit_process::Machine;
use serde::{Serialize, Serializer};

/// A static, so that every reply is checked for the tokens that any CLI has printed during this run.
pub(crate) static THIS_COMPUTER: LazyLock<Machine> = LazyLock::new(Machine::taking_shell_variables);

/// What a command gives the page.
pub(crate) type Reply<T> = Result<Masked<T>, Masked<Error>>;

/// Serializes as `T` does, with `[secret hidden]` in place of each secret.
pub(crate) struct Masked<T>(pub T);

impl<T: Serialize> Serialize for Masked<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        THIS_COMPUTER.scrubber().hide_secrets(&self.0).serialize(serializer)
    }
}

pub(crate) fn reply<T>(outcome: Result<T, Error>) -> Reply<T> {
    Ok(Masked(outcome?))
}

impl From<Error> for Masked<Error> {
    fn from(error: Error) -> Self {
        // The kind only: a message can name a client's folder or environment.
        tracing::warn!(kind = ?error.kind, "a request failed");
        Self(error)
    }
}
