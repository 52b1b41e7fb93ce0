//! From a draft's inputs to the draft.
//!
//! Every entry that could be in it is a candidate: the file's, each finding and each one added by
//! hand. The choices are applied to all of them in order. Only then is it settled which are in, so
//! an entry that is out for a while loses neither its edits nor its notes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::{Document, Transplant};
use remit_model::{Entry, Stage};

use super::choice::{DraftChoice, carry_over, carry_over_lists, have_same_lists};
use super::facts::{brought_up_to_date, other_grants};
use super::findings::Findings;
use super::state::Inputs;
use super::{Change, Draft, DraftEntry, refresh};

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
pub(super) struct AppliedChoices<'a> {
    pub candidates: Vec<Candidate>,
    /// The last answer to each change, by its key.
    pub decisions: HashMap<u32, (&'a Change, bool)>,
    /// The changes to an entry that were accepted and took effect.
    pub accepted: Vec<&'a Change>,
    /// The keys of the findings whose own entries were removed.
    pub removed_findings: HashSet<u32>,
    pub text: Option<Arc<Document>>,
    findings: &'a Findings,
    /// Where each key is among the candidates.
    places: HashMap<u32, usize>,
}

pub(super) fn draft(inputs: Inputs, today: Date) -> Draft {
    let (start, findings) = (&inputs.start, &*inputs.findings);
    let mut applied = AppliedChoices {
        candidates: Vec::new(),
        decisions: HashMap::new(),
        accepted: Vec::new(),
        removed_findings: HashSet::new(),
        text: start.text.clone(),
        findings,
        places: HashMap::new(),
    };
    start
        .entries
        .iter()
        .for_each(|draft_entry| applied.add(draft_entry.clone(), CandidateSource::File));
    findings
        .all
        .iter()
        .for_each(|found| applied.add(found.draft_entry(), CandidateSource::Discovery));

    let (mut name, mut owner, mut chosen_date) = (start.name.clone(), start.owner.clone(), None);
    for choice in inputs.choices.iter() {
        match choice {
            DraftChoice::Name(chosen) => name.clone_from(chosen),
            DraftChoice::Owner(chosen) => owner.clone_from(chosen),
            DraftChoice::LastReviewed(chosen) => chosen_date = Some(*chosen),
            DraftChoice::Add { draft_entry, is_in_file } => {
                applied.add(
                    DraftEntry::clone(draft_entry),
                    if *is_in_file { CandidateSource::File } else { CandidateSource::Hand },
                );
            }
            DraftChoice::Remove { key, found } => {
                applied.change(*key, |it| it.is_removed = true);
                applied.removed_findings.extend(found);
            }
            DraftChoice::Alter { key, before, after, sets_stage } => {
                applied.change(*key, |it| it.alter(before, after, *sets_stage, findings));
            }
            DraftChoice::Text { text, keys, .. } => applied.take_text(text, keys),
            DraftChoice::KeepName(_) => {}
            DraftChoice::Decide { change, accept } => applied.decide(change, *accept),
        }
    }

    let (refresh, left_out) = refresh::compare(&applied, findings, start.has_file);
    let is_reviewed = !start.has_file || refresh.as_ref().is_some_and(|it| it.covers_every_entry());
    let date = if is_reviewed { Some(today) } else { start.last_reviewed };
    let entries = applied.into_entries(&left_out);
    Draft { name, owner, last_reviewed: chosen_date.unwrap_or(date), refresh, inputs, ..entries }
}

