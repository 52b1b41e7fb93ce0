//! Signing in, and the links that lead out of Remit. No command here takes an address.

use std::sync::Arc;

use remit_discovery::SignInPrompt;
use remit_process::Confirmation;
use tauri::ipc::Channel;

use crate::folder::Workspace;
use crate::reply::{Masked, Reply, reply};
use crate::state::State;

/// `command` is the line that the user confirmed. Replies once the sign-in has ended, with whether it
/// succeeded rather than being cancelled. The CLI is then checked again, over discovery's channel.
///
/// `prompts` alone is not masked. The user needs the whole link, and a long one looks like a secret.
#[tauri::command]
pub(super) async fn sign_in(
    state: State<'_>,
    cli: String,
    login: Option<String>,
    command: String,
    prompts: Channel<SignInPrompt>,
) -> Reply<bool> {
    let confirmation = Confirmation::given_for(command);
    let discovery = state.with_folder(|folder| folder.discovery())?;
    let sign_in = discovery.prepare_sign_in(&cli, login.as_deref(), &confirmation)?;
    let show = move |prompt| drop(prompts.send(prompt));
    let Some(kept) = sign_in.run(confirmation, show).await? else { return Ok(Masked(false)) };

    let survey = state.with_folder(|folder| {
        // These logins were not picked for a folder that was opened in the meantime.
        let is_same = folder.discovery().is_ok_and(|now| Arc::ptr_eq(&now, &discovery));
        is_same.then(|| folder.restart_survey(&cli)).transpose()
    })?;
    if let Some(survey) = survey {
        tauri::async_runtime::spawn(async move { survey.resume(&kept).await });
    }
    Ok(Masked(true))
}

#[tauri::command]
pub(super) async fn cancel_sign_in(state: State<'_>, cli: String) -> Reply<()> {
    state.reply(|folder| folder.discovery()?.survey(&cli).map(|survey| survey.cancel_sign_in()))
}

#[tauri::command]
pub(super) async fn open_sign_in_page(state: State<'_>, cli: String) -> Reply<()> {
    let link = state.with_folder(|folder| folder.discovery()?.survey(&cli)?.sign_in_link())?;
    let Workspace { machine, project, .. } = state.workspace()?;
    reply(machine.open_link(&link, project.folder()).await)
}

#[tauri::command]
pub(super) async fn open_install_page(state: State<'_>, cli: String) -> Reply<()> {
    let Workspace { machine, project, .. } = state.workspace()?;
    reply(machine.open_link(&remit_discovery::install_page(&cli)?, project.folder()).await)
}
