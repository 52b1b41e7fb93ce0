//! The questions put to one server, and how long each may take.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::client::{Client, Miss};
use super::places::places;
use super::servers::Configuration;
use super::wire::Broken;
use super::{Answer, Feature, Status};
use crate::process::Pipes;

const WARM_UP: Duration = Duration::from_secs(30);
/// A project's own settings file sets the timeout.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(60);
/// How long an empty answer may only mean that the server has not begun to load.
const SETTLING: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(200);
const FAREWELL: Duration = Duration::from_secs(1);

const METHOD_NOT_FOUND: i64 = -32601;
/// Server cancelled, content modified, request cancelled.
const TRY_AGAIN: std::ops::RangeInclusive<i64> = -32802..=-32800;
const PROTOCOL_ERRORS: std::ops::RangeInclusive<i64> = -32899..=-32000;

const NOT_OFFERED: &str = "the server does not offer it";
const EMPTY: &str = "the server's answers were empty";

#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// For starting, and again for loading the project.
    pub warm_up: Duration,
    each: Duration,
}

impl Patience {
    pub fn new(timeout_ms: u64) -> Self {
        let each = Duration::from_millis(timeout_ms).min(LONGEST_TIMEOUT);
        Self { warm_up: WARM_UP.max(each), each }
    }

    /// More than an interview can take.
    pub fn in_all(self) -> Duration {
        3 * self.warm_up + 6 * self.each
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
    let mut session = Session { client, offers, file, places: Vec::new(), has_faltered: false };
    let is_blind = session.warm_up(&text, Instant::now() + patience.warm_up).await;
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

/// The method below `textDocument/`. The capability is the same with `Provider` after it.
fn method(feature: Feature) -> &'static str {
    match feature {
        Feature::DocumentSymbol => "documentSymbol",
        Feature::Hover => "hover",
        Feature::GoToDefinition => "definition",
        Feature::FindReferences => "references",
        Feature::GoToImplementation => "implementation",
        Feature::Diagnostics => "diagnostic",
    }
}

fn is_empty(result: &Value) -> bool {
    match result {
        Value::Array(items) => items.iter().all(is_empty),
        Value::String(text) => text.trim().is_empty(),
        Value::Object(fields) => {
            fields.get("contents").or(fields.get("value")).map_or(fields.is_empty(), is_empty)
        }
        _ => true,
    }
}

struct Session {
    client: Client,
    offers: Value,
    file: String,
    places: Vec<Value>,
    has_faltered: bool,
}

impl Session {
    /// Symbols come from the file alone. A hover shows that the project is loaded. Returns
    /// whether the server is blind.
    async fn warm_up(&mut self, text: &str, deadline: Instant) -> bool {
        let symbols = self.ask(Feature::DocumentSymbol, SETTLING, deadline).await;
        self.places = places(&symbols.unwrap_or_default(), text);
        let hover = self.ask(Feature::Hover, SETTLING, deadline).await;
        while self.client.is_loading && self.client.broken.is_none() && Instant::now() < deadline {
            self.client.listen(Instant::now() + RETRY_PAUSE).await;
        }
        match hover {
            Ok(result) => result.is_null() && !self.places.is_empty(),
            Err(Miss::Refused { code, .. }) => code != METHOD_NOT_FOUND,
            Err(_) => false,
        }
    }

