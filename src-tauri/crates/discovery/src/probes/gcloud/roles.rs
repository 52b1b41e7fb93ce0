//! Step three: from the policies that bear on one project to roles and an access level.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::future::join_all;
use remit_model::{Access, Certainty, Role, Sign, lock, plain};
use remit_process::Failure;

use super::abilities::{Abilities, telling_permissions};
use super::bindings::Held;
use super::definitions::Definition;
use super::environments::{Project, Tag};
use super::identity::Identity;
use super::permissions::Tested;
use super::policies::{Kind, Policy, Resource};
use super::{GoogleCloud, Known, commands};
use crate::probes::beyond::{Ceiling, Extra, add_extras, unnamed_role};
use crate::probes::{Grants, ListedEnvironment, Login};

/// A policy can give groups hundreds of roles, and each costs a call. The rest count as unread.
const MOST_POSSIBLE_ROLES_READ: usize = 20;
const POSSIBLE: &str =
    "gcloud does not say who is in a group or domain, so possible roles do not count.";
const NO_ROLE: &str =
    "No readable policy gives this login a role. That does not prove that it has none.";
const BEING_DELETED: &str =
    "The project is being deleted, so nothing can be changed, whatever the roles say.";

pub(super) async fn grants(
    probe: &GoogleCloud,
    login: &Login,
    environment: &ListedEnvironment,
) -> Grants {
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
    let parent = project.as_ref().map(|project| project.parent.as_ref());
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
                grants.cap_at_reading(BEING_DELETED, "once the project is restored");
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

/// The policies name the roles. Where they leave doubt, Google is asked what the login holds.
async fn from_policies(
    known: &Known,
    project: &str,
    parent: Result<Option<&Resource>, &Failure>,
) -> Grants {
    let mut notes = Vec::new();
    let policies = readable_policies(known, project, parent.unwrap_or(None), &mut notes).await;
    let has_unread_policy = parent.is_err() || !notes.is_empty();
    let mut held = bindings(known, &policies, &mut notes).await;
    let mut own = Abilities::default();
    held.iter().filter_map(Held::proven).for_each(|abilities| own.add(abilities));

    let has_doubt =
        has_unread_policy || held.iter().any(|held| !held.is_own() || held.abilities().is_none());
    let mut tested = None;
    if has_doubt && !(own.grants() && own.writes_anything()) {
        match Tested::ask(&known.caller, project, telling_permissions()).await {
            Ok(answer) => tested = Some(answer),
            Err(failure) => notes.push(failure.note("The login’s permissions")),
        }
    }
    if with_tested(&own, tested.as_ref(), &held).access() < Access::Write {
        read_possible_roles(known, &mut held).await;
        if let Some(tested) = &mut tested {
            tested.ask_about(&known.caller, project, &held).await;
        }
    }
    held.retain(|held| !tested.as_ref().is_some_and(|tested| tested.rules_out(held)));

    let proven = with_tested(&own, tested.as_ref(), &held);
    let mut reach = proven.reach();
    let mut extras = proven.extras();
    extras.extend(held.iter().filter_map(Held::extra));
    if has_unread_policy {
        let limit = match tested {
            Some(_) => "in services that were not checked",
            None => "through a policy that could not be read",
        };
        extras.push(Extra::new(Ceiling::Unread, limit));
    }
    // Above write there is only granting access, so what is unread adds nothing.
    if reach.access >= Access::Write && tested.as_ref().is_some_and(Tested::cannot_grant) {
        extras.retain(|extra| extra.ceiling != Ceiling::Unread);
    }
    add_extras(&mut reach, extras);

    let strength = |abilities: &Abilities| (abilities.access(), abilities.writes_anything());
    let rise = tested.filter(|_| strength(&proven) > strength(&own));
    let roles = roles(&mut held, rise.as_ref().map(|tested| (&proven, tested)));
    if roles.iter().any(|role| role.certainty == Certainty::Possible) {
        notes.push(POSSIBLE.to_owned());
    } else if roles.is_empty() && !policies.is_empty() {
        notes.push(NO_ROLE.to_owned());
    }
    Grants { reach, uncovered: proven.uncovered(), roles, notes, ..Grants::default() }
}

/// Those in force, with the definitions of the login's own.
async fn bindings<'a>(
    known: &Known,
    policies: &'a [Arc<Policy>],
    notes: &mut Vec<String>,
) -> Vec<Held<'a>> {
    let mut held = Vec::new();
    for policy in policies {
        for found in policy.bindings.iter().filter_map(|it| Held::find(&known.identity, policy, it))
        {
            if !found.binding.has_expired() {
                held.push(found);
            } else if found.is_own() {
                let role = plain(found.binding.role());
                notes.push(format!("A grant of {role} has expired, and is left out."));
            }
        }
    }
    read_definitions(known, held.iter_mut().filter(|held| held.is_own()).collect()).await;
    for held in &held {
        let role = plain(held.binding.role());
        match &held.definition {
            Some(Definition::Unread(failure)) => {
                notes.push(failure.note(&format!("What {role} permits")));
            }
            Some(Definition::Disabled) => {
                notes.push(format!("{role} is disabled or deleted, and left out."));
            }
            _ => {}
        }
    }
    held.retain(|held| !matches!(held.definition, Some(Definition::Disabled)));
    held
}

