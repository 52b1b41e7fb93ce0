//! Saves that the system stops midway.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use super::*;

const PROJECT: &str = "REMIT_TEST_PROJECT";

/// Runs this test again in a shell that `set_up` has rigged, where it saves a large file.
fn save_in_child(shell: &[&str], set_up: &str, project: &Project) -> Output {
    let test = std::thread::current().name().unwrap().to_owned();
    let script = format!(r#"{set_up}; exec "$0" --exact --include-ignored --nocapture {test}"#);
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", &script]).arg(std::env::current_exe().unwrap());
    command.env(PROJECT, project.folder()).output().unwrap()
}

fn is_the_child() -> bool {
    let Some(folder) = std::env::var_os(PROJECT) else { return false };
    let project = Project::open(folder.as_ref()).unwrap();
    let saved =
        project.save(&clean(&"new words ".repeat(20_000)), project.read().unwrap().as_ref());
    println!(
        "{} / {} / {:?}",
        saved.err().unwrap(),
        on_disk(&project),
        names_in(&project.folder().join(FOLDER))
    );
    true
}

#[test]
fn a_save_that_is_killed_midway_leaves_the_old_file_whole() {
    if is_the_child() {
        return;
    }
    let (folder, project) = project();
    let stored = project.save(&clean("old"), None).unwrap();
    // The kernel ends the process in the middle of the write that passes this limit.
    let child = save_in_child(&["bash"], "ulimit -c 0 -f 64", &project);
    assert_eq!(child.status.signal(), Some(rustix::process::Signal::XFSZ.as_raw()));
    assert_eq!((on_disk(&project), names_in(&folder.path().join(FOLDER)).len()), ("old".into(), 2));

    project.save(&clean("next"), Some(&stored)).unwrap();
    assert_eq!(names_in(&folder.path().join(FOLDER)), [FILE]);
}

#[test]
#[ignore = "mounts a small disk in a user namespace: scripts/test --all"]
fn a_full_disk_leaves_the_old_file_whole() {
    if is_the_child() {
        return;
    }
    let (_folder, project) = project();
    let small_disk = format!(
        "mount -t tmpfs -o size=64k none ${PROJECT} && cd ${PROJECT} && mkdir {FOLDER} && printf old >{FOLDER}/{FILE}"
    );
    let child =
        save_in_child(&["unshare", "--mount", "--map-root-user", "bash"], &small_disk, &project);
    let printed = String::from_utf8_lossy(&child.stdout);
    assert!(printed.contains(&format!(r#"the disk is full. / old / ["{FILE}"]"#)), "{child:?}");
}
