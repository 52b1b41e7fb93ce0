//! Applying the user's choices.
//!
//! Every entry that could be in the draft is a candidate: the file's, each finding and each one
//! added by hand. The choices are applied to all of them in order. Only then is it settled which
//! are in, so an entry that is out for a while loses neither its edits nor its notes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::Document;
use remit_model::{Entry, Stage};

use super::choice::{DraftChoice, carried_over, carry_over_lists};
use super::facts::other_grants;
use super::findings::Findings;
use super::inputs::Inputs;
use super::proposal::earns_daily_flow;
use super::{Change, DraftEntry};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CandidateSource {
    File,
    Hand,
    Discovery,
}

pub(super) struct Candidate {
    pub draft_entry: DraftEntry,
    pub source: CandidateSource,
    /// The entry with the accepted changes, and without the user's own edits.
    pub unedited: Entry,
    pub is_removed: bool,
    /// Its entry in an earlier text, if the latest was edited while it was out.
    pub earlier: Option<(Arc<Document>, usize)>,
    is_stage_chosen: bool,
}

/// What applying the choices comes to.
#[derive(Default)]
pub(super) struct AppliedChoices<'a> {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub is_date_chosen: bool,
    pub candidates: Vec<Candidate>,
    /// By a change's key: the change as the user last saw it, and whether they accepted it.
    pub decisions: HashMap<u32, (&'a Change, bool)>,
    /// The changes to an entry that were accepted and took effect.
    pub accepted: Vec<&'a Change>,
    /// The keys of the findings whose own entries were removed.
    pub removed_findings: HashSet<u32>,
    pub text: Option<Arc<Document>>,
    pub findings: Arc<Findings>,
    index_by_key: HashMap<u32, usize>,
}

impl<'a> AppliedChoices<'a> {
    pub(super) fn of(Inputs { start, findings, choices, .. }: &'a Inputs) -> Self {
        let mut applied = Self {
            name: start.name.clone(),
            owner: start.owner.clone(),
            last_reviewed: start.last_reviewed,
            text: start.text.clone(),
            findings: Arc::clone(findings),
            ..Self::default()
        };
        start.entries.iter().for_each(|it| applied.add(it.clone(), CandidateSource::File));
        for found in &findings.all {
            applied.add(found.draft_entry(), CandidateSource::Discovery);
        }
        choices.iter().for_each(|choice| applied.apply(choice));
        applied
    }

    fn apply(&mut self, choice: &'a DraftChoice) {
        match choice {
            DraftChoice::Name(name) => self.name.clone_from(name),
            DraftChoice::Owner(owner) => self.owner.clone_from(owner),
            DraftChoice::LastReviewed(date) => {
                (self.last_reviewed, self.is_date_chosen) = (*date, true)
            }
            DraftChoice::AddByHand(added) => self.add(*added.clone(), CandidateSource::Hand),
            DraftChoice::AddFromDisk(added) => self.add(*added.clone(), CandidateSource::File),
            DraftChoice::Remove { key, found } => {
                self.change(*key, |it, _| it.is_removed = true);
                self.removed_findings.extend(found);
            }
            DraftChoice::Alter { key, before, after, sets_stage } => {
                self.change(*key, |it, findings| it.alter(before, after, *sets_stage, findings));
            }
            DraftChoice::Text { text, keys, .. } => self.take_text(text, keys),
            DraftChoice::KeepName(_) => {}
            DraftChoice::Decide { change, accept } => self.decide(change, *accept),
        }
    }

    fn add(&mut self, draft_entry: DraftEntry, source: CandidateSource) {
        let mut candidate = Candidate {
            unedited: draft_entry.entry.clone(),
            draft_entry,
            source,
            is_removed: false,
            earlier: None,
            is_stage_chosen: false,
        };
        if source != CandidateSource::Discovery {
            candidate.find_evidence(&self.findings);
        }
        self.index_by_key.insert(candidate.key(), self.candidates.len());
        self.candidates.push(candidate);
    }

    pub(super) fn candidate(&self, key: u32) -> Option<&Candidate> {
        self.index_by_key.get(&key).map(|&at| &self.candidates[at])
    }

