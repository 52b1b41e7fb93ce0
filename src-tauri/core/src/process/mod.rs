//! The one place that finds and starts other programs.

mod child;
mod consent;
mod desktop;
mod failure;
mod located;
mod machine;
mod program;
mod runner;
#[cfg(test)]
pub(crate) mod scripted;
mod search;
mod service;
mod stand_in;

pub use consent::Consent;
pub use located::Located;
pub use machine::Machine;
pub use runner::Activity;

pub(crate) use child::Output;
pub(crate) use failure::Failure;
pub(crate) use program::{Invocation, Program, Shape, Slot, is_guid};
pub(crate) use runner::{Launch, Runner};
pub(crate) use search::is_inside;
pub(crate) use service::{Ended, LANGUAGE_SERVERS, Pipes, Service};
pub(crate) use stand_in::{StandIn, Variables};

/// What `docs/allowed-commands.md` lists.
#[cfg(test)]
pub(crate) mod listed {
    pub(crate) use super::desktop::{BROWSERS, EDITORS};
    pub(crate) use super::program::PUNCTUATION;
    pub(crate) use super::search::login_shell_args;
    pub(crate) use super::service::INHERITED;

    /// In the order of the openers' tables.
    pub(crate) const SYSTEMS: [&str; 3] = ["Windows", "macOS", "Linux"];
}
