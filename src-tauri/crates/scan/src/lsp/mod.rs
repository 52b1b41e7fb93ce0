//! Asking real language servers what they can do for a project.
//!
//! For each stack, Remit picks an installed server and one source file, sets up a workspace in
//! which the server cannot run the project's code, and interviews it about that file.

mod agent;
mod client;
mod connection;
mod features;
mod installed;
mod interview;
mod languages;
mod model;
mod positions;
mod servers;
mod source_file;
mod sources;
mod stack;
mod workspace;

use std::path::Path;

use futures_util::future::join_all;
use interview::TimeLimits;
use model::LspReport;
pub use model::{Feature, FeatureResult, FeatureSummary, LspStatus, Plan, StackReport};
/// The tick that lets language servers start, as [`Consent`] names it.
pub use remit_process::LANGUAGE_SERVERS as CONSENT;
use remit_process::{Consent, Machine};
pub(super) use sources::{StackSources, sources_by_stack};
use stack::StackProber;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::inventory::Inventory;

/// More would slow one another past their timeouts.
const SERVERS_AT_ONCE: usize = 3;

/// What [`probe`] would start. Starts no server itself.
pub(super) async fn plan(
    machine: &Machine,
    project: &Path,
    stacks: &[StackSources],
    inventory: &Inventory,
) -> Vec<Plan> {
    let mut plans = Vec::new();
    if inventory.lsp_settings.enabled {
        for StackSources { language, .. } in stacks {
            let declared = agent::declaration(language, &inventory.language_servers);
            let server = installed::choose(machine, project, language, declared).await;
            plans.push(installed::describe(language, server.as_ref()));
        }
    }
    plans
}

/// The report before consent. Reads nothing.
pub(super) fn unprobed(stacks: &[StackSources], inventory: &Inventory) -> LspReport {
    let is_enabled = inventory.lsp_settings.enabled;
    let reason = if is_enabled { "not probed" } else { "lsp.enabled is false" };
    let stacks = stacks.iter().map(|StackSources { language, .. }| {
        let mut report = StackReport::unavailable(language.stack, reason);
        let declared = agent::declaration(language, &inventory.language_servers);
        agent::note_usability(&mut report, declared, None);
        report
    });
    let mut report = LspReport::of(stacks.collect(), reason);
    if !is_enabled {
        report.features.iter_mut().for_each(|summary| summary.status = LspStatus::Disabled);
        let results = report.stacks.iter_mut().flat_map(|stack| &mut stack.features);
        results.for_each(|result| result.status = LspStatus::Disabled);
    }
    report
}

/// Without [`CONSENT`], or once cancelled, this is [`unprobed`]. `project` is a real path.
pub(super) async fn probe(
    machine: &Machine,
    consent: &Consent,
    project: &Path,
    stacks: &[StackSources],
    inventory: &Inventory,
    cancel: &CancellationToken,
) -> LspReport {
    if inventory.lsp_settings.enabled && consent.covers(CONSENT) {
        let limits = TimeLimits::new(inventory.lsp_settings.timeout_ms);
        let prober = StackProber { machine, consent, project, limits };
        let turns = Semaphore::new(SERVERS_AT_ONCE);
        let probes = stacks.iter().map(|sources| async {
            let _turn = turns.acquire().await;
            prober.probe(sources, &inventory.language_servers).await
        });
        if let Some(reports) = cancel.run_until_cancelled(join_all(probes)).await {
            return LspReport::of(reports, "no stack here has a language server");
        }
    }
    unprobed(stacks, inventory)
}

/// What `docs/allowed-commands.md` lists.
pub mod listed {
    pub use super::servers::{CACHES, OFFLINE, Server};

    /// Each with its stack.
    pub fn servers() -> impl Iterator<Item = (&'static str, &'static Server)> {
        let all = super::languages::LANGUAGES.iter();
        all.flat_map(|language| language.servers.iter().map(|&server| (language.stack, server)))
    }
}
