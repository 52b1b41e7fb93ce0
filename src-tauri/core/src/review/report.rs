//! The capability report, made fit to leave this computer.

use super::Review;
use crate::Result;
use crate::capabilities::Scan;
use crate::scrub::{Scrubbed, Verdict};

/// Its text is a repository's, which Remit cannot edit. So nothing is refused, only hidden.
pub struct SharedReport {
    pub text: Scrubbed,
    /// How many secrets and random-looking runs are hidden.
    pub secrets: usize,
    /// Whether a client's name was replaced.
    pub is_anonymized: bool,
}

impl Review {
    /// With this folder's client names and "not a secret" marks applied.
    pub fn capability_report(&self, scan: &Scan) -> Result<SharedReport> {
        let (scrubber, anonymizer) = (&self.scrubber, &self.private.anonymizer);
        let (mut text, mut secrets, mut is_anonymized) = (String::new(), 0, false);
        // By line, so that a key with no end takes one row with it and not the rest.
        for line in scan.markdown().lines() {
            let findings = scrubber.findings(line);
            let names = findings.iter().filter(|found| found.action == Verdict::Ask).count();
            secrets += findings.len() - names;
            let line = if findings.is_empty() { line.to_owned() } else { scrubber.mask(line) };
            is_anonymized |= names > 0 || anonymizer.holds_a_name(&line);
            text.extend([&anonymizer.text(&line), "\n"]);
        }
        // What shows only across lines.
        secrets += scrubber.findings(&text).len();
        Ok(SharedReport { text: scrubber.scrub(&scrubber.mask(&text))?, secrets, is_anonymized })
    }
}
