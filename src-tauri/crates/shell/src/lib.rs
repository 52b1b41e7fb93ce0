//! Finds the programs that a shell command would start. Runs nothing and does no I/O.

mod arguments;
mod builtins;
mod escapes;
mod expand;
mod launchers;
mod parse;
pub mod powershell;
mod state;
#[cfg(test)]
mod tests;
mod walk;
mod word;
mod wrappers;

pub use arguments::{Arguments, Flag, Syntax};
pub use launchers::is_launcher;
use remit_model::{Error, ErrorKind, Result};
use state::State;
pub use state::Value;
pub use word::{UNKNOWN, Word};

pub const MAX_BYTES: usize = 1024 * 1024;
pub const MAX_DEPTH: usize = 64;
const STACK_BYTES: usize = 128 * 1024 * 1024;

/// One simple command. `words` is empty for a bare assignment or redirection.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Call {
    /// The program and its arguments, without wrappers and quotes.
    pub words: Vec<Word>,
    /// What starts it, outermost first: `sudo`, `timeout`, `bash`, `find` and so on.
    pub wrappers: Vec<String>,
    /// `NAME=value` before the program, or given to a wrapper such as `env`.
    pub assignments: Vec<(String, Word)>,
    /// Files written by its redirections, `/dev/null` included.
    pub outputs: Vec<Word>,
    /// What a here-document or a pipe feeds it.
    pub input: Option<Word>,
    /// It stands in a loop, so later calls may have run before it.
    pub repeats: bool,
    state: State,
}

impl Call {
    /// The program's name in lower case, without its folder or a Windows extension.
    pub fn program(&self) -> Option<String> {
        self.words.first()?.program()
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }

    /// What the program finds in its environment, after everything earlier in the command.
    pub fn variable(&self, name: &str) -> Value<'_> {
        self.state.exported(name)
    }

    /// Where `cd` has led, from the folder in which the command starts. `None` before any `cd`.
    pub fn directory(&self) -> Option<&Word> {
        self.state.directory.as_ref()
    }

    /// The call that is left when an outer program, which runs it with other variables, is taken
    /// off.
    #[must_use]
    pub fn inner(&self, from: usize) -> Self {
        let mut inner = self.clone();
        inner.wrappers.extend(self.program());
        inner.words.drain(..from.min(self.words.len()));
        inner.state.forget_variables();
        inner
    }

    /// A call that this one makes with other words, in the same folder.
    #[must_use]
    pub fn starting(&self, words: Vec<Word>) -> Self {
        let mut state = self.state.clone();
        state.forget_variables();
        Self { words, repeats: self.repeats, state, ..Self::default() }
    }
}

/// Every simple command in `text`, in the order of running. Variables, functions and `for` lists
/// that the text itself defines are followed. A script that cannot be read, as in `eval "$X"` or
/// `curl … | sh`, gives a call whose program is unknown.
pub fn calls(text: &str) -> Result<Vec<Call>> {
    calls_with(text, &|_| None)
}

/// As [`calls`], where `inherited` gives the variables that the shell starts with.
pub fn calls_with(
    text: &str,
    inherited: &(dyn Fn(&str) -> Option<String> + Sync),
) -> Result<Vec<Call>> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, "The command is larger than 1 MiB."));
    }
    let text = escapes::without_masks(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
    let failed = || Error::bad_input("The command could not be read.");
    // A few words without brackets or expansions cannot nest far, and a scan reads hundreds of them.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -_./:=@&,*+'\"".contains(c);
    if text.chars().all(is_plain) && text.split([' ', '&']).count() <= 24 {
        return walk::Walker::new(inherited).run(&text);
    }
    // The caller's stack may be too small for the deepest command that is allowed.
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let reader = thread.spawn_scoped(scope, || walk::Walker::new(inherited).run(&text));
        reader.map_err(|_| failed())?.join().map_err(|_| failed())?
    })
}