impl<'a> AppliedChoices<'a> {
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
            candidate.find_evidence(self.findings);
        }
        self.places.insert(candidate.draft_entry.key, self.candidates.len());
        self.candidates.push(candidate);
    }

    pub(super) fn candidate(&self, key: u32) -> Option<&Candidate> {
        self.places.get(&key).map(|&at| &self.candidates[at])
    }

    fn change(&mut self, key: u32, change: impl FnOnce(&mut Candidate)) {
        if let Some(&at) = self.places.get(&key) {
            change(&mut self.candidates[at]);
        }
    }

    fn decide(&mut self, change: &'a Change, accept: bool) {
        let findings = self.findings;
        if change.found.as_ref().is_some_and(|found| !findings.has(found)) {
            return;
        }
        self.decisions.insert(change.key, (change, accept));
        if accept && change.alters_its_entry() {
            self.accepted.push(change);
            self.change(change.draft_entry.key, |candidate| {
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
        self.candidates.sort_by_key(|candidate| ranks[&candidate.draft_entry.key]);
        self.places = self.candidates.iter().map(|it| it.draft_entry.key).zip(0..).collect();
    }

    /// A draft with only its entries and their text filled in.
    fn into_entries(self, left_out: &HashSet<u32>) -> Draft {
        let mut draft = Draft { text: self.text, ..Draft::default() };
        let (mut transplants, mut after) = (Vec::new(), None);
        for mut candidate in self.candidates {
            if left_out.contains(&candidate.draft_entry.key) {
                continue;
            }
            if candidate.is_removed {
                draft.removed.push(candidate.draft_entry);
                continue;
            }
            if candidate.has_doubtful_stage() {
                draft.doubtful_stages.push(candidate.draft_entry.key);
            }
            let draft_entry = &mut candidate.draft_entry;
            after = draft_entry.origin.or(after);
            if let Some((from, entry)) = candidate.earlier {
                draft_entry.origin = Some(after.map_or(0, |after| after + 1) + transplants.len());
                transplants.push(Transplant { from, entry, after });
            } else {
                draft_entry.origin = draft_entry.origin.map(|origin| origin + transplants.len());
            }
            draft.entries.push(candidate.draft_entry);
        }
        if let Some(text) = draft.text.as_mut().filter(|_| !transplants.is_empty()) {
            match text.with_entries(&transplants) {
                Ok(grown) => *text = Arc::new(grown),
                Err(error) => draft.unwritable = Some(error),
            }
        }
        draft
    }
}

impl Candidate {
    fn alter(&mut self, before: &Entry, after: &Entry, sets_stage: bool, findings: &Findings) {
        let draft_entry = &mut self.draft_entry;
        carry_over(&mut draft_entry.entry, before, after);
        if sets_stage {
            draft_entry.entry.stage = after.stage;
            (draft_entry.stage_reason, draft_entry.check_stage) =
                ("You chose this stage.".to_owned(), false);
            self.is_stage_chosen = true;
        }
        if sets_stage || !have_same_lists(before, after) {
            carry_over_lists(&mut draft_entry.entry, before, after);
            remit_context_file::reread_actions(&mut draft_entry.entry);
        }
        if (&before.id, &before.url, &before.platform) != (&after.id, &after.url, &after.platform) {
            remit_context_file::reread_actions(&mut draft_entry.entry);
            self.find_evidence(findings);
        }
    }

    fn has_doubtful_stage(&self) -> bool {
        let is_doubtful =
            self.draft_entry.check_stage || self.draft_entry.entry.stage == Stage::Unclassified;
        is_doubtful && self.source != CandidateSource::File && !self.is_stage_chosen
    }

    fn find_evidence(&mut self, findings: &Findings) {
        let draft_entry = &mut self.draft_entry;
        (draft_entry.evidence, draft_entry.unrecorded) = (None, None);
        // Learning nothing is no reason to doubt what was known.
        let Some(found) = findings.known_as(&draft_entry.entry).filter(|it| !it.says_nothing())
        else {
            return;
        };
        // Added by hand with an id and nothing else: there is nothing to ask about.
        if self.source == CandidateSource::Hand
            && draft_entry.entry.role.is_none()
            && draft_entry.entry.login.is_none()
        {
            draft_entry.entry =
                brought_up_to_date(&draft_entry.entry, &found.as_saved, &found.environment);
            self.unedited = draft_entry.entry.clone();
        }
        if found.key != draft_entry.key {
            let updated = brought_up_to_date(&self.unedited, &found.as_saved, &found.environment);
            draft_entry.unrecorded = other_grants(&self.unedited, &updated);
        }
        // Evidence for a role that the entry does not have would make the map a mixture.
        if draft_entry.unrecorded.is_none() {
            draft_entry.evidence = Some(found.environment.clone());
        }
    }
}
