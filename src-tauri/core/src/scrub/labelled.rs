//! Values that their label gives away: `password: …`, `API_KEY=…`, `--client-secret …`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Hit, Kind, pattern, random, shortly_before};

const PASSWORD: &str = "pass(?:word|wd|phrase|code)?|pwd|psw";
const KEY: &str =
    "secret|token|credential|(?:api|access|account|secret|private|shared|client)[ _-]?key";

/// The label and what joins it to its value. Markup and quotes may close the label.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?i-u)(?:(?<password>{PASSWORD})|{KEY})(?:[*_`"']*[ \t]*(?<sign>:=|=>|[:=])(?:\*\*|__)?[ \t]*|[*`]*[ \t]*\|[ \t]*|[ \t]+(?:is:?[ \t]+)?)"#
    ))
});

static STAND_IN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?: \$\{.* | \$\(.* | \$(?:env:)?(?:[A-Z_][A-Z0-9_]*|[a-z][A-Za-z_]*) | %\w+% | <[^>]*>? | \{\{.* | \{\w+\} | \[[a-z ]+\]?
        | [A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+ | \w{0,8}(?:\*{3,}|•{3,}|[xX]{4,}|\.{3}|…)\w{0,4} | (?:op|vault|https?)://.* | @Microsoft\.KeyVault.*
        | (?:process\.env|os\.environ|secrets|env|var)[.\[].* )$",
    )
});

/// First words of a remark about a password, as in "Password: kept in the vault".
const REMARKS: &str = "a an all allowed any ask at azure by do empty every false forbidden from held \
    in is it kept key last manager may must n/a na never no none not null on one only optional our \
    per read same see sent set string tbd the their this todo true under unknown unset use via we \
    with yes your";
const PLACES: &[&str] =
    &["vault", "manager", "1password", "keepass", "bitwarden", "lastpass", "keychain"];

pub(super) fn find(text: &str) -> impl Iterator<Item = Hit> {
    // A long value is read once, however many labels it contains.
    let mut read_to = 0;
    LABEL.captures_iter(text).filter_map(move |label| {
        let whole = label.get(0)?;
        let before = shortly_before(text, whole.start());
        if whole.start() < read_to || continues_a_word(before, whole.as_str()) {
            return None;
        }
        let (offset, value, quoted) = value_at(&text[whole.end()..])?;
        let start = whole.end() + offset;
        // In "`pwd:` and `pass:`" the quote closes the label, and opens no value.
        let quote = &text[whole.end()..start];
        if quoted
            && before.ends_with(quote)
            && !whole.as_str().contains(quote)
            && !value.starts_with(char::is_alphanumeric)
        {
            return None;
        }
        if value.len() > 256 {
            read_to = start + value.len();
        }
        let is_password = label.name("password").is_some();
        let is_flag =
            before.rsplit(char::is_whitespace).next().is_some_and(|word| word.starts_with("--"));
        let is_assigned = label.name("sign").is_some() || is_flag;
        let secret = match (is_password, is_assigned) {
            _ if is_stand_in(value) => false,
            (true, true) => !is_remark(value, &text[start..], quoted),
            // In a sentence or a table, the next word is usually just the next word.
            (true, false) => {
                !whole.as_str().trim().eq_ignore_ascii_case("pass") && looks_chosen(value)
            }
            (false, true) => looks_issued(value),
            (false, false) => value.len() >= 16 && looks_issued(value),
        };
        let kind = if is_password { Kind::Password } else { Kind::LabelledSecret };
        secret.then_some((start..start + value.len(), kind))
    })
}

/// "bypass" and "compass" are no labels; `dbPass`, `DB_PASS` and `PGPASSWORD` are.
fn continues_a_word(before: &str, label: &str) -> bool {
    let word: String = label.chars().take_while(char::is_ascii_alphabetic).collect();
    let starts_a_hump = word == "Pass" && before.ends_with(char::is_lowercase);
    word.eq_ignore_ascii_case("pass") && before.ends_with(char::is_alphabetic) && !starts_a_hump
}

/// The value at the start of `rest`, how far in it begins, and whether it is in quotes.
fn value_at(rest: &str) -> Option<(usize, &str, bool)> {
    let first = rest.chars().next()?;
    if "\"'`".contains(first)
        && let Some(length) = rest[1..].find([first, '\n'])
    {
        return Some((1, &rest[1..=length], true)).filter(|_| length > 0);
    }
    let word = rest.split(char::is_whitespace).next()?;
    let value = word.trim_end_matches([',', ';', '.', '`', '"', '\'', ')', '|']);
    let value = value.strip_suffix("**").filter(|bare| !bare.ends_with('*')).unwrap_or(value);
    value.contains(char::is_alphanumeric).then_some((0, value, false))
}

/// A variable, a placeholder, a masked value or a pointer to where the secret is kept.
pub(super) fn is_stand_in(value: &str) -> bool {
    STAND_IN.is_match(value)
}

fn is_remark(value: &str, rest: &str, quoted: bool) -> bool {
    let first =
        value.split(' ').next().unwrap_or(value).trim_start_matches(['(', '_', '*']).to_lowercase();
    if REMARKS.split(' ').any(|word| word == first) {
        return true;
    }
    let line: String = rest.chars().take(120).take_while(|&c| c != '\n').collect();
    let is_word = first.chars().all(|c| c.is_alphabetic() || c == '-');
    let is_inflected =
        ["ed", "ly", "ing", "less", "es"].iter().any(|ending| first.ends_with(ending));
    let names_a_place = PLACES.iter().any(|place| line.to_lowercase().contains(place));
    PLACES.contains(&first.as_str()) || (!quoted && is_word && (is_inflected || names_a_place))
}

/// Letters with digits or symbols, as password rules demand.
fn looks_chosen(value: &str) -> bool {
    value.len() >= 6
        && value.contains(char::is_alphabetic)
        && value.contains(|c: char| c.is_ascii_digit() || "!#$%^&+=?".contains(c))
        && !value.contains(['/', ' '])
        && !value.starts_with(|c: char| c.is_ascii_digit() || c == '(')
}

/// Made by a machine rather than a word or a name.
pub(super) fn looks_issued(value: &str) -> bool {
    let mixed = |part: &str| {
        let digit_inside = part
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .contains(|c: char| c.is_ascii_digit());
        part.len() >= 8 && digit_inside && part.contains(char::is_alphabetic)
    };
    value.len() >= 8
        && !value.contains(' ')
        && !is_stand_in(value)
        && (value.split(['-', '_', '.', '/']).any(mixed)
            || random::is_random(value)
            || random::is_guid(value))
}
