//! Calling gcloud, and what its errors mean.
//!
//! gcloud follows pages and retries throttled requests by itself.

use std::sync::Arc;
use std::time::Duration;

use remit_process::{Failure, Output, Runner, Shape};
use serde::de::DeserializeOwned;

use super::identity::GoogleIdentity;
use crate::probes::wording::error_line;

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
        return Err(failure(runner, &output));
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

fn failure(runner: &Runner, output: &Output) -> Failure {
    let stderr = output.stderr.as_str();
    let said = runner.quote(error_line(stderr));
    let mentions = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));

    // Offline comes first: gcloud reports a refresh that found no network as a bad sign-in.
    if mentions(&["Max retries exceeded", "ConnectionError", "Unable to find the server"]) {
        Failure::Offline(said)
    } else if mentions(&["do not currently have an active account", "any valid credentials"]) {
        Failure::SignedOut
    } else if mentions(&["invalid_grant", "Reauthentication", "UNAUTHENTICATED"]) {
        Failure::Expired(said)
    } else if mentions(&["RESOURCE_EXHAUSTED"]) {
        Failure::Throttled(said)
    } else if mentions(&[
        "does not have permission",
        "PERMISSION_DENIED",
        "SERVICE_DISABLED",
        "Failed to impersonate",
    ]) {
        Failure::Refused(said)
    } else if mentions(&["NOT_FOUND"]) {
        Failure::NotFound(said)
    } else if mentions(&["problem refreshing"]) {
        Failure::Expired(said)
    } else {
        Failure::Other(said)
    }
}
