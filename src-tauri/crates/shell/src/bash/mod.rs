//! Reads Bash text as the shell would run it, without running anything.
//!
//! `parse` makes a syntax tree and `interpreter` follows it. `expand` turns each written word into
//! arguments, `simple_commands` records the calls, and `wrappers` looks behind `sudo` and its kind.
//! Any of these may meet more shell text, which is why they call each other.

mod escapes;
mod expand;
mod interpreter;
mod parse;
mod simple_commands;
#[cfg(test)]
mod tests;
mod wrappers;

use remit_model::{Error, Result};

use self::interpreter::{Environment, Interpreter};
use crate::Call;
use crate::limits::check_size;

const STACK_BYTES: usize = 128 * 1024 * 1024;

/// Every simple command in `text`, in the order of running. Variables, functions and `for` lists
/// that the text itself defines are followed. A script that cannot be read, as in `eval "$X"` or
/// `curl … | sh`, gives a call whose program is unknown.
pub fn calls(text: &str) -> Result<Vec<Call>> {
    calls_with(text, &|_| None)
}

/// As [`calls`], where `inherited` gives the variables that the shell starts with.
pub fn calls_with(text: &str, inherited: Environment) -> Result<Vec<Call>> {
    check_size(text)?;
    let text = escapes::without_masks(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
    // A few words without brackets or expansions cannot nest far. A scan reads hundreds of such
    // commands, and a thread for each would cost more than the reading.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -_./:=@&,*+'\"".contains(c);
    if text.chars().all(is_plain) && text.split([' ', '&']).count() <= 24 {
        return Interpreter::run(&text, inherited);
    }
    on_a_large_stack(|| Interpreter::run(&text, inherited))
}

/// For another shell's calls, whose words are already split: what each starts behind wrappers such
/// as `sudo` and `bash -c`. Each keeps its own variables and folder.
pub fn without_wrappers(calls: Vec<Call>) -> Result<Vec<Call>> {
    on_a_large_stack(|| Interpreter::default().run_calls(calls))
}

/// The caller's stack may be too small for the deepest command that is allowed.
fn on_a_large_stack(read: impl FnOnce() -> Result<Vec<Call>> + Send) -> Result<Vec<Call>> {
    let failed = || Error::bad_input("The command could not be read.");
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, read).map_err(|_| failed())?.join().map_err(|_| failed())?
    })
}
