//! The words in which people talk about secrets, as opposed to those they choose as one.
//! `vocabulary.txt` lists them, and says what each heading means.

use std::sync::LazyLock;

use foldhash::HashMap;
use remit_model::table;

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum WordKind {
    Glue,
    Topic,
    Property,
    Id,
    Ending,
}

/// The headings under which one word stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listing {
    kind: Option<WordKind>,
    pub is_product: bool,
    pub is_store: bool,
    pub is_placeholder: bool,
    pub makes_key_secret: bool,
    pub makes_key_public: bool,
}

static LISTINGS: LazyLock<HashMap<&str, Listing>> = LazyLock::new(|| {
    let mut listings = HashMap::<_, Listing>::default();
    for (heading, word) in table::words(include_str!("vocabulary.txt")) {
        let listing = listings.entry(word).or_default();
        match heading {
            "product" => listing.is_product = true,
            "store" => listing.is_store = true,
            "placeholder" => listing.is_placeholder = true,
            "before a secret key" => listing.makes_key_secret = true,
            "before a public key" => listing.makes_key_public = true,
            _ => listing.kind = Some(heading.parse().expect("a known kind of word")),
        }
    }
    listings
});

/// In any letter case, and in the plural too.
pub(crate) fn look_up(word: &str) -> Listing {
    let word = word.to_ascii_lowercase();
    let singular = word.strip_suffix('s').filter(|it| it.len() > 1).and_then(|it| LISTINGS.get(it));
    let listing = LISTINGS.get(word.as_str()).or(singular).copied().unwrap_or_default();
    // "windows" is listed only as a product, and takes its kind from "window".
    Listing { kind: listing.kind.or(singular.and_then(|it| it.kind)), ..listing }
}

pub(crate) fn word_kind(word: &str) -> Option<WordKind> {
    look_up(word).kind
}

pub(crate) fn is_known(word: &str) -> bool {
    word_kind(word).is_some()
}

pub(crate) fn is_glue(word: &str) -> bool {
    word_kind(word) == Some(WordKind::Glue)
}

pub(crate) fn is_ending(word: &str) -> bool {
    word_kind(word) == Some(WordKind::Ending)
}

/// After a label, such a word says that no secret follows: "token endpoint", "secret id".
pub(crate) fn is_property_or_id(word: &str) -> bool {
    matches!(word_kind(word), Some(WordKind::Property | WordKind::Id))
}

pub(crate) fn is_store(word: &str) -> bool {
    look_up(word).is_store
}

/// "rotated", "quarterly" and "mandatory" describe something, though they are on no list.
pub(crate) fn describes(word: &str) -> bool {
    let endings = ["ed", "ly", "less", "able", "ible", "tion", "sion", "ory", "ment", "ential"];
    word.len() > 5 && endings.iter().any(|ending| word.ends_with(ending))
}
