//! Starting, choosing a folder and quitting.

use std::path::{Path, PathBuf};

use remit_core::posture::Platform;
use remit_core::review::ReviewView;
use remit_core::{Error, ErrorKind, Result, probes};
use serde_json::json;
use tauri::ipc::Channel;
use tauri::{AppHandle, WebviewWindow};

use super::State;
use crate::state::Reply;

/// Opens the folder given as an argument, unless one is open already.
#[tauri::command]
pub async fn launch(state: State<'_>, close_requests: Channel<()>) -> Reply {
    state.send_close_requests_to(close_requests);
    let argument = std::env::args_os().nth(1).filter(|_| state.project().is_err());
    let problem = argument.and_then(|folder| state.open_folder(Path::new(&folder)).err());
    let platforms: Vec<&Platform> = probes::platforms().chain([&Platform::OTHER]).collect();
    state.reply(Ok(
        json!({ "platforms": platforms, "review": view(&state).ok(), "problem": problem }),
    ))
}

/// Null if the user cancels.
#[tauri::command]
pub async fn choose_folder(state: State<'_>, window: WebviewWindow) -> Reply {
    let opened = async {
        let Some(folder) = pick_folder(window).await? else { return Ok(None) };
        state.open_folder(&folder)?;
        view(&state).map(Some)
    };
    state.reply(opened.await)
}

#[tauri::command]
pub async fn quit(app: AppHandle) {
    app.exit(0);
}

fn view(state: &State<'_>) -> Result<ReviewView> {
    state.with_review(|review| Ok(review.view()))
}

/// The dialog must be made on the main thread, and awaited off it.
async fn pick_folder(window: WebviewWindow) -> Result<Option<PathBuf>> {
    let (send, receive) = tokio::sync::oneshot::channel();
    let parent = window.clone();
    let _ = window.run_on_main_thread(move || {
        let dialog = rfd::AsyncFileDialog::new()
            .set_title("Choose the project’s folder")
            .set_parent(&parent);
        let _ = send.send(dialog.pick_folder());
    });
    let dialog = receive
        .await
        .map_err(|_| Error::new(ErrorKind::Io, "The folder picker could not be opened."))?;
    Ok(dialog.await.map(|folder| folder.path().to_owned()))
}
