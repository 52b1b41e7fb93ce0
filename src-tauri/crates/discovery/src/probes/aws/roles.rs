//! Step three: a login's policies as roles, and its level from the best source that answers.

use std::cmp::Reverse;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::{OptionFuture, join3};
use remit_model::{Access, Certainty, Reach, Role, Via, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::abilities::{Allowance, Allowances, from_permission_set};
use super::commands;
use super::identity::{Arn, AwsIdentity, Principal};
use super::permissions::{PolicyDocument, PolicyTexts};
use super::policies::{HeldPolicies, IamPolicy, PolicyFetcher};
use super::simulator::SimulatorResults;
use crate::probes::wording::some_of;
use crate::probes::{Grants, ListedEnvironment, RoleReader, direct_role, limited, reach_at};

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

type NamedText = (String, Result<PolicyDocument, Failure>);

/// All that IAM would tell about a user or role.
struct IamRecords {
    held: HeldPolicies,
    /// An error means that there may be one.
    boundary: Result<Option<NamedText>, Failure>,
    simulated: Result<SimulatorResults, Failure>,
}

pub(super) struct AwsRoleReader {
    pub fetcher: Arc<PolicyFetcher>,
    pub identity: AwsIdentity,
}

#[async_trait]
impl RoleReader for AwsRoleReader {
    async fn grants(&self, _: &ListedEnvironment) -> Grants {
        let mut grants = grants_of(&self.fetcher, &self.identity).await;
        let partition = &self.identity.partition;
        if partition != "aws" {
            grants.notes.push(format!("The account is in the {partition} partition."));
        }
        grants
    }
}

/// The level comes from the first source that answers: the policy simulator, the policies' whole
/// text, or the name of an SSO permission set.
async fn grants_of(fetcher: &PolicyFetcher, identity: &AwsIdentity) -> Grants {
    let evidence = fetcher.caller.evidence(&commands::CALLER, &[]);
    let records = match &identity.principal {
        Principal::User(name) => inspect(fetcher, identity, name, false).await,
        Principal::Role(name) => inspect(fetcher, identity, name, true).await,
        Principal::Root => {
            return root(account_role("root user", "Everything.", &evidence, identity));
        }
        Principal::Other => {
            return Grants::unknown("IAM does not tell what a federated session may do.");
        }
    };
    let mut policies: Vec<&IamPolicy> = records.held.policies.iter().collect();
    policies.sort_by_cached_key(|policy| Reverse(strength(policy)));
    let roles = policies.into_iter().map(|it| policy_role(it, identity)).collect();
    let mut grants = Grants { roles, notes: records.notes(), ..Grants::default() };

    let text = records.text_allowances();
    match (&records.simulated, &text) {
        (Ok(simulated), text) => {
            let allowances = simulated.allowances(text.as_ref());
            grants.reach = allowances.reach(Certainty::Confirmed);
            grants.uncovered = allowances.uncovered();
            grants.notes.extend([simulated.notes(), allowances.notes()].concat());
        }
        (Err(_), Some(allowances)) => {
            grants.reach = allowances.reach(Certainty::Inferred);
            grants.uncovered = allowances.uncovered();
            grants.notes.extend(allowances.notes());
            grants.notes.push(FROM_TEXT.to_owned());
        }
        (Err(failure), None) => {
            let set = identity.permission_set().filter(|set| !records.casts_doubt_on(set));
            // After any other failure, a second try would give the real answer.
            let guess = set.filter(|_| failure.is_refusal()).and_then(from_permission_set);
            grants.reach = guess.clone().unwrap_or_default();
            grants.notes.push(if guess.is_some() { FROM_NAME } else { UNREAD }.to_owned());
        }
    }
    records.texts().add_beyond(&mut grants.reach, text.is_some());
    if !records.has_every_policy() && grants.reach.access != Access::Unknown {
        let unread = limited(Access::Unknown, "through policies that could not be read");
        grants.reach.add_beyond(unread);
    }
    if let Some(set) = identity.permission_set().filter(|_| grants.roles.is_empty()) {
        let permits = "A permission set whose policies are not known.";
        let role = account_role(set, permits, &evidence, identity);
        grants.roles.push(Role { certainty: Certainty::Inferred, ..role });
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
            can_grant_access: true,
            can_read_secrets: true,
            ..reach_at(Access::Admin, Certainty::Inferred)
        },
        roles: vec![role],
        notes: vec!["Only a service control policy (SCP) could limit the root user.".to_owned()],
        ..Grants::default()
    }
}

