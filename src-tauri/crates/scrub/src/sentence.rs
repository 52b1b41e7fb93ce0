//! Values that stand some words after their label: "the password for the database is …".

use super::judge::{Link, is_typical, judge};
use super::labels::{Class, Label};
use super::letters::{Sorts, is_hex};
use super::nearby::{shortly_after, shortly_before};
use super::pointers::is_pointer;
use super::products::is_product;
use super::value::{Shape, Value, is_strong};
use super::vocabulary::{Role, pieces, role};
use super::{Hit, Kind, REDACTED};

const WORDS_READ: usize = 14;
/// In bytes. A word this long is a candidate, whatever it is made of.
const ODD_LENGTH: usize = 16;

/// The first secret among the words that start between the label and `limit`, in its line.
pub(super) fn read(text: &str, label: &Label, limit: usize) -> Option<Hit> {
    let bytes = text.as_bytes();
    let is_gap = |at: &usize| bytes[*at] <= b' ' || bytes[*at] == b'|';
    // Japanese and Chinese put no space between the label's particle and the value.
    let is_particle = |c: &char| ('\u{3000}'..='\u{ffff}').contains(c);
    let particle = shortly_after(text, label.end).chars().take_while(is_particle);
    // In a text without spaces, each label would otherwise read on to its end.
    let farthest = text.ceil_char_boundary(limit + ODD_LENGTH);
    let mut at = match particle.map(char::len_utf8).sum() {
        0 => (label.end..limit).find(is_gap)?,
        length => label.end + length,
    };
    // Most sentences hold no candidate, so their grammar is worked out only on meeting one.
    let (rest_of_label, mut sentence) = (&text[label.end..at], None);
    let (mut words, mut passed) = ([("", false); WORDS_READ], 0);
    for index in 0..WORDS_READ {
        let start =
            (at..text.len().min(limit + 1)).find(|at| !is_gap(at) || bytes[*at] == b'\n')?;
        if bytes[start] == b'\n' || text[start..].starts_with(REDACTED) {
            return None;
        }
        let starts_cell = bytes[at..start].contains(&b'|');
        at = (start..farthest).find(is_gap).unwrap_or(farthest);
        let word = &text[start..at];
        words[index] = (word, starts_cell);
        let may_be_phrase =
            label.class == Class::Password && index > 0 && introduces(words[index - 1].0);
        if !may_be_phrase && !is_candidate(word, label.class) {
            continue;
        }
        let sentence = sentence.get_or_insert_with(|| Sentence::after(label, rest_of_label));
        for (word, starts_cell) in &words[passed..index] {
            sentence.is_heading &= !starts_cell;
            sentence.pass(word);
        }
        passed = index;
        if let Some(hit) = sentence.judge(text, &Value::at(text, start).up_to('|'), label) {
            return (!label.is_accidental(text)).then_some(hit);
        }
    }
    None
}

/// A value that its label follows: "use … as the password", "… (admin password)".
pub(super) fn read_back(text: &str, label: &Label) -> Option<Hit> {
    let before = &text[text.ceil_char_boundary(label.start.saturating_sub(100))..label.start];
    let mut end = before.len();
    for _ in 0..4 {
        let start = before.as_bytes()[..end].iter().rposition(|&it| it <= b' ')?;
        if before.as_bytes()[start] != b' ' {
            return None;
        }
        let word = &before[start + 1..end];
        end = start;
        if matches!(word, "as" | "is" | "als" | "comme") || word.starts_with('(') {
            let start =
                before.as_bytes()[..end].iter().rposition(|&it| it <= b' ').map_or(0, |at| at + 1);
            let value = Value::at(&text[..label.start], label.start - before.len() + start);
            let is_whole = start > 0 || before.len() == label.start;
            let (range, _) =
                judge(text, &value, label.class, Link::Introduced).filter(|_| is_whole)?;
            return (!is_hex(value.text)).then_some((range, Kind::PossibleSecret));
        }
        if !word.bytes().all(|it| it.is_ascii_alphabetic()) {
            return None;
        }
    }
    None
}

/// Anything but a plain word, or a short one.
fn is_candidate(word: &str, class: Class) -> bool {
    if word.len() < if class <= Class::Pin { 4 } else { 7 } {
        return false;
    }
    let sorts = Sorts::of(&word.as_bytes()[1..]);
    let is_odd = sorts.any(Sorts::DIGIT | Sorts::SYMBOL | Sorts::UPPER) || word.len() >= ODD_LENGTH;
    is_odd || (class == Class::Password && word.starts_with(['"', '\'', '`', '“']))
}

fn introduces(word: &str) -> bool {
    is_sign(word) || is_verb(word)
}

fn is_sign(word: &str) -> bool {
    word.ends_with([':', '='])
        || word.ends_with(":**")
        || matches!(word, "-" | "–" | "—" | "->" | "→")
}

/// What the words so far say about the next one.
struct Sentence<'a> {
    link: Link,
    /// Still in the phrase that the label heads, as in "password for the database".
    is_heading: bool,
    is_first: bool,
    is_id_next: bool,
    last: &'a str,
}

