//! The bindings that reach a login, or may, and how each is shown.

use remit_model::{Certainty, Role, plain};

use super::abilities::GoogleAbilities;
use super::definitions::RoleContents;
use super::identity::{GoogleIdentity, Membership};
use super::policies::{AllowPolicy, Binding, ResourceKind};
use crate::probes::beyond::{Ceiling, ExtraGrant};
use crate::probes::route;
use crate::probes::wording::some_of;

/// A binding that reaches the identity, or may.
pub(super) struct HeldBinding<'a> {
    policy: &'a AllowPolicy,
    pub binding: &'a Binding,
    pub membership: Membership,
    /// Those that match in that way.
    members: Vec<&'a str>,
    /// `None` until it is asked for.
    pub definition: Option<RoleContents>,
}

impl<'a> HeldBinding<'a> {
    pub(super) fn find(
        identity: &GoogleIdentity,
        policy: &'a AllowPolicy,
        binding: &'a Binding,
    ) -> Option<Self> {
        let matching = |member: &str| identity.membership(member);
        let members = binding.members.iter().map(String::as_str);
        let membership = members.clone().filter_map(matching).min()?;
        let members = members.filter(|member| matching(member) == Some(membership)).collect();
        let definition = GoogleAbilities::of_basic_role(binding.role()).map(RoleContents::Permits);
        Some(Self { policy, binding, membership, members, definition })
    }

    pub(super) fn is_own(&self) -> bool {
        self.membership == Membership::Own
    }

    pub(super) fn is_conditional(&self) -> bool {
        self.binding.condition().is_some()
    }

    pub(super) fn abilities(&self) -> Option<&GoogleAbilities> {
        match &self.definition {
            Some(RoleContents::Permits(abilities)) => Some(abilities),
            _ => None,
        }
    }

    /// Only what is the login's own and has no condition raises the level.
    pub(super) fn proven(&self) -> Option<&GoogleAbilities> {
        self.abilities().filter(|_| self.is_own() && !self.is_conditional())
    }

    /// All that it may allow, unless it is proven.
    pub(super) fn extra(&self) -> Option<ExtraGrant> {
        if self.proven().is_some() {
            return None;
        }
        let through = match self.membership {
            Membership::Own if self.abilities().is_none() => {
                "through a role that could not be read"
            }
            Membership::Own => "",
            Membership::Domain => "through the login’s domain",
            Membership::Everyone => "through a grant to everyone",
            Membership::Group => "through a group",
        };
        let proviso = if self.is_conditional() { " if its condition is met" } else { "" };
        let ceiling = self.abilities().map_or(Ceiling::Unread, GoogleAbilities::ceiling);
        Some(ExtraGrant {
            reads_secrets: self.abilities().is_some_and(GoogleAbilities::reads_secrets),
            ..ExtraGrant::new(ceiling, &format!("{through}{proviso}"))
        })
    }

    pub(super) fn role(&self) -> Role {
        let is_inherited = self.policy.resource.kind != ResourceKind::Project;
        // The route is saved, so it holds no address: a group's can be a person's.
        let through = match self.membership {
            Membership::Own => None,
            Membership::Domain => Some("through the login’s domain"),
            Membership::Everyone => Some("granted to everyone"),
            Membership::Group => Some("through a group"),
        };
        let (via, route) = route(is_inherited, through);
        Role {
            name: plain(self.binding.role()),
            scope: self.policy.resource.in_words(),
            scope_id: Some(self.policy.path.clone()),
            environment_wide: true,
            via,
            route,
            certainty: if through.is_none() { Certainty::Confirmed } else { Certainty::Possible },
            condition: self.binding.condition(),
            permits: match &self.definition {
                _ if !self.is_own() => self.granted_to(),
                Some(RoleContents::Permits(abilities)) => abilities.describe(),
                _ => "What it permits could not be read.".to_owned(),
            },
            evidence: self.policy.evidence.clone(),
        }
    }

    fn granted_to(&self) -> String {
        format!("Granted to {}, which may or may not include this login.", some_of(&self.members))
    }
}
