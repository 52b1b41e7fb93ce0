//! One CLI's way through the three steps.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::StreamExt;
use tokio::sync::watch;

use super::choices::{Reachable, choices};
use super::{Environment, LoginReport, LoginSeen, Memory, Reached, Report, Status, Step, Trouble};
use crate::policy::classify;
use crate::posture::Sign;
use crate::probes::{Cli, Grants, Listing, Login, MOST_ENVIRONMENTS, Probe};
use crate::process::{Consent, Failure, Launch, Machine, Runner};
use crate::store::Project;
use crate::{Error, Result, lock};

pub struct Survey {
    cli: &'static Cli,
    runner: Arc<Runner>,
    probe: Box<dyn Probe>,
    board: Arc<Board>,
    memory: Arc<Memory>,
    logins: Mutex<Vec<Login>>,
    /// By login, for those that answered.
    reached: Mutex<HashMap<String, Reached>>,
    reachable: Mutex<Vec<Arc<Reachable>>>,
}

/// The report, and the bell that rings when it changes.
struct Board {
    report: Mutex<Report>,
    changed: watch::Sender<()>,
}

impl Board {
    fn update<T>(&self, change: impl FnOnce(&mut Report) -> T) -> T {
        let mut report = lock(&self.report);
        let outcome = change(&mut report);
        let best_login = report.logins.iter().map(|login| login.status).min();
        report.status = best_login
            .or(report.trouble.as_ref().map(|trouble| trouble.status))
            .unwrap_or(Status::Skipped);
        self.changed.send_replace(());
        outcome
    }
}

fn working(doing: &str, total: usize) -> Step {
    Step::Working { doing: doing.to_owned(), done: 0, total }
}

impl Survey {
    pub(super) fn installed(
        cli: &'static Cli,
        consent: &Consent,
        machine: &Machine,
        project: &Project,
        memory: &Arc<Memory>,
        changed: &watch::Sender<()>,
    ) -> Result<Arc<Self>> {
        Self::new(
            cli,
            consent,
            machine,
            project,
            memory,
            changed,
            machine.launcher(cli.program, project.folder()),
        )
    }

    pub(super) fn new(
        cli: &'static Cli,
        consent: &Consent,
        machine: &Machine,
        project: &Project,
        memory: &Arc<Memory>,
        changed: &watch::Sender<()>,
        launcher: impl Launch + 'static,
    ) -> Result<Arc<Self>> {
        let report = Report {
            cli: cli.program.name,
            status: Status::Skipped,
            step: working("Looking for logins", 0),
            trouble: None,
            logins: Vec::new(),
            choices: Vec::new(),
            environments: Vec::new(),
            notes: Vec::new(),
            commands: Vec::new(),
        };
        let board = Arc::new(Board { report: Mutex::new(report), changed: changed.clone() });
        let log = Arc::clone(&board);
        let record = move |activity| log.update(|report| report.commands.push(activity));
        let runner = Arc::new(Runner::new(consent, cli.program, machine, launcher, record)?);
        let probe = (cli.open)(Arc::clone(&runner), project.folder());
        Ok(Arc::new(Self {
            cli,
            runner,
            probe,
            board,
            memory: Arc::clone(memory),
            logins: Mutex::default(),
            reached: Mutex::default(),
            reachable: Mutex::default(),
        }))
    }

