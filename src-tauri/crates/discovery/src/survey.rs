//! One CLI's way through the three steps.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::StreamExt;
use remit_model::{Environment, Error, Result, lock};
use remit_process::{CancellationToken, Consent, Failure, Launch, Link, Machine, Runner};
use remit_store::Project;
use tokio::sync::watch;

use super::choices::{ReachableEnvironment, choices};
use super::live_report::LiveReport;
use super::{
    ListingSummary, LoginReport, LoginResult, RememberedChoices, Report, Step, SurveyResult,
};
use crate::KeptLogins;
use crate::probes::{Grants, Login, MOST_ENVIRONMENTS, Probe};

pub struct Survey {
    pub(super) probe: &'static Probe,
    pub(super) runner: Arc<Runner>,
    project: Project,
    live_report: Arc<LiveReport>,
    remembered: Arc<RememberedChoices>,
    logins: Mutex<Vec<Login>>,
    /// By login, for those that answered.
    reached: Mutex<HashMap<String, ListingSummary>>,
    reachable: Mutex<Vec<Arc<ReachableEnvironment>>>,
    /// The user's ticks so far, as [`RememberedChoices`] keeps them.
    ticks: Mutex<BTreeMap<String, bool>>,
    sign_in: Mutex<Option<RunningSignIn>>,
}

/// The part of a running sign-in that its survey holds.
pub(crate) struct RunningSignIn {
    pub cancel: CancellationToken,
    pub link: Arc<Mutex<Option<Link>>>,
}

impl Survey {
    pub(super) fn new(
        probe: &'static Probe,
        consent: &Consent,
        machine: &Machine,
        project: &Project,
        remembered: &Arc<RememberedChoices>,
        changed: &watch::Sender<()>,
        launcher: impl Launch + 'static,
    ) -> Result<Arc<Self>> {
        let live_report = Arc::new(LiveReport::new(probe, changed.clone()));
        let log = Arc::clone(&live_report);
        let record = move |activity| log.update(|report| report.commands.push(activity));
        let runner = Arc::new(Runner::new(consent, probe.program, machine, launcher, record)?);
        Ok(Arc::new(Self {
            probe,
            runner,
            project: project.clone(),
            live_report,
            remembered: Arc::clone(remembered),
            logins: Mutex::default(),
            reached: Mutex::default(),
            reachable: Mutex::default(),
            ticks: Mutex::default(),
            sign_in: Mutex::default(),
        }))
    }

    pub fn reading_roles_has_side_effects(&self) -> bool {
        self.probe.reading_roles_has_side_effects
    }

    pub fn report(&self) -> Report {
        self.live_report.report()
    }

    pub(super) fn is_working(&self) -> bool {
        matches!(self.live_report.step(), Step::Working { .. })
    }

    pub(super) fn result(&self) -> SurveyResult {
        let (report, reached) = (self.report(), lock(&self.reached));
        let result = |(login, shown): (&Login, &LoginReport)| LoginResult {
            name: login.name.clone(),
            label: login.label.clone(),
            saved_as: login.saved_as.clone(),
            unusable: login.unusable.clone(),
            status: shown.picked.then_some(shown.status),
            reached: reached.get(&login.name).cloned(),
        };
        let listed =
            report.choices.iter().map(|it| RememberedChoices::environment_key(report.cli, &it.id));
        SurveyResult {
            cli: report.cli,
            trouble: report.trouble.as_ref().map(|trouble| trouble.message.clone()),
            logins: lock(&self.logins).iter().zip(&report.logins).map(result).collect(),
            listed: listed.collect(),
            ticks: lock(&self.ticks).clone(),
        }
    }

    /// Step one, and step two as well where there is nothing to choose: the saved file names the
    /// logins, or it names none and there is only one.
    pub async fn begin(&self) -> Result<()> {
        self.resume(&KeptLogins::First).await
    }

