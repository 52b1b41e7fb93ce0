use super::*;
use crate::diff::DiffKind;

#[test]
fn edited_text_becomes_the_draft_and_can_be_undone() {
    let (_folder, mut session) = opened(Some(&TYPED.replace('\n', "\r\n")));
    // A text box hands back bare line feeds.
    let typed = TYPED.replace("maker", "System Customizer") + "\nA new note.\n";
    session.retype(&typed).unwrap();
    assert_eq!(session.view().rows[1].role, "System Customizer");
    let difference = session.draft_text().unwrap().difference.unwrap();
    let changed =
        difference.iter().filter(|line| [DiffKind::Added, DiffKind::Removed].contains(&line.kind));
    assert_eq!(
        changed.map(|line| line.text.trim()).collect::<Vec<_>>(),
        ["+ ROLE: maker", "+ ROLE: System Customizer", "", "A new note."]
    );

    session.undo();
    assert!(!session.has_unsaved_changes());
    session.retype(&typed).unwrap();
    session.edit(Edit::SetOwner { text: "ops".into() }).unwrap();
    session.save().unwrap();
    assert_eq!(on_disk(&session), typed.replace("integration team", "ops").replace('\n', "\r\n"));
}

#[test]
fn text_that_cannot_be_a_context_file_is_refused_with_its_cause() {
    let cases = [
        (format!("{} ours\n", "<".repeat(7)), "conflict marker"),
        (FORMAT_1.replace("format 1", "format 9"), "newer version"),
        ("a\0".to_owned(), "not UTF-8 text"),
        (" ".repeat(remit_store::LARGEST_CONTEXT_FILE + 1), "256 KiB"),
    ];
    let (_folder, mut session) = opened(Some(TYPED));
    for (text, cause) in cases {
        assert!(session.check_text(&text)[0].contains(cause));
        assert!(session.retype(&text).unwrap_err().message.contains(cause));
        assert!(!session.has_unsaved_changes());
    }
}

#[test]
fn the_editors_copy_is_scrubbed_private_and_removed() {
    let (run, token) = (random_run(40), jwt(&json!({"aud": "x"})));
    let (_folder, mut session) = opened(Some(&format!("{TYPED}\n{run}\n")));
    assert!(session.hand_over().is_err(), "the copy would lose what the file already holds");
    session.allow_redaction(&run);
    let copy = session.hand_over().unwrap();
    assert_eq!(fs::read_to_string(&copy).unwrap(), format!("{TYPED}\n{REDACTED}\n"));
    assert!(!copy.starts_with(session.project.folder()) && session.has_unsaved_changes());
    #[cfg(unix)]
    for path in [&copy, copy.parent().unwrap()] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
    assert!(session.take_back().unwrap_err().message.contains("has not changed"));

    fs::write(&copy, b"\xff").unwrap();
    assert!(session.take_back().is_err() && copy.exists(), "kept for mending");
    fs::write(&copy, format!("{TYPED}\n{token}\n")).unwrap();
    session.take_back().unwrap();
    assert!(!copy.parent().unwrap().exists());
    assert_eq!(session.save().unwrap_err().kind, ErrorKind::Secret);

    session.undo();
    let copy = session.hand_over().unwrap();
    fs::write(&copy, fs::read_to_string(&copy).unwrap() + "More.\n").unwrap();
    session.take_back().unwrap();
    assert_eq!(session.view().findings[0].run, Some(run), "still the user's to judge");

    let copy = session.hand_over().unwrap();
    drop(session);
    assert!(!copy.exists());
}

#[test]
fn a_refresh_outlives_an_edit_of_the_text() {
    let (_folder, mut session) = drafted();
    session.save().unwrap();
    let findings =
        ["fab-dev", "fab-uat"].map(|name| Environment::example(name, Access::Read)).into();
    session.compare(DiscoveryResult { findings, ..DiscoveryResult::default() });
    session.retype(&format!("A note.\n\n{}", session.preview())).unwrap();
    assert!(session.save().unwrap_err().message.contains("2 changes"));

    let changes = session.view().refresh.unwrap().changes.iter().map(|change| change.key).collect();
    session.edit(Edit::Decide { changes, accept: Some(true) }).unwrap();
    session.save().unwrap();
    let file = on_disk(&session);
    assert!(
        file.starts_with("A note.") && file.contains("fab-uat") && !file.contains("deploy code"),
        "{file}"
    );
}

#[test]
fn a_never_that_is_typed_reaches_the_draft_and_can_be_undone() {
    let (_folder, mut session) = drafted();
    let never = |session: &Session| session.view().rows[0].never.len();
    world::rewrite(&mut session, |text| text.replace("secrets\n", "secrets\n  - Never: delete\n"));
    assert_eq!(never(&session), 1);
    session.undo();
    assert_eq!(never(&session), 0);
}
