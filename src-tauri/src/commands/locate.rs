//! "Locate it myself". The path comes from the system's picker, never from the page.

use std::collections::BTreeMap;

use remit_model::{Error, Result};
use remit_session::settings::AppSettings;
use tauri::WebviewWindow;

use super::{State, picker};
use crate::state::Reply;

/// Each CLI that the user has located, with its file.
#[tauri::command]
pub(crate) async fn located_clis(state: State<'_>) -> Reply {
    let programs = state.preferences.get().programs;
    let own = programs.iter().filter(|_| !state.is_sample());
    state.reply(Ok(BTreeMap::from_iter(own.map(|(cli, located)| (cli, located.file())))))
}

#[tauri::command]
pub(crate) async fn locate_cli(state: State<'_>, window: WebviewWindow, cli: String) -> Reply {
    let located = async {
        // The name goes into the title of a dialog that the user trusts.
        if !remit_model::platforms().any(|platform| platform.cli == Some(&cli)) {
            return Err(Error::bad_input("Remit runs no program of that name."));
        }
        let title = format!("Choose the {cli} program");
        let Some(file) = picker::file(&window, &title).await? else { return Ok(()) };
        let located = remit_discovery::check_located(&cli, &file, &state.project()?)?;
        change(&state, |settings| drop(settings.programs.insert(cli.clone(), located.clone())))
    };
    state.reply(located.await)
}

#[tauri::command]
pub(crate) async fn forget_cli(state: State<'_>, cli: String) -> Reply {
    state.reply(change(&state, |settings| drop(settings.programs.remove(&cli))))
}

fn change(state: &State<'_>, change: impl Fn(&mut AppSettings)) -> Result<()> {
    let trouble = state.preferences.change(change);
    state.machine.use_located(state.preferences.get().programs);
    trouble.map_or(Ok(()), Err)
}
