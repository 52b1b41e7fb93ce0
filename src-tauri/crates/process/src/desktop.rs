//! Handing a file to the user's own program for it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::ChildWrapper;
use remit_model::{Error, ErrorKind, Result};

use super::{Machine, command};

/// For Windows, macOS and Linux. Markdown often has no program of its own on Windows, and Notepad
/// is always there.
pub const EDITORS: [(&str, &[&str]); 3] = [("notepad", &[]), ("open", &["-t"]), ("xdg-open", &[])];
pub const BROWSERS: [(&str, &[&str]); 3] =
    [("rundll32", &["url.dll,FileProtocolHandler"]), ("open", &[]), ("xdg-open", &[])];
const SYSTEM: usize = if cfg!(windows) {
    0
} else if cfg!(target_os = "macos") {
    1
} else {
    2
};
const EDITOR: (&str, &[&str]) = EDITORS[SYSTEM];
const BROWSER: (&str, &[&str]) = BROWSERS[SYSTEM];
/// An opener that finds no program gives up sooner than this. One that did may stay for hours.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);

impl Machine {
    pub async fn open_in_editor(&self, file: &Path, project: &Path) -> Result<()> {
        self.open_with(EDITOR, file, project).await.ok_or_else(|| {
            Error::new(ErrorKind::Io, "No editor for text files could be opened.")
                .hint("You can edit the text here instead.")
        })
    }

    pub async fn open_page(&self, file: &Path, project: &Path) -> Result<()> {
        self.open_with(BROWSER, file, project).await.ok_or_else(|| {
            Error::new(ErrorKind::Io, "No browser could be opened.")
                .hint("Open the file from its folder.")
        })
    }

    /// What it starts is the user's program: Remit neither waits for it nor ends it.
    async fn open_with(
        &self,
        (name, options): (&str, &[&str]),
        file: &Path,
        project: &Path,
    ) -> Option<()> {
        let opener = self.find(name, project).await?;
        let path = self.search_path().await.for_child(project);
        let mut opener = spawn(&opener, options, file, &path).ok()?;
        let Ok(status) = tokio::time::timeout(TIME_TO_FAIL, opener.inner_mut().wait()).await else {
            return Some(());
        };
        status.ok()?.success().then_some(())
    }
}

fn spawn(
    opener: &Path,
    options: &[&str],
    file: &Path,
    path: &OsStr,
) -> io::Result<Box<dyn ChildWrapper>> {
    let mut wrapped = command::new(opener);
    let command = wrapped.command_mut();
    command.args(options).arg(file).env("PATH", path);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    wrapped.spawn()
}
