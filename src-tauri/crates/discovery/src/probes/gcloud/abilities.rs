//! What a set of permissions amounts to.

use std::collections::{BTreeMap, BTreeSet};

use remit_model::{Access, ActionId, Certainty, Reach};

use super::operations::{WORKLOADS, effect, service, verb};
use crate::probes::beyond::{Ceiling, ExtraGrant};
use crate::probes::reach_at;
use crate::probes::verbs::Effect;
use crate::probes::wording::permits;
use crate::probes::words::WordList;

pub(super) const GRANT: &str = "resourcemanager.projects.setIamPolicy";

const TABLE: &str = include_str!("abilities.txt");
static SECRETS: WordList = WordList::new(TABLE, "secrets");
static EDITOR_MARKS: WordList = WordList::new(TABLE, "editor marks");
static VIEWER_MARKS: WordList = WordList::new(TABLE, "viewer marks");

/// The catalogue's actions, and the permissions of which one is enough for each.
static ACTIONS: [(ActionId, WordList); 6] = [
    (ActionId::ReadData, WordList::new(TABLE, "reads data")),
    (ActionId::WriteData, WordList::new(TABLE, "writes data")),
    (ActionId::DeployCode, WordList::new(TABLE, "deploys")),
    (ActionId::ChangeAppSettings, WordList::new(TABLE, "configures")),
    (ActionId::StartStop, WordList::new(TABLE, "starts")),
    (ActionId::EnableServices, WordList::new(TABLE, "enables services")),
];

/// These have thousands of permissions and never change in kind, so they are not read. Even a
/// viewer can read API keys, and an editor Kubernetes secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BasicRole {
    Viewer,
    Editor,
    Owner,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct GoogleAbilities {
    basic: Option<BasicRole>,
    permissions: BTreeSet<String>,
}

/// Enough permissions to tell the level, its flags and the catalogue's actions.
pub(super) fn telling_permissions() -> BTreeSet<&'static str> {
    let actions = ACTIONS.iter().map(|(_, permissions)| permissions);
    let lists = actions.chain([&SECRETS, &VIEWER_MARKS, &EDITOR_MARKS]);
    lists.flat_map(WordList::words).copied().chain([GRANT]).collect()
}

impl GoogleAbilities {
    pub(super) fn of_basic_role(role: &str) -> Option<Self> {
        let basic = match role {
            "roles/viewer" => BasicRole::Viewer,
            "roles/editor" => BasicRole::Editor,
            "roles/owner" => BasicRole::Owner,
            _ => return None,
        };
        Some(Self { basic: Some(basic), permissions: BTreeSet::new() })
    }

    pub(super) fn of(permissions: impl IntoIterator<Item = String>) -> Self {
        Self { basic: None, permissions: permissions.into_iter().collect() }
    }

    /// From those of the [`telling_permissions`] that a login holds.
    pub(super) fn of_tested(held: impl IntoIterator<Item = String>) -> Self {
        let mut abilities = Self::of(held);
        if EDITOR_MARKS.words().iter().all(|mark| abilities.permissions.contains(*mark)) {
            abilities.basic = Some(BasicRole::Editor);
        }
        abilities
    }

    /// Roles add up.
    pub(super) fn add(&mut self, other: &Self) {
        self.basic = self.basic.max(other.basic);
        self.permissions.extend(other.permissions.iter().cloned());
    }

    pub(super) fn surely_includes(&self, permission: &str) -> bool {
        let least = match permission {
            GRANT => Some(BasicRole::Owner),
            _ if EDITOR_MARKS.has(permission) => Some(BasicRole::Editor),
            _ if VIEWER_MARKS.has(permission) => Some(BasicRole::Viewer),
            _ => None,
        };
        self.permissions.contains(permission) || (least.is_some() && self.basic >= least)
    }

    pub(super) fn may_include(&self, permission: &str) -> bool {
        self.surely_includes(permission) || (self.writes_anything() && permission != GRANT)
    }

    /// A permission of its own by which to ask whether a login holds this role. Google refuses the
    /// whole question if one belongs above a project.
    pub(super) fn witness(&self) -> Option<&str> {
        const ABOVE: &[&str] = &["accesscontextmanager.", "billing.", "resourcemanager."];
        let askable = self.permissions.iter().map(String::as_str).filter(|permission| {
            !permission.contains('/') && !ABOVE.iter().any(|start| permission.starts_with(start))
        });
        askable.max_by_key(|permission| effect(permission)).filter(|it| effect(it) != Effect::Read)
    }

