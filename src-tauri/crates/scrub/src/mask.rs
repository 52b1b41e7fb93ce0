//! Replaces findings in what is shown or printed.

use super::{Finding, HIDDEN, Handling, REDACTED, Scrubber};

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
