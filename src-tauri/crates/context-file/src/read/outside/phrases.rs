//! Cutting a line into its label, its remark and its sentences.

use remit_model::wording::Meaning;

use crate::name_line::NameLine;
use crate::{inline, list_words};

/// In words. A longer run before a colon is a sentence.
const LONGEST_LABEL: usize = 12;

/// `**Ask first:** delete` gives `**Ask first` and `delete`. A dash will do for the colon.
pub(super) fn split_label(markdown: &str) -> Option<(&str, &str)> {
    let colon = markdown.match_indices(':').map(|(at, _)| at).find(|&at| {
        let rest = markdown[at + 1..].trim_start_matches(['*', '_']);
        rest.is_empty() || rest.starts_with(' ')
    });
    let (label, value) = match colon {
        Some(at) => (&markdown[..at], &markdown[at + 1..]),
        None => {
            let head = NameLine::of(markdown);
            (head.name, inline::after_dash(head.rest).filter(|_| head.is_bold)?)
        }
    };
    let is_short = without_remark(label).split_whitespace().nth(LONGEST_LABEL).is_none();
    is_short.then(|| (label, value.trim_start_matches(['*', '_']).trim()))
}

/// A title, up to its brackets or its dash.
pub(super) fn without_remark(title: &str) -> &str {
    let end = [" (", " — ", " – ", " - "].iter().filter_map(|mark| title.find(mark)).min();
    &title[..end.unwrap_or(title.len())]
}

/// A closing `(advice only)` settles what is unclear in the text, and leaves a plain ban in an
/// earlier sentence standing.
pub(super) fn sentences(text: &str) -> Vec<&str> {
    let parts = text.split(". ").flat_map(|it| it.split("; ")).flat_map(|it| it.split(", but "));
    let mut sentences: Vec<&str> = parts.map(|sentence| sentence.trim_end_matches('.')).collect();
    if remit_model::wording::marks::settled(text).is_some() {
        sentences.pop();
        sentences.retain(|sentence| !Meaning::of_words(sentence).is_unclear);
        sentences.push(text);
    }
    sentences
}

/// False for words such as `none`, and for advice.
pub(super) fn restricts(words: &str) -> bool {
    !words.is_empty()
        && !list_words::forbids_none(words)
        && !Meaning::of_words(words).forbids_nothing()
}
