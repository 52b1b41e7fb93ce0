//! What people write in a secret's place: variables, placeholders, masks and pointers.

use super::letters::{is_jumbled, looks_issued};
use super::pointers::{is_path, is_pointer};
use super::vocabulary::{self, is_known, pieces};

const BRACKETS: [(&str, &str); 13] = [
    ("***", "***"),
    ("<", ">"),
    ("[", "]"),
    ("{", "}"),
    ("${", "}"),
    ("$(", ")"),
    ("#{", "}"),
    ("#{", "}#"),
    ("%", "%"),
    ("((", "))"),
    ("__", "__"),
    ("&lt;", "&gt"),
    ("‹", "›"),
];
const STARTS: [&str; 15] = [
    "${{",
    "@{",
    "$[variables",
    "$__vault{",
    "$__file{",
    "$__env{",
    "{{",
    "$env:",
    "$Env:",
    "$ENV:",
    "@Microsoft.",
    "~/",
    "./",
    "../",
    ".\\",
];
/// Words whose first letter people replace by `$`.
const S_WORDS: [&str; 20] = [
    "ecret", "ecure", "ummer", "pring", "uper", "unshine", "unny", "tar", "ystem", "afe", "erver",
    "hadow", "ilver", "nowball", "occer", "unday", "aturday", "eptember", "trong", "imple",
];

pub(super) fn is_stand_in(value: &str) -> bool {
    let is_bracketed = |(open, close): &(&str, &str)| {
        let inner = value.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inner.is_some_and(|inner| {
            let is_pointer = inner.contains([':', '/']) && is_path(inner);
            inner.contains(' ') || is_pointer || (is_wordy(inner) && !inner.contains(';'))
        })
    };
    let is_marked = !value.starts_with(|c: char| c.is_ascii_alphanumeric());
    let has_start = || STARTS.iter().any(|start| value.starts_with(start));
    (is_marked && (BRACKETS.iter().any(is_bracketed) || is_variable(value) || has_start()))
        || is_pointer(value)
        || value.starts_with("arn:")
        || value.starts_with("env:")
        || is_operator(value)
        || is_masked(value)
        || is_constant(value)
        || is_address(value)
}

/// A flag, a YAML tag or a negation: `-AsPlainText`, `!Ref`, `!secret`.
fn is_operator(value: &str) -> bool {
    value.strip_prefix(['-', '!']).is_some_and(|name| {
        name.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-') && is_wordy(name)
    })
}

/// Nothing in it is random, or typical of passwords.
fn is_wordy(text: &str) -> bool {
    let has_digit = text.bytes().any(|it| it.is_ascii_digit());
    let is_chosen = has_digit && text.bytes().any(|it| b"!#%^&*".contains(&it));
    !is_chosen && !looks_issued(text)
}

pub(super) fn is_masked(value: &str) -> bool {
    let bytes = value.as_bytes();
    let (mut row, mut last) = (0, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        row = row * usize::from(byte == last) + 1;
        last = byte;
        if (row < 3) & (byte != 0xe2) {
            continue;
        }
        let is_mask = match (byte, row) {
            (b'*', 3) => {
                value.len() <= 12 || bytes.get(at + 1) == Some(&b'*') || at + 5 >= value.len()
            }
            (b'x' | b'X' | b'#', 4) => value.len() < 20,
            (b'x' | b'X', 6) | (b'0', 16) => true,
            (b'x' | b'X', 3) => value.len() == 3,
            // "Hello...123" is a password.
            (b'.', 3) => {
                let (head, tail) = (&bytes[..at - 2], &bytes[at + 1..]);
                let is_word = head.len() > 4 && head.iter().all(u8::is_ascii_alphabetic);
                (head.len() <= 24 || (head.starts_with(b"eyJ") && !head.contains(&b'.')))
                    && !(is_word && tail.first().is_some_and(u8::is_ascii_digit))
            }
            (0xe2, _) => at <= 24 && value[at..].starts_with(['•', '…', '●', '█', '∗']),
            _ => false,
        };
        if is_mask {
            return true;
        }
    }
    false
}

/// `$DB_PASSWORD` and `$adminPass`, but not `$ecretPass` or `$UPER5ECRET`.
fn is_variable(value: &str) -> bool {
    let Some(name) = value.strip_prefix('$') else { return false };
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if !name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.:/-".contains(&it)) {
        return false;
    }
    let Some(first) = pieces(name).next() else { return name.len() <= 2 };
    if S_WORDS.iter().any(|word| word.eq_ignore_ascii_case(first)) {
        return false;
    }
    let is_plain = name.len() - stem.len() <= 2 && !stem.contains(|c: char| c.is_ascii_digit());
    if name.contains(char::is_lowercase) {
        (is_plain || name.contains(['_', '.'])) && (is_wordy(name) || pieces(name).any(is_known))
    } else {
        is_plain || name.contains('_')
    }
}

/// `AZURE_CLIENT_SECRET`, but not `ADMIN_2024`.
fn is_constant(value: &str) -> bool {
    value.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == b'_')
        && value.split('_').skip(1).any(|part| part.starts_with(char::is_alphabetic))
        && value.split('_').all(|part| part.len() < 12 || !looks_issued(part))
}

/// A URL, a path, an e-mail address or a piece of code: where a secret is, and not the secret.
fn is_address(value: &str) -> bool {
    let is_in_name = |it: &u8| it.is_ascii_alphanumeric() || b"_.-".contains(it) || *it > 127;
    let (head, rest) = value.split_at(value.bytes().take_while(is_in_name).count());
    let has_symbols = || rest.bytes().any(|it| b"!#^&?".contains(&it));
    match rest.as_bytes() {
        [b':', b'/', b'/', ..] | [b':', b'\\', ..] | [b':', b':', ..] => is_wordy(head),
        // `%APPDATA%\Remit`
        [b'%', ..] if head.is_empty() => rest.contains("%\\"),
        [b'(' | b'[', ..] => {
            head.len() > 2
                && !rest.contains(['!', '#', '@', '^'])
                && is_wordy(head)
                && !is_jumbled(value)
                && !head.ends_with(|c: char| c.is_ascii_digit())
        }
        [b'?', b'.', ..] | [b')', b'.', ..] => !is_jumbled(value) && is_wordy(head),
        [b'@', ..] => rest.rsplit_once('.').is_some_and(|(host, top)| {
            host.bytes().skip(1).all(|it| is_in_name(&it))
                && top.len() >= 2
                && top.bytes().all(|it| it.is_ascii_lowercase())
        }),
        [b'/' | b'\\' | b':', ..] => {
            let mut words = pieces(value).take(12);
            let is_path = head.is_empty()
                || head.starts_with("Microsoft.")
                || words.any(|it| it.len() > 3 && is_known(it));
            is_path && !has_symbols() && value.split(['/', '\\', ':']).all(is_wordy)
        }
        [] => head.rsplit_once('.').is_some_and(|(name, last)| {
            vocabulary::is_ending(last) && name.split('.').all(|it| it.len() < 20 || is_wordy(it))
        }),
        _ => false,
    }
}
