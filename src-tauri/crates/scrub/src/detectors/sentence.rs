//! Values that stand some words after their label: "the password for the database is …".

use remit_model::is_one_of;

use crate::assess::Distance::{self, *};
use crate::assess::{assess, looks_like_password};
use crate::finding::{Hit, Kind, REDACTED};
use crate::labels::{Label, LabelKind};
use crate::text::vocabulary::is_property_or_id;
use crate::text::{Characters, is_hex, pieces, shortly_after, text_before};
use crate::value::names::is_product;
use crate::value::pointers::is_pointer;
use crate::value::{Value, is_strong};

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
    let mut sentence = Sentence::after(label, &text[label.end..at]);
    for _ in 0..WORDS_READ {
        let start =
            (at..text.len().min(limit + 1)).find(|at| !is_gap(at) || bytes[*at] == b'\n')?;
        if bytes[start] == b'\n' || text[start..].starts_with(REDACTED) {
            return None;
        }
        let starts_cell = bytes[at..start].contains(&b'|');
        at = (start..farthest).find(is_gap).unwrap_or(farthest);
        let word = &text[start..at];
        let may_be_phrase =
            label.kind == LabelKind::Password && !sentence.is_first && introduces(sentence.last);
        if (may_be_phrase || is_candidate(word, label.kind))
            && let Some(hit) = sentence.assess(&Value::at(text, start).up_to('|'), label)
        {
            return (!label.is_accidental(text)).then_some(hit);
        }
        sentence.is_heading &= !starts_cell;
        sentence.pass(word);
    }
    None
}

/// A value that its label follows: "use … as the password", "… (admin password)".
pub(super) fn read_back(text: &str, label: &Label) -> Option<Hit> {
    let before = text_before(text, label.start, 100);
    let gap_before = |end: usize| before.as_bytes()[..end].iter().rposition(|&it| it <= b' ');
    let mut end = before.len();
    for _ in 0..4 {
        let space = gap_before(end).filter(|&at| before.as_bytes()[at] == b' ')?;
        let word = &before[space + 1..end];
        if matches!(word, "as" | "is" | "als" | "comme") || word.starts_with('(') {
            let start = gap_before(space).map_or(0, |at| at + 1);
            let is_whole = start > 0 || before.len() == label.start;
            let value = Value::at(&text[..label.start], label.start - before.len() + start);
            let value = Value { source: text, ..value };
            let (range, _) = assess(&value, label.kind, Introduced)?;
            return (is_whole && !is_hex(value.text)).then_some((range, Kind::PossibleSecret));
        }
        if !word.bytes().all(|it| it.is_ascii_alphabetic()) {
            return None;
        }
        end = space;
    }
    None
}

/// Anything but a plain word, or a short one.
fn is_candidate(word: &str, kind: LabelKind) -> bool {
    let shortest = if kind <= LabelKind::Pin { 4 } else { 7 };
    if word.len() < shortest {
        return false;
    }
    let rest = Characters::of(&word[word.ceil_char_boundary(1)..]);
    let is_odd = rest.has_digit || rest.has_symbol || rest.has_upper || word.len() >= ODD_LENGTH;
    is_odd || (kind == LabelKind::Password && word.starts_with(['"', '\'', '`', '“']))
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
    distance: Distance,
    /// Still in the phrase that the label heads, as in "password for the database".
    is_heading: bool,
    is_first: bool,
    /// The words so far name an id or a property, as in "token endpoint".
    is_id_next: bool,
    last: &'a str,
}

impl<'a> Sentence<'a> {
    fn after(label: &Label, last: &'a str) -> Self {
        let is_heading = !last.bytes().any(|it| b":,.;=/)".contains(&it));
        let distance = if is_heading { Adjacent } else { Near };
        Self { distance, is_heading, is_first: true, is_id_next: label.is_property, last }
    }

