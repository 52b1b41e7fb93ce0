//! Values after a password's label. People choose these, so one may look like anything.

use remit_model::is_one_of;

use super::passphrase::is_unknown_phrase;
use super::scales::Distance::{self, *};
use super::scales::Suspicion::{self, Harmless};
use crate::text::vocabulary::is_known;
use crate::text::{is_all_digits, is_hex, is_jumbled, pieces};
use crate::value::names::{is_joined, is_resource, is_term, is_ticket, is_typical_password};
use crate::value::{Shape, Value, is_strong};

pub(super) fn assess(value: &Value, shape: Shape, distance: Distance) -> Suspicion {
    let length = value.text.len();
    let is_direct = distance <= Field;
    let is_alone = distance == Assigned || value.ends_clause();
    match shape {
        Shape::Symbols if is_strong(value.text) => Suspicion::of(distance < Near, true),
        Shape::Symbols | Shape::Guid => Suspicion::of(is_direct, distance == Said),
        Shape::Random => {
            let is_long = length >= if is_hex(value.text) { 16 } else { 10 };
            Suspicion::of(distance <= Said || (distance == Adjacent && is_long), is_long)
        }
        Shape::Number => {
            let is_code = is_alone && (length >= 14 || (is_all_digits(value.text) && length >= 4));
            Suspicion::of(is_code && is_direct, is_code && distance <= Adjacent && length >= 6)
        }
        // A term with more to it: `Dynamics365Fabrikam`, `2024Password`.
        Shape::Mixed if is_term(value.text) => {
            let has_name = pieces(value.text).skip(1).any(|it| it.len() > 4 && !is_known(it));
            let is_long = length > "1Password".len();
            Suspicion::doubtful_if(is_long && (distance == Assigned || (is_direct && has_name)))
        }
        Shape::Mixed if is_direct => mixed_in_a_field(value.text, distance, is_alone),
        Shape::Mixed => mixed_in_a_sentence(value, distance, is_alone),
        Shape::Words | Shape::Placeholder => Harmless,
    }
}

/// `Password: Otter7` is a secret. `Password: sql-west-7` may be the name of one.
fn mixed_in_a_field(value: &str, distance: Distance, is_alone: bool) -> Suspicion {
    let is_name =
        is_joined(value) && value.contains(char::is_lowercase) && pieces(value).any(is_known);
    let is_unexplained = is_alone && value.len() > 4 && !is_name && !is_ticket(value);
    let is_doubtful = is_alone && (distance == Assigned || !is_resource(value));
    Suspicion::of(is_typical_password(value) || is_unexplained, is_doubtful)
}

/// Only "the password is Otter7." is clear. Elsewhere a sentence may as well name a server.
fn mixed_in_a_sentence(value: &Value, distance: Distance, is_alone: bool) -> Suspicion {
    let is_stated = distance == Said && is_alone;
    let is_typical = is_typical_password(value.text);
    let is_offered = is_typical && (distance < Near || value.is_quoted);
    let is_set_off = is_stated || value.is_quoted || value.text.starts_with(char::is_uppercase);
    let is_odd = is_set_off
        && value.text.len() >= 8
        && !is_resource(value.text)
        && !value.text.contains('/');
    let is_phrase = distance <= Adjacent && (is_odd || is_unknown_phrase(value.text, 2));
    Suspicion::of(is_typical && is_stated, is_offered || is_phrase)
}

/// After "second pass" or "password policy", the value must look like a password by itself, and it
/// counts as farther away than it is.
pub(super) fn after_ambiguous_label(value: &Value, shape: Shape, distance: Distance) -> Suspicion {
    let distance = if distance <= Field { Said } else { distance.max(Introduced) };
    if looks_like_password(value.text, shape) { assess(value, shape, distance) } else { Harmless }
}

pub(crate) fn looks_like_password(value: &str, shape: Shape) -> bool {
    match shape {
        Shape::Random => !is_hex(value),
        Shape::Symbols => is_strong(value),
        Shape::Mixed => is_typical_password(value),
        _ => false,
    }
}

/// After "user" or "sign in", the value is most often the account's name.
pub(super) fn after_login(value: &Value, shape: Shape, distance: Distance) -> Suspicion {
    let length = value.text.len();
    let is_offered = distance == Introduced && length >= 10 && is_jumbled(value.text);
    Suspicion::doubtful_if(match shape {
        Shape::Random => length < 32 && (is_offered || is_strong(value.text)),
        Shape::Mixed => is_used_to_sign_in(value) && is_typical_password(value.text),
        _ => false,
    })
}

/// "The admin user connects with …", unless it is a product that is on no list: that takes both
/// a verb such as "works" and a number that could be a version, as in "works with Otter7".
fn is_used_to_sign_in(value: &Value) -> bool {
    const WORK: &str = "work*|integrat*|deal*|sync*|build*|built*|run*|compatible*|talk*|interact*|\
        communicat*|familiar*|deploys*|deployed*|host*|monitor*|test*|ship*";
    let before = value.before().trim_end_matches(['`', '"']);
    let Some(before) = before.strip_suffix(" with ") else { return false };
    let is_about_work = before.rsplit(' ').take(2).any(|word| is_one_of(WORK, word));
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
