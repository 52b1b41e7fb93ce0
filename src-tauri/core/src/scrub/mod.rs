//! Finds secrets in text. No I/O.
//!
//! The layers run from certain to likely: tokens seen during this run, known formats, labelled
//! values, then random-looking runs.

mod clients;
mod commands;
mod formats;
mod json;
mod judge;
mod kind;
mod labelled;
mod labels;
mod letters;
mod passphrase;
mod random;
mod sentence;
mod stand_in;
mod tables;
mod unescaped;
mod value;
mod vendors;
mod vocabulary;

use std::collections::HashSet;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::token::SeenTokens;
use crate::{Error, ErrorKind, Result};
pub use clients::ClientName;
pub use kind::Kind;
use unescaped::Unescaped;

/// Stands in the saved file for a random-looking run.
pub const REDACTED: &str = "<rotate-and-set-as-env-var>";
/// Stands for a secret in anything that is shown or printed.
pub const HIDDEN: &str = "[secret hidden]";
/// Stands for a client's name in anything that is printed.
const CLIENT: &str = "[client]";
const CLIENT_ADVICE: &str = "Choose whether to keep the name or anonymize it.";
const MOST_PASSES: usize = 8;
pub const LARGEST_TEXT: usize = 16 * 1024 * 1024;
pub(crate) const ROTATE_ADVICE: &str =
    "Remove it. If it is real, have it rotated: it may have been seen.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing at all is written.
    Refuse,
    /// The run is replaced by [`REDACTED`].
    Redact,
    /// Nothing is written until the user has chosen to keep or anonymize the name.
    Ask,
}

/// What was found and where. Never the value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// Counted from 1.
    pub line: usize,
    /// Byte offsets into the whole text.
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
    pub action: Verdict,
}

impl Finding {
    pub fn describe(&self) -> String {
        let advice = match self.action {
            Verdict::Refuse => ROTATE_ADVICE,
            Verdict::Redact => "Remit would redact it.",
            Verdict::Ask => CLIENT_ADVICE,
        };
        format!("Line {} holds {}. {advice}", self.line, self.kind.description())
    }
}

/// Text that has passed the scrubber. Only [`Scrubber::scrub`] makes one, and the store writes
/// nothing else.
#[derive(Debug)]
pub struct Scrubbed(String);

impl Scrubbed {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

type Hit = (Range<usize>, Kind);

/// None depends on what another finds.
const LAYERS: [fn(&str, &mut Vec<Hit>); 4] =
    [formats::find, labelled::find, commands::find, |text, hits| {
        let ids = tables::find(text, hits);
        random::find(text, &ids, hits);
    }];
/// In bytes of text.
const WORTH_THREADS: usize = 64 * 1024;

#[derive(Clone, Default)]
pub struct Scrubber {
    tokens: SeenTokens,
    /// The [`fingerprint`]s of runs that the user marked.
    not_secret: HashSet<String>,
    clients: Vec<ClientName>,
}

impl Scrubber {
    pub(crate) fn knowing(tokens: SeenTokens) -> Self {
        Self { tokens, ..Self::default() }
    }

    /// Lets one random-looking run through. A refusal has no such override.
    pub fn mark_not_secret(&mut self, run: &str) {
        self.not_secret.insert(fingerprint(run));
    }

    /// Replaces all "not a secret" marks by these [`fingerprint`]s.
    pub fn set_marks(&mut self, fingerprints: impl IntoIterator<Item = String>) {
        self.not_secret = fingerprints.into_iter().collect();
    }

    /// Replaces the names that yield [`Verdict::Ask`].
    pub fn ask_about(&mut self, names: Vec<ClientName>) {
        self.clients = names;
    }

    /// In order of position, never overlapping.
    pub fn findings(&self, text: &str) -> Vec<Finding> {
        let unescaped = Unescaped::new(text);
        let plain = unescaped.text();
        let mut hits = self.seen_tokens(plain);
        if plain.len() < WORTH_THREADS {
            LAYERS.iter().for_each(|find| find(plain, &mut hits));
        } else {
            hits.par_extend(LAYERS.par_iter().with_max_len(1).flat_map_iter(|find| {
                let mut own = Vec::new();
                find(plain, &mut own);
                own
            }));
        }

        let mut hits: Vec<Hit> =
            merge(hits).into_iter().map(|(at, kind)| (unescaped.original(at), kind)).collect();
        hits.retain(|(at, kind)| {
            kind.verdict() == Verdict::Refuse || !self.is_marked(&text[at.clone()])
        });
        hits.extend(self.client_names(text, &hits));
        hits.sort_by_key(|(range, _)| range.start);

        let (mut line, mut counted) = (1, 0);
        let located = hits.into_iter().map(|(Range { start, end }, kind)| {
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            Finding { line, start, end, kind, action: kind.verdict() }
        });
        located.collect()
    }

    /// The text with random-looking runs redacted, unless it holds something to refuse or to ask
    /// about.
    pub fn scrub(&self, text: &str) -> Result<Scrubbed> {
        // A stand-in changes what is near what, so the result is checked again until it is clean.
        let mut text = text.to_owned();
        for _ in 0..MOST_PASSES {
            let findings = self.findings(&text);
            if findings.is_empty() {
                return Ok(Scrubbed(text));
            }
            Self::allow_saving(&findings)?;
            text = replace(&text, &findings);
        }
        let message = "Nothing was saved: each redaction uncovers another possible secret.";
        Err(Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE))
    }

