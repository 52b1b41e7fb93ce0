//! The system's own dialogs for choosing a path. Each gives `None` if the user cancels.

use std::path::PathBuf;

use remit_model::{Error, ErrorKind, Result};
use rfd::{AsyncFileDialog, FileHandle};
use tauri::WebviewWindow;

pub(crate) async fn folder(window: &WebviewWindow, title: &str) -> Result<Option<PathBuf>> {
    ask(window, title, AsyncFileDialog::pick_folder).await
}

pub(crate) async fn file(window: &WebviewWindow, title: &str) -> Result<Option<PathBuf>> {
    ask(window, title, AsyncFileDialog::pick_file).await
}

pub(crate) async fn export_file(window: &WebviewWindow, name: String) -> Result<Option<PathBuf>> {
    let folder = dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default();
    ask(window, "Export", |dialog| dialog.set_directory(folder).set_file_name(name).save_file())
        .await
}

/// The dialog must be made on the main thread, and awaited off it.
async fn ask<Choice>(
    window: &WebviewWindow,
    title: &str,
    show: impl FnOnce(AsyncFileDialog) -> Choice + Send + 'static,
) -> Result<Option<PathBuf>>
where
    Choice: Future<Output = Option<FileHandle>> + Send + 'static,
{
    let (send, receive) = tokio::sync::oneshot::channel();
    let (parent, title) = (window.clone(), title.to_owned());
    let _ = window.run_on_main_thread(move || {
        let _ = send.send(show(AsyncFileDialog::new().set_title(title).set_parent(&parent)));
    });
    let choice =
        receive.await.map_err(|_| Error::new(ErrorKind::Io, "The picker could not be opened."))?;
    Ok(choice.await.map(|chosen| chosen.path().to_owned()))
}
