//! Secrets that only their place gives away, outside a command line.

use memchr::memmem::find_iter;

use super::judge::{Link, judge};
use super::labels::Class;
use super::letters::{GUID_LENGTH, starts_with_guid};
use super::nearby::skip;
use super::value::Value;
use super::{Hit, Kind};

/// Their second argument is a password.
const CONSTRUCTORS: [&str; 7] = [
    "NetworkCredential",
    "X509Certificate2",
    "PasswordAuthentication",
    "UsernamePasswordCredentials",
    "HTTPBasicAuth",
    "HttpNtlmAuth",
    "BasicCredentials",
];
const REACH: usize = 200;

pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    let ends_of = |word: &'static str| find_iter(text.as_bytes(), word).map(|at| at + word.len());
    for name in CONSTRUCTORS {
        hits.extend(ends_of(name).filter_map(|end| second_argument(text, end)));
    }
    for word in ["secret", "Secret", "SECRET"] {
        hits.extend(ends_of(word).filter_map(|end| approle_secret_id(text, end)));
    }
    hits.extend(ends_of("/meet/").filter_map(|end| meeting_passcode(text, end)));
}

/// `NetworkCredential("ann", "…")`, also in PowerShell's ways. Only a literal counts.
fn second_argument(text: &str, name_end: usize) -> Option<Hit> {
    let after = &text[name_end..text.floor_char_boundary(name_end + REACH)];
    let opens = ["(", " (", "]::new(", " -ArgumentList "];
    let arguments = opens.iter().find_map(|open| after.strip_prefix(open))?;
    let (first, rest) = arguments.split_once(',')?;
    let is_closed = first.matches(')').count() > first.matches('(').count();
    let second = rest.trim_ascii_start();
    if is_closed || first.trim_ascii_start().contains('\n') || !second.starts_with(['"', '\'']) {
        return None;
    }
    let value = Value::at(text, name_end + after.len() - second.len());
    judge(text, &value, Class::Password, Link::Assigned)
}

/// HashiCorp Vault's AppRole calls its password a "secret id". Entra's secret id is only an id, so
/// the text nearby must show which is meant.
fn approle_secret_id(text: &str, word_end: usize) -> Option<Hit> {
    let after = &text[word_end..text.floor_char_boundary(word_end + REACH)];
    let (id, rest) = skip(after, b"_- ").split_at_checked(2)?;
    let rest = skip(rest, b"\"'`*:=| ");
    let value = skip(rest.strip_prefix("is ").unwrap_or(rest), b"`");
    if !id.eq_ignore_ascii_case("id") || !starts_with_guid(value.as_bytes()) {
        return None;
    }
    let before = &text[text.ceil_char_boundary(word_end.saturating_sub(REACH))..word_end];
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
    let after = &text[path_end..text.floor_char_boundary(path_end + REACH)];
    let code = after.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("?p=")?;
    let length = code.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let start = path_end + after.len() - code.len();
    (length >= 6).then_some((start..start + length, Kind::PossibleSecret))
}
