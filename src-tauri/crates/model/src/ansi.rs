//! The codes that come along with text that is copied or redirected from a terminal.

/// The length in bytes of the code that starts `text`, if one does.
pub fn code_length(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix('\u{1b}')?.strip_prefix(['[', '('])?;
    let last = parameters.trim_start_matches(|c| matches!(c, '0'..='?'));
    Some(text.len() - last.strip_prefix(|c: char| c.is_ascii_alphabetic())?.len())
}
