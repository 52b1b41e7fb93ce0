//! Takes out what would cut a secret into pieces too short to recognize.

use std::ops::Range;

use remit_model::ansi;

/// Text as its reader gets it: with line feeds, and without Markdown's backslashes or ANSI codes.
pub(crate) struct Unescaped {
    pub text: String,
    /// For each byte that was dropped, where in `text` it stood.
    dropped: Vec<usize>,
}

impl Unescaped {
    /// A code may cut a secret in two, or be all that parts it from the next word. So text that has
    /// codes is read both without them and with a space wherever they alone part two words.
    pub(crate) fn readings(source: &str) -> Vec<Self> {
        let mut readings = vec![Self::new(source, false)];
        if source.contains('\x1b') {
            readings.push(Self::new(source, true));
        }
        readings
    }

    fn new(source: &str, codes_part_words: bool) -> Self {
        let next_mark = |text: &str| memchr::memchr3(b'\\', b'\r', 0x1b, text.as_bytes());
        let (mut text, mut dropped, mut rest) = (String::new(), Vec::new(), source);
        while let Some(at) = next_mark(rest) {
            text.push_str(&rest[..at]);
            rest = &rest[at..];
            let (skipped, kept) = match *rest.as_bytes() {
                [b'\\', mark, ..] if mark.is_ascii_punctuation() => (1, &rest[1..2]),
                [b'\r', b'\n', ..] => (1, "\n"),
                [b'\r', ..] => (0, "\n"),
                _ => match ansi::code_length(rest) {
                    Some(length) if codes_part_words && would_join(&text, &rest[length..]) => {
                        (length - 1, " ")
                    }
                    Some(length) => (length, ""),
                    None => (0, &rest[..1]),
                },
            };
            dropped.extend(std::iter::repeat_n(text.len(), skipped));
            text.push_str(kept);
            rest = &rest[skipped + kept.len()..];
        }
        Self { text: text + rest, dropped }
    }

    /// Where this part of the text stood in the source.
    pub(crate) fn original(&self, range: Range<usize>) -> Range<usize> {
        let shift = |at: usize| at + self.dropped.partition_point(|&dropped| dropped < at);
        shift(range.start)..shift(range.end)
    }
}

/// Of several codes in a row, only the last can join two words.
fn would_join(before: &str, after: &str) -> bool {
    let is_in_word = |c: char| !c.is_whitespace();
    before.ends_with(is_in_word)
        && after.starts_with(is_in_word)
        && ansi::code_length(after).is_none()
}
