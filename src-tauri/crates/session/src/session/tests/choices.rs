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
    let ((folder, mut session), mut world) = (opened(None), World::new());
    world.check_all(&mut session, AZ, "fabrikam");
    (folder, session, world)
}

/// Fabrikam's Azure environments are saved, each with a note, and the folder is opened again.
fn saved_before() -> (tempfile::TempDir, Session, World) {
    let (folder, mut session, _) = discovered();
    for name in World::names(AZ, "fabrikam") {
        rewrite(&mut session, |text| with_note_under(&text, &name, &format!("Kim owns {name}.")));
    }
    session.save().unwrap();
    (folder, Session::open(session.project.clone(), Scrubber::default()), World::new())
}

fn edit_row(session: &mut Session, name: &str, edit: EntryEdit) -> Result<()> {
    session.edit(Edit::Row { key: key_of(session, name), edit })
}

fn remove(session: &mut Session, name: &str) {
    session.edit(Edit::RemoveEnvironment { key: key_of(session, name) }).unwrap();
}

fn add_by_hand(session: &mut Session, name: &str, id: &str) -> Result<()> {
    session.edit(Edit::AddEnvironment {
        name: name.into(),
        id: id.into(),
        platform: Some("az".into()),
    })
}

#[test]
fn nothing_of_a_login_outlasts_it_however_it_was_edited_or_unpicked() {
    let edits: [fn(&mut Session); 4] = [
        |session| rewrite(session, |text| text + "\nA note.\n"),
        |session| rewrite(session, |text| with_note_under(&text, DEV, "Only on weekdays.")),
        |session| {
            rewrite(session, |text| text.replace(&format!("**{DEV}**"), "**fabrikam’s own**"))
        },
        |session| {
            edit_row(session, DEV, EntryEdit::Rename { text: "fabrikam’s own".into() }).unwrap()
        },
    ];
    let ways_out: [fn(&mut World, &mut Session); 4] = [
        |world, session| world.check_all(session, AZ, "contoso"),
        |world, session| world.restart(session, AZ),
        |world, session| world.check(session, AZ, "fabrikam", |_| false),
        |world, session| world.leave_out(session, AZ),
    ];
    for (edit, way_out) in edits.iter().flat_map(|edit| ways_out.iter().map(move |it| (edit, it))) {
        let (_folder, mut session, mut world) = discovered();
        world.check_all(&mut session, GCLOUD, "contoso");
        edit(&mut session);
        let edited = session.preview();
        way_out(&mut world, &mut session);
        let text = session.preview();
        assert!(!text.contains("fabrikam") && text.contains("contoso-gcloud-dev"), "{text}");
        assert_eq!(text.contains("A note."), edited.contains("A note."));

        world.check_all(&mut session, AZ, "fabrikam");
        assert_eq!(session.preview(), edited, "the edits were waiting for their rows");
    }
}

#[test]
fn a_removed_row_stays_out_of_every_later_check_until_it_is_put_back() {
    let removals: [fn(&mut Session); 2] = [
        |session| remove(session, DEV),
        |session| {
            rewrite(session, |text| {
                let [from, to] =
                    [DEV, UAT].map(|name| text.find(&format!("- **{name}**")).unwrap());
                [&text[..from], &text[to..]].concat()
            })
        },
    ];
    for (start, removal) in
        [discovered, saved_before].iter().flat_map(|it| removals.map(|r| (it, r)))
    {
        let (_folder, mut session, mut world) = start();
        let before = session.preview();
        removal(&mut session);
        world.check(&mut session, GCLOUD, "fabrikam", |_| false);
        world.check_all(&mut session, AZ, "fabrikam");
        assert!(!session.preview().contains(DEV) && cards(&session).is_empty());
        assert_eq!(session.memory().ticks.get(&format!("az id-{DEV}")), Some(&false));

        session.edit(Edit::PutBack { key: session.view().removed[0].key }).unwrap();
        let sorted =
            |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(String::from));
        assert_eq!(sorted(&session.preview()), sorted(&before));
    }
}

