//! Saving a copy of something where the user chooses.

use std::path::PathBuf;

use remit_guard::Enforcement;
use remit_model::{Error, Result};
use remit_scrub::Scrubbed;
use remit_session::Version;
use remit_session::export::Standing;
use tauri::{Manager, WebviewWindow};

use super::{State, guard, picker};
use crate::state::{AppState, Reply};

/// Gives the file's path, or null if the user cancels.
#[tauri::command]
pub(crate) async fn export_review(
    state: State<'_>,
    window: WebviewWindow,
    version: Version,
) -> Reply {
    let exported = async {
        let (is_on, is_sample) = (guard::status(&state)? == Enforcement::On, state.is_sample());
        let page = state.with_session(|review| {
            review.look_again();
            let is_enforced = is_on && review.has_usable_file();
            review.export(version, Standing { is_enforced, is_sample })
        })?;
        let name = format!("agent-access-review-{}.html", remit_store::today());
        let file = save_as(window, &name, &page).await?;
        state.exported.lock().await.clone_from(&file);
        Ok(file)
    };
    state.reply(exported.await)
}

/// Opens the page that was last exported, and no other.
#[tauri::command]
pub(crate) async fn open_export(state: State<'_>) -> Reply {
    let opened = async {
        let file = state.exported.lock().await.clone();
        let file = file.ok_or_else(|| Error::bad_input("Export the review first."))?;
        state.machine.open_page(&file, state.project()?.folder()).await
    };
    state.reply(opened.await)
}

#[tauri::command]
pub(crate) async fn presentation(state: State<'_>, version: Version) -> Reply {
    state.reply(state.with_session(|review| {
        review.look_again();
        review.presentation(version)
    }))
}

/// The place comes from the system's dialog, never from the page. The sample saves only to its own
/// temporary folder.
pub(super) async fn save_as(
    window: WebviewWindow,
    name: &str,
    text: &Scrubbed,
) -> Result<Option<PathBuf>> {
    let (state, name) = (window.state::<AppState>(), name.to_owned());
    let file = if state.is_sample() {
        Some(state.project()?.folder().join(name))
    } else {
        let folder = dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default();
        picker::ask(&window, "Export", |dialog| {
            dialog.set_directory(folder).set_file_name(name).save_file()
        })
        .await?
    };
    file.iter().try_for_each(|file| remit_store::export(file, text))?;
    Ok(file)
}
