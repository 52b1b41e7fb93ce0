//! What a login can do that the agent may not do without asking.

use remit_model::platforms::github;
use remit_model::{Access, ActionId, Certainty, Environment, Reach, common};

use crate::draft::DraftEntry;
use crate::map::{HeldRole, level_of, read_no_data};

/// Each is the end of a sentence that begins "It can".
#[derive(Default)]
pub(super) struct Powers {
    pub shown: Vec<String>,
    /// Neither shown nor ruled out.
    pub possible: Vec<String>,
}

impl Powers {
    /// It goes by levels, since that is all that a teammate with the saved file has.
    pub(super) fn of(draft_entry: &DraftEntry, reach: &Reach, roles: &[HeldRole]) -> Self {
        let platform = draft_entry.platform();
        let goes_ahead = draft_entry.entry.goes_ahead_with();
        let may = |id: ActionId| goes_ahead.iter().any(|it| it.id == Some(id));
        let may_write = goes_ahead.iter().any(|it| it.writes);
        let is_change = |id| !matches!(id, ActionId::AnyWrite | ActionId::ManageAccess);
        let mut changes = platform.catalogue.iter().filter(|it| it.writes && is_change(it.id));
        let has_other_changes = platform.is_other() || changes.any(|it| !may(it.id));
        let change = if may_write { "make other changes" } else { "make changes" };
        let is_github = platform.name == github::PLATFORM.name;
        let general_writer =
            roles.iter().find(|role| role.counts && level_of(&role.name) >= Access::Write);

        let mut powers = Self::default();
        if reach.access >= Access::Write && has_other_changes {
            // A custom role may give just the changes that the agent may make.
            let is_general = reach.access == Access::Admin || general_writer.is_some() || is_github;
            powers.add(is_general || !may_write, change);
        } else if let Some(role) = general_writer.filter(|_| has_other_changes) {
            powers.add(false, &format!("{change} as {}", role.name));
        }
        let can_grant = reach.can_grant_access || reach.access == Access::Admin;
        if can_grant && !may(ActionId::ManageAccess) {
            powers.add(reach.can_grant_access, "give others access");
        }
        // GitHub shows no stored secret to any role.
        let is_unchecked = !platform.reports_secret_access && !is_github;
        let could_read = reach.access >= Access::Read;
        if (reach.can_read_secrets || (is_unchecked && could_read)) && !may(ActionId::ReadSecrets) {
            powers.add(reach.can_read_secrets, "read secrets");
        }
        let is_ruled_out = |found: &Environment| found.cannot(&common::READ_DATA.action());
        let reads_no_data = read_no_data(platform, roles)
            || draft_entry.evidence.as_ref().is_some_and(is_ruled_out);
        // Beside what a writer is shown to be able to do, this doubt would only distract.
        let is_moot = reach.access >= Access::Write && !powers.shown.is_empty();
        if could_read && !reads_no_data && !is_moot && !may(ActionId::ReadData) {
            powers.add(false, "read business data");
        }
        if could_read && !may(common::READ_CONFIGURATION.id) {
            powers.add(true, "look at settings");
        }

        for more in &reach.beyond {
            let limited = |power: &str| format!("{power} {}", more.limit).trim_end().to_owned();
            if more.access == Access::Unknown {
                powers.add(false, &limited("do more"));
            } else if more.access >= Access::Write
                && reach.access < Access::Write
                && has_other_changes
            {
                powers.add(true, &limited(change));
            } else if more.access == Access::Admin && !may(ActionId::ManageAccess) {
                powers.add(true, &limited("give others access"));
            } else if more.can_read_secrets
                && !reach.can_read_secrets
                && !may(ActionId::ReadSecrets)
            {
                powers.add(true, &limited("read secrets"));
            } else if more.access == Access::Read && !may(ActionId::ReadData) {
                powers.add(false, &limited("read business data"));
            }
        }
        powers
    }

    fn add(&mut self, is_shown: bool, power: &str) {
        let powers = if is_shown { &mut self.shown } else { &mut self.possible };
        if !powers.iter().any(|it| it == power) {
            powers.push(power.to_owned());
        }
    }

    /// Only a confirmed level rules anything out. Any other is a lower bound.
    pub(super) fn are_ruled_out(&self, reach: &Reach) -> bool {
        reach.certainty == Some(Certainty::Confirmed)
            && reach.access != Access::Unknown
            && self.shown.is_empty()
            && self.possible.is_empty()
    }
}
