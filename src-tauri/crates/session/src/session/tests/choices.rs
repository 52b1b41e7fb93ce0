//! The draft follows from the file, the picked logins and the user's choices, in any order.

use remit_model::Stage;

use super::world::*;
use super::*;
use crate::draft::ChangeKind;

const AZ: usize = 0;
const GCLOUD: usize = 1;
const DEV: &str = "fabrikam-az-dev";
const UAT: &str = "fabrikam-az-uat";

fn discovered() -> (tempfile::TempDir, Session, World) {
    let ((folder, mut review), mut world) = (opened(None), World::new());
    world.check_all(&mut review, AZ, "fabrikam");
    (folder, review, world)
}

/// Fabrikam's Azure environments are saved, each with a note, and the folder is opened again.
fn saved_before() -> (tempfile::TempDir, Session, World) {
    let (folder, mut review, _) = discovered();
    for name in World::names(AZ, "fabrikam") {
        rewrite(&mut review, |text| with_note_under(&text, &name, &format!("Kim owns {name}.")));
    }
    review.save().unwrap();
    (folder, Session::open(review.project.clone(), Scrubber::default()), World::new())
}

fn edit_row(review: &mut Session, name: &str, edit: EntryEdit) -> Result<()> {
    review.edit(Edit::Row { key: key_of(review, name), edit })
}

fn remove(review: &mut Session, name: &str) {
    review.edit(Edit::RemoveEnvironment { key: key_of(review, name) }).unwrap();
}

fn add_by_hand(review: &mut Session, name: &str, id: &str) -> Result<()> {
    review.edit(Edit::AddEnvironment { name: name.into(), id: id.into(), cli: Some("az".into()) })
}

#[test]
fn nothing_of_a_login_outlasts_it_however_it_was_edited_or_unpicked() {
    let edits: [fn(&mut Session); 4] = [
        |review| rewrite(review, |text| text + "\nA note.\n"),
        |review| rewrite(review, |text| with_note_under(&text, DEV, "Only on weekdays.")),
        |review| rewrite(review, |text| text.replace(&format!("**{DEV}**"), "**fabrikam’s own**")),
        |review| {
            edit_row(review, DEV, EntryEdit::Rename { text: "fabrikam’s own".into() }).unwrap()
        },
    ];
    let ways_out: [fn(&mut World, &mut Session); 4] = [
        |world, review| world.check_all(review, AZ, "contoso"),
        |world, review| world.restart(review, AZ),
        |world, review| world.check(review, AZ, "fabrikam", |_| false),
        |world, review| world.leave_out(review, AZ),
    ];
    for (edit, way_out) in edits.iter().flat_map(|edit| ways_out.iter().map(move |it| (edit, it))) {
        let (_folder, mut review, mut world) = discovered();
        world.check_all(&mut review, GCLOUD, "contoso");
        edit(&mut review);
        let edited = review.preview();
        way_out(&mut world, &mut review);
        let text = review.preview();
        assert!(!text.contains("fabrikam") && text.contains("contoso-gcloud-dev"), "{text}");
        assert_eq!(text.contains("A note."), edited.contains("A note."));

        world.check_all(&mut review, AZ, "fabrikam");
        assert_eq!(review.preview(), edited, "the edits were waiting for their rows");
    }
}

#[test]
fn a_removed_row_stays_out_of_every_later_check_until_it_is_put_back() {
    let removals: [fn(&mut Session); 2] = [
        |review| remove(review, DEV),
        |review| {
            rewrite(review, |text| {
                let [from, to] =
                    [DEV, UAT].map(|name| text.find(&format!("- **{name}**")).unwrap());
                [&text[..from], &text[to..]].concat()
            })
        },
    ];
    for (start, removal) in
        [discovered, saved_before].iter().flat_map(|it| removals.map(|r| (it, r)))
    {
        let (_folder, mut review, mut world) = start();
        let before = review.preview();
        removal(&mut review);
        world.check(&mut review, GCLOUD, "fabrikam", |_| false);
        world.check_all(&mut review, AZ, "fabrikam");
        assert!(!review.preview().contains(DEV) && cards(&review).is_empty());
        assert_eq!(review.memory().ticks.get(&format!("az id-{DEV}")), Some(&false));

        review.edit(Edit::PutBack { key: review.view().removed[0].key }).unwrap();
        let sorted =
            |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(String::from));
        assert_eq!(sorted(&review.preview()), sorted(&before));
    }
}

