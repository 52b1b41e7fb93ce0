//! The capability scan. One scan serves every view, until the window asks for another.

use std::sync::Mutex;

use remit_model::{Error, ErrorKind, Result};
use remit_process::Consent;
use remit_scan::{CancellationToken, OwnEdit, Scan, lsp};
use remit_session::SharedReport;
use remit_session::settings::FolderSettings;
use remit_store::{ClaudeHome, Project};
use serde_json::json;
use tauri::WebviewWindow;

use super::State;
use super::export::save_as;
use crate::lock::lock;
use crate::state::Reply;

#[derive(Default)]
pub(crate) struct LatestScan(Mutex<Option<Held>>);

type Latest<'a> = tauri::State<'a, LatestScan>;

struct Held {
    project: Project,
    scan: Scan,
    /// What the consent dialog showed. One answer starts it once.
    offered: Option<Vec<lsp::Plan>>,
    probe: CancellationToken,
}

/// A probe does not outlive its scan.
impl Drop for Held {
    fn drop(&mut self) {
        self.probe.cancel();
    }
}

impl LatestScan {
    /// Only if it is the open folder's.
    fn with<T>(&self, state: &State<'_>, work: impl FnOnce(&mut Held) -> Result<T>) -> Result<T> {
        let project = state.project()?;
        let mut held = lock(&self.0);
        let held = held.as_mut().filter(|held| held.project.folder() == project.folder());
        work(held.ok_or_else(|| Error::bad_input("This folder has not been scanned yet."))?)
    }
}

/// `trouble` is why the commands that the user entered could not be read.
#[tauri::command]
pub(crate) async fn scan_project(state: State<'_>, latest: Latest<'_>) -> Reply {
    let scanned = async {
        let (project, machine) = (state.project()?, state.project_machine());
        // The sample sees nothing of this computer, and remembers nothing on it.
        let (home, own) = if state.is_sample() {
            let entered = latest.with(&state, |held| Ok(held.scan.own_commands.clone()));
            (ClaudeHome::default(), Ok(entered.unwrap_or_default()))
        } else {
            let kept = FolderSettings::read(&state.project_settings(), &project);
            (ClaudeHome::from_environment(), kept.map(|kept| kept.commands))
        };
        let scan =
            remit_scan::scan(&project, &machine, &home, own.as_deref().unwrap_or_default()).await;
        if state.project()?.folder() != project.folder() {
            return Err(Error::bad_input("Another folder was opened during the scan."));
        }
        let reply = json!({ "scan": scan, "trouble": own.err() });
        let probe = CancellationToken::new();
        *lock(&latest.0) = Some(Held { project, scan, offered: None, probe });
        Ok(reply)
    };
    state.reply(scanned.await)
}

#[tauri::command]
pub(crate) async fn edit_own_commands(
    state: State<'_>,
    latest: Latest<'_>,
    edit: OwnEdit,
) -> Reply {
    let (scrubber, is_sample) = (state.project_machine().scrubber(), state.is_sample());
    state.reply(latest.with(&state, |held| {
        let mut commands = edit.applied(&held.scan.own_commands, &scrubber)?;
        if !is_sample {
            // Another window may have entered some since the scan.
            let kept = FolderSettings::change(&state.project_settings(), &held.project, |kept| {
                kept.commands = edit.applied(&kept.commands, &scrubber).unwrap_or(commands);
            })?;
            commands = kept.commands;
        }
        held.scan.set_own_commands(&commands);
        Ok(held.scan.clone())
    }))
}

/// What a probe would start. Starts nothing.
#[tauri::command]
pub(crate) async fn language_server_plans(state: State<'_>, latest: Latest<'_>) -> Reply {
    let planned = async {
        let scan = latest.with(&state, |held| Ok(held.scan.clone()))?;
        let plans = scan.language_server_plans(&state.project_machine()).await;
        latest.with(&state, |held| Ok(held.offered.insert(plans).clone()))
    };
    state.reply(planned.await)
}

/// `agreed` is the user's answer to the plans. Null if the probe is cancelled.
#[tauri::command]
pub(crate) async fn probe_language_servers(
    state: State<'_>,
    latest: Latest<'_>,
    agreed: bool,
) -> Reply {
    let probed = async {
        let (machine, cancel) = (state.project_machine(), CancellationToken::new());
        let (mut scan, offered) = latest.with(&state, |held| {
            let offered = held.offered.take().filter(|_| agreed).ok_or_else(|| {
                Error::new(ErrorKind::NoConsent, "You have not agreed to start language servers.")
            })?;
            std::mem::replace(&mut held.probe, cancel.clone()).cancel();
            Ok((held.scan.clone(), offered))
        })?;
        if scan.language_server_plans(&machine).await != offered {
            let message = "Nothing was started: the servers have changed since you were asked.";
            return Err(Error::new(ErrorKind::NoConsent, message).hint("Probe them again."));
        }
        scan.probe_language_servers(&machine, &Consent::given_for([lsp::CONSENT]), &cancel).await;
        latest.with(&state, |held| {
            if cancel.is_cancelled() {
                return Ok(None);
            }
            // They may have been edited meanwhile.
            scan.set_own_commands(&held.scan.own_commands);
            held.scan = scan.clone();
            Ok(Some(scan))
        })
    };
    state.reply(probed.await)
}

/// Whichever folder it is of.
#[tauri::command]
pub(crate) async fn cancel_probe(state: State<'_>, latest: Latest<'_>) -> Reply {
    lock(&latest.0).iter().for_each(|held| held.probe.cancel());
    state.reply(Ok(()))
}

#[tauri::command]
pub(crate) async fn capability_report(state: State<'_>, latest: Latest<'_>) -> Reply {
    state.reply(report(&state, &latest).map(|SharedReport { text, secrets, is_anonymized }| {
        json!({ "text": text.as_str(), "secrets": secrets, "is_anonymized": is_anonymized })
    }))
}

/// Gives the file's path, or null if the user cancels.
#[tauri::command]
pub(crate) async fn export_capabilities(
    state: State<'_>,
    latest: Latest<'_>,
    window: WebviewWindow,
) -> Reply {
    let name = format!("capabilities-{}.md", remit_store::today());
    state.reply(async { save_as(window, &name, &report(&state, &latest)?.text).await }.await)
}

fn report(state: &State<'_>, latest: &LatestScan) -> Result<SharedReport> {
    let scan = latest.with(state, |held| Ok(held.scan.clone()))?;
    state.with_session(|review| review.capability_report(&scan))
}
