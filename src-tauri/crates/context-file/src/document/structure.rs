//! The words that give the file its shape, as opposed to what a person says in it.

use std::ops::Range;

use regex::regex;

use crate::inline::range_in;
use crate::read::format_comment;
use crate::read::layout::Layout;
use crate::{Field, summary};

/// `lines` are the byte ranges of the text's lines.
pub(super) fn of(text: &str, lines: &[Range<usize>], layout: &Layout) -> Vec<Range<usize>> {
    let line = |index: usize| &text[lines[index].clone()];
    let mut parts: Vec<&str> = format_comment().find_iter(text).map(|it| it.as_str()).collect();
    // Only the words that make it that section: the rest of a heading may name a client.
    let section_words = regex!(
        r"(?i-u)\b(?:environment context|engagement|metadata|(?:active )?environments|example posture|default|assumptions?(?: summary)?)\b"
    );
    for &heading in &layout.known_headings {
        parts.extend(section_words.find_iter(line(heading)).map(|it| it.as_str()));
    }
    for labelled in layout.metadata.iter().chain(layout.entries.iter().flat_map(|it| &it.fields)) {
        parts.extend(label_in(line(labelled.item.lines.start)));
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
