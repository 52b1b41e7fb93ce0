//! Client names, and writing a file or a page without them. No I/O.
//!
//! What is surely the name becomes its stand-in. A [`Doubt`] stays as it is until the user has
//! decided, and nothing that holds an undecided one is saved or shown to a client.

mod anonymizer;
mod document;
mod doubt;
mod page;
mod token;

use std::collections::{BTreeMap, BTreeSet};

pub use anonymizer::Anonymizer;
pub(crate) use document::DoubtfulPlace;
pub use doubt::{Decision, Doubt, DoubtKind};
pub(crate) use page::PageAnonymizer;
use remit_scrub::ClientName;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const STAND_IN_PREFIX: &str = "Client-";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Client {
    pub name: String,
    /// `None` until the user has chosen. Nothing that holds the name is saved until then.
    pub choice: Option<ClientChoice>,
    pub stand_in: String,
    /// By [`Doubt::id`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub decisions: BTreeMap<String, Decision>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ClientChoice {
    Keep,
    Anonymize,
}

impl Client {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub(crate) fn choice_for(&self, doubt: &Doubt) -> Option<ClientChoice> {
        self.decisions.get(&doubt.id()).map(|decision| decision.choice)
    }
}

/// Each name that is neither kept nor anonymized yet and that the text may hold, with where it
/// first stands.
pub(crate) fn undecided_in<'a>(clients: &'a [Client], text: &str) -> Vec<(&'a str, usize)> {
    let first_place = |client: &'a Client| {
        let mentions = ClientName::new(&client.name)?.mentions(text);
        Some((client.name.as_str(), mentions.iter().map(|mention| mention.at.start).min()?))
    };
    clients.iter().filter(|client| client.choice.is_none()).filter_map(first_place).collect()
}

/// The first of `Client-A`, `Client-B` and so on that is not taken.
pub(crate) fn free_stand_in(is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let mut all = ('A'..='Z').map(|letter| format!("{STAND_IN_PREFIX}{letter}"));
    all.find(|stand_in| !is_taken(stand_in))
}

/// Finds `Client-A` in `Client-A-prod` and in `Client-AProd`, but nothing in `Client-ID`.
pub(crate) fn stand_ins_in(text: &str) -> BTreeSet<&str> {
    let mut found = BTreeSet::new();
    for (start, prefix) in text.match_indices(STAND_IN_PREFIX) {
        let letter = start + prefix.len();
        let mut rest = text[letter..].chars().chain([' '; 3]);
        let [first, second, third] = [(); 3].map(|()| rest.next().unwrap_or(' '));
        let ends_word = !second.is_alphabetic() || (second.is_uppercase() && third.is_lowercase());
        if first.is_ascii_uppercase() && ends_word {
            found.insert(&text[start..=letter]);
        }
    }
    found
}

#[cfg(test)]
mod tests;
