//! Calling `gh api`: headers, what its errors mean, and pages.

use std::collections::HashMap;

use remit_process::{Failure, Output, Runner, Shape};
use serde::de::DeserializeOwned;

use crate::probes::errors::recognize;

const ERRORS: &str = include_str!("errors.txt");
const SIGNED_OUT: i32 = 4;
const PER_PAGE: usize = 100;
const MOST_PAGES: usize = crate::probes::MOST_ENVIRONMENTS / PER_PAGE + 1;

pub(super) struct Response<T> {
    pub body: T,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
}

pub(super) async fn call<T: DeserializeOwned>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
) -> Result<Response<T>, Failure> {
    let output = runner.run(shape, values).await?;
    if !output.succeeded() {
        return Err(failure(runner, &output));
    }
    let head: Vec<&str> =
        output.stdout.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).collect();
    let body = &output.stdout[head.iter().map(|line| line.len()).sum()..];
    let body = serde_json::from_str(body).map_err(|_| runner.not_understood(shape, &output))?;
    let mut headers = HashMap::new();
    for (name, value) in head.iter().skip(1).filter_map(|line| line.split_once(':')) {
        headers.entry(name.to_lowercase()).or_insert_with(|| value.trim().to_owned());
    }
    Ok(Response { body, headers })
}

/// As much of a list as could be read.
pub(super) struct Pages<T> {
    pub pages: Vec<T>,
    pub cut_short: Option<Failure>,
    /// GitHub left out organizations for which the token is not authorized.
    pub hidden_by_saml: bool,
}

/// Page by page rather than with `--paginate`, so that a failing page loses no earlier one.
pub(super) async fn list<T: DeserializeOwned>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
) -> Pages<T> {
    let mut list = Pages { pages: Vec::new(), cut_short: None, hidden_by_saml: false };
    for page in 1..=MOST_PAGES {
        let page = page.to_string();
        let Response { body, headers } =
            match call(runner, shape, &[values, &[&page]].concat()).await {
                Ok(response) => response,
                Err(failure) => return Pages { cut_short: Some(failure), ..list },
            };
        list.pages.push(body);
        list.hidden_by_saml |=
            headers.get("x-github-sso").is_some_and(|sso| sso.starts_with("partial-results"));
        if !headers.get("link").is_some_and(|links| links.contains(r#"rel="next""#)) {
            return list;
        }
    }
    Pages { cut_short: Some(Failure::TooManyPages(MOST_PAGES)), ..list }
}

pub(super) fn failure(runner: &Runner, output: &Output) -> Failure {
    if output.exit == Some(SIGNED_OUT) {
        return Failure::SignedOut;
    }
    let line = output.stderr.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let said = runner.quote(line.strip_prefix("gh: ").unwrap_or(line));
    recognize(ERRORS, &output.stderr, &said).unwrap_or(Failure::Other(said))
}
