//! The environments on offer, and which of them start ticked.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Choice, Memory};
use crate::posture::Named;
use crate::probes::{Cli, Listed, Login};

/// An environment and the login that reaches it.
pub(super) struct Reachable {
    pub login: Login,
    pub identity: String,
    pub auth: Named,
    pub listed: Listed,
}

impl Reachable {
    pub fn key(&self) -> String {
        format!("{} {}", self.login.name, self.listed.id)
    }
}

/// Where two logins reach one environment only the saved one starts ticked: the user says which
/// the agent uses.
pub(super) fn choices(reachable: &[Arc<Reachable>], cli: &Cli, memory: &Memory) -> Vec<Choice> {
    let mut routes: HashMap<String, Vec<String>> = HashMap::new();
    reachable
        .iter()
        .for_each(|it| routes.entry(it.listed.id.to_lowercase()).or_default().push(it.key()));
    let starts_ticked = |it: &Reachable| {
        let is_sole_route = routes[&it.listed.id.to_lowercase()].len() == 1;
        match memory.entry_for(cli.program.name, &it.listed) {
            Some(entry) => {
                let is_saved_login = |other: &Reachable| {
                    entry.login.as_ref().is_some_and(|saved| saved.same_as(&other.login.saved_as))
                };
                let namesakes = reachable
                    .iter()
                    .filter(|other| other.listed.id == it.listed.id && is_saved_login(other));
                is_sole_route || (is_saved_login(it) && namesakes.count() == 1)
            }
            None => {
                is_sole_route
                    && (it.listed.active || routes.len() <= cli.tick_all_up_to)
                    && !memory.was_declined(cli.program.name, &it.listed.id)
            }
        }
    };
    let choice = |it: &Arc<Reachable>| Choice {
        key: it.key(),
        id: it.listed.id.clone(),
        name: it.listed.name.clone(),
        login: it.login.name.clone(),
        remark: it.listed.remark.clone(),
        rivals: routes[&it.listed.id.to_lowercase()]
            .iter()
            .filter(|key| **key != it.key())
            .cloned()
            .collect(),
        starts_ticked: starts_ticked(it),
    };
    reachable.iter().map(choice).collect()
}
