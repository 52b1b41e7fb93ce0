//! The one place that finds and starts other programs.

mod child;
mod consent;
mod desktop;
mod failure;
mod machine;
mod program;
mod runner;
mod search;
mod service;
mod stand_in;

pub use consent::Consent;
pub use machine::Machine;
pub use runner::Activity;

pub(crate) use child::Output;
pub(crate) use failure::Failure;
pub(crate) use program::{Invocation, Program, Shape, Slot, is_guid};
#[cfg(test)]
pub(crate) use runner::scripted;
pub(crate) use runner::{Launch, Runner};
pub(crate) use search::is_inside;
pub(crate) use service::{Ended, LANGUAGE_SERVERS, Pipes, Service};
pub(crate) use stand_in::{StandIn, Variables};