    fn assess(&self, value: &Value, label: &Label) -> Option<Hit> {
        let second_half = if self.last == "/" { after_slash } else { joined_to_name };
        let is_named =
            || self.is_id_next && !(is_strong(value.text) && label.kind <= LabelKind::Secret);
        second_half(value, label)
            .or_else(|| assess(value, label.kind, self.distance).filter(|_| !is_named()))
    }

    /// Moves past a word. "is" or a colon brings the next word closer to the label, a filler such as
    /// "now" changes nothing, and any other word moves it away.
    fn pass(&mut self, word: &'a str) {
        let bare = word.trim_matches(['*', '_', '(', ')', '`', '"', ',']);
        let is_sign = is_sign(bare);
        let introduces = is_sign || is_verb(bare);
        if self.is_first && !is_verb(bare) && bare.contains(char::is_alphabetic) {
            self.is_heading &=
                word.starts_with('(') || is_qualifier(bare.trim_end_matches([':', '*']));
        }
        self.distance = match bare {
            _ if introduces && self.is_heading => Said,
            _ if introduces => Introduced,
            _ if is_filler(bare) => self.distance,
            "to" | "with" | "use" | "using" | "mit" | "avec" => Introduced,
            _ => Near,
        };
        let has_value = !introduces && !is_filler(bare) && is_verb(self.last);
        self.is_heading &= !is_sign && !has_value && !word.ends_with([',', '.', ';']);
        if !is_verb(bare) && !is_filler(bare) && (!is_sign || bare.contains(char::is_alphanumeric))
        {
            let name = pieces(bare).take(4).last().filter(|it| *it != "reset");
            // "Key Vault connection …"
            let is_same_name = self.is_id_next && name == Some("connection");
            self.is_id_next = is_same_name || name.is_some_and(is_property_or_id);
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

/// Says which password is meant: "password for …", "password prod", "password DB1".
fn is_qualifier(word: &str) -> bool {
    const WORDS: &str =
        "for|of|on|to|in|at|value|für|pour|de|du|voor|prod|dev|test|uat|staging|production";
    let is_code =
        word.len() <= 4 && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    is_code || is_one_of(WORDS, word)
}

/// The second half of "ann / Summer2024".
fn after_slash(value: &Value, label: &Label) -> Option<Hit> {
    let is_password = looks_like_password(value.text, value.shape());
    let is_clear = is_strong(value.text) && value.ends_clause();
    let kind = if is_clear { Kind::Password } else { Kind::PossibleSecret };
    // "Office365 / Dynamics365" is a list, and "admin / Windows2019" a login.
    let mut earlier = value.before().rsplit([' ', '/']);
    let is_list =
        is_product(value.text) && earlier.find(|it| !it.is_empty()).is_some_and(is_product);
    (is_password && label.kind != LabelKind::Weak && !is_list).then(|| (value.range.clone(), kind))
}

/// The second half of "ann:Summer2024" or "ann/Summer2024!".
fn joined_to_name(value: &Value, label: &Label) -> Option<Hit> {
    if label.kind == LabelKind::Weak || is_pointer(value.text) {
        return None;
    }
    let is_in_name =
        |it: &u8| it.is_ascii_alphanumeric() || matches!(it, b'.' | b'_' | b'-' | b'@' | b'\\');
    let name = value.text.bytes().take(60).take_while(is_in_name).count();
    let rest = value.text[name..].strip_prefix([':', '/']).filter(|_| name > 1)?;
    let second = value.without_first(name + 1);
    let is_simple = rest.len() >= 6
        && !rest.contains(['/', ':', ' '])
        && (value.text.as_bytes()[name] == b':' || is_strong(rest))
        && !is_property_or_id(&value.text[..name]);
    // Unlike "ann / …", this is also how images and scopes are written.
    let is_login = is_simple && after_slash(&second, label).is_some();
    is_login.then(|| (value.range.clone(), Kind::PossibleSecret))
}
