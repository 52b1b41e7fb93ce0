//! What discovery has found for the open project, and what the user left out of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use remit_discovery::{DiscoveryResult, RememberedChoices};
use remit_model::{Environment, Error, Result};
use remit_store::today;

use super::Session;
use crate::draft::{Draft, DraftEntry};

/// Of one CLI's environments that are not in the file. More would outgrow the settings, and in a
/// list this long only the active ones start ticked. Those come first.
const MOST_LEFT_OUT: usize = 1_000;

#[derive(Default)]
pub(super) struct DiscoveryState {
    pub result: Arc<DiscoveryResult>,
    /// The CLIs that have reported nothing new since the last save.
    settled: Vec<&'static str>,
    /// After "Don't save", until the user asks for the findings again or they change.
    is_set_aside: bool,
    /// What the user ticked and unticked in every check since the folder was opened.
    ticks: BTreeMap<String, bool>,
    /// Counts the times that findings changed what there is to review.
    pub version: u32,
}

impl DiscoveryState {
    pub(super) fn set_aside(&mut self) {
        self.is_set_aside = self.result.clis().any(|cli| !self.settled.contains(&cli));
    }

    pub(super) fn settle(&mut self) {
        if !self.is_set_aside {
            self.settled = self.result.clis().unique().collect();
        }
    }
}

impl Session {
    /// Puts discovery's current result in place of the earlier one. Without a file its findings
    /// are the draft; with one they are changes to accept or decline.
    pub fn compare(&mut self, result: DiscoveryResult) {
        let discovered = &mut self.discovered;
        if *discovered.result == result {
            return;
        }
        discovered.settled.retain(|cli| result.agrees_on(cli, &discovered.result));
        discovered.ticks.extend(result.surveys.iter().flat_map(|survey| survey.ticks.clone()));
        (discovered.result, discovered.is_set_aside) = (Arc::new(result), false);

        let to_review = |session: &Self| {
            let changes = session.draft.refresh.as_ref().map(|refresh| refresh.changes.len());
            (session.draft.engagement(), changes)
        };
        let before = to_review(self);
        self.recompose();
        if to_review(self) != before {
            self.discovered.version += 1;
        }
    }

    /// `seen` is the `findings_version` of the view that the user had when they chose Save.
    pub fn ensure_seen(&self, seen: u32) -> Result<()> {
        if seen == self.discovered.version {
            return Ok(());
        }
        Err(Error::bad_input("Nothing was saved: discovery has just changed the draft.")
            .hint("Look it over, then save again."))
    }

    /// Brings back the findings that "Don't save" set aside.
    pub fn take_up_findings(&mut self) {
        if std::mem::take(&mut self.discovered.is_set_aside) {
            self.recompose();
        }
    }

    /// For the command line, which has made every choice before it has a draft.
    pub fn adopt(&mut self, findings: &[Environment]) -> Result<()> {
        self.compare(DiscoveryResult { findings: findings.to_vec(), ..DiscoveryResult::default() });
        self.draft.ensure_one_login_each()
    }

    pub(super) fn with_findings(&self, draft: &Draft) -> Draft {
        let DiscoveryState { result, settled, is_set_aside, .. } = &self.discovered;
        let result = if *is_set_aside { &Arc::default() } else { result };
        draft.with_findings(result, settled, &|entry| self.local.anonymizer.entry(entry), today())
    }

    /// What a check should start from.
    pub fn memory(&self) -> RememberedChoices {
        let stored = self.local.folder.declined.iter().map(|key| (key.clone(), false));
        let mut ticks: BTreeMap<String, bool> = stored.collect();
        ticks.extend(self.discovered.ticks.clone());
        ticks.extend(self.taken_out().map(|key| (key, false)));
        let entries = self.draft.own_entries().map(|it| it.entry.clone()).collect();
        RememberedChoices {
            has_file: self.opened().is_some(),
            entries,
            ticks,
            elsewhere: Vec::new(),
        }
    }

    /// The environments that the user removed from the draft, or declined to add to it.
    fn taken_out(&self) -> impl Iterator<Item = String> {
        self.draft.taken_out().map(|(cli, id)| RememberedChoices::environment_key(cli, id))
    }

    /// For a draft that was just saved: what was on offer and is not in it starts unticked from
    /// now on.
    pub(super) fn remember_left_out(&mut self) {
        let surveys =
            self.discovered.result.surveys.iter().filter(|_| !self.discovered.is_set_aside);
        let listed = surveys.flat_map(|survey| survey.listed.iter().take(MOST_LEFT_OUT));
        let mut ticks: BTreeMap<String, bool> = self.discovered.ticks.clone();
        ticks.retain(|key, _| RememberedChoices::is_login_key(key));
        ticks.extend(listed.cloned().chain(self.taken_out()).map(|key| (key, false)));
        let saved = self.draft.entries.iter().filter_map(DraftEntry::cli_and_id);
        ticks.extend(saved.map(|(cli, id)| (RememberedChoices::environment_key(cli, id), true)));
        self.discovered.ticks.extend(ticks.clone());

        let declined = &self.local.folder.declined;
        if ticks.iter().any(|(key, is_in)| declined.contains(key) == *is_in) {
            self.change_settings(|folder| {
                folder.declined.retain(|key| !ticks.contains_key(key));
                let left_out = ticks.iter().filter(|(_, is_in)| !**is_in);
                folder.declined.extend(left_out.map(|(key, _)| key.clone()));
            });
        }
    }

    /// The client's name, as far as the logins behind the draft show it.
    pub(super) fn likely_client(&self) -> Option<String> {
        let findings: Vec<&Environment> =
            self.draft.entries.iter().flat_map(|it| &it.evidence).collect();
        self.discovered.result.organisation(&findings)
    }
}
