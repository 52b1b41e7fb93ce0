//! Finds the words that announce a secret, which `labels.txt` lists, and says how strongly they do.

use std::ops::Range;
use std::sync::LazyLock;

use remit_model::table;

use crate::text::vocabulary::{WordKind, is_property_or_id, look_up, word_kind};
use crate::text::{
    Keywords, is_any_case_of, looks_issued, pieces, shortly_before, skip, starts_hump,
};

/// From the strongest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum LabelKind {
    /// People choose these, so the value may look like anything.
    Password,
    /// A password's label that has other meanings too: "second pass", "password policy".
    PasswordOrNot,
    Pin,
    Bearer,
    /// Machines issue these, so the value looks random.
    Secret,
    /// `sig` or `code` in a URL.
    Signature,
    /// Often no secret: "key", "cookie".
    Weak,
    /// As in `Authorization: Basic …`.
    Basic,
    /// A password may follow the account's name.
    Login,
}

/// Each word's kind, and whether it may be the end of a longer word.
static WORDS: LazyLock<Keywords<(LabelKind, bool)>> = LazyLock::new(|| {
    let words = table::words(include_str!("labels.txt")).map(|(heading, word)| {
        let kind = heading.parse().expect("a known kind of label");
        (word.trim_start_matches('*'), (kind, word.starts_with('*')))
    });
    Keywords::new(words, true)
});

pub(crate) struct Label {
    pub kind: LabelKind,
    pub start: usize,
    /// Past the rest of its identifier, as in `PASSWORD_PROD`.
    pub end: usize,
    /// The secret's property follows, and not the secret.
    pub is_property: bool,
}

impl Label {
    /// The `Pw` that ends a hash in base64 labels nothing.
    pub(crate) fn is_accidental(&self, text: &str) -> bool {
        let is_base64 = |it: &u8| it.is_ascii_alphanumeric() || b"+/".contains(it);
        let length = shortly_before(text, self.start).bytes().rev().take_while(is_base64).count();
        length >= 16 && looks_issued(&text[self.start - length..self.start])
    }
}

pub(crate) fn find(text: &str) -> impl Iterator<Item = Label> {
    WORDS.find(text).filter_map(|(word, (kind, is_suffix))| read(text, word, kind, is_suffix))
}

/// `None` where the word only happens to stand inside another, or in a URL's host.
fn read(text: &str, word: Range<usize>, kind: LabelKind, is_suffix: bool) -> Option<Label> {
    let bytes = text.as_bytes();
    let is_edge = |at: usize| {
        at == 0
            || !bytes[at - 1].is_ascii_alphabetic()
            || !bytes.get(at).is_some_and(u8::is_ascii_alphabetic)
            || starts_hump(bytes, at)
    };
    let is_plural = !is_edge(word.end) && bytes[word.end].eq_ignore_ascii_case(&b's');
    let word_end = word.end + usize::from(is_plural);
    // `dbpass=`, but not `bypass=`.
    let is_compound = || {
        kind == LabelKind::Password
            && bytes.get(word.end) == Some(&b'=')
            && word_kind(previous_word(text, word.start)) == Some(WordKind::Topic)
    };
    if !(is_suffix || is_edge(word.start) || is_compound()) || !is_edge(word_end) {
        return None;
    }
    let is_in_name = |it: &&u8| it.is_ascii_alphanumeric() || b"_-".contains(it);
    let tail = bytes[word_end..].iter().take(25).take_while(is_in_name).count();
    if tail > 24 {
        return None;
    }
    let tail = text[word_end..word_end + tail].trim_end_matches(['_', '-']);
    let end = word_end + tail.len();
    let mut label = Label { kind, start: word.start, end, is_property: false };
    if text[..word.start].ends_with("://") {
        return None;
    }
    if kind >= LabelKind::Basic {
        return Some(label);
    }
    // Remit's own `[secret hidden]`.
    if text[end..].starts_with(" hidden]") {
        return None;
    }

    let next_word = text[end..]
        .strip_prefix(' ')
        .map(|it| &it[..it.bytes().take(24).take_while(u8::is_ascii_alphabetic).count()]);
    label.is_property = pieces(tail).chain(next_word).any(is_property_or_id);
    let name = &text[word];
    if kind == LabelKind::Password {
        // `passwordInput` and `password-less`, but not `password_prod`.
        let is_other_name = tail.contains(char::is_lowercase)
            && !is_any_case_of("dev|test|uat|prod", skip(tail, "_-"));
        let is_everyday_word =
            is_any_case_of("pass|clave|parola", name) && !is_setting(text, &label, name);
        if label.is_property || is_plural || is_other_name || is_everyday_word {
            label.kind = LabelKind::PasswordOrNot;
        }
    } else {
        label.kind = kind_in_context(text, label.start, name, kind)?;
    }
    Some(label)
}

/// Whether a word such as "pass" names a setting: `DB_PASS=` and `--pass`, but not "second pass:"
/// or a test's "Pass:".
fn is_setting(text: &str, label: &Label, name: &str) -> bool {
    let (before, after) = (&text[..label.start], &text[label.end..]);
    let has_sign = skip(after, "*`\"' ").starts_with([':', '=']);
    let is_in_prose = before.ends_with('-')
        || (before.ends_with(' ') && !previous_word(text, label.start).is_empty());
    let is_in_name = before.ends_with(|c: char| c == '_' || c.is_ascii_lowercase());
    let is_a_result = name.starts_with('P') && !is_in_name && !after.starts_with('=');
    let is_option = is_in_option(text, label.start) && !before.ends_with("ask-");
    (has_sign && !is_in_prose && !is_a_result) || is_option
}

/// What the text before a label makes of it. "API key" is a secret's label, "key" a weak one, and
/// "public key" none. `code` is a signature only in a URL.
fn kind_in_context(text: &str, start: usize, name: &str, kind: LabelKind) -> Option<LabelKind> {
    let before = &text[..start];
    let is = |names: &str| is_any_case_of(names, name);
    if kind == LabelKind::Signature && (before.ends_with(['?', '&', ';', '-']) || is("sig")) {
        return Some(kind);
    }
    if !is("key|token|code") {
        return Some(if kind == LabelKind::Signature { LabelKind::Weak } else { kind });
    }
    let previous = look_up(previous_word(text, start));
    if previous.makes_key_public || before.ends_with("PublicKey") {
        return None;
    }
    let is_secret = (previous.makes_key_secret && (!is("code") || before.ends_with(' ')))
        || is("token")
        || (is("key") && before.ends_with('_'));
    Some(if is_secret { LabelKind::Secret } else { LabelKind::Weak })
}

/// Whether the name that goes on here started with `-`, or with a `/` that is no part of a path.
pub(crate) fn is_in_option(text: &str, at: usize) -> bool {
    let before = shortly_before(text, at);
    let lead = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    // "POST /password" is a route.
    let is_route = ["GET /", "POST /", "PUT /", "PATCH /"].iter().any(|verb| lead.ends_with(verb));
    before[lead.len()..].starts_with('-') || (lead.ends_with(" /") && !is_route)
}

/// The word that ends here, or just before one space, `_` or `-`.
pub(crate) fn previous_word(text: &str, at: usize) -> &str {
    let bytes = text.as_bytes();
    let end = at - usize::from(matches!(bytes[..at], [.., b' ' | b'_' | b'-']));
    let mut start = end;
    while start > 0 && end - start < 24 && bytes[start - 1].is_ascii_alphabetic() {
        start -= 1;
        if start > 0 && starts_hump(bytes, start) {
            break;
        }
    }
    &text[start..end]
}
