//! Asking Google which permissions a login holds. The response takes in groups, unreadable policies
//! and deny policies, and needs no permission of its own.

use std::collections::BTreeSet;

use remit_process::Failure;
use serde::Deserialize;

use super::abilities::{GRANT, GoogleAbilities};
use super::bindings::HeldBinding;
use super::calls::LoginCaller;
use super::commands::{MOST_PERMISSIONS, TEST_PERMISSIONS};

pub(super) struct TestedPermissions {
    held: BTreeSet<String>,
    lacking: BTreeSet<String>,
    pub evidence: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PermissionsResponse {
    #[serde(default)]
    permissions: BTreeSet<String>,
}

impl TestedPermissions {
    pub(super) async fn ask(
        caller: &LoginCaller,
        project: &str,
        permissions: BTreeSet<&str>,
    ) -> Result<Self, Failure> {
        let names = Vec::from_iter(permissions.iter().copied()).join(",");
        let values = [project, names.as_str()];
        // Read as an object first: serde would take `[]`, which gcloud prints on failure, for "none".
        let object: serde_json::Map<_, _> = caller.call(&TEST_PERMISSIONS, &values).await?;
        let response: PermissionsResponse =
            serde_json::from_value(object.into()).map_err(|_| Failure::Garbled)?;
        let asked = permissions.into_iter().map(str::to_owned);
        let (held, lacking) = asked.partition(|name| response.permissions.contains(name));
        Ok(Self { held, lacking, evidence: caller.evidence(&TEST_PERMISSIONS, &values) })
    }

    /// Asks again, with one permission from each role that may still be the login's. If that fails,
    /// those roles stay possible.
    pub(super) async fn ask_about(
        &mut self,
        caller: &LoginCaller,
        project: &str,
        held: &[HeldBinding<'_>],
    ) {
        let mut witnesses = BTreeSet::new();
        for held in held.iter().filter(|held| is_testable(held) && !self.rules_out(held)) {
            let witness = held.abilities().and_then(GoogleAbilities::witness);
            if witnesses.len() < MOST_PERMISSIONS {
                witnesses.extend(witness.filter(|witness| !self.held.contains(*witness)));
            }
        }
        if witnesses.is_empty() {
            return;
        }
        if let Ok(more) = Self::ask(caller, project, witnesses).await {
            self.held.extend(more.held);
            self.lacking.extend(more.lacking);
        }
    }

    pub(super) fn cannot_grant(&self) -> bool {
        self.lacking.contains(GRANT)
    }

    /// Whether the login lacks a permission that this grant to a group would give it.
    pub(super) fn rules_out(&self, held: &HeldBinding) -> bool {
        let lacks_a_part =
            |role: &GoogleAbilities| self.lacking.iter().any(|it| role.surely_includes(it));
        is_testable(held) && held.abilities().is_some_and(lacks_a_part)
    }

    /// What the login holds, without what a conditional grant could explain. Such a condition holds
    /// for the project at this moment, and may not for a resource in it, or in an hour.
    pub(super) fn proven(&self, held: &[HeldBinding]) -> GoogleAbilities {
        let may_explain = |held: &HeldBinding, permission: &str| {
            held.abilities().is_none_or(|role| role.may_include(permission))
        };
        let conditional = Vec::from_iter(held.iter().filter(|held| held.is_conditional()));
        let firm =
            self.held.iter().filter(|it| !conditional.iter().any(|held| may_explain(held, it)));
        GoogleAbilities::of_tested(firm.cloned())
    }
}

/// Whether Google's response can rule a binding out. It cannot for a conditional one, whose
/// condition can be false for the project and true for a resource in it.
fn is_testable(held: &HeldBinding) -> bool {
    !held.is_own() && !held.is_conditional()
}