    /// The same after a sign-in, with the user's earlier choice.
    pub async fn resume(&self, kept: &KeptLogins) -> Result<()> {
        self.find_logins().await;
        let picked = match kept {
            KeptLogins::First => {
                self.remembered.pick_without_asking(self.probe.program.name, &lock(&self.logins))
            }
            kept => kept.among(&lock(&self.logins)),
        };
        if picked.is_empty() || self.live_report.step() != Step::ChooseLogins {
            return Ok(());
        }
        self.pick_logins(&picked).await
    }

    pub(super) fn picked_logins(&self) -> KeptLogins {
        let (report, logins) = (self.report(), lock(&self.logins));
        let picked = logins.iter().zip(&report.logins).filter(|(_, shown)| shown.picked);
        KeptLogins::Picked(picked.map(|(it, _)| (it.name.clone(), it.detail.clone())).collect())
    }

    /// Step one: lists the logins, and contacts nobody.
    pub async fn find_logins(&self) {
        let found = match self.runner.ensure_installed().await {
            Ok(()) => {
                (self.probe.find_logins)(Arc::clone(&self.runner), self.project.folder()).await
            }
            Err(failure) => Err(failure),
        };
        let mut logins = found.unwrap_or_else(|failure| {
            self.live_report.stop(&failure);
            Vec::new()
        });
        Login::tell_apart(&mut logins);
        let any_usable = logins.iter().any(|login| login.unusable.is_none());
        self.live_report.show_logins(&logins, &self.remembered);
        *lock(&self.logins) = logins;
        self.finish_step(if any_usable { Step::ChooseLogins } else { Step::Done });
    }

    /// Step two: lists the environments. No login but these is used for a call.
    pub async fn pick_logins(&self, names: &[String]) -> Result<()> {
        let is_picked = |login: &&Login| login.unusable.is_none() && names.contains(&login.name);
        let picked: Vec<Login> = lock(&self.logins).iter().filter(is_picked).cloned().collect();
        self.start_step(&Step::ChooseLogins, "Checking logins", picked.len())?;
        for login in lock(&self.logins).iter().filter(|login| login.unusable.is_none()) {
            let key = RememberedChoices::login_key(self.probe.program.name, &login.name);
            lock(&self.ticks).insert(key, names.contains(&login.name));
        }

        let mut reachable = Vec::new();
        let list = |login: Login| async move { (login.environments().await, login) };
        let mut listings = futures_util::stream::iter(picked)
            .map(list)
            .buffer_unordered(self.probe.program.parallel);
        while let Some((listing, login)) = listings.next().await {
            if self.runner.is_cancelled() {
                continue;
            }
            self.live_report.show_listing(&login, &listing);
            if let Ok(listing) = listing {
                lock(&self.reached).insert(login.name.clone(), ListingSummary::of(&listing));
                reachable.extend(ReachableEnvironment::all(&login, listing));
            }
        }
        reachable
            .sort_by_cached_key(|it| (!it.listed.active, it.listed.name.to_lowercase(), it.key()));
        let over_limit = reachable.len() > MOST_ENVIRONMENTS;
        reachable.truncate(MOST_ENVIRONMENTS);
        self.live_report.update(|report| {
            report.choices = choices(&reachable, self.probe, &self.remembered);
            if over_limit {
                let nouns = self.probe.platform.nouns;
                report.notes.push(format!(
                    "Only the first 5,000 {nouns} are listed: that is Remit’s limit."
                ));
            }
        });
        let next = if reachable.is_empty() { Step::Done } else { Step::ChooseEnvironments };
        *lock(&self.reachable) = reachable;
        self.finish_step(next);
        Ok(())
    }

    /// Step three, for the choices with these keys.
    pub async fn read_roles(&self, keys: &[String]) -> Result<()> {
        self.read_roles_except(keys, &[]).await
    }

