use super::{Origin, every_command, rows, scanned, warnings};

const PACKAGE: &str = r#"{"scripts": {"lint": "eslint .", "test": "jest"}}"#;

/// What a CLAUDE.md advises in a project of Node and Python.
fn advised(text: &str) -> Vec<String> {
    let project =
        [("CLAUDE.md", text), ("package.json", PACKAGE), ("setup.py", ""), ("tests/test_a.py", "")];
    let scan = scanned(&project);
    let found = every_command(&scan).filter(|it| it.origin == Origin::Instructions);
    found.map(|it| format!("{} {}", it.command, it.effect.word())).collect()
}

#[test]
#[rustfmt::skip]
fn only_advice_counts() {
    let cases: &[(&str, &[&str])] = &[
        ("Run `npm test` first.", &["npm test check"]),
        ("- `npm run\n  lint` checks style", &["npm run lint check"]),
        ("| What | How |\n|-|-|\n| Lint | `ruff check .` |", &["ruff check . check"]),
        ("```bash\n# All\npytest -q \\\n  -x   # quick\nls\n```", &["pytest -q -x check"]),
        ("```console\n$ pytest\npytest 8.0 passed\n```", &["pytest check"]),
        ("\u{feff}lint: ruff check .\r\ntest: pytest", &["ruff check . check", "pytest check"]),
        ("- **Test**: `pytest`\n- dev-server: `npm start`", &["pytest check", "npm start never-ends"]),
        ("verify: house-tool --all", &["house-tool --all unknown"]),
        ("Never commit without running `npm test`.", &["npm test check"]),
        ("Don't use `npx jest`, use `npm test`.", &["npm test check"]),
        ("Use `npm test` instead of `npx jest`.", &["npm test check"]),
        ("`pytest -q` requires AWS credentials.", &["pytest -q needs-credentials"]),
        ("`pytest -q` needs no credentials.", &["pytest -q check"]),
        ("See `équipe/test.sh`, and run `npm test`.", &["npm test check"]),
        ("The tribunal will make go to npm folders.", &[]),
        ("We like `pytest` and `eslint`.", &[]),
        ("Tests: `tests/`\n\nTest: see the wiki.", &[]),
        ("Never run `pytest -q` or `npx jest`.", &[]),
        ("`pytest -q` is deprecated. ~~`npx jest`~~", &[]),
        ("Do not run these:\n\n- `pytest -q`\n- `npx jest`", &[]),
        ("## Never\n```sh\npytest -q\n```\n## Always\n`npm test`", &["npm test check"]),
        ("```sh\n# ❌ WRONG\nnpx jest\n# ✅ Right\nnpm test\n```", &["npm test check"]),
        ("`pytest <file>`, `pytest path/to/x.py`, `pytest -k test_name`, `npx jest [name]`", &[]),
        ("`ruff check --select RuleName`, `pytest -k Group/CaseName`", &[]),
        ("`pytest tests/test_absent.py` or `pytest tests/test_a.py`", &["pytest tests/test_a.py check"]),
        ("`npm run absent`, `cargo test`, `make lint`, `cd my-app && npm test`", &[]),
        ("```js\nnpm test\n```\n<!-- `pytest -q` -->", &[]),
        ("In the generated app, run:\n```sh\nnpm test\n```", &[]),
    ];
    let wrong = cases.iter().map(|(text, expected)| (text, advised(text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_prohibition_holds_against_every_source() {
    let text = "Never run `npm run test`.\nAvoid `npm run lint` unless asked.";
    let scan = scanned(&[("AGENTS.md", text), ("package.json", PACKAGE)]);
    assert_eq!(rows(&scan), ["npm run lint | lint | unknown | package.json:1"]);
}

#[test]
fn instructions_outrank_manifests_in_their_own_order() {
    let scan = scanned(&[
        ("package.json", PACKAGE),
        ("CONTRIBUTING.md", "Run `npx eslint src`."),
        ("AGENTS.md", "Run `npx jest --ci`."),
        (
            "CLAUDE.md",
            "# Notes\nSee @docs/more.md, `@not/this.md` and @someone.\n\nRun `npx jest`.",
        ),
        (".claude/CLAUDE.md", "Run `npm test`."),
        ("docs/more.md", "\n\nRun `npx jest -i`."),
        ("not/this.md", "Run `npx mocha`."),
        ("web/AGENTS.md", "Run `npx oxlint`."),
    ]);
    let expected = [
        "*npm test | test | check | .claude/CLAUDE.md:1",
        "npx jest | test | check | CLAUDE.md:4",
        "npx jest -i | test | check | docs/more.md:3",
        "npx jest --ci | test | check | AGENTS.md:1",
        "*npm run lint | lint | check | package.json:1",
        "npx eslint src | lint | check | CONTRIBUTING.md:1",
        "npx oxlint | lint | check | web/AGENTS.md:1",
    ];
    assert_eq!(rows(&scan), expected);
}

#[test]
fn imports_stop_at_cycles_four_hops_and_the_projects_edge() {
    let scan = scanned(&[
        ("CLAUDE.md", "@1.md @../outside.md @~/.claude/x.md"),
        ("1.md", "@2.md @CLAUDE.md"),
        ("2.md", "@3.md"),
        ("3.md", "@4.md"),
        ("4.md", "@5.md\n\nlint: shellcheck a"),
        ("5.md", "lint: shellcheck b"),
    ]);
    assert_eq!(rows(&scan), ["*shellcheck a | lint | check | 4.md:3"]);
    let expected = [
        "1.md: Its imports form a cycle. Each file was read once.",
        "4.md: Its imports are past the limit of 4 hops, so they do not load.",
        "CLAUDE.md: It imports a file outside the project, which was not read.",
    ];
    assert_eq!(warnings(&scan), expected);
}

#[test]
fn advice_on_pace_or_on_one_rule_leaves_the_whole_checks_recommended() {
    for pace in ["between edits", "after every change", "while iterating"] {
        let text =
            format!("Avoid `npm test` and `npm run lint` {pace}.\n\nRun `npx oxlint --only a`.");
        let scan = scanned(&[("AGENTS.md", &text), ("package.json", PACKAGE)]);
        let steps: Vec<&str> = scan.workflow.steps.iter().map(|it| it.command.as_str()).collect();
        assert_eq!(steps, ["npm run lint", "npm test"]);
    }
}

#[test]
fn imported_settings_are_not_read_as_prose() {
    let scan = scanned(&[
        ("CLAUDE.md", "@.env @.env.local @ci.yml @.cursorrules"),
        (".env", "lint: shellcheck a"),
        (".env.local", "lint: shellcheck b"),
        ("ci.yml", "lint: shellcheck c"),
        (".cursorrules", "lint: shellcheck d"),
    ]);
    assert_eq!(rows(&scan), ["*shellcheck d | lint | check | .cursorrules:1"]);
}
