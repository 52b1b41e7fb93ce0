//! Throw-away passwords, as in `-e POSTGRES_USER=shop -e POSTGRES_PASSWORD=shop`.
//!
//! Such a value may still be real, so it is redacted. It is not refused, because its owner may want
//! to keep it.

use std::ops::Range;

use super::letters::{is_jumbled, looks_issued};
use super::vocabulary::pieces;

/// A value with one of these words in it says that it is not meant seriously.
const MARKERS: &str = "demo example sample dummy fake test testing local dev your changeme changeit \
    insecure notsecure notreal throwaway sandbox playground tutorial foobar";
/// What images and installers come with, and what tutorials put together.
const STOCK_WORDS: &str = "password passwd pass pwd pw secret admin root guest user sa db sql my \
    super strong very top some change me it app default postgres postgresql pg mysql mariadb mssql \
    mongo mongodb redis rabbit rabbitmq minio elastic neo4j oracle tiger keycloak grafana airflow \
    wordpress docker vagrant ubuntu raspberry tomcat sonar foo bar abc qwerty";
/// The published keys of the Azure Storage and Cosmos DB emulators start so.
const EMULATOR_KEYS: [&str; 2] = ["Eby8vdM02xNOcqFl", "C2y6yDjf5/R+ob0N"];
/// Signs that the text is about a program on the reader's own computer.
const LOCAL: [&str; 8] = [
    "docker run",
    "podman run",
    "docker exec",
    "docker compose",
    "docker-compose",
    "image:",
    "localhost",
    "127.0.0.1",
];
/// What the name of an account or a database follows.
const ACCOUNT_LABELS: [&str; 9] =
    ["user", "username", "uid", "id", "login", "u", "db", "database", "name"];
const LONGEST: usize = 40;
const NEARBY: usize = 200;

pub(super) fn is_demo(text: &str, range: &Range<usize>) -> bool {
    let value = &text[range.clone()];
    if EMULATOR_KEYS.iter().any(|key| value.starts_with(key)) || value.ends_with("EXAMPLEKEY") {
        return true;
    }
    if value.len() > LONGEST {
        return false;
    }
    let before = &text[text.ceil_char_boundary(range.start.saturating_sub(NEARBY))..range.start];
    let after = &text[range.end..text.floor_char_boundary(range.end + NEARBY)];
    let is_local = || LOCAL.iter().any(|sign| before.contains(sign) || after.contains(sign));
    let is_account = || is_account_in(before, value) || is_account_in(after, value);

    // `shop` and `shop_pw123`, but not `Shop2024!`.
    let stem = value.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_plain = "1234567890".starts_with(&value[stem.len()..])
        && stem.bytes().all(|it| it.is_ascii_lowercase() || b"_-".contains(&it));
    if is_plain {
        let is_affix = |word: &str| stem.starts_with(word) || stem.ends_with(word);
        let is_marked = MARKERS.split(' ').chain(["pass", "password", "secret"]).any(is_affix);
        return is_marked || is_stock(stem) || is_account() || is_local();
    }
    if is_jumbled(value) && looks_issued(value) && !is_stock(&spelled_out(value)) {
        return false;
    }
    let is_marker = |word: &str| MARKERS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    pieces(value).any(is_marker) || is_account() || (is_local() && is_stock(&spelled_out(value)))
}

/// Whether the value also stands after `USER=`, `-u` or `://`.
fn is_account_in(nearby: &str, value: &str) -> bool {
    nearby.match_indices(value).any(|(at, _)| {
        let label = pieces(&nearby[..at]).last().unwrap_or_default();
        nearby[..at].ends_with("://")
            || ACCOUNT_LABELS.iter().any(|it| it.eq_ignore_ascii_case(label))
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
        let words = STOCK_WORDS.split(' ').chain(MARKERS.split(' '));
        let Some(length) = words.filter(|word| rest.starts_with(word)).map(str::len).max() else {
            return false;
        };
        rest = rest[length..].trim_start_matches(['_', '-']);
    }
    true
}
