//! Requests to a server, and responses to the server's own, without which some of them stall.

use std::collections::HashSet;

use remit_process::Pipes;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::connection::{Connection, ConnectionFailure};

/// Why a request has no result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum RequestFailure {
    Late,
    Refused { code: i64, message: String },
    Broken(ConnectionFailure),
}

pub(super) struct Client {
    connection: Connection,
    last_id: u64,
    settings: Value,
    /// The tokens of the work that the server has begun and not ended.
    work: HashSet<String>,
    /// rust-analyzer's own signal.
    pub is_loading: bool,
    pub has_sent_diagnostics: bool,
    /// The first error that the server asked to have shown.
    pub complaint: Option<String>,
    pub broken: Option<ConnectionFailure>,
}

impl Client {
    pub(super) fn new(pipes: Pipes, settings: Value) -> Self {
        Self {
            connection: Connection::new(pipes),
            last_id: 0,
            settings,
            work: HashSet::new(),
            is_loading: false,
            has_sent_diagnostics: false,
            complaint: None,
            broken: None,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_loading || !self.work.is_empty()
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.connection.send(&message(method, params));
    }

    pub(super) async fn request(
        &mut self,
        method: &str,
        params: Value,
        deadline: Instant,
    ) -> Result<Value, RequestFailure> {
        self.last_id += 1;
        let id = self.last_id;
        let mut request = message(method, params);
        request["id"] = id.into();
        self.connection.send(&request);
        loop {
            let mut response = self.next_response(deadline).await.inspect_err(|_| {
                self.notify("$/cancelRequest", json!({ "id": id }));
            })?;
            if response["id"] != id {
                continue;
            }
            return match &response["error"] {
                Value::Null => Ok(response["result"].take()),
                error => Err(RequestFailure::Refused {
                    code: error["code"].as_i64().unwrap_or_default(),
                    message: error["message"].as_str().unwrap_or_default().to_owned(),
                }),
            };
        }
    }

    /// Handles the server's own requests and notifications, and asks nothing.
    pub(super) async fn listen(&mut self, until: Instant) {
        while self.next_response(until).await.is_ok() {}
    }

    async fn next_response(&mut self, deadline: Instant) -> Result<Value, RequestFailure> {
        while self.broken.is_none() {
            // A server that floods always has a message ready, which a timeout lets through.
            if Instant::now() >= deadline {
                return Err(RequestFailure::Late);
            }
            match timeout_at(deadline, self.connection.receive())
                .await
                .map_err(|_| RequestFailure::Late)?
            {
                Err(broken) => self.broken = Some(broken),
                Ok(message) => match (message["method"].as_str(), message.get("id")) {
                    (None, _) => return Ok(message),
                    (Some(method), None) => self.note(method, &message["params"]),
                    (Some(method), Some(id)) => {
                        let result = self.result_for(method, &message["params"]);
                        self.connection
                            .send(&json!({ "jsonrpc": "2.0", "id": id, "result": result }));
                    }
                },
            }
        }
        Err(RequestFailure::Broken(self.broken.unwrap_or(ConnectionFailure::Closed)))
    }

    /// Null declines every offer, such as to download something.
    fn result_for(&self, method: &str, params: &Value) -> Value {
        match method {
            "workspace/configuration" => {
                let setting = |item: &Value| {
                    let path = item["section"].as_str().unwrap_or_default().split_terminator('.');
                    path.fold(&self.settings, |settings, name| &settings[name]).clone()
                };
                params["items"].as_array().into_iter().flatten().map(setting).collect()
            }
            "workspace/applyEdit" => json!({ "applied": false }),
            "window/showDocument" => json!({ "success": false }),
            _ => Value::Null,
        }
    }

    fn note(&mut self, method: &str, params: &Value) {
        const ERROR: u8 = 1;
        let title = params["value"]["title"].as_str().unwrap_or_default();
        match method {
            // gopls shows a failure to load as work that never ends.
            "$/progress" if title.starts_with("Error") => {
                self.complain(&params["value"]["message"]);
            }
            "$/progress" if params["value"]["kind"] == "begin" => {
                self.work.insert(params["token"].to_string());
            }
            "$/progress" if params["value"]["kind"] == "end" => {
                self.work.remove(&params["token"].to_string());
            }
            "experimental/serverStatus" => self.is_loading = params["quiescent"] == false,
            "textDocument/publishDiagnostics" => self.has_sent_diagnostics = true,
            "window/showMessage" if params["type"] == ERROR => self.complain(&params["message"]),
            _ => {}
        }
    }

    fn complain(&mut self, message: &Value) {
        self.complaint = self.complaint.take().or_else(|| message.as_str().map(str::to_owned));
    }
}

fn message(method: &str, params: Value) -> Value {
    let mut message = json!({ "jsonrpc": "2.0", "method": method });
    if !params.is_null() {
        message["params"] = params;
    }
    message
}
