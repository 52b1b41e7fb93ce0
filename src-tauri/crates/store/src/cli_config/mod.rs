//! The CLIs' own settings files, as both the probes and the guard understand them.

pub mod aws;
pub mod gh;
pub mod git;
pub mod ini;
pub mod ssh;
