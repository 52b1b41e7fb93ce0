//! What an agent has to work with in a project. Reads files and runs nothing of the project's.

#[allow(dead_code)]
mod files;
#[allow(dead_code)]
pub mod inventory;

pub use files::{Evidence, Warning};
