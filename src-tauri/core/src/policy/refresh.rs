//! Discovering again. It only proposes: the draft changes as the user accepts.

use jiff::civil::Date;

use super::draft::ensure_one_login_each;
use super::{Change, ChangeKind, Draft, Row, drafted_entry};
use crate::Result;
use crate::discovery::{self, Environment, Memory, Outcome};
use crate::posture::{Access, Entry};

#[derive(Debug, Clone, Default)]
pub struct Refresh {
    pub changes: Vec<Change>,
    pub unchecked: Vec<Unchecked>,
    /// How many entries were found as the file has them.
    pub unchanged: usize,
    /// The review date that was there, once the refresh has moved it.
    date_before: Option<Option<Date>>,
}

#[derive(Debug, Clone)]
pub struct Unchecked {
    /// The row's.
    pub key: u32,
    pub reason: String,
}

impl Refresh {
    pub fn open_changes(&self) -> usize {
        self.changes.iter().filter(|change| change.accepted.is_none()).count()
    }

    /// Each environment that was offered as new, and whether the user declined it.
    pub(crate) fn offered(&self) -> impl Iterator<Item = (String, bool)> {
        let new = self.changes.iter().filter(|change| change.kind == ChangeKind::New);
        new.filter_map(|change| {
            let found = change.environment()?;
            Some((Memory::declined_key(found.cli, &found.id), change.accepted == Some(false)))
        })
    }
}

impl Draft {
    /// `as_saved` gives an entry as it would be written, so that an anonymized name is no change.
    pub fn compare(
        &mut self,
        outcome: &Outcome,
        as_saved: &dyn Fn(&Entry) -> Entry,
        today: Date,
    ) -> Result<()> {
        ensure_one_login_each(&outcome.findings)?;
        let mut refresh = self.refresh.take().unwrap_or_default();
        refresh.changes.retain(|change| change.accepted.is_some());
        (refresh.unchecked, refresh.unchanged) = Default::default();
        let fresh: Vec<Entry> =
            outcome.findings.iter().map(|it| as_saved(&drafted_entry(it))).collect();
        let matches = self.matches(&outcome.findings, &fresh);

        let mut proposed = Vec::new();
        for (row, &matched) in self.rows.iter_mut().zip(&matches) {
            let mut unchecked = |reason| refresh.unchecked.push(Unchecked { key: row.key, reason });
            let Some((fresh, found)) = matched.map(|at| (&fresh[at], &outcome.findings[at])) else {
                match outcome.why_not_checked(&row.entry) {
                    Some(reason) => unchecked(reason),
                    None => proposed.push(Change::of_row(ChangeKind::Gone, row.clone())),
                }
                continue;
            };
            let is_known = is_known_as(&row.entry, found);
            // Learning nothing is no reason to forget what was known.
            if is_known && found.roles.is_empty() && found.reach.access == Access::Unknown {
                unchecked("Its roles could not be read.".to_owned());
                continue;
            }
            let is_decided = refresh.changes.iter().any(|change| change.row.key == row.key);
            let is_otherwise_gone = !is_known && outcome.why_not_checked(&row.entry).is_none();
            let of_facts = Change::between(row, fresh, found, is_known)
                .map(|it| Change { is_otherwise_gone, ..it });
            // Evidence for a role that the entry does not have would make the map a mixture.
            let other_grants = of_facts.as_ref().and_then(Change::other_grants);
            if is_known {
                row.evidence = other_grants.is_none().then(|| found.clone());
                row.unrecorded = other_grants;
            }
            let of_facts = of_facts.map(|change| Change { row: row.clone(), ..change });
            let of_stage = Change::to_production(row, found).filter(|_| is_known);
            refresh.unchanged +=
                usize::from(!is_decided && of_facts.is_none() && of_stage.is_none());
            proposed.extend(of_stage.into_iter().chain(of_facts));
        }
        for (at, found) in outcome.findings.iter().enumerate() {
            if !matches.contains(&Some(at)) {
                proposed.push(self.newcomer(found));
            }
        }
        for mut change in proposed {
            let is_same = |earlier: &Change| {
                let id = |change: &Change| change.row.entry.id.clone();
                (earlier.kind, id(earlier), &earlier.row.entry.name, earlier.differences())
                    == (change.kind, id(&change), &change.row.entry.name, change.differences())
            };
            if !refresh.changes.iter().filter(|it| it.accepted.is_some()).any(is_same) {
                change.key = self.new_key();
                refresh.changes.push(change);
            }
        }
        refresh.changes.sort_by_key(|change| (change.kind, change.row.entry.stage));
        self.refresh = Some(refresh);
        self.date_if_all_checked(today);
        Ok(())
    }

