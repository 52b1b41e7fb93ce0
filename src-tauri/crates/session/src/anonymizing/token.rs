//! What stands around a mention. In `see (scripts/acmeprod.sh).` the mention is `acme`, its word is
//! `acmeprod`, and its token is `scripts/acmeprod.sh`.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag};
use remit_model::{is_guid, is_one_of};
use unicode_normalization::char::is_combining_mark;

/// In characters, on each side. It keeps the cost linear in a text without spaces.
const LONGEST_REACH: usize = 300;
const DELIMITERS: &str = "`<>\"()[]|*,;“”‘„«»—";
/// These belong to the sentence or to Markdown when they stand at a token's edge.
const OPENERS: [char; 3] = ['\'', '_', '~'];
const CLOSERS: [char; 9] = ['.', ':', '!', '?', '\'', '’', '_', '~', '\\'];
/// What follows one of these in the same clause may be its argument.
const PROGRAMS: &str = "aws|az|azd|cd|curl|docker|dotnet|gcloud|gh|git|gsutil|helm|kubectl|npm|\
    npx|pac|psql|scp|ssh|terraform";
/// In words, up to the argument.
const LONGEST_COMMAND: usize = 6;

pub(super) fn word_around(text: &str, at: &Range<usize>) -> Range<usize> {
    widened(text, at, |c| c.is_alphanumeric() || is_combining_mark(c))
}

pub(super) fn token_around(text: &str, at: &Range<usize>) -> Range<usize> {
    let wide = widened(text, at, |c| !is_delimiter(c));
    let before = text[wide.start..at.start].trim_start_matches(OPENERS);
    let after = text[at.end..wide.end].trim_end_matches(CLOSERS);
    at.start - before.len()..at.end + after.len()
}

fn widened(text: &str, at: &Range<usize>, belongs: impl Fn(char) -> bool) -> Range<usize> {
    let bytes = |side: &mut dyn Iterator<Item = char>| -> usize {
        side.take(LONGEST_REACH).take_while(|&c| belongs(c)).map(char::len_utf8).sum()
    };
    let before = bytes(&mut text[..at.start].chars().rev());
    at.start - before..at.end + bytes(&mut text[at.end..].chars())
}

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(c)
}

/// Without the backslashes that escape Markdown.
pub(super) fn unescaped(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut chars = markdown.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
    }
    text
}

/// Whether the mention is in a path, URL, host, mail address, variable or command. Only what is
/// around it counts, since a name can have a dot or a slash of its own.
pub(super) fn is_in_address(text: &str, at: &Range<usize>) -> bool {
    let token = token_around(text, at);
    let around = unescaped(&[&text[token.start..at.start], "x", &text[at.end..token.end]].concat());
    let earlier = text[..token.start].trim_end_matches([' ', '"', '\'']);
    let previous = &earlier[token_around(earlier, &(earlier.len()..earlier.len())).start..];
    around.contains(['/', '\\', '@', '=', '$', '%', '.', ':'])
        || is_option(&around)
        || is_option(previous)
        || is_in_longer_address(text, &token)
}

/// For what a token alone does not show: `https://x.example/Plan_(Acme)`, `ssh acme-bastion` and
/// `C:\Old Acme files\plan.xlsx`.
fn is_in_longer_address(text: &str, token: &Range<usize>) -> bool {
    let line = widened(text, token, |c| !matches!(c, '\n' | '\r'));
    let (before, after) = (&text[line.start..token.start], &text[token.end..line.end]);
    let mut earlier = before.rsplit(' ');
    if earlier.next().is_some_and(|attached| attached.contains("://")) {
        return true;
    }
    let is_path = |word: &str| unescaped(word).contains(['/', '\\']);
    if earlier.clone().next().is_some_and(is_path) && after.split(' ').nth(1).is_some_and(is_path) {
        return true;
    }
    let mut clause =
        earlier.take(LONGEST_COMMAND).take_while(|word| !word.ends_with(['.', ',', ';']));
    !text[token.clone()].contains(char::is_uppercase)
        && clause.any(|word| is_one_of(PROGRAMS, word.trim_start_matches(['(', '"'])))
}

fn is_option(token: &str) -> bool {
    token.starts_with('-') && token.trim_start_matches('-').starts_with(char::is_alphabetic)
}

/// Whether the mention is a GUID's or a hash's own letters, as `abb` is in `7abb10c2`. A short word
/// that starts with it may be a name: `abb2024`, `edfdb01`.
pub(super) fn is_in_hex(text: &str, at: &Range<usize>) -> bool {
    const SHORTEST_HASH: usize = 7;
    const LONGEST_NAME: usize = 11;
    let around = word_around(text, at);
    let may_be_name = around.start == at.start && around.len() <= LONGEST_NAME;
    let word = &text[around];
    if !word.chars().all(|c| c.is_ascii_hexdigit()) {
        return false;
    }
    let run = &text[widened(text, at, |c| c.is_ascii_hexdigit() || c == '-')];
    is_guid(run.trim_matches('-'))
        || (word.len() >= SHORTEST_HASH && word.contains(char::is_numeric) && !may_be_name)
}

/// Whether the mention's word has other letters, as in `PowerShell` or a key. `acme01` has none.
pub(super) fn shares_its_word(text: &str, at: &Range<usize>) -> bool {
    let word = widened(text, at, |c| has_case(c) || c.is_numeric() || is_combining_mark(c));
    text[word.start..at.start].contains(has_case) || text[at.end..word.end].contains(has_case)
}

pub(super) fn has_case(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// The words that stand one space before and after `at`. Either may be empty.
pub(super) fn neighbours<'a>(text: &'a str, at: &Range<usize>) -> (&'a str, &'a str) {
    let word_at = |edge: usize| &text[word_around(text, &(edge..edge))];
    let before = if text[..at.start].ends_with(' ') { word_at(at.start - 1) } else { "" };
    let after = if text[at.end..].starts_with(' ') { word_at(at.end + 1) } else { "" };
    (before, after)
}

/// Whether `token` is one of `value`'s tokens, or several in a row.
pub(super) fn holds(value: &str, token: &str) -> bool {
    let spaced = |text: &str| {
        let text = unescaped(text).to_lowercase();
        let tokens = text.split(is_delimiter);
        let bare = tokens.map(|it| it.trim_start_matches(OPENERS).trim_end_matches(CLOSERS));
        format!(" {} ", bare.filter(|it| !it.is_empty()).join(" "))
    };
    spaced(value).contains(&spaced(token))
}

/// The code spans and blocks, in order.
pub(super) fn code_in(markdown: &str) -> Vec<Range<usize>> {
    let events = Parser::new(markdown).into_offset_iter();
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    events.filter(|(event, _)| is_code(event)).map(|(_, at)| at).collect()
}

/// The one of `ranges`, which are in order, that holds all of `at`.
pub(super) fn covering(ranges: &[Range<usize>], at: &Range<usize>) -> Option<usize> {
    let index = ranges.partition_point(|range| range.start <= at.start).checked_sub(1)?;
    (at.end <= ranges[index].end).then_some(index)
}
