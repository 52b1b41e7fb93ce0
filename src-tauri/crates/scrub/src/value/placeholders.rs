//! What people write in a secret's place: variables, placeholders, masks and pointers.

use remit_model::is_one_of;

use super::pointers::{is_path, is_pointer};
use crate::text::vocabulary::{is_ending, is_known};
use crate::text::{has_digit, is_any_case_of, is_jumbled, looks_issued, pieces};

/// What people and templates put around a placeholder's name.
const BRACKETS: &str = "***…***|<…>|[…]|{…}|${…}|$(…)|#{…}|#{…}#|%…%|((…))|__…__|&lt;…&gt|‹…›";
/// How a template's expression, a variable or a relative path starts.
const STARTS: &str = "${{*|{{*|@{*|$[variables*|$__vault{*|$__file{*|$__env{*|$env:*|$Env:*|$ENV:*|\
    @Microsoft.*|~/*|./*|../*|.\\*";
/// The rest of words whose first letter people replace by `$`.
const S_WORDS: &str = "ecret|ecure|ummer|pring|uper|unshine|unny|tar|ystem|afe|erver|hadow|ilver|\
    nowball|occer|unday|aturday|eptember|trong|imple";

pub(crate) fn is_placeholder(value: &str) -> bool {
    let is_bracketed = |(open, close): (&str, &str)| {
        let inner = value.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inner.is_some_and(|inner| {
            let is_pointer = inner.contains([':', '/']) && is_path(inner);
            inner.contains(' ') || is_pointer || (is_wordy(inner) && !inner.contains(';'))
        })
    };
    BRACKETS.split('|').filter_map(|pair| pair.split_once('…')).any(is_bracketed)
        || is_variable(value)
        || is_one_of(STARTS, value)
        || is_pointer(value)
        || is_one_of("arn:*|env:*", value)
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
    let is_chosen = has_digit(text) && text.bytes().any(|it| b"!#%^&*".contains(&it));
    !is_chosen && !looks_issued(text)
}

/// Whether some of it has been blanked out: `ghp_xxxxxx`, `abc***`, `eyJhbGci...` or `••••`. The
/// longer the value, the longer the mask must be, since a random one has short ones by chance.
pub(crate) fn is_masked(value: &str) -> bool {
    let (mut repeats, mut last) = (0, ' ');
    value.char_indices().any(|(at, c)| {
        repeats = if c == last { repeats + 1 } else { 1 };
        last = c;
        match (c, repeats) {
            ('*', 3) => value.len() <= 12 || value[at..].starts_with("**") || at + 5 >= value.len(),
            ('x' | 'X', 3) => value.len() == 3,
            ('x' | 'X' | '#', 4) => value.len() < 20,
            ('x' | 'X', 6) | ('0', 16) => true,
            ('.', 3) => is_cut_short(&value[..at - 2], &value[at + 1..]),
            ('•' | '…' | '●' | '█' | '∗', _) => at <= 24,
            _ => false,
        }
    })
}

/// For the text on each side of three dots. `Hello...123` is a password.
fn is_cut_short(head: &str, tail: &str) -> bool {
    let shows_little = head.len() <= 24 || (head.starts_with("eyJ") && !head.contains('.'));
    let is_word = head.len() > 4 && head.bytes().all(|it| it.is_ascii_alphabetic());
    shows_little && !(is_word && tail.starts_with(|c: char| c.is_ascii_digit()))
}

/// `$DB_PASSWORD` and `$adminPass`, but not `$ecretPass` or `$UPER5ECRET`.
fn is_variable(value: &str) -> bool {
    let Some(name) = value.strip_prefix('$') else { return false };
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if !name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.:/-".contains(&it)) {
        return false;
    }
    let Some(first) = pieces(name).next() else { return name.len() <= 2 };
    if is_any_case_of(S_WORDS, first) {
        return false;
    }
    let is_plain = name.len() - stem.len() <= 2 && !has_digit(stem);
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
        // `getSecret(…)`, `config[…]`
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
            is_ending(last) && name.split('.').all(|it| it.len() < 20 || is_wordy(it))
        }),
        _ => false,
    }
}