    pub(super) fn decide(&mut self, keys: &[u32], accept: Option<bool>, today: Date) {
        let Some(mut refresh) = self.refresh.take() else { return };
        let mut lookalikes = Vec::new();
        for change in refresh.changes.iter_mut().filter(|change| keys.contains(&change.key)) {
            match (change.accepted == Some(true), accept == Some(true)) {
                (false, true) => change.apply(&mut self.rows),
                (true, false) => change.revert(&mut self.rows),
                _ => {}
            }
            change.accepted = accept;
            lookalikes.extend((change.kind == ChangeKind::Recognized).then(|| change.clone()));
        }
        for lookalike in lookalikes {
            self.follow_up(&mut refresh, &lookalike);
        }
        self.refresh = Some(refresh);
        self.date_if_all_checked(today);
    }

    /// Two that only look alike are two: the entry is gone or not checked, and the other is new.
    fn follow_up(&mut self, refresh: &mut Refresh, lookalike: &Change) {
        let (key, Some(found)) = (lookalike.row.key, lookalike.environment()) else { return };
        let follows = |change: &mut Change| match change.kind {
            ChangeKind::New => {
                change.environment().is_some_and(|it| (it.cli, &it.key) == (found.cli, &found.key))
            }
            ChangeKind::Gone => change.row.key == key,
            _ => false,
        };
        for earlier in
            refresh.changes.extract_if(.., follows).filter(|it| it.accepted == Some(true))
        {
            earlier.revert(&mut self.rows);
        }
        refresh.unchecked.retain(|unchecked| unchecked.key != key);
        if lookalike.accepted != Some(false) {
            return;
        }
        let mut further = vec![self.newcomer(found)];
        if lookalike.is_otherwise_gone {
            further.push(Change::of_row(ChangeKind::Gone, lookalike.row.clone()));
        } else {
            refresh.unchecked.push(Unchecked {
                key,
                reason: format!("You said that it is not “{}”.", found.name),
            });
        }
        refresh
            .changes
            .extend(further.into_iter().map(|change| Change { key: self.new_key(), ..change }));
    }

    /// For each row, which finding it is: by id or URL or, failing that, by a name that only these
    /// two have in common.
    fn matches(&self, findings: &[Environment], fresh: &[Entry]) -> Vec<Option<usize>> {
        let by_address =
            |row: &Row| findings.iter().position(|found| is_known_as(&row.entry, found));
        let known: Vec<Option<usize>> = self.rows.iter().map(by_address).collect();
        let lookalikes = |(row, known_as): (&Row, &Option<usize>)| -> Vec<usize> {
            let free =
                (0..findings.len()).filter(|&at| known_as.is_none() && !known.contains(&Some(at)));
            free.filter(|&at| looks_like(&row.entry, &findings[at], &fresh[at])).collect()
        };
        let candidates: Vec<Vec<usize>> = self.rows.iter().zip(&known).map(lookalikes).collect();
        let sole = |own: &[usize]| match own {
            &[at] if candidates.iter().filter(|other| other.contains(&at)).count() == 1 => Some(at),
            _ => None,
        };
        known.iter().zip(&candidates).map(|(known_as, own)| known_as.or(sole(own))).collect()
    }

    fn newcomer(&mut self, found: &Environment) -> Change {
        let row = Row::new(self.new_key(), drafted_entry(found), &found.stage.reason);
        let row = Row { check_stage: found.stage.check, evidence: Some(found.clone()), ..row };
        Change::of_row(ChangeKind::New, row)
    }

    fn date_if_all_checked(&mut self, today: Date) {
        let Some(refresh) = &mut self.refresh else { return };
        let is_settled = |change: &Change| match change.kind {
            ChangeKind::Rerouted => change.accepted == Some(true),
            _ => change.accepted.is_some(),
        };
        let has_checked_any = refresh.unchanged + refresh.changes.len() > 0;
        if has_checked_any && refresh.unchecked.is_empty() && refresh.changes.iter().all(is_settled)
        {
            refresh.date_before.get_or_insert(self.last_reviewed.replace(today));
        } else if let Some(before) = refresh.date_before.take() {
            self.last_reviewed = before;
        }
    }
}

fn is_known_as(entry: &Entry, found: &Environment) -> bool {
    discovery::is_known_as(entry, found.cli, &found.id, found.url.as_deref())
}

/// People put a name or the first part of a host in the brackets, where Remit puts an id.
fn looks_like(entry: &Entry, found: &Environment, as_saved: &Entry) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let address = found.url.as_deref().and_then(|url| url.split_once("://"));
    let host =
        address.map(|(_, rest)| rest.trim_end_matches('/')).filter(|rest| !rest.contains('/'));
    let slug = host.and_then(|host| host.split('.').next());
    let theirs = [found.name.as_str(), &as_saved.name].into_iter().chain(slug).map(letters);
    let own: Vec<String> = entry.id.iter().chain([&entry.name]).map(|it| letters(it)).collect();
    let is_same_login = entry.login.as_ref().is_none_or(|login| login.same_as(&found.saved_login));
    discovery::may_be_on(entry, found.cli)
        && is_same_login
        && theirs.filter(|it| !it.is_empty()).any(|it| own.contains(&it))
}
