//! Step three: from the policies that bear on one project to roles and an access level.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::{TryFutureExt, join_all};
use remit_model::{Access, Certainty, Role, Sign, plain};
use remit_process::Failure;

use super::abilities::{GoogleAbilities, telling_permissions};
use super::bindings::HeldBinding;
use super::calls::LoginCaller;
use super::commands;
use super::definitions::{RoleContents, describe};
use super::identity::GoogleIdentity;
use super::permissions::TestedPermissions;
use super::policies::{AllowPolicy, PolicyCache, Resource, ResourceKind};
use super::projects::{Project, Tag};
use crate::probes::beyond::{Ceiling, ExtraGrant, add_extras, unnamed_role};
use crate::probes::cache::ReadOnce;
use crate::probes::{Grants, ListedEnvironment, RoleReader};

/// A policy can give groups hundreds of roles, and each costs a call. The rest count as unread.
const MOST_POSSIBLE_ROLES_READ: usize = 20;
const POSSIBLE: &str =
    "gcloud does not say who is in a group or domain, so possible roles do not count.";
const NO_ROLE: &str =
    "No readable policy gives this login a role. That does not prove that it has none.";
const BEING_DELETED: &str =
    "The project is being deleted, so nothing can be changed, whatever the roles say.";

pub(super) struct GoogleRoleReader {
    pub caller: LoginCaller,
    /// Those that Google listed, by id.
    pub projects: HashMap<String, Project>,
    /// Why the settings for all users, which could switch the identity, were not read.
    pub installation_unread: Option<Failure>,
    pub policies: PolicyCache,
    pub definitions: ReadOnce<String, RoleContents>,
}

#[async_trait]
impl RoleReader for GoogleRoleReader {
    async fn grants(&self, environment: &ListedEnvironment) -> Grants {
        let (id, values) = (&environment.id, [environment.id.as_str()]);
        let project = match self.projects.get(id) {
            Some(project) => Ok(project.clone()),
            None => self.caller.call(&commands::PROJECT, &values).await,
        };
        let parent = project.as_ref().map(|project| project.parent.as_ref());
        let tags = self.caller.call::<Vec<Tag>>(&commands::TAGS, &values);
        let (mut grants, tags) = tokio::join!(from_policies(self, id, parent), tags);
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
        if let Some(failure) = &self.installation_unread {
            let what = "gcloud’s settings for all users, which could switch the identity,";
            grants.notes.push(failure.note(what));
            grants.reach.certainty = grants.reach.certainty.map(|_| Certainty::Inferred);
        }
        grants
    }
}

/// The policies name the roles. Where they leave doubt, Google is asked what the login holds.
///
/// Say a policy gives `roles/editor` to a group, whose members gcloud cannot list. If Google says
/// that the login holds an editor's permissions, the level is write. If it lacks one, the role is
/// left out. If Google does not answer, the role stays possible, beside the level.
async fn from_policies(
    reader: &GoogleRoleReader,
    project: &str,
    parent: Result<Option<&Resource>, &Failure>,
) -> Grants {
    let mut notes = Vec::new();
    let policies = readable_policies(reader, project, parent.unwrap_or(None), &mut notes).await;
    let has_unread_policy = parent.is_err() || !notes.is_empty();
    let mut held = bindings(reader, &policies, &mut notes).await;
    let mut own = GoogleAbilities::default();
    held.iter().filter_map(HeldBinding::proven).for_each(|abilities| own.add(abilities));

    let has_doubt =
        has_unread_policy || held.iter().any(|held| !held.is_own() || held.abilities().is_none());
    let mut tested = None;
    let has_everything = own.grants() && own.writes_anything();
    if has_doubt && !has_everything {
        match TestedPermissions::ask(&reader.caller, project, telling_permissions()).await {
            Ok(response) => tested = Some(response),
            Err(failure) => notes.push(failure.note("The login’s permissions")),
        }
    }
    if with_tested(&own, tested.as_ref(), &held).access() < Access::Write {
        read_possible_roles(reader, &mut held).await;
        if let Some(tested) = &mut tested {
            tested.ask_about(&reader.caller, project, &held).await;
        }
    }
    held.retain(|held| !tested.as_ref().is_some_and(|tested| tested.rules_out(held)));

    let proven = with_tested(&own, tested.as_ref(), &held);
    let mut reach = proven.reach();
    let mut extras = proven.extras();
    extras.extend(held.iter().filter_map(HeldBinding::extra));
    if has_unread_policy {
        let limit = match tested {
            Some(_) => "in services that were not checked",
            None => "through a policy that could not be read",
        };
        extras.push(ExtraGrant::new(Ceiling::Unread, limit));
    }
    // Above write there is only granting access, so what is unread adds nothing.
    if reach.access >= Access::Write && tested.as_ref().is_some_and(TestedPermissions::cannot_grant)
    {
        extras.retain(|extra| extra.ceiling != Ceiling::Unread);
    }
    add_extras(&mut reach, extras);

    let strength = |abilities: &GoogleAbilities| (abilities.access(), abilities.writes_anything());
    let rise = tested.filter(|_| strength(&proven) > strength(&own));
    let roles = roles(&mut held, rise.as_ref().map(|tested| (&proven, tested)));
    if roles.iter().any(|role| role.certainty == Certainty::Possible) {
        notes.push(POSSIBLE.to_owned());
    } else if roles.is_empty() && !policies.is_empty() {
        notes.push(NO_ROLE.to_owned());
    }
    Grants { reach, uncovered: proven.uncovered(), roles, notes, ..Grants::default() }
}

