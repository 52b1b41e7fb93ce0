//! Values after "secret", "token" or "API key". Machines issue these, so a real one looks random.

use super::passphrase::{is_made_up_key, is_unknown_phrase};
use super::scales::Distance::{self, *};
use super::scales::Suspicion::{self, Harmless, Secret};
use crate::text::vocabulary::is_known;
use crate::text::{is_any_case_of, is_hex, is_jumbled, pieces};
use crate::value::names::{is_term, is_typical_password};
use crate::value::{Shape, Value, is_strong};

pub(super) fn assess(value: &Value, shape: Shape, distance: Distance) -> Suspicion {
    let length = value.text.len();
    match shape {
        Shape::Random => match distance {
            Assigned => Secret,
            Field | Said => Suspicion::of(length >= 16, length >= 10 || !is_hex(value.text)),
            Adjacent => Suspicion::of(length >= 20, length >= 14),
            Introduced | Near => Suspicion::doubtful_if(length >= 16),
        },
        Shape::Symbols if is_strong(value.text) => Suspicion::of(distance <= Said, true),
        Shape::Guid => {
            // A GUID after "secret" is nearly always its id. Some keys and tokens are GUIDs.
            let before = value.source[..value.range.start].trim_end_matches([' ', '`', '"']);
            let is_key = ["token", "API key", "api key"].iter().any(|it| before.ends_with(it));
            Suspicion::of(distance == Assigned, distance <= Said || is_key)
        }
        Shape::Number => Suspicion::doubtful_if(distance <= Said && length >= 18),
        Shape::Mixed if distance <= Said && !is_term(value.text) => {
            let fewest_words = if distance == Assigned { 2 } else { 3 };
            let is_phrase = is_unknown_phrase(value.text, fewest_words);
            Suspicion::doubtful_if(is_phrase || looks_chosen(value.text))
        }
        Shape::Words if distance <= Field => {
            let is_setting = distance == Assigned || follows_setting(value);
            let is_made_up = is_setting && is_made_up_key(value.text);
            Suspicion::doubtful_if(is_made_up || is_unknown_phrase(value.text, 3))
        }
        _ => Harmless,
    }
}

/// `Walrus2024`, but not `deploy-token-2024`, which is a key's name.
fn looks_chosen(value: &str) -> bool {
    let is_unbroken = value.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_dense = value.len() >= 12 && (is_unbroken || is_jumbled(value));
    let is_name = pieces(value).filter(|it| it.len() > 2 && is_known(it)).count() > 1;
    !is_name && (is_dense || (value.len() >= 8 && is_typical_password(value)))
}

/// `client_secret: …` is a setting. "Client secret: …" is as often followed by the secret's name.
fn follows_setting(value: &Value) -> bool {
    const SETTINGS: &str = "*clientsecret|*appsecret|*apisecret|*apikey|*secretkey|*accesskey|\
        *apitoken|*accesstoken|*authtoken";
    let before = value.before().trim_end_matches([' ', ':', '"', '\'']);
    is_any_case_of(SETTINGS, &before.replace(['_', '-'], ""))
}
