//! Finds the programs that a shell command would start. Runs nothing and does no I/O.
//!
//! [`calls`] reads Bash and [`powershell`] reads PowerShell. Each gives a [`Call`] for every
//! program, with quotes removed, variables filled in and wrappers such as `sudo` taken off. Whatever
//! only running the command would tell is marked [`UNKNOWN`] in its [`Word`]. [`Arguments`] then
//! parts a call's flags from its operands. [`plain_commands`] tells whether a text is simple enough
//! to be approved whole.
//!
//! ```
//! use remit_shell::{Arguments, Syntax};
//!
//! let calls = remit_shell::calls(r#"G=web; sudo az group delete -n "$G" --subscription $(cat id)"#)?;
//! let [_assignment, cat, az] = &calls[..] else { panic!() };
//! assert_eq!(cat.program().as_deref(), Some("cat"));
//! assert_eq!(az.wrappers, ["sudo"]);
//! assert_eq!(az.words.last().and_then(|word| word.known()), None);
//!
//! let syntax = Syntax { switches: "--yes", takes_lists: false, long_with_one_dash: false };
//! let arguments = Arguments::parse(az.arguments(), &syntax);
//! assert_eq!(arguments.operands, ["group", "delete"]);
//! assert_eq!(arguments.values("-n|--name"), ["web"]);
//! # Ok::<(), remit_model::Error>(())
//! ```

mod arguments;
mod bash;
mod branch;
mod call;
mod channel;
mod computer;
mod launchers;
mod limits;
mod plain;
pub mod powershell;
mod stack;
mod state;
mod word;

pub use arguments::{Arguments, Flag, ListedSyntax, Syntax};
pub use bash::{calls, calls_behind_wrappers, calls_of_script, calls_on};
pub use branch::{Branch, Timing};
pub use call::Call;
pub use channel::Channel;
pub use computer::{Computer, Script};
pub use launchers::{is_launcher, launched_command};
pub use limits::{MAX_BYTES, MAX_DEPTH};
pub use plain::{Dialect, PlainCommand, plain_commands};
pub use stack::read_beside;
pub use state::Value;
pub use word::{UNKNOWN, Word};
