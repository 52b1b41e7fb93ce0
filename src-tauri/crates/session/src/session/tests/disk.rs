use super::*;

/// The user has changed the owner, and then the file on disk becomes `theirs`.
fn overtaken_by(theirs: &str) -> (tempfile::TempDir, Session) {
    let (folder, mut review) = opened(Some(TYPED));
    review.edit(Edit::SetOwner { text: "ops".into() }).unwrap();
    fs::write(review.project.context_file(), theirs).unwrap();
    review.look_again();
    assert_eq!(review.save().unwrap_err().kind, ErrorKind::ChangedOnDisk);
    assert!(review.resolve(Resolution::Overwrite).is_err(), "nobody was asked yet");
    assert_eq!(on_disk(&review), theirs);
    (folder, review)
}

#[test]
fn edits_to_other_lines_can_both_be_kept() {
    let theirs = TYPED.replace("weekdays only", "never on Fridays");
    let (_folder, mut review) = overtaken_by(&theirs);
    let change = review.outside_change().unwrap();
    assert!(
        change.can_keep_both && change.difference.iter().any(|line| line.text.contains("Fridays"))
    );

    review.resolve(Resolution::KeepBoth).unwrap();
    assert_eq!(on_disk(&review), theirs, "back for review, not yet saved");
    review.save().unwrap();
    assert_eq!(on_disk(&review), theirs.replace("integration team", "ops"));
}

#[test]
fn overwriting_holds_only_for_the_version_that_was_shown() {
    let (_folder, mut review) = overtaken_by(&TYPED.replace("integration team", "sales"));
    assert!(!review.outside_change().unwrap().can_keep_both);
    assert!(review.resolve(Resolution::KeepBoth).is_err());

    fs::write(review.project.context_file(), "later still").unwrap();
    assert_eq!(review.resolve(Resolution::Overwrite).unwrap_err().kind, ErrorKind::ChangedOnDisk);
    review.outside_change().unwrap();
    review.resolve(Resolution::Overwrite).unwrap();
    assert_eq!(on_disk(&review), TYPED.replace("integration team", "ops"));
}

#[test]
fn a_version_with_conflict_markers_or_a_newer_format_is_never_overwritten() {
    for theirs in [format!("{} ours\n", "<".repeat(7)), FORMAT_1.replace("format 1", "format 2")] {
        let (_folder, mut review) = overtaken_by(&theirs);
        assert!(review.outside_change().is_err() && review.resolve(Resolution::Overwrite).is_err());
        assert_eq!(on_disk(&review), theirs);
    }
}

#[test]
fn without_edits_the_draft_follows_the_disk() {
    let (_folder, mut review) = opened(Some(TYPED));
    fs::write(review.project.context_file(), FORMAT_1).unwrap();
    review.look_again();
    assert_eq!(review.view().owner, "billing squad");
}

#[test]
fn with_edits_what_is_shown_as_saved_still_follows_the_disk() {
    let (_folder, mut review) = overtaken_by(FORMAT_1);
    let view = review.view();
    assert_eq!(
        (&view.owner[..], view.saved.unwrap().owner.as_deref()),
        ("ops", Some("billing squad"))
    );
    let page = review.export(Version::Saved, Default::default()).unwrap();
    assert!(page.as_str().contains("billing squad"));

    fs::write(review.project.context_file(), format!("{} ours\n", "<".repeat(7))).unwrap();
    assert!(review.look_at_disk() && !review.look_at_disk());
    let view = review.view();
    assert!(view.saved.is_none() && view.locked.is_none() && view.owner == "ops");
    assert!(view.unreadable.unwrap().message.contains("conflict marker"));

    fs::remove_file(review.project.context_file()).unwrap();
    review.look_again();
    let standing = crate::export::Standing { is_enforced: true, is_sample: false };
    assert!(review.export(Version::Saved, standing).unwrap().as_str().contains("No, advice only"));
}
