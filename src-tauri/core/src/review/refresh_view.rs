//! The changes that a discovery proposes, in words.

use serde::Serialize;
use ts_rs::TS;

use super::Review;
use crate::policy::{Change, ChangeKind, Difference, labels};
use crate::posture::{Access, Stage};

#[derive(Serialize, TS)]
#[ts(export)]
pub struct RefreshView {
    pub changes: Vec<ChangeView>,
    pub unchecked: Vec<UncheckedView>,
    pub unchanged: usize,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct ChangeView {
    pub key: u32,
    pub kind: ChangeKind,
    pub accepted: Option<bool>,
    pub name: String,
    pub stage: Stage,
    pub what_happened: String,
    pub effect: String,
    pub differences: Vec<Difference>,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct UncheckedView {
    pub row: u32,
    pub name: String,
    pub reason: String,
}

impl Review {
    pub(super) fn refresh_view(&self) -> Option<RefreshView> {
        let draft = &self.state.draft;
        let refresh = draft.refresh.as_ref()?;
        let unchecked = refresh.unchecked.iter().filter_map(|unchecked| {
            let row = draft.rows.iter().find(|row| row.key == unchecked.key)?;
            let (name, reason) = (row.entry.name.clone(), unchecked.reason.clone());
            Some(UncheckedView { row: row.key, name, reason })
        });
        Some(RefreshView {
            changes: refresh.changes.iter().map(|change| self.change_view(change)).collect(),
            unchecked: unchecked.collect(),
            unchanged: refresh.unchanged,
        })
    }

    fn change_view(&self, change: &Change) -> ChangeView {
        let entry = &change.row.entry;
        let has_notes = (self.state.source.as_ref().zip(change.row.origin))
            .is_some_and(|(source, origin)| source.has_notes_under(origin));
        let if_accepted = if_accepted(change, has_notes);
        ChangeView {
            key: change.key,
            kind: change.kind,
            accepted: change.accepted,
            name: entry.name.clone(),
            stage: entry.stage,
            what_happened: what_happened(change),
            effect: match change.accepted {
                None => format!("If you accept, {if_accepted}"),
                Some(true) => format!("Accepted: {if_accepted}"),
                Some(false) => "Declined: the file stays as it is.".to_owned(),
            },
            differences: change.differences(),
        }
    }
}

fn what_happened(change: &Change) -> String {
    let entry = &change.row.entry;
    match change.kind {
        ChangeKind::New => match (entry.reach.access, &entry.role) {
            (Access::Unknown, _) | (_, None) => "It is not in the file yet.".to_owned(),
            (_, Some(role)) => format!("It is not in the file yet. The login has {role}."),
        },
        ChangeKind::Production => {
            let reason: String =
                change.row.evidence.iter().map(|found| found.stage.reason.as_str()).collect();
            format!(
                "The file says {}, but this looks like production. {reason}",
                entry.stage.label()
            )
        }
        ChangeKind::Rerouted => "It was found through another login than the file’s.".to_owned(),
        ChangeKind::Gone => "Its login no longer lists it.".to_owned(),
        ChangeKind::Wider => "The login can do more than the file says.".to_owned(),
        ChangeKind::Narrower => {
            "The login is no longer shown to have all that the file assumes.".to_owned()
        }
        ChangeKind::Changed => "The details in the file are incomplete or out of date.".to_owned(),
        ChangeKind::Recognized => {
            format!(
                "By its name, this looks like “{}”. Is it?",
                change.found_name().unwrap_or_default()
            )
        }
    }
}

/// `has_notes`: the file has text of a person's under the entry.
fn if_accepted(change: &Change, has_notes: bool) -> String {
    let entry = &change.row.entry;
    match change.kind {
        ChangeKind::New if entry.pre_authorized.is_empty() => {
            "it is added with nothing pre-authorized.".to_owned()
        }
        ChangeKind::New => format!(
            "it is added, with these pre-authorized: {}.",
            labels(&entry.pre_authorized, ", ")
        ),
        ChangeKind::Gone if has_notes => {
            "its entry is removed, with the notes that stand under it.".to_owned()
        }
        ChangeKind::Gone => "its entry is removed.".to_owned(),
        ChangeKind::Production if change.uncovered.is_empty() => {
            "its stage becomes PROD.".to_owned()
        }
        ChangeKind::Production => {
            format!(
                "its stage becomes PROD, and the file no longer pre-authorizes: {}.",
                labels(&change.uncovered, ", ")
            )
        }
        _ if change.uncovered.is_empty() => {
            "the file records this. What the agent may do stays as it is.".to_owned()
        }
        _ => format!(
            "the file records this, and no longer pre-authorizes: {}.",
            labels(&change.uncovered, ", ")
        ),
    }
}
