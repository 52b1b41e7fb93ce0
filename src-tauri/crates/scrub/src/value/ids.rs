//! Ids and other values that look like a secret, but are made to be seen.

use std::ops::Range;

use remit_model::is_one_of;

use crate::text::vocabulary::is_glue;
use crate::text::{has_digit, is_any_case_of, pieces, shortly_after, text_after, text_before};

const REACH: usize = 100;
/// How hashes, public keys, certificates and some vendors' ids start.
const PUBLIC_STARTS: &str = "sha1-*|sha256-*|sha384-*|sha512-*|AAAAB3Nza*|AAAAC3Nza*|AAAAE2Vj*|\
    pk_live_*|pk_test_*|age1*|ocid1.*|MIIBIjANBg*|amzn1.application*";

pub(crate) fn is_public(value: &str) -> bool {
    is_one_of(PUBLIC_STARTS, value)
}

/// "The id of the secret is …", "Secret ID (prod): …" and "Secret: … (its id)", but not "Client id
/// and secret: …".
pub(crate) fn is_called_an_id(text: &str, value: &Range<usize>) -> bool {
    announces_an_id(text_before(text, value.start, REACH))
        || recalls_an_id(text_after(text, value.end, REACH))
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
        let may_lead = is_one_of("a|an|the|its|their|this|that|it|is|s|only|just", word);
        word == "see" || (is_glue(word) && !may_lead && !is_id_word(word))
    };
    pieces(remark).last().is_some_and(is_id_word)
        && !has_digit(remark)
        && !pieces(remark).any(is_about_another)
}

fn is_id_word(word: &str) -> bool {
    is_any_case_of("id|identifier|guid|uuid|keyid", word)
}

/// Power Platform names a connection by 32 hex digits, often after its connector: `shared_sql`.
pub(crate) fn speaks_of_connection(words: &str) -> bool {
    let has_connector = words.contains("shared_") || words.contains("shared-");
    let words = words.to_ascii_lowercase();
    (words.contains("connection") && !words.contains("string"))
        || (has_connector && !words.contains("access"))
}

/// Whether this hex could be a connection's id, going by its length and by what follows it.
pub(crate) fn fits_connection_id(text: &str, hex: &Range<usize>) -> bool {
    let after = shortly_after(text, hex.end).trim_start_matches(['`', '"', '*']);
    hex.len() == 32 && !is_one_of(" to auth*| for auth*| to sign*| to log*| as *", after)
}
