//! Letting Remit search the whole computer for a fake CLI, without finding a real one.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::built;
use crate::sandbox::{Sandbox, quoted};

/// Remit searches these before any installer's own folder.
const SYSTEM_FOLDERS: &[&str] = &[
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/snap/bin",
    "/run/current-system/sw/bin",
    "/usr/bin",
    "/bin",
];

/// Runs `remit discover` for one CLI, with the search no longer pinned to the sandbox.
///
/// If this computer has that CLI, Remit runs in a mount namespace in which it is covered up. Where
/// that is not possible the command fails, so the real CLI never starts.
pub fn discover_unpinned(sandbox: &Sandbox, cli: &str) -> Output {
    sandbox.remove_env("REMIT_CLI_PATH");
    let candidates = SYSTEM_FOLDERS.iter().map(|folder| Path::new(folder).join(cli));
    let covers: String = candidates
        .filter(|file| file.exists())
        .map(|file| format!("mount --bind /dev/null {} && ", quoted(file.display())))
        .collect();
    let mut command = Command::new("env");
    if !covers.is_empty() {
        let cover_and_run = format!("{covers}exec \"$@\"");
        command.args(["unshare", "--map-root-user", "--mount", "sh", "-c", &cover_and_run, "sh"]);
    }
    command.arg(built("remit")).args(["discover", "--yes", "--json", "--only", cli]);
    command.env_clear().envs(sandbox.env()).current_dir(sandbox.project()).stdin(Stdio::null());
    command.output().expect("start remit")
}
