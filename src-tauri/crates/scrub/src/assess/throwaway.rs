//! Throw-away passwords, as in `-e POSTGRES_USER=shop -e POSTGRES_PASSWORD=shop`.
//!
//! Such a value may still be real, so it is redacted. It is not refused, because its owner may want
//! to keep it.

use std::ops::Range;

use remit_model::is_one_of;
use remit_model::table::words_under;

use crate::text::{is_any_case_of, is_jumbled, looks_issued, pieces, text_after, text_before};

const TABLE: &str = include_str!("throwaway.txt");
/// The published keys of the Azure Storage and Cosmos DB emulators.
const EMULATOR_KEYS: &str = "Eby8vdM02xNOcqFl*|C2y6yDjf5/R+ob0N*";
const LONGEST: usize = 40;
const NEARBY: usize = 200;

pub(super) fn is_throwaway(text: &str, range: &Range<usize>) -> bool {
    let value = &text[range.clone()];
    if is_one_of(EMULATOR_KEYS, value) || value.ends_with("EXAMPLEKEY") {
        return true;
    }
    if value.len() > LONGEST {
        return false;
    }
    let before = text_before(text, range.start, NEARBY);
    let after = text_after(text, range.end, NEARBY);
    let is_local =
        || words_under(TABLE, "local").any(|it| before.contains(it) || after.contains(it));
    let is_account = || is_account_in(before, value) || is_account_in(after, value);

    // `shop` and `shop_pw123`, but not `Shop2024!`.
    let stem = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_plain = "1234567890".starts_with(&value[stem.len()..])
        && stem.bytes().all(|it| it.is_ascii_lowercase() || b"_-".contains(&it));
    if is_plain {
        let is_affix = |word: &str| stem.starts_with(word) || stem.ends_with(word);
        let is_marked = markers().chain(["pass", "password", "secret"]).any(is_affix);
        return is_marked || is_stock(stem) || is_account() || is_local();
    }
    if is_jumbled(value) && looks_issued(value) && !is_stock(&spelled_out(value)) {
        return false;
    }
    let is_marker = |word: &str| markers().any(|it| it.eq_ignore_ascii_case(word));
    pieces(value).any(is_marker) || is_account() || (is_local() && is_stock(&spelled_out(value)))
}

fn markers() -> impl Iterator<Item = &'static str> {
    words_under(TABLE, "marker")
}

/// Whether the value also stands after `USER=`, `-u` or `://`.
fn is_account_in(nearby: &str, value: &str) -> bool {
    nearby.match_indices(value).any(|(at, _)| {
        let label = pieces(&nearby[..at]).last().unwrap_or_default();
        nearby[..at].ends_with("://")
            || is_any_case_of("user|username|uid|id|login|u|db|database|name", label)
    })
}

/// `strongpassword` for `Str0ng!P@ssw0rd123`.
fn spelled_out(value: &str) -> String {
    let stem = value.trim_end_matches(|c: char| !c.is_alphabetic());
    let letter = |c: char| match c {
        '@' => Some('a'),
        '0' => Some('o'),
        '$' => Some('s'),
        '3' => Some('e'),
        _ => c.is_alphabetic().then(|| c.to_ascii_lowercase()),
    };
    stem.chars().filter_map(letter).collect()
}

/// Made of stock words and markers alone, taking the longest that fits each time.
fn is_stock(letters: &str) -> bool {
    let mut rest = letters;
    while !rest.is_empty() {
        let words = words_under(TABLE, "stock").chain(markers());
        let Some(length) = words.filter(|word| rest.starts_with(word)).map(str::len).max() else {
            return false;
        };
        rest = rest[length..].trim_start_matches(['_', '-']);
    }
    true
}
