//! Calling pac, which can fail with exit code 0, on either stream and in any language.

use std::sync::LazyLock;

use regex::Regex;
use remit_process::{Failure, Output, Runner, Shape, dotnet};

use super::text;
use crate::probes::errors::recognize;

const ERRORS: &str = include_str!("errors.txt");
pub(super) const PAUSES_WHEN_THROTTLED: &[u64] = &[2, 5];

static SIGN_IN_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"AADSTS\d{4,8}").expect("valid pattern"));

/// A call has succeeded only if `read` finds what was asked for.
pub(super) async fn call<T>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
    read: impl Fn(&Output) -> Option<T>,
) -> Result<T, Failure> {
    let understand = |output: Output| understand(runner, shape, &output, &read);
    runner.run_with_retries(shape, values, PAUSES_WHEN_THROTTLED, understand).await
}

pub(super) fn understand<T>(
    runner: &Runner,
    shape: &Shape,
    output: &Output,
    read: impl Fn(&Output) -> Option<T>,
) -> Result<T, Failure> {
    let wanted = if output.succeeded() { read(output) } else { None };
    wanted.ok_or_else(|| failure(runner, shape, output))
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
    lines.any(begins_error)
}

fn begins_error(line: &str) -> bool {
    text::is_error(line) || line.contains("non-recoverable error")
}

/// The error and the lines that continue it, without pac's banner, greeting and usage text.
fn error_words(output: &Output) -> String {
    const MOST_LINES: usize = 3;
    for stream in [&output.stderr, &output.stdout] {
        let error = text::lines(stream).skip_while(|line| !begins_error(line));
        let lines = error.take_while(|line| !line.is_empty() && !line.starts_with("Usage"));
        let lines: Vec<&str> = lines.take(MOST_LINES).collect();
        if !lines.is_empty() {
            return text::from_error(&lines.join(" ")).to_owned();
        }
    }
    // In a language whose word for "error" is not known, it is still the last thing printed.
    let of_stderr = text::lines(&output.stderr).find(|line| !line.is_empty());
    let of_stdout = text::lines(&output.stdout).filter(|line| !line.is_empty()).last();
    of_stderr.or(of_stdout.filter(|_| !output.succeeded())).unwrap_or_default().to_owned()
}

fn failure(runner: &Runner, shape: &Shape, output: &Output) -> Failure {
    let said = runner.quote(&error_words(output));
    let both = format!("{}\n{}", output.stderr, output.stdout);
    if dotnet::is_missing(output) {
        Failure::Other(format!("pac needs .NET, and found no version that it can run on. {said}"))
    } else if let Some(code) = SIGN_IN_CODE.find(&both) {
        let line = text::lines(&both[code.start()..]).next().unwrap_or_default();
        Failure::Expired(if said.contains(code.as_str()) { said } else { runner.quote(line) })
    } else if let Some(known) = recognize(ERRORS, &both.to_lowercase(), &said) {
        known
    } else {
        let garbled = runner.not_understood(shape, output);
        if output.succeeded() && !reports_error(output) { garbled } else { Failure::Other(said) }
    }
}
