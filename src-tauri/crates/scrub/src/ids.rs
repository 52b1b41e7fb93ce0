//! GUIDs and hex that the words around them declare to be an id, though a secret's label is nearer.

use std::ops::Range;

use super::nearby::shortly_after;
use super::vocabulary::{Role, pieces, role};

const REACH: usize = 100;

/// "The id of the secret is …", "Secret ID (prod): …" and "Secret: … (its id)", but not "Client id
/// and secret: …".
pub(super) fn is_called_an_id(text: &str, value: &Range<usize>) -> bool {
    let before = &text[text.ceil_char_boundary(value.start.saturating_sub(REACH))..value.start];
    let after = &text[value.end..text.floor_char_boundary(value.end + REACH)];
    announces_an_id(before) || recalls_an_id(after)
}

fn announces_an_id(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '`', '"', '\'', '*', ':', '=', '|']);
    let before = before.strip_suffix(" is").unwrap_or(before);
    let mut clause = before.rsplit(['\n', ',', ';', ':', '=', '|', '.']).next().unwrap_or_default();
    if let Some((start, _remark)) = clause.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
        clause = start;
    }
    let clause = clause.to_ascii_lowercase();
    let words: Vec<&str> = pieces(&clause).collect();
    let Some(id) = words.iter().rposition(|word| is_id_word(word)) else { return false };
    match &words[id + 1..] {
        [] => true,
        ["of" | "for", rest @ ..] => {
            !rest.iter().any(|word| matches!(*word, "and" | "is" | "with"))
        }
        _ => false,
    }
}

/// "… (its id)" and "… is the connection's id."
fn recalls_an_id(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '`', '"', '*']);
    let Some(rest) = after.strip_prefix('(').or(after.strip_prefix("is ")) else { return false };
    let remark = rest.split([')', ',', ';', '.', '\n']).next().unwrap_or_default();
    // "… (same as the id)"
    let is_about_another = |word: &str| {
        let may_lead =
            "a an the its their this that it is s only just".split(' ').any(|it| it == word);
        word == "see" || (role(word) == Some(Role::Glue) && !may_lead && !is_id_word(word))
    };
    pieces(remark).last().is_some_and(is_id_word)
        && !remark.contains(|c: char| c.is_ascii_digit())
        && !pieces(remark).any(is_about_another)
}

fn is_id_word(word: &str) -> bool {
    ["id", "identifier", "guid", "uuid", "keyid"].iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Power Platform names a connection by 32 hex digits, often after its connector: `shared_sql`.
pub(super) fn speaks_of_connection(words: &str) -> bool {
    let has_connector = words.contains("shared_") || words.contains("shared-");
    let words = words.to_ascii_lowercase();
    (words.contains("connection") && !words.contains("string"))
        || (has_connector && !words.contains("access"))
}

/// Whether this hex could be a connection's id, going by its length and by what follows it.
pub(super) fn fits_connection_id(text: &str, hex: &Range<usize>) -> bool {
    let after = shortly_after(text, hex.end).trim_start_matches(['`', '"', '*']);
    let uses = [" to auth", " for auth", " to sign", " to log", " as "];
    hex.len() == 32 && !uses.iter().any(|it| after.starts_with(it))
}
