//! Gives a script's arguments to the parameters of its `param(…)`.

use std::collections::HashMap;

use remit_model::is_one_of;

use super::syntax::{Command, Part};
use super::values::Value;
use crate::{UNKNOWN, Word};

const COMMON_SWITCHES: &str = "verbose|vb|debug|db|confirm|cf";
const COMMON_PARAMETERS: &str = "erroraction|ea|warningaction|wa|informationaction|infa";
/// With these, the order of the parameters does not say which one an argument goes to.
const OWN_ORDER: [&str; 2] = ["parametersetname", "valuefromremaining"];
const MOST_PARAMETERS: usize = 256;

pub(super) struct Parameter<'c> {
    pub name: &'c str,
    /// Its attributes and type, with the default after the `=`.
    pub declaration: &'c Command,
}

impl<'c> Parameter<'c> {
    pub(super) fn all(declarations: &'c [Command]) -> Vec<Self> {
        let parameter = |declaration: &'c Command| match declaration.assigned.first()?.parts.last()
        {
            Some(Part::Variable(name)) => Some(Self { name, declaration }),
            _ => None,
        };
        declarations.iter().filter_map(parameter).collect()
    }

    fn has(&self, attribute: &str) -> bool {
        self.declaration.attributes.contains(attribute)
    }

    /// `None` if it has none.
    fn kind(&self) -> Option<&str> {
        let attributes = self.declaration.attributes.replace("[]", "*");
        ["switch", "bool", "string"]
            .into_iter()
            .find(|kind| attributes.contains(&format!("[{kind}]")))
            .or_else(|| {
                let mut brackets = attributes.split('[').skip(1);
                brackets.any(|it| !it.contains('(')).then_some("other")
            })
    }

    /// `given` is its argument, and `default` the value after its `=`.
    pub(super) fn value(&self, given: Option<Value>, default: Option<Value>) -> Value {
        let attributes = self.declaration.attributes.replace("mandatory=$false", "");
        if given.is_none() && (attributes.contains("mandatory") || self.has("valuefrompipeline")) {
            return Value::Unknown;
        }
        let is_given = given.is_some();
        match (self.kind(), given.or(default).unwrap_or(Value::Null)) {
            (Some("switch" | "bool"), Value::Text(text)) => truth(&text),
            (Some("switch" | "bool"), Value::Null) => Value::Bool(false),
            (Some("switch" | "bool"), value @ Value::Bool(_)) => value,
            // The words of a call do not tell a string from a list, a number or `$false`.
            (Some("string"), Value::Text(text)) if is_given && text.contains(',') => Value::Unknown,
            (Some("string"), value) => Value::Text(value.text()),
            (None, Value::Text(text)) if is_given && !is_surely_string(&text) => Value::Unknown,
            (None, value) => value,
            _ => Value::Unknown,
        }
    }
}

fn is_surely_string(text: &str) -> bool {
    !text.is_empty()
        && !text.contains([',', UNKNOWN])
        && text.parse::<f64>().is_err()
        && truth(text) == Value::Unknown
}

fn truth(text: &str) -> Value {
    match text.trim_start_matches('$').to_lowercase().as_str() {
        "true" | "1" => Value::Bool(true),
        "false" | "0" => Value::Bool(false),
        _ => Value::Unknown,
    }
}

/// The arguments by their parameters' names, with `-WhatIf` as `whatifpreference`. `None` if it is
/// not certain which goes where.
pub(super) fn bind(parameters: &[Parameter], arguments: &[Word]) -> Option<HashMap<String, Value>> {
    if parameters.len() > MOST_PARAMETERS {
        return None;
    }
    let (mut bound, mut unnamed) = (HashMap::new(), Vec::new());
    let mut arguments = arguments.iter();
    while let Some(word) = arguments.next() {
        let Some(flag) = word.text.strip_prefix('-') else {
            unnamed.push(Some(word).filter(|word| !word.splits)?);
            continue;
        };
        let (name, attached) = flag.split_once(':').map_or((flag, None), |it| (it.0, Some(it.1)));
        let name = name.trim_start_matches('-').to_lowercase();
        let (name, is_switch) = match named(parameters, &name) {
            Some(parameter) => (parameter.name, parameter.kind() == Some("switch")),
            None if name == "whatif" => ("whatifpreference", true),
            None if is_one_of(COMMON_SWITCHES, &name) => ("", true),
            None if is_one_of(COMMON_PARAMETERS, &name) => ("", false),
            None => return None,
        };
        let value = match attached {
            Some(text) if is_switch => truth(text),
            None if is_switch => Value::Bool(true),
            Some(text) if !text.is_empty() => Value::Text(text.to_owned()),
            _ => Value::Text(arguments.next()?.text.clone()),
        };
        bound.insert(name.to_owned(), value);
    }
    let mut open: Vec<&Parameter> = parameters.iter().collect();
    if parameters.iter().any(|parameter| parameter.has("position=")) {
        let position = |it: &Parameter| (0..10).find(|at| it.has(&format!("position={at}")));
        open.retain(|parameter| position(parameter).is_some());
        open.sort_by_key(|parameter| position(parameter));
    }
    open.retain(|it| it.kind() != Some("switch") && !bound.contains_key(it.name));
    let has_own_order = parameters.iter().any(|it| OWN_ORDER.iter().any(|word| it.has(word)));
    if unnamed.len() > open.len() || (has_own_order && !unnamed.is_empty()) {
        return None;
    }
    let by_position = open.iter().zip(unnamed);
    bound
        .extend(by_position.map(|(it, word)| (it.name.to_owned(), Value::Text(word.text.clone()))));
    Some(bound)
}

/// By its name, or by a start that only it has. An alias would come before such a start.
fn named<'p, 'c>(parameters: &'p [Parameter<'c>], name: &str) -> Option<&'p Parameter<'c>> {
    let mut starting = parameters.iter().filter(|it| it.name.starts_with(name));
    starting.clone().find(|it| it.name == name).or_else(|| {
        let has_alias = parameters.iter().any(|it| it.has("[alias("));
        let is_common = is_one_of(COMMON_SWITCHES, name) || is_one_of(COMMON_PARAMETERS, name);
        starting.next().filter(|_| starting.next().is_none() && !has_alias && !is_common)
    })
}