/// The bindings that are in force and may reach the login. The definitions of its own roles are
/// read too.
async fn bindings<'a>(
    reader: &GoogleRoleReader,
    policies: &'a [Arc<AllowPolicy>],
    notes: &mut Vec<String>,
) -> Vec<HeldBinding<'a>> {
    let mut held = Vec::new();
    for policy in policies {
        for found in policy
            .bindings
            .iter()
            .filter_map(|it| HeldBinding::find(&reader.caller.identity, policy, it))
        {
            if !found.binding.has_expired() {
                held.push(found);
            } else if found.is_own() {
                let role = plain(found.binding.role());
                notes.push(format!("A grant of {role} has expired, and is left out."));
            }
        }
    }
    read_definitions(reader, held.iter_mut().filter(|held| held.is_own()).collect()).await;
    for held in &held {
        let role = plain(held.binding.role());
        match &held.definition {
            Some(RoleContents::Unread(failure)) => {
                notes.push(failure.note(&format!("What {role} permits")));
            }
            Some(RoleContents::Disabled) => {
                notes.push(format!("{role} is disabled or deleted, and left out."));
            }
            _ => {}
        }
    }
    held.retain(|held| !matches!(held.definition, Some(RoleContents::Disabled)));
    held
}

async fn read_possible_roles(reader: &GoogleRoleReader, held: &mut Vec<HeldBinding<'_>>) {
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
    read_definitions(reader, unread).await;
    held.retain(|held| !matches!(held.definition, Some(RoleContents::Disabled)));
}

/// Each role is read once per login. A basic role is known already.
async fn read_definitions(reader: &GoogleRoleReader, held: Vec<&mut HeldBinding<'_>>) {
    let mut reads = Vec::new();
    for held in held.into_iter().filter(|held| held.definition.is_none()) {
        reads.push(async move {
            let role = held.binding.role();
            let read = describe(&reader.caller, role).unwrap_or_else(RoleContents::Unread);
            held.definition = Some(reader.definitions.get(role.to_owned(), read).await);
        });
    }
    join_all(reads).await;
}

fn with_tested(
    own: &GoogleAbilities,
    tested: Option<&TestedPermissions>,
    held: &[HeldBinding],
) -> GoogleAbilities {
    let mut all = own.clone();
    if let Some(tested) = tested {
        all.add(&tested.proven(held));
    }
    all
}

/// The role that gives the level comes first. `rise` is there if the level comes not from the
/// login's own roles, but from the permissions that Google confirmed.
fn roles(
    held: &mut [HeldBinding],
    rise: Option<(&GoogleAbilities, &TestedPermissions)>,
) -> Vec<Role> {
    held.sort_by_cached_key(|held| {
        let proven = held.proven().map(GoogleAbilities::access);
        (Reverse(proven), held.membership, Reverse(held.abilities().map(GoogleAbilities::ceiling)))
    });
    let mut roles = Vec::from_iter(held.iter().map(HeldBinding::role));
    let Some((proven, tested)) = rise else { return roles };
    let explains = |held: &HeldBinding| {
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
        None => unnamed_role("project", &proven.describe(), tested.evidence.clone()),
    };
    roles.insert(0, first);
    roles
}

/// The project's first, then upwards. Each that is missing gets a note.
async fn readable_policies(
    reader: &GoogleRoleReader,
    project: &str,
    parent: Option<&Resource>,
    notes: &mut Vec<String>,
) -> Vec<Arc<AllowPolicy>> {
    if let GoogleIdentity::Unknown(source) = reader.caller.identity {
        notes.push(format!(
            "This login’s credentials come from {source}, and gcloud does not say whose they are. \
             Its roles cannot be told from other people’s."
        ));
        return Vec::new();
    }
    let mut line = vec![Resource { kind: ResourceKind::Project, id: project.to_owned() }];
    if let Some(parent) = parent {
        let ancestors = reader.policies.ancestors(&reader.caller, project, parent).await;
        line.extend(ancestors.unwrap_or_else(|failure| {
            notes.push(failure.note(&format!("What lies above {}", parent.in_words())));
            vec![parent.clone()]
        }));
    }
    let responses = join_all(line.iter().map(|it| reader.policies.of(&reader.caller, it))).await;
    let mut policies = Vec::new();
    for (resource, response) in line.iter().zip(responses) {
        match response {
            Ok(policy) => policies.push(policy),
            Err(failure) => notes.push(failure.note(&match resource.kind {
                ResourceKind::Project => "The project’s policy".to_owned(),
                _ => format!("The policy of {}", resource.in_words()),
            })),
        }
    }
    policies
}
