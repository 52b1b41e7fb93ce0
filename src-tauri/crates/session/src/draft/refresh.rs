//! Setting the findings against the entries. It only proposes: the user accepts or declines.

use std::collections::{HashMap, HashSet};
use std::iter::repeat;

use itertools::Itertools;
use remit_model::Entry;
use serde::Serialize;
use ts_rs::TS;

use super::candidates::{AppliedChoices, Candidate, CandidateSource};
use super::findings::{Findings, FoundEnvironment, letters};
use super::{Change, ChangeKind, has_no_probe};

#[derive(Debug, Clone, Default)]
pub struct Refresh {
    pub changes: Vec<Change>,
    pub unchecked: Vec<UncheckedView>,
    /// How many entries were found as the file has them.
    pub unchanged: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct UncheckedView {
    pub row: u32,
    pub name: String,
    pub reason: String,
}

impl Refresh {
    pub fn open_changes(&self) -> usize {
        self.changes.iter().filter(|change| change.accepted.is_none()).count()
    }

    /// Every entry was checked and every change decided, so the file counts as reviewed.
    pub(super) fn covers_every_entry(&self) -> bool {
        let is_decided = |change: &Change| match change.kind {
            // Declined, it leaves the file's own login unchecked.
            ChangeKind::Rerouted => change.accepted == Some(true),
            _ => change.accepted.is_some(),
        };
        self.unchanged + self.changes.len() > 0
            && self.unchecked.is_empty()
            && self.changes.iter().all(is_decided)
    }
}

struct Comparison<'a> {
    applied: &'a AppliedChoices<'a>,
    findings: &'a Findings,
    has_file: bool,
    refresh: Refresh,
    /// The keys of the findings that another entry stands for.
    taken: HashSet<u32>,
    left_out: HashSet<u32>,
}

/// The changes, and the keys of the candidates that are not in the draft because of them.
///
/// Without a file there is nothing to protect: findings are in unless an entry stands for them.
pub(super) fn compare(applied: &AppliedChoices, has_file: bool) -> (Option<Refresh>, HashSet<u32>) {
    let findings = &*applied.findings;
    let (refresh, taken, left_out) = Default::default();
    let mut comparison = Comparison { applied, findings, has_file, refresh, taken, left_out };
    for candidate in &applied.candidates {
        let found = findings.known_as(&candidate.draft_entry.entry);
        comparison.taken.extend(found.map(|it| it.key).filter(|&key| key != candidate.key()));
    }
    let is_own = |it: &&Candidate| it.source != CandidateSource::Discovery && !it.is_removed;
    let mut own: Vec<&Candidate> = applied.candidates.iter().filter(is_own).collect();
    // No check could find these, so they are neither gone nor waiting for one.
    own.retain(|it| !has_no_probe(it.draft_entry.platform()));
    let lookalikes = comparison.lookalikes(&own);
    let mut follow_ups = Vec::new();
    for candidate in own {
        match (findings.known_as(&candidate.draft_entry.entry), lookalikes.get(&candidate.key())) {
            (Some(found), _) => comparison.compare_with(candidate, found),
            (None, Some(found)) => follow_ups.extend(comparison.lookalike(candidate, found)),
            (None, None) => comparison.not_found(candidate, None),
        }
    }
    applied.candidates.iter().for_each(|candidate| comparison.newcomer(candidate));
    comparison.show_accepted();
    comparison.refresh.changes.sort_by_key(|change| (change.kind, change.draft_entry.entry.stage));
    // Below the question that they follow from.
    for (candidate, reason) in follow_ups {
        comparison.not_found(candidate, Some(reason));
    }

    let Comparison { refresh, left_out, .. } = comparison;
    let is_shown = if has_file { !findings.are_all_settled() } else { !refresh.changes.is_empty() };
    (is_shown.then_some(refresh), left_out)
}

impl<'a> Comparison<'a> {
    /// Returns whether the user accepted it, if they have decided.
    fn propose(&mut self, mut change: Change) -> Option<bool> {
        if change.cli().is_some_and(|cli| self.findings.is_settled(cli)) {
            return Some(false);
        }
        // A decision about what one login found does not hold for what another finds.
        let found_key = |change: &Change| change.found.as_ref().map(|found| found.key.clone());
        let decision = self.applied.decisions.get(&change.key);
        change.accepted =
            decision.filter(|it| found_key(it.0) == found_key(&change)).map(|it| it.1);
        let accepted = change.accepted;
        if !self.has_taken_effect(change.key) {
            self.refresh.changes.push(change);
        }
        accepted
    }

    fn has_taken_effect(&self, key: u32) -> bool {
        let decision = self.applied.decisions.get(&key);
        decision.is_some_and(|&(change, accept)| accept && change.alters_its_entry())
    }

    /// They are as they were when the user accepted them: their entries no longer differ.
    fn show_accepted(&mut self) {
        for &change in &self.applied.accepted {
            let Some(candidate) = self.applied.candidate(change.draft_entry.key) else { continue };
            if !candidate.is_removed {
                let mut change = Change { accepted: Some(true), ..change.clone() };
                change.draft_entry.entry.name.clone_from(&candidate.draft_entry.entry.name);
                self.refresh.changes.push(change);
            }
        }
    }

