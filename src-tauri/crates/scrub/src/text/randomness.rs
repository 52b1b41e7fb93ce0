//! Tells a machine's random characters from the words and abbreviations of a name.
//!
//! Each character costs some bits under a model of names, and some as a blind draw from its
//! alphabet. What the first costs more than the second is the evidence that it is random.

use std::ops::Range;

use super::characters::{Characters, GUID_LENGTH, is_hex, is_jumbled, long_hex, starts_with_guid};

/// The bits, in hex, that a column's letter costs after a row's. Both are a to z, then `_` for the
/// edge of a word. Counted over the words of technical Markdown.
const PAIR_COST: &[[u8; 30]] = include_bytes!("letter_pairs.txt").as_chunks().0;
const EDGE: usize = 26;

/// The evidence that a text is random, in tenths of a bit.
#[derive(Default)]
pub(crate) struct Randomness {
    pub total: i64,
    /// The evidence of the most random stretch, and where that is.
    pub peak: i64,
    pub stretch: Range<usize>,
    /// The same for the best stretch that ends at the last character read.
    rising: i64,
    rising_from: usize,
}

impl Randomness {
    /// GUIDs count against it, as words do.
    pub(crate) fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (mut evidence, blind) = (Self::default(), blind_cost(text));
        let mut at = 0;
        while at < bytes.len() {
            let length = bytes[at..].iter().take_while(|it| it.is_ascii_alphanumeric()).count();
            let part = &bytes[at..at + length];
            if length == 0 {
                at += if starts_with_url_escape(&bytes[at..]) { 3 } else { 1 };
                evidence.add(-10, at);
            } else if length == 8 && starts_with_guid(&text[at..]) {
                at += GUID_LENGTH;
                evidence.add(-200, at);
            } else if is_abbreviation(part) {
                at += length;
                evidence.add(-5 * length as i32, at);
            } else {
                let (mut earlier, mut last) = (b' ', b' ');
                for &byte in part {
                    at += 1;
                    evidence.add(cost_in_a_name(earlier, last, byte) - blind, at);
                    (earlier, last) = (last, byte);
                }
            }
        }
        evidence
    }

    fn add(&mut self, tenths: i32, end: usize) {
        self.total += i64::from(tenths);
        self.rising = (self.rising + i64::from(tenths)).max(0);
        if self.rising == 0 {
            self.rising_from = end;
        } else if self.rising > self.peak {
            (self.peak, self.stretch) = (self.rising, self.rising_from..end);
        }
    }
}

/// What a character costs as a draw from the 62, 52, 36 or 26 that the text seems to be made of.
fn blind_cost(text: &str) -> i32 {
    let characters = Characters::of(text);
    match (characters.has_both_cases(), characters.has_digit) {
        (true, true) => 60,
        (true, false) => 57,
        (false, true) => 52,
        (false, false) => 47,
    }
}

/// What a letter or a digit costs after the two before it. Before a word, those are spaces.
fn cost_in_a_name(earlier: u8, last: u8, byte: u8) -> i32 {
    if earlier == byte && last == byte {
        return 0;
    }
    let step = match (last, byte) {
        (b' ' | b'0'..=b'9', b'0'..=b'9') => 42,
        (_, b'0'..=b'9') => pair_cost(last, b' ') + 60,
        (b'0'..=b'9', _) => pair_cost(b' ', byte) + 45,
        (b'a'..=b'z', b'A'..=b'Z') => pair_cost(last, b' ') + pair_cost(b' ', byte) + 15,
        _ => pair_cost(last, byte),
    };
    let enters_or_leaves_capitals = matches!(
        (earlier, last, byte),
        (b'a'..=b'z', b'A'..=b'Z', b'A'..=b'Z') | (b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z')
    );
    if enters_or_leaves_capitals { step + 30 } else { step }
}

fn pair_cost(first: u8, second: u8) -> i32 {
    let index = |byte: u8| match byte.to_ascii_lowercase() {
        letter @ b'a'..=b'z' => usize::from(letter - b'a'),
        _ => EDGE,
    };
    let digit = PAIR_COST[index(first)][index(second)];
    10 * i32::from(if digit > b'9' { digit - b'a' + 10 } else { digit - b'0' })
}

fn starts_with_url_escape(bytes: &[u8]) -> bool {
    matches!(bytes, [b'%', b'2'..=b'7', last, ..] if last.is_ascii_hexdigit())
}

/// A piece of a naming scheme: `weu`, `PRD`, `app01`, `001`.
fn is_abbreviation(part: &[u8]) -> bool {
    let count = part.iter().take(7).take_while(|it| it.is_ascii_alphabetic()).count();
    let (letters, digits) = part.split_at(count);
    let is_one_case = letters.iter().skip(1).all(u8::is_ascii_lowercase)
        || letters.iter().all(u8::is_ascii_uppercase);
    count <= 6
        && is_one_case
        && (count == 0 || digits.len() <= 4)
        && digits.iter().all(u8::is_ascii_digit)
}

/// Whether a machine made it. The bar is low: a label or a prefix already suggests a secret.
pub(crate) fn looks_issued(value: &str) -> bool {
    if value.len() < 8 {
        return false;
    }
    let Randomness { total, peak, stretch, .. } = Randomness::of(value);
    (total >= 60 && stretch.len() >= 7 && stretch.len() * 5 >= value.len() * 2)
        || (peak >= 250 && stretch.len() >= 16)
        || is_hex(value)
        || long_hex(value, 20).is_some()
}

/// After a vendor's prefix less is enough, as some random bodies spell syllables by chance.
pub(crate) fn looks_like_a_body(body: &str) -> bool {
    looks_issued(body) || (is_jumbled(body) && Randomness::of(body).total > 0)
}
