use super::*;
use crate::diff::DiffKind;

#[test]
fn edited_text_becomes_the_draft_and_can_be_undone() {
    let (_folder, mut review) = opened(Some(&TYPED.replace('\n', "\r\n")));
    // A text box hands back bare line feeds.
    let typed = TYPED.replace("maker", "System Customizer") + "\nA new note.\n";
    review.retype(&typed).unwrap();
    assert_eq!(review.view().rows[1].role, "System Customizer");
    let difference = review.draft_text().unwrap().difference.unwrap();
    let changed =
        difference.iter().filter(|line| [DiffKind::Added, DiffKind::Removed].contains(&line.kind));
    assert_eq!(
        changed.map(|line| line.text.trim()).collect::<Vec<_>>(),
        ["+ ROLE: maker", "+ ROLE: System Customizer", "", "A new note."]
    );

    review.undo();
    assert!(!review.has_unsaved_changes());
    review.retype(&typed).unwrap();
    review.edit(Edit::SetOwner { text: "ops".into() }).unwrap();
    review.save().unwrap();
    assert_eq!(on_disk(&review), typed.replace("integration team", "ops").replace('\n', "\r\n"));
}

#[test]
fn text_that_cannot_be_a_context_file_is_refused_with_its_cause() {
    let cases = [
        (format!("{} ours\n", "<".repeat(7)), "conflict marker"),
        (FORMAT_1.replace("format 1", "format 9"), "newer version"),
        ("a\0".to_owned(), "not UTF-8 text"),
        (" ".repeat(remit_store::LARGEST_CONTEXT_FILE + 1), "256 KiB"),
    ];
    let (_folder, mut review) = opened(Some(TYPED));
    for (text, cause) in cases {
        assert!(review.check_text(&text)[0].contains(cause));
        assert!(review.retype(&text).unwrap_err().message.contains(cause));
        assert!(!review.has_unsaved_changes());
    }
}

#[test]
fn the_editors_copy_is_scrubbed_private_and_removed() {
    let (run, token) = (random_run(40), jwt(&json!({"aud": "x"})));
    let (_folder, mut review) = opened(Some(&format!("{TYPED}\n{run}\n")));
    assert!(review.hand_over().is_err(), "the copy would lose what the file already holds");
    review.allow_redaction(&run);
    let copy = review.hand_over().unwrap();
    assert_eq!(fs::read_to_string(&copy).unwrap(), format!("{TYPED}\n{REDACTED}\n"));
    assert!(!copy.starts_with(review.project.folder()) && review.has_unsaved_changes());
    #[cfg(unix)]
    for path in [&copy, copy.parent().unwrap()] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
    assert!(review.take_back().unwrap_err().message.contains("has not changed"));

    fs::write(&copy, b"\xff").unwrap();
    assert!(review.take_back().is_err() && copy.exists(), "kept for mending");
    fs::write(&copy, format!("{TYPED}\n{token}\n")).unwrap();
    review.take_back().unwrap();
    assert!(!copy.parent().unwrap().exists());
    assert_eq!(review.save().unwrap_err().kind, ErrorKind::Secret);

    review.undo();
    let copy = review.hand_over().unwrap();
    fs::write(&copy, fs::read_to_string(&copy).unwrap() + "More.\n").unwrap();
    review.take_back().unwrap();
    assert_eq!(review.view().findings[0].run, Some(run), "still the user's to judge");

    let copy = review.hand_over().unwrap();
    drop(review);
    assert!(!copy.exists());
}

#[test]
fn a_refresh_outlives_an_edit_of_the_text() {
    let (_folder, mut review) = drafted();
    review.save().unwrap();
    let findings =
        ["fab-dev", "fab-uat"].map(|name| Environment::example(name, Access::Read)).into();
    review.compare(DiscoveryResult { findings, ..DiscoveryResult::default() });
    review.retype(&format!("A note.\n\n{}", review.preview())).unwrap();
    assert!(review.save().unwrap_err().message.contains("2 changes"));

    let changes = review.view().refresh.unwrap().changes.iter().map(|change| change.key).collect();
    review.edit(Edit::Decide { changes, accept: Some(true) }).unwrap();
    review.save().unwrap();
    let file = on_disk(&review);
    assert!(
        file.starts_with("A note.") && file.contains("fab-uat") && !file.contains("deploy code"),
        "{file}"
    );
}
