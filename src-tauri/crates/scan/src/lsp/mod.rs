//! Asking real language servers what they can do for a project.

mod agent;
mod choice;
mod client;
mod interview;
mod languages;
mod model;
mod places;
mod sample;
mod servers;
mod session;
mod stack;
mod targets;
mod wire;
mod workspace;

use std::path::Path;

use choice::Choice;
use futures_util::future::join_all;
use interview::Patience;
use languages::Language;
pub use model::{Answer, Feature, Plan, Report, Row, StackReport, Status, Target};
use remit_process::{Consent, Machine};
use stack::Prober;
pub(super) use targets::targets;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::inventory::{DeclaredServer, LspSettings};

/// The tick that lets language servers start, as [`Consent`] names it.
pub const CONSENT: &str = remit_process::LANGUAGE_SERVERS;

/// More would slow one another past their timeouts.
const SERVERS_AT_ONCE: usize = 3;

const NOT_PROBED: &str = "not probed";
const DISABLED: &str = "lsp.enabled is false";

/// What [`probe`] would start. Starts no server itself.
pub async fn plan(
    machine: &Machine,
    project: &Path,
    targets: &[Target],
    settings: &LspSettings,
    declared: &[DeclaredServer],
) -> Vec<Plan> {
    let mut plans = Vec::new();
    for (language, _) in probeable(targets).into_iter().filter(|_| settings.enabled) {
        let choice = choose(machine, project, language, declared).await;
        plans.push(choice::describe(language, choice.as_ref()));
    }
    plans
}

/// The report before consent. Reads nothing.
pub fn unprobed(targets: &[Target], settings: &LspSettings, declared: &[DeclaredServer]) -> Report {
    let reason = if settings.enabled { NOT_PROBED } else { DISABLED };
    let stacks = probeable(targets).into_iter().map(|(language, _)| {
        let mut report = StackReport::unavailable(language.stack, reason);
        agent::judge(&mut report, agent::declaration(language, declared), None);
        report
    });
    let mut report = Report::of(stacks.collect(), reason);
    if !settings.enabled {
        report.features.iter_mut().for_each(|row| row.status = Status::Disabled);
        let answers = report.stacks.iter_mut().flat_map(|stack| &mut stack.features);
        answers.for_each(|answer| answer.status = Status::Disabled);
    }
    report
}

/// Without [`CONSENT`], or once cancelled, this is [`unprobed`]. `project` is a real path.
pub async fn probe(
    machine: &Machine,
    consent: &Consent,
    project: &Path,
    targets: &[Target],
    settings: &LspSettings,
    declared: &[DeclaredServer],
    cancel: &CancellationToken,
) -> Report {
    if settings.enabled && consent.covers(CONSENT) {
        let patience = Patience::new(settings.timeout_ms);
        let prober = Prober { machine, consent, project, patience };
        let turns = Semaphore::new(SERVERS_AT_ONCE);
        let probes = probeable(targets)
            .into_iter()
            .map(|(language, target)| probe_stack(&prober, &turns, language, target, declared));
        if let Some(stacks) = cancel.run_until_cancelled(join_all(probes)).await {
            return Report::of(stacks, "no stack here has a language server");
        }
    }
    unprobed(targets, settings, declared)
}

async fn probe_stack(
    prober: &Prober<'_>,
    turns: &Semaphore,
    language: &'static Language,
    target: &Target,
    declared: &[DeclaredServer],
) -> StackReport {
    let Prober { machine, project, .. } = *prober;
    let _turn = turns.acquire().await;
    let mut report = match choose(machine, project, language, declared).await {
        None => StackReport {
            install: Some(language.install),
            ..StackReport::unavailable(language.stack, "no language server is installed")
        },
        Some(choice) => match sample::choose(project, language, target) {
            None => {
                StackReport::unavailable(language.stack, "there is no source file to ask about")
            }
            Some(sample) => prober.probe(language, choice, &sample).await,
        },
    };
    let declaration = agent::declaration(language, declared);
    // Only a name that Remit knows is looked up: the declaration may be the project's.
    let known = language.servers.iter().find(|it| declaration.map(agent::command) == Some(it.name));
    let is_installed = match known {
        Some(server) => Some(machine.find(server.name, project).await.is_some()),
        None => None,
    };
    agent::judge(&mut report, declaration, is_installed);
    report
}

async fn choose(
    machine: &Machine,
    project: &Path,
    language: &Language,
    declared: &[DeclaredServer],
) -> Option<Choice> {
    let enabled = agent::declaration(language, declared).filter(|it| it.enabled);
    choice::choose(machine, project, language, enabled.map(agent::command)).await
}

fn probeable(targets: &[Target]) -> Vec<(&'static Language, &Target)> {
    targets.iter().filter_map(|target| Some((Language::of(target.stack)?, target))).collect()
}

/// What `docs/allowed-commands.md` lists.
#[cfg(any(test, feature = "test-support"))]
pub mod listed {
    pub use super::servers::{CACHES, OFFLINE, Server};

    /// Each with its stack.
    pub fn servers() -> impl Iterator<Item = (&'static str, &'static Server)> {
        let all = super::languages::LANGUAGES.iter();
        all.flat_map(|language| language.servers.iter().map(|&server| (language.stack, server)))
    }
}