#[test]
fn what_was_left_out_of_a_save_is_remembered_on_this_computer() {
    let ((_folder, review), settings) = (opened(None), tempfile::tempdir().unwrap());
    let (mut review, mut world) = (reopened(&review, &settings), World::new());
    world.check(&mut review, AZ, "fabrikam", |name| name != UAT);
    world.check(&mut review, GCLOUD, "contoso", |_| false);
    remove(&mut review, DEV);
    review.save().unwrap();
    assert!(review.view().refresh.is_none() && !review.has_unsaved_changes());

    let ticks = reopened(&review, &settings).memory().ticks;
    let left_out = [format!("az id-{DEV}"), format!("az id-{UAT}")];
    let contosos = World::names(GCLOUD, "contoso").map(|name| format!("gcloud id-{name}"));
    assert_eq!(ticks, left_out.into_iter().chain(contosos).map(|key| (key, false)).collect());
}

#[test]
fn a_change_names_its_login_and_does_not_outlast_it() {
    let (_folder, mut review, mut world) = saved_before();
    world.access = Access::Read;
    world.check_all(&mut review, AZ, "fabrikam");
    world.check_all(&mut review, GCLOUD, "contoso");
    let new = cards(&review).pop().unwrap();
    assert_eq!(
        (new.platform, &new.login[..]),
        ("Google Cloud", "contoso login (ann@fabrikam.example)")
    );
    decide_all(&mut review, Some(true));
    rewrite(&mut review, |text| text + "\nA note.\n");
    assert!(review.preview().contains("contoso") && !review.preview().contains("deploy code, "));

    world.restart(&mut review, AZ);
    world.restart(&mut review, GCLOUD);
    let file = on_disk(&review);
    review.save().unwrap();
    assert_eq!(on_disk(&review), file + "\nA note.\n");
}

#[test]
fn a_card_follows_its_row() {
    let (_folder, mut review, mut world) = saved_before();
    world.access = Access::Admin;
    world.check(&mut review, AZ, "fabrikam", |name| name == DEV);
    world.check(&mut review, GCLOUD, "fabrikam", |name| name.ends_with("dev"));
    let states =
        |review: &Session| Vec::from_iter(cards(review).iter().map(|it| (it.kind, it.accepted)));
    decide_all(&mut review, Some(true));
    edit_row(&mut review, DEV, EntryEdit::Rename { text: "Dev".into() }).unwrap();
    assert_eq!(cards(&review)[0].name, "Dev");

    remove(&mut review, "Dev");
    remove(&mut review, "fabrikam-gcloud-dev");
    assert_eq!((states(&review), review.view().removed.len()), (Vec::new(), 2));
    review.undo();
    review.undo();
    assert_eq!(states(&review), [(ChangeKind::Wider, Some(true)), (ChangeKind::New, Some(true))]);
}

#[test]
fn an_entry_that_was_gone_comes_back_with_its_notes_after_an_edit_of_the_text() {
    for name in World::names(AZ, "fabrikam") {
        let (_folder, mut review, mut world) = saved_before();
        let entries = |text: &str| text.split("## Default").next().unwrap().to_owned();
        let file = on_disk(&review);
        world.gone.push(name.clone());
        world.check_all(&mut review, AZ, "fabrikam");
        decide_all(&mut review, Some(true));
        rewrite(&mut review, |text| text + "\nA note.\n");
        rewrite(&mut review, |text| text + "\nAnother.\n");
        assert!(!review.preview().contains(&name));

        decide_all(&mut review, Some(false));
        review.save().unwrap();
        let saved = on_disk(&review);
        assert_eq!(entries(&saved), entries(&file));
        assert!(saved.contains(&format!("| {name} |")) && saved.ends_with("A note.\n\nAnother.\n"));
    }
}

