//! Only an entry's own Never field refuses. Everything else that says "never" makes the guard ask.

use remit_model::{Action, Entry};

use super::*;

const FIELDS: &str = "- Platform: Azure\n- Pre-authorized: deploy code, delete\n";

fn file(body: &str) -> String {
    format!("## Active environments\n{}\n", body.replace("$FIELDS\n", FIELDS))
}

fn action(label: &str) -> Action {
    remit_model::platform(Some("Azure")).action_from_words(label, false)
}

/// For deploying, and then for deleting.
fn answers(entry: &Entry) -> String {
    let answer = |action: Action| match entry.allowed().any(|it| *it == action) {
        true if entry.refuses(&action) || entry.forbids(&action) => panic!("{entry:?}"),
        true => "go",
        false if entry.refuses(&action) => "never",
        false => "ask",
    };
    ["deploy code", "delete"].map(action).map(answer).join(" ")
}

fn answers_in(text: &str) -> String {
    let entries = parse(text).unwrap().engagement.entries;
    entries.iter().map(answers).collect::<Vec<_>>().join(", ")
}

#[test]
fn what_a_line_in_an_entry_refuses() {
    for (lines, expected) in [
        ("- **Never:** delete", "go never"),
        ("- NEVER: `Delete`", "go never"),
        ("- 🚫 **Never** — delete", "go never"),
        ("- Never:\n  - delete\n  - deploy code", "never never"),
        ("- Never: delete\n- Never: deploy code", "never never"),
        ("**Never**\n- delete", "go never"),
        ("#### Never\n- delete", "go never"),
        ("#### Never\nDelete anything.", "go never"),
        ("- Never: drop the audit database", "go never"),
        ("- Never: any write", "never never"),
        ("- Never: any write (except deploy code)", "go never"),
        ("- Never: tidy up (means: delete)", "go never"),
        ("- Never: none", "go go"),
        ("- Never: <list>", "go go"),
        ("- Never: delete (advice only)", "go go"),
        // What is not understood holds back every write, and refuses none.
        ("- Never: e-mail real customers", "ask ask"),
        ("- Never: delete or touch billing", "ask ask"),
        ("- Never: delete, e-mail real customers", "ask never"),
        ("- Never: same as nowhere", "ask ask"),
        // None of these is the field.
        ("- Note: Never delete in prod", "go ask"),
        ("- Never delete in prod", "go ask"),
        ("- Never (without approval): delete", "go ask"),
        ("- On Fridays\n  - Never: delete", "go ask"),
        ("\n| Env | Never |\n|---|---|\n| shop-prod | delete |", "go ask"),
        ("## Rules\n- Never: delete", "go ask"),
        ("### House rules\n- Never: delete", "go ask"),
    ] {
        let text = file(&format!("### shop-prod\n$FIELDS\n{lines}"));
        assert_eq!(answers_in(&text), expected, "{lines}");
    }
}

#[test]
fn another_environment_refuses_only_if_its_own_field_says_so() {
    for (in_dev, in_prod, expected) in [
        ("- Never: delete", "", "go never, go go"),
        ("- Never: delete", "- Never: same as shop-dev", "go never, go never"),
        ("- Never: delete", "- Forbidden: same as shop-dev", "go never, go ask"),
        ("- Forbidden: delete", "- Never: same as shop-dev", "go ask, ask ask"),
        ("- Never: same as shop-prod", "- Never: same as shop-dev", "ask ask, ask ask"),
        ("- Never: delete in shop-prod", "", "go never, go ask"),
        ("- Never: delete in any environment", "", "go never, go ask"),
    ] {
        let body = format!("### shop-dev\n$FIELDS\n{in_dev}\n### shop-prod\n$FIELDS\n{in_prod}");
        assert_eq!(answers_in(&file(&body)), expected, "{body}");
    }
}

#[test]
fn a_new_file_repeats_never_under_forbidden() {
    let typed = parse(&file("### Never\n$FIELDS\n- Never: delete")).unwrap().engagement;
    let text = write(&typed);
    assert!(text.contains("user OK):** delete\n  - **Never:** delete\n"), "{text}");
    assert_eq!(answers_in(&text), "go never");
    assert_eq!(write(&parse(&text).unwrap().engagement), text);
}

#[test]
fn the_line_comes_with_its_first_item_and_goes_with_its_last() {
    let text = file("### shop-prod\n$FIELDS\n- Forbidden: delete\n\nAnn looks after it.");
    let with_never = |text: &str, labels: &[&str]| {
        let document = Document::read(text.to_owned()).unwrap();
        let mut wanted = document.engagement().clone();
        wanted.entries[0].never = labels.iter().copied().map(action).collect();
        document.revised(&wanted, &[Some(0)]).unwrap().text().to_owned()
    };
    let one = with_never(&text, &["delete"]);
    assert_eq!(one, text.replace("\n\nAnn", "\n- **Never:** delete\n\nAnn"));
    let two = with_never(&one, &["delete", "deploy code"]);
    assert_eq!(two, one.replace("** delete", "** delete, deploy code"));
    assert_eq!(with_never(&two, &[]), text);
}
