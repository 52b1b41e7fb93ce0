//! Odd ways of typing, each of which must read narrowly and say so.

use remit_model::Action;

use super::parse;

/// Each entry as `name#id +allowed -forbidden`, and then the lines that have a warning.
fn reading(body: &str) -> String {
    let parsed = parse(&format!("## Active environments\n{body}")).unwrap();
    let entries = parsed.engagement.entries.iter().map(|entry| {
        let list = |sign: &str, actions: Vec<&Action>| -> String {
            actions.iter().map(|action| [sign, &action.label].concat()).collect()
        };
        let id = entry.id.iter().chain(&entry.url).map(|id| ["#", id].concat()).collect::<String>();
        let forbidden = list(" -", entry.forbidden.iter().collect());
        // The actions here are mere letters, which as restrictions would hold back all others.
        let mut allowed = entry.granted();
        allowed.retain(|action| entry.restrictions().covering(action).next().is_none());
        format!("{}{id}{}{forbidden}", entry.name, list(" +", allowed))
    });
    let warnings = parsed.warnings.iter().map(|it| it.split(':').next().unwrap().to_owned());
    entries.chain(warnings).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(above: &str, cases: &[(&str, &str)]) {
    let read = |&(body, _): &(&str, &str)| reading(&format!("{above}{body}"));
    let wrong = cases.iter().filter(|case| read(case) != case.1).map(|case| (case.0, read(case)));
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn an_unclear_forbidden_list_forbids_every_write() {
    check(
        "### A\n- Pre-authorized: deploy, look (read-only)\n",
        &[("- Forbidden: same as PROD", "A +look -any write (in place of “same as PROD”); Line 4")],
    );
}

#[test]
fn a_list_never_goes_to_the_environment_above_its_own() {
    check(
        "### PROD (b)\n- Role: Reader\n",
        &[
            ("\n**DEV** – sandbox\n- Pre-authorized: deploy", "PROD#b; DEV +deploy"),
            ("\nDEV (a)\n- Pre-authorized: deploy", "PROD#b; DEV#a +deploy"),
            ("- **DEV** – sandbox\n- Pre-authorized: deploy", "PROD#b; DEV +deploy"),
            ("\n**Blue** – new\n- Role: x\n- Pre-authorized: deploy", "PROD#b; Blue +deploy"),
            ("\n**Blue** – new\n- Pre-authorized: deploy\n- Forbidden: x", "PROD#b -x; Line 6"),
            ("\nThe lab:\n- Pre-authorized: deploy", "PROD#b; Line 6"),
            ("\nDEV: ours\n- Pre-authorized: deploy", "PROD#b; Line 6"),
            ("\nThis is for the sandbox.\n- Pre-authorized: deploy", "PROD#b; Line 6"),
            ("#### Sandbox\n- Pre-authorized: deploy", "PROD#b; Line 5"),
            ("\nBob looks after it.\n\n- Pre-authorized: deploy", "PROD#b +deploy"),
            ("Note: from Bob\n- Window: days\n- Pre-authorized: deploy", "PROD#b +deploy"),
        ],
    );
}

#[test]
fn what_is_struck_out_or_unticked_widens_nothing() {
    check(
        "- **A**\n  - Auth: x\n  - ",
        &[
            ("Pre-authorized: a, ~~b, c, d~~, e", "A +a +e; Line 4"),
            ("Pre-authorized: a, ~b, c, d~", "A +a; Line 4"),
            ("Pre-authorized: a, <del>b, c, d</del>", "A +a; Line 4"),
            ("Pre-authorized:\n    - [x] a\n    - [ ] b\n    - ❌ c", "A +a -c; Line 4"),
            ("[ ] Pre-authorized: a", "A; Line 4"),
            ("❌ Pre-authorized: a", "A -a; Line 4"),
            ("Forbidden: ~~a, b~~", "A -a -b; Line 4"),
            ("Forbidden:\n    - [ ] a\n    - 🚫 b", "A -a -b; Line 4"),
            ("Role: x\n- ~~**B** (b)~~\n  - Pre-authorized: a", "A; Line 5"),
        ],
    );
}

#[test]
fn labels_in_any_dress() {
    let labels = [
        "*Forbidden:*",
        "_Forbidden_:",
        "***Forbidden:***",
        "🚫 **Forbidden:**",
        "**⛔️ Forbidden**:",
        "**Forbidden** —",
        "Forbidden -",
        "**Forbidden:**\n",
    ];
    for label in labels {
        assert_eq!(reading(&format!("### A\n{label} delete")), "A -delete", "{label}");
    }
    check(
        "- **A**\n  - Auth: x\n  - ",
        &[
            ("✅ **Pre-authorized** – a, b", "A +a +b"),
            ("**Pre-authorized** — ask first:\n    - a", "A; Line 4"),
            ("Forbidden:\n    - Role: assignments\n    - b", "A -Role: assignments -b"),
            ("Forbidden: a\n    Note: ask Bob", "A -a"),
            ("Pre-authorized: a\n    Note: Bob did b, c", "A +a"),
            ("Pre-authorized: a\n    Note: never b, c", "A +a; Note: never b, c; Line 4"),
        ],
    );
}

#[test]
fn policy_that_is_not_read_is_named_by_line() {
    check(
        "",
        &[
            ("| Env | Role | Forbidden |\n|-|-|-|\n| DEV | x | y |", "Line 2"),
            (
                "### DEV\n| Field | Value |\n|-|-|\n| Role | x |\n| **Forbidden** | y |",
                "Line 5; Line 6",
            ),
            ("- **A**\n  - Limits\n    - Forbidden: y\n  - Not allowed: z", "Line 4; Line 5"),
            ("- DEV: admin; forbidden: y", "Line 2"),
        ],
    );
}

#[test]
fn names_and_ids_among_remarks() {
    let heads = [
        "**DEV** (a) shared with QA",
        "- **DEV** (a) shared with QA (ask Bob)",
        "### DEV (a) — customer facing (EU)",
        "### [DEV](https://wiki.example/d) (a)",
        "- **[DEV](https://wiki.example/d)** (a)",
        "- **DEV** (`a`, West Europe)",
        "### DEV (subscription `a`)",
        "### DEV (a)\n#### Permissions",
        "### DEV (a)\n#### Role\n\nOwner\n",
    ];
    for head in heads {
        assert_eq!(reading(&format!("{head}\n  - Forbidden: x")), "DEV#a -x", "{head}");
    }
    check(
        "",
        &[
            (
                "### [DEV](https://wiki.example/d)\n- URL: https://d.example (VPN; ask Bob)",
                "DEV#https://d.example",
            ),
            (
                "### DEV\n#### Role\nOwner\n#### Pre-authorized\n- a\n#### Forbidden\n\nb, c",
                "DEV +a -b -c",
            ),
        ],
    );
}

#[test]
fn a_line_that_may_be_a_field_or_a_name_widens_nothing() {
    check(
        "### A\n- Pre-authorized: x, y\n",
        &[
            ("- 🔑 **Role** - Owner (direct)\n  - Access: admin\n- Forbidden: y", "A +x -y"),
            ("- *Role* - Owner (`a`)\n  - Access: admin\n- Forbidden: y", "A +x -y"),
            ("- **Role - Owner**\n- Forbidden: y", "A +x -y"),
            ("- **Auth - app** (`a`)\n  - Role: Owner\n- Forbidden: y", "A +x -y; Line 4; Line 5"),
            ("- **Role - Prod deployer**\n- Stage: PROD", "A +x +y"),
            ("- Stage:\n- Role: Reader", "A +x +y"),
            ("- **Auth - OAuth** (`a`)\n  - Role: Owner", "A +x +y; Line 4; Line 5"),
            ("- *Auth - Prod* (`a`)\n  - Role: Owner", "A +x +y; Line 4; Line 5"),
            ("- **Auth - Billing**\n  - Role: Owner", "A +x +y; Line 4; Line 5"),
            ("- **Auth - Prod**\n- Role: Owner", "A +x +y; Line 4; Line 5"),
            ("\n**Auth - Prod**\n- Role: Owner", "A +x +y; Line 5; Line 6"),
        ],
    );
    check(
        "- **A**\n  - Pre-authorized: x, y\n",
        &[
            ("- **Access:**\n  - Role: Owner\n  - Forbidden: y", "A +x -y; Line 4; Line 5"),
            ("- **Owner:**\n  - Login: bob", "A +x +y; Line 4; Line 5"),
        ],
    );
    check(
        "",
        &[
            ("- **A** (`a`)\n- **Auth - Prod**\n  - Pre-authorized: x", "A#a; Line 3; Line 4"),
            ("### Azure\n- **Auth - Prod** (`a`)\n  - Pre-authorized: x", "Line 3; Line 4"),
            ("### Azure\n#### **Auth - Prod**\n- Pre-authorized: x", "Line 3; Line 4"),
        ],
    );
}

#[test]
fn a_line_with_a_pipe_wraps_unless_it_is_a_row() {
    check("### A\n| a | b |\n|---|---|\n\n", &[("Forbidden: x | y\n  z", "A -x | y z")]);
    check(
        "",
        &[("**PROD** (`p`) — web | api\n  mirrors test data\n- Pre-authorized: x", "PROD#p +x")],
    );
}

#[test]
fn a_repeated_forbidden_label_shares_only_its_own_items() {
    let shared = "- Forbidden (in all environments):\n  - read secrets";
    let lists = format!("- Forbidden: delete\n{shared}\n- Forbidden: deploy code");
    assert_eq!(
        reading(&format!("### A\n- Role: Owner\n{lists}\n### B\n- Role: Owner")),
        "A -delete -read secrets -deploy code; B -read secrets"
    );
}
