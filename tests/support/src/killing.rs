//! Killing a writer midway: a test runs itself again as a child, and does the write there.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::names_in;

pub const PROJECT: &str = "REMIT_TEST_PROJECT";

/// Runs this test again in a shell that `set_up` has rigged, with the project's folder as
/// the temporary and the home folder.
pub fn run_in_child(shell: &[&str], set_up: &str, project: &Path) -> Output {
    let test = std::thread::current().name().unwrap().to_owned();
    let script = format!(r#"{set_up}; exec "$0" --exact --include-ignored --nocapture {test}"#);
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", &script]).arg(std::env::current_exe().unwrap());
    command.envs([PROJECT, "TMPDIR", "HOME"].map(|name| (name, project))).output().unwrap()
}

/// The kernel ends the child in the middle of the write that passes 64 KiB.
pub fn kill_in_child(project: &Path) {
    let child = run_in_child(&["bash"], "ulimit -c 0 -f 64", project);
    assert_eq!(child.status.signal(), Some(rustix::process::Signal::XFSZ.as_raw()), "{child:?}");
}

/// `None` in the parent.
pub fn folder_of_child() -> Option<PathBuf> {
    std::env::var_os(PROJECT).map(PathBuf::from)
}

/// Every file at any depth, by its path from the folder.
pub fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for name in names_in(folder) {
        if folder.join(&name).is_dir() {
            files.extend(files_in(&folder.join(&name)).iter().map(|it| format!("{name}/{it}")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}
