//! One environment as the window shows it.

use itertools::Itertools;
use remit_model::wording::marks;
use remit_model::{Action, ActionId, Classification, Environment, Reach, common};
use remit_scrub::Scrubber;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::DraftEntry;
use crate::map::{Cell, HeldRole, Remark};
use crate::{draft, map};

#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct RowView {
    pub key: u32,
    pub name: String,
    pub id: Option<String>,
    /// The name of the platform whose catalogue applies.
    pub known_platform: &'static str,
    pub platform: Option<String>,
    #[serde(flatten)]
    pub stage: Classification,
    #[serde(flatten)]
    pub reach: Reach,
    pub role: String,
    pub roles: Vec<HeldRole>,
    pub login: Option<String>,
    pub auth: Option<String>,
    pub cells: Vec<Cell>,
    pub remarks: Vec<Remark>,
    pub pre_authorized: Vec<ActionView>,
    pub forbidden: Vec<ActionView>,
    pub addable: Addable,
    /// The restrictions that hold back every write, until the user says what they mean.
    pub unclear: Vec<String>,
    pub warnings: Vec<String>,
    pub evidence: Option<Environment>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ActionView {
    #[serde(flatten)]
    pub action: Action,
    /// Pre-authorized, but beaten by the forbidden list.
    pub overruled: bool,
    /// Its place in the entry's list, for an edit.
    pub index: usize,
    pub can_move: bool,
    /// False for a restriction that stands elsewhere in the file.
    pub can_remove: bool,
    /// A permission in words that no command is matched to.
    pub is_advice: bool,
    pub holds_secret: bool,
}

/// The catalogue's ids that each list could still take.
#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Addable {
    pub pre_authorized: Vec<ActionId>,
    pub forbidden: Vec<ActionId>,
}

pub(super) fn row_view(draft_entry: &DraftEntry, scrubber: &Scrubber) -> RowView {
    let entry = &draft_entry.entry;
    let restrictions = entry.restrictions();
    let shown: Vec<&Action> = restrictions.all().collect();
    let list = |actions: &[Action], is_permission: bool| {
        let view = |(index, action): (usize, &Action)| {
            let granted = if is_permission { entry.granted_by(action) } else { Vec::new() };
            let is_marked = marks::settled(&action.label).is_some();
            ActionView {
                action: action.clone(),
                overruled: granted.iter().any(|it| restrictions.stop(it)),
                index,
                holds_secret: action.id.is_none() && !scrubber.warnings(&action.label).is_empty(),
                can_move: !(action.is(&common::ANY_WRITE) || action.is_outside_list || is_marked),
                can_remove: !action.is_outside_list,
                is_advice: granted.iter().any(|it| it.id.is_none()),
            }
        };
        let is_shown = |(_, it): &(usize, &Action)| !it.is_outside_list || shown.contains(it);
        actions.iter().enumerate().filter(is_shown).map(view).collect()
    };
    let missing_from = |actions: &[Action], except: Option<ActionId>| {
        let is_listed = |id| actions.iter().any(|it| it.id == Some(id) && !it.is_outside_list);
        let ids = draft_entry.platform().catalogue.iter().map(|known| known.id);
        ids.filter(|&id| Some(id) != except && !is_listed(id)).collect()
    };
    RowView {
        key: draft_entry.key,
        name: entry.name.clone(),
        id: entry.id.clone().or_else(|| entry.url.clone()),
        known_platform: draft_entry.platform().name,
        platform: entry.platform.clone(),
        stage: draft_entry.classification(),
        reach: map::reach(draft_entry),
        role: entry.role.clone().unwrap_or_default(),
        roles: map::held_roles(draft_entry),
        login: entry.login.as_ref().map(ToString::to_string),
        cells: map::cells(draft_entry),
        remarks: map::remarks(draft_entry),
        auth: entry.auth.as_ref().map(ToString::to_string),
        pre_authorized: list(&entry.pre_authorized, true),
        forbidden: list(&entry.forbidden, false),
        addable: Addable {
            pre_authorized: missing_from(&entry.pre_authorized, Some(ActionId::AnyWrite)),
            forbidden: missing_from(&entry.forbidden, None),
        },
        unclear: restrictions.unclear().map(|it| it.label.clone()).dedup().collect(),
        warnings: draft::warnings(draft_entry),
        evidence: draft_entry.evidence.clone(),
    }
}
