//! Asking an initialized server for each feature, and deciding from its response whether it works.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::client::{Client, RequestFailure};
use super::positions::positions;
use super::{Feature, FeatureResult, LspStatus};

/// How long an empty result may only mean that the server has not begun to load.
const SETTLING: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(200);
/// A first request of its kind can fill a cache, so it may take this many timeouts.
const FIRST_TIME_ALLOWANCE: u32 = 4;

const METHOD_NOT_FOUND: i64 = -32601;
/// Server cancelled, content modified, request cancelled.
const TRY_AGAIN: std::ops::RangeInclusive<i64> = -32802..=-32800;
const PROTOCOL_ERRORS: std::ops::RangeInclusive<i64> = -32899..=-32000;

pub(super) const NOT_OFFERED: &str = "the server does not offer it";
pub(super) const EMPTY: &str = "the server's answers were empty";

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

pub(super) struct FeatureChecker {
    pub client: Client,
    capabilities: Value,
    file: String,
    positions: Vec<Value>,
    /// When the time for warming up is over.
    warm_by: Instant,
    pub had_failures: bool,
}

impl FeatureChecker {
    pub(super) fn new(client: Client, capabilities: Value, file: String, warm_by: Instant) -> Self {
        Self { client, capabilities, file, positions: Vec::new(), warm_by, had_failures: false }
    }

    /// Symbols come from the file alone. A hover shows that the project is loaded. Returns
    /// true if the server responded, but knew none of the file's names.
    pub(super) async fn warm_up(&mut self, text: &str) -> bool {
        let deadline = self.warm_by;
        let symbols = self.ask(Feature::DocumentSymbol, SETTLING, deadline).await;
        self.positions = positions(&symbols.unwrap_or_default(), text);
        let hover = self.ask(Feature::Hover, SETTLING, deadline).await;
        while self.client.is_loading && self.client.broken.is_none() && Instant::now() < deadline {
            self.client.listen(Instant::now() + RETRY_PAUSE).await;
        }
        match hover {
            Ok(result) => result.is_null() && !self.positions.is_empty(),
            Err(RequestFailure::Refused { code, .. }) => code != METHOD_NOT_FOUND,
            Err(_) => false,
        }
    }

    /// Times one request against `limit`. A slow first response is asked for again, since it may
    /// have filled a cache. Diagnostics cannot always be asked for, so they follow documentSymbol.
    pub(super) async fn check(
        &mut self,
        feature: Feature,
        limit: Duration,
        earlier: &[FeatureResult],
    ) -> FeatureResult {
        let worked =
            |it| earlier.iter().any(|was| was.feature == it && was.status == LspStatus::Available);
        let mut started = Instant::now();
        let allowance = self.warm_by.min(started + FIRST_TIME_ALLOWANCE * limit);
        let mut outcome = self.ask(feature, Duration::ZERO, allowance.max(started + limit)).await;
        if outcome.is_ok() && started.elapsed() > limit {
            started = Instant::now();
            outcome = self.ask(feature, Duration::ZERO, started + limit).await;
        }
        let mut ms = u32::try_from(started.elapsed().as_millis()).ok();
        // A remark on a feature that works, or the reason that it does not.
        let availability = match outcome {
            _ if feature == Feature::Diagnostics => {
                ms = ms.filter(|_| outcome.is_ok());
                let were_seen = outcome.is_ok() || self.client.has_sent_diagnostics;
                if worked(Feature::DocumentSymbol) {
                    Ok((!were_seen).then_some("assumed from documentSymbol"))
                } else {
                    Err("documentSymbol is unavailable".to_owned())
                }
            }
            Ok(result) if !result.is_null() => Ok(None),
            Err(RequestFailure::Refused { code: METHOD_NOT_FOUND, .. }) => {
                return FeatureResult::unavailable(feature, NOT_OFFERED);
            }
            Err(RequestFailure::Broken(broken)) => {
                return FeatureResult::unavailable(feature, &broken.to_string());
            }
            Ok(_) if self.positions.is_empty() => {
                Err("the file declares nothing to ask about".into())
            }
            Ok(_) if feature == Feature::GoToImplementation && worked(Feature::GoToDefinition) => {
                Ok(Some("the server answered, but nothing in the file has an implementation"))
            }
            Ok(_) => Err(EMPTY.to_owned()),
            Err(failure) => {
                self.had_failures = true;
                Err(match failure {
                    RequestFailure::Refused { code, message } if !TRY_AGAIN.contains(&code) => {
                        self.client.complaint.get_or_insert(message);
                        format!("the server answered with error {code}")
                    }
                    RequestFailure::Late if !self.client.is_busy() => {
                        format!("no answer within {} ms", limit.as_millis())
                    }
                    _ => "the server was still indexing".to_owned(),
                })
            }
        };
        let (status, reason) = match availability {
            Ok(remark) => (LspStatus::Available, remark.map(str::to_owned)),
            Err(reason) => (LspStatus::Unavailable, Some(reason)),
        };
        FeatureResult { feature, status, reason, ms }
    }

