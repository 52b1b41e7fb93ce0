//! The system's own dialogs for choosing a path. Each gives `None` if the user cancels.

use std::path::PathBuf;

use remit_model::{Error, ErrorKind, Result};
use rfd::{AsyncFileDialog, FileHandle};
use tauri::WebviewWindow;

pub(super) async fn folder(window: &WebviewWindow, title: &str) -> Result<Option<PathBuf>> {
    ask(window, title, AsyncFileDialog::pick_folder).await
}

pub(super) async fn file(window: &WebviewWindow, title: &str) -> Result<Option<PathBuf>> {
    ask(window, title, AsyncFileDialog::pick_file).await
}

/// The dialog must be made on the main thread, and awaited off it.
pub(super) async fn ask<Answer>(
    window: &WebviewWindow,
    title: &str,
    show: impl FnOnce(AsyncFileDialog) -> Answer + Send + 'static,
) -> Result<Option<PathBuf>>
where
    Answer: Future<Output = Option<FileHandle>> + Send + 'static,
{
    let (send, receive) = tokio::sync::oneshot::channel();
    let (parent, title) = (window.clone(), title.to_owned());
    let _ = window.run_on_main_thread(move || {
        let _ = send.send(show(AsyncFileDialog::new().set_title(title).set_parent(&parent)));
    });
    let answer =
        receive.await.map_err(|_| Error::new(ErrorKind::Io, "The picker could not be opened."))?;
    Ok(answer.await.map(|chosen| chosen.path().to_owned()))
}
