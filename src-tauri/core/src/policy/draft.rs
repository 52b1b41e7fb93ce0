//! The engagement as the user is shaping it, with the reasons behind each entry.

use jiff::civil::Date;

use super::{Refresh, drafted_entry};
use crate::discovery::{Environment, Outcome, are_one_environment};
use crate::posture::{Engagement, Entry, Platform, StageVerdict};
use crate::{Error, Result, probes};

#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub rows: Vec<Row>,
    /// What the last discovery would change in a saved file.
    pub refresh: Option<Refresh>,
    next_key: u32,
}

#[derive(Debug, Clone)]
pub struct Row {
    /// Names the row while others come and go.
    pub key: u32,
    pub entry: Entry,
    pub stage_reason: String,
    pub check_stage: bool,
    /// What discovery found, if it ran for this row.
    pub evidence: Option<Environment>,
    /// What discovery found instead, while the user has not accepted it.
    pub(crate) unrecorded: Option<String>,
    /// The user saved, added or edited it, so discovery leaves its stage and lists alone.
    pub(super) kept: bool,
    /// Its place among the entries of the text that the draft was read from.
    pub(crate) origin: Option<usize>,
}

impl Row {
    pub(super) fn new(key: u32, entry: Entry, stage_reason: &str) -> Self {
        let stage_reason = stage_reason.to_owned();
        Self {
            key,
            entry,
            stage_reason,
            check_stage: false,
            evidence: None,
            unrecorded: None,
            kept: true,
            origin: None,
        }
    }

    pub fn platform(&self) -> &'static Platform {
        probes::platform(self.entry.platform.as_deref())
    }

    pub fn verdict(&self) -> StageVerdict {
        StageVerdict {
            stage: self.entry.stage,
            reason: self.stage_reason.clone(),
            check: self.check_stage,
        }
    }
}

impl Draft {
    pub fn new(name: String, today: Date) -> Self {
        Self { name: Some(name), last_reviewed: Some(today), ..Self::default() }
    }

    pub fn from_saved(saved: Engagement) -> Self {
        let Engagement { name, last_reviewed, owner, entries } = saved;
        let mut draft = Self { name, owner, last_reviewed, ..Self::default() };
        for (index, entry) in entries.into_iter().enumerate() {
            draft.push(entry, "From the file.").origin = Some(index);
        }
        draft
    }

    /// The draft after its text was edited. Evidence and proposed changes stay with their rows.
    pub(crate) fn retyped(&self, typed: Engagement) -> Self {
        let mut draft = Self { next_key: self.next_key, ..Self::default() };
        (draft.name, draft.owner, draft.last_reviewed) =
            (typed.name, typed.owner, typed.last_reviewed);
        let mut earlier: Vec<&Row> = self.rows.iter().collect();
        for (index, entry) in typed.entries.into_iter().enumerate() {
            let has_no_address = |entry: &Entry| entry.id.is_none() && entry.url.is_none();
            let same = earlier.iter().position(|row| {
                are_one_environment(&row.entry, &entry)
                    || (has_no_address(&row.entry) && row.entry.name == entry.name)
            });
            let same = same.map(|at| earlier.remove(at));
            let row = draft.push(entry, "From the file.");
            row.origin = Some(index);
            if let Some(same) = same {
                (row.key, row.evidence, row.unrecorded) =
                    (same.key, same.evidence.clone(), same.unrecorded.clone());
            }
        }
        draft.refresh = self.refresh.clone();
        if let Some(refresh) = &mut draft.refresh {
            // A change to a row that the text no longer has is moot.
            refresh.changes.retain(|change| !earlier.iter().any(|row| row.key == change.row.key));
            for change in &mut refresh.changes {
                change.row.origin = draft
                    .rows
                    .iter()
                    .find(|row| row.key == change.row.key)
                    .and_then(|row| row.origin);
            }
        }
        draft
    }

    pub fn engagement(&self) -> Engagement {
        Engagement {
            name: self.name.clone(),
            last_reviewed: self.last_reviewed,
            owner: self.owner.clone(),
            entries: self.rows.iter().map(|row| row.entry.clone()).collect(),
        }
    }

    /// Takes in the current findings. A row that the user has made their own gets only its facts
    /// refreshed. Untouched rows of an earlier attempt go, since it may have been the wrong client.
    pub fn adopt(&mut self, findings: &[Environment], today: Date) -> Result<()> {
        ensure_one_login_each(findings)?;
        self.rows.retain(|row| row.kept);
        let mut unchecked = self.rows.len();
        let mut by_stage: Vec<&Environment> = findings.iter().collect();
        by_stage.sort_by_key(|found| found.stage.stage);
        for found in by_stage {
            let fresh = drafted_entry(found);
            let row = match self.rows.iter().position(|row| are_one_environment(&row.entry, &fresh))
            {
                // Learning nothing is no reason to forget what was known.
                Some(_) if found.roles.is_empty() && found.reach.certainty.is_none() => continue,
                Some(at) => {
                    unchecked = unchecked.saturating_sub(1);
                    let row = &mut self.rows[at];
                    let Entry { login, role, reach, auth, .. } = fresh;
                    row.entry = Entry { login, role, reach, auth, ..row.entry.clone() };
                    row
                }
                None => {
                    let row = self.push(fresh, &found.stage.reason);
                    (row.check_stage, row.kept) = (found.stage.check, false);
                    row
                }
            };
            row.evidence = Some(found.clone());
        }
        if unchecked == 0 && !findings.is_empty() {
            self.last_reviewed = Some(today);
        }
        Ok(())
    }

    /// Drops what was discovered through a login that the user has since unpicked, edited or not:
    /// it may be another client's. What the file holds stays.
    pub(crate) fn forget_unpicked(&mut self, outcome: &Outcome) {
        let is_foreign = |row: &Row| {
            row.origin.is_none()
                && row.evidence.as_ref().is_some_and(|found| outcome.is_unpicked(found))
        };
        self.rows.retain(|row| !is_foreign(row));
        if let Some(refresh) = &mut self.refresh {
            refresh.changes.retain(|change| !is_foreign(&change.row));
        }
    }

    /// Becomes what was just saved from it. Every row is now the user's.
    pub(crate) fn settle(&mut self, saved: Engagement) {
        (self.name, self.owner, self.refresh) = (saved.name, saved.owner, None);
        for (index, (row, entry)) in self.rows.iter_mut().zip(saved.entries).enumerate() {
            (row.entry, row.kept, row.origin) = (entry, true, Some(index));
        }
    }

    pub(super) fn new_key(&mut self) -> u32 {
        self.next_key += 1;
        self.next_key
    }

    pub(super) fn push(&mut self, entry: Entry, stage_reason: &str) -> &mut Row {
        let row = Row::new(self.new_key(), entry, stage_reason);
        self.rows.push_mut(row)
    }
}

pub(super) fn ensure_one_login_each(findings: &[Environment]) -> Result<()> {
    let mut seen = std::collections::HashSet::new();
    match findings.iter().find(|found| !seen.insert((found.cli, found.id.to_lowercase()))) {
        Some(twice) => Err(Error::bad_input(format!(
            "“{}” is reached through more than one login.",
            twice.name
        ))
        .hint("Choose the one login that the agent uses.")),
        None => Ok(()),
    }
}
