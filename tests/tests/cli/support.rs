//! Running `remit` and reading what it printed. The tests with the real CLIs use this too.

use std::process::Output;

use remit_tests::Sandbox;
use serde_json::Value;

#[derive(Debug)]
pub struct Ran {
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
        Self { exit: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.exit, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "expected “{part}” in: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect("nothing but JSON on stdout")
    }
}

/// `line` is split at spaces.
pub fn remit(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.remit(&Vec::from_iter(line.split_whitespace())).into()
}

/// One line for each item of a list, made of these fields.
#[track_caller]
pub fn rows(list: &Value, fields: &[&str]) -> Vec<String> {
    let cell = |item: &Value, field: &str| {
        let value = item.get(field).unwrap_or_else(|| panic!("no “{field}” in {item:#}"));
        value.as_str().map_or_else(|| value.to_string(), str::to_owned)
    };
    let row = |item| Vec::from_iter(fields.iter().map(|field| cell(item, field))).join(" | ");
    list.as_array().expect("a list").iter().map(row).collect()
}

/// One CLI's entry in `discover`'s JSON.
#[track_caller]
pub fn cli<'a>(printed: &'a Value, name: &str) -> &'a Value {
    let mut all = printed["clis"].as_array().expect("a list").iter();
    all.find(|entry| entry["cli"] == name).unwrap_or_else(|| panic!("no {name} in {printed:#}"))
}

#[track_caller]
pub fn az_and_gh(printed: &Value) -> [&Value; 2] {
    ["az", "gh"].map(|name| &cli(printed, name)["status"])
}

#[track_caller]
pub fn environment<'a>(printed: &'a Value, name: &str) -> &'a Value {
    let mut all = printed["environments"].as_array().expect("a list").iter();
    all.find(|found| found["name"] == name).unwrap_or_else(|| panic!("no {name} in {printed:#}"))
}

#[track_caller]
pub fn assert_no_leak(tokens: &[String], ran: &Ran, sandbox: &Sandbox) {
    let files = sandbox.all_files_text();
    assert_absent(tokens, &[("stdout", &ran.stdout), ("stderr", &ran.stderr), ("a file", &files)]);
}

/// Any long part of a token counts, since a JWT can leak in pieces.
#[track_caller]
pub fn assert_absent(tokens: &[String], places: &[(&str, &str)]) {
    let parts = tokens.iter().flat_map(|token| token.split('.')).filter(|part| part.len() >= 16);
    let parts = Vec::from_iter(parts);
    assert!(!parts.is_empty(), "there is no token to look for");
    for (place, text) in places {
        assert!(!parts.iter().any(|part| text.contains(part)), "a token is in {place}");
    }
}
