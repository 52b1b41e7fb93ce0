//! The engagement as the user is shaping it, with the reasons behind each entry.

use jiff::civil::Date;

use super::drafted_entry;
use crate::discovery::Environment;
use crate::posture::{Engagement, Entry, Platform, StageVerdict};
use crate::{Error, Result, probes};

#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub rows: Vec<Row>,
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
    /// The user saved, added or edited it, so discovery leaves its stage and lists alone.
    pub(super) kept: bool,
}

impl Row {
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
        for entry in entries {
            draft.push(entry, "From the saved file.");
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
        let mut seen = std::collections::HashSet::new();
        if let Some(twice) =
            findings.iter().find(|found| !seen.insert((found.cli, found.id.to_lowercase())))
        {
            return Err(Error::bad_input(format!(
                "“{}” is reached through more than one login.",
                twice.name
            ))
            .hint("Choose the one login that the agent uses."));
        }
        self.rows.retain(|row| row.kept);
        let mut unchecked = self.rows.len();
        let mut by_stage: Vec<&Environment> = findings.iter().collect();
        by_stage.sort_by_key(|found| found.stage.stage);
        for found in by_stage {
            let fresh = drafted_entry(found);
            let row = match self.rows.iter().position(|row| row.entry.is_same_environment(&fresh)) {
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

    /// Becomes what was just saved from it. Every row is now the user's.
    pub(crate) fn settle(&mut self, saved: Engagement) {
        (self.name, self.owner) = (saved.name, saved.owner);
        for (row, entry) in self.rows.iter_mut().zip(saved.entries) {
            (row.entry, row.kept) = (entry, true);
        }
    }

    pub(super) fn push(&mut self, entry: Entry, stage_reason: &str) -> &mut Row {
        self.next_key += 1;
        self.rows.push_mut(Row {
            key: self.next_key,
            entry,
            stage_reason: stage_reason.to_owned(),
            check_stage: false,
            evidence: None,
            kept: true,
        })
    }
}