    /// The first result that says something, or null. Asks again while the server is loading.
    async fn ask(
        &mut self,
        feature: Feature,
        settling: Duration,
        deadline: Instant,
    ) -> Result<Value, RequestFailure> {
        let offer = &self.capabilities[format!("{}Provider", method(feature))];
        if offer.is_null() || *offer == false {
            return Err(RequestFailure::Refused { code: METHOD_NOT_FOUND, message: String::new() });
        }
        let settled = Instant::now() + settling;
        loop {
            let outcome = self.ask_everywhere(feature, deadline).await;
            let may_improve = match &outcome {
                Ok(result) if !result.is_null() => false,
                Err(RequestFailure::Refused { code, .. }) if TRY_AGAIN.contains(code) => true,
                Err(RequestFailure::Late | RequestFailure::Broken(_)) => false,
                // Most files have no implementation to find.
                _ if feature == Feature::GoToImplementation => false,
                _ => self.client.is_busy() || Instant::now() < settled,
            };
            if !may_improve {
                return outcome;
            }
            self.client.listen(deadline.min(Instant::now() + RETRY_PAUSE)).await;
            if Instant::now() >= deadline {
                return Err(outcome.err().unwrap_or(RequestFailure::Late));
            }
        }
    }

    /// Tries each position in turn.
    async fn ask_everywhere(
        &mut self,
        feature: Feature,
        deadline: Instant,
    ) -> Result<Value, RequestFailure> {
        let positions = match feature {
            Feature::DocumentSymbol | Feature::Diagnostics => &[Value::Null][..],
            _ => &self.positions,
        };
        let method = format!("textDocument/{}", method(feature));
        let mut outcome = None;
        for position in positions {
            let mut params = json!({ "textDocument": { "uri": self.file } });
            if !position.is_null() {
                params["position"] = position.clone();
            }
            if feature == Feature::FindReferences {
                params["context"] = json!({ "includeDeclaration": true });
            }
            match self.client.request(&method, params, deadline).await {
                Ok(result) if !is_empty(&result) => return Ok(result),
                Ok(_) => outcome = Some(Ok(Value::Null)),
                // gopls objects to the position, as in "main is a function, not a method".
                Err(RequestFailure::Refused { code, .. })
                    if feature == Feature::GoToImplementation
                        && !PROTOCOL_ERRORS.contains(&code) =>
                {
                    outcome = Some(Ok(Value::Null));
                }
                Err(RequestFailure::Refused { code, message }) if !TRY_AGAIN.contains(&code) => {
                    outcome.get_or_insert(Err(RequestFailure::Refused { code, message }));
                }
                Err(failure) => return Err(failure),
            }
        }
        outcome.unwrap_or(Ok(Value::Null))
    }
}
