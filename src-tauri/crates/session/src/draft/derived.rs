//! The draft itself, and working it out from its inputs.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::{Document, Transplant};
use remit_discovery::DiscoveryResult;
use remit_model::{Engagement, Entry, Error, Result};

use super::candidates::{AppliedChoices, Candidate};
use super::choice::{ChoiceLog, DraftChoice};
use super::inputs::{Inputs, StartingPoint};
use super::{ChangeKind, DraftEntry, Refresh, refresh};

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
    pub(crate) text: Option<Arc<Document>>,
    /// Why the entries cannot be written into it.
    unwritable: Option<Error>,
    pub(super) inputs: Inputs,
}

impl Draft {
    /// For a project without a file.
    pub fn new(name: String, today: Date) -> Self {
        let (name, last_reviewed) = (Some(name), Some(today));
        Self::starting(StartingPoint { name, last_reviewed, ..StartingPoint::default() })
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
        for (is, was) in start.entries.iter_mut().zip(&self.entries) {
            (is.stage_reason, is.check_stage) = (was.stage_reason.clone(), was.check_stage);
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

    /// Applies the choices, sets the findings against the result, and lists what is then in.
    pub(super) fn derived_from(inputs: Inputs, today: Date) -> Self {
        let has_file = inputs.start.has_file;
        let applied = AppliedChoices::of(&inputs);
        let (refresh, left_out) = refresh::compare(&applied, has_file);
        let is_reviewed = !has_file || refresh.as_ref().is_some_and(Refresh::covers_every_entry);
        let is_dated_today = is_reviewed && !applied.is_date_chosen;
        let mut draft = Self {
            name: applied.name,
            owner: applied.owner,
            last_reviewed: if is_dated_today { Some(today) } else { applied.last_reviewed },
            text: applied.text,
            refresh,
            ..Self::default()
        };
        draft.add_all(applied.candidates.into_iter().filter(|it| !left_out.contains(&it.key())));
        Self { inputs, ..draft }
    }

    /// An entry that has lines only in an earlier text gets them back, which shifts later entries.
    fn add_all(&mut self, candidates: impl Iterator<Item = Candidate>) {
        let (mut transplants, mut after) = (Vec::new(), None);
        for candidate in candidates {
            let has_doubtful_stage = candidate.has_doubtful_stage();
            let Candidate { mut draft_entry, is_removed, earlier, .. } = candidate;
            if is_removed {
                self.removed.push(draft_entry);
                continue;
            }
            if has_doubtful_stage {
                self.doubtful_stages.push(draft_entry.key);
            }
            after = draft_entry.origin.or(after);
            draft_entry.origin = draft_entry.origin.map(|origin| origin + transplants.len());
            if let Some((from, entry)) = earlier {
                draft_entry.origin = Some(after.map_or(0, |after| after + 1) + transplants.len());
                transplants.push(Transplant { from, entry, after });
            }
            self.entries.push(draft_entry);
        }
        if let Some(text) = self.text.as_mut().filter(|_| !transplants.is_empty()) {
            match text.with_entries(&transplants) {
                Ok(grown) => *text = Arc::new(grown),
                Err(error) => self.unwritable = Some(error),
            }
        }
    }

    /// With these findings in place of all earlier ones. Those of a `settled` CLI propose nothing.
    /// `as_saved` gives an entry as it would be written, so that an anonymized name is no change.
    pub(crate) fn with_findings(
        &self,
        result: &Arc<DiscoveryResult>,
        settled: &[&'static str],
        as_saved: &dyn Fn(&Entry) -> Entry,
        today: Date,
    ) -> Self {
        let mut inputs = self.inputs.clone();
        let findings = self.inputs.findings.after(result, settled, as_saved, &mut inputs.last_key);
        inputs.findings = Arc::new(findings);
        Self::derived_from(inputs, today)
    }

    pub(crate) fn choices(&self) -> &ChoiceLog {
        &self.inputs.choices
    }

    /// For going back to what [`choices`](Self::choices) once gave.
    pub(crate) fn with_choices(&self, choices: ChoiceLog, today: Date) -> Self {
        Self::derived_from(Inputs { choices, ..self.inputs.clone() }, today)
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

    /// An environment that two picked logins both reach is left out, and stops a save.
    pub(crate) fn ensure_one_login_each(&self) -> Result<()> {
        let Some(name) = &self.inputs.findings.reached_twice else { return Ok(()) };
        Err(Error::bad_input(format!("“{name}” is reached through more than one login."))
            .hint("Choose the one login that the agent uses."))
    }

    /// The entries that do not depend on a login: the file's, and those added by hand.
    pub(crate) fn own_entries(&self) -> impl Iterator<Item = &DraftEntry> {
        self.entries.iter().filter(|it| self.inputs.findings.with_key(it.key).is_none())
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
        let found = self.inputs.findings.keys.iter().filter(move |(_, key)| keys.contains(key));
        let found = found.map(|((cli, id), _)| (*cli, id.as_str()));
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
        if let Some(error) = &self.unwritable {
            return Err(error.clone());
        }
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
