//! Cuts a value out of the markup around it, and says what it looks like.

use std::ops::Range;

use super::letters::{GUID_LENGTH, Sorts, is_jumbled, looks_issued, starts_with_guid};
use super::nearby::shortly_after;
use super::stand_in::{is_masked, is_stand_in};
use super::vocabulary::{is_known, pieces};

/// Enough of a value to tell what it is.
const JUDGED: usize = 200;

/// One word, or all that stands in quotes or brackets.
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    pub(super) range: Range<usize>,
    pub(super) is_quoted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A placeholder, a variable, a mask, a pointer or mere punctuation.
    StandIn,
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

impl<'a> Value<'a> {
    /// Where the syntax around it has already shown both ends.
    pub(super) fn exactly(source: &'a str, range: Range<usize>) -> Self {
        Self { text: &source[range.clone()], range, is_quoted: true }
    }

    pub(super) fn at(source: &'a str, mut start: usize) -> Self {
        let rest = &source[start..];
        let markup = rest.bytes().take(4).take_while(|it| b"*_(".contains(it)).count();
        if let Some(open) = rest[markup..].chars().next()
            && let Some(close) = closing_quote(open)
        {
            start += markup + open.len_utf8();
            start += source[start..].bytes().take(2).take_while(|&it| it == b'`').count();
            if let Some(length) = find_in_line(&source[start..], close) {
                let inner = &source[start..start + length];
                let lead = inner.len() - inner.trim_start().len();
                return Self::exactly(source, start + lead..start + lead + inner.trim().len());
            }
        }
        let rest = &source[start..];
        let mut word = &rest[..word_length(rest)];
        let close = match rest.as_bytes() {
            [b'<', ..] => Some('>'),
            [b'[', ..] => Some(']'),
            [b'{', ..] | [b'$', b'{', ..] => Some('}'),
            [b'$', b'(', ..] => Some(')'),
            [b'(', b'(', ..] if rest[..word.len()].ends_with("))") => {
                return Self::exactly(source, start..start + word.len());
            }
            _ => None,
        };
        if let Some(end) = close.and_then(|close| find_in_line(rest, close))
            && is_stand_in(&rest[..=end])
        {
            word = &rest[..=end];
        } else if !word.ends_with("...") && !word.starts_with("***") {
            word = word.trim_end_matches([',', ';', '.', ':', '"', '\'', ')', '|', '\\']);
            let bare = word.trim_start_matches(['*', '_', '(', '~']);
            let opened = &word[..word.len() - bare.len()];
            if !bare.is_empty() && (opened == "(" || bare.ends_with(opened) || opened == "**") {
                start += opened.len();
                word = bare.strip_suffix(opened).unwrap_or(bare);
            }
            word = word.strip_suffix("**").filter(|it| !it.ends_with('*')).unwrap_or(word);
        }
        Self { text: word, range: start..start + word.len(), is_quoted: false }
    }

    /// Only as far as the first `stop`, if it is not quoted.
    pub(super) fn up_to(mut self, stop: char) -> Self {
        if let Some(length) = self.text.find(stop).filter(|_| !self.is_quoted) {
            self.text = &self.text[..length];
            self.range.end = self.range.start + length;
        }
        self
    }

    /// No more words follow in its sentence, field or cell.
    pub(super) fn ends_clause(&self, source: &str) -> bool {
        let rest = shortly_after(source, self.range.end);
        let next = rest.trim_start_matches([' ', '\t', '*', '_']);
        self.is_quoted || !next.starts_with(char::is_alphanumeric)
    }

    pub(super) fn shape(&self) -> Shape {
        let text = &self.text[..self.text.floor_char_boundary(JUDGED)];
        let sorts = Sorts::of(text.as_bytes());
        let (has_digits, has_symbols) = (sorts.any(Sorts::DIGIT), sorts.any(Sorts::SYMBOL));
        if !sorts.any(Sorts::LETTER | Sorts::DIGIT) {
            let is_varied = text.len() > 5 && text.contains('!') && text.contains(['@', '#', '$']);
            return if is_varied { Shape::Symbols } else { Shape::StandIn };
        }
        let is_bare = !sorts.any(Sorts::SYMBOL | Sorts::SYNTAX | Sorts::JOINER | Sorts::SPACE);
        let holds_nothing = if is_bare { is_masked(text) } else { is_stand_in(text) };
        if holds_nothing {
            Shape::StandIn
        } else if text.len() == GUID_LENGTH && starts_with_guid(text.as_bytes()) {
            Shape::Guid
        } else if sorts.any(Sorts::SPACE) {
            Shape::Words
        } else if !sorts.any(Sorts::LETTER) && (!has_symbols || text.len() < 6) {
            Shape::Number
        } else if has_symbols && is_strong(text) && !text.contains(['+', '=', '%']) {
            Shape::Symbols
        } else if (has_digits || !is_plain_word(text))
            && !is_code(text, sorts)
            && looks_issued(text)
        {
            Shape::Random
        } else if has_symbols && text.len() >= 6 && !explains_symbols(text, has_digits) {
            Shape::Symbols
        } else if has_digits {
            Shape::Mixed
        } else {
            Shape::Words
        }
    }
}

