//! Decides from a label, a value's shape and what joins them.
//!
//! A refusal has no override, so it needs a clear case. A doubtful one is redacted instead.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::demo::is_demo;
use super::ids::is_called_an_id;
use super::labels::Class;
use super::letters::{Sorts, is_hex, is_jumbled};
use super::nearby::{shortly_after, shortly_before};
use super::passphrase::{is_made_up_key, is_made_up_literal, passphrase};
use super::pointers::is_doubtful_pointer;
use super::products::is_product;
use super::random::is_open;
use super::value::{Shape, Value, is_strong};
use super::vocabulary::{is_known, pieces};
use super::{Hit, Kind};

/// How many words a passphrase is judged by.
pub(super) const WORDS_READ: usize = 8;

/// From the tightest to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// In a program's syntax: `NAME=value`, JSON, XML, a flag.
    Assigned,
    /// After a colon or in a cell, where a remark may stand too.
    Field,
    /// "The password for the database is …"
    Said,
    /// The very next word.
    Adjacent,
    /// Later in the line, after a word that introduces a value.
    Introduced,
    Near,
}

pub(super) enum Call {
    Secret,
    Doubtful,
    Harmless,
}
use Call::{Doubtful, Harmless, Secret};

pub(super) fn call(is_secret: bool, is_doubtful: bool) -> Call {
    match (is_secret, is_doubtful) {
        (true, _) => Secret,
        (_, true) => Doubtful,
        _ => Harmless,
    }
}

pub(super) fn judge(text: &str, value: &Value, class: Class, link: Link) -> Option<Hit> {
    let shortest = match class {
        Class::Password | Class::Pin => 2,
        // Away from such a label, only symbols or length can give a value away.
        Class::Secret | Class::Weak
            if (class == Class::Weak || link > Link::Said)
                && !Sorts::of(value.text.as_bytes()).any(Sorts::SYMBOL) =>
        {
            14
        }
        _ => 6,
    };
    if value.text.len() < shortest {
        return None;
    }
    let shape = value.shape();
    let mut range = value.range.clone();
    let length = value.text.len();
    let (call, kind) = match (class, shape) {
        (Class::Password, _) if link <= Link::Said && is_doubtful_pointer(value.text) => {
            (Doubtful, Kind::Password)
        }
        (Class::Password, Shape::StandIn)
            if link == Link::Assigned && is_made_up_literal(text, value) =>
        {
            (Doubtful, Kind::Password)
        }
        (_, Shape::StandIn) => return None,
        _ if (shape == Shape::Guid || is_hex(value.text)) && is_called_an_id(text, &range) => {
            return None;
        }
        _ if is_product(value.text) && !is_offered_as_secret(text, value, class, link) => {
            return None;
        }
        (_, Shape::Random) if class != Class::Password && is_open(value.text) => return None,
        (Class::Password, Shape::Words) if link <= Link::Adjacent => {
            (passphrase(text, value, link, &mut range), Kind::Password)
        }
        (Class::Password, _) => (password(text, value, shape, link), Kind::Password),
        (Class::PasswordOrNot, Shape::Symbols | Shape::Random | Shape::Mixed) => {
            let link = if link <= Link::Field { Link::Said } else { link.max(Link::Introduced) };
            let is_id = match shape {
                Shape::Random => is_hex(value.text),
                Shape::Symbols => !is_strong(value.text),
                _ => !is_typical(value.text),
            };
            (if is_id { Harmless } else { password(text, value, shape, link) }, Kind::Password)
        }
        (Class::Pin, Shape::Number) => {
            let is_pin = length >= 4 && value.text.bytes().all(|it| it.is_ascii_digit());
            (call(is_pin && link <= Link::Field, is_pin && link <= Link::Adjacent), Kind::Password)
        }
        (Class::Bearer, Shape::Random) if link <= Link::Adjacent => (Secret, Kind::BearerToken),
        (Class::Bearer, Shape::Guid) => {
            let before = text[..range.start].trim_end_matches(' ');
            (call(before.ends_with("earer"), false), Kind::BearerToken)
        }
        (Class::Bearer, Shape::Mixed) if link <= Link::Adjacent && is_jumbled(value.text) => {
            (Secret, Kind::BearerToken)
        }
        (Class::Secret | Class::Bearer, _) => {
            (issued(text, value, shape, link), Kind::LabelledSecret)
        }
        (Class::Signature, Shape::Random) => {
            (call(link == Link::Assigned && length >= 16, false), Kind::SignedUrl)
        }
        (Class::Weak, Shape::Random) => {
            let shortest = if link <= Link::Adjacent { 16 } else { 20 };
            (call(false, length >= shortest), Kind::LabelledSecret)
        }
        (Class::Basic, _) if link <= Link::Adjacent && is_name_and_password(value.text) => {
            (Secret, Kind::BasicCredentials)
        }
        (Class::Basic, Shape::Random) if link == Link::Adjacent => {
            (call(length >= 16, false), Kind::BasicCredentials)
        }
        (Class::Weak | Class::Login | Class::Basic, Shape::Symbols) => {
            (call(false, is_strong(value.text)), Kind::Password)
        }
        (Class::Login, Shape::Random) => {
            let is_offered = link == Link::Introduced && length >= 10 && is_jumbled(value.text);
            (call(false, (is_offered || is_strong(value.text)) && length < 32), Kind::Password)
        }
        (Class::Login, Shape::Mixed) => {
            (call(false, is_used_to_sign_in(text, value) && is_typical(value.text)), Kind::Password)
        }
        _ => return None,
    };
    match call {
        Secret if is_demo(text, &range) => Some((range, Kind::PossibleSecret)),
        Secret => Some((range, kind)),
        Doubtful => Some((range, Kind::PossibleSecret)),
        Harmless => None,
    }
}

