//! The operations that a pattern in a role stands for, and what each does.

use crate::probes::verbs::{self, Effect};
use crate::probes::words::WordList;

/// Stands for "some name that no rule mentions". If a rule covers an operation spelled with it,
/// the rule covers that whole family of operations.
pub(super) const ANY: &str = "\u{1}";

const TABLE: &str = include_str!("operations.txt");
static QUIET_READS: WordList = WordList::new(TABLE, "quiet reads");
static HOUSEKEEPING: WordList = WordList::new(TABLE, "housekeeping");
static GOVERNANCE: WordList = WordList::new(TABLE, "governance");
static SERVICE_NAMES: WordList = WordList::new(TABLE, "service names");

/// A `*` below a type whose name ends like this has nothing to change.
const READ_ONLY_TYPES: &[&str] = &["operationresults/", "operationstatuses/", "/read/", "/usages/"];

#[derive(Debug)]
pub(super) struct Operation {
    /// With [`ANY`] in place of each `*`.
    pub name: String,
    pub effect: Effect,
}

impl Operation {
    /// The most general operations that the pattern could match.
    ///
    /// `Microsoft.Web/sites/*` surely writes and deletes sites. Remit has no list of the types and
    /// actions below them, so what else it may change is unrated.
    pub(super) fn all_in(pattern: &str) -> Vec<Self> {
        let pattern = pattern.trim();
        let Some(stem) = pattern.strip_suffix('*') else {
            // Some built-in roles have a pattern that ends in `/`, which matches nothing.
            if pattern.is_empty() || pattern.ends_with('/') {
                return Vec::new();
            }
            return vec![Self::named(pattern.replace('*', ANY))];
        };
        let stem = stem.replace('*', ANY);
        let below = |verb: &str, effect| Self { name: format!("{stem}{ANY}/{verb}"), effect };
        let mut operations = vec![below("read", Effect::Read)];
        let lower = stem.to_lowercase();
        if READ_ONLY_TYPES.iter().any(|end| lower.ends_with(end)) {
            return operations;
        }
        operations.extend(["write", "delete", "action"].map(|verb| below(verb, Effect::Unrated)));
        let ends_at_a_type = stem.is_empty() || stem.ends_with('/');
        if ends_at_a_type && !lower.ends_with("/locations/") {
            let names_a_type = stem.matches('/').count() > 1;
            for verb in ["write", "delete"] {
                operations.push(if names_a_type {
                    Self { name: format!("{stem}{verb}"), effect: Effect::Change }
                } else {
                    below(verb, Effect::Change)
                });
            }
        }
        operations
    }

    fn named(name: String) -> Self {
        let mut parts = name.rsplit('/');
        let kind = parts.next().unwrap_or_default().to_lowercase();
        let verb = parts.next().unwrap_or_default();
        let effect = match kind.as_str() {
            "read" => Effect::Read,
            "write" | "delete" => Effect::Change,
            "action" if QUIET_READS.has(&verb.to_lowercase()) => Effect::Read,
            // A site's configuration holds the credentials with which to deploy to it.
            "action" if name.to_lowercase().ends_with("/config/list/action") => Effect::Unrated,
            "action" => verbs::effect(verb),
            _ => Effect::Unrated,
        };
        Self { name, effect }
    }

    pub(super) fn is_read(&self) -> bool {
        self.name.to_lowercase().ends_with("/read")
    }

    pub(super) fn is_write(&self) -> bool {
        self.effect == Effect::Change && self.name.to_lowercase().ends_with("/write")
    }

    pub(super) fn is_housekeeping(&self) -> bool {
        HOUSEKEEPING.has(&self.name.to_lowercase())
    }

    pub(super) fn is_on_a_workload(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_monitoring = name.contains("/providers/microsoft.insights/");
        !(is_monitoring || HOUSEKEEPING.has(&name) || GOVERNANCE.has(&name))
    }

    pub(super) fn service(&self) -> &str {
        let lower = self.name.to_lowercase();
        if let Some((_, name)) = SERVICE_NAMES.pairs().find(|(start, _)| lower.starts_with(start)) {
            return name;
        }
        let provider = self.name.split('/').next().unwrap_or_default();
        match provider.split_once('.') {
            _ if provider.contains(ANY) => "some operations of any service",
            Some((vendor, service)) if vendor.eq_ignore_ascii_case("microsoft") => service,
            _ => provider,
        }
    }
}