#[test]
fn what_was_left_out_of_a_save_is_remembered_on_this_computer() {
    let ((_folder, session), settings) = (opened(None), tempfile::tempdir().unwrap());
    let (mut session, mut world) = (reopened(&session, &settings), World::new());
    world.check(&mut session, AZ, "fabrikam", |name| name != UAT);
    world.check(&mut session, GCLOUD, "contoso", |_| false);
    remove(&mut session, DEV);
    session.save().unwrap();
    assert!(session.view().refresh.is_none() && !session.has_unsaved_changes());

    let ticks = reopened(&session, &settings).memory().ticks;
    let left_out = [format!("az id-{DEV}"), format!("az id-{UAT}")];
    let contosos = World::names(GCLOUD, "contoso").map(|name| format!("gcloud id-{name}"));
    assert_eq!(ticks, left_out.into_iter().chain(contosos).map(|key| (key, false)).collect());
}

#[test]
fn a_change_names_its_login_and_does_not_outlast_it() {
    let (_folder, mut session, mut world) = saved_before();
    world.access = Access::Read;
    world.check_all(&mut session, AZ, "fabrikam");
    world.check_all(&mut session, GCLOUD, "contoso");
    let new = cards(&session).pop().unwrap();
    assert_eq!(
        (new.platform, &new.login[..]),
        ("Google Cloud", "contoso login (ann@fabrikam.example)")
    );
    decide_all(&mut session, Some(true));
    rewrite(&mut session, |text| text + "\nA note.\n");
    assert!(session.preview().contains("contoso") && !session.preview().contains("deploy code, "));

    world.restart(&mut session, AZ);
    world.restart(&mut session, GCLOUD);
    let file = on_disk(&session);
    session.save().unwrap();
    assert_eq!(on_disk(&session), file + "\nA note.\n");
}

#[test]
fn a_card_follows_its_row() {
    let (_folder, mut session, mut world) = saved_before();
    world.access = Access::Admin;
    world.check(&mut session, AZ, "fabrikam", |name| name == DEV);
    world.check(&mut session, GCLOUD, "fabrikam", |name| name.ends_with("dev"));
    let states =
        |session: &Session| Vec::from_iter(cards(session).iter().map(|it| (it.kind, it.accepted)));
    decide_all(&mut session, Some(true));
    edit_row(&mut session, DEV, EntryEdit::Rename { text: "Dev".into() }).unwrap();
    assert_eq!(cards(&session)[0].name, "Dev");

    remove(&mut session, "Dev");
    remove(&mut session, "fabrikam-gcloud-dev");
    assert_eq!((states(&session), session.view().removed.len()), (Vec::new(), 2));
    session.undo();
    session.undo();
    assert_eq!(states(&session), [(ChangeKind::Wider, Some(true)), (ChangeKind::New, Some(true))]);
}

#[test]
fn an_entry_that_was_gone_comes_back_with_its_notes_after_an_edit_of_the_text() {
    for name in World::names(AZ, "fabrikam") {
        let (_folder, mut session, mut world) = saved_before();
        let entries = |text: &str| text.split("## Default").next().unwrap().to_owned();
        let file = on_disk(&session);
        world.gone.push(name.clone());
        world.check_all(&mut session, AZ, "fabrikam");
        decide_all(&mut session, Some(true));
        rewrite(&mut session, |text| text + "\nA note.\n");
        rewrite(&mut session, |text| text + "\nAnother.\n");
        assert!(!session.preview().contains(&name));

        decide_all(&mut session, Some(false));
        session.save().unwrap();
        let saved = on_disk(&session);
        assert_eq!(entries(&saved), entries(&file));
        assert!(saved.contains(&format!("| {name} |")) && saved.ends_with("A note.\n\nAnother.\n"));
    }
}

