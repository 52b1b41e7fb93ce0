//! From one subscription's assignments, definitions and denials to roles and an access level.

use futures_util::future::join_all;
use serde::Deserialize;

use super::calls::{self, Pages};
use super::definitions::{Definition, Definitions, role_id};
use super::denials::Denial;
use super::permissions::{Abilities, Permission};
use super::scope::Scope;
use super::{Resource, commands};
use crate::posture::{Access, Certainty, Reach, Role, Via, plain};
use crate::probes::Grants;
use crate::process::Runner;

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
    fn is_to_group(&self) -> bool {
        self.principal_type.as_deref().is_some_and(|kind| kind.ends_with("Group"))
    }

    fn has_ended(&self) -> bool {
        let end = self.end_date_time.as_ref().and_then(|end| end.parse::<jiff::Timestamp>().ok());
        end.is_some_and(|end| end < jiff::Timestamp::now())
    }
}

struct Held {
    assignment: Assignment,
    definition: Definition,
    role: Role,
}

impl Held {
    /// Only what is certain, unconditional and subscription-wide raises the level.
    fn proven(&self) -> impl Iterator<Item = &Permission> {
        let is_conditional = self
            .assignment
            .condition
            .as_ref()
            .is_some_and(|condition| !condition.trim().is_empty());
        let counts = self.role.environment_wide
            && self.role.certainty == Certainty::Confirmed
            && !is_conditional;
        self.definition
            .permissions
            .iter()
            .filter(move |permission| counts && permission.condition().is_none())
    }
}

pub(super) struct Inspection<'a> {
    pub runner: &'a Runner,
    pub definitions: &'a Definitions,
    pub subscription: &'a str,
    /// The identity's object id in this tenant, if it could be learned.
    pub identity: Option<&'a str>,
}

