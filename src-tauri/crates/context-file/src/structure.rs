//! The words that give the file its shape, as opposed to what a person says in it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::inline::range_in;
use super::layout::Layout;
use super::read::FORMAT_COMMENT;
use super::{Field, pattern, summary};

/// Only the words that make it that section: the rest of a heading may name a client.
static SECTION_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)\b(?:environment context|engagement|metadata|(?:active )?environments|example posture|default|assumptions?(?: summary)?)\b",
    )
});

/// `lines` are the byte ranges of the text's lines.
pub(super) fn of(text: &str, lines: &[Range<usize>], layout: &Layout) -> Vec<Range<usize>> {
    let line = |index: usize| &text[lines[index].clone()];
    let mut parts: Vec<&str> = FORMAT_COMMENT.find_iter(text).map(|it| it.as_str()).collect();
    for &heading in &layout.known_headings {
        parts.extend(SECTION_WORDS.find_iter(line(heading)).map(|it| it.as_str()));
    }
    for spot in layout.metadata.iter().chain(layout.entries.iter().flat_map(|it| &it.fields)) {
        parts.extend(label_in(line(spot.item.lines.start)));
    }
    for line in layout.summary.iter().map(|item| line(item.lines.start)) {
        parts.extend(summary::FIXED_WORDS.iter().flat_map(|words| line.matches(words)));
    }
    let mut ranges: Vec<_> = parts.into_iter().map(|part| range_in(text, part)).collect();
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// A remark in the label's brackets is the person's, unless Remit writes the same.
fn label_in(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let (field, label) = Field::label_in(line)?;
    Some(if line.starts_with(field.label()) { &line[..field.label().len()] } else { label })
}
