//! What is Go ahead and what is Never in each environment of a file, so that two versions of it can
//! be compared. No I/O.

use std::collections::{BTreeSet, HashMap};

use remit_model::{ActionId, CatalogueAction, Engagement, Entry, platforms};

/// The catalogue's labels, in its order. Anything else is Ask.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub go_ahead: Vec<&'static str>,
    pub never: Vec<&'static str>,
}

impl Rules {
    fn of(entry: &Entry) -> Self {
        let allowed: Vec<ActionId> =
            entry.goes_ahead_with().iter().filter_map(|action| action.id).collect();
        let mut rules = Self::default();
        for action in possible_actions(entry) {
            if entry.refuses(&action.action()) {
                rules.never.push(action.label);
            } else if allowed.contains(&action.id) {
                rules.go_ahead.push(action.label);
            }
        }
        rules
    }

    /// What is left where both must agree.
    pub(crate) fn narrowed_by(mut self, other: &Self) -> Self {
        self.go_ahead.retain(|label| other.go_ahead.contains(label));
        let more = Vec::from_iter(other.never.iter().filter(|label| !self.never.contains(label)));
        self.never.extend(more);
        self
    }
}

/// Each once. An entry without a platform is tried on every one.
fn possible_actions(entry: &Entry) -> Vec<&'static CatalogueAction> {
    let platforms = platforms().filter(|platform| platform.may_be(entry.known_platform()));
    let mut actions: Vec<&CatalogueAction> = Vec::new();
    for action in platforms.flat_map(|platform| platform.catalogue) {
        if action.id != ActionId::AnyWrite && actions.iter().all(|it| it.id != action.id) {
            actions.push(action);
        }
    }
    actions
}

/// All that the guard finds an entry by. An entry in which any of it has changed may be about
/// another environment.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    platform: &'static str,
    ids: BTreeSet<String>,
    /// Where it has no id.
    names: Vec<String>,
}

impl Identity {
    fn of(entry: &Entry) -> Self {
        let platform = entry.known_platform();
        let addresses = entry.id.iter().chain(&entry.url);
        let ids: BTreeSet<String> =
            addresses.clone().filter_map(|it| (platform.parse_id)(it)).collect();
        let mut names = Vec::new();
        if ids.is_empty() {
            names.extend(addresses.chain(&entry.platform).chain([&entry.name]).cloned());
        }
        Self { platform: platform.name, ids, names }
    }
}

pub(crate) struct RulesByEnvironment<'a>(HashMap<Identity, (&'a Entry, Rules)>);

impl<'a> RulesByEnvironment<'a> {
    /// Two entries for one environment must both agree.
    pub(crate) fn of(engagement: &'a Engagement) -> Self {
        let mut all = HashMap::new();
        for entry in &engagement.entries {
            let own = Rules::of(entry);
            let (_, rules) = all.entry(Identity::of(entry)).or_insert_with(|| (entry, own.clone()));
            *rules = own.narrowed_by(rules);
        }
        Self(all)
    }

    /// The first entry here that is about the same environment as `entry`, and the rules there.
    pub(crate) fn find(&self, entry: &Entry) -> Option<(&'a Entry, &Rules)> {
        self.0.get(&Identity::of(entry)).map(|(entry, rules)| (*entry, rules))
    }
}
