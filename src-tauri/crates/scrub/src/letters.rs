//! Tells a machine's random characters from the words and abbreviations of a name.
//!
//! Each character costs some bits under a model of names, and some as a blind draw from its
//! alphabet. What the first costs more than the second is the evidence that it is random.

use std::hint::select_unpredictable;
use std::ops::Range;

/// The bits, in hex, that a letter costs after another: rows and columns are a to z, then the
/// edge of a word. Counted over the words of technical Markdown.
const PAIR_COST: [&[u8; 27]; 27] = [
    b"8444975b5a6353b5b3426678695",
    b"3666379937b27938b44739bc6c4",
    b"396838a34c459a28a4635abc6c4",
    b"4776277a38a67858c658579a7c1",
    b"474366688aa55386733596758a3",
    b"377734ac2ca49938b4654aba5c4",
    b"4a9a39554cc67558c4585bbc7b1",
    b"388929b93cc76738b5745aac6b3",
    b"5645555cac8452369543a5c8c56",
    b"3c8728c95cac78376c38276ccc5",
    b"579626793a958576a8366a8b7c2",
    b"3885289b3c838938c955579c4c3",
    b"358728ac3aa75843a95859ab7c4",
    b"4944463949788658b83366ab8c3",
    b"6655866969644255c35545588b5",
    b"398739854c937934c3545baa6c4",
    b"67988aca9cc47ca8c7681a8acc4",
    b"3865276a3c675647c645569c5c3",
    b"5a5938a54c77785599435a8b7c1",
    b"4a6928a42cc68948c4455c8b5c3",
    b"4545475c5cb44374c333a9c9996",
    b"3b8a1b9b2cc98a48b8798aba8c5",
    b"387738943c959438c447ab8cac3",
    b"494837963cc87972c8838ca67a2",
    b"6768598b5cb66564c846aa7c871",
    b"2a9919bc3cb8895ccb8967bc765",
    b"45344555477546547434565a8ac",
];
const EDGE: usize = 26;
pub(super) const GUID_LENGTH: usize = 36;

/// In tenths of a bit.
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) total: i64,
    /// The evidence of the most random stretch, and where that is.
    pub(super) peak: i64,
    pub(super) stretch: Range<usize>,
    rising: i64,
    rising_from: usize,
}

impl Evidence {
    /// GUIDs count against it, as words do.
    pub(super) fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (mut evidence, blind) = (Self::default(), blind_cost(bytes));
        let mut at = 0;
        while at < bytes.len() {
            let length = bytes[at..].iter().take_while(|it| it.is_ascii_alphanumeric()).count();
            let part = &bytes[at..at + length];
            if length == 0 {
                let is_escape = matches!(bytes[at..], [b'%', b'2'..=b'7', last, ..] if last.is_ascii_hexdigit());
                at += if is_escape { 3 } else { 1 };
                evidence.add(-10, at);
            } else if length == 8 && starts_with_guid(&bytes[at..]) {
                at += GUID_LENGTH;
                evidence.add(-200, at);
            } else if is_abbreviation(part) {
                at += length;
                evidence.add(-5 * length as i32, at);
            } else {
                let (mut earlier, mut last) = (b' ', b' ');
                for &byte in part {
                    at += 1;
                    let step = STEP_COST[usize::from(last & 127)][usize::from(byte & 127)];
                    // The step into or out of a row of capitals, and a letter that only repeats.
                    let is_turn = last.is_ascii_uppercase()
                        & byte.is_ascii_alphabetic()
                        & earlier.is_ascii_alphabetic()
                        & (earlier.is_ascii_uppercase() != byte.is_ascii_uppercase());
                    let is_new = (earlier != byte) | (last != byte);
                    let cost = (i32::from(step) + 30 * i32::from(is_turn)) * i32::from(is_new);
                    evidence.add(cost - blind, at);
                    (earlier, last) = (last, byte);
                }
            }
        }
        evidence
    }

    fn add(&mut self, tenths: i32, end: usize) {
        self.total += i64::from(tenths);
        self.rising = (self.rising + i64::from(tenths)).max(0);
        self.rising_from = if self.rising == 0 { end } else { self.rising_from };
        // Without branches, which random text makes unpredictable.
        let is_peak = self.rising > self.peak;
        self.stretch.start = select_unpredictable(is_peak, self.rising_from, self.stretch.start);
        self.stretch.end = select_unpredictable(is_peak, end, self.stretch.end);
        self.peak = self.peak.max(self.rising);
    }
}

/// Which sorts of character a text has.
#[derive(Clone, Copy)]
pub(super) struct Sorts(u8);

impl Sorts {
    pub(super) const LOWER: u8 = 1;
    pub(super) const UPPER: u8 = 2;
    pub(super) const DIGIT: u8 = 4;
    /// Those that password rules demand.
    pub(super) const SYMBOL: u8 = 8;
    /// Brackets, quotes and the like, which code is full of.
    pub(super) const SYNTAX: u8 = 16;
    pub(super) const JOINER: u8 = 32;
    pub(super) const SPACE: u8 = 64;
    pub(super) const NOT_HEX: u8 = 128;
    pub(super) const LETTER: u8 = Self::LOWER | Self::UPPER;