#[test]
fn only_choosing_a_stage_settles_it() {
    let (_folder, mut session) = opened(None);
    let findings =
        ["dev-ops", "billing", "fab-dev"].map(|name| Environment::example(name, Access::Write));
    session.adopt(&findings).unwrap();
    rewrite(&mut session, |text| text + "\nA note.\n");
    let keys = ["dev-ops", "billing"].map(|name| key_of(&session, name));
    assert!(session.view().rows[0].stage.check);
    assert_eq!(session.view().doubtful_stages, keys);

    edit_row(&mut session, "dev-ops", EntryEdit::SetStage { stage: Stage::Dev }).unwrap();
    rewrite(&mut session, |text| text.replace("unclassified", "PROD"));
    assert!(session.view().doubtful_stages.is_empty() && !session.view().rows[0].stage.check);
    assert!(session.draft.entries[0].entry.allowed().any(|action| action.writes));
}

#[test]
fn no_edit_gives_two_rows_one_id() {
    let (_folder, mut session, _) = discovered();
    add_by_hand(&mut session, "mine", "id-mine").unwrap();
    let (before, taken) = (session.preview(), format!("ID-{DEV}"));
    let refusal = format!("“{DEV}” already has this id.");
    assert_eq!(add_by_hand(&mut session, "other", &taken).unwrap_err().message, refusal);
    assert_eq!(session.retype(&before.replace("id-mine", &taken)).unwrap_err().message, refusal);
    edit_row(&mut session, "mine", EntryEdit::SetId { text: "ID-fab".into() }).unwrap();
    let typed = edit_row(&mut session, "mine", EntryEdit::SetId { text: taken });
    assert_eq!(typed.unwrap_err().message, refusal);
    assert_eq!(session.preview(), before, "half of the id must not stay");
}

#[test]
fn a_name_added_by_hand_and_its_discovered_twin_are_one_row() {
    let (_folder, mut session, _) = discovered();
    assert!(
        add_by_hand(&mut session, "Fabrikam AZ Dev", "").unwrap_err().message.contains("already")
    );

    let ((_folder, mut session), mut world) = (opened(None), World::new());
    add_by_hand(&mut session, "Fabrikam AZ Dev", "").unwrap();
    world.check(&mut session, AZ, "fabrikam", |name| name == DEV);
    assert_eq!(
        (names(&session), cards(&session)[0].kind),
        (vec!["Fabrikam AZ Dev".into()], ChangeKind::Recognized)
    );
    assert!(session.save().is_err());
    decide_all(&mut session, Some(false));
    assert_eq!(names(&session).len(), 2);
    decide_all(&mut session, Some(true));
    let [row] = &session.view().rows[..] else { panic!("{:?}", names(&session)) };
    assert_eq!((row.id.clone(), row.reach.access), (Some(format!("id-{DEV}")), Access::Write));

    world.check_all(&mut session, AZ, "contoso");
    assert!(!session.preview().contains("fabrikam"), "what its twin lent it has gone");
}

#[test]
fn clearing_a_name_letter_by_letter_leaves_the_name_that_it_had() {
    let (_folder, mut session, _) = discovered();
    let key = key_of(&session, DEV);
    let mut type_in = |texts: &[&str]| {
        for text in texts {
            session
                .edit(Edit::Row { key, edit: EntryEdit::Rename { text: (*text).into() } })
                .unwrap();
        }
        session.end_typing();
        names(&session).remove(0)
    };
    assert_eq!(type_in(&["Fab", "F", "", "X", "Fab Dev"]), "Fab Dev");
    assert_eq!(type_in(&["Fab De", "Fab", "F", " "]), "Fab Dev");
    session.undo();
    assert_eq!((names(&session).remove(0), session.view().can_undo), (DEV.to_owned(), false));
}

#[test]
fn dont_save_sets_the_findings_aside_until_they_are_asked_for() {
    let (_folder, mut session, _) = discovered();
    let draft = session.preview();
    remove(&mut session, DEV);
    session.discard();
    assert!(names(&session).is_empty() && !session.has_unsaved_changes());
    session.take_up_findings();
    assert_eq!(session.preview(), draft);
}

