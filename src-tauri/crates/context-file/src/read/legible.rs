//! Takes out what nobody sees, but would keep a bullet or a label from being recognized.

use remit_model::ansi;

/// Every line break stays.
pub(super) fn legible(text: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(c) = rest.chars().next() {
        // Emoji and some scripts are joined with such characters.
        let may_join = !c.is_control() && kept.ends_with(|it: char| !it.is_ascii() && it != '•');
        if may_join || !is_unseen(c) {
            kept.push(c);
        }
        rest = &rest[ansi::code_length(rest).unwrap_or(c.len_utf8())..];
    }
    kept
}

/// Control characters, the soft hyphen, zero-width characters and marks of direction.
fn is_unseen(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}
