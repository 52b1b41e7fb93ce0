//! What an agent has to work with in a project. Reads files and runs nothing of the project's.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod cache;
mod commands;
pub mod inventory;
pub mod lsp;
mod names;
mod own;
mod paths;
mod report;
mod repository;
mod scan;
mod stack;
mod summary;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod verification;
mod walk;
mod workflow;

pub use commands::{Command, Effect, Origin, OwnCommand, Purpose};
pub use own::OwnEdit;
pub use remit_store::{Evidence, Warning};
pub use scan::{Scan, scan};
pub use stack::{PackageManager, Stack};
pub use summary::{Counts, Notes};
pub use tokio_util::sync::CancellationToken;
pub use tools::{Tool, ToolStatus};
pub use verification::Verification;
pub use workflow::{Step, Workflow};
