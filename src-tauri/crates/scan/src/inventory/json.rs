//! Manifests and settings, whose JSON may have any shape.

use serde_json::{Map, Value};

pub(super) type JsonObject = Map<String, Value>;

/// For JSON, frontmatter and folders alike.
pub(super) const DEEPEST: usize = 64;

/// The error is a warning's text, and never quotes the file.
pub(super) fn parse(text: &str) -> Result<JsonObject, String> {
    match serde_json::from_str(text) {
        Ok(value) if depth(&value) > DEEPEST => Err("It nests deeper than the limit of 64.".into()),
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err("It is not a JSON object.".into()),
        Err(error) => Err(format!("It is not valid JSON at line {}.", error.line())),
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(values) => 1 + values.iter().map(depth).max().unwrap_or(0),
        Value::Object(object) => 1 + object.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// A blank string counts as absent.
pub(super) fn string<'a>(object: &'a JsonObject, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str().filter(|text| !text.trim().is_empty())
}

/// Manifests give most things either alone or in a list.
pub(super) fn one_or_many(value: Option<&Value>) -> &[Value] {
    match value {
        None | Some(Value::Null) => &[],
        Some(Value::Array(values)) => values,
        Some(value) => std::slice::from_ref(value),
    }
}