/// Even a product's name can be a password: "set the password to Windows2019".
fn is_offered_as_secret(text: &str, value: &Value, class: Class, link: Link) -> bool {
    let before = shortly_before(text, value.range.start).trim_end_matches(['`', '"', '*']);
    match class {
        Class::Password => {
            let after = shortly_after(text, value.range.end).trim_start_matches(['`', '"', '*']);
            link <= Link::Adjacent
                || [" to ", " is ", ": "].iter().any(|it| before.ends_with(it))
                || (before.to_ascii_lowercase().ends_with("use ") && after.starts_with(" as "))
        }
        // "Sign in as admin with …"
        Class::Login => before.contains("in as ") && before.ends_with(" with "),
        _ => link == Link::Assigned || (link == Link::Field && value.ends_clause(text)),
    }
}

/// "The admin user connects with …", unless it is a product that is on no list: that takes both
/// a verb such as "works" and a number that could be a version, as in "works with Otter7".
fn is_used_to_sign_in(text: &str, value: &Value) -> bool {
    const WORK: &str = "work integrat deal sync build built run compatible talk interact \
        communicat familiar deploys deployed host monitor test ship";
    let before = shortly_before(text, value.range.start).trim_end_matches(['`', '"']);
    let Some(before) = before.strip_suffix(" with ") else { return false };
    let mut last_words = before.rsplit(' ').take(2);
    let is_about_work = last_words.any(|word| WORK.split(' ').any(|stem| word.starts_with(stem)));
    !(is_about_work && has_version(value.text))
}

/// `Otter7`, `Otter360` and `Otter2Go`, but not `Otter2024` or `Otter77xQ`.
fn has_version(name: &str) -> bool {
    let from_number = name.trim_start_matches(char::is_alphabetic);
    let rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &from_number[..from_number.len() - rest.len()];
    let is_word = rest.chars().skip(1).all(char::is_lowercase)
        && (rest.len() <= 1 || rest.starts_with(char::is_uppercase));
    (number.len() <= 2 || matches!(number, "360" | "365")) && is_word
}