async fn read_possible_roles(known: &Known, held: &mut Vec<Held<'_>>) {
    let mut roles = BTreeSet::new();
    let mut unread = Vec::new();
    for held in held.iter_mut().filter(|held| held.definition.is_none()) {
        if roles.len() < MOST_POSSIBLE_ROLES_READ {
            roles.insert(held.binding.role());
        }
        if roles.contains(held.binding.role()) {
            unread.push(held);
        }
    }
    read_definitions(known, unread).await;
    held.retain(|held| !matches!(held.definition, Some(Definition::Disabled)));
}

async fn read_definitions(known: &Known, held: Vec<&mut Held<'_>>) {
    let mut reads = Vec::new();
    for held in held {
        reads.push(async move {
            held.definition = Some(known.definitions.get(&known.caller, held.binding.role()).await);
        });
    }
    join_all(reads).await;
}

fn with_tested(own: &Abilities, tested: Option<&Tested>, held: &[Held]) -> Abilities {
    let mut all = own.clone();
    if let Some(tested) = tested {
        all.add(&tested.proven(held));
    }
    all
}

/// The one that gives the level comes first. `rise` is there if only Google's answer gives it.
fn roles(held: &mut [Held], rise: Option<(&Abilities, &Tested)>) -> Vec<Role> {
    held.sort_by_cached_key(|held| {
        let proven = held.proven().map(Abilities::access);
        (Reverse(proven), held.membership, Reverse(held.abilities().map(Abilities::ceiling)))
    });
    let mut roles = Vec::from_iter(held.iter().map(Held::role));
    let Some((proven, tested)) = rise else { return roles };
    let explains = |held: &Held| {
        !held.is_own()
            && !held.is_conditional()
            && held.abilities().is_some_and(|it| it.access() == proven.access())
    };
    let first = match held.iter().position(explains) {
        Some(at) => Role {
            certainty: Certainty::Inferred,
            permits: format!("Google confirms what it gives. {}", proven.describe()),
            ..roles.remove(at)
        },
        None => unnamed_role("project", proven.describe(), tested.evidence.clone()),
    };
    roles.insert(0, first);
    roles
}

/// The project's first, then upwards. Each that is missing gets a note.
async fn readable_policies(
    known: &Known,
    project: &str,
    parent: Option<&Resource>,
    notes: &mut Vec<String>,
) -> Vec<Arc<Policy>> {
    if let Identity::Unknown(source) = known.identity {
        notes.push(format!(
            "This login’s credentials come from {source}, and gcloud does not say whose they are. \
             Its roles cannot be told from other people’s."
        ));
        return Vec::new();
    }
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
