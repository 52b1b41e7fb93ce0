//! What one call of a tool would do.

use remit_model::{ActionId, Platform};

use super::target::{Target, UnknownTarget};

/// The default is a call that stays on this computer, such as help.
#[derive(Default)]
pub(crate) struct Effects {
    pub steps: Vec<Step>,
    /// Which of the tool's programs it is, where a reason should name that and not the tool.
    pub program: Option<&'static str>,
    /// It changes what the tool's later calls take as their default target.
    pub changes_default: bool,
    /// What it changes that to, if it says.
    pub new_default: Option<NewDefault>,
    /// The buckets and the like that it names, in lower case. They may lie outside its target.
    pub resources: Vec<String>,
    /// Its login belongs to the target, so those lie inside unless their owner has shared them.
    pub is_confined: bool,
    /// It has no steps since it only reads what anyone may, and not since it stays here.
    pub is_public_read: bool,
    /// It may do more than its steps say, so it is never allowed.
    pub may_do_more: bool,
    pub owners: Vec<Owner>,
}

/// The environment that a target lies in, as a cluster does in an account. Its entry decides where
/// the target has none of its own. Its platform must have the steps' actions.
pub(crate) struct Owner {
    pub of: Target,
    pub platform: &'static Platform,
    pub target: Target,
}

pub(crate) struct NewDefault {
    pub target: Target,
    /// Otherwise later calls may still use the earlier ones, as they may an earlier connection.
    pub replaces_others: bool,
}

/// One action in one environment.
pub(crate) struct Step {
    pub platform: &'static Platform,
    /// `AnyWrite` stands for a write of unknown kind.
    pub action: ActionId,
    pub target: Target,
    /// It counts only if an entry is about its target, as for a request to just any web site.
    pub needs_entry: bool,
}

impl Effects {
    pub(super) fn local(changes_default: bool) -> Self {
        Self { changes_default, ..Self::default() }
    }

    /// For a call that makes `target` the default, if it names one.
    pub(super) fn switching_to(target: Option<Target>) -> Self {
        let new_default = target.map(|target| NewDefault { target, replaces_others: true });
        Self { new_default, ..Self::local(true) }
    }

    /// Each action on each target.
    pub(crate) fn on(
        platform: &'static Platform,
        actions: &[ActionId],
        targets: &[Target],
    ) -> Self {
        let mut steps = Vec::new();
        for &action in actions {
            let step = |target| Step { platform, action, target, needs_entry: false };
            steps.extend(targets.iter().cloned().map(step));
        }
        Self { steps, ..Self::default() }
    }

    /// For a call that may do anything anywhere.
    pub(super) fn unknown(platform: &'static Platform, cause: UnknownTarget) -> Self {
        Self::on(platform, &[ActionId::AnyWrite], &[Err(cause)])
    }

    pub(super) fn of_alias(platform: &'static Platform) -> Self {
        Self::unknown(platform, UnknownTarget("it runs an alias or an extension"))
    }

    /// Its steps count only where an entry is about their target.
    #[must_use]
    pub(super) fn only_if_listed(mut self) -> Self {
        self.steps.iter_mut().for_each(|step| step.needs_entry = true);
        self
    }

    /// What both do.
    #[must_use]
    pub(super) fn and(mut self, other: Self) -> Self {
        self.steps.extend(other.steps);
        self.owners.extend(other.owners);
        self.may_do_more |= other.may_do_more;
        self
    }

    #[must_use]
    pub(super) fn with_resources<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { resources: names.into_iter().map(str::to_lowercase).collect(), ..self }
    }
}
