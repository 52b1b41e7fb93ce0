//! Step three: a login's policies as roles, and its level from the best source that answers.

use std::cmp::Reverse;

use futures_util::future::{OptionFuture, join3};
use remit_model::{Access, Beyond, Certainty, Reach, Role, Via, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::abilities::{Verdict, Verdicts, from_permission_set};
use super::beyond::Texts;
use super::identity::{Arn, Identity, Principal};
use super::permissions::{Document, evaluate};
use super::policies::{Held, Policy, Walk};
use super::simulation::Simulation;
use super::{Aws, commands};
use crate::probes::words::some_of;
use crate::probes::{Grants, ListedEnvironment, Login};

#[derive(Deserialize)]
struct Described {
    #[serde(rename = "Role", alias = "User")]
    entity: Entity,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entity {
    arn: String,
    permissions_boundary: Option<Boundary>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Boundary {
    permissions_boundary_arn: String,
}

type NamedText = (String, Result<Document, Failure>);

/// All that IAM would tell about a user or role.
struct Findings {
    held: Held,
    /// An error means that there may be one.
    boundary: Result<Option<NamedText>, Failure>,
    simulation: Result<Simulation, Failure>,
}

pub(super) async fn grants(probe: &Aws, login: &Login, _: &ListedEnvironment) -> Grants {
    let known = probe.known.get(login).ok();
    let Some((known, identity)) = known.as_ref().and_then(|it| Some((it, it.identity.get()?)))
    else {
        return Grants::unknown(Failure::SignedOut.note("The login"));
    };
    let mut grants =
        judge(&Walk { caller: &known.caller, library: &probe.library }, identity).await;
    if identity.partition != "aws" {
        grants.notes.push(format!("The account is in the {} partition.", identity.partition));
    }
    grants
}

async fn judge(walk: &Walk<'_>, identity: &Identity) -> Grants {
    let from_identity = |name: &str, certainty, permits: &str| Role {
        certainty,
        permits: permits.to_owned(),
        ..role(plain(name), identity, walk.caller.evidence(&commands::CALLER, &[]))
    };
    let findings = match &identity.principal {
        Principal::User(name) => inspect(walk, identity, name, false).await,
        Principal::Role(name) => inspect(walk, identity, name, true).await,
        Principal::Root => {
            return root(from_identity("root user", Certainty::Confirmed, "Everything."));
        }
        Principal::Other => {
            return Grants::unknown("IAM does not tell what a federated session may do.");
        }
    };
    let mut policies: Vec<&Policy> = findings.held.policies.iter().collect();
    policies.sort_by_cached_key(|policy| Reverse(strength(policy)));
    let roles = policies.into_iter().map(|it| policy_role(it, identity)).collect();
    let mut grants = Grants { roles, notes: findings.notes(), ..Grants::default() };

    let text = findings.text_verdicts();
    match (&findings.simulation, &text) {
        (Ok(simulation), text) => {
            let verdicts = simulation.verdicts(text.as_ref());
            grants.reach = verdicts.reach(Certainty::Confirmed);
            grants.uncovered = verdicts.uncovered();
            grants.notes.extend([simulation.notes(), verdicts.notes()].concat());
        }
        (Err(_), Some(verdicts)) => {
            grants.reach = verdicts.reach(Certainty::Inferred);
            grants.uncovered = verdicts.uncovered();
            grants.notes.extend(verdicts.notes());
            grants.notes.push(FROM_TEXT.to_owned());
        }
        (Err(failure), None) => {
            let set = identity.permission_set().filter(|set| !findings.casts_doubt_on(set));
            // After any other failure, a second try would give the real answer.
            let guess = set.filter(|_| failure.is_refusal()).and_then(from_permission_set);
            grants.reach = guess.clone().unwrap_or_default();
            grants.notes.push(if guess.is_some() { FROM_NAME } else { UNREAD }.to_owned());
        }
    }
    findings.texts().add_beyond(&mut grants.reach, text.is_some());
    if !findings.has_every_policy() && grants.reach.access != Access::Unknown {
        let limit = "through policies that could not be read".to_owned();
        grants.reach.add_beyond(Beyond { access: Access::Unknown, can_read_secrets: false, limit });
    }
    if let Some(set) = identity.permission_set().filter(|_| grants.roles.is_empty()) {
        let permits = "A permission set whose policies are not known.";
        grants.roles.push(from_identity(set, Certainty::Inferred, permits));
    }
    grants
}

const FROM_TEXT: &str =
    "The level comes from the policies’ text. A service control policy (SCP) could narrow it.";
const FROM_NAME: &str = "The level is a guess from the permission set’s name.";
const UNREAD: &str = "What could not be read may allow or deny anything. A login that cannot read IAM is often a powerful one.";

fn root(role: Role) -> Grants {
    Grants {
        reach: Reach {
            access: Access::Admin,
            certainty: Some(Certainty::Inferred),
            can_grant_access: true,
            can_read_secrets: true,
            beyond: Vec::new(),
        },
        roles: vec![role],
        notes: vec!["Only a service control policy (SCP) could limit the root user.".to_owned()],
        ..Grants::default()
    }
}

async fn inspect(walk: &Walk<'_>, identity: &Identity, name: &str, is_role: bool) -> Findings {
    let caller = walk.caller;
    let is_this_one = |arn: &str| {
        Arn::parse(arn).is_some_and(|it| it.account == identity.account && it.name() == name)
    };
    let shape = if is_role { &commands::GET_ROLE } else { &commands::GET_USER };
    let checked = |it: Described| is_this_one(&it.entity.arn).then_some(it.entity);
    let entity = caller.call_and(shape, &[name], checked).await;

    // The simulator rejects a session's ARN, and that ARN lacks the path needed to rebuild the role's.
    let arn = match &entity {
        _ if !is_role => Ok(&identity.arn),
        Ok(role) => Ok(&role.arn),
        Err(failure) => {
            caller.profile.role_arn.as_ref().filter(|arn| is_this_one(arn)).ok_or(failure.clone())
        }
    };
    let simulation = async { Simulation::run(caller, arn?, &identity.partition).await };
    let held = async { if is_role { walk.role(name).await } else { walk.user(name).await } };
    let boundary = entity.as_ref().ok().and_then(|it| it.permissions_boundary.as_ref());
    let boundary = OptionFuture::from(boundary.map(|it| async move {
        let arn = it.permissions_boundary_arn.as_str();
        (plain(Arn::parse(arn).map_or(arn, |arn| arn.name())), walk.managed(arn).await)
    }));
    let (simulation, held, boundary) = join3(simulation, held, boundary).await;
    Findings { held, simulation, boundary: entity.map(|_| boundary) }
}

impl Findings {
    /// Only from the whole of it, since any unread part could hold a Deny.
    fn text_verdicts(&self) -> Option<Verdicts> {
        let boundary = match self.boundary.as_ref().ok()? {
            Some((_, text)) => Some(text.as_ref().ok()?),
            None => None,
        };
        let texts = self.held.policies.iter().map(|it| it.text.as_ref().ok());
        let texts: Vec<&Document> = texts.collect::<Option<_>>()?;
        let is_whole = self.held.gaps.is_empty();
        is_whole.then(|| Verdicts::from_fn(|action| evaluate(&texts, boundary, action)))
    }

    fn has_every_policy(&self) -> bool {
        self.held.gaps.is_empty() && self.held.policies.iter().all(|it| it.text.is_ok())
    }

    /// As far as they were read.
    fn texts(&self) -> Texts<'_> {
        let boundary = match &self.boundary {
            Ok(Some((_, Ok(text)))) => Some(text),
            _ => None,
        };
        let policies = self.held.policies.iter().filter_map(|it| it.text.as_ref().ok()).collect();
        Texts { policies, boundary }
    }

    /// Whether the little that was read shows anything but the one policy that the name stands for.
    fn casts_doubt_on(&self, permission_set: &str) -> bool {
        let expected = permission_set.strip_prefix("AWS").unwrap_or(permission_set);
        matches!(self.boundary, Ok(Some(_)))
            || (self.held.gaps.is_empty() && self.held.policies.is_empty())
            || self.held.policies.iter().any(|it| it.is_inline || it.name != expected)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.held.gaps.clone();
        let mut texts: Vec<_> = self.held.policies.iter().map(|it| (&it.name, &it.text)).collect();
        match &self.boundary {
            Ok(None) => {}
            Ok(Some((name, text))) => {
                notes
                    .push(format!("The permissions boundary {name} caps what the policies allow."));
                texts.push((name, text));
            }
            Err(failure) => notes.push(explained(failure, "The permissions boundary, if any,")),
        }
        for (name, text) in texts {
            match text.as_ref().map(Document::denials) {
                Ok(denials) if denials.is_empty() => {}
                Ok(denials) => notes.push(format!("{name} denies {}.", denials.join("; "))),
                Err(failure) => notes.push(explained(failure, &format!("The text of {name}"))),
            }
        }
        let unsimulated = self.simulation.as_ref().err();
        notes.extend(unsimulated.map(|it| explained(it, "The policy simulator’s verdict")));
        notes
    }
}

/// With the reason where "an error" would say nothing.
fn explained(failure: &Failure, what: &str) -> String {
    match failure {
        Failure::Other(_) => failure.note_with_detail(what),
        _ => failure.note(what),
    }
}

fn role(name: String, identity: &Identity, evidence: String) -> Role {
    Role {
        name,
        scope: "account".to_owned(),
        scope_id: Some(identity.account.clone()),
        environment_wide: true,
        via: Via::Direct,
        route: "direct".to_owned(),
        certainty: Certainty::Confirmed,
        condition: None,
        permits: String::new(),
        evidence,
    }
}

/// The level that a policy gives alone: across the account, then at best.
fn strength(policy: &Policy) -> (Access, Access) {
    let Ok(text) = &policy.text else { return Default::default() };
    let verdicts = Verdicts::from_fn(|action| evaluate(&[text], None, action));
    (verdicts.level(Verdict::InDoubt), verdicts.level(Verdict::Limited))
}

fn policy_role(policy: &Policy, identity: &Identity) -> Role {
    let mut role = role(policy.name.clone(), identity, policy.evidence.clone());
    let through = policy.group.as_ref().map(|group| format!("through group {group}"));
    (role.via, role.route) = match (through, policy.is_inline) {
        (None, false) => (Via::Direct, role.route),
        (None, true) => (Via::Direct, "inline".to_owned()),
        (Some(through), false) => (Via::Group, through),
        (Some(through), true) => (Via::Group, format!("inline, {through}")),
    };
    let Ok(text) = &policy.text else {
        return Role { permits: "Its text could not be read.".to_owned(), ..role };
    };
    if text.is_resource_limited() {
        (role.scope, role.environment_wide) = ("some resources".to_owned(), false);
    }
    role.condition = text.condition_keys().map(|keys| some_of(&keys));
    role.permits = if text.allows_anything() {
        let effect = Texts { policies: vec![text], boundary: None }.strongest_effect();
        Verdicts::from_fn(|action| evaluate(&[text], None, action)).permits(effect).to_owned()
    } else {
        "Nothing: it only denies.".to_owned()
    };
    role
}
