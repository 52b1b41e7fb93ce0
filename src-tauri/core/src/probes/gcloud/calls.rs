//! Calling gcloud: what its errors mean, and answers that several projects share.
//!
//! gcloud follows pages and retries throttled requests by itself.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tokio::sync::OnceCell;

use crate::lock;
use crate::process::{Failure, Output, Runner, Shape};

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
pub(super) struct Caller {
    pub runner: Arc<Runner>,
    pub selector: String,
}

impl Caller {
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

/// Reads each thing once, however many projects ask for it at the same time.
pub(super) struct ReadOnce<K, V>(Mutex<HashMap<K, Arc<OnceCell<V>>>>);

impl<K, V> Default for ReadOnce<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> ReadOnce<K, V> {
    pub(super) async fn get(&self, key: K, read: impl Future<Output = V>) -> V {
        self.cell(key).get_or_init(|| read).await.clone()
    }

    /// The same, but a failure is not remembered.
    pub(super) async fn try_get(
        &self,
        key: K,
        read: impl Future<Output = Result<V, Failure>>,
    ) -> Result<V, Failure> {
        self.cell(key).get_or_try_init(|| read).await.cloned()
    }

    fn cell(&self, key: K) -> Arc<OnceCell<V>> {
        Arc::clone(lock(&self.0).entry(key).or_default())
    }
}

fn failure(runner: &Runner, output: &Output) -> Failure {
    let stderr = output.stderr.as_str();
    let mut lines = stderr.lines().filter(|line| !line.trim().is_empty());
    let line = lines.clone().find_map(|line| line.strip_prefix("ERROR: ")).or(lines.next_back());
    let said = runner.quote(line.unwrap_or_default());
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
