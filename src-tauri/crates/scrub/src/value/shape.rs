//! What a value looks like, whatever stands around it.

use super::placeholders::{is_masked, is_placeholder};
use crate::text::vocabulary::is_known;
use crate::text::{Characters, has_digit, is_jumbled, looks_issued, pieces};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A placeholder, a variable, a mask, a pointer or mere punctuation.
    Placeholder,
    /// Letters only, in one word or in several: `vault`, `sql-admin`, `two words`.
    Words,
    /// Digits, perhaps in groups.
    Number,
    Guid,
    /// Words and digits: `Summer2024`, `kv-prod-01`.
    Mixed,
    /// With the symbols that password rules demand: `Summer2024!`.
    Symbols,
    Random,
}

impl Shape {
    pub(super) fn of(text: &str) -> Self {
        let characters = Characters::of(text);
        let Characters { has_digit, has_symbol, has_syntax, has_joiner, has_space, .. } =
            characters;
        if !characters.has_letter() && !has_digit {
            let is_varied = text.len() > 5 && text.contains('!') && text.contains(['@', '#', '$']);
            return if is_varied { Self::Symbols } else { Self::Placeholder };
        }
        let is_bare = !(has_symbol || has_syntax || has_joiner || has_space);
        let holds_nothing = if is_bare { is_masked(text) } else { is_placeholder(text) };
        if holds_nothing {
            Self::Placeholder
        } else if remit_model::is_guid(text) {
            Self::Guid
        } else if has_space {
            Self::Words
        } else if !characters.has_letter() && (!has_symbol || text.len() < 6) {
            Self::Number
        } else if is_strong(text) && !text.contains(['+', '=', '%']) {
            Self::Symbols
        } else if (has_digit || !is_plain_word(text)) && !is_code(text) && looks_issued(text) {
            Self::Random
        } else if has_symbol && text.len() >= 6 && !explains_symbols(text, has_digit) {
            Self::Symbols
        } else if has_digit {
            Self::Mixed
        } else {
            Self::Words
        }
    }
}

/// A password even with no label right before it: `Summer2024!`, `P@ssword` or `xK9#m(P2v`, and
/// not a price, a colour, a version, a shortcut or a piece of code.
pub(crate) fn is_strong(value: &str) -> bool {
    let characters = Characters::of(value);
    if !(6..=64).contains(&value.len()) || !characters.has_symbol || characters.has_space {
        return false;
    }
    let has = |symbols: &str| value.contains(|c| symbols.contains(c));
    if is_jumbled(value) {
        return has("!#$%&*?@^") && !has("/\\\"");
    }
    let small_letters = value.bytes().filter(u8::is_ascii_lowercase).count();
    if characters.has_syntax || has("=") || small_letters < 2 {
        return false;
    }
    let starts_with_letter = value.starts_with(char::is_alphabetic);
    let is_one_word = starts_with_letter && !characters.has_joiner;
    if !characters.has_digit {
        let inner = value.trim_end_matches(['!', '?', '*']);
        return characters.has_upper && is_one_word && inner.contains(['@', '$', '!', '#']);
    }
    if characters.has_upper {
        let is_price =
            value.strip_prefix(['$', '~']).is_some_and(|it| !it.starts_with(char::is_alphabetic));
        return !is_price && (has("!#$&*@^") || is_one_word);
    }
    // `node@22`, `app#1234`
    let is_version = value
        .rsplit_once(['@', '#'])
        .is_some_and(|(name, number)| name.contains('-') || number.len() < 3 || has("#"));
    starts_with_letter && !has(".") && (has("!$") || (has("#@") && !is_version))
}

/// Patterns and expressions have the odd pairs of letters that random text has.
fn is_code(text: &str) -> bool {
    text.contains(['\\', '(', '[', '{', '"', '<', '|']) && !is_jumbled(text)
}

/// Too short to tell from a word in another language.
fn is_plain_word(text: &str) -> bool {
    text.len() < 16 && !text.chars().skip(1).any(char::is_uppercase)
}

/// `never!`, `s3:Get*`, `app#12`, `node@22`, `length=14` and `R&D` are no passwords.
fn explains_symbols(text: &str, has_digits: bool) -> bool {
    let is_symbol = |c: char| "!#$%&*+=?@^~".contains(c);
    let Some(at) = text.find(is_symbol) else { return true };
    let (head, tail) = (&text[..at], &text[at + 1..]);
    let is_only = !tail.contains(is_symbol);
    let is_name = || head.contains(['-', '/', ':', '.']) || pieces(head).any(is_known);
    match text.as_bytes()[at] {
        b'=' => head.len() > 2 && !has_digit(head) && !tail.is_empty(),
        b'!' | b'?' => !has_digits && is_only && tail.is_empty(),
        b'*' => !has_digits || head.contains([':', '/', '-', '.']),
        b'#' | b'@' if head.is_empty() => {
            is_only && !tail.contains(char::is_uppercase) && (!has_digits || tail.contains('-'))
        }
        b'#' | b'@' => {
            is_only && (tail.contains('.') || (is_name() && !head.starts_with(char::is_uppercase)))
        }
        b'+' | b'&' => is_only && (!has_digits || head.ends_with(|c: char| c.is_ascii_digit())),
        b'~' | b'$' | b'%' | b'^' => {
            is_only && text.bytes().filter(u8::is_ascii_alphabetic).count() < 3
        }
        _ => false,
    }
}
