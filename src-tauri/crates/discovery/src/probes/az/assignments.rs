//! A login's role assignments in one subscription, each with its definition.

use std::cmp::Reverse;

use futures_util::future::join_all;
use remit_model::{Certainty, Role, plain};
use remit_process::{Runner, Shape};
use serde::Deserialize;

use super::abilities::AzureAbilities;
use super::calls::{self, ArmResource, PartialList};
use super::definitions::{DefinitionCache, RoleDefinition};
use super::permissions::Permission;
use super::scope::Scope;
use crate::probes::beyond::{Ceiling, ExtraGrant};
use crate::probes::route;

/// An active assignment, or an eligibility for one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assignment {
    principal_id: String,
    principal_type: Option<String>,
    role_definition_id: String,
    scope: String,
    condition: Option<String>,
    end_date_time: Option<String>,
}

impl Assignment {
    fn role_id(&self) -> String {
        self.role_definition_id.rsplit('/').next().unwrap_or_default().to_lowercase()
    }

    fn condition(&self) -> Option<&str> {
        self.condition.as_deref().filter(|condition| !condition.trim().is_empty())
    }

    fn is_to_group(&self) -> bool {
        self.principal_type.as_deref().is_some_and(|kind| kind.ends_with("Group"))
    }

    fn has_ended(&self) -> bool {
        let end = self.end_date_time.as_ref().and_then(|end| end.parse::<jiff::Timestamp>().ok());
        end.is_some_and(|end| end < jiff::Timestamp::now())
    }
}

/// An assignment that reaches the login, or may, with what its role permits.
pub(super) struct HeldRole {
    assignment: Assignment,
    pub definition: RoleDefinition,
    pub scope: Scope,
    pub role: Role,
}

impl HeldRole {
    pub(super) fn principal(&self) -> &str {
        &self.assignment.principal_id
    }

    /// The same role on the same scope.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.assignment.role_id() == other.assignment.role_id()
            && self.role.scope == other.role.scope
    }

    /// Only what is certain, subscription-wide and beyond any condition raises the level.
    pub(super) fn proven(&self) -> Vec<Permission> {
        if !self.role.environment_wide || self.role.certainty != Certainty::Confirmed {
            return Vec::new();
        }
        let permissions = self.definition.permissions.iter();
        permissions.filter_map(|it| it.unconditional(self.assignment.condition())).collect()
    }

    /// All that it may allow, where that is more than it proves. An eligible role proves nothing.
    pub(super) fn extra(&self, denied: &[&Permission], is_active: bool) -> Option<ExtraGrant> {
        let whole = AzureAbilities::of(&self.definition.permissions, denied);
        let is_defined = self.definition.certainty.is_some();
        if is_defined && is_active && whole == AzureAbilities::of(&self.proven(), denied) {
            return None;
        }
        let once_activated = format!(" once {} is activated", self.role.name);
        let provisos = [
            (self.role.certainty != Certainty::Confirmed, " through a group"),
            (!is_defined, " through a role that could not be read"),
            (!is_active, once_activated.as_str()),
            (self.role.condition.is_some(), " if its condition is met"),
        ];
        let provisos: String =
            provisos.iter().filter(|(applies, _)| *applies).map(|(_, words)| *words).collect();
        let places = match self.scope {
            Scope::ResourceGroup(_) => Some("resource groups"),
            Scope::Resource(_) => Some("resources"),
            _ => None,
        };
        Some(ExtraGrant {
            ceiling: if is_defined { whole.ceiling() } else { Ceiling::Unread },
            reads_secrets: whole.reads_secrets,
            limit: match places {
                Some(_) => format!("in {}{provisos}", self.role.scope),
                None => provisos.clone(),
            },
            plural: places.map(|places| format!("in {{count}} {places}{provisos}")),
        })
    }
}

pub(super) struct AssignmentLister<'a> {
    pub runner: &'a Runner,
    pub definitions: &'a DefinitionCache,
    pub subscription: &'a str,
    /// The login's object id in this tenant.
    pub identity: &'a str,
}

impl AssignmentLister<'_> {
    /// Strongest first.
    pub(super) async fn list(
        &self,
        shape: &'static Shape,
        values: &[&str],
    ) -> PartialList<HeldRole> {
        let PartialList { items, cut_short } =
            calls::list::<ArmResource<Assignment>>(self.runner, shape, values).await;
        let is_own =
            |assignment: &Assignment| assignment.principal_id.eq_ignore_ascii_case(self.identity);
        let is_anothers = |assignment: &Assignment| {
            !is_own(assignment) && assignment.principal_type.is_some() && !assignment.is_to_group()
        };
        // Someone else's role in the response means the filter was ignored, so its groups prove nothing.
        let was_filtered = !items.iter().any(|item| is_anothers(&item.properties));
        let evidence = self.runner.evidence(shape, values);

        let relevant = items.into_iter().filter_map(|ArmResource { properties: assignment }| {
            let scope = Scope::of(&assignment.scope, self.subscription)?;
            (!is_anothers(&assignment) && !assignment.has_ended()).then_some((scope, assignment))
        });
        let mut items = join_all(relevant.map(|(scope, assignment)| async {
            let id = assignment.role_id();
            let definition = self.definitions.get(self.runner, self.subscription, &id).await;
            let is_certain = is_own(&assignment) || (was_filtered && assignment.is_to_group());
            let role =
                role(&assignment, &definition, &scope, is_own(&assignment), is_certain, &evidence);
            HeldRole { assignment, definition, scope, role }
        }))
        .await;
        items.sort_by_cached_key(|held| {
            let proven = AzureAbilities::of(&held.proven(), &[]);
            let most = AzureAbilities::of(&held.definition.permissions, &[]).ceiling();
            let strength = (proven.access(), proven.writes_anything, held.role.environment_wide);
            (Reverse((strength, most)), held.role.summary())
        });
        PartialList { items, cut_short }
    }
}

fn role(
    assignment: &Assignment,
    definition: &RoleDefinition,
    scope: &Scope,
    is_own: bool,
    is_certain: bool,
    evidence: &str,
) -> Role {
    let (via, route) = route(scope.is_above(), (!is_own).then_some("through a group"));
    let abilities = AzureAbilities::of(&definition.permissions, &[]).describe();
    let is_custom = definition.kind.as_deref() == Some("CustomRole");
    let permits = match definition.certainty {
        None => "Its definition could not be read, so it proves nothing.".to_owned(),
        Some(Certainty::Confirmed) if is_custom => format!("A custom role. {abilities}"),
        Some(Certainty::Confirmed) => abilities,
        Some(_) => {
            format!("{abilities} Known from its built-in id; the definition could not be read.")
        }
    };
    Role {
        name: plain(&definition.role_name),
        scope: scope.words(),
        scope_id: Some(plain(&assignment.scope)),
        environment_wide: scope.covers_subscription(),
        via,
        route,
        certainty: if is_certain { Certainty::Confirmed } else { Certainty::Possible },
        condition: assignment
            .condition()
            .or(definition.permissions.iter().find_map(Permission::condition))
            .map(plain),
        permits,
        evidence: evidence.to_owned(),
    }
}
