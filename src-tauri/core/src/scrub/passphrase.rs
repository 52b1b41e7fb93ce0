//! Tells "Password: purple monkey dishwasher" from "Password: kept in the vault".

use std::ops::Range;

use super::judge::Call::{self, Harmless};
use super::judge::{Link, WORDS_READ, call};
use super::value::Value;
use super::vocabulary::{Role, describes, is_known, pieces, role};

/// Plain words are the password unless they read as a remark about it.
pub(super) fn passphrase(text: &str, value: &Value, link: Link, range: &mut Range<usize>) -> Call {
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
