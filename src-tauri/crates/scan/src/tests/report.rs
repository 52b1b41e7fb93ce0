use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use remit_model::plain;

use super::{OwnCommand, Purpose, folder_with, rows, scan_folder, scanned};

/// Without the title, which names a temporary folder.
fn report(project: super::Project) -> String {
    scanned(project).markdown().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn a_whole_report() {
    let package = r#"{"scripts": {
        "lint": "eslint .", "lint:fix": "eslint --fix .", "test": "jest", "dev": "vite", "smoke": "jest smoke"
    }}"#;
    insta::assert_snapshot!(report(&[
        ("package.json", package),
        ("index.js", ""),
        ("web/playwright.config.ts", ""),
        ("scripts/verify-cloud.sh", "aws s3 ls"),
        (
            ".claude/agents/code-reviewer.md",
            "---\nname: code-reviewer\ndescription: a | b <i> @x.md\n---"
        ),
        (".claude/skills/ship/SKILL.md", "---\ndescription: Ships\n---"),
        (".claude/commands/go.md", "Goes"),
        ("pyproject.toml", "[broken"),
    ]));
}

#[test]
fn a_markdown_only_report() {
    insta::assert_snapshot!(report(&[("README.md", "Words")]));
}

#[test]
fn own_commands_outrank_the_rest_and_can_be_taken_back() {
    let folder =
        folder_with(&[("package.json", r#"{"scripts": {"test": "jest", "lint": "oxlint"}}"#)]);
    let mut scan = scan_folder(&folder);
    let before = rows(&scan);
    let own = |command: &str, purpose| OwnCommand { command: command.into(), purpose };
    scan.set_own_commands(&[
        own("pytest", Purpose::Test),
        own("npm run lint -- --fix", Purpose::Lint),
    ]);
    let expected = [
        "*pytest | test | check | entered by you",
        "npm run lint -- --fix | lint | writes | entered by you",
        "npm test | test | check | package.json:1",
        "*npm run lint | lint | check | package.json:1",
    ];
    assert_eq!(rows(&scan), expected);
    scan.set_own_commands(&[]);
    assert_eq!(rows(&scan), before);
}

#[test]
fn says_when_a_server_saw_only_a_copy() {
    let mut scan = scanned(&[("a.py", "")]);
    let probed = &mut scan.lsp_stacks[0];
    (probed.server, probed.file) = (Some("pylsp"), Some("a.py".into()));
    assert!(scan.markdown().contains("`pylsp` was asked about `a.py`."));
    scan.lsp_stacks[0].copied_because = Some("it runs code");
    assert!(
        scan.markdown().contains("a copy of `a.py` outside the project, because it runs code.")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..remit_test_support::seeded() })]

    #[test]
    fn a_command_reads_back_from_its_cell(argument in r"[a-c |`*_<>&;#@\[\]\\~]{1,12}") {
        let command = plain(&format!("pytest -k '{argument}'"));
        let mut scan = scanned(&[]);
        scan.set_own_commands(&[OwnCommand { command: command.clone(), purpose: Purpose::Test }]);
        let markdown = scan.markdown();
        let section = markdown.split("\n### ").find(|it| it.starts_with("Quality")).unwrap();
        let mut cells: Vec<String> = Vec::new();
        for event in Parser::new_ext(section, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Start(Tag::TableCell) => cells.push(String::new()),
                Event::Text(text) | Event::Code(text) => cells.last_mut().into_iter().for_each(|it| it.push_str(&text)),
                _ => {}
            }
        }
        prop_assert_eq!(&cells[3..], [command.as_str(), "test", "entered by you"]);
    }
}