    fn change(&mut self, key: u32, change: impl FnOnce(&mut Candidate, &Findings)) {
        if let Some(&at) = self.index_by_key.get(&key) {
            change(&mut self.candidates[at], &self.findings);
        }
    }

    fn decide(&mut self, change: &'a Change, accept: bool) {
        if change.found.as_ref().is_some_and(|found| !self.findings.has(found)) {
            return;
        }
        self.decisions.insert(change.key, (change, accept));
        if accept && change.alters_its_entry() {
            self.accepted.push(change);
            self.change(change.draft_entry.key, |candidate, findings| {
                change.apply(&mut candidate.draft_entry);
                change.apply_to(&mut candidate.unedited);
                candidate.find_evidence(findings);
            });
        }
    }

    /// Puts the candidates in the text's order. One that has lines in an earlier text stays behind
    /// its neighbour, and one that never had any goes last.
    fn take_text(&mut self, text: &Arc<Document>, keys: &[u32]) {
        let before = self.text.replace(Arc::clone(text));
        let origins: HashMap<u32, usize> = keys.iter().copied().zip(0..).collect();
        let (mut ranks, mut neighbour) = (HashMap::new(), None);
        for Candidate { draft_entry, earlier, .. } in &mut self.candidates {
            let origin = origins.get(&draft_entry.key).copied();
            if origin.is_some() {
                (*earlier, neighbour) = (None, origin);
            } else if let Some(lines) = before.clone().zip(draft_entry.origin) {
                *earlier = Some(lines);
            }
            let has_lines = origin.is_some() || earlier.is_some();
            let rank = if has_lines { neighbour } else { Some(usize::MAX) };
            ranks.insert(draft_entry.key, (rank, origin.is_none()));
            draft_entry.origin = origin;
        }
        self.candidates.sort_by_key(|candidate| ranks[&candidate.key()]);
        self.index_by_key = self.candidates.iter().map(|it| it.key()).zip(0..).collect();
    }
}

impl Candidate {
    pub(super) fn key(&self) -> u32 {
        self.draft_entry.key
    }

    fn alter(&mut self, before: &Entry, after: &Entry, sets_stage: bool, findings: &Findings) {
        let draft_entry = &mut self.draft_entry;
        draft_entry.entry = carried_over(&draft_entry.entry, before, after);
        if sets_stage {
            draft_entry.choose_stage(after.stage);
            self.is_stage_chosen = true;
        }
        let changes_lists = before.pre_authorized != after.pre_authorized
            || before.forbidden != after.forbidden
            || before.never != after.never;
        if sets_stage || changes_lists {
            carry_over_lists(&mut draft_entry.entry, before, after);
            remit_context_file::reread_actions(&mut draft_entry.entry);
        }
        if (&before.id, &before.url, &before.platform) != (&after.id, &after.url, &after.platform) {
            remit_context_file::reread_actions(&mut draft_entry.entry);
            self.find_evidence(findings);
        }
    }

    pub(super) fn has_doubtful_stage(&self) -> bool {
        let is_doubtful =
            self.draft_entry.check_stage || self.draft_entry.entry.stage == Stage::Unclassified;
        // No answer would change what is drafted there.
        let is_moot = self.draft_entry.evidence.as_ref().is_some_and(earns_daily_flow);
        is_doubtful && !is_moot && self.source != CandidateSource::File && !self.is_stage_chosen
    }

    /// Looks the entry up among the findings, by its id or URL.
    fn find_evidence(&mut self, findings: &Findings) {
        let DraftEntry { key, entry, evidence, unrecorded, .. } = &mut self.draft_entry;
        (*evidence, *unrecorded) = (None, None);
        // Learning nothing is no reason to doubt what was known.
        let Some(found) = findings.known_as(entry).filter(|it| !it.says_nothing()) else { return };
        // Added by hand with an id and nothing else: there is nothing to ask about.
        if self.source == CandidateSource::Hand && entry.role.is_none() && entry.login.is_none() {
            *entry = found.update(entry);
            self.unedited = entry.clone();
        }
        if found.key != *key {
            *unrecorded = other_grants(&self.unedited, &found.update(&self.unedited));
        }
        // Evidence for a role that the entry does not have would make the map a mixture.
        if unrecorded.is_none() {
            *evidence = Some(found.environment.clone());
        }
    }
}