#[test]
fn a_rule_elsewhere_in_the_file_follows_a_rows_stage_and_is_not_lifted_by_renaming() {
    let (_folder, mut session, _) = discovered();
    let rules = format!(
        "\n## Rules\n\nNever deploy code to {DEV}.\n\n## All test environments\n\n- Forbidden: read data\n"
    );
    rewrite(&mut session, |text| text + &rules);
    let may = |session: &Session, label| {
        session.draft.entries[0].entry.allowed().any(|it| it.label == label)
    };
    assert!(!may(&session, "deploy code") && may(&session, "read data"));

    for (stage, reads_data) in [(Stage::Test, false), (Stage::Dev, true)] {
        edit_row(&mut session, DEV, EntryEdit::SetStage { stage }).unwrap();
        assert_eq!(may(&session, "read data"), reads_data);
    }

    add_by_hand(&mut session, "Billing", "").unwrap();
    rewrite(&mut session, |text| text + "\n## Notes\n\nBilling is off limits.\n");
    let renamed = edit_row(&mut session, "Billing", EntryEdit::Rename { text: "Ours".into() });
    assert!(renamed.unwrap_err().message.contains("would lift a rule"));
}

#[test]
fn taking_a_choice_back_by_hand_restores_the_text() {
    let (_folder, mut session) = opened(Some(TYPED));
    for key in Vec::from_iter(session.draft.entries.iter().map(|row| row.key)) {
        for allow in [true, false] {
            let edit = EntryEdit::SetArea {
                area: crate::draft::Area::Delete,
                list: if allow { List::PreAuthorized } else { List::Forbidden },
            };
            session.edit(Edit::Row { key, edit }).unwrap();
            assert_eq!(session.has_unsaved_changes(), allow, "{}", session.preview());
        }
    }
}

fn allowed(session: &Session, name: &str) -> Vec<String> {
    let row = session.draft.entries.iter().find(|row| row.entry.name == name).unwrap();
    row.entry.allowed().map(|action| action.label.clone()).collect()
}

#[test]
fn no_later_check_widens_a_row_whose_stage_or_lists_the_user_has_set() {
    let edits: [fn(&mut Session); 4] = [
        |session| edit_row(session, DEV, EntryEdit::SetStage { stage: Stage::Prod }).unwrap(),
        |session| edit_row(session, DEV, EntryEdit::SetStage { stage: Stage::Dev }).unwrap(),
        |session| rewrite(session, |text| text.replacen("**Stage:** DEV", "**Stage:** PROD", 1)),
        |session| {
            let area = crate::draft::Area::Deploy;
            edit_row(session, DEV, EntryEdit::SetArea { area, list: List::Forbidden }).unwrap();
        },
    ];
    let starts = [discovered, saved_before].into_iter();
    for (start, edit) in starts.flat_map(|start| edits.map(|edit| (start, edit))) {
        let (_folder, mut session, mut world) = start();
        edit(&mut session);
        let chosen = allowed(&session, DEV);
        for access in [Access::Admin, Access::Read, Access::Write] {
            world.access = access;
            world.check_all(&mut session, AZ, "fabrikam");
            assert!(allowed(&session, DEV).iter().all(|it| chosen.contains(it)), "{access:?}");
        }
        assert_eq!(allowed(&session, DEV), chosen);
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
        let (folder, mut session, mut world) = discovered();
        rewrite(&mut session, edit);
        assert!(session.view().trace.is_none());
        world.check_all(&mut session, AZ, "contoso");
        let (text, trace) = (session.preview(), session.view().trace);
        assert_eq!(text.contains("fabrikam"), trace.is_some(), "{text}");
        assert!(trace.is_none() || (session.save().is_err() && is_empty(&folder)), "{text}");
        while let Some(TraceView { name, line, .. }) = session.view().trace {
            assert!(text.lines().nth(line - 1).unwrap().contains(&name));
            session.edit(Edit::KeepName { name }).unwrap();
        }
        session.save().unwrap();
    }
}