    fn allow_saving(findings: &[Finding]) -> Result<()> {
        let first = |action| findings.iter().find(|found| found.action == action);
        if let Some(Finding { line, kind, .. }) = first(Verdict::Refuse) {
            let message = format!("Nothing was saved: line {line} holds {}.", kind.description());
            return Err(Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE));
        }
        if let Some(Finding { line, .. }) = first(Verdict::Ask) {
            let message = format!("Nothing was saved: line {line} names a client.");
            return Err(Error::new(ErrorKind::BadInput, message).hint(CLIENT_ADVICE));
        }
        Ok(())
    }

    /// A sentence for each secret in a file that is already on disk.
    pub fn warnings(&self, text: &str) -> Vec<String> {
        let refused =
            self.findings(text).into_iter().filter(|found| found.action == Verdict::Refuse);
        refused.map(|found| found.describe()).collect()
    }

    /// The text with every finding replaced, for showing or printing.
    pub fn mask(&self, text: &str) -> String {
        replace(text, &self.findings(text))
    }

    /// The text with only these kinds of finding replaced.
    pub(crate) fn mask_only(&self, text: &str, verdicts: &[Verdict]) -> String {
        let mut findings = self.findings(text);
        findings.retain(|found| verdicts.contains(&found.action));
        replace(text, &findings)
    }

    /// Any value as JSON, with every finding in its strings replaced.
    pub fn mask_json(&self, value: &impl Serialize) -> serde_json::Value {
        json::rewrite_value(value, &|text| self.findings(text))
    }

    /// [`mask_json`](Self::mask_json) as indented text, without the cost of building the value.
    pub fn mask_json_text(&self, value: &impl Serialize) -> String {
        json::rewrite_text(value, &|text| self.findings(text))
    }

    /// As [`mask_json`](Self::mask_json), but random-looking runs stay: in the window, the user
    /// needs to see one to judge it.
    pub fn hide_secrets(&self, value: &impl Serialize) -> serde_json::Value {
        json::rewrite_value(value, &|text| {
            let mut findings = self.findings(text);
            findings.retain(|found| found.action == Verdict::Refuse);
            findings
        })
    }

    fn is_marked(&self, run: &str) -> bool {
        !self.not_secret.is_empty() && self.not_secret.contains(&fingerprint(run))
    }

    /// The listed names, except where a secret or Remit's own stand-in for one stands.
    fn client_names(&self, text: &str, secrets: &[Hit]) -> Vec<Hit> {
        let names = self.clients.iter().flat_map(|name| name.find(text));
        let mut names: Vec<Hit> = names.map(|range| (range, Kind::ClientName)).collect();
        if names.is_empty() {
            return names;
        }
        let stand_ins = text.match_indices(REDACTED).map(|(at, it)| at..at + it.len());
        let taken = stand_ins.map(|range| (range, Kind::RandomRun)).chain(secrets.iter().cloned());
        let taken = merge(taken.collect());
        names.retain(|(name, _)| {
            let next = taken.partition_point(|(range, _)| range.end <= name.start);
            taken.get(next).is_none_or(|(range, _)| range.start >= name.end)
        });
        merge(names)
    }

    fn seen_tokens(&self, text: &str) -> Vec<Hit> {
        // Anything shorter is no credential, and would match ordinary words.
        const SHORTEST: usize = 16;
        let mut hits = Vec::new();
        for token in self.tokens.all() {
            // A JWT's first part is a header that many tokens share.
            for part in token.expose().split('.').skip(1).chain([token.expose()]) {
                if part.len() >= SHORTEST {
                    hits.extend(
                        text.match_indices(part)
                            .map(|(at, _)| (at..at + part.len(), Kind::SeenToken)),
                    );
                }
            }
        }
        hits
    }
}

/// What a "not a secret" mark is stored as: the run's SHA-256, in hex.
pub fn fingerprint(run: &str) -> String {
    Sha256::digest(run).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Overlapping hits become one that covers them all, named after the most certain layer.
fn merge(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by_key(|(range, _)| range.start);
    let mut merged: Vec<Hit> = Vec::new();
    for (range, kind) in hits {
        match merged.last_mut() {
            Some((last, last_kind)) if range.start < last.end => {
                last.end = last.end.max(range.end);
                *last_kind = std::cmp::min_by_key(*last_kind, kind, |&kind| kind as u8);
            }
            _ => merged.push((range, kind)),
        }
    }
    merged
}

fn replace(text: &str, findings: &[Finding]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for found in findings {
        out.push_str(&text[copied..found.start]);
        out.push_str(match found.action {
            Verdict::Refuse => HIDDEN,
            Verdict::Redact => REDACTED,
            Verdict::Ask => CLIENT,
        });
        copied = found.end;
    }
    out + &text[copied..]
}

/// Rules look back only this far, which keeps the cost linear in the text.
fn shortly_before(text: &str, at: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(40))..at]
}

/// The text after any of these ASCII characters.
#[inline]
fn skip<'a>(text: &'a str, these: &[u8]) -> &'a str {
    let is_skipped = |byte: &u8| !byte.is_ascii_alphanumeric() && these.iter().any(|it| it == byte);
    &text[text.bytes().take_while(is_skipped).count()..]
}

fn shortly_after(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + 32)]
}

#[cfg(test)]
mod corpus;
#[cfg(test)]
pub(crate) mod tests;
