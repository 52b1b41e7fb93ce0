//! Calling az: what its errors mean, throttling, and pages.

use std::collections::HashSet;

use remit_process::{Failure, Output, Runner, Shape};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::commands;
use crate::probes::errors::{error_line, recognize};

const ERRORS: &str = include_str!("errors.txt");
/// `az rest` does not retry a 429 by itself.
const PAUSES_WHEN_THROTTLED: &[u64] = &[1, 2, 4];
const MOST_PAGES: usize = 100;

pub(super) async fn call<T: DeserializeOwned>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
) -> Result<T, Failure> {
    let understand = |output: Output| {
        if !output.succeeded() {
            return Err(failure(runner, &output.stderr));
        }
        output.json().map_err(|_| runner.not_understood(shape, &output))
    };
    runner.run_with_retries(shape, values, PAUSES_WHEN_THROTTLED, understand).await
}

pub(super) async fn current_cloud(runner: &Runner) -> Result<String, Failure> {
    #[derive(Deserialize)]
    struct Cloud {
        name: String,
    }
    Ok(call::<Cloud>(runner, &commands::CLOUD, &[]).await?.name)
}

/// ARM's envelope around most things.
#[derive(Deserialize)]
pub(super) struct ArmResource<T> {
    pub properties: T,
}

/// As much of a list as could be read.
pub(super) struct PartialList<T> {
    pub items: Vec<T>,
    pub cut_short: Option<Failure>,
}

impl<T> Default for PartialList<T> {
    fn default() -> Self {
        Self { items: Vec::new(), cut_short: None }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ArmPage<T> {
    value: Vec<T>,
    next_link: Option<String>,
}

pub(super) async fn list<T: DeserializeOwned>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
) -> PartialList<T> {
    let mut items = Vec::new();
    let mut continuation: Vec<String> = Vec::new();
    let mut followed = HashSet::new();
    for _ in 0..MOST_PAGES {
        let values: Vec<&str> =
            values.iter().copied().chain(continuation.iter().map(String::as_str)).collect();
        let page: ArmPage<T> = match call(runner, shape, &values).await {
            Ok(page) => page,
            Err(failure) => return PartialList { items, cut_short: Some(failure) },
        };
        items.extend(page.value);
        let Some(link) = page.next_link.filter(|link| !link.is_empty()) else {
            return PartialList { items, cut_short: None };
        };
        let next = added_parameters(&link);
        if next.is_empty() || !followed.insert(next.clone()) {
            return PartialList { items, cut_short: Some(Failure::Garbled) };
        }
        continuation = next;
    }
    PartialList { items, cut_short: Some(Failure::TooManyPages(MOST_PAGES)) }
}

/// The `name=value` pairs by which a link to the next page differs from the first request. Only
/// these are taken from it, so a server cannot send the token elsewhere or swap the filter.
fn added_parameters(link: &str) -> Vec<String> {
    let Ok(link) = url::Url::parse(link) else { return Vec::new() };
    link.query_pairs()
        .filter(|(name, _)| !["api-version", "$filter"].contains(&name.to_lowercase().as_str()))
        // A query string reads an unencoded `+` of base64 as a space.
        .map(|(name, value)| format!("{name}={}", value.replace(' ', "+")))
        .collect()
}

fn failure(runner: &Runner, stderr: &str) -> Failure {
    let said = runner.quote(error_line(stderr));
    match recognize(ERRORS, stderr, &said) {
        Some(Failure::Offline(said)) => {
            let cause = stderr.lines().find(|line| line.contains("Connection"));
            Failure::Offline(runner.quote(cause.unwrap_or(&said)))
        }
        known => known.unwrap_or(Failure::Other(said)),
    }
}
