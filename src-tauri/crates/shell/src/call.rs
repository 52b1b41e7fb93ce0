//! One program that a command would start, with all that it is given.

use std::sync::Arc;

use crate::state::{State, Value};
use crate::{Branch, Word};

/// One simple command. `words` is empty for a bare assignment or redirection.
#[derive(Debug, Clone, Default)]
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
    /// What its words and its input are made from.
    pub takes: Vec<crate::Channel>,
    /// Where its output goes, if it is not shown.
    pub gives: Option<crate::Channel>,
    /// It stands in a loop, so later calls may have run before it.
    pub repeats: bool,
    /// The parts of the command that it stands in and that may be skipped, such as the body of an
    /// `if`. Each has a number of its own.
    pub(crate) branches: Vec<usize>,
    /// The same in PowerShell, where it also tells a loop from a function.
    pub branch: Option<Arc<Branch>>,
    /// The name of the script in which it stands. `None` in the command itself.
    pub script: Option<Arc<str>>,
    pub(crate) state: State,
}

impl Call {
    /// The program's name in lower case, without its folder or a Windows extension.
    pub fn program(&self) -> Option<String> {
        self.words.first()?.program()
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Whether it runs only if `earlier` has.
    pub fn surely_follows(&self, earlier: &Self) -> bool {
        let holds_this =
            |outer: &Arc<Branch>| self.branch.as_ref().is_some_and(|it| outer.holds(it));
        earlier.branches.iter().all(|branch| self.branches.contains(branch))
            && earlier.branch.as_ref().is_none_or(holds_this)
    }

    /// What the program finds in its environment, after everything earlier in the command.
    pub fn variable(&self, name: &str) -> Value<'_> {
        self.state.exported(name)
    }

    /// Each variable that the command has set for the program.
    pub fn exported(&self) -> impl Iterator<Item = (&str, &Word)> {
        let exported = self.state.variables.iter().filter(|(_, variable)| variable.exported);
        exported.filter_map(|(name, variable)| Some((&**name, variable.items.first()?)))
    }

    /// Where `cd` has led, from the folder in which the command starts. `None` before any `cd`.
    pub fn directory(&self) -> Option<&Word> {
        self.state.directory.as_ref()
    }

    /// The call that is left when an outer program, which runs it with other variables, is taken
    /// off.
    pub fn inner(&self, from: usize) -> Self {
        let mut inner = self.clone();
        inner.wrappers.extend(self.program());
        inner.words.drain(..from.min(self.words.len()));
        inner.state.forget_variables();
        inner
    }

    /// The call that a launcher starts with its own variables and folder.
    #[must_use]
    pub fn launching(&self, words: Vec<Word>) -> Self {
        let mut inner = Self { words, ..self.clone() };
        inner.wrappers.extend(self.program());
        inner
    }

    /// This call, which was read from a text that `outer` runs with other variables.
    #[must_use]
    pub fn inside(mut self, outer: &Self) -> Self {
        self.wrappers.splice(0..0, outer.wrappers.iter().cloned().chain(outer.program()));
        self.repeats |= outer.repeats;
        self.script.clone_from(&outer.script);
        self.runs_only_with(outer);
        let own_folder = std::mem::replace(&mut self.state.directory, outer.directory().cloned());
        own_folder.iter().for_each(|folder| self.state.change_directory(folder));
        self.state.forget_variables();
        self
    }

    /// It is skipped wherever the call that starts it is.
    pub fn runs_only_with(&mut self, outer: &Self) {
        self.branches.retain(|branch| !outer.branches.contains(branch));
        self.branches.extend(&outer.branches);
        self.branch = self.branch.take().or_else(|| outer.branch.clone());
    }

    pub fn export(&mut self, name: &str, value: Word) {
        self.state.set(name, vec![value], true);
    }

    /// Makes every variable unknown.
    pub fn forget_variables(&mut self) {
        self.state.forget_variables();
    }

    pub fn change_directory(&mut self, to: &str) {
        self.state.change_directory(&Word::new(to));
    }

    /// A call that this one makes with other words, in the same folder.
    pub fn starting(&self, words: Vec<Word>) -> Self {
        let mut state = self.state.clone();
        state.forget_variables();
        Self { words, repeats: self.repeats, script: self.script.clone(), state, ..Self::default() }
    }
}
