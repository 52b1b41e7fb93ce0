//! The one place that finds and starts other programs.

mod appimage;
mod child;
mod command;
mod consent;
mod desktop;
mod failure;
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
mod stand_in;
#[cfg(test)]
mod tests;
mod tree;

pub use consent::Consent;
pub use located::Located;
pub use machine::Machine;
pub use runner::Activity;

pub(crate) use failure::Failure;
pub(crate) use output::Output;
pub(crate) use program::{Invocation, Program, Shape, Slot, is_guid};
#[cfg(test)]
pub(crate) use runner::scripted;
pub(crate) use runner::{Launch, Runner};
pub(crate) use search::is_inside;
pub(crate) use service::{Ended, LANGUAGE_SERVERS, Pipes, Service};
pub(crate) use stand_in::{StandIn, Variables};
