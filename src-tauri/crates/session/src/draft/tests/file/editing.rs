use remit_model::Named;

use super::*;

fn rename(key: u32, text: &str) -> Edit {
    row(key, EntryEdit::Rename { text: text.into() })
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
        row(2, EntryEdit::SetRole { text: "a*b".into() }),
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
    let new = Edit::AddEnvironment { name: "Night (2)".into(), id: "n".into(), platform: None };
    let lines = "\n\n### **Night (2)** (`n`)\n- **Stage:** unclassified\n- **Access:** unknown\n\
        - **Pre-authorized action categories:** read configuration\n\
        - **Forbidden (always require explicit user OK):** any write, read secrets\n\n## Releases";
    check(TYPED, new, &[("\n\n## Releases", lines)]);
}

#[test]
fn missing_sections_are_added_and_placeholders_filled_in() {
    let new = || Edit::AddEnvironment { name: "dev".into(), id: "".into(), platform: None };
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
        let live = &mut draft.entries[2].entry;
        (live.id, live.login) = (Some("42".into()), Some(Named::new("tenant", "t")));
        draft.entries[1].entry.id = Some("qa".into());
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
