//! Opening and closing a project. The page says where to take it from, and never names a path.

use remit_model::{Error, Result};
use remit_session::settings::{AppSettings, RecentFolder};
use remit_store::Project;
use remit_store::opening::project_meant_by;
use serde_json::{Value, json};
use tauri::{Manager, WebviewWindow};

use super::{State, picker};
use crate::menu;
use crate::state::Reply;

/// Null if the user cancels.
#[tauri::command]
pub(crate) async fn choose_folder(state: State<'_>, window: WebviewWindow) -> Reply {
    let chosen = async {
        let Some(path) = picker::folder(&window, "Choose the project’s folder").await? else {
            return Ok(None);
        };
        open(&state, &window, project_meant_by(&path)).map(Some)
    };
    state.reply(chosen.await)
}

#[tauri::command]
pub(crate) async fn open_recent(state: State<'_>, window: WebviewWindow, id: String) -> Reply {
    let recent = state.preferences.get().recent_folders().into_iter().find(|it| it.id == id);
    let project = recent
        .ok_or_else(|| Error::bad_input("That folder is no longer among the recent ones."))
        .and_then(|recent| {
            Project::open(&recent.path).map_err(|error| {
                error.hint("If it has moved, choose it again. If it is on a drive, connect that.")
            })
        });
    state.reply(open(&state, &window, project))
}

#[tauri::command]
pub(crate) async fn open_dropped(state: State<'_>, window: WebviewWindow) -> Reply {
    state.reply(open(&state, &window, state.take_dropped()))
}

#[tauri::command]
pub(crate) async fn open_sample(state: State<'_>, window: WebviewWindow) -> Reply {
    state.reply(state.open_sample().and_then(|()| opened(&state, &window)))
}

#[tauri::command]
pub(crate) async fn close_folder(state: State<'_>, window: WebviewWindow) -> Reply {
    state.close();
    set_title(&state, &window, false);
    state.reply(Ok(()))
}

#[tauri::command]
pub(crate) async fn set_presenting(
    state: State<'_>,
    window: WebviewWindow,
    is_presenting: bool,
) -> Reply {
    set_title(&state, &window, is_presenting);
    state.reply(Ok(()))
}

/// For the start screen alone: they name other clients.
#[tauri::command]
pub(crate) async fn recent_folders(state: State<'_>) -> Reply {
    let listed = |folder: RecentFolder| json!({"is_gone": !folder.path.is_dir(), "folder": folder});
    let folders = Vec::from_iter(state.preferences.get().recent_folders().into_iter().map(listed));
    state.reply(Ok(json!({ "folders": folders, "trouble": state.preferences.trouble() })))
}

/// Without an id, all of them.
#[tauri::command]
pub(crate) async fn forget_recent(
    state: State<'_>,
    window: WebviewWindow,
    id: Option<String>,
) -> Reply {
    state.preferences.change(|settings: &mut AppSettings| match &id {
        Some(id) => settings.remove_recent(id),
        None => settings.clear_recent(),
    });
    update_menu(&window);
    state.reply(Ok(()))
}

fn open(state: &State<'_>, window: &WebviewWindow, project: Result<Project>) -> Result<Value> {
    state.open(project?);
    opened(state, window)
}

/// Brings the title and the menu into line with the open project, and describes it to the page.
pub(super) fn opened(state: &State<'_>, window: &WebviewWindow) -> Result<Value> {
    let (view, is_sample) = (state.with_session(|review| Ok(review.view()))?, state.is_sample());
    set_title(state, window, false);
    update_menu(window);
    Ok(json!({ "review": view, "is_sample": is_sample }))
}

/// A folder is often named after the client, whom a presentation may anonymize.
fn set_title(state: &State<'_>, window: &WebviewWindow, is_presenting: bool) {
    let title = match state.project() {
        Ok(_) if state.is_sample() => "Sample engagement — Remit".to_owned(),
        Ok(project) if !is_presenting => format!("{} — Remit", project.name()),
        _ => "Remit".to_owned(),
    };
    let _ = window.set_title(&title);
}

fn update_menu(window: &WebviewWindow) {
    if let Err(error) = menu::list_recent(window.app_handle()) {
        tracing::warn!(%error, "the recent folders were not listed");
    }
}