async fn inspect(
    fetcher: &PolicyFetcher,
    identity: &AwsIdentity,
    name: &str,
    is_role: bool,
) -> IamRecords {
    let caller = &fetcher.caller;
    let is_this_one = |arn: &str| {
        Arn::parse(arn).is_some_and(|it| it.account == identity.account && it.name() == name)
    };
    let (shape, pointer) =
        if is_role { (&commands::GET_ROLE, "/Role") } else { (&commands::GET_USER, "/User") };
    let checked = |entity: Entity| is_this_one(&entity.arn).then_some(entity);
    let entity = caller.call_and(shape, &[name], pointer, checked).await;

    // The simulator rejects a session's ARN, and that ARN lacks the path needed to rebuild the role's.
    let arn = match &entity {
        _ if !is_role => Ok(&identity.arn),
        Ok(role) => Ok(&role.arn),
        Err(failure) => {
            caller.profile.role_arn.as_ref().filter(|arn| is_this_one(arn)).ok_or(failure.clone())
        }
    };
    let simulated = async { SimulatorResults::run(caller, arn?, &identity.partition).await };
    let held = async { if is_role { fetcher.role(name).await } else { fetcher.user(name).await } };
    let boundary = entity.as_ref().ok().and_then(|it| it.permissions_boundary.as_ref());
    let boundary = OptionFuture::from(boundary.map(|it| async move {
        let arn = it.permissions_boundary_arn.as_str();
        (plain(Arn::parse(arn).map_or(arn, |arn| arn.name())), fetcher.managed(arn).await)
    }));
    let (simulated, held, boundary) = join3(simulated, held, boundary).await;
    IamRecords { held, simulated, boundary: entity.map(|_| boundary) }
}

impl IamRecords {
    /// What the policies' text allows. `None` unless all of it was read, since any unread part
    /// could hold a Deny.
    fn text_allowances(&self) -> Option<Allowances> {
        let knows_boundary = matches!(self.boundary, Ok(None | Some((_, Ok(_)))));
        (knows_boundary && self.has_every_policy()).then(|| self.texts().allowances())
    }

    fn has_every_policy(&self) -> bool {
        self.held.gaps.is_empty() && self.held.policies.iter().all(|it| it.text.is_ok())
    }

    /// As far as they were read.
    fn texts(&self) -> PolicyTexts<'_> {
        let boundary = match &self.boundary {
            Ok(Some((_, Ok(text)))) => Some(text),
            _ => None,
        };
        let policies = self.held.policies.iter().filter_map(|it| it.text.as_ref().ok()).collect();
        PolicyTexts { policies, boundary }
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
            match text.as_ref().map(PolicyDocument::denials) {
                Ok(denials) if denials.is_empty() => {}
                Ok(denials) => notes.push(format!("{name} denies {}.", denials.join("; "))),
                Err(failure) => notes.push(explained(failure, &format!("The text of {name}"))),
            }
        }
        let unsimulated = self.simulated.as_ref().err();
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

/// The level that a policy gives alone: across the account, then at best.
fn strength(policy: &IamPolicy) -> (Access, Access) {
    let Ok(text) = &policy.text else { return Default::default() };
    let allowances = text.alone().allowances();
    (allowances.level(Allowance::InDoubt), allowances.level(Allowance::Limited))
}

fn account_role(name: &str, permits: &str, evidence: &str, identity: &AwsIdentity) -> Role {
    let role = direct_role(&plain(name), "account", permits, evidence.to_owned());
    Role { scope_id: Some(identity.account.clone()), ..role }
}

fn policy_role(policy: &IamPolicy, identity: &AwsIdentity) -> Role {
    let mut role = account_role(&policy.name, "", &policy.evidence, identity);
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
        let effect = text.alone().strongest_effect();
        text.alone().allowances().permits(effect).to_owned()
    } else {
        "Nothing: it only denies.".to_owned()
    };
    role
}
