//! Deny assignments, which beat every role.

use remit_model::plain;
use serde::Deserialize;

use super::permissions::Permission;
use super::scope::Scope;

const EVERYONE: &str = "00000000-0000-0000-0000-000000000000";

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Denial {
    deny_assignment_name: Option<String>,
    scope: String,
    pub permissions: Vec<Permission>,
    principals: Vec<DenialPrincipal>,
    exclude_principals: Option<Vec<DenialPrincipal>>,
    do_not_apply_to_child_scopes: Option<bool>,
    condition: Option<String>,
}

#[derive(Debug, Deserialize)]
struct DenialPrincipal {
    id: String,
    #[serde(rename = "type")]
    kind: Option<String>,
}

/// How a denial bears on one identity in one subscription.
pub(super) struct DenialImpact {
    pub lowers_access: bool,
    /// False where it turns on a condition, on the scope of an action, or on a group whose
    /// members cannot be seen.
    pub is_certain: bool,
    pub note: String,
}

impl Denial {
    /// `known_as` is the identity's id and those of the groups it is known to be in. When in
    /// doubt a denial applies, because access is a lower bound.
    pub(super) fn impact(&self, subscription: &str, known_as: &[&str]) -> Option<DenialImpact> {
        let is_login = |principal: &DenialPrincipal| {
            known_as.iter().any(|id| id.eq_ignore_ascii_case(&principal.id))
        };
        let may_include_login = |principal: &DenialPrincipal| {
            known_as.is_empty()
                || principal.kind.as_deref().is_none_or(|kind| kind.ends_with("Group"))
        };
        let excluded = self.exclude_principals.as_deref().unwrap_or_default();
        let is_named =
            self.principals.iter().any(|principal| principal.id == EVERYONE || is_login(principal));
        let may_be_named = is_named || self.principals.iter().any(may_include_login);
        if !may_be_named || excluded.iter().any(is_login) {
            return None;
        }
        let scope = Scope::of(&self.scope, subscription)?;
        let spares_children = self.do_not_apply_to_child_scopes == Some(true);
        if scope.is_above() && spares_children {
            return None;
        }
        let is_conditional = self.condition.as_ref().is_some_and(|it| !it.trim().is_empty())
            || self.permissions.iter().any(|permission| permission.condition().is_some());
        let is_certain = is_named
            && !excluded.iter().any(may_include_login)
            && !is_conditional
            && !spares_children;
        let name = plain(self.deny_assignment_name.as_deref().unwrap_or("unnamed"));
        let verb = if is_certain { "blocks" } else { "may block" };
        Some(DenialImpact {
            lowers_access: scope.covers_subscription(),
            is_certain,
            note: format!(
                "The deny assignment “{name}” {verb} some actions on the {}, whatever the roles say.",
                scope.words()
            ),
        })
    }
}
