//! The scan's report, made fit to leave this computer.

use remit_model::Result;
use remit_scan::Scan;
use remit_scrub::Scrubbed;

use super::Session;
use super::page_filter::PageFilter;

/// Its text is a repository's, which Remit cannot edit. So a secret is not refused, only hidden.
pub struct SharedReport {
    pub text: Scrubbed,
    /// How many secrets and random-looking runs are hidden.
    pub secrets: usize,
    /// Whether a client's name was replaced.
    pub is_anonymized: bool,
}

impl Session {
    /// With this folder's client names and "not a secret" marks applied.
    pub fn scan_report(&self, scan: &Scan) -> Result<SharedReport> {
        let mut filter = PageFilter::of(self);
        filter.ensure_stand_ins_known()?;
        let scrubber = filter.scrubber.clone();
        let (mut text, mut secrets) = (String::new(), 0);
        // By line, so that a key with no end takes one row with it and not the rest.
        for line in scan.markdown().lines() {
            let found = scrubber.findings(line).len();
            secrets += found;
            let line = if found == 0 { line.to_owned() } else { scrubber.mask(line) };
            text.extend([&line, "\n"]);
        }
        // What shows only across lines.
        secrets += scrubber.findings(&text).len();
        let masked = scrubber.mask(&text);
        let text = filter.page.markdown(&masked);
        filter.ensure_decided()?;
        let is_anonymized = text != masked;
        Ok(SharedReport { text: scrubber.scrub(&scrubber.mask(&text))?, secrets, is_anonymized })
    }
}