#[test]
fn only_choosing_a_stage_settles_it() {
    let (_folder, mut review) = opened(None);
    let findings =
        ["dev-ops", "billing", "fab-dev"].map(|name| Environment::example(name, Access::Write));
    review.adopt(&findings).unwrap();
    rewrite(&mut review, |text| text + "\nA note.\n");
    let keys = ["dev-ops", "billing"].map(|name| key_of(&review, name));
    assert!(review.view().rows[0].stage.check);
    assert_eq!(review.view().doubtful_stages, keys);

    edit_row(&mut review, "dev-ops", EntryEdit::SetStage { stage: Stage::Dev }).unwrap();
    rewrite(&mut review, |text| text.replace("unclassified", "PROD"));
    assert!(review.view().doubtful_stages.is_empty() && !review.view().rows[0].stage.check);
    assert!(review.draft.rows[0].entry.allowed().any(|action| action.writes));
}

#[test]
fn no_edit_gives_two_rows_one_id() {
    let (_folder, mut review, _) = discovered();
    add_by_hand(&mut review, "mine", "id-mine").unwrap();
    let (before, taken) = (review.preview(), format!("ID-{DEV}"));
    let refusal = format!("“{DEV}” already has this id.");
    assert_eq!(add_by_hand(&mut review, "other", &taken).unwrap_err().message, refusal);
    assert_eq!(review.retype(&before.replace("id-mine", &taken)).unwrap_err().message, refusal);
    edit_row(&mut review, "mine", EntryEdit::SetId { text: "ID-fab".into() }).unwrap();
    let typed = edit_row(&mut review, "mine", EntryEdit::SetId { text: taken });
    assert_eq!(typed.unwrap_err().message, refusal);
    assert_eq!(review.preview(), before, "half of the id must not stay");
}

#[test]
fn a_name_added_by_hand_and_its_discovered_twin_are_one_row() {
    let (_folder, mut review, _) = discovered();
    assert!(
        add_by_hand(&mut review, "Fabrikam AZ Dev", "").unwrap_err().message.contains("already")
    );

    let ((_folder, mut review), mut world) = (opened(None), World::new());
    add_by_hand(&mut review, "Fabrikam AZ Dev", "").unwrap();
    world.check(&mut review, AZ, "fabrikam", |name| name == DEV);
    assert_eq!(
        (names(&review), cards(&review)[0].kind),
        (vec!["Fabrikam AZ Dev".into()], ChangeKind::Recognized)
    );
    assert!(review.save().is_err());
    decide_all(&mut review, Some(false));
    assert_eq!(names(&review).len(), 2);
    decide_all(&mut review, Some(true));
    let [row] = &review.view().rows[..] else { panic!("{:?}", names(&review)) };
    assert_eq!((row.id.clone(), row.reach.access), (Some(format!("id-{DEV}")), Access::Write));

    world.check_all(&mut review, AZ, "contoso");
    assert!(!review.preview().contains("fabrikam"), "what its twin lent it has gone");
}

#[test]
fn clearing_a_name_letter_by_letter_leaves_the_name_that_it_had() {
    let (_folder, mut review, _) = discovered();
    let key = key_of(&review, DEV);
    let mut type_in = |texts: &[&str]| {
        for text in texts {
            review
                .edit(Edit::Row { key, edit: EntryEdit::Rename { text: (*text).into() } })
                .unwrap();
        }
        review.end_typing();
        names(&review).remove(0)
    };
    assert_eq!(type_in(&["Fab", "F", "", "X", "Fab Dev"]), "Fab Dev");
    assert_eq!(type_in(&["Fab De", "Fab", "F", " "]), "Fab Dev");
    review.undo();
    assert_eq!((names(&review).remove(0), review.view().can_undo), (DEV.to_owned(), false));
}

#[test]
fn dont_save_sets_the_findings_aside_until_they_are_asked_for() {
    let (_folder, mut review, _) = discovered();
    let draft = review.preview();
    remove(&mut review, DEV);
    review.discard();
    assert!(names(&review).is_empty() && !review.has_unsaved_changes());
    review.take_up_findings();
    assert_eq!(review.preview(), draft);
}

