//! The changes that a discovery proposes, in words.

use remit_model::{Access, Stage};
use serde::Serialize;
use ts_rs::TS;

use super::Session;
use crate::draft::{Change, ChangeKind, Difference, labels};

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
    pub platform: &'static str,
    /// The one that found it, or no longer does.
    pub login: String,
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

impl Session {
    pub(super) fn refresh_view(&self) -> Option<RefreshView> {
        let draft = &self.draft;
        let refresh = draft.refresh.as_ref()?;
        let unchecked = refresh.unchecked.iter().filter_map(|unchecked| {
            let row = draft.entries.iter().find(|it| it.key == unchecked.key)?;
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
        let entry = &change.draft_entry.entry;
        let if_accepted = if_accepted(change);
        let login = match &change.found {
            Some(found) => {
                let label = self.discovered.outcome().label_of(found);
                let is_said = found.identity.is_empty() || found.identity == label;
                if is_said { label.to_owned() } else { format!("{label} ({})", found.identity) }
            }
            None => entry.login.iter().map(ToString::to_string).collect(),
        };
        ChangeView {
            key: change.key,
            kind: change.kind,
            accepted: change.accepted,
            name: entry.name.clone(),
            stage: entry.stage,
            platform: remit_model::platform(change.cli()).name,
            login,
            what_happened: what_happened(change),
            effect: match change.accepted {
                None => format!("If you accept, {if_accepted}"),
                Some(true) => format!("Accepted: {if_accepted}"),
                Some(false) if change.kind == ChangeKind::Recognized => {
                    "Declined: they are two environments.".to_owned()
                }
                Some(false) => "Declined: the file stays as it is.".to_owned(),
            },
            differences: change.differences(),
        }
    }
}

fn what_happened(change: &Change) -> String {
    let entry = &change.draft_entry.entry;
    match change.kind {
        ChangeKind::New => match (entry.reach.access, &entry.role) {
            (Access::Unknown, _) | (_, None) => "It is not in the file yet.".to_owned(),
            (_, Some(role)) => format!("It is not in the file yet. The login has {role}."),
        },
        ChangeKind::Production => {
            let reason: String =
                change.found.iter().map(|found| found.stage.reason.as_str()).collect();
            format!(
                "The file says {}, but this looks like production. {reason}",
                entry.stage.label()
            )
        }
        ChangeKind::Rerouted => {
            "It was found through another login or identity than the one in the file.".to_owned()
        }
        ChangeKind::Gone => "Its login no longer lists it.".to_owned(),
        ChangeKind::Wider => "The login can do more than the file says.".to_owned(),
        ChangeKind::Narrower => {
            "The login is no longer shown to have all that the file assumes.".to_owned()
        }
        ChangeKind::Changed => "The details in the file are incomplete or out of date.".to_owned(),
        ChangeKind::Recognized => {
            format!(
                "By its name, this looks like “{}”. Is it?",
                change.found.as_ref().map_or("", |found| &found.name)
            )
        }
    }
}

fn if_accepted(change: &Change) -> String {
    let entry = &change.draft_entry.entry;
    match change.kind {
        ChangeKind::New if entry.pre_authorized.is_empty() => {
            "it is added with nothing pre-authorized.".to_owned()
        }
        ChangeKind::New => format!(
            "it is added, with these pre-authorized: {}.",
            labels(&entry.pre_authorized, ", ")
        ),
        ChangeKind::Gone if change.has_notes => {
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
