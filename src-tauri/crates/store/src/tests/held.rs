//! Another program has the file open, as sync clients and virus scanners do.

use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

use super::*;

const SHARING_NOTHING: u32 = 0;
const SHARING_READS: u32 = 1;

fn hold(file: &Path, sharing: u32) -> fs::File {
    fs::OpenOptions::new().write(true).share_mode(sharing).open(file).unwrap()
}

/// Holds the file while `work` begins, writes `change` to it, and lets go.
fn held_briefly<T>(file: &Path, sharing: u32, change: &str, work: impl FnOnce() -> T) -> T {
    let mut held = hold(file, sharing);
    thread::scope(|scope| {
        scope.spawn(move || {
            thread::sleep(Duration::from_millis(300));
            held.write_all(change.as_bytes()).unwrap();
        });
        work()
    })
}

#[test]
fn reading_and_saving_wait_for_it_to_let_go() {
    for sharing in [SHARING_NOTHING, SHARING_READS] {
        let (_folder, project) = project();
        let file = project.context_file();
        project.save(&clean("old"), None).unwrap();

        let stored = held_briefly(&file, sharing, "", || project.read()).unwrap();
        held_briefly(&file, sharing, "", || project.save(&clean("new"), stored.as_ref())).unwrap();
        assert_eq!(on_disk(&project), "new");

        held_briefly(&file, sharing, "", || write_private(&file, b"private")).unwrap();
        assert_eq!(on_disk(&project), "private");
    }
}

#[test]
fn a_change_that_it_makes_meanwhile_is_not_saved_over() {
    for sharing in [SHARING_NOTHING, SHARING_READS] {
        let (_folder, project) = project();
        let stored = project.save(&clean("old"), None).unwrap();
        let save = || project.save(&clean("new"), Some(&stored));

        let error = held_briefly(&project.context_file(), sharing, "theirs", save).err().unwrap();

        assert_eq!((error.kind, &*on_disk(&project)), (ErrorKind::ChangedOnDisk, "theirs"));
    }
}

#[test]
fn if_it_never_lets_go_the_message_names_it_and_the_file_is_whole() {
    for sharing in [SHARING_NOTHING, SHARING_READS] {
        let (folder, project) = project();
        let stored = project.save(&clean("old"), None).unwrap();
        let held = hold(&project.context_file(), sharing);

        let error = project.save(&clean("new"), Some(&stored)).err().unwrap();

        drop(held);
        assert!(error.message.contains("sync client"), "{error}");
        assert_eq!(on_disk(&project), "old");
        assert_eq!(names_in(&folder.path().join(FOLDER)), [FILE]);
        project.save(&clean("new"), Some(&stored)).unwrap();
    }
}
