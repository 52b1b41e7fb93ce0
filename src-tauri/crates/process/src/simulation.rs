//! Something made up in this computer's place.

use std::path::PathBuf;

use async_trait::async_trait;

use super::{Output, Program, Shape};

/// Shown where the path of a program would be.
pub(super) const NO_PROGRAM: &str = "Made-up answers; no program is started";

#[async_trait]
pub trait Simulation: Send + Sync {
    /// Holds the CLIs' own settings files.
    fn home(&self) -> PathBuf;

    /// The arguments have passed the runner's checks.
    async fn respond(&self, program: &Program, shape: &Shape, args: &[String]) -> Output;
}
