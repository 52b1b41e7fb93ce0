//! An edit keeps a person's words, and gives none of them a new meaning.

use remit_model::Stage;

use super::*;

fn file(body: &str) -> String {
    format!("## Active environments\n\n{body}\n")
}

fn new(name: &str) -> Edit {
    Edit::AddEnvironment { name: name.into(), id: String::new(), platform: None }
}

fn stage(key: u32, stage: Stage) -> Edit {
    row(key, EntryEdit::SetStage { stage })
}

#[test]
fn an_unclear_same_as_neither_goes_nor_comes_alive() {
    let text = file(
        "### A\n- Stage: DEV\n- Pre-authorized: x\n### B\n- Pre-authorized: same as PROD\n- Forbidden: same as prod",
    );
    let pinned = [
        ("same as PROD", "same as PROD (not in effect)"),
        ("same as prod", "any write (in place of “same as prod”)"),
    ];
    check(&text, stage(1, Stage::Prod), &[pinned[0], pinned[1], ("DEV", "PROD")]);
    let with_prod = edited(&text, new("PROD"));
    assert!(pinned.iter().all(|(_, words)| with_prod.contains(words)), "{with_prod}");
    check(&text, add(2, List::Forbidden, "y"), &[("as prod", "as prod, y")]);

    for (list, addition) in [
        ("same as above", ", y"),
        ("same as DEV plus e-mail customers", ", y"),
        ("a, ~~b, c, d~~", ", y"),
        ("same as DEV, except x", "\n  - y"),
        ("\n  - [ ] a", "\n  - y"),
    ] {
        let text = file(&format!("### DEV\n- Pre-authorized: x\n### B\n- Pre-authorized: {list}"));
        check(&text, add(2, List::PreAuthorized, "y"), &[(list, &format!("{list}{addition}"))]);
    }
    let excepted = file(
        "### DEV\n- Pre-authorized: x\n### B\n- Pre-authorized:\n  - same as DEV\n  - except x",
    );
    check(&excepted, remove(2, List::PreAuthorized, 0), &[("\n  - except x", " (not in effect)")]);
}

#[test]
fn a_remark_outlives_its_value() {
    let forbid =
        || row(1, EntryEdit::Move { list: List::PreAuthorized, index: 0, to: List::Forbidden });
    let cases = [
        (
            "Role: Owner\nNote: from Bob",
            row(1, EntryEdit::SetRole { text: "R".into() }),
            "Role: R\nNote: from Bob",
        ),
        (
            "Stage: DEV (until June)",
            stage(1, Stage::Test),
            "Stage: TEST <!-- was: DEV (until June) -->",
        ),
        (
            "Forbidden: none — a --> b",
            add(1, List::Forbidden, "x"),
            "Forbidden: x <!-- was: none — a --&gt; b -->",
        ),
        (
            "Forbidden: a\n- Pre-authorized: [b](https://w.example)",
            forbid(),
            "Forbidden: a, b\n- Pre-authorized: none <!-- was: [b](https://w.example) -->",
        ),
        (
            "Forbidden: a\n- Pre-authorized:\n  - b <!-- by Bob -->\n  - c",
            forbid(),
            "Forbidden: a, b\n- Pre-authorized:\n  <!-- was: b --> <!-- by Bob -->\n  - c",
        ),
        // What the window shows can be deleted there for good.
        ("Forbidden: a, b (why)", remove(1, List::Forbidden, 1), "Forbidden: a"),
    ];
    for (before, edit, after) in cases {
        check(&file(&format!("### A\n- {before}")), edit, &[(before, after)]);
    }
    let vague = "March 2026, by Bob";
    let dated = format!("2026-12-01 <!-- was: {vague} -->");
    check(&format!("- Last reviewed: {vague}\n"), Edit::ConfirmReview, &[(vague, &dated)]);

    let text = file(
        "### A (a)\n- Role: x\n- URL: https://a.example (VPN; ask Bob)\n- Auth: user, MFA by phone",
    );
    let revised = revise(&text, |mut draft| {
        (draft.entries[0].entry.url, draft.entries[0].entry.auth) = (None, None);
        draft
    });
    let kept =
        "### A (a)\n- Role: x\n<!-- was: (VPN; ask Bob) -->\n<!-- was: user, MFA by phone -->";
    assert_eq!(revised.unwrap(), file(kept));
}

#[test]
fn paragraphs_outlive_the_environment_above_them() {
    let title = "### Notes kept from a removed environment";
    for (entry, left, takes_notes) in [
        (
            "### B\n- Role: y\n\n> For all:\n- no Fridays",
            format!("\n{title}\n\n> For all:\n- no Fridays\n"),
            false,
        ),
        (
            "### B\nOurs.\n#### Limits\n- Role: y\n- Window: days",
            format!("\n{title}\n\nOurs.\n"),
            true,
        ),
        ("### B\n- Role: y", String::new(), false),
        ("### B\n- Role: y <!-- why -->", String::new(), true),
        ("- **B**\n  - Role: y\n  <!-- old\nAnything goes.\n  -->", String::new(), true),
    ] {
        let text = file(&format!("### A\n- Role: x\n\n{entry}"));
        assert_eq!(
            edited(&text, Edit::RemoveEnvironment { key: 2 }),
            file("### A\n- Role: x") + &left
        );
        assert_eq!(Document::read(text).unwrap().has_notes_under(1), takes_notes, "{entry}");
    }
}

