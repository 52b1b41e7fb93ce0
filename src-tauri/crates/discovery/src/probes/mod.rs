//! One folder per CLI, all alike.
//!
//! | In every folder | Job |
//! |---|---|
//! | `mod.rs` | Its [`Cli`], and what its [`Probe`] keeps between the steps |
//! | `commands.rs` | The allow-list, the child's variables, and what the manual says of them |
//! | `calls.rs` | Calling it, and what its errors mean |
//! | `logins.rs`, `environments.rs`, `roles.rs` | The three steps: `find`, `list` and `grants` |
//! | `sample/` | Its answers in the sample engagement |
//! | `tests/` | A file for each step, against scripted answers |
//!
//! | Where it is needed | Job |
//! |---|---|
//! | `install.rs` | Where its installers put it, and how to start it there |
//! | `settings.rs` | Its own files and variables |
//! | `identity.rs` | Who a login is |
//! | `token.rs` | Getting a token, to read its claims |
//! | `definitions.rs`, `policies.rs` | Fetching what a role or a policy says |
//! | `permissions.rs` | Whether that covers an operation |
//! | `operations.rs` | Whether an operation changes anything, and in which service |
//! | `abilities.rs` | From the operations covered to an access level |

mod aws;
mod az;
mod gcloud;
mod gh;
pub(crate) mod pac;

mod beyond;
mod cache;
mod claims;
mod cli;
mod probe;
#[cfg(test)]
mod tests;
mod verbs;
mod words;

pub use claims::{Claim, Claims};
pub(crate) use cli::Cli;
use cli::{Extra, Manual, SampleData, TokenGuide};
pub(crate) use probe::{Grants, ListedEnvironment, Listing, Login, Probe};

/// In the order that the window shows them.
pub(crate) static CLIS: &[&Cli] = &[&pac::CLI, &az::CLI, &aws::CLI, &gcloud::CLI, &gh::CLI];

/// Environments listed per CLI.
pub(crate) const MOST_ENVIRONMENTS: usize = 5_000;