/// A password even with no label right before it: `Summer2024!`, `P@ssword` or `xK9#m(P2v`, and
/// not a price, a colour, a version, a shortcut or a piece of code.
pub(super) fn is_strong(value: &str) -> bool {
    let sorts = Sorts::of(value.as_bytes());
    if !(6..=64).contains(&value.len()) || !sorts.any(Sorts::SYMBOL) || sorts.any(Sorts::SPACE) {
        return false;
    }
    let has = |symbols: &[u8]| value.bytes().any(|it| symbols.contains(&it));
    if is_jumbled(value) {
        return has(b"!#$%&*?@^") && !value.contains(['/', '\\', '"']);
    }
    if sorts.any(Sorts::SYNTAX)
        || has(b"=")
        || value.bytes().filter(u8::is_ascii_lowercase).count() < 2
    {
        return false;
    }
    let starts_with_letter = value.starts_with(char::is_alphabetic);
    let is_version = || {
        value.rsplit_once(['@', '#']).is_some_and(|(name, number)| {
            name.contains('-') || number.len() < 3 || number.contains('.') || value.contains('#')
        })
    };
    match (sorts.all(Sorts::LETTER), sorts.any(Sorts::DIGIT)) {
        (true, true) => {
            let is_price = value.starts_with(['$', '~'])
                && value[1..].starts_with(|c: char| !c.is_alphabetic());
            !is_price && (has(b"!#$&*@^") || (starts_with_letter && !sorts.any(Sorts::JOINER)))
        }
        (true, false) => {
            let inner = value.trim_end_matches(['!', '?', '*']);
            starts_with_letter && !sorts.any(Sorts::JOINER) && inner.contains(['@', '$', '!', '#'])
        }
        (false, true) => {
            starts_with_letter
                && has(b"!#$@")
                && !value.contains('.')
                && (has(b"!$") || !is_version())
        }
        (false, false) => false,
    }
}

/// Patterns and expressions have the odd pairs of letters that random text has.
fn is_code(text: &str, sorts: Sorts) -> bool {
    sorts.any(Sorts::SYNTAX)
        && text.contains(['\\', '(', '[', '{', '"', '<', '|'])
        && !is_jumbled(text)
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
        b'=' => head.len() > 2 && !head.contains(|c: char| c.is_ascii_digit()) && !tail.is_empty(),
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

fn closing_quote(open: char) -> Option<char> {
    match open {
        '"' | '\'' | '`' => Some(open),
        '“' => Some('”'),
        '„' => Some('“'),
        '‘' => Some('’'),
        '«' => Some('»'),
        '「' => Some('」'),
        _ => None,
    }
}

fn find_in_line(text: &str, close: char) -> Option<usize> {
    let mut buffer = [0; 4];
    let close = close.encode_utf8(&mut buffer).as_bytes();
    let nearby = &text.as_bytes()[..text.len().min(JUDGED)];
    let last = memchr::memchr2(close[close.len() - 1], b'\n', nearby)?;
    nearby[..=last].ends_with(close).then(|| last + 1 - close.len())
}

/// To the next space, tag or field of a connection string or query.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let starts_field = |rest: &[u8]| {
        let is_in_name = |it: &&u8| it.is_ascii_alphabetic() || b"_- ".contains(it);
        let name = rest.iter().take(32).take_while(is_in_name).count();
        name >= 2 && rest.get(name) == Some(&b'=')
    };
    let ends = |at: usize| match bytes[at] {
        ..=b' ' | b'`' => true,
        b';' | b'&' | b',' => starts_field(&bytes[at + 1..]) || bytes[at..].starts_with(b"&amp;"),
        b'<' => at > 0 && (bytes[at..].starts_with(b"</") || bytes[at..].starts_with(b"<br")),
        b'"' | b'\'' => at > 0 && bytes.get(at + 1).is_some_and(|it| b",}])>/;".contains(it)),
        0xc2 => bytes.get(at + 1) == Some(&0xa0),
        // Scripts without spaces, and typographic punctuation other than a mask's.
        0xe2..=0xef => !text[at..].starts_with(['•', '…', '●', '█', '∗', '€', '‹', '›']),
        _ => false,
    };
    (0..bytes.len())
        .find(|&at| !bytes[at].is_ascii_alphanumeric() && ends(at))
        .unwrap_or(bytes.len())
}
