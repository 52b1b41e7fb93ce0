use jiff::civil::date;
use proptest::prelude::*;

use super::*;
use crate::context::tests::{FORMAT_1, TYPED, hostile_text, ways_of_typing};
use crate::context::{is_list_keyword, write};
use crate::policy::{Draft, Edit, List, RowEdit};
use crate::posture::{Named, Stage};

pub(super) fn row(key: u32, edit: RowEdit) -> Edit {
    Edit::Row { key, edit }
}

pub(super) fn add(key: u32, list: List, words: &str) -> Edit {
    row(key, RowEdit::Add { list, words: words.into(), read_only: false })
}

pub(super) fn remove(key: u32, list: List, index: usize) -> Edit {
    row(key, RowEdit::Remove { list, index })
}

fn rename(key: u32, text: &str) -> Edit {
    row(key, RowEdit::Rename { text: text.into() })
}

pub(super) fn revise(text: &str, change: impl FnOnce(Draft) -> Draft) -> Result<String> {
    let document = Document::read(text.to_owned())?;
    let draft = change(Draft::from_saved(document.engagement().clone()));
    let origins: Vec<_> = draft.rows.iter().map(|row| row.origin).collect();
    Ok(document.revised(&draft.engagement(), &origins)?.text)
}

pub(super) fn edited(text: &str, edit: Edit) -> String {
    revise(text, |draft| draft.edited(edit, date(2026, 12, 1)).unwrap()).unwrap()
}

/// The edit makes exactly these replacements, with either line ending.
#[track_caller]
pub(super) fn check(text: &str, edit: Edit, replacements: &[(&str, &str)]) {
    let mut expected = text.to_owned();
    for (from, to) in replacements {
        assert_eq!(expected.matches(from).count(), 1, "{from}");
        expected = expected.replace(from, to);
    }
    assert_eq!(edited(text, edit.clone()), expected);
    assert_eq!(edited(&text.replace('\n', "\r\n"), edit), expected.replace('\n', "\r\n"));
}

#[test]
fn a_value_changes_in_place() {
    check(
        TYPED,
        Edit::SetOwner { text: "ops".into() },
        &[("owner: integration team", "owner: ops")],
    );
    check(TYPED, Edit::SetOwner { text: "".into() }, &[("+ owner: integration team\n", "")]);
    check(TYPED, Edit::ConfirmReview, &[("9 June 2026 (after", "2026-12-01 (after")]);
    check(
        TYPED,
        row(2, RowEdit::SetRole { text: "a*b".into() }),
        &[("ROLE: maker", r"ROLE: a\*b")],
    );
    check(TYPED, rename(3, "Prod"), &[("### Live (", "### Prod (")]);
}

#[test]
fn a_list_keeps_the_words_of_what_stays() {
    check(TYPED, add(2, List::Forbidden, "delete"), &[("real skippers", "real skippers; delete")]);
    check(TYPED, remove(2, List::Forbidden, 0), &[("wipe the database; ", "")]);
    check(
        TYPED,
        add(1, List::Forbidden, "delete"),
        &[("none (it is rebuilt nightly)", "delete <!-- was: none (it is rebuilt nightly) -->")],
    );
    check(
        TYPED,
        add(2, List::Forbidden, "calls, texts"),
        &[("real skippers\n", "real skippers\n      + calls, texts\n")],
    );
    check(
        TYPED,
        add(3, List::PreAuthorized, "read data"),
        &[("(read-only)\n", "(read-only)\n  - read data\n")],
    );
    check(
        TYPED,
        remove(3, List::PreAuthorized, 0),
        &[("authorized:**\n  - dashboards, reports and exports (read-only)", "authorized:** none")],
    );
    let marked_up = "## Active environments\n- **A**\n  - Forbidden: [reset](https://wiki.example/r), `drop` <!-- why, then -->  \n";
    check(marked_up, add(1, List::Forbidden, "delete"), &[("`drop`", "`drop`, delete")]);
}

#[test]
fn same_as_is_written_out_before_its_source_changes() {
    let spelled_out = "read configuration, API calls (orders, berths), load sample cargo";
    check(
        TYPED,
        remove(1, List::PreAuthorized, 2),
        &[
            ("(orders, berths); load\n      sample cargo", "(orders, berths)"),
            (
                "Preauthorised: same as dev",
                "Preauthorised:\n      + read configuration\n      + API calls (orders, berths)\n      + load sample cargo",
            ),
        ],
    );
    let without_dev = Document::read(edited(TYPED, Edit::RemoveEnvironment { key: 1 })).unwrap();
    let labels = without_dev.engagement().entries[0].pre_authorized.iter().map(|it| &it.label[..]);
    assert_eq!(labels.collect::<Vec<_>>().join(", "), spelled_out);
    assert!(!without_dev.text().contains("tide import") && without_dev.text().contains("Window:"));
}

