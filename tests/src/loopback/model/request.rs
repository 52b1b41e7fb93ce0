//! Reads a request to any of the four APIs. Their field names do not clash.

use serde_json::Value;

pub(super) struct Request<'a>(pub &'a Value);

impl Request<'_> {
    /// Such as a request for the conversation's title, which offers no tools or wants JSON back.
    pub fn is_aside(&self) -> bool {
        let has_tools = |holder: &Value| !items(&holder["tools"]).is_empty();
        let offers_tools = has_tools(self.0) || self.messages().any(has_tools);
        !offers_tools || self.0["text"]["format"].is_object()
    }

    pub fn all_text(&self) -> String {
        text_in(self.0)
    }

    /// What the user, or the agent that delegated, has said.
    pub fn user_text(&self) -> String {
        let is_from_user = |it: &&Value| it["role"] == "user" || it["type"] == "agent_message";
        self.messages().filter(is_from_user).map(text_in).collect()
    }

    pub fn tool_results(&self) -> Vec<String> {
        let with_parts = self.messages().flat_map(|message| {
            [message].into_iter().chain(items(&message["content"])).chain(items(&message["parts"]))
        });
        with_parts.filter_map(tool_result).map(text_in).collect()
    }

    fn messages(&self) -> impl Iterator<Item = &Value> {
        ["messages", "input", "contents"].into_iter().flat_map(|field| items(&self.0[field]))
    }
}

fn tool_result(part: &Value) -> Option<&Value> {
    match part["type"].as_str().or(part["role"].as_str()) {
        Some("tool_result" | "tool") => part.get("content"),
        Some("function_call_output" | "custom_tool_call_output") => part.get("output"),
        _ => part["functionResponse"].get("response"),
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Every string, at any depth.
fn text_in(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text}\n"),
        Value::Array(items) => items.iter().map(text_in).collect(),
        Value::Object(fields) => fields.values().map(text_in).collect(),
        _ => String::new(),
    }
}
