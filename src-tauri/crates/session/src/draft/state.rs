//! The engagement as the user is shaping it.
//!
//! A draft is never patched. It keeps three inputs, and is worked out from them afresh whenever
//! one changes: the saved file, what the picked logins found, and the user's choices. So an entry that
//! came from a login is gone once that login is, and a choice outlasts any number of checks.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::Document;
use remit_discovery::DiscoveryResult;
use remit_model::{Classification, Engagement, Entry, Environment, Error, Platform, Result};

use super::choice::{ChoiceLog, DraftChoice};
use super::findings::Findings;
use super::{ChangeKind, Refresh, derive};

pub(super) const FROM_THE_FILE: &str = "From the file.";

#[derive(Clone, Default)]
pub struct Draft {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub entries: Vec<DraftEntry>,
    /// What the user took out, and may put back.
    pub removed: Vec<DraftEntry>,
    /// What discovery would change, for the user to accept or decline.
    pub refresh: Option<Refresh>,
    /// The keys of the entries that are not in the file yet, and whose stage nothing has settled.
    pub doubtful_stages: Vec<u32>,
    /// The text that the entries are written into. `None` until there is a file, or the user types.
    pub(super) text: Option<Arc<Document>>,
    /// Why the entries cannot be written into it.
    pub(super) unwritable: Option<Error>,
    pub(super) inputs: Inputs,
}

#[derive(Clone, Default)]
pub(super) struct Inputs {
    pub start: Arc<StartingPoint>,
    pub findings: Arc<Findings>,
    pub choices: ChoiceLog,
    /// The highest that an entry has had.
    pub last_key: u32,
}

/// The saved file, or what a project without one starts from.
#[derive(Default)]
pub(super) struct StartingPoint {
    pub has_file: bool,
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub entries: Vec<DraftEntry>,
    pub text: Option<Arc<Document>>,
}

#[derive(Debug, Clone)]
pub struct DraftEntry {
    /// Names the entry while others come and go.
    pub key: u32,
    pub entry: Entry,
    pub stage_reason: String,
    pub check_stage: bool,
    /// What discovery found, if it ran for this entry.
    pub evidence: Option<Environment>,
    /// What discovery found instead, while the user has not accepted it.
    pub(crate) unrecorded: Option<String>,
    /// Its place among the entries of the draft's text.
    pub(crate) origin: Option<usize>,
}

impl DraftEntry {
    pub(super) fn new(key: u32, entry: Entry, stage_reason: &str) -> Self {
        Self {
            key,
            entry,
            stage_reason: stage_reason.to_owned(),
            check_stage: false,
            evidence: None,
            unrecorded: None,
            origin: None,
        }
    }

    pub fn platform(&self) -> &'static Platform {
        remit_model::platform(self.entry.platform.as_deref())
    }

    pub(crate) fn cli_and_id(&self) -> Option<(&'static str, &str)> {
        match &self.evidence {
            Some(found) => Some((found.cli, &found.id)),
            None => Some((self.platform().cli?, self.entry.id.as_ref()?)),
        }
    }

    pub fn classification(&self) -> Classification {
        Classification {
            stage: self.entry.stage,
            reason: self.stage_reason.clone(),
            check: self.check_stage,
        }
    }
}

impl StartingPoint {
    fn of_file(saved: Engagement, text: Option<Arc<Document>>) -> Self {
        let Engagement { name, last_reviewed, owner, entries } = saved;
        let draft_entry = |(index, entry)| DraftEntry {
            origin: Some(index),
            ..DraftEntry::new(index as u32 + 1, entry, FROM_THE_FILE)
        };
        let entries = entries.into_iter().enumerate().map(draft_entry).collect();
        Self { has_file: true, name, owner, last_reviewed, entries, text }
    }
}

impl Draft {
    /// For a project without a file.
    pub fn new(name: String, today: Date) -> Self {
        Self::starting(StartingPoint {
            name: Some(name),
            last_reviewed: Some(today),
            ..StartingPoint::default()
        })
    }

    pub fn from_saved(saved: Engagement) -> Self {
        Self::starting(StartingPoint::of_file(saved, None))
    }

    /// The same with the file's text, so that [`document`](Self::document) keeps its notes.
    pub(crate) fn of_file(file: &Arc<Document>) -> Self {
        Self::starting(StartingPoint::of_file(file.engagement().clone(), Some(Arc::clone(file))))
    }

    /// The draft that follows a save of this one. The reasons for its stages are in no file.
    pub(crate) fn saved_as(&self, file: &Arc<Document>) -> Self {
        let mut start = StartingPoint::of_file(file.engagement().clone(), Some(Arc::clone(file)));
        for (draft_entry, was) in start.entries.iter_mut().zip(&self.entries) {
            (draft_entry.stage_reason, draft_entry.check_stage) =
                (was.stage_reason.clone(), was.check_stage);
        }
        Self::starting(start)
    }

