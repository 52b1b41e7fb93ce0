//! Step three: from the policies that bear on one project to roles and an access level.

use std::sync::Arc;

use futures_util::future::join_all;

use super::abilities::Abilities;
use super::definitions::Definition;
use super::environments::{Project, Tag};
use super::identity::{Identity, Membership};
use super::policies::{Binding, Kind, Policy, Resource};
use super::{GoogleCloud, Known, commands};
use crate::lock;
use crate::posture::{Certainty, Role, Sign, Via, plain};
use crate::probes::words::some_of;
use crate::probes::{Grants, Listed, Login};
use crate::process::Failure;

const BEING_DELETED: &str =
    "The project is being deleted, so nothing can be changed, whatever the roles say.";

/// A binding that reaches the identity, or may.
struct Held<'a> {
    policy: &'a Policy,
    binding: &'a Binding,
    membership: Membership,
    /// Those that match in that way.
    members: Vec<&'a str>,
}

pub(super) async fn grants(probe: &GoogleCloud, login: &Login, environment: &Listed) -> Grants {
    let mut grants = match probe.known.get(login) {
        Ok(known) => inspect(&known, &environment.id).await,
        Err(failure) => return Grants::unknown(failure.note("The login")).unsure_of("its tags"),
    };
    if let Some(failure) = probe.installation_unread.get() {
        let what = "gcloud’s settings for all users, which could switch the identity,";
        grants.notes.push(failure.note(what));
        grants.reach.certainty = grants.reach.certainty.map(|_| Certainty::Inferred);
    }
    grants
}

async fn inspect(known: &Known, id: &str) -> Grants {
    let project = project(known, id).await;
    let parent = project.as_ref().ok().and_then(|project| project.parent.as_ref());
    let values = [id];
    let tags = known.caller.call::<Vec<Tag>>(&commands::TAGS, &values);
    let (mut grants, tags) = tokio::join!(from_policies(known, id, parent), tags);
    match tags {
        Ok(tags) => grants.signs.extend(tags.iter().map(Tag::sign)),
        Err(failure) => {
            grants.notes.push(failure.note("The project’s tags"));
            grants.signs.push(Sign::Unread("its tags"));
        }
    }
    match project {
        Ok(project) => {
            grants.signs.extend(project.signs());
            if project.is_being_deleted() {
                grants.cap_at_reading(BEING_DELETED);
            }
        }
        Err(failure) => {
            grants.notes.push(failure.note("The project’s name, labels and parent"));
            grants.signs.push(Sign::Unread("its labels"));
        }
    }
    grants
}

async fn project(known: &Known, id: &str) -> Result<Project, Failure> {
    let listed = lock(&known.projects).get(id).cloned();
    match listed {
        Some(project) => Ok(project),
        None => known.caller.call(&commands::PROJECT, &[id]).await,
    }
}

async fn from_policies(known: &Known, project: &str, parent: Option<&Resource>) -> Grants {
    if let Identity::Unknown(source) = known.identity {
        return Grants::unknown(format!(
            "This login’s credentials come from {source}, and gcloud does not say whose they are. \
             Its roles cannot be told from other people’s."
        ));
    }
    let mut grants = Grants::default();
    let policies = readable_policies(known, project, parent, &mut grants.notes).await;
    let (expired, mut held): (Vec<Held>, Vec<Held>) = policies
        .iter()
        .flat_map(|policy| policy.bindings.iter().filter_map(|it| Held::find(known, policy, it)))
        .partition(|held| held.binding.has_expired());
    held.sort_by_key(|held| held.membership);

    let definitions = join_all(held.iter().map(|held| held.definition(known))).await;
    let mut proven = Abilities::default();
    for (held, definition) in held.iter().zip(definitions) {
        let role = held.role(definition.as_ref());
        match definition {
            Some(Definition::Permits(abilities)) if role.condition.is_none() => {
                proven = proven.and(abilities);
            }
            Some(Definition::Unread(failure)) => {
                grants.notes.push(failure.note(&format!("What {} permits", role.name)));
            }
            Some(Definition::Disabled) => {
                grants.notes.push(format!("{} is disabled or deleted, and left out.", role.name));
                continue;
            }
            _ => {}
        }
        grants.roles.push(role);
    }
    grants.reach = proven.reach();
    grants.uncovered = proven.uncovered();

    for held in expired.iter().filter(|held| held.membership == Membership::Own) {
        let role = plain(held.binding.role());
        grants.notes.push(format!("A grant of {role} has expired, and is left out."));
    }
    if held.iter().any(|held| held.membership != Membership::Own) {
        grants.notes.push(
            "gcloud does not say who is in a group or domain, so possible roles do not count."
                .to_owned(),
        );
    } else if held.is_empty() && !policies.is_empty() {
        grants.notes.push(
            "No readable policy gives this login a role. That does not prove that it has none."
                .to_owned(),
        );
    }
    grants
}

