use std::fs;

use remit_store::{Project, Settings, Variables, remove_noted_leftovers, write_private};
use remit_test_support::killing::{files_in, folder_of_child, kill_in_child};
use remit_test_support::names_in;

use crate::CLAUDE_CODE;
use crate::connection::{Computer, connect, disconnect, remove_leftovers};

fn computer() -> Computer {
    Computer::simulated(Variables::Given(Default::default()), Settings::default())
}

#[test]
fn a_killed_connect_leaves_no_copy_of_the_agents_settings() {
    if let Some(folder) = folder_of_child() {
        return connect(CLAUDE_CODE, &Project::open(&folder).unwrap(), &computer()).unwrap();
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

    // Opening the project needs no note, and nor does connecting again.
    let clearings: [fn(&Project); 2] = [remove_leftovers, |project| {
        connect(CLAUDE_CODE, project, &computer()).unwrap();
        disconnect(CLAUDE_CODE, project, &computer()).unwrap();
    }];
    for clear in clearings {
        kill_in_child(project.folder());
        assert_eq!(names_in(&agent).len(), 2);
        clear(&project);
        assert_eq!(names_in(&agent), ["settings.local.json"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), settings);
    }
}
