//! The role map: what a login can do, against what the agent may do. No I/O.

mod remarks;

use serde::Serialize;
use ts_rs::TS;

pub(crate) use remarks::remarks;
pub use remarks::{Remark, RemarkKind};

use crate::policy::{Area, Row, role_permits, without_addresses};
use crate::posture::{Access, Action, Certainty, common};
use crate::{context, probes};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Cell {
    pub area: Area,
    pub mark: Mark,
    /// The login was not shown to be able to do what the mark supposes.
    pub is_unproven: bool,
    pub actions: Vec<CellAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum Mark {
    Yes,
    Some,
    Ask,
    NotHeld,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct CellAction {
    #[serde(flatten)]
    pub action: Action,
    pub agent_may: bool,
    /// `None` where the login's access is unknown.
    pub login_can: Option<bool>,
}

/// One of the roles in an entry's Role field.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct HeldRole {
    pub name: String,
    pub remarks: Option<String>,
    /// `None` where nothing shows that a platform reported it.
    pub certainty: Option<Certainty>,
    /// Active, certain to reach the login, and on the whole environment.
    pub counts: bool,
}

/// The map's words, the same in the window and in an export.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Legend {
    /// Each with its title and its meaning.
    pub areas: Vec<(Area, &'static str, &'static str)>,
    pub marks: Vec<(Mark, &'static str, &'static str)>,
    pub unproven: &'static str,
    /// For a role with no certainty.
    pub unverified: &'static str,
}

impl Mark {
    pub fn word(self) -> &'static str {
        match self {
            Self::Yes => "Yes",
            Self::Some => "Some",
            Self::Ask => "Ask",
            Self::NotHeld => "n/a",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Yes => "Pre-authorized: the agent goes ahead without asking.",
            Self::Some => "Part of this is pre-authorized. It must ask about the rest.",
            Self::Ask => {
                "The login can, but the agent must ask each time. Forbidden means “must ask”."
            }
            Self::NotHeld => {
                "The login was not shown to have this environment-wide. The agent must ask anyway."
            }
        }
    }
}

pub fn legend() -> Legend {
    let marks = [Mark::Yes, Mark::Some, Mark::Ask, Mark::NotHeld];
    Legend {
        areas: Area::ALL.map(|area| (area, area.title(), area.meaning())).into(),
        marks: marks.map(|mark| (mark, mark.word(), mark.meaning())).into(),
        unproven: "A dashed outline: it is not proven that the login can do this.",
        unverified: "as recorded, not verified",
    }
}

pub(crate) fn cells(row: &Row) -> Vec<Cell> {
    let entry = &row.entry;
    let is_unknown = entry.reach.access == Access::Unknown;
    let knows_of_secrets = entry.reach.can_read_secrets
        || entry.reach.access == Access::None
        || (entry.reach.certainty.is_some() && probes::judges_secrets(row.platform()));
    let is_judged =
        |action: &Action| !is_unknown && (knows_of_secrets || !action.is(&common::READ_SECRETS));
    let pre_authorized: Vec<&Action> = entry.allowed().collect();
    let judged = |action: Action| CellAction {
        agent_may: pre_authorized.iter().any(|allowed| allowed.same_as(&action)),
        login_can: is_judged(&action).then(|| role_permits(entry, row.evidence.as_ref(), &action)),
        action,
    };
    let cell = |area: Area| {
        let actions: Vec<CellAction> = area.actions(entry).into_iter().map(judged).collect();
        let allowed = || actions.iter().filter(|it| it.agent_may);
        // A platform without a catalogue has no list of its writes, but its login has them.
        let is_open_ended = area == Area::Deploy && row.platform().cli.is_none();
        let login_can = actions.iter().any(|it| it.login_can == Some(true))
            || (is_open_ended && entry.reach.access >= Access::Write);
        let is_unknown = is_unknown || actions.iter().any(|it| it.login_can.is_none());
        let mark = match allowed().count() {
            0 if login_can || is_unknown || area == Area::Other => Mark::Ask,
            0 => Mark::NotHeld,
            count if count == actions.len() && area != Area::Other => Mark::Yes,
            _ => Mark::Some,
        };
        let is_unproven = is_unknown || allowed().any(|it| it.login_can != Some(true));
        Cell { area, mark, is_unproven, actions }
    };
    Area::ALL.map(cell).into()
}

/// Those that count come first.
pub(crate) fn held_roles(row: &Row) -> Vec<HeldRole> {
    let entry = &row.entry;
    let was_reported = |name: &str| match &row.evidence {
        Some(found) => found.roles.iter().chain(&found.eligible_roles).any(|role| without_addresses(&role.name) == name),
        None => false,
    } || (entry.login.is_some() && entry.reach.certainty.is_some());
    let held = |(name, remarks): (&str, Option<&str>)| {
        let has = |start: &str| {
            remarks.iter().flat_map(|it| it.split(", ")).any(|it| it.starts_with(start))
        };
        let stated = Certainty::ALL.into_iter().find(|certainty| has(certainty.word()));
        HeldRole {
            name: name.to_owned(),
            remarks: remarks.map(str::to_owned),
            // Remit writes a role's certainty only where it is less than confirmed.
            certainty: was_reported(name).then(|| stated.unwrap_or(Certainty::Confirmed)),
            counts: !["eligible", "on ", "possible"].into_iter().any(has),
        }
    };
    let mut roles: Vec<HeldRole> = context::roles_in(entry.role.as_deref().unwrap_or_default())
        .into_iter()
        .map(held)
        .collect();
    roles.sort_by_key(|role| !role.counts);
    roles
}

#[cfg(test)]
mod tests;
