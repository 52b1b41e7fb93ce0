//! One way in which the world differs from the saved file.

use serde::Serialize;
use ts_rs::TS;

use super::Row;
use super::warnings::role_permits;
use crate::context;
use crate::discovery::Environment;
use crate::posture::{Access, Action, Entry, Reach, common};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ChangeKind {
    Narrower,
    Gone,
    Wider,
    /// Other facts differ, or are known for the first time.
    Changed,
    /// A typed entry looks like this environment, but only by its name.
    Recognized,
    New,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub key: u32,
    pub kind: ChangeKind,
    /// `None` while the user has not decided. Only an accepted change touches the draft.
    pub accepted: Option<bool>,
    /// The row as it was, or as it would be added.
    pub row: Row,
    /// The same entry with what was found. Only its facts count, not its lists.
    pub(super) found: Option<(Entry, Environment)>,
    /// Pre-authorized actions that the role no longer covers.
    pub uncovered: Vec<Action>,
}

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Difference {
    pub what: &'static str,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    pub(super) fn of_row(kind: ChangeKind, row: Row) -> Self {
        Self { key: 0, kind, accepted: None, row, found: None, uncovered: Vec::new() }
    }

    /// `None` if the entry already says what was found. `fresh` is the entry drafted from `found`.
    pub(super) fn between(
        row: &Row,
        fresh: &Entry,
        found: &Environment,
        is_known: bool,
    ) -> Option<Self> {
        let before = &row.entry;
        let typed_if_same = |typed: &Option<String>, fresh: &Option<String>| match (typed, fresh) {
            (Some(typed), Some(fresh))
                if typed
                    .trim_end_matches('/')
                    .eq_ignore_ascii_case(fresh.trim_end_matches('/')) =>
            {
                Some(typed.clone())
            }
            _ => fresh.clone().or(typed.clone()),
        };
        let mut after = with_facts(before, fresh);
        after.id = typed_if_same(&before.id, &fresh.id);
        after.url = typed_if_same(&before.url, &fresh.url);
        after.platform = typed_if_same(&before.platform, &fresh.platform);
        for (fact, typed) in [(&mut after.login, &before.login), (&mut after.auth, &before.auth)] {
            if fact.as_ref().zip(typed.as_ref()).is_some_and(|(fact, typed)| fact.same_as(typed)) {
                fact.clone_from(typed);
            }
        }
        after.token_acquisition =
            before.token_acquisition.clone().or(fresh.token_acquisition.clone());
        if differences(before, &after).is_empty() {
            return None;
        }

        let was_unknown = before.reach.access == Access::Unknown;
        // The draft allows reading configuration even where access is unknown.
        let is_covered = |entry: &Entry, found, action: &Action| {
            role_permits(entry, found, action)
                || (action.is(&common::READ_CONFIGURATION) && entry.reach.access == Access::Unknown)
        };
        let as_it_was = Entry { reach: before.reach, ..after.clone() };
        let same_grants = (&before.role, before.reach) == (&after.role, after.reach);
        let nothing_proven = was_unknown && after.reach.access == Access::Unknown;
        let uncovered: Vec<Action> = (after.pre_authorized.iter())
            .filter(|action| was_unknown || is_covered(&as_it_was, None, action))
            .filter(|action| {
                !same_grants && !nothing_proven && !is_covered(&after, Some(found), action)
            })
            .cloned()
            .collect();
        let kind = if !is_known {
            ChangeKind::Recognized
        } else if !uncovered.is_empty() || exceeds(before.reach, after.reach) {
            ChangeKind::Narrower
        } else if !was_unknown && exceeds(after.reach, before.reach) {
            ChangeKind::Wider
        } else {
            ChangeKind::Changed
        };
        Some(Self {
            found: Some((after, found.clone())),
            uncovered,
            ..Self::of_row(kind, row.clone())
        })
    }

    pub fn differences(&self) -> Vec<Difference> {
        match &self.found {
            Some((after, _)) => differences(&self.row.entry, after),
            None => Vec::new(),
        }
    }

    /// The discovered environment's own name.
    pub fn found_name(&self) -> Option<&str> {
        self.found.as_ref().map(|(_, found)| found.name.as_str())
    }

    pub(super) fn environment(&self) -> Option<&Environment> {
        self.found.as_ref().map(|(_, found)| found).or(self.row.evidence.as_ref())
    }

    pub(super) fn apply(&mut self, rows: &mut Vec<Row>) {
        let at = rows.iter().position(|row| row.key == self.row.key);
        match (self.kind, at, &self.found) {
            (ChangeKind::New, None, _) => rows.push(self.row.clone()),
            (ChangeKind::Gone, Some(at), _) => self.row = rows.remove(at),
            (_, Some(at), Some((after, found))) => {
                let row = &mut rows[at];
                row.entry = with_facts(&row.entry, after);
                // What the user has taken out meanwhile must not come back with an undo.
                self.uncovered.retain(|action| row.entry.pre_authorized.contains(action));
                row.entry.pre_authorized.retain(|action| !self.uncovered.contains(action));
                row.evidence = Some(found.clone());
            }
            _ => {}
        }
    }

    pub(super) fn revert(&self, rows: &mut Vec<Row>) {
        let at = rows.iter().position(|row| row.key == self.row.key);
        match (self.kind, at) {
            (ChangeKind::New, Some(at)) => drop(rows.remove(at)),
            (ChangeKind::Gone, None) => {
                let is_earlier = |row: &Row| {
                    row.origin.is_some()
                        && (self.row.origin.is_none() || row.origin < self.row.origin)
                };
                rows.insert(rows.partition_point(is_earlier), self.row.clone());
            }
            (_, Some(at)) => {
                let row = &mut rows[at];
                let is_listed = |action: &Action| {
                    row.entry
                        .pre_authorized
                        .iter()
                        .chain(&row.entry.forbidden)
                        .any(|it| it.same_as(action))
                };
                let back: Vec<Action> =
                    self.uncovered.iter().filter(|it| !is_listed(it)).cloned().collect();
                row.entry.pre_authorized.extend(back);
                row.entry = with_facts(&row.entry, &self.row.entry);
                row.evidence = self.row.evidence.clone();
            }
            _ => {}
        }
    }
}

/// The name, stage and lists are the user's. The rest is what discovery can know.
fn with_facts(entry: &Entry, facts: &Entry) -> Entry {
    let Entry { name, stage, pre_authorized, forbidden, .. } = entry.clone();
    let mut entry = Entry { name, stage, pre_authorized, forbidden, ..facts.clone() };
    context::reread_actions(&mut entry);
    entry
}

/// `a` can do something that `b` cannot.
fn exceeds(a: Reach, b: Reach) -> bool {
    a.access.max(Access::None) > b.access.max(Access::None)
        || (a.can_grant_access && !b.can_grant_access)
        || (a.can_read_secrets && !b.can_read_secrets)
}

fn differences(before: &Entry, after: &Entry) -> Vec<Difference> {
    let facts = |entry: &Entry| {
        [
            ("Role", entry.role.clone()),
            ("Access", Some(entry.reach.describe())),
            ("Platform", entry.platform.clone()),
            ("Id", entry.id.clone()),
            ("URL", entry.url.clone()),
            ("Login", entry.login.as_ref().map(ToString::to_string)),
            ("Signs in as", entry.auth.as_ref().map(ToString::to_string)),
            ("Token acquisition", entry.token_acquisition.clone()),
        ]
    };
    let pairs = facts(before).into_iter().zip(facts(after));
    let changed = pairs.filter(|(before, after)| before != after);
    changed.map(|((what, before), (_, after))| Difference { what, before, after }).collect()
}
