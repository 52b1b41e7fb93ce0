//! Saving a copy of something where the user chooses.

use std::path::PathBuf;

use remit_core::export::Standing;
use remit_core::review::Version;
use remit_core::scrub::Scrubbed;
use remit_core::{Error, ErrorKind, Result, store};
use tauri::WebviewWindow;

use super::State;
use crate::state::Reply;

/// Gives the file's path, or null if the user cancels.
#[tauri::command]
pub async fn export_review(state: State<'_>, window: WebviewWindow, version: Version) -> Reply {
    let exported = async {
        let page = state.with_review(|review| review.export(version, Standing::default()))?;
        save_as(window, &format!("agent-access-review-{}.html", remit_core::today()), &page).await
    };
    state.reply(exported.await)
}

/// The place comes from the system's dialog, never from the page.
pub(super) async fn save_as(
    window: WebviewWindow,
    name: &str,
    text: &Scrubbed,
) -> Result<Option<PathBuf>> {
    let (send, receive) = tokio::sync::oneshot::channel();
    let (parent, name) = (window.clone(), name.to_owned());
    let _ = window.run_on_main_thread(move || {
        let dialog =
            rfd::AsyncFileDialog::new().set_title("Export").set_file_name(name).set_parent(&parent);
        let dialog = dirs::document_dir()
            .or_else(dirs::home_dir)
            .into_iter()
            .fold(dialog, rfd::AsyncFileDialog::set_directory);
        let _ = send.send(dialog.save_file());
    });
    let dialog = receive
        .await
        .map_err(|_| Error::new(ErrorKind::Io, "The file dialog could not be opened."))?;
    let Some(file) = dialog.await else { return Ok(None) };
    store::export(file.path(), text)?;
    Ok(Some(file.path().to_owned()))
}
