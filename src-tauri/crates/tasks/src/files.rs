//! How the readers get at a project's files, and at the values in them.

use std::sync::Arc;

use serde_json::Value;

/// Paths count from the project's root. `None` means absent, unreadable or outside the project.
pub trait ProjectFiles {
    /// With `\n` for every kind of line ending.
    fn text(&self, path: &str) -> Option<Arc<str>>;

    /// Also true of a folder, and of a file that may not be read.
    fn has(&self, path: &str) -> bool {
        self.text(path).is_some()
    }

    /// JSON, TOML or YAML, by the file's name.
    fn document(&self, path: &str) -> Option<Arc<Value>>;

    /// Where `relative` leads from the folder that holds `file`.
    fn path_beside(&self, file: &str, relative: &str) -> Option<String>;
}

/// The strings of a list, or a lone string.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        other => other.as_str().into_iter().collect(),
    }
}

/// An object's entries. Anything else has none.
pub fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}
