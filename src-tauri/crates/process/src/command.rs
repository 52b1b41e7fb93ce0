//! What holds for every program that Remit starts.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use process_wrap::tokio::CommandWrap;
use tokio::process::Command;

use super::appimage;

#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// With no input, terminal or console window, and none of an AppImage's variables.
#[expect(clippy::disallowed_methods, reason = "this is the one place")]
pub(super) fn new(file: &Path) -> CommandWrap {
    let mut wrapped = CommandWrap::with_new(file, |command| {
        command.current_dir(neutral_folder()).stdin(Stdio::null());
        change_env(command, &appimage::corrections());
    });
    #[cfg(unix)]
    wrapped.wrap(process_wrap::tokio::ProcessSession);
    #[cfg(windows)]
    wrapped.wrap(process_wrap::tokio::CreationFlags(CREATE_NO_WINDOW));
    wrapped
}

/// `None` removes a variable.
pub(super) fn change_env(command: &mut Command, changes: &[(impl AsRef<OsStr>, Option<OsString>)]) {
    for (name, value) in changes {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
}

/// CLIs read settings from their working directory and its parents. Only an administrator can
/// plant any here, unlike in the temporary folder.
fn neutral_folder() -> PathBuf {
    let system = std::env::var_os("SystemRoot").filter(|_| cfg!(windows));
    system.map_or_else(|| PathBuf::from("/"), PathBuf::from)
}
