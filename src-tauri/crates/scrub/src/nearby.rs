//! The text beside a place. Rules look only a short way, which keeps their cost linear.

pub(super) fn shortly_before(text: &str, at: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(40))..at]
}

/// The text after any of these ASCII characters.
#[inline]
pub(super) fn skip<'a>(text: &'a str, these: &[u8]) -> &'a str {
    let is_skipped = |byte: &u8| !byte.is_ascii_alphanumeric() && these.iter().any(|it| it == byte);
    &text[text.bytes().take_while(is_skipped).count()..]
}

pub(super) fn shortly_after(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + 32)]
}
