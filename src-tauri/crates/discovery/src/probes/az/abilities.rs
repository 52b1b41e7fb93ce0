//! What a set of permissions amounts to, going by its actions and never by a role's name.

use std::collections::BTreeMap;

use remit_model::{Access, ActionId};

use super::operations::{ANY, Operation};
use super::permissions::{Permission, Plane};
use crate::probes::beyond::{Ceiling, ExtraGrant};
use crate::probes::verbs::Effect;
use crate::probes::wording::permits;
use crate::probes::words::WordList;

const TABLE: &str = include_str!("abilities.txt");
static SECRET_ACTIONS: WordList = WordList::new(TABLE, "secrets");
static SECRET_DATA_ACTIONS: WordList = WordList::new(TABLE, "secrets in data");
static CORE_WRITES: WordList = WordList::new(TABLE, "core writes");
static DEPLOYS: WordList = WordList::new(TABLE, "deploys");
static CONFIGURES: WordList = WordList::new(TABLE, "configures");
static STARTS: WordList = WordList::new(TABLE, "starts");

pub(super) const GRANT: &str = "microsoft.authorization/roleassignments/write";
const RECORDS: &str = "records such as alerts and support requests";
const LIST_STORAGE_KEYS: &str = "microsoft.storage/storageaccounts/listkeys/action";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct AzureAbilities {
    pub reads: bool,
    pub writes: bool,
    /// Not only in the services that a role names.
    pub writes_anything: bool,
    pub grants: bool,
    pub reads_secrets: bool,
    pub reads_data: bool,
    pub writes_data: bool,
    /// The catalogue's actions that these permissions do not cover.
    pub uncovered: Vec<ActionId>,
    /// Each service in which they do more than read, whether or not that raises the level.
    changes: BTreeMap<String, Effect>,
    keeps_records: bool,
}

impl AzureAbilities {
    /// Each permission stands alone: its `notActions` take nothing from another. A denial beats all.
    pub(super) fn of(allowed: &[Permission], denied: &[&Permission]) -> Self {
        let undenied =
            |plane, operation: &str| !denied.iter().any(|denial| denial.covers(plane, operation));
        let can = |plane, operation: &str| {
            allowed.iter().any(|permission| permission.covers(plane, operation))
                && undenied(plane, operation)
        };
        let [control, data] = [Plane::Control, Plane::Data].map(|plane| {
            let named = allowed.iter().flat_map(|permission| permission.operations(plane));
            Vec::from_iter(named.filter(|operation| undenied(plane, &operation.name)))
        });
        let can_any = |plane, list: &WordList| list.words().iter().any(|it| can(plane, it));
        let writes_anything = can(Plane::Control, &format!("{ANY}/write"))
            && CORE_WRITES.words().iter().all(|write| can(Plane::Control, write));
        let reads_data = data.iter().any(Operation::is_read);
        let writes_data = data.iter().any(Operation::is_write);
        let mut changes = changes_by_service(&control, &data);
        // A storage key reads and writes all of the account's data.
        let has_storage_keys = can(Plane::Control, LIST_STORAGE_KEYS);
        if has_storage_keys {
            changes.insert("Storage data".to_owned(), Effect::Change);
            changes.retain(|service, effect| service != "Storage" || *effect == Effect::Change);
        }
        let covered = [
            (ActionId::ReadData, reads_data || has_storage_keys),
            (ActionId::WriteData, writes_data || has_storage_keys),
            (ActionId::DeployCode, can_any(Plane::Control, &DEPLOYS)),
            (ActionId::ChangeAppSettings, can_any(Plane::Control, &CONFIGURES)),
            (ActionId::StartStop, can_any(Plane::Control, &STARTS)),
            (ActionId::ChangeResources, writes_anything),
        ];
        let uncovered = covered.into_iter().filter(|(_, is_covered)| !is_covered);
        Self {
            uncovered: uncovered.map(|(id, _)| id).collect(),
            reads: control.iter().any(Operation::is_read),
            writes: control.iter().any(|it| it.is_write() && it.is_on_a_workload()),
            writes_anything,
            grants: can(Plane::Control, GRANT),
            reads_secrets: can_any(Plane::Control, &SECRET_ACTIONS)
                || can_any(Plane::Data, &SECRET_DATA_ACTIONS),
            reads_data,
            writes_data,
            changes,
            keeps_records: control
                .iter()
                .any(|it| it.is_housekeeping() && it.effect != Effect::Read),
        }
    }

