//! Tells "Password: purple monkey dishwasher" from "Password: kept in the vault".

use std::ops::Range;

use super::scales::Distance::{self, *};
use super::scales::Suspicion::{self, Doubtful, Harmless};
use crate::text::vocabulary::{describes, is_glue, is_known, is_store, look_up};
use crate::text::{is_any_case_of, pieces};
use crate::value::Value;

/// How many of a passphrase's words count.
const WORDS_READ: usize = 8;

/// Plain words are the password unless they read as a remark about it. `range` grows to hold the
/// words that follow a value without quotes.
pub(super) fn assess(value: &Value, distance: Distance, range: &mut Range<usize>) -> Suspicion {
    if !value.is_quoted && distance != Assigned {
        range.end = end_of_words(value.source, range.end);
    }
    match by_its_words(value, range, distance) {
        Harmless if is_made_up_name(value, distance) => {
            *range = value.range.clone();
            Doubtful
        }
        suspicion => suspicion,
    }
}

/// Past the next few words, but not into the next field.
fn end_of_words(text: &str, mut end: usize) -> usize {
    let is_in_word = |c: &char| c.is_ascii_alphanumeric() || ('\u{80}'..'\u{800}').contains(c);
    for _ in 0..WORDS_READ {
        let Some(rest) = text[end..].strip_prefix(' ') else { break };
        let length: usize = rest.chars().take_while(is_in_word).map(char::len_utf8).sum();
        if length == 0 || rest[length..].starts_with([':', '=']) {
            break;
        }
        end += 1 + length;
    }
    end
}

/// Counts the words that a remark would use. The more there are, and the farther the label is, the
/// longer the phrase must be. It knows no grammar, so a passphrase that is a sentence passes.
fn by_its_words(value: &Value, range: &Range<usize>, distance: Distance) -> Suspicion {
    let Value { source: text, is_quoted, .. } = *value;
    let phrase = &text[range.clone()];
    let words = || pieces(phrase).take(WORDS_READ);
    let count = words().count();
    let glue = words().filter(|word| is_glue(word)).count();
    let familiar = words().filter(|word| is_known(word) || describes(word)).count();
    // `KeePass`
    let is_brand = phrase.bytes().skip(1).any(|it| it.is_ascii_uppercase()) && is_known(phrase);
    if is_brand || familiar > 2 {
        return Harmless;
    }
    // The word lists cover the Latin script only.
    if phrase.chars().any(|c| c > '\u{24f}') {
        return Suspicion::doubtful_if(distance == Assigned);
    }

    let is_spaced = phrase.contains(' ');
    let is_set_off = is_quoted || !is_spaced;
    let names_a_store =
        ["pass", "pw", "secret", "vault", "admin", "manage"].iter().any(|it| phrase.contains(it));
    let is_hyphenated =
        !is_spaced && phrase.contains('-') && glue == 0 && familiar < count && !names_a_store;
    let is_no_sentence = is_set_off || glue == 0 || (count >= 4 && familiar == 1);
    let is_mostly_unknown = count >= 3 && familiar * 3 <= count && is_no_sentence;
    if distance > Field {
        let is_long = is_set_off || (distance == Said && (count > 4 || (count == 4 && glue == 0)));
        let is_offered = (distance == Said && familiar == 0) || (is_hyphenated && count >= 3);
        return Suspicion::doubtful_if((is_long && is_mostly_unknown) || (is_quoted && is_offered));
    }
    // Another label, or a function's name.
    if !is_quoted && text[range.end..].starts_with([':', '(']) {
        return Harmless;
    }
    let is_assigned = distance == Assigned;
    match count {
        1 if ["admin", "root", "guest"].contains(&phrase) => Suspicion::Secret,
        1 if familiar > 0 => Harmless,
        1 => {
            let is_example = phrase.eq_ignore_ascii_case("changeme") || phrase.starts_with("your");
            Suspicion::of(phrase.len() > 3 && !is_example, phrase.len() > 3 || is_assigned)
        }
        2 => {
            let is_chosen = familiar == 0 && (is_set_off || !phrase.contains(char::is_uppercase));
            Suspicion::of(is_chosen && is_assigned, is_chosen || (is_assigned && is_hyphenated))
        }
        _ => {
            let is_lower_case = phrase.bytes().all(|it| it == b' ' || it.is_ascii_lowercase());
            let is_chosen = familiar == 0 && (is_set_off || is_lower_case);
            let is_quotation = is_quoted && familiar == glue && glue * 3 < count;
            let is_odd = is_mostly_unknown && (count >= 4 || is_set_off || familiar == 0);
            let is_long_phrase = count >= 4 && (is_hyphenated || (is_quoted && glue <= 1));
            Suspicion::of(is_chosen || is_quotation, is_odd || is_long_phrase)
        }
    }
}

