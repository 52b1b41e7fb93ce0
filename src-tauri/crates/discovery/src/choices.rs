//! The environments on offer, and which of them start ticked.

use std::collections::HashMap;
use std::sync::Arc;

use remit_model::{Access, Entry, Environment, classify};

use super::{OfferedEnvironment, RememberedChoices};
use crate::probes::{Grants, ListedEnvironment, Listing, Login, Probe};

/// An environment and the login that reaches it.
pub(super) struct ReachableEnvironment {
    pub login: Login,
    /// Without its environments.
    pub listing: Arc<Listing>,
    pub listed: ListedEnvironment,
}

impl ReachableEnvironment {
    pub(crate) fn all(login: &Login, mut listing: Listing) -> impl Iterator<Item = Arc<Self>> {
        let environments = std::mem::take(&mut listing.environments).into_iter();
        let listing = Arc::new(listing);
        environments.map(move |listed| {
            Arc::new(Self { login: login.clone(), listing: Arc::clone(&listing), listed })
        })
    }

    pub(crate) fn key(&self) -> String {
        format!("{} {}", self.login.name, self.listed.id)
    }

    pub(crate) fn starts_unconnected(&self, probe: &Probe, saved: &RememberedChoices) -> bool {
        probe.reading_roles_has_side_effects
            && saved.entry_for(probe.program.name, &self.listed).is_some_and(was_only_listed)
    }

    pub(crate) fn environment(&self, probe: &Probe, grants: Grants) -> Environment {
        Environment {
            key: self.key(),
            cli: probe.program.name,
            id: self.listed.id.clone(),
            url: self.listed.url.clone(),
            name: self.listed.name.clone(),
            login: self.login.name.clone(),
            identity: self.listing.identity.clone(),
            stage: classify(&[self.listed.signs.clone(), grants.signs].concat()),
            reach: grants.reach,
            roles: grants.roles,
            eligible_roles: grants.eligible,
            notes: grants.notes,
            earns_broad_set: grants.earns_broad_set,
            is_own_repository: grants.is_own_repository,
            uncovered: grants.uncovered,
            token_acquisition: None,
            saved_login: self.login.saved_as.clone(),
            auth: self.listing.auth.clone(),
        }
    }
}

/// An environment starts ticked if the file has it, or else as the user last left it. One that is
/// new starts ticked if it is the CLI's default or the list is short.
///
/// Where two logins reach one environment, the user must say which the agent uses. So neither
/// starts ticked, unless the file names exactly one of them.
pub(super) fn choices(
    reachable: &[Arc<ReachableEnvironment>],
    probe: &Probe,
    remembered: &RememberedChoices,
) -> Vec<OfferedEnvironment> {
    let mut routes: HashMap<String, Vec<&ReachableEnvironment>> = HashMap::new();
    for it in reachable {
        routes.entry(it.listed.id.to_lowercase()).or_default().push(it);
    }
    let routes_to = |it: &ReachableEnvironment| &routes[&it.listed.id.to_lowercase()];
    let tick_of = |it: &ReachableEnvironment| remembered.tick_of(probe.program.name, &it.listed.id);
    let starts_ticked = |it: &ReachableEnvironment| {
        let entry = remembered.entry_for(probe.program.name, &it.listed);
        if routes_to(it).len() > 1 {
            let Some(saved) = entry.and_then(|entry| entry.login.as_ref()) else { return false };
            let is_saved = |route: &ReachableEnvironment| saved.same_as(&route.login.saved_as);
            return is_saved(it) && routes_to(it).iter().filter(|it| is_saved(it)).count() == 1;
        }
        let by_default = it.listed.active || routes.len() <= probe.tick_all_up_to;
        entry.is_some() || tick_of(it).unwrap_or(by_default)
    };
    let choice = |it: &Arc<ReachableEnvironment>| OfferedEnvironment {
        key: it.key(),
        id: it.listed.id.clone(),
        name: it.listed.name.clone(),
        login: it.login.name.clone(),
        remark: it.listed.remark.clone(),
        rivals: routes_to(it)
            .iter()
            .map(|route| route.key())
            .filter(|key| *key != it.key())
            .collect(),
        starts_ticked: starts_ticked(it),
        starts_unconnected: it.starts_unconnected(probe, remembered),
        is_used_elsewhere: remembered.has_only_elsewhere(probe.program.name, &it.listed),
        was_left_out: tick_of(it) == Some(false) && !starts_ticked(it),
    };
    reachable.iter().map(choice).collect()
}

/// An entry that was typed in has no login.
fn was_only_listed(entry: &Entry) -> bool {
    let has_no_role = entry.role.as_deref().is_none_or(|role| role == "unknown");
    entry.login.is_some() && entry.reach.access == Access::Unknown && has_no_role
}