#[test]
fn a_stage_that_came_from_the_name_is_written_down_when_the_name_changes() {
    check(
        TYPED,
        rename(3, "Sandbox"),
        &[
            ("### Live", "### Sandbox"),
            ("- **Role:** viewer", "- **Stage:** PROD\n- **Role:** viewer"),
        ],
    );
}

#[test]
fn a_new_entry_looks_like_its_neighbour() {
    let new = Edit::AddEnvironment { name: "Night (2)".into(), id: "n".into(), cli: None };
    let lines = "\n\n### **Night (2)** (`n`)\n- **Stage:** unclassified\n- **Access:** unknown\n\
        - **Pre-authorized action categories:** read configuration\n\
        - **Forbidden (always require explicit user OK):** any write, read secrets\n\n## Releases";
    check(TYPED, new, &[("\n\n## Releases", lines)]);
}

#[test]
fn missing_sections_are_added_and_placeholders_filled_in() {
    let new = || Edit::AddEnvironment { name: "dev".into(), id: "".into(), cli: None };
    for text in ["", "Only a note.", "# Title\n\n## Active environments\n\nNone yet.\n\n## End\n"] {
        let with_owner = edited(&edited(text, new()), Edit::SetOwner { text: "ops".into() });
        let document = Document::read(with_owner).unwrap();
        assert_eq!((document.engagement().entries.len(), document.parsed().warnings.len()), (1, 0));
        assert!(text.lines().all(|line| document.text().contains(line)));
    }
    check("- **Owner:** `<who>`", Edit::SetOwner { text: "ops".into() }, &[("`<who>`", "ops")]);
}

#[test]
fn summary_rows_in_remits_words_follow_and_the_users_stay() {
    let own_row = FORMAT_1
        .replace("Go ahead with pre-authorized actions. Ask about anything else.", "Be *bold*.");
    check(&own_row, rename(1, "dev"), &[("**tail-dev**", "**dev**"), ("| tail-dev |", "| dev |")]);
    let widened = edited(FORMAT_1, add(2, List::PreAuthorized, "tag releases"));
    assert!(widened.contains("| tailspin/billing | Go ahead with"));
    let narrowed = own_row.replace("Be *bold*.", "Full access").replace("    - deploy code\n", "");
    assert!(Document::read(narrowed).unwrap().parsed().warnings[0].contains("does not agree"));
}

#[test]
fn facts_are_added_to_a_typed_entry() {
    let linked = revise(TYPED, |mut draft| {
        let live = &mut draft.rows[2].entry;
        (live.id, live.login) = (Some("42".into()), Some(Named::new("tenant", "t")));
        draft.rows[1].entry.id = Some("qa".into());
        draft
    });
    let expected = TYPED
        .replace(
            "(https://suedhafen.example)\n\n",
            "(`42`)\n\n- **URL:** `https://suedhafen.example`\n- **Login:** tenant `t`\n",
        )
        .replace("Düsseldorf**", "Düsseldorf** (`qa`)");
    assert_eq!(linked.unwrap(), expected);
}

#[test]
fn a_change_that_the_text_cannot_hold_is_refused() {
    let conditional = "## Active environments\n- **A**\n  - Pre-authorized (only after the freeze): deploy, seed\n";
    let widened = revise(conditional, |it| {
        it.edited(add(1, List::PreAuthorized, "x"), date(2026, 1, 1)).unwrap()
    });
    let refusal = widened.unwrap_err();
    assert!(refusal.message.contains("the condition (only after the freeze) on line 3"));
    assert!(refusal.hint.unwrap().contains("Edit as text"));
    check(conditional, remove(1, List::PreAuthorized, 0), &[("deploy, seed", "seed")]);
}

#[test]
fn the_structure_holds_none_of_a_persons_words() {
    let text = "# Environment Context — Acme\r\n<!-- remit format 1 -->\n- owner: Acme\n\
        ## Active environments at Acme\n### Acme environments\n1. __Preauthorised (by Acme)__: x\n\
        - **Forbidden (always require explicit user OK):** y\n## Acme defaults\nRole: z\n\
        ## Default-assumption summary\n| Env | Default action posture |\n|-|-|\n\
        | Acme | Nothing is pre-authorized. Ask before every action. |";
    let ranges = Document::read(text.to_owned()).unwrap().structure();
    assert_eq!(
        ranges.into_iter().map(|range| &text[range]).collect::<Vec<_>>().join("/"),
        "Environment Context/<!-- remit format 1 -->/owner/Active environments/Preauthorised/\
        Forbidden (always require explicit user OK)/Default/assumption summary/\
        | Env | Default action posture |/Nothing is pre-authorized. Ask before every action."
    );
}

