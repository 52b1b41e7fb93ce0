//! Credentials that a CLI prints.

use std::sync::{Arc, Mutex};

use remit_model::lock;
use secrecy::{ExposeSecret, SecretString};

use crate::finding::{Hit, Kind};

/// Anything shorter is no credential, and would match ordinary words.
const SHORTEST: usize = 16;

/// Has no `Debug`, `Display` or `Serialize`, so it cannot reach a log, an error or the window.
#[derive(Clone)]
pub struct Token(Arc<SecretString>);

impl Token {
    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }
}

/// Every token of this run, so that the scrubber knows them whatever they look like.
#[derive(Clone, Default)]
pub struct SeenTokens(Arc<Mutex<Vec<Token>>>);

impl SeenTokens {
    /// The only way to make a [`Token`], so none goes unrecorded.
    pub fn admit(&self, text: String) -> Token {
        let token = Token(Arc::new(text.into()));
        let mut seen = lock(&self.0);
        if !seen.iter().any(|known| known.expose() == token.expose()) {
            seen.push(token.clone());
        }
        token
    }

    /// Where a token, or a part of a JWT, stands. A JWT's first part is a header that many share.
    pub(crate) fn find(&self, text: &str) -> Vec<Hit> {
        let mut hits = Vec::new();
        for token in lock(&self.0).iter() {
            let parts = token.expose().split('.').skip(1).chain([token.expose()]);
            for part in parts.filter(|part| part.len() >= SHORTEST) {
                let starts = text.match_indices(part).map(|(at, _)| at);
                hits.extend(starts.map(|at| (at..at + part.len(), Kind::SeenToken)));
            }
        }
        hits
    }
}

#[cfg(test)]
static_assertions::assert_not_impl_any!(
    Token: std::fmt::Debug, std::fmt::Display, serde::Serialize
);
