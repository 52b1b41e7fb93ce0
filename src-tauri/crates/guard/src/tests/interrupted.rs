use std::fs;
use std::path::Path;

use remit_store::{Project, remove_noted_leftovers, write_private};
use remit_test_support::killing::{files_in, folder_of_child, kill_in_child};
use remit_test_support::names_in;

use crate::CLAUDE_CODE;

#[test]
fn a_killed_enforce_switch_leaves_no_copy_of_the_agents_settings() {
    if let Some(folder) = folder_of_child() {
        return CLAUDE_CODE
            .install(&Project::open(&folder).unwrap(), Path::new("/usr/bin/remit"))
            .unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let project = Project::open(folder.path()).unwrap();
    let agent = folder.path().join(".claude");
    let file = agent.join("settings.local.json");
    let settings = format!(r#"{{"env": {{"A": "{}"}}}}"#, "a".repeat(100_000));
    write_private(&file, settings.as_bytes()).unwrap();
    let before = files_in(project.folder());
    kill_in_child(project.folder());
    assert!(files_in(project.folder()).iter().any(|it| it.contains("/.remit-saving-")));
    remove_noted_leftovers(project.folder());
    assert_eq!(files_in(project.folder()), before);

    // Opening the project needs no note, and nor does using the switch again.
    let clearings: [fn(&Project); 2] = [
        |project| CLAUDE_CODE.remove_leftovers(project),
        |project| {
            CLAUDE_CODE.install(project, Path::new("/usr/bin/remit")).unwrap();
            CLAUDE_CODE.uninstall(project).unwrap();
        },
    ];
    for clear in clearings {
        kill_in_child(project.folder());
        assert_eq!(names_in(&agent).len(), 2);
        clear(&project);
        assert_eq!(names_in(&agent), ["settings.local.json"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), settings);
    }
}