    pub(super) fn access(&self) -> Access {
        match self {
            Self { writes_anything: true, grants: true, .. } => Access::Admin,
            Self { writes: true, .. } => Access::Write,
            Self { reads: true, .. } => Access::Read,
            _ => Access::Unknown,
        }
    }

    /// The most that they allow anywhere.
    pub(super) fn ceiling(&self) -> Ceiling {
        let reads = self.reads || self.reads_data || self.reads_secrets;
        let least = if reads { Ceiling::Read } else { Ceiling::Nothing };
        self.extras().iter().map(|extra| extra.ceiling).fold(least, Ceiling::max)
    }

    /// All that they do beside reading. The level may cover some of it.
    pub(super) fn extras(&self) -> Vec<ExtraGrant> {
        let mut extras = ExtraGrant::all(self.grants, &self.changes);
        // Dozens of readers keep these, which makes none of them a writer.
        if self.keeps_records && self.changes.is_empty() {
            extras.push(ExtraGrant::new(Ceiling::Unrated, &format!("in {RECORDS}")));
        }
        extras
    }

    pub(super) fn describe(&self) -> String {
        let other =
            self.changes.values().copied().max().filter(|_| !self.writes && !self.writes_data);
        permits(&[
            (self.reads, "read configuration"),
            (self.writes_anything, "change any resource"),
            (self.writes && !self.writes_anything, "change some kinds of resource"),
            (other == Some(Effect::Change), "make a few specific changes"),
            (other == Some(Effect::Unrated), "run operations that may change things"),
            (self.keeps_records && !self.writes, &format!("keep {RECORDS}")),
            (self.reads_data, "read data"),
            (self.writes_data, "write data"),
            (self.reads_secrets, "read secrets"),
            (self.grants, "grant access"),
        ])
    }
}

