use std::borrow::Cow;
use std::ops::Range;

use remit_model::ansi;

/// Text as its reader gets it: with line feeds, and without Markdown's backslashes or a terminal's
/// colour codes, which would cut a secret into pieces too short to recognize.
pub(super) struct Unescaped<'a> {
    text: Cow<'a, str>,
    /// For each byte that was dropped, where in `text` it stood.
    dropped: Vec<usize>,
}

impl<'a> Unescaped<'a> {
    /// A code may cut a secret in two, or be all that parts it from the next word. So text that has
    /// codes is read both without them and with a space wherever they alone part two words.
    pub(super) fn readings(source: &'a str) -> Vec<Self> {
        let joined = Self::new(source, false);
        let spaced = source.contains('\x1b').then(|| Self::new(source, true));
        let differing = spaced.filter(|spaced| spaced.text != joined.text);
        std::iter::once(joined).chain(differing).collect()
    }

    fn new(source: &'a str, codes_part_words: bool) -> Self {
        let next_mark = |text: &str| memchr::memchr3(b'\\', b'\r', 0x1b, text.as_bytes());
        let (mut text, mut dropped, mut rest) = (String::new(), Vec::new(), source);
        if next_mark(source).is_none() {
            return Self { text: source.into(), dropped };
        }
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
        Self { text: (text + rest).into(), dropped }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn original(&self, range: Range<usize>) -> Range<usize> {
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
