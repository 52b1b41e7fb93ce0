//! Tables of phrases, and finding them in a person's words.
//!
//! A table's `[heading]` names the kind of the phrases below it. In a phrase, `|`
//! separates a word's alternatives, a final `*` is any ending, `..` is up to three words, and `,`
//! is punctuation, "and" or "or".

use std::collections::HashMap;

use crate::{is_one_of, table};

/// Marks that people put before what is not allowed.
pub const CROSSES: [char; 7] = ['☐', '❌', '❎', '✗', '✘', '🚫', '⛔'];

/// Stands between two clauses.
pub const BREAK: &str = ",";
const GAP: &str = "..";
const LONGEST_GAP: usize = 3;

/// `Don't delete/drop tables` gives `dont`, `delete`, `,`, `drop` and `tables`.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    let lower = text.to_lowercase().replace(" - ", ",").replace(". ", ",");
    for c in lower.chars() {
        match c {
            '\'' | '’' => {}
            // Chinese and Japanese have no spaces, so each character counts as a word.
            '\u{3040}'..='\u{9fff}' => spaced.extend([' ', c, ' ']),
            _ if c.is_alphanumeric() => spaced.push(c),
            _ if CROSSES.contains(&c) => spaced.push_str(" never "),
            _ if ",;:/+&()[]|!—–、。（）：".contains(c) => spaced.push_str(" , "),
            _ => spaced.push(' '),
        }
    }
    let mut words: Vec<String> = Vec::new();
    for word in spaced.split_whitespace() {
        let word = if word == "and" || word == "or" { BREAK } else { word };
        if word != BREAK || words.last().is_some_and(|last| last != BREAK) {
            words.push(word.to_owned());
        }
    }
    words.pop_if(|last| last == BREAK);
    words
}

pub(super) struct Phrases {
    /// By the first two bytes of the first word, as the guard reads a whole file for each verdict.
    by_start: HashMap<&'static [u8], Vec<Phrase>>,
}

/// A line of the table, with one of its first word's alternatives.
struct Phrase {
    kind: &'static str,
    first: &'static str,
    rest: &'static str,
}

#[derive(Clone, Copy)]
pub(super) struct PhraseMatch {
    pub kind: &'static str,
    /// In words.
    pub length: usize,
}

fn start_of(word: &str) -> &[u8] {
    &word.as_bytes()[..word.len().min(2)]
}

impl Phrases {
    pub(super) fn new(table: &'static str) -> Self {
        let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
        for (kind, line) in table::lines(table) {
            let (alternatives, rest) = line.split_once(' ').unwrap_or((line, ""));
            for first in alternatives.split('|') {
                by_start.entry(start_of(first)).or_default().push(Phrase { kind, first, rest });
            }
        }
        Self { by_start }
    }

    /// Every phrase that these words start with.
    pub(super) fn starting(&self, words: &[String]) -> Vec<PhraseMatch> {
        let Some((word, following)) = words.split_first() else { return Vec::new() };
        let candidates = self.by_start.get(start_of(word)).into_iter().flatten();
        let fitting = candidates.filter(|phrase| is_one_of(phrase.first, word));
        let matched = |phrase: &Phrase| {
            let length = 1 + length_of(phrase.rest, following)?;
            Some(PhraseMatch { kind: phrase.kind, length })
        };
        fitting.filter_map(matched).collect()
    }
}

/// How many of the first words the phrase takes up, if it fits them.
fn length_of(phrase: &str, words: &[String]) -> Option<usize> {
    if phrase.is_empty() {
        return Some(0);
    }
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    if first == GAP {
        let room = words.iter().take(LONGEST_GAP).take_while(|word| *word != BREAK).count();
        return (0..=room).find_map(|gap| Some(gap + length_of(rest, &words[gap..])?));
    }
    let (_, following) = words.split_first().filter(|(word, _)| is_one_of(first, word))?;
    Some(1 + length_of(rest, following)?)
}