#[test]
fn an_environment_is_added_to_bold_paragraphs() {
    let text = file("**DEV** (a)\n\n**Role:** Owner\n**Forbidden:** delete");
    for name in ["QA", "QA: EU"] {
        assert!(edited(&text, new(name)).starts_with(&format!("{text}\n**QA")));
    }
}

#[test]
fn summary_rows_follow_however_they_are_typed() {
    let reads = "Reads only. Every write needs the user’s confirmation first.";
    let template = "NO writes without explicit per-action user confirmation. Reads are fine.";
    let text = file(&format!(
        "### A\n- Stage: DEV\n- Pre-authorized: x (read-only)\n\n## Default-assumption summary\n\n\
         Env | Posture\n--- | ---\nA | {reads}\nPROD | {template}\nQA | Ask Bob."
    ));
    let go_ahead = "Go ahead with pre-authorized actions. Ask about anything else.";
    check(&text, add(1, List::PreAuthorized, "y"), &[("only)", "only), y"), (reads, go_ahead)]);
    let plain = reads.replace('’', "'");
    assert!(edited(&text, new("PROD")).ends_with(&format!("PROD | {plain}\nQA | Ask Bob.\n")));
    assert!(edited(&text, new("QA")).ends_with("QA | Ask Bob.\n"));
    assert!(edited(&text, new("B")).ends_with(&format!("Bob.\n| B | {plain} |\n")));
}

#[test]
fn a_note_under_a_summary_row_is_no_part_of_it() {
    let reads = "Reads only. Every write needs the user's confirmation first.";
    let go_ahead = "Go ahead with pre-authorized actions. Ask about anything else.";
    let with_row = |row: &str| {
        file(&format!(
            "### A\n- Pre-authorized: x (read-only)\n\n## Default-assumption summary\n\n\
             | Env | Posture |\n|---|---|\n{row}\n  Ask Bob on Fridays."
        ))
    };
    let rename = || row(1, EntryEdit::Rename { text: "B".into() });
    for typed in [format!("| A | {reads} |"), format!("| A | {reads}"), format!("A | {reads}")] {
        let text = with_row(&typed);
        check(&text, rename(), &[("### A", "### B"), ("A | R", "B | R")]);
        check(&text, add(1, List::PreAuthorized, "y"), &[("only)", "only), y"), (reads, go_ahead)]);
        let removed = edited(&text, Edit::RemoveEnvironment { key: 1 });
        assert!(removed.ends_with("|---|---|\n  Ask Bob on Fridays.\n"), "{removed}");
    }
    for rows in ["", "| C | x |\n"] {
        let text = format!("{}\n{rows}", with_row("| A | x |").trim_end());
        let new = Edit::AddEnvironment { name: "B".into(), id: String::new(), platform: None };
        assert!(edited(&text, new).contains(&format!("x |\n  Ask Bob on Fridays.\n{rows}| B |")));
    }
    check(&with_row("- A | a bullet that wraps."), rename(), &[("### A", "### B")]);
}

#[test]
fn clearing_a_name_that_is_given_twice_keeps_the_one_that_was_not_shown() {
    let names = "- Engagement name: Old\n- Engagement name: New\n";
    let text = format!("# Environment Context — Old\n\n{names}- Owner: ops\n");
    check(&text, Edit::SetName { text: String::new() }, &[(names, "<!-- was: Old -->\n")]);
    let owners = "- Owner: alice\n- Owner:\n";
    check(&format!("# T\n\n{owners}"), Edit::SetOwner { text: String::new() }, &[(owners, "")]);
}

#[test]
fn only_an_edited_line_loses_its_ansi_codes() {
    let text =
        file("\x1b[1m- **A**\n\x1b[2m  - Role: x\x1b[0m <!-- 👩\u{200d}💻 -->\n\x1b[2m  - Note");
    let edit = row(1, EntryEdit::SetRole { text: "y".into() });
    check(&text, edit, &[("\x1b[2m  - Role: x\x1b[0m", "  - Role: y")]);
    assert_eq!(edited(&text, Edit::RemoveEnvironment { key: 1 }), "## Active environments\n");
}

#[test]
fn a_paragraph_is_not_swallowed_by_a_line_that_is_put_above_it() {
    check(
        "## Engagement metadata\nAsk Bob first\n",
        Edit::SetOwner { text: "ops".into() },
        &[("Ask", "\n- **Owner:** ops\n\nAsk")],
    );
    let wrapped = file("- **A**\n  - Role: x\n  - Window: by day\nor by night");
    assert!(edited(&wrapped, new("B")).starts_with(&format!("{wrapped}\n- **B**")));
}
