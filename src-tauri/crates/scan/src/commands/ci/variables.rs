//! The values that a pipeline states outright, and filling them into its text.

use std::collections::HashMap;

use remit_model::is_one_of;
use remit_tasks::entries;
use serde_json::Value;

use crate::commands::effect::{ROOT, is_secret_name};

/// A shell variable that is never set, so the shell reader marks its place as unknown.
const UNRESOLVED: &str = "${REMIT_UNKNOWN}";
const TOP_FOLDER: [&str; 6] = [
    "github.workspace",
    "github_workspace",
    "build.sourcesdirectory",
    "build.repository.localpath",
    "system.defaultworkingdirectory",
    "ci_project_dir",
];
const LONGEST_VALUE: usize = 1000;
const MOST_MATRIX_VALUES: usize = 50;

/// By name in lower case: `name` for a variable, `inputs.name` for an input or a parameter, and
/// `matrix.name`. Only the last has several values.
#[derive(Clone, Default)]
pub(super) struct Variables(HashMap<String, Vec<String>>);

impl Variables {
    /// Takes in what a pipeline, a stage, a job or a step declares.
    pub(super) fn declare(&mut self, node: &Value) {
        for (name, value) in pairs(&node["env"], "value").chain(pairs(&node["variables"], "value"))
        {
            self.set(name.to_owned(), value);
        }
        let matrix = &node["strategy"]["matrix"];
        let mut included = Vec::from_iter(matrix["include"].as_array().into_iter().flatten());
        // What suits one system only comes last, since the first form of a command is the one kept.
        included.sort_by_key(|row| {
            entries(row).any(|it| it.1.as_str().is_some_and(|it| is_one_of("windows*|macos*", it)))
        });
        let mut found = HashMap::<String, Vec<String>>::new();
        for (name, values) in entries(matrix).chain(included.into_iter().flat_map(entries)) {
            let values = values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice);
            for value in values.iter().take(MOST_MATRIX_VALUES) {
                // `matrix.project.path`, or one of Azure's named sets of variables.
                let prefix = if matrix[name].is_object() {
                    String::new()
                } else {
                    format!("matrix.{name}.")
                };
                let parts = entries(value).map(|(key, part)| (format!("{prefix}{key}"), part));
                for (name, part) in parts.chain([(format!("matrix.{name}"), value)]) {
                    found.entry(name.to_lowercase()).or_default().extend(self.text_of(part));
                }
            }
        }
        self.0.extend(found);
    }

    /// For a template or a local action: its own defaults, and then what the caller gives it.
    pub(super) fn for_template(&self, template: &Value, given: &Value) -> Self {
        let declared = [
            &template["inputs"],
            &template["parameters"],
            &template["on"]["workflow_call"]["inputs"],
        ];
        let inputs = declared.into_iter().flat_map(|it| pairs(it, "default")).chain(entries(given));
        let mut inner = self.clone();
        inner.0.retain(|name, _| !name.starts_with("inputs."));
        for (name, value) in inputs {
            let values =
                scalar(value).map(|text| self.fill(&[&text]).into_iter().flatten().collect());
            inner.0.insert(format!("inputs.{}", name.to_lowercase()), values.unwrap_or_default());
        }
        inner
    }

    fn set(&mut self, name: String, value: &Value) {
        let value = self.text_of(value).filter(|_| !is_secret_name(&name.to_uppercase()));
        self.0.insert(name.to_lowercase(), value.into_iter().collect());
    }

    fn text_of(&self, value: &Value) -> Option<String> {
        let text = self.fill_with(&scalar(value)?, 0, &mut 1);
        (text.len() <= LONGEST_VALUE).then_some(text)
    }

    /// The texts once for each value of the longest matrix that they use.
    pub(super) fn fill(&self, texts: &[&str]) -> Vec<Vec<String>> {
        let (mut all, mut turns) = (Vec::new(), 1);
        while all.len() < turns.min(MOST_MATRIX_VALUES) {
            let filled = texts.iter().map(|text| self.fill_with(text, all.len(), &mut turns));
            all.push(filled.collect());
        }
        all
    }

    /// Fills in `${{ a }}`, `$(a)`, `${a}`, `$env:a` and `$a`. The shell's own stay for the shell
    /// reader, which takes them, and Azure's `$(a)`, for unknown.
    fn fill_with(&self, text: &str, turn: usize, turns: &mut usize) -> String {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            filled.push_str(before);
            let (name, length) = reference(after);
            let (name, fallback) = split_fallback(name);
            let key = name.trim().to_lowercase().replace("parameters.", "inputs.");
            let key = key.trim_start_matches("env.").trim_start_matches("variables.");
            let mut values: Vec<&str> =
                self.0.get(key).into_iter().flatten().map(String::as_str).collect();
            // A matrix with a fallback has runs without that value, and they are the plain ones.
            if values.is_empty() || key.starts_with("matrix.") {
                values.splice(..0, fallback);
            }
            let values =
                Some(values).filter(|it| !it.is_empty() && filled.len() < 16 * LONGEST_VALUE);
            rest = &after[length..];
            match values {
                _ if TOP_FOLDER.contains(&key) => filled.push_str(ROOT),
                Some(values) => {
                    *turns = values.len().max(*turns);
                    filled.push_str(values[turn % values.len()]);
                }
                None if after.starts_with("{{") || after.starts_with("env:") => {
                    filled.push_str(UNRESOLVED)
                }
                None => {
                    filled.push('$');
                    rest = after;
                }
            }
        }
        filled + rest
    }
}

/// The name that follows a `$`, and how many bytes it takes up with its brackets.
fn reference(after: &str) -> (&str, usize) {
    let near = &after[..after.floor_char_boundary(LONGEST_VALUE)];
    for (open, close) in [("{{", "}}"), ("{", "}"), ("(", ")")] {
        if let Some((name, _)) = near.strip_prefix(open).and_then(|it| it.split_once(close)) {
            return (name, open.len() + name.len() + close.len());
        }
    }
    let start = if near.starts_with("env:") { 4 } else { 0 };
    let name = near[start..].split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    let name = name.unwrap_or_default();
    (name, start + name.len())
}

/// `matrix.flags || '-q'` is a name and the text that stands in for it.
fn split_fallback(expression: &str) -> (&str, Option<&str>) {
    let parts = expression.split_once("||").and_then(|(name, fallback)| {
        let text = fallback.trim().strip_prefix('\'')?.strip_suffix('\'')?;
        let is_declared = is_one_of("matrix.*|inputs.*|env.*", name.trim());
        (is_declared && !name.trim().contains(' ') && !text.contains('\''))
            .then_some((name, Some(text)))
    });
    parts.unwrap_or((expression, None))
}

/// Of `a: 1`, `a: {value: 1}` and `[{name: a, value: 1}]` alike.
fn pairs<'v>(table: &'v Value, key: &'v str) -> impl Iterator<Item = (&'v str, &'v Value)> {
    let listed = table.as_array().into_iter().flatten();
    let listed = listed.filter_map(move |it| Some((it["name"].as_str()?, &it[key])));
    entries(table).map(move |(name, it)| (name, it.get(key).unwrap_or(it))).chain(listed)
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
