//! Finds secrets in text. No I/O.
//!
//! The layers run from certain to likely: tokens seen during this run, known formats, labelled
//! values, then random-looking runs.

mod clients;
mod commands;
mod demo;
mod finding;
mod formats;
mod ids;
mod json;
mod judge;
mod kind;
mod labelled;
mod labels;
mod letters;
mod links;
mod mask;
mod nearby;
mod passphrase;
mod placed;
mod pointers;
mod products;
mod random;
mod sentence;
mod stand_in;
mod tables;
mod token;
mod tools;
mod unescaped;
mod value;
mod vendors;
mod vocabulary;

use std::collections::HashSet;
use std::ops::Range;

pub use clients::ClientName;
use finding::CLIENT_ADVICE;
pub use finding::{Finding, Handling, ROTATE_ADVICE};
pub use kind::Kind;
use rayon::prelude::*;
use remit_model::{Error, ErrorKind, Result};
use sha2::{Digest, Sha256};
pub use token::{SeenTokens, Token};
use unescaped::Unescaped;

/// Stands in the saved file for a random-looking run.
pub const REDACTED: &str = "<rotate-and-set-as-env-var>";
/// Stands for a secret in anything that is shown or printed.
pub const HIDDEN: &str = "[secret hidden]";
const MOST_PASSES: usize = 8;
pub const LARGEST_TEXT: usize = 16 * 1024 * 1024;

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
const LAYERS: [fn(&str, &mut Vec<Hit>); 5] =
    [formats::find, labelled::find, commands::find, placed::find, |text, hits| {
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
    pub fn knowing(tokens: SeenTokens) -> Self {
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

    /// Replaces the names that yield [`Handling::Ask`].
    pub fn ask_about(&mut self, names: Vec<ClientName>) {
        self.clients = names;
    }

    /// In order of position, never overlapping.
    pub fn findings(&self, text: &str) -> Vec<Finding> {
        let readings = Unescaped::readings(text);
        let mut hits = if text.len() < WORTH_THREADS {
            readings.iter().flat_map(|it| self.hits_in(it)).collect()
        } else {
            readings.par_iter().flat_map_iter(|it| self.hits_in(it)).collect()
        };
        if text.contains('\x1b') {
            // A code that was cut short would swallow a token's first letter.
            formats::find(text, &mut hits);
        }
        let mut hits = merge(hits);
        hits.retain(|(at, kind)| {
            kind.verdict() == Handling::Refuse || !self.is_marked(&text[at.clone()])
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

    /// By their place in the original text.
    fn hits_in(&self, reading: &Unescaped) -> Vec<Hit> {
        let plain = reading.text();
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
        merge(hits).into_iter().map(|(at, kind)| (reading.original(at), kind)).collect()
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
            text = mask::replace(&text, &findings);
        }
        let message = "Nothing was saved: each redaction uncovers another possible secret.";
        Err(Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE))
    }

    fn allow_saving(findings: &[Finding]) -> Result<()> {
        let first = |action| findings.iter().find(|found| found.action == action);
        if let Some(Finding { line, kind, .. }) = first(Handling::Refuse) {
            let message = format!("Nothing was saved: line {line} holds {}.", kind.description());
            return Err(Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE));
        }
        if let Some(Finding { line, .. }) = first(Handling::Ask) {
            let message = format!("Nothing was saved: line {line} names a client.");
            return Err(Error::new(ErrorKind::BadInput, message).hint(CLIENT_ADVICE));
        }
        Ok(())
    }

    /// A sentence for each secret in a file that is already on disk.
    pub fn warnings(&self, text: &str) -> Vec<String> {
        let refused =
            self.findings(text).into_iter().filter(|found| found.action == Handling::Refuse);
        refused.map(|found| found.describe()).collect()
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

#[cfg(test)]
mod corpus;
#[cfg(test)]
pub mod tests;
