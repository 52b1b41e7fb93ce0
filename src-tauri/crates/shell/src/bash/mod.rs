//! Reads Bash text as the shell would run it, without running anything.
//!
//! `parse` makes a syntax tree and `interpreter` follows it, with `flow` for branches and loops and
//! `conditions` to decide them. `expand` turns each written word into arguments, `simple_commands`
//! records the calls, and `wrappers` looks behind `sudo` and its kind.
//! Any of these may meet more shell text, which is why they call each other.

mod builtins;
mod conditions;
mod escapes;
mod expand;
mod flow;
mod interpreter;
mod parameters;
mod parse;
mod printed;
mod simple_commands;
#[cfg(test)]
mod tests;
mod wrappers;

use remit_model::Result;

use self::interpreter::Interpreter;
use crate::limits::check_size;
use crate::stack::on_a_large_stack;
use crate::{Call, Computer, Script, Word};

/// Every simple command in `text`, in the order of running. Variables, functions and `for` lists
/// that the text itself defines are followed. A script that cannot be read, as in `eval "$X"` or
/// `curl … | sh`, gives a call whose program is unknown.
pub fn calls(text: &str) -> Result<Vec<Call>> {
    read(text, |text| Interpreter::default().run(text))
}

/// As [`calls`], with the computer's variables, and with the files that the text sources.
pub fn calls_on(computer: &dyn Computer, text: &str) -> Result<Vec<Call>> {
    read(text, |text| Interpreter::on(computer).run(text))
}

/// The calls of a script that `outer` starts. Conditions whose values are known are decided, so
/// only the branches that these `arguments` may reach are read.
pub fn calls_of_script(
    computer: &dyn Computer,
    script: &Script,
    outer: &Call,
    arguments: &[Word],
) -> Result<Vec<Call>> {
    read(&script.text, |text| {
        let mut shell = Interpreter::on(computer);
        shell.state = outer.state.for_child();
        shell.state.set("@", arguments.to_vec(), false);
        for name in ["0", "BASH_SOURCE"] {
            shell.state.set(name, vec![Word::new(&script.path)], false);
        }
        (shell.wrappers, shell.repeats) = (outer.wrappers.clone(), outer.repeats);
        shell.input = outer.input.as_ref().map(|_| Word::unknown());
        shell.script = Some(script.name.as_str().into());
        shell.run(text)
    })
}

/// The call itself, or what it starts if it is a wrapper such as `cross-env` or `sh -c`.
pub fn calls_behind_wrappers(computer: &dyn Computer, call: Call) -> Result<Vec<Call>> {
    on_a_large_stack(|| Interpreter::on(computer).run_calls(vec![call]))
}

fn cleaned(text: &str) -> String {
    escapes::without_masks(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n")
}

fn read(text: &str, run: impl FnOnce(&str) -> Result<Vec<Call>> + Send) -> Result<Vec<Call>> {
    check_size(text)?;
    let text = cleaned(text);
    // A few words without brackets or expansions cannot nest far. A scan reads hundreds of such
    // commands, and a thread for each would cost more than the reading.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -_./:=@&,*+'\"".contains(c);
    let words = || text.split([' ', '&']);
    let is_short = text.chars().all(is_plain) && words().count() <= 24;
    let may_source =
        is_short && words().any(|it| matches!(it.trim_matches(['"', '\'']), "source" | "."));
    if is_short && !may_source {
        return run(&text);
    }
    on_a_large_stack(|| run(&text))
}

/// For another shell's calls, whose words are already split: what each starts behind wrappers such
/// as `sudo` and `bash -c`. Each keeps its own variables and folder.
pub(crate) fn without_wrappers(calls: Vec<Call>) -> Result<Vec<Call>> {
    on_a_large_stack(|| Interpreter::default().run_calls(calls))
}