/// `FabrikamPassword`: the words of a remark, but joined as only a chosen value or a name is.
///
/// The closer the label, the less it takes. After a colon, the value needs a word for a secret and
/// an unfamiliar one. After `=`, the unfamiliar word is enough. In a connection string, which holds
/// no variables, even `adminPassword` counts.
fn is_made_up_name(value: &Value, distance: Distance) -> bool {
    let words: Vec<&str> = pieces(value.text).take(WORDS_READ).collect();
    let has_glue = words.iter().any(|word| is_glue(word));
    let is_close = distance <= Said || value.is_quoted;
    let is_name = value.text.chars().all(|c| c.is_alphabetic() || "-_.!&+' ".contains(c));
    if words.len() < 2 || !is_close || !is_name || is_known(value.text) || is_store(value.text) {
        return false;
    }
    let has_unfamiliar = words.iter().any(|word| !is_known(word) && !look_up(word).is_placeholder);
    let has_label = words.iter().any(|word| is_word_for_secret(word));
    let is_capitalised = value.text.starts_with(char::is_uppercase);
    if value.text.contains(' ') {
        let is_short = words.len() <= 3 && !has_glue;
        return distance == Assigned && is_short && has_label && has_unfamiliar;
    }
    if distance != Assigned {
        // `fab-sql-password` is more likely a vault's entry, and `token-based` a remark.
        let is_joined = !is_capitalised && value.text.contains(['-', '_']);
        let is_remark = value.text.contains('-') && value.text.ends_with("ed");
        return has_label && has_unfamiliar && !is_remark && !(is_joined && words.len() > 2);
    }
    if words.iter().any(|word| look_up(word).is_placeholder) {
        return false;
    }
    has_unfamiliar || (!has_glue && (is_capitalised || is_in_connection_string(value)))
}

/// `…;Password=Fabrikam/Password` and ODBC's `…;Pwd={FabrikamPassword}`, which anywhere else would
/// be a path and a placeholder.
pub(super) fn is_made_up_literal(value: &Value) -> bool {
    let name = value.text.trim_start_matches(['{', '!']);
    let letters = name.replace(['/', ':', '(', ')', '}'], "");
    is_in_connection_string(value)
        && name.starts_with(char::is_uppercase)
        && !pieces(name).next().is_some_and(is_known)
        && is_made_up_key(&letters)
}

fn is_in_connection_string(value: &Value) -> bool {
    let before = value.before();
    before.rsplit_once(';').is_some_and(|(_, field)| field.len() < 16 && !field.contains('\n'))
}

/// `ClientSecret=FabrikamSecret`, where a machine should have issued the value.
pub(super) fn is_made_up_key(value: &str) -> bool {
    let words = || pieces(value).take(WORDS_READ);
    value.chars().all(char::is_alphabetic)
        && words().any(is_word_for_secret)
        && words().any(|word| !is_known(word) && !describes(word))
        && !words().any(|word| look_up(word).is_placeholder)
}

/// `purple-monkey-7`: at least so many words, joined, and none of them familiar.
pub(super) fn is_unknown_phrase(value: &str, fewest: usize) -> bool {
    let words = || pieces(value).take(WORDS_READ);
    let are_unknown = words().all(|word| word.len() > 2 && !is_known(word));
    are_unknown && words().count() >= fewest && !value.contains(['/', ' '])
}

fn is_word_for_secret(word: &str) -> bool {
    const WORDS: &str = "password|passwort|kennwort|wachtwoord|passwd|pass|pwd|pw|secret|key|\
        token|login|admin|prod";
    is_any_case_of(WORDS, word)
}