fn password(text: &str, value: &Value, shape: Shape, link: Link) -> Call {
    let length = value.text.len();
    let is_direct = link <= Link::Field;
    match shape {
        Shape::Symbols => {
            let is_strong = is_strong(value.text);
            call(is_direct || (is_strong && link < Link::Near), is_strong || link == Link::Said)
        }
        Shape::Random => {
            let is_long = length >= if is_hex(value.text) { 16 } else { 10 };
            call(link <= Link::Said || (link == Link::Adjacent && is_long), is_long)
        }
        Shape::Guid => call(is_direct, link == Link::Said),
        Shape::Number => {
            let is_whole = value.text.bytes().all(|it| it.is_ascii_digit());
            let is_code = (is_whole && length >= 4) || length >= 14;
            let is_alone = is_code && (link == Link::Assigned || value.ends_clause(text));
            call(is_alone && is_direct, is_alone && link <= Link::Adjacent && length >= 6)
        }
        // A term with more to it: `Dynamics365Fabrikam`, `2024Password`.
        Shape::Mixed if is_term(value.text) => {
            let has_name = pieces(value.text).skip(1).any(|it| it.len() > 4 && !is_known(it));
            let is_long = length > "1Password".len();
            call(false, is_long && (link == Link::Assigned || (is_direct && has_name)))
        }
        Shape::Mixed => {
            let is_alone = link == Link::Assigned || value.ends_clause(text);
            let is_typical = is_typical(value.text);
            if is_direct {
                let is_name = is_joined(value.text)
                    && value.text.contains(char::is_lowercase)
                    && pieces(value.text).any(is_known);
                let is_clear =
                    is_typical || (length > 4 && is_alone && !is_name && !is_ticket(value.text));
                call(is_clear, is_alone && (link == Link::Assigned || !is_resource(value.text)))
            } else {
                let is_phrase = || {
                    let is_set_off = (link == Link::Said && is_alone)
                        || value.is_quoted
                        || value.text.starts_with(char::is_uppercase);
                    let is_odd = is_set_off
                        && length >= 8
                        && !is_resource(value.text)
                        && !value.text.contains('/');
                    link <= Link::Adjacent && (is_odd || is_unknown_phrase(value.text, 2))
                };
                let is_offered = link < Link::Near || value.is_quoted;
                let is_clear = is_typical && link == Link::Said && is_alone;
                call(is_clear, (is_typical && is_offered) || is_phrase())
            }
        }
        Shape::Words | Shape::StandIn => Harmless,
    }
}

fn issued(text: &str, value: &Value, shape: Shape, link: Link) -> Call {
    let length = value.text.len();
    let is_direct = link <= Link::Field;
    match shape {
        Shape::Random => match link {
            Link::Assigned => Secret,
            Link::Field | Link::Said => call(length >= 16, length >= 10 || !is_hex(value.text)),
            Link::Adjacent => call(length >= 20, length >= 14),
            Link::Introduced | Link::Near => call(false, length >= 16),
        },
        Shape::Symbols => {
            let is_strong = is_strong(value.text);
            call(is_strong && link <= Link::Said, is_strong)
        }
        Shape::Guid => {
            // A GUID after "secret" is nearly always its id. Some keys and tokens are GUIDs.
            let before = text[..value.range.start].trim_end_matches([' ', '`', '"']);
            let is_key = ["token", "API key", "api key"].iter().any(|it| before.ends_with(it));
            call(link == Link::Assigned, link <= Link::Said || is_key)
        }
        Shape::Number => call(false, link <= Link::Said && length >= 18),
        Shape::Mixed if link <= Link::Said && !is_term(value.text) => {
            let is_unbroken =
                length >= 12 && value.text.bytes().all(|it| it.is_ascii_alphanumeric());
            let is_chosen = (is_typical(value.text) && length >= 8)
                || is_unbroken
                || (length >= 12 && is_jumbled(value.text));
            let is_name = pieces(value.text).filter(|it| it.len() > 2 && is_known(it)).count() > 1;
            call(
                false,
                (is_chosen && !is_name)
                    || is_unknown_phrase(value.text, if link == Link::Assigned { 2 } else { 3 }),
            )
        }
        Shape::Words => {
            let is_value = link == Link::Assigned || (is_direct && follows_setting(text, value));
            let is_made_up = is_value && is_made_up_key(value.text);
            call(false, is_made_up || (is_direct && is_unknown_phrase(value.text, 3)))
        }
        Shape::Mixed | Shape::StandIn => Harmless,
    }
}

