//! Replaces findings in what is shown or printed.

use serde::Serialize;
use serde_json::Value;

use super::{Finding, HIDDEN, Handling, REDACTED, Scrubber, json};

/// Stands for a client's name in anything that is printed.
const CLIENT: &str = "[client]";
const EVERY_VERDICT: &[Handling] = &[Handling::Refuse, Handling::Redact, Handling::Ask];

impl Scrubber {
    /// The text with every finding replaced.
    pub fn mask(&self, text: &str) -> String {
        self.mask_only(text, EVERY_VERDICT)
    }

    /// The text with only these kinds of finding replaced.
    pub fn mask_only(&self, text: &str, verdicts: &[Handling]) -> String {
        self.masked(text, verdicts).unwrap_or_else(|| text.to_owned())
    }

    /// Any value as JSON, with every finding in its strings replaced.
    pub fn mask_json(&self, value: &impl Serialize) -> Value {
        self.masked_value(value, EVERY_VERDICT)
    }

    /// [`mask_json`](Self::mask_json) as indented text.
    pub fn mask_json_text(&self, value: &impl Serialize) -> String {
        let json = serde_json::to_string_pretty(value).unwrap_or_else(|_| Value::Null.to_string());
        json::rewrite(json, &|text| self.masked(text, EVERY_VERDICT))
    }

    /// As [`mask_json`](Self::mask_json), but random-looking runs stay: in the window, the user
    /// needs to see one to judge it.
    pub fn hide_secrets(&self, value: &impl Serialize) -> Value {
        self.masked_value(value, &[Handling::Refuse])
    }

    fn masked_value(&self, value: &impl Serialize, verdicts: &[Handling]) -> Value {
        let json = serde_json::to_string(value).unwrap_or_default();
        serde_json::from_str(&json::rewrite(json, &|text| self.masked(text, verdicts)))
            .unwrap_or_default()
    }

    /// `None` if there is nothing to replace.
    fn masked(&self, text: &str, verdicts: &[Handling]) -> Option<String> {
        let mut findings = self.findings(text);
        findings.retain(|found| verdicts.contains(&found.action));
        (!findings.is_empty()).then(|| replace(text, &findings))
    }
}

pub(super) fn replace(text: &str, findings: &[Finding]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for found in findings {
        out.push_str(&text[copied..found.start]);
        out.push_str(match found.action {
            Handling::Refuse => HIDDEN,
            Handling::Redact => REDACTED,
            Handling::Ask => CLIENT,
        });
        copied = found.end;
    }
    out + &text[copied..]
}
