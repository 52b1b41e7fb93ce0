//! From the privileges of security roles to an access level.

use remit_model::{Access, ActionId, Certainty, Reach};

use super::built_in::{ADMINISTRATOR, CUSTOMIZER};
use crate::probes::{limited, reach_at, wording};

const READ_CONFIGURATION: &[&str] = &["prvReadEntity", "prvReadCustomization", "prvReadSolution"];
/// Accounts and contacts stand for business data: every environment has them.
const READ_DATA: &[&str] = &["prvReadAccount", "prvReadContact"];
const WRITE_DATA: &[&str] = &["prvWriteAccount", "prvWriteContact"];
const EXPORT: &[&str] = &["prvExportCustomization"];
const IMPORT: &[&str] = &["prvImportCustomization"];
const PUBLISH: &[&str] = &["prvPublishCustomization"];
const CREATE_TABLES: &[&str] = &["prvCreateEntity"];
const CREATE_FLOWS: &[&str] = &["prvCreateWorkflow"];
const EDIT_VARIABLES: &[&str] =
    &["prvWriteEnvironmentVariableDefinition", "prvWriteconnectionreference"];
const ASSIGN_ROLES: &[&str] = &["prvAssignRole"];
/// It adds nothing: whoever acts for another needs each privilege too.
const IMPERSONATE: &[&str] = &["prvActOnBehalfOfAnotherUser"];

/// Every other privilege that is asked for changes something.
const HARMLESS: &[&[&str]] = &[READ_CONFIGURATION, READ_DATA, EXPORT, IMPERSONATE];

/// The catalogue's actions, and the privileges of which one is enough for each.
const COVERED_BY: &[(ActionId, &[&str])] = &[
    (ActionId::ReadData, READ_DATA),
    (ActionId::ExportSolutions, EXPORT),
    (ActionId::ImportSolutions, IMPORT),
    (ActionId::PacOperations, PUBLISH),
    (ActionId::CreateFlows, CREATE_FLOWS),
    (ActionId::EditVariablesAndConnections, EDIT_VARIABLES),
];

/// Whose records a privilege reaches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    Own,
    BusinessUnit,
    Organization,
}

impl Depth {
    /// 1 is the user, 2 and 4 the business unit, 8 the organization. Inherited, each is times 16.
    pub(super) fn from_mask(mask: u8) -> Option<Self> {
        match (mask | (mask >> 4)) & 0x0f {
            0 => None,
            1 => Some(Self::Own),
            2..=7 => Some(Self::BusinessUnit),
            _ => Some(Self::Organization),
        }
    }

    fn limit(self) -> &'static str {
        match self {
            Self::Own => "in its own records",
            Self::BusinessUnit => "in its business unit",
            Self::Organization => "in some tables",
        }
    }
}

#[derive(Clone)]
pub(super) struct Privilege {
    /// `None` stands for any privilege to change rows that is not known by name.
    pub name: Option<String>,
    pub depth: Depth,
}

impl Privilege {
    fn is_one_of(&self, names: &[&str]) -> bool {
        self.name.as_ref().is_some_and(|own| names.iter().any(|it| it.eq_ignore_ascii_case(own)))
    }
}

/// Of one role, or of several: roles add up.
#[derive(Clone, Default)]
pub(super) struct DataverseAbilities {
    /// By their English names.
    pub built_in: Vec<&'static str>,
    pub privileges: Vec<Privilege>,
}

impl DataverseAbilities {
    pub(super) fn add(&mut self, other: Self) {
        self.built_in.extend(other.built_in);
        self.privileges.extend(other.privileges);
    }

    fn depth(&self, names: &[&str]) -> Option<Depth> {
        self.privileges.iter().filter(|it| it.is_one_of(names)).map(|it| it.depth).max()
    }

    fn has(&self, names: &[&str]) -> bool {
        self.depth(names).is_some()
    }

    fn has_everywhere(&self, names: &[&str]) -> bool {
        self.depth(names) == Some(Depth::Organization)
    }

