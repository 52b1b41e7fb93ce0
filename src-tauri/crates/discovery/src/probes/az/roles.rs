//! Step three: from one subscription's assignments and denials to roles and an access level.

use std::sync::Arc;

use async_trait::async_trait;
use remit_model::{Access, Certainty, Reach, Sign};
use remit_process::{Failure, Runner};

use super::abilities::{AzureAbilities, GRANT};
use super::accounts::{StoredAccount, Tenancy};
use super::assignments::{AssignmentLister, HeldRole};
use super::calls::{self, ArmResource, PartialList};
use super::commands;
use super::definitions::DefinitionCache;
use super::denials::Denial;
use super::permissions::{Permission, Plane};
use super::subscription::{Subscription, cap_by_state};
use crate::probes::beyond::{Ceiling, ExtraGrant, add_extras, unnamed_role};
use crate::probes::{Grants, ListedEnvironment, RoleReader, reach_at};

const CONTESTED: &str = "az lists this subscription under more than one login and cannot be told \
    which to use, so it was not checked.";
const DELEGATED: &str =
    "It is delegated through Azure Lighthouse, whose roles Azure does not list.";
const NO_ROLE: &str =
    "Azure lists no role for this login here. That does not prove that it has none.";
const NO_ID: &str = "The login’s id could not be learned, so its roles cannot be named.";
const NONE_PROVEN: &str = "No role is proven to cover the whole subscription without conditions, \
    so its level there is unknown.";

pub(super) struct AzureRoleReader {
    pub runner: Arc<Runner>,
    pub tenancy: Tenancy,
    /// The login's id in this tenant. Without it, no role can be listed.
    pub object_id: Option<String>,
    pub is_global_administrator: bool,
    pub definitions: DefinitionCache,
}

#[async_trait]
impl RoleReader for AzureRoleReader {
    async fn grants(&self, environment: &ListedEnvironment) -> Grants {
        let subscription = environment.id.as_str();
        let unread = |note: &str| Grants::unknown(note).unsure_of("its tags");
        if self.tenancy.contested.contains(subscription) {
            return unread(CONTESTED);
        }
        let live = match Subscription::read(&self.runner, subscription).await {
            Err(failure) if !failure.is_refusal() => {
                return unread(&failure.note("The subscription"));
            }
            live => live,
        };
        let local = self.tenancy.subscriptions.iter().find(|it| it.id == subscription);
        let is_delegated = local.is_some_and(StoredAccount::is_delegated);
        let responses = AuthorizationResponses::read(self, subscription, is_delegated).await;
        let mut grants = responses.grants(self.is_global_administrator && !is_delegated);
        if is_delegated {
            grants.notes.push(DELEGATED.to_owned());
        }
        match live {
            Ok(live) => {
                cap_by_state(&live.state, &mut grants);
                grants.signs.extend(live.signs());
            }
            Err(failure) => {
                grants.notes.push(failure.note("The subscription’s state and tags"));
                grants.signs.push(Sign::Unread("its tags"));
                if let Some(state) = local.and_then(|account| account.state.as_deref()) {
                    cap_by_state(state, &mut grants);
                }
            }
        }
        grants
    }
}

/// All that Azure said of one login in one subscription.
struct AuthorizationResponses<'a> {
    subscription: &'a str,
    identity: Option<&'a str>,
    active: PartialList<HeldRole>,
    eligible: PartialList<HeldRole>,
    denials: PartialList<ArmResource<Denial>>,
    /// The list of active roles is known to leave some out, or may.
    has_unlisted_roles: bool,
    /// What the login may do on the whole subscription. Asked only where roles are unlisted.
    permissions: PartialList<Permission>,
    permissions_evidence: String,
}

/// The deny assignments that bear on the whole subscription.
#[derive(Default)]
struct DeniedPermissions<'a> {
    certainly: Vec<&'a Permission>,
    /// Those that apply for certain, and those that may.
    possibly: Vec<&'a Permission>,
}

