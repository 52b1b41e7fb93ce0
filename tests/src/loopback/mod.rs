//! Fake clouds, which the real `az`, `aws`, `gcloud` and `gh` sign in to.
//!
//! They show what the CLIs send and print. The answers are invented, not captured.

pub mod aws;
pub mod azure;
pub mod gcloud;
pub mod github;
mod isolation;
pub(crate) mod secret;
mod server;

pub use azure::Azure;
pub use github::GitHub;
pub use isolation::{installed_tool, require_isolation};