fn changes_by_service(control: &[Operation], data: &[Operation]) -> BTreeMap<String, Effect> {
    let mut changes: BTreeMap<String, Effect> = BTreeMap::new();
    for (operations, suffix) in [(control, ""), (data, " data")] {
        for operation in operations {
            if operation.effect == Effect::Read || operation.is_housekeeping() {
                continue;
            }
            let service = format!("{}{suffix}", operation.service());
            // Roles spell one provider in several letter cases.
            let known = changes.keys().find(|known| known.eq_ignore_ascii_case(&service)).cloned();
            let effect = changes.entry(known.unwrap_or(service)).or_insert(operation.effect);
            *effect = operation.effect.max(*effect);
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use Access::{Admin, Read, Unknown, Write};
    use serde_json::json;

    use super::*;

    const NO_GRANTS: &[&str] =
        &["Microsoft.Authorization/*/Delete", "Microsoft.Authorization/*/Write"];

    fn level_and_flags(allowed: &[Permission], denied: &[Permission]) -> (Access, bool, bool) {
        let abilities = AzureAbilities::of(allowed, &denied.iter().collect::<Vec<_>>());
        (abilities.access(), abilities.grants, abilities.reads_secrets)
    }

    fn allow(actions: &[&str]) -> Permission {
        Permission::new(actions, &[])
    }

    #[test]
    fn single_roles() {
        let cases = [
            (allow(&["*"]), (Admin, true, true)),
            (Permission::new(&["*"], NO_GRANTS), (Write, false, true)),
            (allow(&["*/read"]), (Read, false, false)),
            (
                allow(&["*/read", "Microsoft.Authorization/*", "Microsoft.Support/*"]),
                (Read, true, false),
            ),
            (
                allow(&[
                    "*/read",
                    "Microsoft.Resources/deployments/*",
                    "Microsoft.Insights/alertRules/*",
                ]),
                (Read, false, false),
            ),
            (
                allow(&["*/read", "Microsoft.Storage/storageAccounts/listKeys/action"]),
                (Read, false, true),
            ),
            (allow(&["*/read", "microsoft.compute/virtualMachines/WRITE"]), (Write, false, false)),
            (allow(&["Microsoft.Web/*"]), (Write, false, true)),
            (Permission::new(&["*"], &["*/write", "*/delete", "*/action"]), (Read, false, false)),
            (
                Permission::new(&["Microsoft.Compute/*"], &["Microsoft.Compute/*"]),
                (Unknown, false, false),
            ),
            (allow(&["Microsoft.Web/sites/restart/action"]), (Unknown, false, false)),
        ];
        for (permission, expected) in cases {
            assert_eq!(
                level_and_flags(std::slice::from_ref(&permission), &[]),
                expected,
                "{permission:?}"
            );
        }
    }

    #[test]
    fn another_role_gives_back_what_not_actions_took() {
        let both = [Permission::new(&["*"], NO_GRANTS), allow(&["Microsoft.Authorization/*"])];
        assert_eq!(level_and_flags(&both, &[]), (Admin, true, true));
    }

    #[test]
    fn narrow_writes_are_never_admin_and_cover_only_their_own_actions() {
        let grant = allow(&["*/read", "Microsoft.Authorization/*"]);
        assert_eq!(
            level_and_flags(&[allow(&["Microsoft.CostManagement/*"]), grant.clone()], &[]),
            (Read, true, false)
        );
        let machines = allow(&["Microsoft.Compute/*"]);
        assert_eq!(level_and_flags(&[machines.clone(), grant], &[]), (Write, true, false));
        assert_eq!(
            AzureAbilities::of(&[machines], &[]).uncovered,
            [
                ActionId::ReadData,
                ActionId::WriteData,
                ActionId::DeployCode,
                ActionId::ChangeAppSettings,
                ActionId::ChangeResources
            ]
        );

        let frozen = allow(&["Microsoft.Web/*", "Microsoft.App/*", "Microsoft.Compute/*"]);
        let owner = AzureAbilities::of(&[allow(&["*"])], &[&frozen]);
        assert_eq!(owner.access(), Write);
        assert_eq!(
            owner.uncovered,
            [
                ActionId::DeployCode,
                ActionId::ChangeAppSettings,
                ActionId::StartStop,
                ActionId::ChangeResources
            ]
        );
        assert!(
            AzureAbilities::of(&[], &[])
                .uncovered
                .iter()
                .all(|id| super::super::PROBE.platform.by_id(*id).is_some())
        );
    }

    #[test]
    fn a_denial_beats_every_role() {
        let owner = [allow(&["*"])];
        assert_eq!(
            level_and_flags(&owner, &[Permission::new(&["*"], &["*/read"])]),
            (Read, false, false)
        );
        assert_eq!(
            level_and_flags(&owner, &[allow(&["Microsoft.Authorization/*/write"])]),
            (Write, false, true)
        );
        assert_eq!(level_and_flags(&owner, &[allow(&["*/delete"])]), (Admin, true, true));
    }

    #[test]
    fn data_actions_set_the_flag_but_not_the_level() {
        let vault =
            json!({ "actions": ["*/read"], "dataActions": ["Microsoft.KeyVault/vaults/*"] });
        let vault = serde_json::from_value(vault).unwrap();
        assert_eq!(level_and_flags(&[vault], &[]), (Read, false, true));
    }
}
