//! The sentences under a row of the map.

use serde::Serialize;
use ts_rs::TS;

use super::held_roles;
use crate::policy::{self, Row};
use crate::posture::{Access, Action, Stage, common};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Remark {
    pub kind: RemarkKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum RemarkKind {
    Callout,
    OwnWords,
    Warning,
}

pub(crate) fn remarks(row: &Row) -> Vec<Remark> {
    let own_words = |lead: &str, actions: &mut dyn Iterator<Item = &Action>| {
        let labels = policy::labels(actions.filter(|it| it.id.is_none()), "; ");
        (!labels.is_empty()).then(|| format!("{lead}: {labels}"))
    };
    let lists = [
        own_words("Also goes ahead with", &mut row.entry.allowed()),
        own_words("Must also ask about", &mut row.entry.forbidden.iter()),
    ];
    let of = |kind| move |text| Remark { kind, text };
    (callout(row).into_iter().map(of(RemarkKind::Callout)))
        .chain(lists.into_iter().flatten().map(of(RemarkKind::OwnWords)))
        .chain(policy::warnings(row).into_iter().map(of(RemarkKind::Warning)))
        .collect()
}

/// For where a powerful or unknown login meets production.
fn callout(row: &Row) -> Option<String> {
    let entry = &row.entry;
    let place = match entry.stage {
        Stage::Prod => "in production",
        Stage::Unclassified => "in what may be production",
        Stage::Dev | Stage::Test => return None,
    };
    let may = |known| entry.allowed().any(|action| action.is(known));
    let agent = match entry.allowed().map(|action| action.writes).max() {
        None => "must ask before everything",
        Some(true) => "may make changes without asking",
        Some(false) if may(&common::READ_SECRETS) => "may read secrets without asking",
        Some(false) if may(&common::READ_DATA) => "may read business data without asking",
        Some(false) => "is allowed only to read",
    };
    let roles = held_roles(row);
    let counting: Vec<_> = roles.iter().filter(|role| role.counts).collect();
    let login = match (entry.reach.access, &counting[..]) {
        (Access::Unknown, _) => format!("It is not known what this login can do {place}"),
        (Access::None | Access::Read, _) => return None,
        (_, [role]) if role.certainty.is_some() && role.name.starts_with(char::is_uppercase) => {
            format!("This login is {} {place}", role.name)
        }
        (access, _) => format!("This login has {} access {place}", access.word()),
    };
    Some(format!("{login}. The agent {agent}."))
}