    pub(super) fn cli(&self) -> &'static Cli {
        self.cli
    }

    pub fn reading_roles_has_side_effects(&self) -> bool {
        self.probe.reading_roles_has_side_effects()
    }

    pub fn report(&self) -> Report {
        lock(&self.board.report).clone()
    }

    pub(super) fn surprises(&self) -> Vec<String> {
        self.runner.surprises()
    }

    pub(super) fn is_working(&self) -> bool {
        matches!(lock(&self.board.report).step, Step::Working { .. })
    }

    pub(super) fn cancel(&self) {
        self.runner.cancel();
    }

    pub(super) fn logins_seen(&self) -> Vec<LoginSeen> {
        let (report, reached) = (self.report(), lock(&self.reached));
        let seen = |(login, shown): (&Login, &LoginReport)| LoginSeen {
            cli: report.cli,
            saved_as: login.saved_as.clone(),
            status: shown.picked.then_some(shown.status),
            reached: reached.get(&login.name).cloned(),
        };
        lock(&self.logins).iter().zip(&report.logins).map(seen).collect()
    }

    /// Step one, and step two as well where there is nothing to choose: the saved file names the
    /// logins, or it names none and there is only one.
    pub async fn begin(&self) -> Result<()> {
        self.find_logins().await;
        let picked = self.memory.pick_without_asking(self.cli.program.name, &lock(&self.logins));
        if picked.is_empty() || self.report().step != Step::ChooseLogins {
            return Ok(());
        }
        self.pick_logins(&picked).await
    }

    /// Step one. Contacts nobody.
    pub async fn find_logins(&self) {
        let found = match self.runner.ensure_installed().await {
            Ok(()) => self.probe.logins().await,
            Err(failure) => Err(failure),
        };
        let logins = found.unwrap_or_else(|failure| {
            self.board.update(|report| {
                report.trouble = Some(Trouble::new(&failure, self.cli, self.cli.sign_in))
            });
            Vec::new()
        });
        let any_usable = logins.iter().any(|login| login.unusable.is_none());
        let shown =
            |login| login_report(login, self.memory.names(self.cli.program.name, login, &logins));
        self.board.update(|report| report.logins = logins.iter().map(shown).collect());
        *lock(&self.logins) = logins;
        self.finish_step(if any_usable { Step::ChooseLogins } else { Step::Done });
    }

    /// Step two. Only these logins' owners see a call.
    pub async fn pick_logins(&self, names: &[String]) -> Result<()> {
        let usable = lock(&self.logins)
            .iter()
            .filter(|login| login.unusable.is_none())
            .cloned()
            .collect::<Vec<_>>();
        let picked: Vec<Login> =
            usable.into_iter().filter(|login| names.contains(&login.name)).collect();
        self.start_step(&Step::ChooseLogins, working("Checking logins", picked.len()))?;

        let mut reachable = Vec::new();
        let list = |login: Login| async move { (self.probe.environments(&login).await, login) };
        let mut listings = futures_util::stream::iter(picked)
            .map(list)
            .buffer_unordered(self.cli.program.parallel);
        while let Some((listing, login)) = listings.next().await {
            if self.runner.is_cancelled() {
                continue;
            }
            self.board.update(|report| self.record_login(report, &login, &listing));
            if let Ok(listing) = listing {
                lock(&self.reached).insert(login.name.clone(), Reached::of(&listing));
                let Listing { identity, auth, environments, .. } = listing;
                let reach = |listed| {
                    Arc::new(Reachable {
                        login: login.clone(),
                        identity: identity.clone(),
                        auth: auth.clone(),
                        listed,
                    })
                };
                reachable.extend(environments.into_iter().map(reach));
            }
        }
        reachable
            .sort_by_cached_key(|it| (!it.listed.active, it.listed.name.to_lowercase(), it.key()));
        let over_limit = reachable.len() > MOST_ENVIRONMENTS;
        reachable.truncate(MOST_ENVIRONMENTS);
        self.board.update(|report| {
            report.choices = choices(&reachable, self.cli, &self.memory);
            report.notes.extend(over_limit.then(|| {
                format!(
                    "Only the first 5,000 {} are listed: that is Remit’s limit.",
                    self.cli.platform.nouns
                )
            }));
        });
        let next = if reachable.is_empty() { Step::Done } else { Step::ChooseEnvironments };
        *lock(&self.reachable) = reachable;
        self.finish_step(next);
        Ok(())
    }

    /// Step three, for the choices with these keys.
    pub async fn read_roles(&self, keys: &[String]) -> Result<()> {
        let keys: HashSet<&String> = keys.iter().collect();
        let ticked: Vec<Arc<Reachable>> =
            lock(&self.reachable).iter().filter(|it| keys.contains(&it.key())).cloned().collect();
        self.start_step(&Step::ChooseEnvironments, working("Reading roles", ticked.len()))?;

        let inspect = |it: Arc<Reachable>| async move {
            let grants = self.probe.roles(&it.login, &it.listed).await;
            // What a cancelled probe returns is incomplete, and must not pass for a result.
            if !self.runner.is_cancelled() {
                self.board.update(|report| {
                    if !grants.roles.is_empty() {
                        prove_if_untried(report, &it.login);
                    }
                    report.environments.push(self.environment(&it, grants));
                    report.environments.sort_by(|a, b| {
                        (a.stage.stage, &a.name, &a.key).cmp(&(b.stage.stage, &b.name, &b.key))
                    });
                    advance(report);
                });
            }
        };
        futures_util::stream::iter(ticked)
            .for_each_concurrent(self.cli.program.parallel, inspect)
            .await;
        self.finish_step(Step::Done);
        Ok(())
    }

    /// The listed environments whose roles were not read, with their access unknown.
    pub fn unread(&self) -> Vec<Environment> {
        let read: HashSet<String> =
            self.report().environments.into_iter().map(|found| found.key).collect();
        let grants = || Grants {
            signs: vec![Sign::Unread("the environment itself")],
            notes: vec!["Its roles were not read.".to_owned()],
            ..Grants::default()
        };
        lock(&self.reachable)
            .iter()
            .filter(|it| !read.contains(&it.key()))
            .map(|it| self.environment(it, grants()))
            .collect()
    }

    fn start_step(&self, from: &Step, to: Step) -> Result<()> {
        self.board.update(|report| {
            if report.step != *from {
                return Err(Error::bad_input("That choice is no longer open.")
                    .hint("Choose “Check again” to start over."));
            }
            report.step = to;
            Ok(())
        })
    }

    fn finish_step(&self, next: Step) {
        self.board.update(|report| {
            report.step = next;
            let note = self.runner.note_on_lost_letters();
            report.notes.extend(note.filter(|note| !report.notes.contains(note)));
            if self.runner.is_cancelled() {
                report.step = Step::Done;
                report.trouble =
                    Some(Trouble::new(&Failure::Cancelled, self.cli, self.cli.sign_in));
            }
        });
    }

    fn record_login(&self, report: &mut Report, login: &Login, listing: &Result<Listing, Failure>) {
        advance(report);
        let Some(shown) = report.logins.iter_mut().find(|shown| shown.name == login.name) else {
            return;
        };
        let failure = listing.as_ref().map_or_else(Some, |listing| listing.unproven.as_ref());
        shown.picked = true;
        shown.trouble = failure.map(|failure| Trouble::new(failure, self.cli, &login.sign_in));
        shown.status = shown.trouble.as_ref().map_or(Status::Ready, |trouble| trouble.status);
        if let Ok(listing) = listing {
            shown.identity = listing.identity.clone();
            shown.claims = listing.claims.clone();
            shown.notes = listing.notes.clone();
        }
    }

    fn environment(&self, it: &Reachable, grants: Grants) -> Environment {
        Environment {
            key: it.key(),
            cli: self.cli.program.name,
            id: it.listed.id.clone(),
            url: it.listed.url.clone(),
            name: it.listed.name.clone(),
            login: it.login.name.clone(),
            identity: it.identity.clone(),
            stage: classify(&[it.listed.signs.clone(), grants.signs].concat()),
            reach: grants.reach,
            roles: grants.roles,
            eligible_roles: grants.eligible,
            notes: grants.notes,
            earns_broad_set: grants.earns_broad_set,
            uncovered: grants.uncovered,
            token_acquisition: None,
            saved_login: it.login.saved_as.clone(),
            auth: it.auth.clone(),
        }
    }
}

fn advance(report: &mut Report) {
    if let Step::Working { done, .. } = &mut report.step {
        *done += 1;
    }
}

fn prove_if_untried(report: &mut Report, login: &Login) {
    let shown = report.logins.iter_mut().find(|shown| shown.name == login.name);
    if let Some(shown) = shown.filter(|shown| shown.status == Status::Skipped) {
        (shown.status, shown.trouble) = (Status::Ready, None);
    }
}

fn login_report(login: &Login, starts_picked: bool) -> LoginReport {
    LoginReport {
        name: login.name.clone(),
        aliases: login.aliases.clone(),
        label: login.label.clone(),
        identity: login.detail.clone(),
        status: Status::Skipped,
        can_pick: login.unusable.is_none(),
        caution: login.caution.clone(),
        starts_picked,
        picked: false,
        trouble: login
            .unusable
            .as_deref()
            .map(|why| Trouble::skipped(why, login.switch.as_deref())),
        claims: None,
        notes: Vec::new(),
    }
}
