//! The one place that finds and starts other programs.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod appimage;
mod child;
mod command;
mod consent;
mod desktop;
pub mod dotnet;
mod failure;
#[cfg(any(test, feature = "test-support"))]
pub mod fake;
mod launcher;
mod located;
mod login_shell;
mod machine;
mod output;
mod program;
#[cfg(windows)]
mod registry;
mod runner;
mod search;
mod service;
mod simulation;
#[cfg(test)]
mod tests;
mod tree;

pub use consent::Consent;
pub use failure::Failure;
pub use located::Located;
pub use machine::Machine;
pub use output::Output;
pub use program::{Invocation, Program, Shape, Slot};
pub use runner::{CommandRun, Launch, Runner};
pub use search::is_inside;
pub use service::{Ended, LANGUAGE_SERVERS, Pipes, Service};
pub use simulation::Simulation;

/// What `docs/allowed-commands.md` lists.
#[cfg(any(test, feature = "test-support"))]
pub mod listed {
    pub use super::desktop::{BROWSERS, EDITORS};
    pub use super::launcher::PRINT_UTF_8;
    pub use super::login_shell::ways_to_ask;
    pub use super::program::PUNCTUATION;
    pub use super::service::INHERITED;
    pub use super::tree::WATCHDOG;

    /// In the order of the openers' tables.
    pub const SYSTEMS: [&str; 3] = ["Windows", "macOS", "Linux"];
}
