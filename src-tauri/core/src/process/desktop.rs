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

/// Markdown often has no program of its own on Windows, and Notepad is always there.
const EDITOR: (&str, &[&str]) = if cfg!(windows) {
    ("notepad", &[])
} else if cfg!(target_os = "macos") {
    ("open", &["-t"])
} else {
    ("xdg-open", &[])
};
/// An opener that finds no editor gives up sooner than this. One that did may stay for hours.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);

impl Machine {
    /// The editor is the user's program: Remit neither waits for it nor ends it.
    pub async fn open_in_editor(&self, file: &Path, project: &Path) -> Result<()> {
        let no_editor = || {
            Error::new(ErrorKind::Io, "No editor for text files could be opened.")
                .hint("You can edit the text here instead.")
        };
        let (name, options) = EDITOR;
        let opener = self.find(name, project).await.ok_or_else(no_editor)?;
        let path = self.path_for_child(project).await;
        let mut opener = spawn(&opener, options, file, &path).map_err(|_| no_editor())?;
        match tokio::time::timeout(TIME_TO_FAIL, opener.wait()).await {
            Ok(status) if !status.as_ref().is_ok_and(|status| status.success()) => Err(no_editor()),
            _ => Ok(()),
        }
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