/// The project's first, then upwards. Each that is missing gets a note.
async fn readable_policies(
    known: &Known,
    project: &str,
    parent: Option<&Resource>,
    notes: &mut Vec<String>,
) -> Vec<Arc<Policy>> {
    let mut line = vec![Resource { kind: Kind::Project, id: project.to_owned() }];
    if let Some(parent) = parent {
        let ancestors = known.policies.ancestors(&known.caller, project, parent).await;
        line.extend(ancestors.unwrap_or_else(|failure| {
            notes.push(failure.note(&format!("What lies above {}", parent.in_words())));
            vec![parent.clone()]
        }));
    }
    let answers = join_all(line.iter().map(|it| known.policies.of(&known.caller, it))).await;
    let mut policies = Vec::new();
    for (resource, answer) in line.iter().zip(answers) {
        match answer {
            Ok(policy) => policies.push(policy),
            Err(failure) => notes.push(failure.note(&match resource.kind {
                Kind::Project => "The project’s policy".to_owned(),
                _ => format!("The policy of {}", resource.in_words()),
            })),
        }
    }
    policies
}

impl<'a> Held<'a> {
    fn find(known: &Known, policy: &'a Policy, binding: &'a Binding) -> Option<Self> {
        let matching = |member: &str| known.identity.membership(member);
        let members = binding.members.iter().map(String::as_str);
        let membership = members.clone().filter_map(matching).min()?;
        let members = members.filter(|member| matching(member) == Some(membership)).collect();
        Some(Self { policy, binding, membership, members })
    }

    /// Not for a possible role: it could not count, and a policy can have hundreds.
    async fn definition(&self, known: &Known) -> Option<Definition> {
        match self.membership {
            Membership::Own => {
                Some(known.definitions.get(&known.caller, self.binding.role()).await)
            }
            _ => None,
        }
    }

    fn role(&self, definition: Option<&Definition>) -> Role {
        let is_inherited = self.policy.resource.kind != Kind::Project;
        // The route is saved, so it holds no address: a group's can be a person's.
        let through = match self.membership {
            Membership::Own => None,
            Membership::Domain => Some("through the login’s domain"),
            Membership::Everyone => Some("granted to everyone"),
            Membership::Group => Some("through a group"),
        };
        let (via, route) = match (is_inherited, through) {
            (false, None) => (Via::Direct, "direct".to_owned()),
            (false, Some(through)) => (Via::Group, through.to_owned()),
            (true, None) => (Via::Inherited, "inherited".to_owned()),
            (true, Some(through)) => (Via::Inherited, format!("inherited, {through}")),
        };
        Role {
            name: plain(self.binding.role()),
            scope: self.policy.resource.in_words(),
            scope_id: Some(self.policy.path.clone()),
            environment_wide: true,
            via,
            route,
            certainty: if through.is_none() { Certainty::Confirmed } else { Certainty::Possible },
            condition: self.binding.condition(),
            permits: match definition {
                Some(Definition::Permits(abilities)) => abilities.describe(),
                Some(_) => "What it permits could not be read.".to_owned(),
                None => self.granted_to(),
            },
            evidence: self.policy.evidence.clone(),
        }
    }

    fn granted_to(&self) -> String {
        format!("Granted to {}, which may or may not include this login.", some_of(&self.members))
    }
}
