//! One argument, of which parts may be unknown.

use std::fmt;

/// Stands in a word's text for a part that only running the command would tell.
pub const UNKNOWN: char = '\u{fffc}';

/// An argument as the program receives it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Word {
    /// Holds [`UNKNOWN`] for each part that is not known.
    pub text: String,
    /// An unknown part is not quoted, so this may be any number of arguments.
    pub splits: bool,
    /// It has a `*`, `?` or `[` that the shell matches against file names.
    pub globs: bool,
    /// The file whose contents it is, as with `< a.sql`, `cat a.sql |` or `"$(cat a.sql)"`.
    pub file: Option<String>,
}

impl Word {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self::new(UNKNOWN)
    }

    pub(crate) fn contents_of(file: &Self) -> Self {
        Self { file: (!file.globs).then(|| file.text.clone()), ..Self::unknown() }
    }

    /// Any number of unknown arguments.
    pub fn several() -> Self {
        Self { splits: true, ..Self::unknown() }
    }

    /// The text, if all of it is known.
    pub fn known(&self) -> Option<&str> {
        (!self.text.contains(UNKNOWN)).then_some(&self.text)
    }

    /// The program that it names: lower case, without a folder or a Windows extension.
    pub fn program(&self) -> Option<String> {
        let name = self.text.rsplit(['/', '\\']).next()?.to_lowercase();
        let bare = [".exe", ".cmd", ".bat", ".ps1"].iter().find_map(|end| name.strip_suffix(end));
        (!name.contains(UNKNOWN)).then(|| bare.unwrap_or(&name).to_owned())
    }

    /// `NAME=value`, as `env` and `export` take it.
    pub(crate) fn assignment(&self) -> Option<(String, Self)> {
        let (name, value) = self.text.split_once('=')?;
        shuck_ast::is_shell_variable_name(name).then(|| (name.to_owned(), Self::new(value)))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text.replace(UNKNOWN, "…"))
    }
}

/// Their texts, with a space between each two.
pub(crate) fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}
