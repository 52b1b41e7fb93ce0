//! Gathers the findings in a text, and refuses, redacts or masks them.

use std::collections::HashSet;
use std::ops::Range;

use remit_model::{Error, ErrorKind, Result};
use sha2::{Digest, Sha256};

use crate::finding::{Hit, merge};
use crate::text::Unescaped;
use crate::{
    ClientName, Finding, HIDDEN, Handling, Kind, REDACTED, ROTATE_ADVICE, SeenTokens, detectors,
};

/// In bytes.
pub const LARGEST_TEXT: usize = 16 * 1024 * 1024;
const MOST_PASSES: usize = 8;

/// Text that has passed the scrubber. Only [`Scrubber::scrub`] makes one, and the store writes
/// nothing else.
#[derive(Debug)]
pub struct Scrubbed(String);

impl Scrubbed {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The default one knows no token, mark or client.
#[derive(Clone, Default)]
pub struct Scrubber {
    tokens: SeenTokens,
    /// The [`fingerprint`]s of runs that the user marked.
    not_secret: HashSet<String>,
    clients: Vec<ClientName>,
}

impl Scrubber {
    pub fn knowing(tokens: SeenTokens) -> Self {
        Self { tokens, ..Self::default() }
    }

    /// Lets the redacted values with these [`fingerprint`]s through. A refusal has no such override.
    pub fn set_marks(&mut self, fingerprints: impl IntoIterator<Item = String>) {
        self.not_secret = fingerprints.into_iter().collect();
    }

    /// Replaces the names that yield [`Handling::Ask`].
    pub fn ask_about(&mut self, names: Vec<ClientName>) {
        self.clients = names;
    }

    /// In order of position, never overlapping.
    pub fn findings(&self, text: &str) -> Vec<Finding> {
        let mut hits = Vec::new();
        for reading in Unescaped::readings(text) {
            let mut found = self.tokens.find(&reading.text);
            found.extend(detectors::find(&reading.text));
            hits.extend(merge(found).into_iter().map(|(at, kind)| (reading.original(at), kind)));
        }
        if text.contains('\x1b') {
            // An ANSI code that was cut short would swallow a token's first letter.
            detectors::formats::find(text, &mut hits);
        }
        let mut hits = merge(hits);
        let is_marked =
            |at: &Range<usize>| self.not_secret.contains(&fingerprint(&text[at.clone()]));
        hits.retain(|(at, kind)| kind.handling() == Handling::Refuse || !is_marked(at));
        hits.extend(self.client_names(text, &hits));
        hits.sort_by_key(|(range, _)| range.start);

        let (mut line, mut counted) = (1, 0);
        let located = hits.into_iter().map(|(Range { start, end }, kind)| {
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            Finding { line, start, end, kind, action: kind.handling() }
        });
        located.collect()
    }

    /// The text with random-looking runs redacted, unless it holds something to refuse or to ask
    /// about.
    pub fn scrub(&self, text: &str) -> Result<Scrubbed> {
        // A redaction changes what is near what, so the result is checked again until it is clean.
        let mut text = text.to_owned();
        for _ in 0..MOST_PASSES {
            let findings = self.findings(&text);
            if findings.is_empty() {
                return Ok(Scrubbed(text));
            }
            let first = |action| findings.iter().find(|found| found.action == action);
            if let Some(found) = first(Handling::Refuse).or(first(Handling::Ask)) {
                return Err(found.not_saved());
            }
            text = replace(&text, &findings);
        }
        let message = "Nothing was saved: each redaction uncovers another possible secret.";
        Err(Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE))
    }

    /// The text with every finding replaced, for showing or printing.
    pub fn mask(&self, text: &str) -> String {
        replace(text, &self.findings(text))
    }

    /// The same, for only the findings that have one of these handlings.
    pub fn mask_only(&self, text: &str, handlings: &[Handling]) -> String {
        let mut findings = self.findings(text);
        findings.retain(|found| handlings.contains(&found.action));
        replace(text, &findings)
    }

    /// A sentence for each secret in a file that is already on disk.
    pub fn warnings(&self, text: &str) -> Vec<String> {
        let is_refused = |found: &&Finding| found.action == Handling::Refuse;
        self.findings(text).iter().filter(is_refused).map(Finding::describe).collect()
    }

    /// The listed names, except where a secret or Remit's own placeholder for one stands.
    fn client_names(&self, text: &str, secrets: &[Hit]) -> Vec<Hit> {
        let names = self.clients.iter().flat_map(|name| name.find(text));
        let mut names: Vec<Hit> = names.map(|range| (range, Kind::ClientName)).collect();
        let redacted = text.match_indices(REDACTED).map(|(at, it)| at..at + it.len());
        let taken = redacted.map(|range| (range, Kind::RandomRun)).chain(secrets.iter().cloned());
        let taken = merge(taken.collect());
        names.retain(|(name, _)| {
            let next = taken.partition_point(|(range, _)| range.end <= name.start);
            taken.get(next).is_none_or(|(range, _)| range.start >= name.end)
        });
        merge(names)
    }
}

fn replace(text: &str, findings: &[Finding]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for found in findings {
        out.push_str(&text[copied..found.start]);
        out.push_str(match found.action {
            Handling::Refuse => HIDDEN,
            Handling::Redact => REDACTED,
            Handling::Ask => "[client]",
        });
        copied = found.end;
    }
    out + &text[copied..]
}

/// What a "not a secret" mark is stored as: the run's SHA-256, in hex.
pub fn fingerprint(run: &str) -> String {
    Sha256::digest(run).iter().map(|byte| format!("{byte:02x}")).collect()
}
