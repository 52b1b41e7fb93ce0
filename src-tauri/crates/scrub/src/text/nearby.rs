//! The text beside a place. Rules look only a short way, which keeps their cost linear.

/// At most `reach` bytes that end at `at`.
pub(crate) fn text_before(text: &str, at: usize, reach: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(reach))..at]
}

/// At most `reach` bytes that start at `at`.
pub(crate) fn text_after(text: &str, at: usize, reach: usize) -> &str {
    &text[at..text.floor_char_boundary(at + reach)]
}

pub(crate) fn shortly_before(text: &str, at: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(40))..at]
}

pub(crate) fn shortly_after(text: &str, at: usize) -> &str {
    text_after(text, at, 32)
}

/// The text without any of these characters at its start.
pub(crate) fn skip<'a>(text: &'a str, characters: &str) -> &'a str {
    text.trim_start_matches(|c| characters.contains(c))
}
