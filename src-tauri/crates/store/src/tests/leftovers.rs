//! Telling leftovers from what is in use, by each system's own locks.

use remit_test_support::folder_with;

use super::*;
use crate::write::TemporaryFile;

const DRAFT: [(&str, &str); 3] = [
    ("remit-draft-Ab12Cd/.remit-lock", ""),
    ("remit-draft-Ab12Cd/environment-context.md", "draft"),
    ("remit-draft-Ab12Cd/below/file", ""),
];

#[test]
fn leftovers_go_and_what_is_in_use_stays() {
    let (temp, out) = (folder_with(&DRAFT), tempfile::tempdir().unwrap());
    let in_use = PrivateFolder::for_language_server(temp.path()).unwrap();
    assert_eq!(names_in(temp.path()).len(), 1, "making a folder clears those beside it");
    let mut under_way = TemporaryFile::write(out.path(), 0o600, None, b"new").unwrap();
    fs::write(out.path().join(".remit-saving-Ab12Cd"), "half").unwrap();
    fs::write(temp.path().join("remit-saving-Ab12Cd"), out.path().to_str().unwrap()).unwrap();

    remove_noted_leftovers(temp.path());

    assert!(in_use.path().exists());
    drop(in_use);
    assert_eq!(names_in(temp.path()), [""; 0]);
    under_way.rename(&out.path().join("map.html"), false).unwrap();
    assert_eq!(names_in(out.path()), ["map.html"]);
    assert_eq!(fs::read(out.path().join("map.html")).unwrap(), b"new");
}

#[cfg(windows)]
#[test]
fn a_copy_that_an_editor_holds_goes_at_a_later_start() {
    use std::os::windows::fs::OpenOptionsExt;
    let temp = folder_with(&DRAFT);
    let copy = temp.path().join(DRAFT[1].0);
    let held = fs::OpenOptions::new().read(true).share_mode(0).open(&copy).unwrap();
    remove_noted_leftovers(temp.path());
    drop(held);
    assert!(copy.exists());

    remove_noted_leftovers(temp.path());

    assert_eq!(names_in(temp.path()), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_leftover_folder_is_not_followed() {
    let (temp, outside) = (folder_with(&DRAFT), folder_with(&[("kept", "")]));
    let link = temp.path().join("remit-draft-Ab12Cd/link");
    std::os::unix::fs::symlink(outside.path(), link).unwrap();

    remove_noted_leftovers(temp.path());

    assert_eq!(names_in(temp.path()), [""; 0]);
    assert_eq!(names_in(outside.path()), ["kept"]);
}

#[cfg(unix)]
#[test]
fn another_users_folders_and_notes_are_left_alone() {
    let (temp, out) = (folder_with(&DRAFT), folder_with(&[(".remit-saving-Ab12Cd", "")]));
    fs::write(temp.path().join("remit-saving-Ab12Cd"), out.path().to_str().unwrap()).unwrap();
    for name in names_in(temp.path()) {
        if std::os::unix::fs::chown(temp.path().join(name), Some(65534), None).is_err() {
            // Only root can give a file away. To everyone else, root is another user.
            let is_own = crate::leftovers::is_own;
            return assert_eq!(is_own(Path::new("/")), rustix::process::geteuid().is_root());
        }
    }

    remove_noted_leftovers(temp.path());

    assert!(temp.path().join(DRAFT[1].0).exists());
    assert_eq!((names_in(temp.path()).len(), names_in(out.path()).len()), (2, 1));
}
