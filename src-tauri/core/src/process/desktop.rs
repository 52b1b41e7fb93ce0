//! Handing a file to the user's own program for it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::{Child, Command};

use super::Machine;
use super::child::neutral_folder;
use crate::{Error, ErrorKind, Result};

/// For Windows, macOS and Linux. Markdown often has no program of its own on Windows, and Notepad
/// is always there.
pub(crate) const EDITORS: [(&str, &[&str]); 3] =
    [("notepad", &[]), ("open", &["-t"]), ("xdg-open", &[])];
pub(crate) const BROWSERS: [(&str, &[&str]); 3] =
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
        let mut opener = spawn(&opener, options, file, &self.path_for_child(project).await).ok()?;
        let Ok(status) = tokio::time::timeout(TIME_TO_FAIL, opener.wait()).await else {
            return Some(());
        };
        status.ok()?.success().then_some(())
    }
}

#[expect(clippy::disallowed_methods, reason = "the one program that may outlive Remit")]
fn spawn(opener: &Path, options: &[&str], file: &Path, path: &OsStr) -> io::Result<Child> {
    let mut command = Command::new(opener);
    command.args(options).arg(file).current_dir(neutral_folder()).env("PATH", path);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    command.process_group(0);
    command.spawn()
}
