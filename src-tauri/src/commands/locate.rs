//! "Locate it myself". The path comes from the system's picker, never from the page.

use std::collections::BTreeMap;

use remit_model::Error;
use remit_session::settings::AppSettings;
use tauri::WebviewWindow;

use crate::picker;
use crate::reply::{Masked, Reply, THIS_COMPUTER};
use crate::state::{AppState, State};

/// Each CLI that the user has located, with its file.
#[tauri::command]
pub(super) async fn located_clis(state: State<'_>) -> Reply<BTreeMap<String, String>> {
    if state.workspace()?.is_sample {
        return Ok(Masked(BTreeMap::new()));
    }
    let programs = state.preferences.get().programs.into_iter();
    Ok(Masked(programs.map(|(cli, located)| (cli, located.file().to_owned())).collect()))
}

#[tauri::command]
pub(super) async fn locate_cli(state: State<'_>, window: WebviewWindow, cli: String) -> Reply<()> {
    // The name goes into the title of a dialog that the user trusts.
    if !remit_model::platforms().any(|platform| platform.cli == Some(&cli)) {
        return Err(Error::bad_input("Remit runs no program of that name.").into());
    }
    let title = format!("Choose the {cli} program");
    let Some(file) = picker::file(&window, &title).await? else { return Ok(Masked(())) };
    let located =
        remit_process::Located::checked(&cli, &file, state.workspace()?.project.folder())?;
    change(&state, |settings| drop(settings.programs.insert(cli.clone(), located.clone())))
}

#[tauri::command]
pub(super) async fn forget_cli(state: State<'_>, cli: String) -> Reply<()> {
    change(&state, |settings| drop(settings.programs.remove(&cli)))
}

fn change(state: &AppState, change: impl Fn(&mut AppSettings)) -> Reply<()> {
    let trouble = state.preferences.change(change);
    THIS_COMPUTER.use_located(state.preferences.get().programs);
    trouble.map_or(Ok(Masked(())), |error| Err(error.into()))
}