    async fn answer(&mut self, feature: Feature, limit: Duration, earlier: &[Answer]) -> Answer {
        let worked =
            |it| earlier.iter().any(|was| was.feature == it && was.status == Status::Available);
        let started = Instant::now();
        let outcome = self.ask(feature, Duration::ZERO, started + limit).await;
        let mut ms = u32::try_from(started.elapsed().as_millis()).ok();
        let verdict = match outcome {
            _ if feature == Feature::Diagnostics => {
                ms = ms.filter(|_| outcome.is_ok());
                let were_seen = outcome.is_ok() || self.client.has_sent_diagnostics;
                match worked(Feature::DocumentSymbol) {
                    true => Ok((!were_seen).then_some("assumed from documentSymbol")),
                    false => Err("documentSymbol is unavailable".to_owned()),
                }
            }
            Ok(result) if !result.is_null() => Ok(None),
            Err(Miss::Refused { code: METHOD_NOT_FOUND, .. }) => {
                return Answer::unavailable(feature, NOT_OFFERED);
            }
            Err(Miss::Broken(broken)) => return Answer::unavailable(feature, &broken.to_string()),
            Ok(_) if self.places.is_empty() => Err("the file declares nothing to ask about".into()),
            Ok(_) if feature == Feature::GoToImplementation && worked(Feature::GoToDefinition) => {
                Ok(Some("the server answered, but nothing in the file has an implementation"))
            }
            Ok(_) => Err(EMPTY.to_owned()),
            Err(miss) => {
                self.has_faltered = true;
                Err(match miss {
                    Miss::Refused { code, message } if !TRY_AGAIN.contains(&code) => {
                        self.client.complaint.get_or_insert(message);
                        format!("the server answered with error {code}")
                    }
                    Miss::Late if !self.client.is_busy() => {
                        format!("no answer within {} ms", limit.as_millis())
                    }
                    _ => "the server was still indexing".to_owned(),
                })
            }
        };
        let (status, reason) = match verdict {
            Ok(remark) => (Status::Available, remark.map(str::to_owned)),
            Err(reason) => (Status::Unavailable, Some(reason)),
        };
        Answer { feature, status, reason, ms }
    }

    /// The first result that says something, or null. Asks again while the server is loading.
    async fn ask(
        &mut self,
        feature: Feature,
        settling: Duration,
        deadline: Instant,
    ) -> Result<Value, Miss> {
        let offer = &self.offers[format!("{}Provider", method(feature))];
        if offer.is_null() || *offer == false {
            return Err(Miss::Refused { code: METHOD_NOT_FOUND, message: String::new() });
        }
        let settled = Instant::now() + settling;
        loop {
            let outcome = self.ask_everywhere(feature, deadline).await;
            let may_improve = match &outcome {
                Ok(result) if !result.is_null() => false,
                Err(Miss::Refused { code, .. }) if TRY_AGAIN.contains(code) => true,
                Err(Miss::Late | Miss::Broken(_)) => false,
                // Most files have no implementation to find.
                _ if feature == Feature::GoToImplementation => false,
                _ => self.client.is_busy() || Instant::now() < settled,
            };
            if !may_improve {
                return outcome;
            }
            self.client.listen(deadline.min(Instant::now() + RETRY_PAUSE)).await;
            if Instant::now() >= deadline {
                return Err(outcome.err().unwrap_or(Miss::Late));
            }
        }
    }

    async fn ask_everywhere(&mut self, feature: Feature, deadline: Instant) -> Result<Value, Miss> {
        let places = match feature {
            Feature::DocumentSymbol | Feature::Diagnostics => &[Value::Null][..],
            _ => &self.places,
        };
        let method = format!("textDocument/{}", method(feature));
        let mut outcome = None;
        for place in places {
            let mut params = json!({ "textDocument": { "uri": self.file } });
            if !place.is_null() {
                params["position"] = place.clone();
            }
            if feature == Feature::FindReferences {
                params["context"] = json!({ "includeDeclaration": true });
            }
            match self.client.request(&method, params, deadline).await {
                Ok(result) if !is_empty(&result) => return Ok(result),
                Ok(_) => outcome = Some(Ok(Value::Null)),
                // gopls objects to the place, as in "main is a function, not a method".
                Err(Miss::Refused { code, .. })
                    if feature == Feature::GoToImplementation
                        && !PROTOCOL_ERRORS.contains(&code) =>
                {
                    outcome = Some(Ok(Value::Null));
                }
                Err(Miss::Refused { code, message }) if !TRY_AGAIN.contains(&code) => {
                    outcome.get_or_insert(Err(Miss::Refused { code, message }));
                }
                Err(miss) => return Err(miss),
            }
        }
        outcome.unwrap_or(Ok(Value::Null))
    }
}

#[cfg(test)]
#[path = "interview_tests.rs"]
mod tests;