#[test]
fn a_new_row_that_is_cut_and_pasted_back_still_depends_on_its_login() {
    let (_folder, mut session, mut world) = saved_before();
    world.check(&mut session, GCLOUD, "contoso", |name| name.ends_with("dev"));
    decide_all(&mut session, Some(true));
    let whole = session.preview();
    let without = whole.split("\n\n").filter(|block| !block.contains("`id-contoso"));
    session.retype(&without.collect::<Vec<_>>().join("\n\n")).unwrap();
    session.retype(&whole).unwrap();
    assert_eq!(session.preview(), whole);
    world.leave_out(&mut session, GCLOUD);
    assert!(!session.preview().contains("contoso"));
}

#[test]
fn a_removal_holds_when_the_roles_change_or_the_check_is_not_finished() {
    let ((_folder, mut session), mut world) = (opened(None), World::new());
    add_by_hand(&mut session, "Fabrikam AZ Dev", "").unwrap();
    world.check_all(&mut session, AZ, "fabrikam");
    decide_all(&mut session, Some(true));
    remove(&mut session, "Fabrikam AZ Dev");
    remove(&mut session, UAT);
    world.restart(&mut session, AZ);
    assert!([DEV, UAT].iter().all(|name| !session.memory().ticks[&format!("az id-{name}")]));
    world.access = Access::Admin;
    world.check_all(&mut session, AZ, "fabrikam");
    assert_eq!(names(&session), ["fabrikam-az-prod"]);

    // As when switching to a branch without the file, and back.
    session.save().unwrap();
    let file = on_disk(&session);
    fs::remove_file(session.project.context_file()).unwrap();
    session.look_again();
    assert!(names(&session).is_empty());
    fs::write(session.project.context_file(), &file).unwrap();
    session.look_again();
    assert!(session.preview() == file && !session.has_unsaved_changes());
}

#[test]
fn a_save_needs_the_findings_to_have_been_seen() {
    let (_folder, mut session, mut world) = discovered();
    let seen = session.view().findings_version;
    world.restart(&mut session, GCLOUD);
    session.ensure_seen(seen).unwrap();
    world.check_all(&mut session, GCLOUD, "contoso");
    assert!(session.ensure_seen(seen).unwrap_err().message.contains("has just changed"));
}

#[test]
fn a_colleagues_new_entry_is_the_files_when_both_versions_are_kept() {
    let (_folder, mut session, mut world) = saved_before();
    session.edit(Edit::SetOwner { text: "ops".into() }).unwrap();
    let entry = "- **theirs** (`id-contoso-gcloud-dev`)\n  - **Stage:** DEV\n\n## Default";
    fs::write(session.project.context_file(), on_disk(&session).replace("## Default", entry))
        .unwrap();
    session.outside_change().unwrap();
    session.resolve(Resolution::KeepBoth).unwrap();
    world.check(&mut session, GCLOUD, "contoso", |name| name.ends_with("dev"));
    assert!(!session.preview().contains("tenant `contoso`"));
    assert_eq!(cards(&session)[0].kind, ChangeKind::Changed);
}

#[test]
fn an_entry_without_a_platform_can_go_ahead_again_after_asking() {
    let text = "## Active environments\n\n- **UAT** (a)\n  - Pre-authorized: import solutions\n";
    let (_folder, mut session) = opened(Some(text));
    for allow in [false, true] {
        let edit = EntryEdit::SetArea {
            area: crate::draft::Area::Deploy,
            list: if allow { List::PreAuthorized } else { List::Forbidden },
        };
        session.edit(Edit::Row { key: session.draft.entries[0].key, edit }).unwrap();
        let allows =
            session.draft.entries[0].entry.allowed().any(|it| it.label == "import solutions");
        assert_eq!(allows, allow);
    }
}
