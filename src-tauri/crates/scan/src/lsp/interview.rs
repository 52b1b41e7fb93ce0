//! One conversation with a server, from greeting to farewell, and how long it may take.

use std::time::Duration;

use remit_process::Pipes;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::client::{Client, Miss};
use super::servers::Configuration;
use super::session::Session;
use super::wire::Broken;
use super::{Answer, Feature};

const WARM_UP: Duration = Duration::from_secs(30);
/// A project's own settings file sets the timeout.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(60);
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// For starting, and again for loading the project.
    pub warm_up: Duration,
    each: Duration,
}

impl Patience {
    pub(super) fn new(timeout_ms: u64) -> Self {
        let each = Duration::from_millis(timeout_ms).min(LONGEST_TIMEOUT);
        Self { warm_up: WARM_UP.max(each), each }
    }

    /// More than an interview can take.
    pub(super) fn in_all(self) -> Duration {
        3 * self.warm_up + 7 * self.each
    }
}

pub(super) struct Brief {
    pub root: String,
    pub file: String,
    pub language_id: &'static str,
    pub text: String,
    pub configuration: Configuration,
    pub patience: Patience,
}

pub(super) struct Transcript {
    pub answers: Vec<Answer>,
    /// Whether a request timed out or drew an error.
    pub has_faltered: bool,
    /// Whether it answered in time, but knew nothing of the names in the file.
    pub is_blind: bool,
    pub broken: Option<Broken>,
    /// The server's own words, not yet fit to show.
    pub complaint: Option<String>,
}

/// An error means that the server never got as far as being asked.
pub(super) async fn interview(pipes: Pipes, brief: Brief) -> Result<Transcript, Miss> {
    let Brief { root, file, language_id, text, configuration, patience } = brief;
    let mut client = Client::new(pipes, configuration.settings);
    let greeting = greeting(&root, configuration.options);
    let mut hello =
        client.request("initialize", greeting, Instant::now() + patience.warm_up).await?;
    client.notify("initialized", json!({}));
    let document = json!({ "uri": file, "languageId": language_id, "version": 1, "text": text });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));

    let offers = hello.get_mut("capabilities").map(Value::take).unwrap_or_default();
    let mut session = Session::new(client, offers, file, Instant::now() + patience.warm_up);
    let is_blind = session.warm_up(&text).await;
    let mut answers = Vec::new();
    for feature in Feature::ALL {
        answers.push(session.answer(feature, patience.each, &answers).await);
    }

    let Session { mut client, has_faltered, .. } = session;
    let (broken, complaint) = (client.broken, client.complaint.take());
    let parting = Instant::now() + FAREWELL;
    if client.request("shutdown", Value::Null, parting).await.is_ok() {
        client.notify("exit", Value::Null);
        client.listen(parting).await;
    }
    Ok(Transcript { answers, has_faltered, is_blind, broken, complaint })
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
