//! Backslashes. The parser resolves them in some words and not in others, so it is kept from seeing
//! most: before parsing, each pair such as `\$` is masked as one private-use character. Afterwards,
//! when the quotes around it are known, the mask becomes `$` or, in single quotes, `\$` again.

use crate::UNKNOWN;

const FIRST_MASK: u32 = 0xf0000;

/// Where a piece of text stands, which decides what a backslash escapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    None,
    Double,
    /// A here-document, or the inside of backticks.
    Document,
    Single,
}

fn masked_mark(c: char) -> Option<char> {
    (c as u32).checked_sub(FIRST_MASK).filter(|code| *code < 128).and_then(char::from_u32)
}

/// Text that happens to hold a mask must not be taken for an escape.
pub(super) fn without_masks(text: &str) -> String {
    text.chars().map(|c| masked_mark(c).map_or(c, |_| UNKNOWN)).collect()
}

pub(super) fn mask(text: &str) -> String {
    let (mut masked, mut rest) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = rest.next() {
        // `\'` stays, since it may end a single-quoted string.
        let is_mark = |next: &char| (next.is_ascii_punctuation() || *next == ' ') && *next != '\'';
        let mark = rest.next_if(|next| c == '\\' && is_mark(next));
        masked.push(mark.and_then(|mark| char::from_u32(FIRST_MASK + mark as u32)).unwrap_or(c));
    }
    masked
}

pub(super) fn resolve(text: &str, quoting: Quoting) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = rest.next() {
        if let Some(mark) = masked_mark(c) {
            let is_escape = match quoting {
                Quoting::None => true,
                Quoting::Double => "$`\\\"".contains(mark),
                Quoting::Document => "$`\\".contains(mark),
                Quoting::Single => false,
            };
            if !is_escape {
                plain.push('\\');
            }
            plain.push(mark);
        } else if c == '\\' && quoting != Quoting::Single && rest.next_if_eq(&'\n').is_some() {
            // The line goes on.
        } else if c != '\\' || quoting != Quoting::None {
            plain.push(c);
        }
    }
    plain
}
