//! The sentences under a row of the map.

use std::cmp::Reverse;

use itertools::Itertools;
use remit_model::{Access, Action, Beyond, Entry, Reach, Stage, common};
use serde::Serialize;
use ts_rs::TS;

use super::role_names::level_of;
use super::{cells, held_roles, reach};
use crate::draft::{DraftEntry, ListedRole, is_daily_flow, labels, warnings};

/// A sentence names this many grants or changes. The row's panels have them all.
const MOST_NAMED: usize = 3;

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
    /// What the login can or may do beyond its level.
    Beyond,
    /// What is refused, where the marks alone do not say it.
    Never,
    OwnWords,
    Warning,
}

pub(crate) fn remarks(draft_entry: &DraftEntry) -> Vec<Remark> {
    let (entry, reach) = (&draft_entry.entry, reach(draft_entry));
    let mut remarks = Vec::new();
    let mut add = |kind, text| remarks.push(Remark { kind, text });
    let callout = callout(draft_entry, &reach);
    // Beside a level that changes nothing, the callout names a grant that does.
    let callout_says_it_all = callout.is_some()
        && reach.access < Access::Write
        && matches!(&reach.beyond[..], [only] if only.may_write());
    if let Some(callout) = callout {
        add(RemarkKind::Callout, callout);
    }
    if !reach.beyond.is_empty() && !callout_says_it_all {
        add(RemarkKind::Beyond, beyond(&reach));
    }
    let in_own_words = |action: &&Action| action.id.is_none();
    let refusals = entry.refusals();
    if refusals.iter().any(in_own_words)
        || (!refusals.is_empty() && cells(draft_entry).iter().any(|cell| cell.is_partly_never))
    {
        add(RemarkKind::Never, format!("Never: {}", labels(refusals, "; ")));
    }
    for (lead, words) in [
        ("Go ahead, in your own words", labels(entry.allowed().filter(in_own_words), "; ")),
        (
            "Ask, in your own words",
            labels(entry.restrictions_that_ask().filter(in_own_words), "; "),
        ),
        ("Advice to the agent, not enforced", entry.advice().join("; ")),
    ] {
        if !words.is_empty() {
            add(RemarkKind::OwnWords, format!("{lead}: {words}"));
        }
    }
    warnings(draft_entry).into_iter().for_each(|warning| add(RemarkKind::Warning, warning));
    remarks
}

/// As in "Beyond read access: write, in resource group app; possibly more, through a group."
fn beyond(reach: &Reach) -> String {
    let in_words = |more: &&Beyond| {
        let secrets = if more.can_read_secrets { " (can read secrets)" } else { "" };
        format!("{}{secrets}", more.describe())
    };
    let grants = strongest_first(reach);
    let mut named: Vec<String> = grants.iter().take(MOST_NAMED).map(in_words).collect();
    if grants.len() > MOST_NAMED {
        named.push(format!("and {} more", grants.len() - MOST_NAMED));
    }
    let lead = match reach.access {
        Access::Unknown | Access::None => "The login’s access".to_owned(),
        access => format!("Beyond {} access", access.word()),
    };
    format!("{lead}: {}.", named.join("; "))
}

/// Admin, write, what may be anything, and then reads.
fn strongest_first(reach: &Reach) -> Vec<&Beyond> {
    reach.beyond.iter().sorted_by_key(|it| Reverse((it.may_write(), it.access))).collect()
}

/// For where production meets a login that can, or may be able to, change it.
fn callout(draft_entry: &DraftEntry, reach: &Reach) -> Option<String> {
    let entry = &draft_entry.entry;
    let place = match entry.stage {
        Stage::Prod => "in production",
        Stage::Unclassified => "in what may be production",
        Stage::Dev | Stage::Test => return None,
    };
    let eligible = eligible_roles(entry);
    // What an eligible role would give is told by the role's name.
    let is_active = |more: &&Beyond| eligible.is_none() || !more.limit.contains("is activated");
    let strongest = strongest_first(reach).into_iter().filter(|it| it.may_write()).find(is_active);
    let active = match (reach.access, strongest) {
        (Access::Write | Access::Admin, _) => {
            Some(format!("This login {} {place}", what_it_is(draft_entry, reach.access)))
        }
        (_, Some(more)) => {
            let power = match more.access {
                Access::Unknown => "may be able to make changes".to_owned(),
                access => format!("has {} access", access.word()),
            };
            let comma = if more.limit.is_empty() { "" } else { ", " };
            Some(format!("This login {power} {place}{comma}{}", more.limit))
        }
        (Access::Unknown, None) => Some(format!("It is not known what this login can do {place}")),
        (Access::None | Access::Read, None) => None,
    };
    let login = match (active, eligible) {
        (Some(active), Some(roles)) => format!("{active}. It can activate {roles}"),
        (Some(active), None) => active,
        (None, Some(roles)) => format!("This login can activate {roles} {place}"),
        (None, None) => return None,
    };
    Some(format!("{login}. The agent {}.", what_the_agent_may(entry)))
}

/// `is Owner`, or `has admin access` where no one role is known to give the level.
fn what_it_is(draft_entry: &DraftEntry, level: Access) -> String {
    match &held_roles(draft_entry).into_iter().filter(|role| role.counts).collect_vec()[..] {
        [role] if role.certainty.is_some() && role.name.starts_with(char::is_uppercase) => {
            format!("is {}", role.name)
        }
        _ => format!("has {} access", level.word()),
    }
}

/// Those that may give more than the login has: `Owner and Contributor (on resource group app)`.
fn eligible_roles(entry: &Entry) -> Option<String> {
    let mut names = Vec::new();
    for role in ListedRole::all(entry.role.as_deref()).filter(|it| it.has_remark("eligible*")) {
        let gives_more = match level_of(role.name) {
            Access::Unknown => entry.reach.access < Access::Admin,
            level => level > entry.reach.access.max(Access::Read),
        };
        let name = match role.each_remark().find(|remark| remark.starts_with("on ")) {
            Some(scope) => format!("{} ({scope})", role.name),
            None => role.name.to_owned(),
        };
        if gives_more && !names.contains(&name) {
            names.push(name);
        }
    }
    let (last, others) = names.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) })
}

fn what_the_agent_may(entry: &Entry) -> String {
    let writes = entry.allowed().filter(|action| action.writes).collect_vec();
    let is_few = writes.len() <= MOST_NAMED && writes.iter().all(|it| it.id.is_some());
    if !writes.is_empty() && (is_few || writes.iter().copied().all(is_daily_flow)) {
        return format!("makes only these changes without asking: {}", labels(writes, ", "));
    }
    let may = |known| entry.allowed().any(|action| action.is(known));
    let words = match entry.goes_ahead_with().iter().map(|action| action.writes).max() {
        None if entry.refusals().is_empty() => "must ask before everything",
        None => "may do nothing without asking",
        Some(true) => "may make changes without asking",
        Some(false) if may(&common::READ_SECRETS) => "may read secrets without asking",
        Some(false) if may(&common::READ_DATA) => "may read business data without asking",
        Some(false) => "may only read settings without asking",
    };
    words.to_owned()
}