    fn changes_at(&self, depth: Depth) -> bool {
        let changes = |it: &Privilege| !HARMLESS.iter().any(|names| it.is_one_of(names));
        self.privileges.iter().any(|it| it.depth == depth && changes(it))
    }

    /// Does all that a System Customizer is for.
    pub(super) fn customizes(&self) -> bool {
        self.built_in.contains(&CUSTOMIZER)
            || [IMPORT, PUBLISH, CREATE_TABLES].iter().all(|names| self.has(names))
    }

    /// Even Basic User writes to a few tables across the organization, so that alone is no level.
    pub(super) fn level(&self) -> Access {
        let writes_data = self.has_everywhere(WRITE_DATA);
        if self.built_in.contains(&ADMINISTRATOR)
            || (self.customizes() && writes_data && self.has_everywhere(ASSIGN_ROLES))
        {
            Access::Admin
        } else if self.customizes() || writes_data || self.has(IMPORT) || self.has(CREATE_TABLES) {
            Access::Write
        } else if self.has(READ_CONFIGURATION) || self.has_everywhere(READ_DATA) {
            Access::Read
        } else {
            Access::Unknown
        }
    }

    pub(super) fn reach(&self) -> Reach {
        let access = self.level();
        // Only some of the privileges that belong to no table are asked for.
        let certainty =
            if access == Access::Read { Certainty::Inferred } else { Certainty::Confirmed };
        let can_grant_access = access == Access::Admin || self.has_everywhere(ASSIGN_ROLES);
        let mut reach = Reach { can_grant_access, ..reach_at(access, certainty) };
        for depth in [Depth::Own, Depth::BusinessUnit, Depth::Organization] {
            if self.changes_at(depth) {
                reach.add_beyond(limited(Access::Write, depth.limit()));
            }
        }
        if let Some(depth) = self.depth(ASSIGN_ROLES).filter(|it| *it < Depth::Organization) {
            reach.add_beyond(limited(Access::Admin, depth.limit()));
        }
        reach
    }

    /// What a login that writes has no privilege for.
    pub(super) fn uncovered(&self) -> Vec<ActionId> {
        let is_built_in = [ADMINISTRATOR, CUSTOMIZER].iter().any(|it| self.built_in.contains(it));
        if is_built_in || self.level() < Access::Write {
            return Vec::new();
        }
        COVERED_BY.iter().filter(|(_, names)| !self.has(names)).map(|&(id, _)| id).collect()
    }

    /// As a sentence about one role.
    pub(super) fn permits(&self) -> String {
        if self.built_in.contains(&ADMINISTRATOR) {
            return "The built-in System Administrator: all data, all customization, and assigning roles."
                .to_owned();
        }
        if self.built_in.contains(&CUSTOMIZER) {
            return "The built-in System Customizer: all customization and custom tables."
                .to_owned();
        }
        wording::permits(&[
            (self.has(READ_CONFIGURATION), "read the configuration"),
            (self.has_everywhere(READ_DATA), "read all accounts or contacts"),
            (self.changes_at(Depth::Own), "change its own records"),
            (self.changes_at(Depth::BusinessUnit), "change its business unit’s records"),
            (self.changes_at(Depth::Organization), "change anyone’s records in some tables"),
            (self.has(CREATE_FLOWS), "create flows"),
            (self.has(EXPORT), "export solutions"),
            (self.has(IMPORT), "import solutions"),
            (self.has(CREATE_TABLES), "create tables"),
            (self.has(IMPERSONATE), "act for another user"),
            (self.has(ASSIGN_ROLES), "assign roles"),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::probes::pac::queries::PRIVILEGES;

    #[test]
    fn the_query_names_exactly_the_privileges_that_are_judged() {
        let changes = [
            WRITE_DATA,
            IMPORT,
            PUBLISH,
            CREATE_TABLES,
            CREATE_FLOWS,
            EDIT_VARIABLES,
            ASSIGN_ROLES,
        ];
        let judged = [HARMLESS.concat(), changes.concat()].concat();
        let asked = Vec::from_iter(PRIVILEGES.split(['<', '>']).filter(|it| it.starts_with("prv")));
        assert_eq!(asked, judged.repeat(2));
    }
}
