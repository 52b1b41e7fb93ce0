//! Word lists, and the check that the probes make of names before they reach a command line.

use std::sync::OnceLock;

use remit_model::{is_one_of, table};

/// The words under one `[heading]` of a table, in which `*` stands for any text.
pub(super) struct WordList {
    table: &'static str,
    heading: &'static str,
    /// Found once, because a single role can have thousands of permissions to look up.
    words: OnceLock<Vec<&'static str>>,
}

impl WordList {
    pub(super) const fn new(table: &'static str, heading: &'static str) -> Self {
        Self { table, heading, words: OnceLock::new() }
    }

    pub(super) fn words(&self) -> &[&'static str] {
        self.words.get_or_init(|| {
            let words: Vec<&str> = table::words_under(self.table, self.heading).collect();
            assert!(!words.is_empty(), "the table has no [{}]", self.heading);
            words
        })
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words().iter().any(|listed| is_one_of(listed, word))
    }

    /// For a list whose lines are `key = value`.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.words().iter().filter_map(|line| line.split_once(" = "))
    }

    pub(super) fn value_of(&self, key: &str) -> Option<&'static str> {
        self.pairs().find(|(listed, _)| *listed == key).map(|(_, value)| value)
    }
}

/// Whether the text holds only ASCII letters, digits and this punctuation.
pub(super) fn is_alphanumeric_or(punctuation: &str, text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}
