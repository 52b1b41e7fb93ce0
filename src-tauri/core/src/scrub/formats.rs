//! Secrets that can be known by their shape.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use regex::Regex;

use super::labelled::{is_stand_in, looks_issued};
use super::{Hit, Kind, pattern};

/// The secret is the pattern's first group if it has one, and otherwise the whole match.
struct Format {
    kind: Kind,
    pattern: Regex,
    confirm: fn(&str) -> bool,
}

static FORMATS: LazyLock<Vec<Format>> = LazyLock::new(|| {
    let format = |kind, source, confirm| Format { kind, pattern: pattern(source), confirm };
    vec![
        // Signed tokens have three parts and encrypted ones five; either may be cut short.
        format(
            Kind::Jwt,
            r"e(?:yJ|yA|wo|w0)[A-Za-z0-9_-]{8,}=*(?:\.[A-Za-z0-9_-]*=*){1,4}",
            starts_with_json,
        ),
        // Through the end line or, where that is missing, through all that could be the body.
        format(
            Kind::PrivateKey,
            r"-{4,5} ?BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?-{4,5}(?:(?:(?:[^-]|-[^-]){1,}-{4,5} ?END [A-Z0-9 ]+-{4,5})|(?:(?:\s|\\[rn])*[A-Za-z0-9+/=]{16,})*)",
            |_| true,
        ),
        format(Kind::PrivateKey, r"Private-Lines: [0-9]+(?:\s+[A-Za-z0-9+/=]{16,})+", |_| true),
        format(
            Kind::GithubToken,
            r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_[A-Za-z0-9_]{30,}",
            |token| !is_stand_in(token.rsplit('_').next().unwrap_or(token)),
        ),
        format(
            Kind::BearerToken,
            r#"(?i-u:\b(?:bearer|oauth)(?: token)?|authorization: token)[*: \t]+[`"']?([A-Za-z0-9._~+/-]{7,}[A-Za-z0-9_~+/-]=*)"#,
            looks_issued,
        ),
        format(
            Kind::BasicCredentials,
            r#"(?i-u:\bbasic)[ \t]+[`"']?([A-Za-z0-9+/]{6,}=*)"#,
            is_name_and_password,
        ),
        format(Kind::UrlCredentials, r"://[^\s/:@]*:([^\s/]+)@[A-Za-z0-9\[]", |password| {
            let is_port = password
                .split_once(['?', '#'])
                .is_some_and(|(port, _)| port.parse::<u16>().is_ok());
            !is_port && !is_stand_in(password)
        }),
        format(Kind::Password, r"(?i-u:<password>)([^<\n]+)</", is_filled_in),
        format(Kind::Password, r#"(?-u:\b)login [^\n]{0,200}?-p ["']?([^\s"'`]+)"#, is_filled_in),
        format(
            Kind::Password,
            r#"(?-u:\b)curl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]+:([^\s"'`]+)"#,
            is_filled_in,
        ),
    ]
});

pub(super) fn find(text: &str) -> impl Iterator<Item = Hit> {
    FORMATS.iter().flat_map(move |format| {
        format.pattern.captures_iter(text).filter_map(|captures| {
            let secret = captures.get(1).or(captures.get(0))?;
            (format.confirm)(secret.as_str()).then(|| (secret.range(), format.kind))
        })
    })
}

/// Tells a token's header from a word such as "surveyJuneResults.csv".
fn starts_with_json(token: &str) -> bool {
    STANDARD_NO_PAD.decode(&token[..8]).is_ok_and(|start| {
        start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
            && start.contains(&b'"')
    })
}

fn is_name_and_password(encoded: &str) -> bool {
    let decoded = STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).unwrap_or_default();
    str::from_utf8(&decoded)
        .is_ok_and(|text| text.contains(':') && !text.contains(char::is_control))
}

fn is_filled_in(value: &str) -> bool {
    !is_stand_in(value) && !value.starts_with('<')
}