fn any_edit(rows: u32) -> impl Strategy<Value = Edit> {
    let list = || prop_oneof![Just(List::PreAuthorized), Just(List::Forbidden)];
    let words = prop_oneof![hostile_text(), "delete|read data|deploy code|any write"];
    let stage =
        prop::sample::select(vec![Stage::Dev, Stage::Test, Stage::Prod, Stage::Unclassified]);
    let of_row = prop_oneof![
        hostile_text().prop_map(|text| RowEdit::Rename { text }),
        prop_oneof![hostile_text(), Just(String::new())].prop_map(|text| RowEdit::SetRole { text }),
        stage.prop_map(|stage| RowEdit::SetStage { stage }),
        (list(), words, any::<bool>()).prop_map(|(list, words, read_only)| RowEdit::Add {
            list,
            words,
            read_only
        }),
        (list(), 0..3_usize).prop_map(|(list, index)| RowEdit::Move { list, index }),
        (list(), 0..3_usize).prop_map(|(list, index)| RowEdit::Remove { list, index }),
    ];
    prop_oneof![
        6 => (1..=rows, of_row).prop_map(|(key, edit)| Edit::Row { key, edit }),
        1 => (1..=rows).prop_map(|key| Edit::RemoveEnvironment { key }),
        1 => hostile_text().prop_map(|name| Edit::AddEnvironment { name, id: String::new(), cli: None }),
        1 => hostile_text().prop_map(|text| Edit::SetName { text }),
    ]
}

fn after_all(draft: Draft, edits: Vec<Edit>) -> Draft {
    edits
        .into_iter()
        .fold(draft, |draft, edit| draft.edited(edit, date(2026, 1, 1)).unwrap_or(draft))
}

/// Lines of the two fixtures and of Markdown's corners, in any order.
fn jumble() -> impl Strategy<Value = String> {
    let corners = [
        "",
        "```",
        "<!--",
        "-->",
        "---",
        "===",
        "#",
        "- ",
        "\t* Forbidden",
        "|",
        "é:",
        "** **",
        "- ** (",
        "x <!-- y",
    ];
    let lines: Vec<&str> = TYPED.lines().chain(FORMAT_1.lines()).chain(corners).collect();
    let line =
        prop_oneof![8 => prop::sample::select(lines).prop_map(str::to_owned), 1 => "\\PC{0,12}"];
    prop::collection::vec((line, "\n|\n|\r\n|\r| "), 0..40).prop_map(|lines| {
        let body: String = lines.into_iter().flat_map(|(line, ending)| [line, ending]).collect();
        format!("## Active environments\n{body}")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, ..crate::seeded() })]

    #[test]
    fn with_no_edit_no_byte_changes(text in jumble()) {
        prop_assert_eq!(revise(&text, |draft| draft).unwrap(), text);
    }

    #[test]
    fn any_text_can_be_read_and_edited_without_a_panic(text in jumble(), edits in prop::collection::vec(any_edit(3), 1..4)) {
        // A refusal is allowed here. A result has been read back and compared by `revised`.
        if let Err(error) = revise(&text, |draft| after_all(draft, edits)) {
            prop_assert!(error.message.starts_with("Remit cannot make this change"), "{}", error);
        }
    }

    #[test]
    fn editing_one_environment_changes_no_other(way in 0..ways_of_typing().len(), edits in prop::collection::vec(any_edit(1), 1..4)) {
        let (text, before) = (&ways_of_typing()[way], Document::read(TYPED.to_owned()).unwrap());
        let after = Document::read(revise(text, |draft| after_all(draft, edits)).unwrap()).unwrap();
        for other in &before.engagement().entries[1..] {
            prop_assert!(after.engagement().entries.iter().any(|it| patch::says_the_same(it, other)), "{}", after.text());
        }
        // Only QA's "same as dev" may have to be written out.
        let from_qa = text.lines().flat_map(|line| line.split('\r')).skip_while(|line| !line.contains("QA D"));
        for line in from_qa.filter(|line| !line.contains("same as")) {
            prop_assert!(after.text().contains(line), "{:?} is missing from\n{}", line, after.text());
        }
    }

    #[test]
    fn a_file_in_remits_form_stays_in_it(edits in prop::collection::vec(any_edit(2), 1..5)) {
        let flat = FORMAT_1.replace("logs, traces", "logs");
        let engagement = Document::read(flat).unwrap().engagement().clone();
        let draft = after_all(Draft::from_saved(engagement.clone()), edits);
        let actions = || draft.rows.iter().flat_map(|row| row.entry.pre_authorized.iter().chain(&row.entry.forbidden));
        prop_assume!(actions().all(|it| !is_list_keyword(it) && it.label.chars().all(|c| c.is_alphanumeric() || c == ' ') && !it.label.contains("except")));
        prop_assert_eq!(revise(&write(&engagement).text, |_| draft.clone()).unwrap(), write(&draft.engagement()).text);
    }
}
