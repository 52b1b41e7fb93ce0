use std::borrow::Cow;
use std::ops::Range;

/// Text as its reader gets it: without Markdown's backslashes, which would otherwise cut a
/// secret into pieces too short to recognize.
pub(super) struct Unescaped<'a> {
    text: Cow<'a, str>,
    /// Where in `text` a backslash was dropped, in rising order.
    dropped: Vec<usize>,
}

impl<'a> Unescaped<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let mut dropped = Vec::new();
        if !source.contains('\\') {
            return Self { text: source.into(), dropped };
        }
        let mut text = String::with_capacity(source.len());
        let mut chars = source.chars().peekable();
        while let Some(c) = chars.next() {
            let escaped = chars.next_if(|next| c == '\\' && next.is_ascii_punctuation());
            dropped.extend(escaped.map(|_| text.len()));
            text.push(escaped.unwrap_or(c));
        }
        Self { text: text.into(), dropped }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn original(&self, range: Range<usize>) -> Range<usize> {
        let shift = |at: usize| at + self.dropped.partition_point(|&dropped| dropped < at);
        shift(range.start)..shift(range.end)
    }
}
