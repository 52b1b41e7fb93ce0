//! Discovery. The commands say what to do; results arrive over the channel.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::future::try_join_all;
use remit_discovery::Discovery;
use remit_process::{Consent, Machine};
use serde_json::Value;
use tauri::ipc::Channel;

use super::State;
use crate::state::Reply;

/// Changes within this time go out as one message.
const BATCH: Duration = Duration::from_millis(60);

#[tauri::command]
pub(crate) async fn offers(state: State<'_>) -> Reply {
    let offers = async {
        let memory = state.with_session(|review| Ok(review.memory()))?;
        Ok(remit_discovery::offers(&state.project_machine(), &state.project()?, &memory).await)
    };
    state.reply(offers.await)
}

/// `clis` is the user's answer to the consent dialog.
#[tauri::command]
pub(crate) async fn start_discovery(
    state: State<'_>,
    clis: Vec<String>,
    reports: Channel<Value>,
) -> Reply {
    let begun = async {
        let discovery = state.new_discovery(Consent::given_for(clis))?;
        tauri::async_runtime::spawn(forward(
            Arc::downgrade(&discovery),
            state.project_machine(),
            reports,
        ));
        try_join_all(discovery.surveys().iter().map(|survey| survey.begin())).await.map(drop)
    };
    state.reply(begun.await)
}

#[tauri::command]
pub(crate) async fn pick_logins(state: State<'_>, cli: String, names: Vec<String>) -> Reply {
    state.reply(async { state.discovery()?.survey(&cli)?.pick_logins(&names).await }.await)
}

#[tauri::command]
pub(crate) async fn read_roles(state: State<'_>, cli: String, keys: Vec<String>) -> Reply {
    let read = async {
        let survey = state.discovery()?.survey(&cli)?;
        survey.read_roles(&keys).await?;
        state.remember_logins(&survey.report().environments)
    };
    state.reply(read.await)
}

/// With `choose`, it stops at the logins even where Remit would know which to pick.
#[tauri::command]
pub(crate) async fn check_again(state: State<'_>, cli: String, choose: Option<bool>) -> Reply {
    let restarted = async {
        let survey = state.restart_survey(&cli)?;
        if choose != Some(true) {
            return survey.begin().await;
        }
        survey.find_logins().await;
        Ok(())
    };
    state.reply(restarted.await)
}

/// "Not this client's": drops what the CLI found, and picks none of its logins.
#[tauri::command]
pub(crate) async fn leave_out_logins(state: State<'_>, cli: String) -> Reply {
    let left_out = async {
        let survey = state.restart_survey(&cli)?;
        survey.find_logins().await;
        survey.pick_logins(&[]).await
    };
    state.reply(left_out.await)
}

#[tauri::command]
pub(crate) async fn cancel_discovery(state: State<'_>) -> Reply {
    state.reply(state.discovery().map(|discovery| discovery.cancel()))
}

#[tauri::command]
pub(crate) async fn diagnostics(state: State<'_>) -> Reply {
    let report = state.discovery().and_then(|discovery| discovery.diagnostics());
    state.reply(report.map(|text| text.as_str().to_owned()))
}

/// Sends the reports whenever they change, until the discovery is dropped.
async fn forward(discovery: Weak<Discovery>, machine: Machine, channel: Channel<Value>) {
    let Some(mut changes) = discovery.upgrade().map(|discovery| discovery.changes()) else {
        return;
    };
    while let Some(reports) = discovery.upgrade().map(|discovery| discovery.reports()) {
        if channel.send(machine.scrubber().hide_secrets(&reports)).is_err() {
            return;
        }
        tokio::time::sleep(BATCH).await;
        if changes.changed().await.is_err() {
            return;
        }
    }
}
