//! Cuts a value out of the markup around it. The modules below say what a value looks like.

pub(crate) mod ids;
pub(crate) mod links;
pub(crate) mod names;
pub(crate) mod placeholders;
pub(crate) mod pointers;
mod shape;

use std::ops::Range;

use placeholders::is_placeholder;
pub(crate) use shape::{Shape, is_strong};

use crate::text::{shortly_after, shortly_before};

/// Enough of a value to tell what it is.
const LONGEST_READ: usize = 200;
const OPENING_QUOTES: [char; 8] = ['"', '\'', '`', '“', '„', '‘', '«', '「'];
const CLOSING_QUOTES: [char; 8] = ['"', '\'', '`', '”', '“', '’', '»', '」'];

/// One word, or all that stands in quotes or brackets.
pub(crate) struct Value<'a> {
    /// The text that it stands in.
    pub source: &'a str,
    pub text: &'a str,
    pub range: Range<usize>,
    pub is_quoted: bool,
}

impl<'a> Value<'a> {
    /// Where the syntax around it has already shown both ends.
    pub(crate) fn exactly(source: &'a str, range: Range<usize>) -> Self {
        Self { source, text: &source[range.clone()], range, is_quoted: true }
    }

    /// The value that starts here: `a b` in `**"a b"**`, all of `<your password>`, and `Otter7` in
    /// `Otter7;Server=db` or at the end of a sentence. A quote must close in its line.
    pub(crate) fn at(source: &'a str, mut start: usize) -> Self {
        let rest = &source[start..];
        let markup = rest.bytes().take(4).take_while(|it| b"*_(".contains(it)).count();
        if let Some(open) = rest[markup..].chars().next()
            && let Some(pair) = OPENING_QUOTES.iter().position(|&quote| quote == open)
        {
            start += markup + open.len_utf8();
            start += source[start..].bytes().take(2).take_while(|&it| it == b'`').count();
            if let Some(length) = find_in_line(&source[start..], CLOSING_QUOTES[pair]) {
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
            && is_placeholder(&rest[..=end])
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
        Self { source, text: word, range: start..start + word.len(), is_quoted: false }
    }

    /// Only as far as the first `stop`, if it is not quoted.
    pub(crate) fn up_to(mut self, stop: char) -> Self {
        if let Some(length) = self.text.find(stop).filter(|_| !self.is_quoted) {
            self.text = &self.text[..length];
            self.range.end = self.range.start + length;
        }
        self
    }

    /// What is left after so many bytes.
    pub(crate) fn without_first(&self, length: usize) -> Self {
        Self::exactly(self.source, self.range.start + length..self.range.end)
    }

    /// The few words before it.
    pub(crate) fn before(&self) -> &'a str {
        shortly_before(self.source, self.range.start)
    }

    pub(crate) fn after(&self) -> &'a str {
        shortly_after(self.source, self.range.end)
    }

    /// No more words follow in its sentence, field or cell.
    pub(crate) fn ends_clause(&self) -> bool {
        let next = self.after().trim_start_matches([' ', '\t', '*', '_']);
        self.is_quoted || !next.starts_with(char::is_alphanumeric)
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::of(&self.text[..self.text.floor_char_boundary(LONGEST_READ)])
    }
}

fn find_in_line(text: &str, close: char) -> Option<usize> {
    let mut buffer = [0; 4];
    let close = close.encode_utf8(&mut buffer).as_bytes();
    let nearby = &text.as_bytes()[..text.len().min(LONGEST_READ)];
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
