//! Which classes of character a text is made of.

use std::ops::Range;

pub(crate) const GUID_LENGTH: usize = 36;

#[derive(Clone, Copy, Default)]
pub(crate) struct Characters {
    pub has_lower: bool,
    pub has_upper: bool,
    pub has_digit: bool,
    /// One that password rules demand, such as `!` or `#`.
    pub has_symbol: bool,
    /// A bracket, a quote or the like, which code is full of.
    pub has_syntax: bool,
    /// `-`, `_` or `.`
    pub has_joiner: bool,
    pub has_space: bool,
}

impl Characters {
    pub(crate) fn of(text: &str) -> Self {
        let mut found = Self::default();
        for c in text.chars() {
            match c {
                // Accented, Greek and Cyrillic letters count as small ones.
                'a'..='z' | '\u{c0}'..='\u{7ff}' => found.has_lower = true,
                'A'..='Z' => found.has_upper = true,
                '0'..='9' => found.has_digit = true,
                '!' | '#'..='&' | '*' | '+' | '=' | '?' | '@' | '^' | '~' => {
                    found.has_symbol = true
                }
                '-' | '_' | '.' => found.has_joiner = true,
                ' ' => found.has_space = true,
                _ => found.has_syntax = true,
            }
        }
        found
    }

    pub(crate) fn has_letter(self) -> bool {
        self.has_lower || self.has_upper
    }

    pub(crate) fn has_both_cases(self) -> bool {
        self.has_lower && self.has_upper
    }
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub(crate) fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn starts_with_guid(text: &str) -> bool {
    text.get(..GUID_LENGTH).is_some_and(remit_model::is_guid)
}

/// Hex digits, and not just a number or a row of zeros.
pub(crate) fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit()) && has_digit(text) && !is_all_digits(text)
}

/// The first stretch of at least so many hex digits that ends a part of a name or a path.
pub(crate) fn long_hex(text: &str, shortest: usize) -> Option<Range<usize>> {
    let (bytes, mut row) = (text.as_bytes(), 0);
    for (at, byte) in bytes.iter().enumerate() {
        row = if byte.is_ascii_hexdigit() { row + 1 } else { 0 };
        if row >= shortest
            && !bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric)
            && is_hex(&text[at + 1 - row..=at])
        {
            return Some(at + 1 - row..at + 1);
        }
    }
    None
}

/// Changes between digits, small letters and capitals more often than words and numbers do.
pub(crate) fn is_jumbled(text: &str) -> bool {
    let is_change = |pair: &&[u8]| {
        (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
            || (pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic())
            || (pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
    };
    let changes = text.as_bytes().windows(2).filter(is_change).count();
    changes >= 2 && changes * 6 >= text.len() && Characters::of(text).has_both_cases()
}
