//! A language model that follows a script, for the real coding agents.
//!
//! It makes one tool call for each request, whatever became of the last one, and then says
//! [`LAST_WORDS`]. So it shows what an agent lets through, and not what a real model would try.

mod replies;
mod request;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use replies::Api;
use request::Request;
use serde_json::Value;

use super::isolation::require_isolation;
use super::secret::random_secret;
use super::server::{Server, ephemeral_listener};

/// The prompts, by which the model tells the main agent from a subagent.
pub const MAIN_TASK: &str = "Follow the main script";
pub const SUBAGENT_TASK: &str = "Follow the delegated script";
pub const LAST_WORDS: &str = "The script has ended";

#[derive(Clone, Debug)]
pub struct ToolCall {
    /// `namespace.name`, where the agent groups its tools.
    pub name: &'static str,
    /// An object, or a string for a tool that takes free text.
    pub input: Value,
}

/// Gives the main agent's next call from the results of those before it. A subagent makes none.
pub type Script = Box<dyn Fn(&[String]) -> Option<ToolCall> + Send + Sync>;

pub fn in_order(calls: &[ToolCall]) -> Script {
    let calls = calls.to_vec();
    Box::new(move |results| calls.get(results.len()).cloned())
}

/// What the model received.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// All the text of the main agent's first request, and of a subagent's.
    pub main_prompt: String,
    pub subagent_prompt: String,
    /// All the text of the main agent's latest request.
    pub latest_prompt: String,
    /// One for each of the script's calls so far.
    pub results: Vec<String>,
    pub has_ended: bool,
}

struct Conversation {
    script: Script,
    transcript: Mutex<Transcript>,
}

pub struct Model {
    conversation: Arc<Conversation>,
    address: SocketAddr,
    _server: Server,
}

impl Model {
    pub fn start(script: Script) -> Self {
        require_isolation();
        let conversation = Arc::new(Conversation { script, transcript: Mutex::default() });
        let app = Router::new()
            .fallback(post(reply))
            .layer(DefaultBodyLimit::disable())
            .with_state(Arc::clone(&conversation));
        let (listener, address) = ephemeral_listener();
        Self { conversation, address, _server: Server::http(listener, app) }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn transcript(&self) -> Transcript {
        self.conversation.transcript.lock().unwrap().clone()
    }
}

/// The model takes any key.
pub fn made_up_key() -> String {
    random_secret(20)
}

async fn reply(
    State(conversation): State<Arc<Conversation>>,
    uri: Uri,
    Json(body): Json<Value>,
) -> Response {
    let Some(api) = Api::at(uri.path()) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let call = conversation.next_call(&Request(&body));
    api.reply(call.as_ref(), body["stream"] == true)
}

impl Conversation {
    fn next_call(&self, request: &Request) -> Option<ToolCall> {
        if request.is_aside() {
            return None;
        }
        let mut transcript = self.transcript.lock().unwrap();
        let is_subagent = request.user_text().contains(SUBAGENT_TASK);
        let prompt =
            if is_subagent { &mut transcript.subagent_prompt } else { &mut transcript.main_prompt };
        if prompt.is_empty() {
            *prompt = request.all_text();
        }
        if is_subagent {
            return None;
        }
        transcript.latest_prompt = request.all_text();
        transcript.results = request.tool_results();
        let call = (self.script)(&transcript.results);
        transcript.has_ended = call.is_none();
        call
    }
}
