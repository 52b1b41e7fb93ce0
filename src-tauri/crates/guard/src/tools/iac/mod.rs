//! Infrastructure as code. These tools run the project's own code, so none is ever allowed.
//!
//! | File | Reads |
//! |---|---|
//! | `terraform.rs`, `terragrunt.rs`, `pulumi.rs` | The command, and the files that only this tool has |
//! | `module.rs` | A folder of `.tf` files: its providers and its backend |
//! | `expressions.rs` | The values in those files |
//! | `providers.rs` | A provider's settings, as the environment that they lead to |

mod expressions;
mod module;
mod providers;
mod pulumi;
mod terraform;
mod terragrunt;

pub(super) use pulumi::PULUMI;
pub(super) use terraform::{TERRAFORM, TOFU};
pub(super) use terragrunt::TERRAGRUNT;