    fn not_checked(&mut self, candidate: &Candidate, reason: String) {
        if self.has_file {
            let name = candidate.draft_entry.entry.name.clone();
            self.refresh.unchecked.push(UncheckedView { row: candidate.key(), name, reason });
        }
    }

    fn compare_with(&mut self, candidate: &Candidate, found: &FoundEnvironment) {
        let draft_entry = &candidate.draft_entry;
        if found.says_nothing() {
            return self.not_checked(candidate, "Its roles could not be read.".to_owned());
        }
        // What the user has just typed is their choice, and no news.
        let of_stage = Change::to_production(draft_entry, &found.environment)
            .filter(|_| !candidate.unedited.stage.is_guarded());
        let of_facts = Change::between(draft_entry, found)
            .filter(|_| Change::is_due(&candidate.unedited, found));
        let was_changed = Change::keys_of(draft_entry.key).any(|key| self.has_taken_effect(key));
        if of_stage.is_none() && of_facts.is_none() && !was_changed {
            self.refresh.unchanged += 1;
        }
        for change in of_stage.into_iter().chain(of_facts) {
            self.propose(change);
        }
    }

    /// If the user says that they are two, returns the entry and why it is then not checked.
    fn lookalike(
        &mut self,
        candidate: &'a Candidate,
        found: &FoundEnvironment,
    ) -> Option<(&'a Candidate, String)> {
        if self.propose(Change::between(&candidate.draft_entry, found)?) == Some(false) {
            return Some((candidate, format!("You said that it is not “{}”.", found.drafted.name)));
        }
        self.taken.insert(found.key);
        None
    }

    fn not_found(&mut self, candidate: &Candidate, own_reason: Option<String>) {
        let draft_entry = &candidate.draft_entry;
        if let Some(reason) = self.findings.result.why_not_checked(&draft_entry.entry) {
            return self.not_checked(candidate, own_reason.unwrap_or(reason));
        }
        let lines = self.applied.text.as_ref().zip(draft_entry.origin);
        let lines = lines.or(candidate.earlier.as_ref().map(|(text, entry)| (text, *entry)));
        let has_notes = lines.is_some_and(|(text, entry)| text.has_notes_under(entry));
        let gone = Change { has_notes, ..Change::of_entry(ChangeKind::Gone, draft_entry, None) };
        if self.propose(gone) == Some(true) {
            self.left_out.insert(draft_entry.key);
        }
    }

    /// Settles whether a finding's own entry is in the draft.
    fn newcomer(&mut self, candidate: &Candidate) {
        let Some(found) = self.findings.with_key(candidate.key()) else { return };
        let FoundEnvironment { key, environment, .. } = found;
        let is_dealt_with = self.taken.contains(key) || self.findings.is_settled(environment.cli);
        if candidate.is_removed && !is_dealt_with {
            // It is listed among the removed entries, and is no change to decide.
            return;
        }
        let change =
            || Change::of_entry(ChangeKind::New, &candidate.draft_entry, Some(environment));
        let is_in = !is_dealt_with
            && !self.applied.removed_findings.contains(key)
            && (!self.has_file || self.propose(change()) == Some(true));
        if !is_in {
            self.left_out.insert(*key);
        }
    }

    /// By entry key, the finding with a name that only it and that entry have in common.
    fn lookalikes(&self, own: &[&Candidate]) -> HashMap<u32, &'a FoundEnvironment> {
        let is_free =
            |key| !self.applied.removed_findings.contains(&key) && !self.taken.contains(&key);
        let free = self.findings.all.iter().filter(|found| is_free(found.key));
        let by_name = free.flat_map(|it| names_of(it).into_iter().zip(repeat(it))).into_group_map();
        let mut entries_alike: HashMap<u32, usize> = HashMap::new();
        let mut sole = HashMap::new();
        for draft_entry in own.iter().map(|candidate| &candidate.draft_entry) {
            if self.findings.known_as(&draft_entry.entry).is_some() {
                continue;
            }
            let names = draft_entry.entry.id.iter().chain([&draft_entry.entry.name]);
            let namesakes = names.filter_map(|name| by_name.get(&letters(name))).flatten();
            let alike = namesakes.copied().filter(|found| could_be(&draft_entry.entry, found));
            let alike = alike.unique_by(|found| found.key).collect_vec();
            alike.iter().for_each(|found| *entries_alike.entry(found.key).or_default() += 1);
            if let [found] = alike[..] {
                sole.insert(draft_entry.key, found);
            }
        }
        sole.retain(|_, found| entries_alike[&found.key] == 1);
        sole
    }
}

/// People put a name or the first part of a host in the brackets, where Remit puts an id.
fn names_of(found: &FoundEnvironment) -> Vec<String> {
    let address = found.environment.url.as_deref().and_then(|url| url.split_once("://"));
    let host =
        address.map(|(_, rest)| rest.trim_end_matches('/')).filter(|rest| !rest.contains('/'));
    let slug = host.and_then(|host| host.split('.').next());
    let names = [found.drafted.name.as_str(), &found.as_saved.name].into_iter().chain(slug);
    names.map(letters).filter(|name| !name.is_empty()).collect()
}

fn could_be(entry: &Entry, found: &FoundEnvironment) -> bool {
    let found = &found.environment;
    remit_discovery::may_be_on(entry, found.cli)
        && entry.login.as_ref().is_none_or(|login| login.same_as(&found.saved_login))
}
