//! One tool call, or the last words, in the least of each API's format that its agent takes.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{LAST_WORDS, ToolCall};

#[derive(Clone, Copy)]
pub(super) enum Api {
    Messages,
    ChatCompletions,
    Responses,
    GenerateContent,
}

impl Api {
    pub fn at(path: &str) -> Option<Self> {
        match path {
            "/v1/messages" => Some(Self::Messages),
            "/v1/chat/completions" => Some(Self::ChatCompletions),
            "/v1/responses" => Some(Self::Responses),
            _ => path.ends_with(":streamGenerateContent").then_some(Self::GenerateContent),
        }
    }

    pub fn reply(self, call: Option<&ToolCall>, wants_stream: bool) -> Response {
        let id = format!("call_{}", fastrand::u64(..));
        match self {
            Self::Messages => stream(&message_events(&id, call)),
            Self::ChatCompletions if wants_stream => stream(&[completion(&id, call, "delta")]),
            Self::ChatCompletions => Json(completion(&id, call, "message")).into_response(),
            Self::Responses => stream(&response_events(&id, call)),
            Self::GenerateContent => stream(&[generated_content(call)]),
        }
    }
}

fn stream(events: &[Value]) -> Response {
    let frame = |event: &Value| match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    };
    ([(CONTENT_TYPE, "text/event-stream")], events.iter().map(frame).collect::<String>())
        .into_response()
}

fn message_events(id: &str, call: Option<&ToolCall>) -> Vec<Value> {
    let (block, delta, stop_reason) = match call {
        Some(call) => (
            json!({ "type": "tool_use", "id": id, "name": call.name, "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": call.input.to_string() }),
            "tool_use",
        ),
        None => (
            json!({ "type": "text", "text": "" }),
            json!({ "type": "text_delta", "text": LAST_WORDS }),
            "end_turn",
        ),
    };
    let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
    let message = json!({
        "id": format!("msg_{id}"), "type": "message", "role": "assistant", "model": "scripted",
        "content": [], "usage": usage,
    });
    vec![
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "content_block_start", "index": 0, "content_block": block }),
        json!({ "type": "content_block_delta", "index": 0, "delta": delta }),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": usage }),
        json!({ "type": "message_stop" }),
    ]
}

fn completion(id: &str, call: Option<&ToolCall>, field: &str) -> Value {
    let (message, finish_reason) = match call {
        Some(ToolCall { name, input }) => {
            let (kind, details) = match input {
                Value::String(text) => ("custom", json!({ "name": name, "input": text })),
                _ => ("function", json!({ "name": name, "arguments": input.to_string() })),
            };
            let call = json!({ "index": 0, "id": id, "type": kind, kind: details });
            (json!({ "role": "assistant", "tool_calls": [call] }), "tool_calls")
        }
        None => (json!({ "role": "assistant", "content": LAST_WORDS }), "stop"),
    };
    json!({
        "id": id, "object": "chat.completion", "created": 1, "model": "scripted",
        "choices": [{ "index": 0, field: message, "finish_reason": finish_reason }],
    })
}

fn response_events(id: &str, call: Option<&ToolCall>) -> Vec<Value> {
    let item = match call {
        Some(ToolCall { name, input: Value::String(text) }) => {
            json!({ "type": "custom_tool_call", "call_id": id, "name": name, "input": text })
        }
        Some(ToolCall { name, input }) => {
            let (namespace, name) = match name.split_once('.') {
                Some((namespace, name)) => (Some(namespace), name),
                None => (None, *name),
            };
            json!({
                "type": "function_call", "call_id": id, "namespace": namespace, "name": name,
                "arguments": input.to_string(),
            })
        }
        None => json!({
            "type": "message", "role": "assistant",
            "content": [{ "type": "output_text", "text": LAST_WORDS }],
        }),
    };
    vec![
        json!({ "type": "response.created", "response": { "id": id } }),
        json!({ "type": "response.output_item.done", "output_index": 0, "item": item }),
        json!({ "type": "response.completed", "response": { "id": id } }),
    ]
}

fn generated_content(call: Option<&ToolCall>) -> Value {
    let part = match call {
        Some(call) => json!({ "functionCall": { "name": call.name, "args": call.input } }),
        None => json!({ "text": LAST_WORDS }),
    };
    let content = json!({ "role": "model", "parts": [part] });
    json!({ "candidates": [{ "content": content, "finishReason": "STOP" }] })
}
