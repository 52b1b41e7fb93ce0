//! A row's mark for each kind of action.

use serde::Serialize;
use ts_rs::TS;

use crate::policy::{Area, Row, role_permits};
use crate::posture::{Access, Action, common};
use crate::probes;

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
    let cell = |(area, actions): (Area, Vec<Action>)| {
        let actions: Vec<CellAction> = actions.into_iter().map(judged).collect();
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
    Area::ALL.into_iter().zip(Area::actions_of_each(entry)).map(cell).collect()
}
