//! Tells "Password: purple monkey dishwasher" from "Password: kept in the vault".

use std::ops::Range;

use super::judge::Call::{self, Doubtful, Harmless};
use super::judge::{Link, WORDS_READ, call};
use super::nearby::shortly_before;
use super::value::Value;
use super::vocabulary::{Role, describes, is_known, is_placeholder_word, is_store, pieces, role};

/// Plain words are the password unless they read as a remark about it.
pub(super) fn passphrase(text: &str, value: &Value, link: Link, range: &mut Range<usize>) -> Call {
    match by_its_words(text, value, link, range) {
        Harmless if is_made_up_name(text, value, link) => {
            *range = value.range.clone();
            Doubtful
        }
        call => call,
    }
}

/// `FabrikamPassword`: the words of a remark, but joined as only a chosen value or a name is.
///
/// The tighter the link, the less it takes. After a colon, the value needs a word for a secret and
/// an unfamiliar one. After `=`, the unfamiliar word is enough. In a connection string, which holds
/// no variables, even `adminPassword` counts.
fn is_made_up_name(text: &str, value: &Value, link: Link) -> bool {
    let words: Vec<&str> = pieces(value.text).take(WORDS_READ).collect();
    let is_glue = |word: &&str| role(word) == Some(Role::Glue);
    let is_linked = link <= Link::Said || value.is_quoted;
    let is_name = value.text.chars().all(|c| c.is_alphabetic() || "-_.!&+' ".contains(c));
    if words.len() < 2 || !is_linked || !is_name || is_known(value.text) || is_store(value.text) {
        return false;
    }
    let has_unfamiliar = words.iter().any(|word| !is_known(word) && !is_placeholder_word(word));
    let has_label = words.iter().any(|word| is_word_for_secret(word));
    let is_capitalised = value.text.starts_with(char::is_uppercase);
    if value.text.contains(' ') {
        let is_short = words.len() <= 3 && !words.iter().any(is_glue);
        return link == Link::Assigned && is_short && has_label && has_unfamiliar;
    }
    if link != Link::Assigned {
        // `fab-sql-password` is more likely a vault's entry, and `token-based` a remark.
        let is_joined = !is_capitalised && value.text.contains(['-', '_']);
        let is_remark = value.text.contains('-') && value.text.ends_with("ed");
        return has_label && has_unfamiliar && !is_remark && !(is_joined && words.len() > 2);
    }
    if words.iter().any(|word| is_placeholder_word(word)) {
        return false;
    }

    has_unfamiliar
        || (!words.iter().any(is_glue) && (is_capitalised || is_in_connection_string(text, value)))
}

/// `…;Password=Fabrikam/Password` and ODBC's `…;Pwd={FabrikamPassword}`, which anywhere else would
/// be a path and a placeholder.
pub(super) fn is_made_up_literal(text: &str, value: &Value) -> bool {
    let name = value.text.trim_start_matches(['{', '!']);
    let letters = name.replace(['/', ':', '(', ')', '}'], "");
    is_in_connection_string(text, value)
        && name.starts_with(char::is_uppercase)
        && !pieces(name).next().is_some_and(is_known)
        && is_made_up_key(&letters)
}

fn is_in_connection_string(text: &str, value: &Value) -> bool {
    let before = shortly_before(text, value.range.start);
    before.rsplit_once(';').is_some_and(|(_, field)| field.len() < 16 && !field.contains('\n'))
}

/// `ClientSecret=FabrikamSecret`, where a machine should have issued the value.
pub(super) fn is_made_up_key(value: &str) -> bool {
    let words = || pieces(value).take(WORDS_READ);
    value.chars().all(char::is_alphabetic)
        && words().any(is_word_for_secret)
        && words().any(|word| !is_known(word) && !describes(word))
        && !words().any(is_placeholder_word)
}

fn is_word_for_secret(word: &str) -> bool {
    const WORDS: &str = "password passwort kennwort wachtwoord passwd pass pwd pw secret key token \
        login admin prod";
    WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

fn by_its_words(text: &str, value: &Value, link: Link, range: &mut Range<usize>) -> Call {
    if !value.is_quoted && link != Link::Assigned {
        let is_in_word = |it: &u8| it.is_ascii_alphanumeric() || (0x80..0xe0).contains(it);
        for _ in 0..WORDS_READ {
            let Some(rest) = text[range.end..].strip_prefix(' ') else { break };
            let length = rest.floor_char_boundary(rest.bytes().take_while(is_in_word).count());
            if length == 0 || rest[length..].starts_with([':', '=']) {
                break;
            }
            range.end += 1 + length;
        }
    }
    let phrase = &text[range.clone()];
    if phrase.bytes().skip(1).any(|it| it.is_ascii_uppercase()) && is_known(phrase) {
        return Harmless;
    }
    let (mut count, mut glue, mut topic) = (0, 0, 0);
    for word in pieces(phrase).take(WORDS_READ) {
        count += 1;
        match role(word) {
            Some(Role::Glue) => glue += 1,
            Some(_) => topic += 1,
            None => topic += usize::from(describes(word)),
        }
        if glue + topic > 2 {
            return Harmless;
        }
    }
    // The word lists cover the Latin script only.
    if phrase.chars().any(|c| c > '\u{24f}') {
        return call(false, link == Link::Assigned);
    }
    let known = glue + topic;
    let is_spaced = phrase.contains(' ');
    let is_set_off = value.is_quoted || !is_spaced;
    // Joined like a passphrase, and not the name of the place where one is kept.
    let is_set_phrase = !is_spaced
        && glue == 0
        && known < count
        && phrase.contains('-')
        && !["pass", "pw", "secret", "vault", "admin", "manage"]
            .iter()
            .any(|it| phrase.contains(it));
    let is_mostly_unknown =
        count >= 3 && known * 3 <= count && (is_set_off || glue == 0 || (count >= 4 && known == 1));
    if link > Link::Field {
        let is_long = if is_set_off {
            count >= 3
        } else {
            count >= 4 && link == Link::Said && (glue == 0 || count > 4)
        };
        let is_offered = value.is_quoted
            && ((link == Link::Said && known == 0) || (is_set_phrase && count >= 3));
        return call(false, (is_long && is_mostly_unknown) || is_offered);
    }
    let is_cut_short = text[range.end..].starts_with([':', '(']) && !value.is_quoted;
    match count {
        _ if is_cut_short => Harmless,
        1 => {
            let is_default = ["admin", "root", "guest"].contains(&phrase);
            let is_word = known == 0 && phrase.len() > 3;
            let is_example = phrase.eq_ignore_ascii_case("changeme") || phrase.starts_with("your");
            call(
                is_default || (is_word && !is_example),
                is_word || (known == 0 && link == Link::Assigned),
            )
        }
        2 => {
            let is_chosen = known == 0 && (is_set_off || !phrase.contains(char::is_uppercase));
            call(
                is_chosen && link == Link::Assigned,
                is_chosen || (link == Link::Assigned && is_set_phrase),
            )
        }
        _ => {
            let is_plain =
                is_set_off || phrase.bytes().all(|it| it == b' ' || it.is_ascii_lowercase());
            let is_quotation = value.is_quoted && topic == 0 && glue * 3 < count;
            let is_long = count >= 4 || is_set_off || known == 0;
            call(
                (known == 0 && is_plain) || is_quotation,
                (is_mostly_unknown && is_long)
                    || (count >= 4 && (is_set_phrase || (value.is_quoted && glue <= 1))),
            )
        }
    }
}
