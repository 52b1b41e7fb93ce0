//! A row's mark for each kind of action.

use remit_model::{Access, Action, Beyond, Certainty, Entry, common};
use serde::Serialize;
use strum::{Display, EnumIter, IntoEnumIterator};
use ts_rs::TS;

use super::reach::{limited_roles, reach};
use super::{held_roles, read_no_data};
use crate::draft::{Area, DraftEntry, List, needed_access, role_permits};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Cell {
    pub area: Area,
    pub mark: Mark,
    /// The login was not shown to be able to do what the mark supposes.
    pub is_unproven: bool,
    /// The mark is for the other actions.
    pub is_partly_never: bool,
    pub actions: Vec<CellAction>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, Display, EnumIter)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[ts(export)]
pub enum Mark {
    Yes,
    Some,
    Ask,
    Never,
    NotHeld,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct CellAction {
    #[serde(flatten)]
    pub action: Action,
    /// The label in plain words.
    pub name: String,
    /// What the guard does with it, whichever lists it stands in.
    pub counts_as: List,
    /// `None` where it is neither proven for the whole environment nor ruled out.
    pub login_can: Option<bool>,
    /// A grant beyond the level that may cover it: `write, in resource group app`.
    pub beyond: Option<String>,
}

/// One for each area. Each action is proven for the login, ruled out, or neither. A Reader with
/// confirmed access gets “No access” under Delete. If the level was only typed, or the login also holds
/// Owner on one resource group, it gets a dashed Ask.
pub(crate) fn cells(draft_entry: &DraftEntry) -> Vec<Cell> {
    let entry = &draft_entry.entry;
    let reach = reach(draft_entry);
    let is_unknown = reach.access == Access::Unknown;
    // A typed level, or one from an incomplete reading, rules nothing out.
    let is_confirmed = reach.certainty == Some(Certainty::Confirmed);
    let knows_of_secrets =
        reach.access == Access::None || draft_entry.platform().reports_secret_access;
    let limited = limited_roles(entry);
    // The file says only "read", which some roles give for data and some for settings alone.
    let is_reader_on_file = reach.access == Access::Read && draft_entry.evidence.is_none();
    let is_beyond_the_file = |action: &Action| {
        is_reader_on_file
            && action.is(&common::READ_DATA)
            && !draft_entry.platform().is_free_read(action)
    };
    let is_ruled_out = |action: &Action| {
        if is_beyond_the_file(action)
            && !read_no_data(draft_entry.platform(), &held_roles(draft_entry))
        {
            return false;
        }
        let is_secrets = action.is(&common::READ_SECRETS);
        // Discovery tries a few permissions for each action. A writer that lacks those has others.
        let is_sampled =
            reach.access >= Access::Write && needed_access(entry, action) <= reach.access;
        let is_fully_known = if is_secrets { knows_of_secrets } else { !is_sampled };
        is_confirmed
            && is_fully_known
            && !reach.beyond.iter().chain(&limited).any(|more| may_cover(more, entry, action))
    };
    let goes_ahead = entry.goes_ahead_with();
    let cell_action = |action: Action| {
        let is_proven = !is_unknown
            && !is_beyond_the_file(&action)
            && role_permits(entry, draft_entry.evidence.as_ref(), &action);
        let beyond = reach.beyond.iter().find(|more| !is_proven && may_cover(more, entry, &action));
        CellAction {
            counts_as: if entry.refuses(&action) {
                List::Never
            } else if goes_ahead.iter().any(|allowed| allowed.same_as(&action)) {
                List::PreAuthorized
            } else {
                List::Forbidden
            },
            login_can: (is_proven || is_ruled_out(&action)).then_some(is_proven),
            beyond: beyond.map(Beyond::describe),
            name: action.name(),
            action,
        }
    };
    let cell = |(area, actions): (Area, Vec<Action>)| {
        let actions: Vec<CellAction> = actions.into_iter().map(cell_action).collect();
        let (refused, rest): (Vec<&CellAction>, Vec<&CellAction>) =
            actions.iter().partition(|it| it.counts_as == List::Never);
        let allowed = || rest.iter().filter(|it| it.counts_as == List::PreAuthorized);
        // A platform without a catalogue has no list of its writes, but its login may have them.
        let is_open_ended = area == Area::Deploy && actions.is_empty();
        let is_all_refused = if is_open_ended {
            entry.refuses(&common::ANY_WRITE.action())
        } else {
            rest.is_empty() && !refused.is_empty() && area != Area::Other
        };
        // That holds whatever the login can do.
        if is_all_refused {
            let (is_unproven, is_partly_never) = (false, false);
            return Cell { area, mark: Mark::Never, is_unproven, is_partly_never, actions };
        }
        let login_can = rest.iter().any(|it| it.login_can == Some(true))
            || (is_open_ended && reach.access >= Access::Write);
        let is_unsettled = rest.iter().any(|it| it.login_can.is_none())
            || (is_open_ended && !is_ruled_out(&common::ANY_WRITE.action()));
        let is_unknown = is_unknown || (is_unsettled && !login_can);
        let mark = match allowed().count() {
            0 if login_can || is_unknown || area == Area::Other => Mark::Ask,
            0 => Mark::NotHeld,
            count if count == actions.len() && area != Area::Other => Mark::Yes,
            _ => Mark::Some,
        };
        let is_unproven = is_unknown || allowed().any(|it| it.login_can != Some(true));
        let is_partly_never = !refused.is_empty();
        Cell { area, mark, is_unproven, is_partly_never, actions }
    };
    Area::iter().zip(Area::actions_of_each(entry)).map(cell).collect()
}

fn may_cover(more: &Beyond, entry: &Entry, action: &Action) -> bool {
    if more.access == Access::Unknown {
        return true;
    }
    if action.is(&common::READ_SECRETS) {
        // Whoever can grant access can grant itself the secrets.
        return more.can_read_secrets || more.access == Access::Admin;
    }
    more.access >= needed_access(entry, action)
}