impl<'a> Sentence<'a> {
    fn after(label: &Label, last: &'a str) -> Self {
        let is_heading = !last.bytes().any(|it| b":,.;=/)".contains(&it));
        let link = if is_heading { Link::Adjacent } else { Link::Near };
        Self { link, is_heading, is_first: true, is_id_next: label.is_property, last }
    }

    fn judge(&self, text: &str, value: &Value, label: &Label) -> Option<Hit> {
        let pair =
            if self.last == "/" { paired(text, value, label) } else { in_pair(text, value, label) };
        let is_named =
            || self.is_id_next && !(is_strong(value.text) && label.class <= Class::Secret);
        pair.or_else(|| judge(text, value, label.class, self.link).filter(|_| !is_named()))
    }

    fn pass(&mut self, word: &'a str) {
        let bare = word.trim_matches(['*', '_', '(', ')', '`', '"', ',']);
        let is_sign = is_sign(bare);
        let introduces = is_sign || is_verb(bare);
        if self.is_first && !is_verb(bare) && bare.contains(char::is_alphabetic) {
            self.is_heading &=
                word.starts_with('(') || is_qualifier(bare.trim_end_matches([':', '*']));
        }
        self.link = match bare {
            _ if introduces && self.is_heading => Link::Said,
            _ if introduces => Link::Introduced,
            _ if is_filler(bare) => self.link,
            "to" | "with" | "use" | "using" | "mit" | "avec" => Link::Introduced,
            _ => Link::Near,
        };
        let has_value = !introduces && !is_filler(bare) && is_verb(self.last);
        self.is_heading &= !is_sign && !has_value && !word.ends_with([',', '.', ';']);
        if !is_verb(bare) && !is_filler(bare) && (!is_sign || bare.contains(char::is_alphanumeric))
        {
            let name = pieces(bare).take(4).last().filter(|it| *it != "reset");
            // "Key Vault connection …"
            let is_same_name = self.is_id_next && name == Some("connection");
            self.is_id_next =
                is_same_name || matches!(name.and_then(role), Some(Role::Id | Role::Property));
        }
        (self.last, self.is_first) = (word, false);
    }
}

fn is_verb(word: &str) -> bool {
    matches!(word, "is" | "was" | "are" | "ist" | "lautet" | "est" | "es" | "é" | "è" | "är" | "er")
}

fn is_filler(word: &str) -> bool {
    matches!(word, "now" | "still" | "currently" | "just" | "simply" | "value" | "of")
}

fn is_qualifier(word: &str) -> bool {
    matches!(
        word,
        "for"
            | "of"
            | "on"
            | "to"
            | "in"
            | "at"
            | "value"
            | "für"
            | "pour"
            | "de"
            | "du"
            | "voor"
            | "prod"
            | "dev"
            | "test"
            | "uat"
            | "staging"
            | "production"
    ) || word.len() <= 4 && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
}

/// The second half of "ann / Summer2024".
fn paired(text: &str, value: &Value, label: &Label) -> Option<Hit> {
    let is_password = match value.shape() {
        Shape::Symbols => is_strong(value.text),
        Shape::Random => !is_hex(value.text),
        Shape::Mixed => is_typical(value.text),
        _ => false,
    };
    let is_clear = is_strong(value.text) && value.ends_clause(text);
    let kind = if is_clear { Kind::Password } else { Kind::PossibleSecret };
    // "Office365 / Dynamics365" is a list, and "admin / Windows2019" a login.
    let mut earlier = shortly_before(text, value.range.start).rsplit([' ', '/']);
    let is_list =
        is_product(value.text) && earlier.find(|it| !it.is_empty()).is_some_and(is_product);
    (is_password && label.class != Class::Weak && !is_list).then(|| (value.range.clone(), kind))
}

/// The second half of "ann:Summer2024" or "ann/Summer2024!".
fn in_pair(text: &str, value: &Value, label: &Label) -> Option<Hit> {
    if label.class == Class::Weak || is_pointer(value.text) {
        return None;
    }
    let is_in_name =
        |it: &u8| it.is_ascii_alphanumeric() || matches!(it, b'.' | b'_' | b'-' | b'@' | b'\\');
    let name = value.text.bytes().take(60).take_while(is_in_name).count();
    let rest = value.text[name..].strip_prefix([':', '/']).filter(|_| name > 1)?;
    let second = Value::exactly(text, value.range.end - rest.len()..value.range.end);
    let is_simple = rest.len() >= 6
        && !rest.contains(['/', ':', ' '])
        && (value.text.as_bytes()[name] == b':' || is_strong(rest))
        && !matches!(role(&value.text[..name]), Some(Role::Id | Role::Property));
    // Unlike "ann / …", this is also how images and scopes are written.
    is_simple
        .then(|| paired(text, &second, label))
        .flatten()
        .map(|_| (value.range.clone(), Kind::PossibleSecret))
}
