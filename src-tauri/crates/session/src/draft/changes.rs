//! One way in which the world differs from the saved file.

use remit_model::{Access, Action, Entry, Environment, Stage, common};
use serde::Serialize;
use ts_rs::TS;

use super::DraftEntry;
use super::facts::{Difference, differences, exceeds, with_facts};
use super::findings::FoundEnvironment;
use super::proposal::{drafted_entry, earns_daily_flow};
use super::warnings::{is_unrecorded_production, role_permits};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ChangeKind {
    /// The file says dev or test, and the platform says production.
    Production,
    Narrower,
    Gone,
    Wider,
    /// It was found through another login or identity than the file's, which says nothing of the
    /// file's own.
    Rerouted,
    /// Other facts differ, or are known for the first time.
    Changed,
    /// A typed entry looks like this environment, but only by its name.
    Recognized,
    New,
}

#[derive(Debug, Clone)]
pub struct Change {
    /// The same for as long as it is the same question about the same entry.
    pub key: u32,
    pub kind: ChangeKind,
    /// `None` while the user has not decided. Only an accepted change touches the draft.
    pub accepted: Option<bool>,
    /// The entry as it was, or as it would be added.
    pub draft_entry: DraftEntry,
    /// What it was made from. `None` for one that is gone.
    pub found: Option<Environment>,
    /// Pre-authorized actions that the role no longer covers.
    pub uncovered: Vec<Action>,
    /// Removing the entry would remove text of a person's.
    pub has_notes: bool,
    /// The entry with what was found. Only its facts count, not its lists.
    pub(super) updated: Option<Entry>,
}

/// An entry can raise four questions, each with a key of its own: whether it is in, whether it is
/// production, whether it is a lookalike, and what its facts are.
const QUESTIONS_PER_ENTRY: u32 = 4;

impl Change {
    pub(super) fn of_entry(
        kind: ChangeKind,
        draft_entry: &DraftEntry,
        found: Option<&Environment>,
    ) -> Self {
        let question = match kind {
            ChangeKind::New | ChangeKind::Gone => 0,
            ChangeKind::Production => 1,
            ChangeKind::Recognized => 2,
            _ => 3,
        };
        Self {
            key: draft_entry.key * QUESTIONS_PER_ENTRY + question,
            kind,
            accepted: None,
            draft_entry: draft_entry.clone(),
            found: found.cloned(),
            uncovered: Vec::new(),
            has_notes: false,
            updated: None,
        }
    }

    /// Those that any change to this entry can have.
    pub(super) fn keys_of(entry_key: u32) -> impl Iterator<Item = u32> {
        entry_key * QUESTIONS_PER_ENTRY..(entry_key + 1) * QUESTIONS_PER_ENTRY
    }

    /// Only where discovery is sure of it.
    pub(super) fn to_production(draft_entry: &DraftEntry, found: &Environment) -> Option<Self> {
        let mut uncovered = draft_entry.entry.pre_authorized.clone();
        let drafted = earns_daily_flow(found).then(|| drafted_entry(found).pre_authorized);
        let staying = drafted.unwrap_or_else(|| vec![common::READ_CONFIGURATION.action()]);
        uncovered.retain(|action| !staying.contains(action));
        let change = || Self::of_entry(ChangeKind::Production, draft_entry, Some(found));
        is_unrecorded_production(&draft_entry.entry, found).then(|| Self { uncovered, ..change() })
    }

    /// The entry does not say what was found.
    pub(super) fn is_due(entry: &Entry, found: &FoundEnvironment) -> bool {
        !differences(entry, &found.update(entry)).is_empty()
    }

    /// `None` if the entry already says what was found.
    pub(super) fn between(draft_entry: &DraftEntry, found: &FoundEnvironment) -> Option<Self> {
        let before = &draft_entry.entry;
        let after = found.update(before);
        if differences(before, &after).is_empty() {
            return None;
        }
        let is_rerouted = (before.login.is_some() && before.login != after.login)
            || (before.auth.is_some() && before.auth != after.auth);
        // Another login's role says nothing of what the file's own can do.
        let uncovered =
            if is_rerouted { Vec::new() } else { uncovered(before, &after, &found.environment) };
        let kind = if !found.is(before) {
            ChangeKind::Recognized
        } else if is_rerouted {
            ChangeKind::Rerouted
        } else if !uncovered.is_empty() || exceeds(&before.reach, &after.reach) {
            ChangeKind::Narrower
        } else if before.reach.access != Access::Unknown && exceeds(&after.reach, &before.reach) {
            ChangeKind::Wider
        } else {
            ChangeKind::Changed
        };
        let change = Self::of_entry(kind, draft_entry, Some(&found.environment));
        Some(Self { updated: Some(after), uncovered, ..change })
    }

    pub fn differences(&self) -> Vec<Difference> {
        self.updated.iter().flat_map(|after| differences(&self.draft_entry.entry, after)).collect()
    }

    pub fn cli(&self) -> Option<&'static str> {
        self.found.as_ref().map(|found| found.cli).or(self.draft_entry.platform().cli)
    }

    /// The others only say whether an entry is in the draft.
    pub(super) fn alters_its_entry(&self) -> bool {
        !matches!(self.kind, ChangeKind::New | ChangeKind::Gone)
    }

    pub(super) fn apply(&self, draft_entry: &mut DraftEntry) {
        self.apply_to(&mut draft_entry.entry);
        if let (ChangeKind::Production, Some(found)) = (self.kind, &self.found) {
            draft_entry.stage_reason.clone_from(&found.stage.reason);
            draft_entry.check_stage = false;
        }
    }

    pub(super) fn apply_to(&self, entry: &mut Entry) {
        if let Some(updated) = &self.updated {
            *entry = with_facts(entry, updated);
        }
        if self.kind == ChangeKind::Production {
            entry.stage = Stage::Prod;
        }
        entry.pre_authorized.retain(|action| !self.uncovered.contains(action));
    }
}

/// What the old role covered and the new one does not. An action that went beyond the old role was
/// the user's own choice, and stays.
fn uncovered(before: &Entry, after: &Entry, found: &Environment) -> Vec<Action> {
    let was_unknown = before.reach.access == Access::Unknown;
    let are_same_grants = (&before.role, &before.reach) == (&after.role, &after.reach);
    if are_same_grants || (was_unknown && after.reach.access == Access::Unknown) {
        return Vec::new();
    }
    // The draft allows reading configuration even where access is unknown.
    let is_covered = |entry: &Entry, found, action: &Action| {
        role_permits(entry, found, action)
            || (action.is(&common::READ_CONFIGURATION) && entry.reach.access == Access::Unknown)
    };
    let as_it_was = Entry { reach: before.reach.clone(), ..after.clone() };
    // With no earlier level to compare with, a person's own words are left alone.
    let was_covered = |action: &Action| {
        if was_unknown { action.id.is_some() } else { is_covered(&as_it_was, None, action) }
    };
    let is_lost = |action: &&Action| was_covered(action) && !is_covered(after, Some(found), action);
    after.pre_authorized.iter().filter(is_lost).cloned().collect()
}
