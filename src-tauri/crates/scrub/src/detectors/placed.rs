//! Secrets that only their place gives away, outside a command line.

use std::sync::LazyLock;

use crate::assess::{Distance, assess};
use crate::finding::{Hit, Kind};
use crate::labels::LabelKind;
use crate::text::{GUID_LENGTH, Keywords, skip, starts_with_guid, text_after, text_before};
use crate::value::Value;

/// Is given the text, and where a keyword ends in it.
type Rule = fn(&str, usize) -> Option<Hit>;

const RULES: [(&str, Rule); 4] = [
    ("NetworkCredential|X509Certificate2|PasswordAuthentication|HTTPBasicAuth", second_argument),
    ("UsernamePasswordCredentials|HttpNtlmAuth|BasicCredentials", second_argument),
    ("secret|Secret|SECRET", approle_secret_id),
    ("/meet/", meeting_passcode),
];
const REACH: usize = 200;

static KEYWORDS: LazyLock<Keywords<Rule>> = LazyLock::new(|| {
    let words = RULES.iter().flat_map(|&(words, rule)| words.split('|').map(move |it| (it, rule)));
    Keywords::new(words, false)
});

pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    hits.extend(KEYWORDS.find(text).filter_map(|(word, rule)| rule(text, word.end)));
}

/// `NetworkCredential("ann", "…")`, also in PowerShell's ways. Only a literal counts.
fn second_argument(text: &str, name_end: usize) -> Option<Hit> {
    let after = text_after(text, name_end, REACH);
    let opens = ["(", " (", "]::new(", " -ArgumentList "];
    let arguments = opens.iter().find_map(|open| after.strip_prefix(open))?;
    let (first, rest) = arguments.split_once(',')?;
    let is_closed = first.matches(')').count() > first.matches('(').count();
    let second = rest.trim_ascii_start();
    if is_closed || first.trim_ascii_start().contains('\n') || !second.starts_with(['"', '\'']) {
        return None;
    }
    let value = Value::at(text, name_end + after.len() - second.len());
    assess(&value, LabelKind::Password, Distance::Assigned)
}

/// HashiCorp Vault's AppRole calls its password a "secret id". Entra's secret id is only an id, so
/// the text nearby must show which is meant.
fn approle_secret_id(text: &str, word_end: usize) -> Option<Hit> {
    let after = text_after(text, word_end, REACH);
    let (id, rest) = skip(after, "_- ").split_at_checked(2)?;
    let rest = skip(rest, "\"'`*:=| ");
    let value = skip(rest.strip_prefix("is ").unwrap_or(rest), "`");
    if !id.eq_ignore_ascii_case("id") || !starts_with_guid(value) {
        return None;
    }
    let before = text_before(text, word_end, REACH);
    let nearby = [before, after].concat().to_ascii_lowercase().replace('-', "_");
    let is_variable = nearby.contains("vault_secret_id")
        && !nearby.contains("key_vault_secret_id")
        && !nearby.contains("keyvault_secret_id");
    let is_approle = ["approle", "role_id", "hashicorp"].iter().any(|it| nearby.contains(it));
    let start = word_end + after.len() - value.len();
    (is_variable || is_approle).then_some((start..start + GUID_LENGTH, Kind::PossibleSecret))
}

/// `https://teams.microsoft.com/meet/123?p=…` lets anybody into the meeting.
fn meeting_passcode(text: &str, path_end: usize) -> Option<Hit> {
    let after = text_after(text, path_end, REACH);
    let code = after.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("?p=")?;
    let length = code.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let start = path_end + after.len() - code.len();
    (length >= 6).then_some((start..start + length, Kind::PossibleSecret))
}
