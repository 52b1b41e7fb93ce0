//! Landmarks in pac's output.
//!
//! Its words follow the computer's language, and its columns drift with wide characters and empty
//! cells. Ids and addresses do neither, so rows are read from those.

use std::sync::LazyLock;

use regex::Regex;
use remit_model::is_guid;
use serde_json::Value;

use crate::probes::words::is_alphanumeric_or;

static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let words =
        "Error|Erreur|Fehler|Errore|Erro|Fout|Fel|Chyba|Błąd|Hata|Ошибка|エラー|错误|錯誤|오류";
    Regex::new(&format!(r"(?:^|[\s.])(?:{words})\s?[:：]")).expect("valid pattern")
});

/// Without a byte-order mark, line ends of either kind or trailing padding.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim_end)
}

/// It may share its line with `Connected to...`.
pub(super) fn is_error(line: &str) -> bool {
    ERROR.is_match(line)
}

/// Without what stands before the word for "error".
pub(super) fn from_error(line: &str) -> &str {
    let start = ERROR.find(line).map_or(0, |found| found.start());
    line[start..].trim_start_matches(['.', ' '])
}

/// The first JSON array that starts a line, whatever prose surrounds it.
pub(super) fn json_array(text: &str) -> Option<Vec<Value>> {
    const MOST_TRIES: usize = 100;
    let text = text.trim_start_matches('\u{feff}');
    let starts = text.match_indices('[').map(|(at, _)| at);
    starts.filter(|&at| at == 0 || text[..at].ends_with('\n')).take(MOST_TRIES).find_map(|at| {
        let values = serde_json::Deserializer::from_str(&text[at..]).into_iter::<Vec<Value>>();
        values.take(1).flatten().find(|items| items.iter().all(Value::is_object))
    })
}

/// `https://host` in lower case, if the word is that and no more than a final slash.
pub(super) fn address(word: &str) -> Option<String> {
    let word = word.strip_suffix('/').unwrap_or(word).to_ascii_lowercase();
    let host = word.strip_prefix("https://")?;
    let is_host =
        host.starts_with(|c: char| c.is_ascii_alphanumeric()) && is_alphanumeric_or(".-", host);
    is_host.then_some(word)
}

pub(super) fn host(address: &str) -> &str {
    address.trim_start_matches("https://")
}

/// A GUID in lower case. The default environment's has a prefix.
pub(super) fn environment_id(word: &str) -> Option<String> {
    let word = word.to_ascii_lowercase();
    match word.strip_prefix("default-") {
        Some(tenant) => is_guid(tenant).then(|| format!("Default-{tenant}")),
        None => is_guid(&word).then_some(word),
    }
}

/// A sign-in name, or an application's id.
pub(super) fn is_user(word: &str, user: &str) -> bool {
    word.trim_end_matches('.').eq_ignore_ascii_case(user)
}

/// "Connected as …" in any language: the lines above the data name an identity that is not `user`.
pub(super) fn greets_a_stranger(printed: &str, user: &str) -> bool {
    // Data and errors hold ids of their own.
    let is_prose = |line: &&str| {
        !is_error(line)
            && !["{", "\"", "://", "roleid", "AADSTS"].iter().any(|it| line.contains(it))
    };
    let prose: Vec<&str> = lines(printed).take_while(is_prose).collect();
    let words = || prose.iter().flat_map(|line| line.split_whitespace());
    !user.is_empty() && words().any(is_identity) && !words().any(|word| is_user(word, user))
}

pub(super) fn is_identity(word: &str) -> bool {
    is_guid(word)
        || word.split_once('@').is_some_and(|(name, at)| !name.is_empty() && at.contains('.'))
}
