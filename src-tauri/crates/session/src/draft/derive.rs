//! From a draft's inputs to the draft.
//!
//! Every row that could be in it is a candidate: the file's, each finding and each one added by
//! hand. The choices are applied to all of them in order. Only then is it settled which are in, so
//! a row that is out for a while loses neither its edits nor its notes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::{Document, Transplant};
use remit_model::{Entry, Stage};

use super::choice::{Choice, carry_over, carry_over_lists, have_same_lists};
use super::facts::{brought_up_to_date, other_grants};
use super::findings::Findings;
use super::state::Inputs;
use super::{Change, Draft, Row, refresh};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    File,
    Hand,
    Discovery,
}

pub(super) struct Candidate {
    pub row: Row,
    pub source: Source,
    /// The entry with the accepted changes, and without the user's own edits.
    pub unedited: Entry,
    pub is_removed: bool,
    /// Its entry in an earlier text, if the latest was edited while it was out.
    pub earlier: Option<(Arc<Document>, usize)>,
    is_stage_chosen: bool,
}

/// What applying the choices comes to.
pub(super) struct Applied<'a> {
    pub candidates: Vec<Candidate>,
    /// The last answer to each change, by its key.
    pub answers: HashMap<u32, (&'a Change, bool)>,
    /// The changes to a row that were accepted and took effect.
    pub accepted: Vec<&'a Change>,
    /// The keys of the findings whose own rows were removed.
    pub removed_findings: HashSet<u32>,
    pub text: Option<Arc<Document>>,
    findings: &'a Findings,
    /// Where each key is among the candidates.
    places: HashMap<u32, usize>,
}

pub(super) fn draft(inputs: Inputs, today: Date) -> Draft {
    let (start, findings) = (&inputs.start, &*inputs.findings);
    let mut applied = Applied {
        candidates: Vec::new(),
        answers: HashMap::new(),
        accepted: Vec::new(),
        removed_findings: HashSet::new(),
        text: start.text.clone(),
        findings,
        places: HashMap::new(),
    };
    start.rows.iter().for_each(|row| applied.add(row.clone(), Source::File));
    findings.all.iter().for_each(|found| applied.add(found.row(), Source::Discovery));

    let (mut name, mut owner, mut chosen_date) = (start.name.clone(), start.owner.clone(), None);
    for choice in inputs.choices.iter() {
        match choice {
            Choice::Name(chosen) => name.clone_from(chosen),
            Choice::Owner(chosen) => owner.clone_from(chosen),
            Choice::LastReviewed(chosen) => chosen_date = Some(*chosen),
            Choice::Add { row, is_in_file } => {
                applied.add(Row::clone(row), if *is_in_file { Source::File } else { Source::Hand });
            }
            Choice::Remove { key, found } => {
                applied.change(*key, |it| it.is_removed = true);
                applied.removed_findings.extend(found);
            }
            Choice::Alter { key, before, after, sets_stage } => {
                applied.change(*key, |it| it.alter(before, after, *sets_stage, findings));
            }
            Choice::Text { text, keys, .. } => applied.take_text(text, keys),
            Choice::KeepName(_) => {}
            Choice::Decide { change, accept } => applied.decide(change, *accept),
        }
    }

    let (refresh, left_out) = refresh::compare(&applied, findings, start.has_file);
    let is_reviewed = !start.has_file || refresh.as_ref().is_some_and(|it| it.covers_every_row());
    let date = if is_reviewed { Some(today) } else { start.last_reviewed };
    let rows = applied.into_rows(&left_out);
    Draft { name, owner, last_reviewed: chosen_date.unwrap_or(date), refresh, inputs, ..rows }
}