/// `client_secret: …` is a setting. "Client secret: …" is as often followed by the secret's name.
fn follows_setting(text: &str, value: &Value) -> bool {
    const SETTINGS: &str = "clientsecret appsecret apisecret apikey secretkey accesskey apitoken \
        accesstoken authtoken";
    let before = shortly_before(text, value.range.start).trim_end_matches([' ', ':', '"', '\'']);
    let name = before.replace(['_', '-'], "").to_ascii_lowercase();
    SETTINGS.split(' ').any(|setting| name.ends_with(setting))
}

/// `Summer2024`, `hunter2`, `Blue-Horse7`; not `kv-prod-01` or `INC0012345`.
pub(super) fn is_typical(value: &str) -> bool {
    let is_capitalised = value.starts_with(char::is_uppercase);
    value.len() >= 6
        && value.chars().filter(|c| c.is_lowercase()).count() >= 2
        && !Sorts::of(value.as_bytes()).any(Sorts::SYNTAX | Sorts::SYMBOL)
        && (!is_joined(value) || (is_capitalised && !pieces(value).any(is_known)))
        && !is_term(value)
}

fn is_joined(value: &str) -> bool {
    value.contains(['-', '_', '.', '/'])
}

fn is_resource(value: &str) -> bool {
    is_ticket(value) || pieces(value).filter(|it| is_known(it)).count() > 1
}

fn is_ticket(value: &str) -> bool {
    value.contains('-') && !value.contains(char::is_lowercase) && pieces(value).count() == 1
}

/// `1Password`, `Argon2id`, `AES-256`, `90d`, `14-character`.
fn is_term(value: &str) -> bool {
    const STEMS: [&str; 26] = [
        "1password",
        "argon2",
        "oauth",
        "base64",
        "base32",
        "sha1",
        "sha2",
        "sha5",
        "sha-",
        "aes-",
        "aes1",
        "aes2",
        "fido2",
        "pbkdf2",
        "office365",
        "dynamics365",
        "microsoft365",
        "auth0",
        "ed25519",
        "rsa-",
        "x.509",
        "utf-8",
        "scram-",
        "iso27",
        "pkcs",
        "ntlmv",
    ];
    let starts_with = |stem: &&str| {
        value
            .as_bytes()
            .get(..stem.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(stem.as_bytes()))
    };
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || "-+<>=~.".contains(c));
    let is_amount =
        (1..=5).contains(&(value.len() - unit.len())) && (unit.len() < 3 || is_known(unit));
    value.len() < 4
        || (value.len() == 4 && !value.contains(char::is_lowercase))
        || is_amount
        || STEMS.iter().any(starts_with)
}

fn is_unknown_phrase(value: &str, fewest: usize) -> bool {
    let mut words = pieces(value).take(WORDS_READ);
    let count = words.try_fold(0, |count, it| (it.len() > 2 && !is_known(it)).then_some(count + 1));
    count.is_some_and(|count| count >= fewest) && !value.contains(['/', ' '])
}

fn is_name_and_password(encoded: &str) -> bool {
    let decoded = STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).unwrap_or_default();
    str::from_utf8(&decoded)
        .is_ok_and(|text| text.len() > 3 && text.contains(':') && !text.contains(char::is_control))
}
