//! Values that their label gives away: `password: …`, `API_KEY=…`, `--client-secret …`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Hit, Kind, pattern, random, shortly_before};

const PASSWORD: &str = "pass(?:word|wd|phrase|code)?|pwd|psw|\\bpw";
const KEY: &str =
    "secret|token|credential|(?:api|access|account|secret|private|shared|client)[ _-]?key";
/// `passwords`, `PASSWORD_PROD`, `password (dev)`, `password for the admin`.
const QUALIFIER: &str =
    r"s|[0-9]{1,2}|_[a-z0-9_]{1,20}| \([a-z0-9 ,-]{1,30}\)| (?:for|of) [a-z0-9 @.-]{1,40}?";
const SPACE: &str = r"(?u:[\t\p{Zs}])";
/// How many words after a label are looked at.
const WORDS_READ: usize = 8;

/// The label and what joins it to its value. Markup and quotes may close the label.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?i-u)(?<word>(?<password>{PASSWORD})|{KEY})(?:(?<qualifier>{QUALIFIER})??[*_`"']*{SPACE}*(?<sign>:=|=>|[:=](?: ->| \|)?)(?:\*\*|__|[*_`]{SPACE})?{SPACE}*(?<next_line>\r?\n{SPACE}+(?:[-*+] )?)?|[*`]*{SPACE}*\|{SPACE}*|{SPACE}+(?:(?:is:?|-|(?u:[–—])){SPACE}+)?)"#
    ))
});
/// `SECRET_NAME` and `TOKEN_URL` are about the secret, and do not hold it.
static ABOUT_IT: LazyLock<Regex> = LazyLock::new(|| {
    pattern("(?i)_(?:id|name|arn|ur[il]|file|path|endpoint|version|expiry|expires)$")
});