impl<'a> Applied<'a> {
    fn add(&mut self, row: Row, source: Source) {
        let mut candidate = Candidate {
            unedited: row.entry.clone(),
            row,
            source,
            is_removed: false,
            earlier: None,
            is_stage_chosen: false,
        };
        if source != Source::Discovery {
            candidate.find_evidence(self.findings);
        }
        self.places.insert(candidate.row.key, self.candidates.len());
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
        self.answers.insert(change.key, (change, accept));
        if accept && change.alters_its_row() {
            self.accepted.push(change);
            self.change(change.row.key, |candidate| {
                change.apply(&mut candidate.row);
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
        for Candidate { row, earlier, .. } in &mut self.candidates {
            let origin = origins.get(&row.key).copied();
            if origin.is_some() {
                (*earlier, neighbour) = (None, origin);
            } else if let Some(lines) = before.clone().zip(row.origin) {
                *earlier = Some(lines);
            }
            let has_lines = origin.is_some() || earlier.is_some();
            let rank = if has_lines { neighbour } else { Some(usize::MAX) };
            ranks.insert(row.key, (rank, origin.is_none()));
            row.origin = origin;
        }
        self.candidates.sort_by_key(|candidate| ranks[&candidate.row.key]);
        self.places = self.candidates.iter().map(|it| it.row.key).zip(0..).collect();
    }

    /// A draft with only its rows and their text filled in.
    fn into_rows(self, left_out: &HashSet<u32>) -> Draft {
        let mut draft = Draft { text: self.text, ..Draft::default() };
        let (mut transplants, mut after) = (Vec::new(), None);
        for mut candidate in self.candidates {
            if left_out.contains(&candidate.row.key) {
                continue;
            }
            if candidate.is_removed {
                draft.removed.push(candidate.row);
                continue;
            }
            if candidate.has_doubtful_stage() {
                draft.doubtful_stages.push(candidate.row.key);
            }
            let row = &mut candidate.row;
            after = row.origin.or(after);
            if let Some((from, entry)) = candidate.earlier {
                row.origin = Some(after.map_or(0, |after| after + 1) + transplants.len());
                transplants.push(Transplant { from, entry, after });
            } else {
                row.origin = row.origin.map(|origin| origin + transplants.len());
            }
            draft.rows.push(candidate.row);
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
        let row = &mut self.row;
        carry_over(&mut row.entry, before, after);
        if sets_stage {
            row.entry.stage = after.stage;
            (row.stage_reason, row.check_stage) = ("You chose this stage.".to_owned(), false);
            self.is_stage_chosen = true;
        }
        if sets_stage || !have_same_lists(before, after) {
            carry_over_lists(&mut row.entry, before, after);
            remit_context_file::reread_actions(&mut row.entry);
        }
        if (&before.id, &before.url, &before.platform) != (&after.id, &after.url, &after.platform) {
            remit_context_file::reread_actions(&mut row.entry);
            self.find_evidence(findings);
        }
    }

    fn has_doubtful_stage(&self) -> bool {
        let is_doubtful = self.row.check_stage || self.row.entry.stage == Stage::Unclassified;
        is_doubtful && self.source != Source::File && !self.is_stage_chosen
    }

    fn find_evidence(&mut self, findings: &Findings) {
        let row = &mut self.row;
        (row.evidence, row.unrecorded) = (None, None);
        // Learning nothing is no reason to doubt what was known.
        let Some(found) = findings.known_as(&row.entry).filter(|it| !it.says_nothing()) else {
            return;
        };
        // Added by hand with an id and nothing else: there is nothing to ask about.
        if self.source == Source::Hand && row.entry.role.is_none() && row.entry.login.is_none() {
            row.entry = brought_up_to_date(&row.entry, &found.as_saved, &found.environment);
            self.unedited = row.entry.clone();
        }
        if found.key != row.key {
            let updated = brought_up_to_date(&self.unedited, &found.as_saved, &found.environment);
            row.unrecorded = other_grants(&self.unedited, &updated);
        }
        // Evidence for a role that the entry does not have would make the map a mixture.
        if row.unrecorded.is_none() {
            row.evidence = Some(found.environment.clone());
        }
    }
}
