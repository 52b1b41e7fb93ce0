use proptest::prelude::*;
use remit_model::{Engagement, Entry, Platform, Stage, plain};

use super::*;

fn hostile_text() -> impl Strategy<Value = String> {
    let piece = r#"[ -~]|[é本：\n\t\u{202e}]|\*\*|<!--|-->|check: |@import |2031-01-02|Forbidden|Never|Never: |Role: |none|except |&amp;|1\. |https://|```| \(read-only\)"#;
    proptest::string::string_regex(&format!("({piece}){{1,8}}"))
        .unwrap()
        .prop_map(|text| plain(&text))
        .prop_filter("not empty", |text| !text.is_empty())
}

fn any_edit(rows: u32) -> impl Strategy<Value = Edit> {
    let list = || prop_oneof![Just(List::PreAuthorized), Just(List::Forbidden), Just(List::Never)];
    let words = prop_oneof![hostile_text(), "delete|read data|deploy code|any write"];
    let stage =
        prop::sample::select(vec![Stage::Dev, Stage::Test, Stage::Prod, Stage::Unclassified]);
    let of_entry = prop_oneof![
        hostile_text().prop_map(|text| EntryEdit::Rename { text }),
        prop_oneof![hostile_text(), Just(String::new())]
            .prop_map(|text| EntryEdit::SetRole { text }),
        stage.prop_map(|stage| EntryEdit::SetStage { stage }),
        (list(), words, any::<bool>()).prop_map(|(list, words, read_only)| EntryEdit::Add {
            list,
            words,
            read_only
        }),
        (list(), 0..3_usize, list()).prop_map(|(list, index, to)| EntryEdit::Move {
            list,
            index,
            to
        }),
        (list(), 0..3_usize).prop_map(|(list, index)| EntryEdit::Remove { list, index }),
    ];
    prop_oneof![
        6 => (1..=rows, of_entry).prop_map(|(key, edit)| Edit::Row { key, edit }),
        1 => (1..=rows).prop_map(|key| Edit::RemoveEnvironment { key }),
        1 => hostile_text().prop_map(|name| Edit::AddEnvironment { name, id: String::new(), platform: None }),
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
        "  - **Never:** delete",
        "**Never**",
        "#### Never",
        "- Never: same as DEV, tidy up",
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
    #![proptest_config(ProptestConfig { cases: 300, ..remit_test_support::seeded() })]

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
            prop_assert!(after.engagement().entries.iter().any(|it| says_the_same(it, other)), "{}", after.text());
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
        let actions = || draft.entries.iter().flat_map(|row| row.entry.pre_authorized.iter().chain(&row.entry.forbidden));
        prop_assume!(actions().all(|it| !is_list_keyword(it) && it.label.chars().all(|c| c.is_alphanumeric() || c == ' ') && !it.label.contains("except")));
        prop_assert_eq!(revise(&write(&engagement), |_| draft.clone()).unwrap(), write(&draft.engagement()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..remit_test_support::seeded() })]

    #[test]
    fn any_name_stays_text_and_reads_back(name in hostile_text(), id in hostile_text(), words in hostile_text(), read_only: bool) {
        let action = Platform::OTHER.action_from_words(&words, read_only);
        prop_assume!(!is_list_keyword(&action));
        let id = id.replace("://", ":/.");
        let entry = Entry { role: Some(name.clone()), pre_authorized: vec![action, Platform::OTHER.action_from_words("delete", false)], ..Entry::named(&name) };
        let entries = vec![Entry::named("first one"), Entry { id: Some(id), ..entry.clone() }, Entry { name: format!("{name}{name}"), ..entry.clone() }, entry];
        let engagement = Engagement { name: Some(name.clone()), owner: Some(name), last_reviewed: None, entries };
        let text = write(&engagement);

        // Words such as "except" or "forbidden" may narrow an entry, wherever they stand.
        let mut read = parse(&text).unwrap().engagement;
        read.entries.iter_mut().for_each(|entry| entry.forbidden.retain(|it| !it.is_outside_list));
        prop_assert!(read == engagement, "{}", text);
        prop_assert!(!text.contains("2031-01-02") && !text.contains(" @") && !text.contains("  - check:"), "{}", text);
        prop_assert_eq!(text.matches("<!--").count(), 1);
        let html = pulldown_cmark::Parser::new(&text).filter(|event| {
            use pulldown_cmark::{Event, Tag};
            matches!(event, Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis | Tag::CodeBlock(_) | Tag::BlockQuote(_)))
        });
        prop_assert_eq!(html.count(), 0, "{}", text);
    }
}