    fn has_one_of(&self, permissions: &WordList) -> bool {
        permissions.words().iter().any(|permission| self.permissions.contains(*permission))
    }

    fn reads(&self) -> bool {
        self.basic.is_some()
            || self.permissions.iter().any(|it| ["get", "list"].contains(&verb(it)))
    }

    fn writes(&self) -> bool {
        let changes_a_workload = |permission: &String| {
            ["create", "update", "delete"].contains(&verb(permission)) && WORKLOADS.has(permission)
        };
        self.writes_anything() || self.permissions.iter().any(changes_a_workload)
    }

    /// Not only in the services that a role names.
    pub(super) fn writes_anything(&self) -> bool {
        self.basic >= Some(BasicRole::Editor)
    }

    pub(super) fn grants(&self) -> bool {
        self.surely_includes(GRANT)
    }

    pub(super) fn reads_secrets(&self) -> bool {
        self.basic.is_some() || self.has_one_of(&SECRETS)
    }

    pub(super) fn access(&self) -> Access {
        match (self.writes(), self.grants()) {
            (true, true) => Access::Admin,
            (true, false) => Access::Write,
            _ if self.reads() => Access::Read,
            _ => Access::Unknown,
        }
    }

    pub(super) fn reach(&self) -> Reach {
        Reach {
            can_grant_access: self.grants(),
            can_read_secrets: self.reads_secrets(),
            ..reach_at(self.access(), Certainty::Confirmed)
        }
    }

    pub(super) fn uncovered(&self) -> Vec<ActionId> {
        if self.writes_anything() {
            return Vec::new();
        }
        let lacking = ACTIONS.iter().filter(|(_, needs)| !self.has_one_of(needs));
        lacking.map(|(id, _)| *id).chain([ActionId::ChangeResources]).collect()
    }

    /// The most that they allow anywhere.
    pub(super) fn ceiling(&self) -> Ceiling {
        let least = if self.writes() {
            Ceiling::Write
        } else if self.reads() || self.reads_secrets() {
            Ceiling::Read
        } else {
            Ceiling::Nothing
        };
        self.extras().iter().map(|extra| extra.ceiling).fold(least, Ceiling::max)
    }

    /// All that they do beside reading. The level may cover some of it.
    pub(super) fn extras(&self) -> Vec<ExtraGrant> {
        ExtraGrant::all(self.grants(), &self.changes())
    }

    fn changes(&self) -> BTreeMap<String, Effect> {
        let mut changes: BTreeMap<String, Effect> = BTreeMap::new();
        for permission in self.permissions.iter().filter(|permission| *permission != GRANT) {
            let effect = effect(permission);
            if effect != Effect::Read {
                let strongest = changes.entry(service(permission).to_owned()).or_insert(effect);
                *strongest = effect.max(*strongest);
            }
        }
        changes
    }

    pub(super) fn describe(&self) -> String {
        let other = self.changes().into_values().max().filter(|_| !self.writes());
        permits(&[
            (self.reads(), "read configuration"),
            (self.writes_anything(), "change almost any resource"),
            (self.writes() && !self.writes_anything(), "change some kinds of resource"),
            (other == Some(Effect::Change), "make changes in some services"),
            (other == Some(Effect::Unrated), "run operations that may change things"),
            (self.reads_secrets(), "read secrets"),
            (self.grants(), "grant access"),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_role_covers_only_its_own_actions() {
        let run = GoogleAbilities::of(["run.services.update".into(), "storage.objects.get".into()]);
        assert_eq!(
            run.uncovered(),
            [
                ActionId::WriteData,
                ActionId::StartStop,
                ActionId::EnableServices,
                ActionId::ChangeResources
            ]
        );
        assert!(GoogleAbilities::of_basic_role("roles/editor").unwrap().uncovered().is_empty());
        let every_action = GoogleAbilities::default().uncovered();
        assert!(every_action.iter().all(|id| super::super::PROBE.platform.by_id(*id).is_some()));
    }

    #[test]
    fn the_telling_permissions_fit_in_one_question() {
        assert!(telling_permissions().len() <= super::super::commands::MOST_PERMISSIONS);
    }
}
