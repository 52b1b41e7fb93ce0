//! A cautious reading of PowerShell, which also serves for text in an unknown shell's syntax, as in
//! `ssh host '…'`. The parser is our own because those on crates.io overlook a call after `--%` or
//! `&` without an error, and either need a C compiler or overflow the stack on deep nesting.
//!
//! It knows quotes, brackets, assignments and redirections. `variables`, `values` and `statements`
//! follow what is certain of a script's variables, and of the arm that an `if` or a `switch` takes.
//! Any other statement is read as a command: `while ($a) { b }` is `while` with two unknown
//! arguments, and `b` is a command too. What a bracket changes is unknown after it.

mod arguments;
mod interpreter;
mod parameters;
mod parse;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use remit_model::{Result, is_one_of};

use self::interpreter::Interpreter;
use crate::{Call, bash};

const VERBS: &str = "add|approve|backup|clear|connect|convert|convertfrom|convertto|copy|deny|disable|disconnect|edit|enable|export|find|foreach|get|grant|import|initialize|install|invoke|lock|login|logout|move|new|out|publish|read|receive|recover|register|remove|rename|repair|request|reset|resize|resolve|restart|restore|resume|revoke|save|search|select|send|set|start|stop|submit|suspend|swap|switch|sync|test|undo|uninstall|unlock|unpublish|unregister|update|use|wait|where|write";

/// The verb and the noun of a name in lower case that may be a cmdlet's, as `docker-compose` is not.
pub fn verb_and_noun(name: &str) -> Option<(&str, &str)> {
    name.split_once('-').filter(|(verb, noun)| {
        !noun.is_empty()
            && noun.chars().all(|c| c.is_ascii_alphanumeric())
            && is_one_of(VERBS, verb)
    })
}

/// A guess, for text that comes without the name of its shell.
pub fn looks_like(text: &str) -> bool {
    // Bash's programs are in lower case.
    let is_cmdlet = |name: &str| {
        name.starts_with(char::is_uppercase) && verb_and_noun(&name.to_lowercase()).is_some()
    };
    // `$a = …` would be an error in Bash.
    let is_powershell = |command: &str| match Vec::from_iter(command.split_whitespace().take(2))[..]
    {
        [variable, "="] => variable.starts_with('$'),
        [name, ..] => is_cmdlet(name) || is_one_of(r".\*.ps1", name),
        [] => false,
    };
    text.contains("$env:")
        || text.contains(" `\n")
        || text.split(['\n', '|', ';']).any(is_powershell)
}

/// Every command in `text`, with those in brackets before the one that holds them.
/// `names_a_tool` tells whether a word names a program that the caller cares about.
pub fn calls(text: &str, names_a_tool: &dyn Fn(&str) -> bool) -> Result<Vec<Call>> {
    let commands = parse::parse(text)?;
    let interpreter = Interpreter::new(&commands, &Call::default(), names_a_tool);
    bash::without_wrappers(interpreter.run(&commands)?)
}

/// As [`calls`], for a script that `outer` runs with its variables and in its folder. The words of
/// `outer` are the script's name and then its arguments. `path` is the script's absolute path, and
/// empty for text that is in no file.
pub fn calls_of_script(
    text: &str,
    outer: &Call,
    path: &str,
    names_a_tool: &dyn Fn(&str) -> bool,
) -> Result<Vec<Call>> {
    let commands = parse::parse(text)?;
    let mut interpreter = Interpreter::new(&commands, outer, names_a_tool);
    interpreter.start_script(&commands, outer.arguments(), path);
    bash::without_wrappers(interpreter.run(&commands)?)
}
