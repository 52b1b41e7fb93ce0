//! A name without its case and accents, and where its words begin and end.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

pub(super) struct Folded {
    pub text: String,
    /// The offsets at which a change of case starts a word: `Contoso|UAT`, `UAT|Contoso`.
    humps: Vec<usize>,
}

impl Folded {
    pub(super) fn of(name: &str) -> Self {
        let chars: Vec<char> = name.nfkc().filter(|&c| !is_invisible(c)).collect();
        let mut folded = Self { text: String::with_capacity(name.len()), humps: Vec::new() };
        for (at, &c) in chars.iter().enumerate() {
            if at > 0 && c.is_uppercase() {
                let precedes_lower = chars.get(at + 1).is_some_and(|next| next.is_lowercase());
                if chars[at - 1].is_lowercase() || precedes_lower {
                    folded.humps.push(folded.text.len());
                }
            }
            for lower in c.to_lowercase() {
                push_without_accent(&mut folded.text, lower);
            }
        }
        folded
    }

    /// Whether a word begins or ends here. In a script without spaces, it may anywhere.
    pub(super) fn is_boundary(&self, at: usize) -> bool {
        let (Some(before), Some(after)) = (self.before(at), self.after(at)) else { return true };
        is_separator(before)
            || is_separator(after)
            || before.is_ascii_digit() != after.is_ascii_digit()
            || is_unspaced(before)
            || is_unspaced(after)
            || self.humps.binary_search(&at).is_ok()
    }

    pub(super) fn before(&self, at: usize) -> Option<char> {
        self.text[..at].chars().next_back()
    }

    pub(super) fn after(&self, at: usize) -> Option<char> {
        self.text[at..].chars().next()
    }
}

/// Folded, and without separators.
pub(super) fn letters(text: &str) -> String {
    Folded::of(text).text.replace(is_separator, "")
}

pub(super) fn is_separator(c: char) -> bool {
    // A letter that was lost to a code page ends no word.
    !c.is_alphanumeric() && !is_combining_mark(c) && c != char::REPLACEMENT_CHARACTER
}

/// Thai, Korean, Japanese and Chinese.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

fn push_without_accent(text: &mut String, c: char) {
    match c {
        'ß' => text.push_str("ss"),
        'ø' => text.push('o'),
        'ł' => text.push('l'),
        'ı' => text.push('i'),
        _ if c.is_ascii() || is_unspaced(c) => text.push(c),
        _ => decompose_canonical(c, |part| {
            if !('\u{300}'..='\u{36f}').contains(&part) {
                text.push(part);
            }
        }),
    }
}
