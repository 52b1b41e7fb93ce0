//! The environments on offer, and which of them start ticked.

use std::collections::HashMap;
use std::sync::Arc;

use remit_model::{Named, classify};

use super::{Environment, OfferedEnvironment, RememberedChoices};
use crate::probes::{Cli, Grants, ListedEnvironment, Listing, Login};

/// An environment and the login that reaches it.
pub(super) struct Reachable {
    pub login: Login,
    pub identity: String,
    pub auth: Named,
    pub listed: ListedEnvironment,
}

impl Reachable {
    pub(crate) fn all(login: &Login, listing: Listing) -> impl Iterator<Item = Arc<Self>> {
        let Listing { identity, auth, environments, .. } = listing;
        environments.into_iter().map(move |listed| {
            let (login, identity, auth) = (login.clone(), identity.clone(), auth.clone());
            Arc::new(Self { login, identity, auth, listed })
        })
    }

    pub(crate) fn key(&self) -> String {
        format!("{} {}", self.login.name, self.listed.id)
    }

    pub(crate) fn environment(&self, cli: &Cli, grants: Grants) -> Environment {
        Environment {
            key: self.key(),
            cli: cli.program.name,
            id: self.listed.id.clone(),
            url: self.listed.url.clone(),
            name: self.listed.name.clone(),
            login: self.login.name.clone(),
            identity: self.identity.clone(),
            stage: classify(&[self.listed.signs.clone(), grants.signs].concat()),
            reach: grants.reach,
            roles: grants.roles,
            eligible_roles: grants.eligible,
            notes: grants.notes,
            earns_broad_set: grants.earns_broad_set,
            uncovered: grants.uncovered,
            token_acquisition: None,
            saved_login: self.login.saved_as.clone(),
            auth: self.auth.clone(),
        }
    }
}

/// Where two logins reach one environment only the saved one starts ticked: the user says which
/// the agent uses.
pub(super) fn choices(
    reachable: &[Arc<Reachable>],
    cli: &Cli,
    memory: &RememberedChoices,
) -> Vec<OfferedEnvironment> {
    let mut routes: HashMap<String, Vec<&Reachable>> = HashMap::new();
    for it in reachable {
        routes.entry(it.listed.id.to_lowercase()).or_default().push(it);
    }
    let routes_to = |it: &Reachable| &routes[&it.listed.id.to_lowercase()];
    let tick_of = |it: &Reachable| memory.tick_of(cli.program.name, &it.listed.id);
    let starts_ticked = |it: &Reachable| {
        let is_sole_route = routes_to(it).len() == 1;
        let Some(entry) = memory.entry_for(cli.program.name, &it.listed) else {
            let at_first = it.listed.active || routes.len() <= cli.tick_all_up_to;
            return is_sole_route && tick_of(it).unwrap_or(at_first);
        };
        let is_saved_login = |route: &Reachable| {
            entry.login.as_ref().is_some_and(|saved| saved.same_as(&route.login.saved_as))
        };
        let namesakes = routes_to(it).iter().filter(|route| is_saved_login(route));
        is_sole_route || (is_saved_login(it) && namesakes.count() == 1)
    };
    let choice = |it: &Arc<Reachable>| OfferedEnvironment {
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
        was_left_out: tick_of(it) == Some(false) && !starts_ticked(it),
    };
    reachable.iter().map(choice).collect()
}
