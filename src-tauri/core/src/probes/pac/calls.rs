//! Calling pac, which can fail with exit code 0, on either stream and in any language.

use std::sync::LazyLock;

use regex::Regex;

use super::text;
use crate::process::{Failure, Output, Runner, Shape};

const PAUSES_WHEN_THROTTLED: &[u64] = &[2, 5];

static SIGN_IN_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"AADSTS\d{4,8}").expect("valid pattern"));

const THROTTLED: &[&str] = &["too many requests", "toomanyrequests", "0x8007232", "(429)"];
const REFUSED: &[&str] = &[
    "does not have permission",
    "requires a user auth profile",
    "not a member of the organization",
    "prvread",
    "0x80040220",
    "0x80072560",
    "forbidden",
];
const OFFLINE: &[&str] = &[
    "no such host",
    "name or service not known",
    "nodename nor servname",
    "name could not be resolved",
    "network is unreachable",
    "connection refused",
    "socketexception",
    "an error occurred while sending the request",
];
/// What an older pac says to a newer command.
const NOT_OFFERED: &[&str] = &["not a valid command", "unknown argument"];

/// A call has succeeded only if `read` finds what was asked for.
pub(super) async fn call<T>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
    read: impl Fn(&Output) -> Option<T>,
) -> Result<T, Failure> {
    let understand = |output: Output| {
        let answer = output.succeeded().then(|| read(&output)).flatten();
        answer.ok_or_else(|| failure(runner, shape, &output))
    };
    runner.run_patiently(shape, values, PAUSES_WHEN_THROTTLED, understand).await
}

/// Perhaps only this form of the command is unknown to this pac.
pub(super) fn is_unexplained(failure: &Failure) -> bool {
    matches!(failure, Failure::Other(_) | Failure::Garbled)
}

/// A different request would fare no better.
pub(super) fn is_final(failure: &Failure) -> bool {
    !(is_unexplained(failure) || failure.is_refusal() || matches!(failure, Failure::TooLarge(_)))
}

pub(super) fn reports_error(output: &Output) -> bool {
    let mut lines = text::lines(&output.stdout).chain(text::lines(&output.stderr));
    lines.any(|line| text::is_error(line) || line.contains("non-recoverable error"))
}

/// Both streams decide the kind. The words come from stderr alone, or are a bare sign-in code.
fn failure(runner: &Runner, shape: &Shape, output: &Output) -> Failure {
    let line = text::lines(&output.stderr).find(|line| text::is_error(line));
    let line = line.or_else(|| text::lines(&output.stderr).find(|line| !line.is_empty()));
    let said = runner.quote(line.unwrap_or_default());
    let both = format!("{}\n{}", output.stderr, output.stdout);
    let lower = both.to_lowercase();
    let mentions = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));

    if let Some(code) = SIGN_IN_CODE.find(&both).map(|code| code.as_str()) {
        Failure::Expired(if said.contains(code) { said } else { code.to_owned() })
    } else if mentions(THROTTLED) {
        Failure::Throttled(said)
    } else if mentions(OFFLINE) {
        Failure::Offline(said)
    } else if mentions(REFUSED) {
        Failure::Refused(said)
    } else if mentions(&["pac auth create"]) {
        Failure::SignedOut
    } else if mentions(NOT_OFFERED) {
        Failure::Other(said)
    } else {
        let garbled = runner.not_understood(shape, output);
        if output.succeeded() && !reports_error(output) { garbled } else { Failure::Other(said) }
    }
}