#[test]
fn a_rule_elsewhere_in_the_file_follows_a_rows_stage_and_is_not_lifted_by_renaming() {
    let (_folder, mut review, _) = discovered();
    let rules = format!(
        "\n## Rules\n\nNever deploy code to {DEV}.\n\n## All test environments\n\n- Forbidden: read data\n"
    );
    rewrite(&mut review, |text| text + &rules);
    let may =
        |review: &Session, label| review.draft.rows[0].entry.allowed().any(|it| it.label == label);
    assert!(!may(&review, "deploy code") && may(&review, "read data"));

    for (stage, reads_data) in [(Stage::Test, false), (Stage::Dev, true)] {
        edit_row(&mut review, DEV, EntryEdit::SetStage { stage }).unwrap();
        assert_eq!(may(&review, "read data"), reads_data);
    }

    add_by_hand(&mut review, "Billing", "").unwrap();
    rewrite(&mut review, |text| text + "\n## Notes\n\nBilling is off limits.\n");
    let renamed = edit_row(&mut review, "Billing", EntryEdit::Rename { text: "Ours".into() });
    assert!(renamed.unwrap_err().message.contains("would lift a rule"));
}

#[test]
fn taking_a_choice_back_by_hand_restores_the_text() {
    let (_folder, mut review) = opened(Some(TYPED));
    for key in Vec::from_iter(review.draft.rows.iter().map(|row| row.key)) {
        for allow in [true, false] {
            let edit = EntryEdit::SetArea { area: crate::draft::Area::Delete, allow };
            review.edit(Edit::Row { key, edit }).unwrap();
            assert_eq!(review.has_unsaved_changes(), allow, "{}", review.preview());
        }
    }
}

fn allowed(review: &Session, name: &str) -> Vec<String> {
    let row = review.draft.rows.iter().find(|row| row.entry.name == name).unwrap();
    row.entry.allowed().map(|action| action.label.clone()).collect()
}

#[test]
fn no_later_check_widens_a_row_whose_stage_or_lists_the_user_has_set() {
    let edits: [fn(&mut Session); 4] = [
        |review| edit_row(review, DEV, EntryEdit::SetStage { stage: Stage::Prod }).unwrap(),
        |review| edit_row(review, DEV, EntryEdit::SetStage { stage: Stage::Dev }).unwrap(),
        |review| rewrite(review, |text| text.replacen("**Stage:** DEV", "**Stage:** PROD", 1)),
        |review| {
            let area = crate::draft::Area::Deploy;
            edit_row(review, DEV, EntryEdit::SetArea { area, allow: false }).unwrap();
        },
    ];
    let starts = [discovered, saved_before].into_iter();
    for (start, edit) in starts.flat_map(|start| edits.map(|edit| (start, edit))) {
        let (_folder, mut review, mut world) = start();
        edit(&mut review);
        let chosen = allowed(&review, DEV);
        for access in [Access::Admin, Access::Read, Access::Write] {
            world.access = access;
            world.check_all(&mut review, AZ, "fabrikam");
            assert!(allowed(&review, DEV).iter().all(|it| chosen.contains(it)), "{access:?}");
        }
        assert_eq!(allowed(&review, DEV), chosen);
    }
}

#[test]
fn a_name_that_edited_text_keeps_of_an_unpicked_login_stops_the_save() {
    let edits: [fn(String) -> String; 6] = [
        |text| text.replace(&format!("- **{UAT}**"), &format!("## Careful\n\n- **{UAT}**")),
        |text| text.replace("## Active environments", "## Ours"),
        |text| text.replace("## Default-assumption summary", "## In short"),
        |text| text.replace(&format!("| {DEV} |"), &format!("| {DEV} (sandbox) |")),
        |text| text.replace(DEV, "mine"),
        |text| text + &format!("\nKim looks after {DEV}.\n"),
    ];
    for edit in edits {
        let (folder, mut review, mut world) = discovered();
        rewrite(&mut review, edit);
        assert!(review.view().trace.is_none());
        world.check_all(&mut review, AZ, "contoso");
        let (text, trace) = (review.preview(), review.view().trace);
        assert_eq!(text.contains("fabrikam"), trace.is_some(), "{text}");
        assert!(trace.is_none() || (review.save().is_err() && is_empty(&folder)), "{text}");
        while let Some(TraceView { name, line, .. }) = review.view().trace {
            assert!(text.lines().nth(line - 1).unwrap().contains(&name));
            review.edit(Edit::KeepName { name }).unwrap();
        }
        review.save().unwrap();
    }
}

