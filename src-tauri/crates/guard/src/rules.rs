//! A CLI's table from commands to catalogue actions.
//!
//! A line in brackets names the actions of the patterns below it, and the first pattern that
//! matches wins. In a pattern, `**` is any number of words, `|` separates a word's alternatives,
//! and `*` is any part of a word. Besides catalogue ids there are `local` (it reaches no cloud),
//! `switch` (local, but it changes the default target) and `group` (more words follow).

use remit_model::is_one_of;
use remit_shell::{UNKNOWN, Word};

/// No CLI nests its commands deeper, and matching grows with the length.
const LONGEST_COMMAND: usize = 12;

pub(crate) struct Rules(pub &'static str);

impl Rules {
    /// Each pattern with its actions.
    pub(super) fn lines(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut actions = "";
        self.0.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(
            move |line| match line.strip_prefix('[') {
                Some(header) => {
                    actions = header.trim_end_matches(']');
                    None
                }
                None => Some((line, actions)),
            },
        )
    }

    fn find(&self, words: &[&str]) -> Option<Vec<&'static str>> {
        let mut matching = self.lines().filter(|(pattern, _)| matches(pattern, words));
        let mut actions: Vec<_> = matching.next()?.1.split(' ').collect();
        // Deleting a user is both.
        if actions == ["manage-access"] && matching.any(|(_, also)| also == "delete") {
            actions.push("delete");
        }
        Some(actions)
    }

    /// For a command of exactly these words. One that is not listed counts as a write.
    pub(crate) fn of(&self, words: &[&str]) -> Vec<&'static str> {
        let found = (words.len() <= LONGEST_COMMAND).then(|| self.find(words));
        found.flatten().unwrap_or_else(|| vec!["any-write"])
    }

    /// For a command that operands may follow: its actions, and how many words it has.
    pub(crate) fn of_start(&self, words: &[&str]) -> (Vec<&'static str>, usize) {
        let known = words.iter().take(LONGEST_COMMAND).take_while(|word| !word.contains(UNKNOWN));
        (1..=known.count())
            .find_map(|length| {
                Some((self.find(&words[..length]).filter(|found| found != &["group"])?, length))
            })
            .unwrap_or_else(|| (vec!["any-write"], words.len()))
    }
}

fn matches(pattern: &str, words: &[&str]) -> bool {
    if pattern.is_empty() {
        return words.is_empty();
    }
    match pattern.split_once(' ').unwrap_or((pattern, "")) {
        ("**", rest) if !rest.is_empty() && !rest.contains(' ') => {
            words.last().is_some_and(|last| is_one_of(rest, last))
        }
        ("**", rest) => (0..=words.len()).any(|skipped| matches(rest, &words[skipped..])),
        (first, rest) => {
            words.first().is_some_and(|word| is_one_of(first, word)) && matches(rest, &words[1..])
        }
    }
}

pub(super) fn has_one_of(words: &[Word], alternatives: &str) -> bool {
    words.iter().any(|word| is_one_of(alternatives, &word.text))
}
