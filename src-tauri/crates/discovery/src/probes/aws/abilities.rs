//! From how far each action of a fixed list is allowed to an access level.

use remit_model::{Access, ActionId, Certainty, Reach};

use crate::probes::reach_at;
use crate::probes::verbs::Effect;
use crate::probes::wording::some_of;
use crate::probes::words::WordList;

const TABLE: &str = include_str!("abilities.txt");
static READS: WordList = WordList::new(TABLE, "reads");
pub(super) static WRITES: WordList = WordList::new(TABLE, "writes");
pub(super) static GRANTS: WordList = WordList::new(TABLE, "grants");
pub(super) static SECRETS: WordList = WordList::new(TABLE, "secrets");

/// How many of the table's eight services stand for the whole account. An organization that bans a service
/// or two has not made its admins readers.
const ACCOUNT_WIDE: usize = 6;
const DATA_READS: &[&str] = &["s3:GetObject", "dynamodb:GetItem"];
/// The catalogue's actions, and the AWS actions of which one is enough for each.
const COVERED_BY: &[(ActionId, &[&str])] = &[
    (ActionId::ReadData, DATA_READS),
    (ActionId::WriteData, &["s3:PutObject", "dynamodb:PutItem"]),
    (ActionId::DeployCode, &["lambda:UpdateFunctionCode", "ecs:UpdateService"]),
    (ActionId::ChangeAppSettings, &["lambda:UpdateFunctionCode", "ecs:UpdateService"]),
    (ActionId::StartStop, &["ec2:StopInstances", "rds:ModifyDBInstance"]),
    (ActionId::ChangeResources, &["cloudformation:UpdateStack"]),
];

/// AWS's own policies for reading, and the permission sets that are named after them.
pub(super) const READERS: &[&str] = &["ReadOnlyAccess", "ViewOnlyAccess", "SecurityAudit"];

pub(super) fn probed_actions() -> impl Iterator<Item = &'static str> {
    let lists = [&READS, &WRITES, &GRANTS, &SECRETS].map(WordList::words);
    lists.into_iter().flatten().chain(DATA_READS).copied()
}

/// How far one action is allowed. Weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Allowance {
    Denied,
    /// Allowed only on some resources, or under a condition.
    Limited,
    /// Granted, but a conditional Deny or an SCP may take it away.
    InDoubt,
    /// The simulator allowed it without knowing all that a real request would carry.
    Likely,
    Allowed,
}

pub(super) struct Allowances(Vec<(&'static str, Allowance)>);

impl Allowances {
    pub(super) fn from_fn(allowance: impl Fn(&str) -> Allowance) -> Self {
        Self(probed_actions().map(|action| (action, allowance(action))).collect())
    }

    pub(super) fn of(&self, action: &str) -> Allowance {
        self.0.iter().find(|(known, _)| *known == action).map_or(Allowance::Denied, |(_, it)| *it)
    }

    fn allowed_at_least(&self, least: Allowance, actions: &[&'static str]) -> Vec<&'static str> {
        actions.iter().copied().filter(|action| self.of(action) >= least).collect()
    }

    /// The level, counting only the actions that are allowed at least this far.
    pub(super) fn level(&self, least: Allowance) -> Access {
        let count = |actions| self.allowed_at_least(least, actions).len();
        match count(WRITES.words()) {
            ACCOUNT_WIDE.. if count(GRANTS.words()) > 0 => Access::Admin,
            1.. => Access::Write,
            _ if count(READS.words()) >= ACCOUNT_WIDE => Access::Read,
            // A short list cannot prove "none".
            _ => Access::Unknown,
        }
    }

    /// `best` is the certainty when no doubt bears on the level.
    pub(super) fn reach(&self, best: Certainty) -> Reach {
        let at_best = self.level(Allowance::InDoubt);
        let access = match self.level(Allowance::Likely) {
            // "Read" would tell the user that this login can do no harm.
            Access::Read if at_best > Access::Read => Access::Unknown,
            access => access,
        };
        let is_settled = self.level(Allowance::Allowed) == at_best;
        let certainty = if is_settled { best } else { Certainty::Inferred };
        Reach {
            can_grant_access: !self.allowed_at_least(Allowance::Likely, GRANTS.words()).is_empty(),
            can_read_secrets: !self.allowed_at_least(Allowance::Likely, SECRETS.words()).is_empty(),
            ..reach_at(access, certainty)
        }
    }

    pub(super) fn uncovered(&self) -> Vec<ActionId> {
        let lacking = COVERED_BY
            .iter()
            .filter(|(_, needs)| self.allowed_at_least(Allowance::Likely, needs).is_empty());
        lacking.map(|&(id, _)| id).collect()
    }

    /// What the level leaves out.
    pub(super) fn notes(&self) -> Vec<String> {
        let exactly = |allowance| -> Vec<&str> {
            self.0.iter().filter(|(_, it)| *it == allowance).map(|(action, _)| *action).collect()
        };
        let level = self.level(Allowance::Likely);
        let mut writes = self.allowed_at_least(Allowance::Likely, WRITES.words());
        if writes.len() >= ACCOUNT_WIDE {
            writes.clear();
        }
        let mut limited = exactly(Allowance::Limited);
        limited.retain(|action| {
            !DATA_READS.contains(action)
                && (!READS.words().contains(action) || level < Access::Read)
        });
        let lists = [
            ("It can write to only some services", writes),
            ("Allowed only on some resources or under a condition, so not counted", limited),
            ("Possibly denied, so not counted", exactly(Allowance::InDoubt)),
            ("A condition may yet deny", exactly(Allowance::Likely)),
        ];
        let listed = lists.into_iter().filter(|(_, actions)| !actions.is_empty());
        let mut notes: Vec<String> =
            listed.map(|(what, actions)| format!("{what}: {}.", some_of(&actions))).collect();
        if self.level(Allowance::InDoubt) == Access::Unknown {
            notes.push("Nothing that Remit checks is allowed across the account.".to_owned());
        }
        notes
    }

    /// As a sentence about one policy. `effect` is the most that any of its actions does.
    pub(super) fn permits(&self, effect: Effect) -> &'static str {
        match self.level(Allowance::Limited) {
            Access::Admin => "Changes resources and grants access.",
            Access::Write
                if self.allowed_at_least(Allowance::Limited, WRITES.words()).len()
                    >= ACCOUNT_WIDE =>
            {
                "Changes resources, but does not grant access."
            }
            _ if !self.allowed_at_least(Allowance::Limited, GRANTS.words()).is_empty() => {
                "Grants access."
            }
            _ if effect == Effect::Change => "Changes some services.",
            _ if effect == Effect::Unrated => "Runs operations that may change things.",
            Access::Read => "Reads across the account.",
            _ => "Allows some actions, short of reading across the account.",
        }
    }
}

/// For the names that IAM Identity Center proposes. Anyone can reuse one for something else.
pub(super) fn from_permission_set(name: &str) -> Option<Reach> {
    let access = match name.strip_prefix("AWS").unwrap_or(name) {
        "AdministratorAccess" => Access::Admin,
        "PowerUserAccess" => Access::Write,
        name if READERS.contains(&name) => Access::Read,
        _ => return None,
    };
    Some(Reach {
        can_grant_access: access == Access::Admin,
        can_read_secrets: access >= Access::Write || name.ends_with("ReadOnlyAccess"),
        ..reach_at(access, Certainty::Inferred)
    })
}