#[test]
fn a_new_row_that_is_cut_and_pasted_back_still_depends_on_its_login() {
    let (_folder, mut review, mut world) = saved_before();
    world.check(&mut review, GCLOUD, "contoso", |name| name.ends_with("dev"));
    decide_all(&mut review, Some(true));
    let whole = review.preview();
    let without = whole.split("\n\n").filter(|block| !block.contains("`id-contoso"));
    review.retype(&without.collect::<Vec<_>>().join("\n\n")).unwrap();
    review.retype(&whole).unwrap();
    assert_eq!(review.preview(), whole);
    world.leave_out(&mut review, GCLOUD);
    assert!(!review.preview().contains("contoso"));
}

#[test]
fn a_removal_holds_when_the_roles_change_or_the_check_is_not_finished() {
    let ((_folder, mut review), mut world) = (opened(None), World::new());
    add_by_hand(&mut review, "Fabrikam AZ Dev", "").unwrap();
    world.check_all(&mut review, AZ, "fabrikam");
    decide_all(&mut review, Some(true));
    remove(&mut review, "Fabrikam AZ Dev");
    remove(&mut review, UAT);
    world.restart(&mut review, AZ);
    assert!([DEV, UAT].iter().all(|name| !review.memory().ticks[&format!("az id-{name}")]));
    world.access = Access::Admin;
    world.check_all(&mut review, AZ, "fabrikam");
    assert_eq!(names(&review), ["fabrikam-az-prod"]);

    // As when switching to a branch without the file, and back.
    review.save().unwrap();
    let file = on_disk(&review);
    fs::remove_file(review.project.context_file()).unwrap();
    review.look_again();
    assert!(names(&review).is_empty());
    fs::write(review.project.context_file(), &file).unwrap();
    review.look_again();
    assert!(review.preview() == file && !review.has_unsaved_changes());
}

#[test]
fn a_save_needs_the_findings_to_have_been_seen() {
    let (_folder, mut review, mut world) = discovered();
    let seen = review.view().findings_version;
    world.restart(&mut review, GCLOUD);
    review.ensure_seen(seen).unwrap();
    world.check_all(&mut review, GCLOUD, "contoso");
    assert!(review.ensure_seen(seen).unwrap_err().message.contains("has just changed"));
}

#[test]
fn a_colleagues_new_entry_is_the_files_when_both_versions_are_kept() {
    let (_folder, mut review, mut world) = saved_before();
    review.edit(Edit::SetOwner { text: "ops".into() }).unwrap();
    let entry = "- **theirs** (`id-contoso-gcloud-dev`)\n  - **Stage:** DEV\n\n## Default";
    fs::write(review.project.context_file(), on_disk(&review).replace("## Default", entry))
        .unwrap();
    review.outside_change().unwrap();
    review.resolve(Resolution::KeepBoth).unwrap();
    world.check(&mut review, GCLOUD, "contoso", |name| name.ends_with("dev"));
    assert!(!review.preview().contains("tenant `contoso`"));
    assert_eq!(cards(&review)[0].kind, ChangeKind::Changed);
}

#[test]
fn an_entry_without_a_platform_can_go_ahead_again_after_asking() {
    let text = "## Active environments\n\n- **UAT** (a)\n  - Pre-authorized: import solutions\n";
    let (_folder, mut review) = opened(Some(text));
    for allow in [false, true] {
        let edit = EntryEdit::SetArea { area: crate::draft::Area::Deploy, allow };
        review.edit(Edit::Row { key: review.draft.rows[0].key, edit }).unwrap();
        let allows = review.draft.rows[0].entry.allowed().any(|it| it.label == "import solutions");
        assert_eq!(allows, allow);
    }
}
