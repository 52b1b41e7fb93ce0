//! Calling gcloud, and what its errors mean.
//!
//! gcloud follows pages and retries throttled requests by itself.

use std::sync::Arc;
use std::time::Duration;

use remit_process::{Failure, Runner, Shape};
use serde::de::DeserializeOwned;

use super::identity::GoogleIdentity;
use crate::probes::errors::{error_line, recognize};

const ERRORS: &str = include_str!("errors.txt");

pub(super) async fn call<T: DeserializeOwned>(
    runner: &Runner,
    shape: &'static Shape,
    values: &[&str],
) -> Result<T, Failure> {
    let mut output = runner.run(shape, values).await?;
    // Every gcloud that is running shares one SQLite file.
    if !output.succeeded() && output.stderr.contains("database is locked") {
        runner.pause(Duration::from_secs(1)).await;
        output = runner.run(shape, values).await?;
    }
    // A list that failed still prints `[]`, or the pages that it got.
    if !output.succeeded() {
        let said = runner.quote(error_line(&output.stderr));
        return Err(recognize(ERRORS, &output.stderr, &said).unwrap_or(Failure::Other(said)));
    }
    output.json().map_err(|_| runner.not_understood(shape, &output))
}

/// Makes every call as one login.
#[derive(Clone)]
pub(super) struct LoginCaller {
    pub runner: Arc<Runner>,
    pub selector: String,
    pub identity: GoogleIdentity,
}

impl LoginCaller {
    pub(super) async fn call<T: DeserializeOwned>(
        &self,
        shape: &'static Shape,
        values: &[&str],
    ) -> Result<T, Failure> {
        call(&self.runner, shape, &self.with_login(values)).await
    }

    pub(super) fn evidence(&self, shape: &Shape, values: &[&str]) -> String {
        self.runner.evidence(shape, &self.with_login(values))
    }

    fn with_login<'a>(&'a self, values: &[&'a str]) -> Vec<&'a str> {
        [&[self.selector.as_str()], values].concat()
    }
}
