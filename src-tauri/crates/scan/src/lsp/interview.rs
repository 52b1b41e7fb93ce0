//! One conversation with a server, from greeting to farewell, and how long it may take.

use std::time::Duration;

use remit_process::Pipes;
use serde_json::{Value, json};
use strum::IntoEnumIterator;
use tokio::time::Instant;

use super::client::{Client, RequestFailure};
use super::connection::ConnectionFailure;
use super::features::FeatureChecker;
use super::servers::Configuration;
use super::{Feature, FeatureResult};

const WARM_UP: Duration = Duration::from_secs(30);
/// A project's own settings file sets the timeout.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(60);
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct TimeLimits {
    /// For starting, and again for loading the project.
    pub warm_up: Duration,
    per_feature: Duration,
}

impl TimeLimits {
    pub(super) fn new(timeout_ms: u64) -> Self {
        let per_feature = Duration::from_millis(timeout_ms).min(LONGEST_TIMEOUT);
        Self { warm_up: WARM_UP.max(per_feature), per_feature }
    }

    /// More than an interview can take.
    pub(super) fn in_all(self) -> Duration {
        3 * self.warm_up + 7 * self.per_feature
    }
}

pub(super) struct InterviewSetup {
    pub root: String,
    pub file: String,
    pub language_id: &'static str,
    pub text: String,
    pub configuration: Configuration,
    pub limits: TimeLimits,
}

pub(super) struct InterviewResult {
    pub results: Vec<FeatureResult>,
    /// Whether a request timed out or drew an error.
    pub had_failures: bool,
    /// Whether it responded in time, but knew nothing of the names in the file.
    pub knew_no_names: bool,
    pub broken: Option<ConnectionFailure>,
    /// The server's own words, not yet fit to show.
    pub complaint: Option<String>,
}

/// An error means that the server never got as far as being asked.
pub(super) async fn interview(
    pipes: Pipes,
    setup: InterviewSetup,
) -> Result<InterviewResult, RequestFailure> {
    let InterviewSetup { root, file, language_id, text, configuration, limits } = setup;
    let mut client = Client::new(pipes, configuration.settings);
    let greeting = greeting(&root, configuration.options);
    let mut hello = client.request("initialize", greeting, Instant::now() + limits.warm_up).await?;
    client.notify("initialized", json!({}));
    let document = json!({ "uri": file, "languageId": language_id, "version": 1, "text": text });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));

    let capabilities = hello.get_mut("capabilities").map(Value::take).unwrap_or_default();
    let mut checker =
        FeatureChecker::new(client, capabilities, file, Instant::now() + limits.warm_up);
    let knew_no_names = checker.warm_up(&text).await;
    let mut results = Vec::new();
    for feature in Feature::iter() {
        results.push(checker.check(feature, limits.per_feature, &results).await);
    }

    let FeatureChecker { mut client, had_failures, .. } = checker;
    let (broken, complaint) = (client.broken, client.complaint.take());
    let parting = Instant::now() + FAREWELL;
    if client.request("shutdown", Value::Null, parting).await.is_ok() {
        client.notify("exit", Value::Null);
        client.listen(parting).await;
    }
    Ok(InterviewResult { results, had_failures, knew_no_names, broken, complaint })
}

fn greeting(root: &str, options: Value) -> Value {
    json!({
        // Lets a server end itself if Remit is killed outright.
        "processId": std::process::id(),
        "clientInfo": { "name": "Remit" },
        "rootUri": root,
        "workspaceFolders": [{ "uri": root, "name": "project" }],
        "initializationOptions": if options.is_null() { json!({}) } else { options },
        "capabilities": {
            "workspace": { "configuration": true },
            "window": { "workDoneProgress": true },
            "textDocument": {
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
                "hover": { "contentFormat": ["markdown", "plaintext"] },
                "definition": {},
                "references": {},
                "implementation": {},
                "publishDiagnostics": {},
            },
            "experimental": { "serverStatusNotification": true },
        },
    })
}

#[cfg(test)]
mod tests;