impl Inspection<'_> {
    pub(super) async fn grants(&self) -> Grants {
        let mut grants = Grants::default();
        let scope = [self.subscription];
        let denials = calls::list::<Resource<Denial>>(self.runner, &commands::DENIALS, &scope);
        let Some(identity) = self.identity else {
            let (permissions, denials) = tokio::join!(
                calls::list::<Permission>(self.runner, &commands::PERMISSIONS, &scope),
                denials
            );
            grants.notes.push(
                "The login’s id could not be learned, so its roles cannot be named.".to_owned(),
            );
            grants
                .notes
                .extend(permissions.cut_short.map(|failure| failure.note("Its permissions")));
            let allowed: Vec<&Permission> = permissions
                .items
                .iter()
                .filter(|permission| permission.condition().is_none())
                .collect();
            self.judge(&mut grants, &allowed, false, &denials, &[]);
            return grants;
        };

        let (active, eligible, denials) = tokio::join!(
            self.held(&commands::ASSIGNMENTS, vec![self.subscription, identity], identity),
            self.held(&commands::ELIGIBILITIES, scope.to_vec(), identity),
            denials,
        );
        grants.notes.extend(active.cut_short.as_ref().map(|failure| {
            failure.note(if active.items.is_empty() {
                "The login’s roles"
            } else {
                "Some of the login’s roles"
            })
        }));
        if active.items.is_empty() && active.cut_short.is_none() {
            grants.notes.push(
                "Azure lists no role for this login here. That does not prove that it has none."
                    .to_owned(),
            );
        }
        if let Some(failure) = &eligible.cut_short {
            grants.notes.push(format!(
                "{} Tenants without a PIM licence have none.",
                failure.note("Eligible roles")
            ));
        }
        for held in &active.items {
            let same = |other: &Held| {
                role_id(&other.assignment.role_definition_id)
                    == role_id(&held.assignment.role_definition_id)
                    && other.role.scope == held.role.scope
            };
            if eligible.items.iter().any(same) {
                grants.notes.push(format!(
                    "{} may be a temporary activation: the login is also eligible for it.",
                    held.role.name
                ));
            }
        }

        let proven = |only_read_definitions: bool| -> Vec<&Permission> {
            let counts = |held: &&Held| {
                !only_read_definitions || held.definition.certainty == Some(Certainty::Confirmed)
            };
            active.items.iter().filter(counts).flat_map(Held::proven).collect()
        };
        let allowed = proven(false);
        let rests_on_definitions =
            Abilities::of(&proven(true), &[]).access() == Abilities::of(&allowed, &[]).access();
        let groups = active.items.iter().filter(|held| held.role.certainty == Certainty::Confirmed);
        let known_as: Vec<&str> =
            groups.map(|held| held.assignment.principal_id.as_str()).chain([identity]).collect();
        self.judge(&mut grants, &allowed, rests_on_definitions, &denials, &known_as);
        if allowed.is_empty() && !active.items.is_empty() {
            grants.notes.push("No role is proven to cover the whole subscription without conditions, so the access is unknown.".to_owned());
        }

        grants.roles = active.items.into_iter().map(|held| held.role).collect();
        grants.eligible = eligible.items.into_iter().map(|held| held.role).collect();
        grants
    }

    fn judge(
        &self,
        grants: &mut Grants,
        allowed: &[&Permission],
        mut is_certain: bool,
        denials: &Pages<Resource<Denial>>,
        known_as: &[&str],
    ) {
        let mut denied: Vec<&Permission> = Vec::new();
        for Resource { properties: denial } in &denials.items {
            let Some(effect) = denial.effect(self.subscription, known_as) else { continue };
            if effect.lowers_access {
                denied.extend(&denial.permissions);
                is_certain &= effect.is_certain;
            }
            grants.notes.push(effect.note);
        }
        if let Some(failure) = &denials.cut_short {
            grants.notes.push(failure.note("Deny assignments, which would beat any role,"));
            is_certain = false;
        }

        let abilities = Abilities::of(allowed, &denied);
        let all_denied = denied.iter().any(|denial| denial.covers_everything())
            && Abilities::of(allowed, &[]).access() != Access::Unknown;
        let access = if all_denied && is_certain { Access::None } else { abilities.access() };
        if abilities.writes && !abilities.writes_anything {
            grants.notes.push("The login can change only some kinds of resource.".to_owned());
        }
        grants.reach = Reach {
            access,
            certainty: (access != Access::Unknown).then_some(if is_certain {
                Certainty::Confirmed
            } else {
                Certainty::Inferred
            }),
            can_grant_access: abilities.grants,
            can_read_secrets: abilities.reads_secrets,
        };
        grants.uncovered = abilities.uncovered;
    }

    /// Strongest first.
    async fn held(
        &self,
        shape: &'static crate::process::Shape,
        values: Vec<&str>,
        identity: &str,
    ) -> Pages<Held> {
        let Pages { items, cut_short } =
            calls::list::<Resource<Assignment>>(self.runner, shape, &values).await;
        let is_own =
            |assignment: &Assignment| assignment.principal_id.eq_ignore_ascii_case(identity);
        let is_anothers = |assignment: &Assignment| {
            !is_own(assignment) && assignment.principal_type.is_some() && !assignment.is_to_group()
        };
        // Someone else's role in the answer means the filter was ignored, so its groups prove nothing.
        let filter_held = !items.iter().any(|item| is_anothers(&item.properties));
        let evidence = self.runner.evidence(shape, &values);

        let relevant = items
            .into_iter()
            .map(|item| item.properties)
            .filter(|assignment| !is_anothers(assignment) && !assignment.has_ended());
        let scoped = relevant.filter_map(|assignment| {
            Some((Scope::of(&assignment.scope, self.subscription)?, assignment))
        });
        let mut items = join_all(scoped.map(|(scope, assignment)| async {
            let definition = self
                .definitions
                .get(self.runner, self.subscription, &assignment.role_definition_id)
                .await;
            let is_certain = is_own(&assignment) || (filter_held && assignment.is_to_group());
            let role =
                role(&assignment, &definition, scope, !is_own(&assignment), is_certain, &evidence);
            Held { assignment, definition, role }
        }))
        .await;
        items.sort_by_cached_key(|held| {
            let access = Abilities::of(&held.proven().collect::<Vec<_>>(), &[]).access();
            (std::cmp::Reverse(access), !held.role.environment_wide, held.role.summary())
        });
        Pages { items, cut_short }
    }
}

fn role(
    assignment: &Assignment,
    definition: &Definition,
    scope: Scope,
    through_group: bool,
    is_certain: bool,
    evidence: &str,
) -> Role {
    let (via, route) = match (&scope, through_group) {
        (Scope::Above(_), true) => (Via::Inherited, "inherited, through a group"),
        (Scope::Above(_), false) => (Via::Inherited, "inherited"),
        (_, true) => (Via::Group, "through a group"),
        (_, false) => (Via::Direct, "direct"),
    };
    let abilities =
        Abilities::of(&definition.permissions.iter().collect::<Vec<_>>(), &[]).describe();
    let permits = match definition.certainty {
        None => "Its definition could not be read, so it counts for nothing.".to_owned(),
        Some(Certainty::Confirmed) if definition.is_custom => format!("A custom role. {abilities}"),
        Some(Certainty::Confirmed) => abilities,
        Some(_) => {
            format!("{abilities} Known from its built-in id; the definition could not be read.")
        }
    };
    let own_condition =
        assignment.condition.as_deref().filter(|condition| !condition.trim().is_empty());
    Role {
        name: definition.name.clone(),
        scope: scope.words().to_owned(),
        scope_id: Some(plain(&assignment.scope)),
        environment_wide: scope.covers_subscription(),
        via,
        route: route.to_owned(),
        certainty: if is_certain { Certainty::Confirmed } else { Certainty::Possible },
        condition: own_condition
            .or(definition.permissions.iter().find_map(Permission::condition))
            .map(plain),
        permits,
        evidence: evidence.to_owned(),
    }
}
