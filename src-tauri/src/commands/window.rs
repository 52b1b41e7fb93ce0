//! Starting, quitting, the menus and the text size.

use std::env;
use std::path::PathBuf;

use remit_model::Platform;
use remit_store::opening::project_meant_by;
use serde_json::{Value, json};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, WebviewWindow};

use super::{State, folder};
use crate::state::Reply;
use crate::{geometry, menu};

/// Opens the folder given as an argument, unless one is open already.
#[tauri::command]
pub(crate) async fn launch(
    state: State<'_>,
    window: WebviewWindow,
    events: Channel<Value>,
) -> Reply {
    state.send_events_to(events);
    let argument = path_argument().filter(|_| state.project().is_err());
    let open = |path: PathBuf| project_meant_by(&path).map(|project| state.open(project));
    let problem = argument.and_then(|path| open(path).err());
    let platforms: Vec<&Platform> = remit_model::platforms().chain([&Platform::OTHER]).collect();
    state.reply(Ok(json!({
        "platforms": platforms,
        "opened": folder::opened(&state, &window).ok(),
        "problem": problem,
        "shortcuts": menu::shortcuts(),
        "text_size": state.preferences.get().text_size(),
    })))
}

/// An AppImage's launcher changes the working directory, and leaves the user's in OWD.
fn path_argument() -> Option<PathBuf> {
    let from = env::var_os("APPIMAGE").and(env::var_os("OWD")).unwrap_or_default();
    Some(PathBuf::from(from).join(env::args_os().nth(1)?))
}

#[tauri::command]
pub(crate) async fn quit(app: AppHandle) {
    geometry::remember(&app);
    app.exit(0);
}

/// Not async, so that calls take effect in the order in which they were made.
#[tauri::command]
pub(crate) fn enable_actions(window: WebviewWindow, ids: Vec<String>) {
    if let Err(error) = menu::enable_only(window.app_handle(), &ids) {
        tracing::warn!(%error, "the menus were not updated");
    }
}

/// Not async, for the same reason.
#[tauri::command]
pub(crate) fn set_text_size(state: State<'_>, percent: u32) {
    state.preferences.change(|settings| settings.set_text_size(percent));
}
