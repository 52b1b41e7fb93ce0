#[cfg(windows)]
mod held;
#[cfg(unix)]
mod interrupted;
mod leftovers;

use std::fs;
use std::path::Path;

use remit_model::ErrorKind;
use remit_scrub::{Scrubbed, Scrubber};
use remit_test_support::names_in;

use super::*;

fn project() -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

fn clean(text: &str) -> Scrubbed {
    Scrubber::default().scrub(text).unwrap()
}

fn on_disk(project: &Project) -> String {
    fs::read_to_string(project.context_file()).unwrap()
}

#[test]
fn reading_creates_nothing_and_saving_only_the_file() {
    let (folder, project) = project();
    assert!(project.read().unwrap().is_none());
    assert!(names_in(folder.path()).is_empty());

    let first = project.save(&clean("one"), None).unwrap();
    project.save(&clean("two"), Some(&first)).unwrap();

    assert_eq!(on_disk(&project), "two");
    assert_eq!(names_in(&folder.path().join(FOLDER)), [FILE]);
}

#[test]
fn never_saves_over_a_change_made_since_reading() {
    let (folder, project) = project();
    let mine = project.save(&clean("mine"), None).unwrap();
    fs::write(project.context_file(), "theirs").unwrap();

    for previous in [Some(&mine), None] {
        let error = project.save(&clean("new"), previous).err().unwrap();
        assert_eq!(error.kind, ErrorKind::ChangedOnDisk);
    }
    assert_eq!(on_disk(&project), "theirs");
    assert_eq!(names_in(&folder.path().join(FOLDER)), [FILE]);
}

#[test]
fn a_failed_first_save_leaves_no_folder() {
    let (folder, project) = project();
    assert!(project.save(&clean("new"), Some(&Stored(b"gone".to_vec()))).is_err());
    let too_large = project.save(&clean(&"a ".repeat(LARGEST_CONTEXT_FILE)), None).err().unwrap();
    assert!(too_large.message.contains("256 KiB"), "{too_large}");
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn a_read_only_file_stays() {
    let (_folder, project) = project();
    let stored = project.save(&clean("old"), None).unwrap();
    let mut permissions = fs::metadata(project.context_file()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.context_file(), permissions).unwrap();

    assert!(
        project.save(&clean("new"), Some(&stored)).err().unwrap().message.contains("read-only")
    );
    assert_eq!(on_disk(&project), "old");
}

#[cfg(unix)]
#[test]
fn keeps_the_files_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let (_folder, project) = project();
    let stored = project.save(&clean("old"), None).unwrap();
    fs::set_permissions(project.context_file(), fs::Permissions::from_mode(0o640)).unwrap();
    project.save(&clean("new"), Some(&stored)).unwrap();
    assert_eq!(fs::metadata(project.context_file()).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn does_not_follow_a_link_out_of_the_project() {
    let (folder, project) = project();
    let elsewhere = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), folder.path().join(FOLDER)).unwrap();

    assert!(project.read().err().unwrap().message.contains("leads out of the project"));
    assert!(project.save(&clean("new"), None).is_err());
    assert!(names_in(elsewhere.path()).is_empty());

    let agreed = project.following_links().unwrap();
    let stored = agreed.save(&clean("new"), None).unwrap();
    assert_eq!(names_in(elsewhere.path()), [FILE]);

    // The answer was about that place, not about wherever the link leads later.
    let third = tempfile::tempdir().unwrap();
    fs::remove_file(folder.path().join(FOLDER)).unwrap();
    std::os::unix::fs::symlink(third.path(), folder.path().join(FOLDER)).unwrap();
    assert_eq!(agreed.save(&clean("x"), Some(&stored)).err().unwrap().kind, ErrorKind::OutsideLink);
}

#[test]
fn decodes_marked_text_and_names_the_line_of_other_bytes() {
    let utf16: Vec<u8> = "\u{feff}Köln".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf16).unwrap(), "Köln");
    assert_eq!(decode("\u{feff}Köln".as_bytes()).unwrap(), "Köln");
    assert!(decode(b"a\nK\xf6ln").unwrap_err().message.starts_with("Line 2 "));
    assert!(decode(b"a\n\n\0").unwrap_err().message.starts_with("Line 3 "));
}