    pub(super) fn of(text: &[u8]) -> Self {
        static OF_BYTE: [u8; 256] = {
            let (mut table, mut byte) = ([0; 256], 0);
            while byte < 256 {
                let sort = match byte as u8 {
                    b'0'..=b'9' => Sorts::DIGIT,
                    // Also the first byte of an accented, Greek or Cyrillic letter.
                    b'a'..=b'z' | 0xc3..=0xdf => Sorts::LOWER,
                    b'A'..=b'Z' => Sorts::UPPER,
                    b'!' | b'#'..=b'&' | b'*' | b'+' | b'=' | b'?' | b'@' | b'^' | b'~' => {
                        Sorts::SYMBOL
                    }
                    b'-' | b'_' | b'.' => Sorts::JOINER,
                    b' ' => Sorts::SPACE,
                    0x80..=0xbf => 0,
                    _ => Sorts::SYNTAX,
                };
                table[byte] =
                    sort | if (byte as u8).is_ascii_hexdigit() { 0 } else { Sorts::NOT_HEX };
                byte += 1;
            }
            table
        };
        Self(text.iter().fold(0, |sorts, &byte| sorts | OF_BYTE[usize::from(byte)]))
    }

    pub(super) fn any(self, sorts: u8) -> bool {
        self.0 & sorts != 0
    }

    pub(super) fn all(self, sorts: u8) -> bool {
        self.0 & sorts == sorts
    }
}

fn blind_cost(bytes: &[u8]) -> i32 {
    let sorts = Sorts::of(bytes);
    match (sorts.all(Sorts::LETTER), sorts.any(Sorts::DIGIT)) {
        (true, true) => 60,
        (true, false) => 57,
        (false, true) => 52,
        (false, false) => 47,
    }
}

/// What each ASCII letter or digit costs after another, or after a space.
static STEP_COST: [[u16; 128]; 128] = {
    let (mut table, mut at) = ([[0; 128]; 128], 0);
    while at < 128 * 128 {
        table[at / 128][at % 128] = step_cost((at / 128) as u8, (at % 128) as u8);
        at += 1;
    }
    table
};

const fn step_cost(last: u8, byte: u8) -> u16 {
    match (last, byte) {
        (b' ' | b'0'..=b'9', b'0'..=b'9') => 42,
        (_, b'0'..=b'9') => pair_cost(last, b' ') + 60,
        (b'0'..=b'9', _) => pair_cost(b' ', byte) + 45,
        (b'a'..=b'z', b'A'..=b'Z') => pair_cost(last, b' ') + pair_cost(b' ', byte) + 15,
        _ => pair_cost(last, byte),
    }
}

const fn pair_cost(first: u8, second: u8) -> u16 {
    const fn index(byte: u8) -> usize {
        if byte.is_ascii_alphabetic() { (byte.to_ascii_lowercase() - b'a') as usize } else { EDGE }
    }
    let digit = PAIR_COST[index(first)][index(second)];
    10 * (if digit > b'9' { digit - b'a' + 10 } else { digit - b'0' }) as u16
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

pub(super) fn starts_with_guid(bytes: &[u8]) -> bool {
    let fits = |(at, byte): (usize, &u8)| match at {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    bytes.get(..GUID_LENGTH).is_some_and(|guid| guid.iter().enumerate().all(fits))
}

/// Hex digits, and not just a number or a row of zeros.
pub(super) fn is_hex(text: &str) -> bool {
    let sorts = Sorts::of(text.as_bytes());
    !sorts.any(Sorts::NOT_HEX) && sorts.any(Sorts::LETTER) && sorts.any(Sorts::DIGIT)
}

/// The first stretch of at least so many hex digits that ends a part of a name or a path.
pub(super) fn long_hex(text: &str, shortest: usize) -> Option<Range<usize>> {
    let (bytes, mut row) = (text.as_bytes(), 0);
    for (at, byte) in bytes.iter().enumerate() {
        row = (row + 1) * usize::from(byte.is_ascii_hexdigit());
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
pub(super) fn is_jumbled(text: &str) -> bool {
    let is_change = |pair: &&[u8]| {
        (pair[0].is_ascii_lowercase() & pair[1].is_ascii_uppercase())
            | (pair[0].is_ascii_digit() & pair[1].is_ascii_alphabetic())
            | (pair[0].is_ascii_alphabetic() & pair[1].is_ascii_digit())
    };
    let changes = text.as_bytes().windows(2).filter(is_change).count();
    changes >= 2 && changes * 6 >= text.len() && Sorts::of(text.as_bytes()).all(Sorts::LETTER)
}

/// Made by a machine, judged where a label or a prefix already suggests a secret.
pub(super) fn looks_issued(value: &str) -> bool {
    if value.len() < 8 {
        return false;
    }

    let Evidence { total, peak, stretch, .. } = Evidence::of(value);
    (total >= 60 && stretch.len() >= 7 && stretch.len() * 5 >= value.len() * 2)
        || (peak >= 250 && stretch.len() >= 16)
        || is_hex(value)
        || long_hex(value, 20).is_some()
}

/// After a vendor's prefix less is enough, as some random bodies spell syllables by chance.
pub(super) fn looks_like_a_body(body: &str) -> bool {
    looks_issued(body) || (is_jumbled(body) && Evidence::of(body).total > 0)
}