static STAND_IN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?: \$\{.* | \$\(.* | \$(?:env:)?(?:[A-Z_]+[0-9]*(?:_[A-Z0-9]+)*|[a-z][A-Za-z_]*) | %\w+% | <[^>]*> | \{\{.* | \{[A-Za-z_]+\} | \[[a-z\ ]+\]?
        | [A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*_[A-Z][A-Z0-9]*(?:_[0-9]{1,2})? | \w{0,8}(?:\*{3,}|•{3,}|[xX]{4,})\w{0,4} | \w{0,8}(?:\.{3}|…)
        | (?:op|vault|https?)://.* | @Microsoft\.KeyVault.* | (?:process\.env|os\.environ|secrets|env|var)[.\[].* )$",
    )
});

/// Words of a remark about a password, as in "Password: kept in the vault".
const REMARK_WORDS: &str = "a after always an all and any ask at by do empty every expires false for forbidden from held in is it kept may must n/a na \
    never no none not null of on only optional or our passwordless per read same see sent set string tbd the their this to todo true under \
    unknown unset use via we with yes your";
const PLACES: &[&str] =
    &["vault", "keyvault", "manager", "1password", "keepass", "bitwarden", "lastpass", "keychain"];

pub(super) fn find(text: &str) -> impl Iterator<Item = Hit> {
    // A long value is read once, however many labels it contains.
    let mut read_to = 0;
    LABEL.captures_iter(text).filter_map(move |label| {
        let whole = label.get(0)?;
        let before = shortly_before(text, whole.start());
        if whole.start() < read_to || continues_a_word(before, &label["word"]) {
            return None;
        }
        let value = Value::at(text, whole.end())?;
        if value.text.len() > 256 {
            read_to = value.range.end;
        }
        let kind =
            if label.name("password").is_some() { Kind::Password } else { Kind::LabelledSecret };
        Some((secret_in(&value, &label, before, text)?, kind))
    })
}

fn secret_in(value: &Value, label: &Captures, before: &str, text: &str) -> Option<Range<usize>> {
    // In "`pwd:`, `pass:`" the quote closes the label, and opens no value.
    let closes_label =
        value.quote.is_some_and(|quote| before.ends_with(quote) && !label[0].contains(quote))
            && !value.text.starts_with(char::is_alphanumeric);
    let qualifier = label.name("qualifier").map(|found| found.as_str());
    if closes_label || is_stand_in(value.text) || qualifier.is_some_and(|it| ABOUT_IT.is_match(it))
    {
        return None;
    }
    let is_flag =
        before.rsplit(char::is_whitespace).next().is_some_and(|word| word.starts_with("--"));
    let is_assigned = label.name("sign").is_some() || is_flag;
    let is_bare_pass = label["word"].eq_ignore_ascii_case("pass");
    let is_ordinal_pass = is_bare_pass
        && before.strip_suffix(' ').is_some_and(|words| words.ends_with(char::is_alphabetic));
    let is_count = is_bare_pass && value.text.len() < 4 && value.text.parse::<u16>().is_ok();
    let is_plain_label =
        !is_count && qualifier.is_none() && label.name("next_line").is_none() && !is_ordinal_pass;
    let is_secret = match (label.name("password").is_some(), is_assigned) {
        (true, true) if is_plain_label => return password_in(value, text),
        (true, true) => looks_chosen(value.text),
        // In a sentence or a table, the next word is usually just the next word.
        (true, false) => !is_bare_pass && looks_chosen(value.text),
        (false, true) => {
            looks_issued(value.text)
                || (looks_chosen(value.text)
                    && value.text.starts_with(char::is_uppercase)
                    && !value.text.contains('-'))
        }
        (false, false) => value.text.len() >= 16 && looks_issued(value.text),
    };
    is_secret.then(|| value.range.clone())
}

/// "bypass" and "compass" are no labels; `dbPass`, `DB_PASS` and `PGPASSWORD` are.
fn continues_a_word(before: &str, word: &str) -> bool {
    let starts_a_hump = word == "Pass" && before.ends_with(char::is_lowercase);
    word.eq_ignore_ascii_case("pass") && before.ends_with(char::is_alphabetic) && !starts_a_hump
}

/// One word, or all that stands in quotes or angle brackets.
struct Value<'a> {
    text: &'a str,
    range: Range<usize>,
    quote: Option<char>,
}

impl<'a> Value<'a> {
    fn at(source: &'a str, start: usize) -> Option<Self> {
        let rest = &source[start..];
        let first = rest.chars().next()?;
        let found =
            |range: Range<usize>, quote| Some(Self { text: &source[range.clone()], range, quote });
        if "\"'`".contains(first)
            && let Some(length) = rest[1..].find([first, '\n'])
        {
            return found(start + 1..start + 1 + length, Some(first)).filter(|_| length > 0);
        }
        let nearby = &rest[..rest.floor_char_boundary(80)];
        if let Some(end) =
            nearby.find(['>', '\n']).filter(|&end| first == '<' && nearby[end..].starts_with('>'))
        {
            return found(start..start + end + 1, None);
        }
        let word = rest.split(char::is_whitespace).next()?;
        let word = if word.ends_with("...") {
            word
        } else {
            word.trim_end_matches([',', ';', '.', '`', '"', '\'', ')', '|'])
        };
        let word = word.strip_suffix("**").filter(|bare| !bare.ends_with('*')).unwrap_or(word);
        found(start..start + word.len(), None).filter(|_| {
            word.contains(char::is_alphanumeric)
                || word.matches(['!', '@', '#', '$', '%', '^', '&']).count() > 3
        })
    }
}

/// After a plain `password:` anything is the password, unless it reads as a remark.
fn password_in(value: &Value, text: &str) -> Option<Range<usize>> {
    let bare = |word: &str| word.trim_matches(['(', '_', '*']).to_lowercase();
    let is_place = |word: &str| PLACES.contains(&bare(word).as_str());
    let is_remark_word = |word: &str| {
        let word = bare(word);
        REMARK_WORDS.split(' ').any(|known| known == word)
            || (word.ends_with("ed") && is_word(&word) && word.len() > 5)
    };
    if value.quote.is_some() {
        let is_remark = is_remark_word(value.text) || value.text.split(' ').any(is_place);
        return (!is_remark).then(|| value.range.clone());
    }
    if !is_word(value.text.trim_matches(['(', '_', '*']))
        && !is_remark_word(value.text)
        && !is_place(value.text)
    {
        return Some(value.range.clone());
    }

    let next = |word: &Value| {
        let gap =
            text[word.range.end..].find(|c: char| !" ,".contains(c)).filter(|&gap| gap > 0)?;
        Value::at(text, word.range.end + gap)
    };
    let words: Vec<Value> =
        std::iter::successors(Value::at(text, value.range.start), next).take(WORDS_READ).collect();
    if words.iter().any(|word| is_place(word.text)) {
        return None;
    }
    if let Some(chosen) =
        words.iter().find(|word| looks_chosen(word.text) && !is_stand_in(word.text))
    {
        return Some(chosen.range.clone());
    }
    // Nothing but plain words, and none that holds a sentence together: a passphrase.
    let is_prose = words
        .iter()
        .any(|word| is_remark_word(word.text) || (words.len() > 1 && word.text.ends_with("ly")));
    (!is_prose).then_some(value.range.start..words.last()?.range.end)
}

/// Letters as a person writes a word, not `xKqpZt`.
fn is_word(word: &str) -> bool {
    word.chars().all(|c| c.is_alphabetic() || c == '-')
        && !word.chars().skip(1).any(char::is_uppercase)
}

/// A variable, a placeholder, a masked value or a pointer to where the secret is kept.
pub(super) fn is_stand_in(value: &str) -> bool {
    STAND_IN.is_match(value)
}

/// Letters with digits or symbols, as password rules demand.
fn looks_chosen(value: &str) -> bool {
    value.len() >= 6
        && value.contains(char::is_alphabetic)
        && value.contains(|c: char| c.is_ascii_digit() || "!#$%^&+=?".contains(c))
        && !value.contains(['/', ' '])
        && !value.starts_with('(')
        && (value.contains(char::is_uppercase) || !value.contains('-'))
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