    /// The same, but those that are also `unconnected` get no call, and are found with their access
    /// unknown.
    pub async fn read_roles_except(&self, keys: &[String], unconnected: &[String]) -> Result<()> {
        let keys: HashSet<&String> = keys.iter().collect();
        let ticked: Vec<Arc<ReachableEnvironment>> =
            lock(&self.reachable).iter().filter(|it| keys.contains(&it.key())).cloned().collect();
        self.start_step(&Step::ChooseEnvironments, "Reading roles", ticked.len())?;
        for it in lock(&self.reachable).iter() {
            let key = RememberedChoices::environment_key(self.probe.program.name, &it.listed.id);
            *lock(&self.ticks).entry(key).or_default() |= keys.contains(&it.key());
        }

        let inspect = |it: Arc<ReachableEnvironment>| async move {
            let is_unconnected = unconnected.contains(&it.key());
            let grants = if is_unconnected {
                Grants::unknown("It is listed without connecting, so its roles were not read.")
            } else {
                it.listing.role_reader.grants(&it.listed).await
            };
            // What a cancelled probe returns is incomplete, and must not pass for a result.
            if !self.runner.is_cancelled() {
                self.live_report
                    .show_environment(it.environment(self.probe, grants), is_unconnected);
            }
        };
        futures_util::stream::iter(ticked)
            .for_each_concurrent(self.probe.program.parallel, inspect)
            .await;
        self.finish_step(Step::Done);
        Ok(())
    }

    /// The keys of the choices that a saved file lists without having connected to them.
    pub fn unconnected_in(&self, saved: &RememberedChoices) -> Vec<String> {
        let reachable = lock(&self.reachable);
        let unconnected = reachable.iter().filter(|it| it.starts_unconnected(self.probe, saved));
        unconnected.map(|it| it.key()).collect()
    }

    /// The listed environments whose roles were not read, with their access unknown.
    pub fn unread(&self) -> Vec<Environment> {
        let read: HashSet<String> =
            self.report().environments.into_iter().map(|found| found.key).collect();
        let grants =
            || Grants::unknown("Its roles were not read.").unsure_of("the environment itself");
        lock(&self.reachable)
            .iter()
            .filter(|it| !read.contains(&it.key()))
            .map(|it| it.environment(self.probe, grants()))
            .collect()
    }

    /// Fails unless the CLI is idle. No step starts until [`Self::release`].
    pub(super) fn hold_for(&self, sign_in: RunningSignIn) -> Result<()> {
        let mut running = lock(&self.sign_in);
        if running.is_some() || self.is_working() {
            return Err(self.busy());
        }
        *running = Some(sign_in);
        Ok(())
    }

    pub(super) fn release(&self) {
        lock(&self.sign_in).take();
    }

    pub fn cancel_sign_in(&self) {
        lock(&self.sign_in).iter().for_each(|running| running.cancel.cancel());
    }

    /// The page that the running sign-in has named.
    pub fn sign_in_link(&self) -> Result<Link> {
        let link = lock(&self.sign_in).as_ref().and_then(|running| lock(&running.link).clone());
        link.ok_or_else(|| Error::bad_input("No sign-in is waiting."))
    }

    /// For good.
    pub(super) fn stop(&self) {
        self.runner.cancel();
        self.cancel_sign_in();
    }

    fn busy(&self) -> Error {
        Error::bad_input(format!("The {} is busy.", self.probe.product))
            .hint("Wait for it, or cancel what it is doing.")
    }

    fn start_step(&self, from: &Step, doing: &str, total: usize) -> Result<()> {
        match &*lock(&self.sign_in) {
            Some(_) => Err(self.busy()),
            None => self.live_report.start_step(from, doing, total),
        }
    }

    fn finish_step(&self, next: Step) {
        self.live_report.update(|report| {
            let note = self.runner.note_on_lost_letters();
            report.notes.extend(note.filter(|note| !report.notes.contains(note)));
        });
        if self.runner.is_cancelled() {
            self.live_report.stop(&Failure::Cancelled);
        } else {
            self.live_report.update(|report| report.step = next);
        }
    }
}
