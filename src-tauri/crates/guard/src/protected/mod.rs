//! Notices a change to the files that the guard itself rests on: the context file, the agents'
//! settings, Remit's own settings and the `remit` program.
//!
//! Each question is answered with the description of a file that may change, or with `None`.

mod commands;
mod git;
mod listings;
mod names;
mod paths;

pub(crate) use commands::changed_by;
pub(crate) use names::is_mentioned;
pub(crate) use paths::ProtectedPaths;
