//! Finds the programs that a shell command would start. Runs nothing and does no I/O.

mod arguments;
mod bash;
mod call;
mod launchers;
pub mod powershell;
mod state;
mod word;

pub use arguments::{Arguments, Flag, Syntax};
pub use bash::{calls, calls_with};
pub use call::Call;
pub use launchers::is_launcher;
pub use state::Value;
pub use word::{UNKNOWN, Word};

pub const MAX_BYTES: usize = 1024 * 1024;
pub const MAX_DEPTH: usize = 64;
