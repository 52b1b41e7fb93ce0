//! Writes that the system stops midway.

use remit_test_support::killing::{
    PROJECT, files_in, folder_of_child, kill_in_child, run_in_child,
};

use super::*;
use crate::write::TemporaryFile;

fn project_of_child() -> Option<Project> {
    folder_of_child().map(|folder| Project::open(&folder).unwrap())
}

fn large() -> Scrubbed {
    clean(&"new words ".repeat(20_000))
}

/// Kills a writer, and checks that the next start leaves the files that there were before.
#[track_caller]
fn check_next_start_clears(project: &Project) {
    let before = files_in(project.folder());
    kill_in_child(project.folder());
    assert!(files_in(project.folder()).iter().any(|it| it.contains("/.remit-saving-")));
    remove_noted_leftovers(project.folder());
    assert_eq!(files_in(project.folder()), before);
}

fn is_the_child() -> bool {
    let Some(project) = project_of_child() else { return false };
    let saved = project.save(&large(), project.read().unwrap().as_ref());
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
    kill_in_child(project.folder());
    assert_eq!((on_disk(&project), names_in(&folder.path().join(FOLDER)).len()), ("old".into(), 2));

    project.save(&clean("next"), Some(&stored)).unwrap();
    assert_eq!(names_in(&folder.path().join(FOLDER)), [FILE]);
}

#[test]
fn the_next_start_clears_a_killed_save() {
    if is_the_child() {
        return;
    }
    check_next_start_clears(&project().1);
}

#[test]
fn the_next_start_clears_a_killed_export() {
    if let Some(project) = project_of_child() {
        return export(&project.folder().join("out/map.html"), &large()).unwrap();
    }
    let (folder, project) = project();
    fs::create_dir(folder.path().join("out")).unwrap();
    check_next_start_clears(&project);
}

#[test]
fn the_next_start_clears_a_killed_write_of_remits_own_files() {
    if let Some(project) = project_of_child() {
        return write_private(&project.folder().join("own/a.json"), &[b' '; 100_000]).unwrap();
    }
    check_next_start_clears(&project().1);
}

#[test]
fn the_next_start_clears_a_killed_copy_of_the_hooks_program() {
    if let Some(project) = project_of_child() {
        let folder = project.folder();
        return copy_executable(&folder.join("remit"), &folder.join("bin/remit")).unwrap();
    }
    let (folder, project) = project();
    fs::write(folder.path().join("remit"), vec![0; 100_000]).unwrap();
    check_next_start_clears(&project);
}

#[test]
fn the_next_start_clears_private_folders_but_not_those_in_use() {
    if let Some(project) = project_of_child() {
        let (_folder, copy) = PrivateFolder::with_draft(&clean("draft")).unwrap();
        let sample = PrivateFolder::for_sample().unwrap();
        let (_folder, query) = PrivateFolder::with_query("<fetch/>").unwrap();
        let server = PrivateFolder::for_language_server(project.folder()).unwrap();
        // As another window's start would.
        remove_leftovers();
        assert!([&*copy, sample.path(), &*query, server.path()].iter().all(|it| it.exists()));
        project.save(&large(), None).unwrap();
        return;
    }
    let (folder, project) = project();
    check_next_start_clears(&project);
    assert_eq!(names_in(folder.path()), [FOLDER]);
}

#[test]
fn a_write_under_way_and_files_of_others_are_left_alone() {
    let others = [
        (".ravenclaude/.remit-saving-notes.txt", ""),
        (".ravenclaude/.remit-saving-Folder/a", ""),
        ("remit-draft-backup/environment-context.md", ""),
        ("remit-saving-plan.md", ""),
        ("linked/.remit-lock", ""),
        ("linked/.remit-saving-Ab12Cd", ""),
    ];
    let (folder, outside) =
        (remit_test_support::folder_with(&others), remit_test_support::folder_with(&others));
    let project = Project::open(folder.path()).unwrap();
    for link in ["remit-draft-Ab12Cd", ".ravenclaude/.remit-saving-Ab12Cd"] {
        std::os::unix::fs::symlink(outside.path().join("linked"), folder.path().join(link))
            .unwrap();
    }
    let mut under_way =
        TemporaryFile::write(&folder.path().join(FOLDER), 0o600, None, b"new").unwrap();
    let before = files_in(folder.path());

    remove_noted_leftovers(folder.path());
    project.remove_leftovers();

    assert_eq!(files_in(folder.path()), before);
    under_way.rename(&project.context_file(), true).unwrap();
    assert_eq!(on_disk(&project), "new");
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
    let child = run_in_child(
        &["unshare", "--mount", "--map-root-user", "bash"],
        &small_disk,
        project.folder(),
    );
    let printed = String::from_utf8_lossy(&child.stdout);
    assert!(printed.contains(&format!(r#"the disk is full. / old / ["{FILE}"]"#)), "{child:?}");
}
