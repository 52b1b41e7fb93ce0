//! What the picked logins found, ready to be looked up.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use remit_discovery::DiscoveryResult;
use remit_model::{Entry, Environment};

use super::facts::brought_up_to_date;
use super::{DraftEntry, drafted_entry};

#[derive(Default)]
pub(super) struct Findings {
    /// In the order of their stages.
    pub all: Vec<FoundEnvironment>,
    pub result: Arc<DiscoveryResult>,
    pub reached_twice: Option<String>,
    settled: Vec<&'static str>,
    /// An environment keeps its key through every check and login, and with it the user's choices.
    pub keys: HashMap<(&'static str, String), u32>,
    by_key: HashMap<u32, usize>,
    by_address: HashMap<String, Vec<usize>>,
}

pub(super) struct FoundEnvironment {
    pub key: u32,
    pub environment: Environment,
    pub drafted: Entry,
    /// The drafted entry as it would be written: anonymized, if the user chose that.
    pub as_saved: Entry,
}

impl FoundEnvironment {
    pub(super) fn draft_entry(&self) -> DraftEntry {
        let stage = &self.environment.stage;
        DraftEntry {
            check_stage: stage.check,
            evidence: Some(self.environment.clone()),
            ..DraftEntry::new(self.key, self.drafted.clone(), &stage.reason)
        }
    }

    /// The entry, with the facts that were found.
    pub(super) fn update(&self, entry: &Entry) -> Entry {
        brought_up_to_date(entry, &self.as_saved, &self.environment)
    }

    pub(super) fn is(&self, entry: &Entry) -> bool {
        let Environment { cli, id, url, .. } = &self.environment;
        remit_discovery::is_known_as(entry, cli, id, url.as_deref())
    }

    /// Its roles could not be read.
    pub(super) fn says_nothing(&self) -> bool {
        let found = &self.environment;
        found.roles.is_empty() && found.reach.access == remit_model::Access::Unknown
    }
}

impl Findings {
    /// The findings that take the place of these. An environment that is new gets the next key.
    pub(super) fn after(
        &self,
        result: &Arc<DiscoveryResult>,
        settled: &[&'static str],
        as_saved: &dyn Fn(&Entry) -> Entry,
        last_key: &mut u32,
    ) -> Self {
        let mut next = Self {
            result: Arc::clone(result),
            settled: settled.to_vec(),
            keys: self.keys.clone(),
            ..Self::default()
        };
        let identity = |found: &Environment| (found.cli, found.id.to_lowercase());
        let routes = result.findings.iter().counts_by(identity);
        for found in result.findings.iter().sorted_by_key(|found| found.stage.stage) {
            if routes[&identity(found)] > 1 {
                next.reached_twice = Some(found.name.clone());
                continue;
            }
            let key = *next.keys.entry(identity(found)).or_insert_with(|| {
                *last_key += 1;
                *last_key
            });
            let at = next.all.len();
            next.by_key.insert(key, at);
            for address in found.url.iter().chain([&found.id]) {
                next.by_address.entry(address_key(address)).or_default().push(at);
            }
            let drafted = drafted_entry(found);
            let as_saved = as_saved(&drafted);
            next.all.push(FoundEnvironment { key, environment: found.clone(), drafted, as_saved });
        }
        next
    }

    pub(super) fn with_key(&self, key: u32) -> Option<&FoundEnvironment> {
        self.by_key.get(&key).map(|&at| &self.all[at])
    }

    /// The one with this entry's id or URL.
    pub(super) fn known_as(&self, entry: &Entry) -> Option<&FoundEnvironment> {
        let addresses = entry.id.iter().chain(&entry.url);
        let candidates = addresses.filter_map(|it| self.by_address.get(&address_key(it))).flatten();
        candidates.map(|&at| &self.all[at]).find(|found| found.is(entry))
    }

    /// The same login still shows the same of it.
    pub(super) fn has(&self, environment: &Environment) -> bool {
        let key = self.keys.get(&(environment.cli, environment.id.to_lowercase()));
        key.and_then(|&key| self.with_key(key)).is_some_and(|found| {
            found.environment.login == environment.login
                && found.drafted == drafted_entry(environment)
        })
    }

    /// The user saved after this CLI last reported, and so has decided all that it proposes.
    pub(super) fn is_settled(&self, cli: &str) -> bool {
        self.settled.contains(&cli)
    }

    pub(super) fn are_all_settled(&self) -> bool {
        self.result.clis().all(|cli| self.is_settled(cli))
    }
}

/// For looking an address up among many. Two that are the same have the same key, but only
/// [`Entry::answers_to`] says whether they are.
pub(super) fn address_key(address: &str) -> String {
    let (host, path) = remit_model::host_and_path(address);
    letters(&(host + path))
}

/// `Fab Dev` and `fab-dev` give the same.
pub(super) fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