impl<'a> AuthorizationResponses<'a> {
    async fn read(reader: &'a AzureRoleReader, subscription: &'a str, is_delegated: bool) -> Self {
        let AzureRoleReader { runner, definitions, object_id, .. } = reader;
        let (identity, scope) = (object_id.as_deref(), [subscription]);
        let roles = async {
            let Some(identity) = identity else { return Default::default() };
            let assignments = AssignmentLister { runner, definitions, subscription, identity };
            let own = [subscription, identity];
            tokio::join!(
                assignments.list(&commands::ASSIGNMENTS, &own),
                assignments.list(&commands::ELIGIBILITIES, &scope),
            )
        };
        let ((active, eligible), denials) =
            tokio::join!(roles, calls::list(runner, &commands::DENIALS, &scope));
        let has_unlisted_roles =
            is_delegated || active.items.is_empty() || active.cut_short.is_some();
        // Azure does not promise that this list shows an assignment's condition.
        let has_condition = active.items.iter().any(|held| held.role.condition.is_some());
        let permissions = if has_unlisted_roles && !has_condition {
            calls::list(runner, &commands::PERMISSIONS, &scope).await
        } else {
            PartialList::default()
        };
        Self {
            subscription,
            identity,
            active,
            eligible,
            denials,
            has_unlisted_roles,
            permissions,
            permissions_evidence: runner.evidence(&commands::PERMISSIONS, &scope),
        }
    }

    /// The level is what the proven roles allow once every denial that may apply is taken away.
    /// What is left out of it is shown beside it: an Owner under a denial of writes for some group
    /// is "read (inferred); admin, unless a deny assignment applies".
    ///
    /// A Global Administrator `can_elevate` itself to grant access to every subscription in its
    /// tenant.
    fn grants(self, can_elevate: bool) -> Grants {
        let mut grants = Grants { notes: self.notes(), ..Grants::default() };
        let denied = self.denied(&mut grants.notes);

        // Three lists, each holding the one before it: from roles whose definitions were read, from
        // all roles, and with the permissions that Azure lists without naming a role.
        let is_read = |held: &&HeldRole| held.definition.certainty == Some(Certainty::Confirmed);
        let confirmed =
            Vec::from_iter(self.active.items.iter().filter(is_read).flat_map(HeldRole::proven));
        let named = Vec::from_iter(self.active.items.iter().flat_map(HeldRole::proven));
        let mut allowed = named.clone();
        allowed.extend(self.permissions.items.iter().filter_map(|it| it.unconditional(None)));

        let undenied = AzureAbilities::of(&allowed, &[]);
        let is_certain = AzureAbilities::of(&confirmed, &[]).access() == undenied.access()
            && denied.certainly.len() == denied.possibly.len()
            && self.denials.cut_short.is_none();
        let abilities = AzureAbilities::of(&allowed, &denied.possibly);
        let all_denied = denied.possibly.iter().any(|denial| denial.covers_everything())
            && undenied.access() != Access::Unknown;
        let access = if all_denied && is_certain { Access::None } else { abilities.access() };
        let certainty = if is_certain { Certainty::Confirmed } else { Certainty::Inferred };
        grants.reach = Reach {
            can_grant_access: abilities.grants,
            can_read_secrets: abilities.reads_secrets,
            ..reach_at(access, certainty)
        };
        let mut extras = abilities.extras();
        let spared = AzureAbilities::of(&allowed, &denied.certainly);
        if spared != abilities {
            let extra = ExtraGrant::new(spared.ceiling(), "unless a deny assignment applies");
            extras.push(ExtraGrant { reads_secrets: spared.reads_secrets, ..extra });
        }
        extras.extend(self.unproven(&denied.certainly));
        let may_grant = !denied.certainly.iter().any(|it| it.covers(Plane::Control, GRANT));
        if can_elevate && may_grant {
            let limit = "if it elevates itself as Global Administrator";
            extras.push(ExtraGrant::new(Ceiling::Admin, limit));
        }
        add_extras(&mut grants.reach, extras);

        if abilities.writes && !abilities.writes_anything {
            grants.notes.push("The login can change only some kinds of resource.".to_owned());
        }
        if allowed.is_empty() && !self.active.items.is_empty() {
            grants.notes.push(NONE_PROVEN.to_owned());
        }
        grants.uncovered = abilities.uncovered;
        for held in self.active.items.iter().chain(&self.eligible.items) {
            grants.signs.extend(held.scope.sign());
        }
        if undenied.access() > AzureAbilities::of(&named, &[]).access() {
            let evidence = self.permissions_evidence;
            grants.roles.push(unnamed_role("subscription", &undenied.describe(), evidence));
        }
        grants.roles.extend(self.active.items.into_iter().map(|held| held.role));
        grants.eligible = self.eligible.items.into_iter().map(|held| held.role).collect();
        grants
    }

