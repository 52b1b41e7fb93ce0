//! The words in which people talk about secrets, as opposed to those they choose as one.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const LONGEST: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Holds a sentence together.
    Glue,
    /// Belongs to the subject.
    Topic,
    /// After a label, names a property of the secret: "token endpoint".
    Property,
    /// Says that an id or a hash follows.
    Id,
    /// Ends the name of a file or a host.
    Ending,
}

/// What a word makes of the "key" or "token" after it.
#[derive(Clone, Copy)]
pub(super) enum Before {
    Secret,
    /// Made to be seen: "public key", "page token".
    Open,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    role: Option<Role>,
    before_key: Option<Before>,
    is_product: bool,
    is_store: bool,
    is_placeholder: bool,
}

static ENTRIES: LazyLock<FxHashMap<&[u8], Entry>> = LazyLock::new(|| {
    let (mut entries, mut section) = (FxHashMap::<_, Entry>::default(), "");
    for word in include_str!("vocabulary.txt").split_ascii_whitespace() {
        if word.starts_with('[') {
            section = word;
            continue;
        }
        let entry = entries.entry(word.as_bytes()).or_default();
        match section {
            "[glue]" => entry.role = Some(Role::Glue),
            "[topic]" => entry.role = Some(Role::Topic),
            "[property]" => entry.role = Some(Role::Property),
            "[id]" => entry.role = Some(Role::Id),
            "[ending]" => entry.role = Some(Role::Ending),
            "[product]" => entry.is_product = true,
            "[store]" => entry.is_store = true,
            "[placeholder]" => entry.is_placeholder = true,
            "[secret-key]" => entry.before_key = Some(Before::Secret),
            _ => entry.before_key = Some(Before::Open),
        }
    }
    entries
});

/// In any letter case, and in the plural too.
fn entry(word: &str) -> Option<Entry> {
    let mut buffer = [0; LONGEST];
    let lower = buffer.get_mut(..word.len()).filter(|it| !it.is_empty())?;
    for (to, from) in lower.iter_mut().zip(word.bytes()) {
        *to = from.to_ascii_lowercase();
    }
    let singular = || ENTRIES.get(lower.strip_suffix(b"s").filter(|it| it.len() > 1)?);
    let mut entry = *ENTRIES.get(&*lower).or_else(singular)?;
    // "windows" is listed as a product, and "window" has the role.
    entry.role = entry.role.or_else(|| singular()?.role);
    Some(entry)
}

pub(super) fn role(word: &str) -> Option<Role> {
    entry(word)?.role
}

pub(super) fn role_before_key(word: &str) -> Option<Before> {
    entry(word)?.before_key
}

pub(super) fn is_known(word: &str) -> bool {
    role(word).is_some()
}

/// Part of the name of a product that is written with a number: the `Route` of `Route53`.
pub(super) fn is_product_word(word: &str) -> bool {
    entry(word).is_some_and(|entry| entry.is_product)
}

/// Starts a pointer to a secret: the `secretref` of `secretref:db`.
pub(super) fn is_store(word: &str) -> bool {
    entry(word).is_some_and(|entry| entry.is_store)
}

/// Tells the reader to fill something in: the `Your` of `YourPassword`.
pub(super) fn is_placeholder_word(word: &str) -> bool {
    entry(word).is_some_and(|entry| entry.is_placeholder)
}

pub(super) fn is_ending(word: &str) -> bool {
    role(word) == Some(Role::Ending)
}

/// "rotated", "quarterly" and "mandatory" describe something, though they are on no list.
pub(super) fn describes(word: &str) -> bool {
    const ENDINGS: [&str; 10] =
        ["ed", "ly", "less", "able", "ible", "tion", "sion", "ory", "ment", "ential"];
    word.len() > 5 && ENDINGS.iter().any(|ending| word.ends_with(ending))
}

/// The words of a name: `db`, `Admin` and `PW` in `dbAdmin01_PW`.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte > 127;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| is_letter(byte))?;
        at = start + 1;
        while at < bytes.len() && is_letter(bytes[at]) && !starts_hump(bytes, at) {
            at += 1;
        }
        Some(&text[start..at])
    })
}

/// The `K` of `apiKey` and of `APIKey`.
pub(super) fn starts_hump(bytes: &[u8], at: usize) -> bool {
    bytes[at].is_ascii_uppercase()
        && (bytes[at - 1].is_ascii_lowercase()
            || bytes.get(at + 1).is_some_and(|next| next.is_ascii_lowercase() && *next != b's'))
}
