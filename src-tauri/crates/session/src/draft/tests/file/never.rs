//! Making an action Never, and taking that back.

use remit_model::{ActionId, Stage};

use super::*;
use crate::draft::{Area, labels};

const PROD: &str = "## Active environments

- **shop**
  - Platform: Azure
  - Stage: PROD
  - Access: write
  - Pre-authorized: read configuration
  - Forbidden: any write, read secrets
";

fn after(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let apply = |draft: Draft, edit| draft.edited(edit, date(2026, 12, 1)).unwrap();
    revise(text, |draft| edits.into_iter().fold(draft, apply)).unwrap()
}

/// Each entry's Pre-authorized, Forbidden and Never lists.
fn lists(text: &str) -> Vec<String> {
    let entries = parse(text).unwrap().engagement.entries.into_iter();
    let lists = entries.map(|it| [it.pre_authorized, it.forbidden, it.never]);
    lists.map(|lists| lists.map(|list| labels(&list, ", ")).join(" | ")).collect()
}

#[test]
fn never_is_repeated_under_forbidden_and_each_way_back_leaves_no_trace() {
    let refuse = || add(1, List::Never, "delete");
    check(PROD, refuse(), &[("secrets\n", "secrets, delete\n  - **Never:** delete\n")]);
    assert_eq!(after(PROD, [refuse(), refuse()]), edited(PROD, refuse()));
    let to_ask = row(1, EntryEdit::SetArea { area: Area::Delete, list: List::Forbidden });
    for back in [add(1, List::Forbidden, "delete"), to_ask, remove(1, List::Never, 0)] {
        assert_eq!(after(PROD, [refuse(), back]), PROD);
    }
    let reading = |list| add(1, list, "read configuration");
    assert_eq!(after(PROD, [reading(List::Never), reading(List::PreAuthorized)]), PROD);
}

#[test]
fn any_order_of_choices_ends_as_the_last_one_says() {
    let all = [List::PreAuthorized, List::Forbidden, List::Never];
    let typed = ["", "  - Never: delete\n", "  - Never: any write\n", "  - Never: drop tables\n"];
    let action = |label| remit_model::platform(Some("az")).action_from_words(label, false);
    for (line, first, second) in itertools::iproduct!(typed, all, all) {
        let before = format!("{PROD}{line}");
        // Saved in between.
        let text = edited(&edited(&before, add(1, first, "delete")), add(1, second, "delete"));
        let entry = parse(&text).unwrap().engagement.entries.remove(0);
        assert_eq!(entry.refuses(&action("delete")), second == List::Never, "{text}");
        let is_allowed = entry.allowed().any(|it| *it == action("delete"));
        assert_eq!(is_allowed, second == List::PreAuthorized, "{text}");
        assert_eq!(entry.refuses(&action("deploy code")), line.contains("any write"), "{text}");
        assert!(entry.forbids(&action("deploy code")), "{text}");
    }
}

#[test]
fn a_further_restriction_takes_nothing_from_never() {
    let text = format!("{PROD}  - Never: all writes\n");
    let settle = EntryEdit::Settle { words: "tidy up".into(), means: None, is_never: false };
    for edit in [row(1, settle), add(1, List::Forbidden, "any write")] {
        assert!(edited(&text, edit).ends_with("  - Never: all writes\n"));
    }
}

#[test]
fn any_item_can_be_removed() {
    for words in ["delete", "tidy up", "drop tables", "any write", "x (advice only)"] {
        let text = format!("{PROD}  - Never: {words}, all writes\n");
        assert!(
            edited(&text, remove(1, List::Never, 0)).ends_with("Never: all writes\n"),
            "{words}"
        );
    }
}

#[test]
fn unclear_words_are_settled_where_they_stand() {
    let text = format!("{PROD}  - Never: tidy up\n");
    let means = Some(ActionId::Delete);
    let edit = row(1, EntryEdit::Settle { words: "tidy up".into(), means, is_never: false });
    let both = "secrets, tidy up (means: delete)\n  - Never: tidy up (means: delete)";
    check(&text, edit, &[("secrets\n  - Never: tidy up", both)]);
}

#[test]
fn the_other_lists_follow_the_stage_and_never_stays() {
    let stage = |stage| row(1, EntryEdit::SetStage { stage });
    let prod = edited(PROD, add(1, List::Never, "deploy code"));
    let dev = edited(&prod, stage(Stage::Dev));
    let allowed = "read configuration, read data, change app settings, start and stop resources";
    let forbidden = "delete, manage access, read secrets, deploy code";
    assert_eq!(lists(&dev), [format!("{allowed} | {forbidden} | deploy code")]);
    assert_eq!(edited(&dev, stage(Stage::Prod)), prod);
}

#[test]
fn copying_lists_adds_never_and_lifts_none() {
    let text = "## Active environments\n\
        - **a-dev**\n  - Platform: Azure\n  - Pre-authorized: deploy code\n  - Never: delete\n\
        - **b-dev**\n  - Platform: AWS\n  - Never: deploy code\n";
    let copied = lists(&edited(text, Edit::ApplyToStage { key: 1 }));
    assert_eq!(copied[1], " | deploy code, delete | deploy code, delete");
}

#[test]
fn the_offer_reaches_only_production_and_only_what_it_lacks() {
    let text = "## Active environments\n\
        - **a-dev**\n  - Pre-authorized: delete\n\
        - **b-prod**\n  - Pre-authorized: delete\n\
        - **c-prod** (`c`)\n  - Never: delete\n\
        - **d-prod** (`d`)\n  - Never: any write\n\
        - **unclassified**\n  - Role: Owner\n";
    let both = " | delete, manage access | delete, manage access";
    let rest = " | manage access, delete | delete, manage access";
    let offered = edited(text, Edit::RefuseInProduction);
    assert_eq!(lists(&offered), ["delete |  | ", both, rest, " |  | any write", " |  | "]);
    assert_eq!(edited(&offered, Edit::RefuseInProduction), offered);
}