    /// Every grant that is left out of the level, and every one that could not be seen.
    fn unproven(&self, denied: &[&Permission]) -> Vec<ExtraGrant> {
        let mut extras = Vec::new();
        extras.extend(self.active.items.iter().filter_map(|held| held.extra(denied, true)));
        extras.extend(self.eligible.items.iter().filter_map(|held| held.extra(denied, false)));
        for permission in self.permissions.items.iter().filter(|it| it.condition().is_some()) {
            let whole = AzureAbilities::of(std::slice::from_ref(permission), denied);
            let extra = ExtraGrant::new(whole.ceiling(), "if its condition is met");
            extras.push(ExtraGrant { reads_secrets: whole.reads_secrets, ..extra });
        }
        if self.has_unlisted_roles {
            extras.push(ExtraGrant::new(Ceiling::Unread, "through roles that could not be listed"));
        }
        if self.eligible.cut_short.as_ref().is_some_and(|failure| !lacks_pim(failure)) {
            extras.push(ExtraGrant::new(Ceiling::Unread, "through roles that it could activate"));
        }
        extras
    }

    fn denied(&self, notes: &mut Vec<String>) -> DeniedPermissions<'_> {
        let own = self.active.items.iter().filter(|it| it.role.certainty == Certainty::Confirmed);
        let known_as: Vec<&str> = own.map(HeldRole::principal).chain(self.identity).collect();
        let mut denied = DeniedPermissions::default();
        for ArmResource { properties: denial } in &self.denials.items {
            let Some(impact) = denial.impact(self.subscription, &known_as) else { continue };
            if impact.lowers_access {
                denied.possibly.extend(&denial.permissions);
                if impact.is_certain {
                    denied.certainly.extend(&denial.permissions);
                }
            }
            notes.push(impact.note);
        }
        if let Some(failure) = &self.denials.cut_short {
            notes.push(failure.note("Deny assignments, which would beat any role,"));
        }
        denied
    }

    fn notes(&self) -> Vec<String> {
        let Self { active, eligible, .. } = self;
        let mut notes = Vec::new();
        match (&active.cut_short, &active.items[..]) {
            _ if self.identity.is_none() => notes.push(NO_ID.to_owned()),
            (Some(failure), []) => notes.push(failure.note("The login’s roles")),
            (Some(failure), _) => notes.push(failure.note("Some of the login’s roles")),
            (None, []) => notes.push(NO_ROLE.to_owned()),
            (None, _) => {}
        }
        if let Some(failure) = &self.permissions.cut_short {
            notes.push(failure.note("Its permissions"));
        }
        if let Some(failure) = &eligible.cut_short {
            let note = failure.note("Eligible roles");
            notes.push(format!("{note} Tenants without a PIM licence have none."));
        }
        for held in &active.items {
            if eligible.items.iter().any(|other| other.is_same_as(held)) {
                let name = &held.role.name;
                notes.push(format!(
                    "{name} may be a temporary activation: the login is also eligible for it."
                ));
            }
        }
        notes
    }
}

fn lacks_pim(failure: &Failure) -> bool {
    failure.detail().is_some_and(|said| said.contains("AadPremiumLicenseRequired"))
}
