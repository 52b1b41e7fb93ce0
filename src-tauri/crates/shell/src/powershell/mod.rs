//! A cautious reading of PowerShell, which also serves for text in an unknown shell's syntax, as in
//! `ssh host '…'`. The parser is our own because those on crates.io overlook a call after `--%` or
//! `&` without an error, and either need a C compiler or overflow the stack on deep nesting.
//!
//! It knows quotes, brackets, assignments and redirections, and no statements: `if ($a) { b }` is a
//! command `if` with two unknown arguments, and `b` is a command too. So any call may repeat, and
//! only what is set outside every bracket is taken as certain.

mod constants;
mod interpreter;
mod parse;
mod syntax;
#[cfg(test)]
mod tests;

use remit_model::{Result, is_one_of};

use self::constants::Constants;
use self::interpreter::Interpreter;
use crate::{Call, bash};

/// A guess, for text that comes without the name of its shell.
pub fn looks_like(text: &str) -> bool {
    let cmdlets = "Get-*|Set-*|Remove-*|ForEach-*|Where-*|Invoke-*|Convert*-*|Write-*|Out-*";
    text.contains("$env:")
        || text.contains(" `\n")
        || text.split(['\n', '|', ';']).any(|command| is_one_of(cmdlets, command.trim()))
}

/// Every command in `text`, with those in brackets before the one that holds them.
/// `names_a_tool` tells whether a word names a program that the caller cares about.
pub fn calls(text: &str, names_a_tool: &dyn Fn(&str) -> bool) -> Result<Vec<Call>> {
    let commands = parse::parse(text)?;
    let calls = Interpreter::new(Constants::new(text), names_a_tool).run(&commands)?;
    bash::without_wrappers(calls)
}