    fn starting(start: StartingPoint) -> Self {
        Self {
            name: start.name.clone(),
            owner: start.owner.clone(),
            last_reviewed: start.last_reviewed,
            entries: start.entries.clone(),
            text: start.text.clone(),
            inputs: Inputs {
                last_key: start.entries.len() as u32,
                start: Arc::new(start),
                ..Inputs::default()
            },
            ..Self::default()
        }
    }

    /// With these findings in place of all earlier ones. Those of a `settled` CLI propose nothing.
    /// `as_saved` gives an entry as it would be written, so that an anonymized name is no change.
    pub(crate) fn with_findings(
        &self,
        outcome: &Arc<DiscoveryResult>,
        settled: &[&'static str],
        as_saved: &dyn Fn(&Entry) -> Entry,
        today: Date,
    ) -> Self {
        let mut inputs = self.inputs.clone();
        let findings = self.inputs.findings.after(outcome, settled, as_saved, &mut inputs.last_key);
        inputs.findings = Arc::new(findings);
        derive::draft(inputs, today)
    }

    pub(crate) fn choices(&self) -> &ChoiceLog {
        &self.inputs.choices
    }

    /// For going back to what [`choices`](Self::choices) once gave.
    pub(crate) fn with_choices(&self, choices: ChoiceLog, today: Date) -> Self {
        derive::draft(Inputs { choices, ..self.inputs.clone() }, today)
    }

    /// There is no file, and nothing that would be worth one.
    pub(crate) fn is_blank(&self) -> bool {
        self.entries.is_empty()
            && self.text.is_none()
            // Its entry may only be waiting for a check to finish.
            && !self.inputs.choices.iter().any(|choice| matches!(choice, DraftChoice::Alter { .. }))
            && self.owner.is_none()
            && self.name == self.inputs.start.name
    }

    pub(crate) fn has_text(&self) -> bool {
        self.text.is_some()
    }

    /// The name of an environment that two picked logins both reach. It is left out.
    pub(crate) fn reached_twice(&self) -> Option<&str> {
        self.inputs.findings.reached_twice.as_deref()
    }

    /// The entries that do not depend on a login: the file's, and those added by hand.
    pub(crate) fn own_entries(&self) -> impl Iterator<Item = &DraftEntry> {
        self.entries
            .iter()
            .filter(|draft_entry| self.inputs.findings.with_key(draft_entry.key).is_none())
    }

    /// The CLI and id of each environment that the user removed, or declined to add.
    pub(crate) fn taken_out(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let key_of = |choice: &DraftChoice| match choice {
            DraftChoice::Remove { found, .. } => *found,
            DraftChoice::Decide { change, accept: false } if change.kind == ChangeKind::New => {
                Some(change.draft_entry.key)
            }
            _ => None,
        };
        let keys: HashSet<u32> = self.inputs.choices.iter().filter_map(key_of).collect();
        let found = self.inputs.findings.ids_of(keys).map(|(cli, id)| (*cli, id.as_str()));
        found.chain(self.removed.iter().filter_map(DraftEntry::cli_and_id))
    }

    pub fn engagement(&self) -> Engagement {
        Engagement {
            name: self.name.clone(),
            last_reviewed: self.last_reviewed,
            owner: self.owner.clone(),
            entries: self.entries.iter().map(|it| it.entry.clone()).collect(),
        }
    }

    /// Gives each entry the restrictions that `written`, this draft's text, has for it outside its
    /// lists. Which apply depends on the entry's name, stage and platform.
    pub(crate) fn take_outside_rules(&mut self, written: &Engagement) {
        for (draft_entry, entry) in self.entries.iter_mut().zip(&written.entries) {
            let forbidden = &mut draft_entry.entry.forbidden;
            forbidden.retain(|rule| !rule.is_outside_list);
            forbidden.extend(entry.forbidden.iter().filter(|rule| rule.is_outside_list).cloned());
        }
    }

    /// The draft as Markdown, neither anonymized nor scrubbed.
    pub(crate) fn document(&self) -> Result<Document> {
        self.unwritable.clone().map_or(Ok(()), Err)?;
        let origins: Vec<Option<usize>> = self.entries.iter().map(|it| it.origin).collect();
        match &self.text {
            Some(text) => text.revised(&self.engagement(), &origins),
            None => Document::read(remit_context_file::write(&self.engagement())),
        }
    }
}

/// Without the text, in which someone may have typed a secret.
impl fmt::Debug for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Draft").field("entries", &self.entries).finish_non_exhaustive()
    }
}
