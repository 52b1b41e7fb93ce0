//! A survey's report while it is being written.

use std::sync::Mutex;

use remit_model::{Environment, Error, Result, lock};
use remit_process::Failure;
use tokio::sync::watch;

use super::{LoginReport, Progress, Report, Status, Step, Trouble};
use crate::RememberedChoices;
use crate::probes::{Listing, Login, Probe};

/// Every change to the report is announced, so that the window can show progress.
pub(super) struct LiveReport {
    probe: &'static Probe,
    report: Mutex<Report>,
    changed: watch::Sender<()>,
}

impl LiveReport {
    pub(crate) fn new(probe: &'static Probe, changed: watch::Sender<()>) -> Self {
        let report = Report {
            cli: probe.program.name,
            status: Status::Skipped,
            step: working("Looking for logins", 0),
            progress: Progress::Working,
            trouble: None,
            logins: Vec::new(),
            another_sign_in: None,
            can_skip_connecting: probe.reading_roles_has_side_effects,
            unconnected: Vec::new(),
            choices: Vec::new(),
            environments: Vec::new(),
            notes: Vec::new(),
            commands: Vec::new(),
        };
        Self { probe, report: Mutex::new(report), changed }
    }

    pub(crate) fn report(&self) -> Report {
        lock(&self.report).clone()
    }

    pub(crate) fn step(&self) -> Step {
        lock(&self.report).step.clone()
    }

    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Report) -> T) -> T {
        let mut report = lock(&self.report);
        let result = change(&mut report);
        let best_login = report.logins.iter().map(|login| login.status).min();
        report.status = best_login
            .or(report.trouble.as_ref().map(|trouble| trouble.status))
            .unwrap_or(Status::Skipped);
        report.progress = Progress::of(&report);
        self.changed.send_replace(());
        result
    }

    /// Fails unless the survey is waiting at `from`, so that no step is taken early or twice.
    pub(crate) fn start_step(&self, from: &Step, doing: &str, total: usize) -> Result<()> {
        self.update(|report| {
            if report.step != *from {
                return Err(Error::bad_input("That choice is no longer open.")
                    .hint("Choose “Check again” to start over."));
            }
            report.step = working(doing, total);
            Ok(())
        })
    }

    /// Trouble with the CLI as a whole ends the survey.
    pub(crate) fn stop(&self, failure: &Failure) {
        let trouble = Trouble::new(failure, self.probe, self.probe.sign_in);
        self.update(|report| {
            report.step = Step::Done;
            report.trouble = Some(trouble.offering((self.probe.sign_ins.first)()));
        });
    }

    pub(crate) fn show_logins(&self, logins: &[Login], remembered: &RememberedChoices) {
        let cli = self.probe.program.name;
        let shown = logins.iter().map(|it| login_report(cli, it, logins, remembered)).collect();
        let another = (self.probe.sign_ins.another)().filter(|_| !logins.is_empty());
        self.update(|report| (report.logins, report.another_sign_in) = (shown, another));
    }

    pub(crate) fn show_listing(&self, login: &Login, listing: &Result<Listing, Failure>) {
        self.update(|report| {
            advance(report);
            let Some(shown) = report.logins.iter_mut().find(|shown| shown.name == login.name)
            else {
                return;
            };
            let failure = match listing {
                Ok(listing) => listing.unproven.as_ref(),
                Err(failure) => Some(failure),
            };
            shown.picked = true;
            shown.trouble = failure.map(|failure| {
                Trouble::new(failure, self.probe, &login.sign_in).offering(login.offer.clone())
            });
            shown.status = shown.trouble.as_ref().map_or(Status::Ready, |trouble| trouble.status);
            if let Ok(listing) = listing {
                shown.identity = listing.identity.clone();
                shown.claims = listing.claims.clone();
                shown.notes = listing.notes.clone();
            }
        });
    }

    pub(crate) fn show_environment(&self, found: Environment, is_unconnected: bool) {
        self.update(|report| {
            report.unconnected.extend(is_unconnected.then(|| found.key.clone()));
            // A role that was read proves a login that could not be tried before.
            let is_proven = |shown: &&mut LoginReport| {
                shown.name == found.login
                    && shown.status == Status::Skipped
                    && !found.roles.is_empty()
            };
            if let Some(shown) = report.logins.iter_mut().find(is_proven) {
                (shown.status, shown.trouble) = (Status::Ready, None);
            }
            report.environments.push(found);
            report.environments.sort_by(|a, b| {
                (a.stage.stage, &a.name, &a.key).cmp(&(b.stage.stage, &b.name, &b.key))
            });
            advance(report);
        });
    }
}

fn working(doing: &str, total: usize) -> Step {
    Step::Working { doing: doing.to_owned(), done: 0, total }
}

fn advance(report: &mut Report) {
    if let Step::Working { done, .. } = &mut report.step {
        *done += 1;
    }
}

fn login_report(
    cli: &str,
    login: &Login,
    all: &[Login],
    remembered: &RememberedChoices,
) -> LoginReport {
    let skipped = |why| Trouble::skipped(why, login.switch.as_deref(), login.offer.clone());
    let shares_identity = all.iter().filter(|other| other.detail == login.detail).count() > 1;
    let tenant = login.tenant.as_ref().map(|tenant| format!("tenant {tenant}"));
    let marks = login.domain.clone().into_iter().chain(tenant);
    LoginReport {
        name: login.name.clone(),
        aliases: login.aliases.clone(),
        label: login.label.clone(),
        identity: login.detail.clone(),
        told_apart_by: marks.filter(|_| shares_identity).collect(),
        status: Status::Skipped,
        can_pick: login.unusable.is_none(),
        caution: login.caution.clone(),
        starts_picked: remembered.starts_picked(cli, login, all),
        is_used_elsewhere: remembered.uses_only_elsewhere(cli, login),
        picked: false,
        trouble: login.unusable.as_deref().map(skipped),
        claims: None,
        notes: Vec::new(),
    }
}
