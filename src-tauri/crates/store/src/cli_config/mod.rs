//! The CLIs' own settings files, read once for both the probes and the guard.

pub mod aws;
pub mod ini;
