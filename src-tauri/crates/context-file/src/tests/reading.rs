use remit_model::{Access, Action, ActionId, Engagement, Stage};

use super::*;

fn labels(actions: &[Action]) -> Vec<&str> {
    actions.iter().map(|action| action.label.as_str()).collect()
}

fn environments(body: &str) -> Parsed {
    parse(&format!("## Active environments\n{body}")).unwrap()
}

#[test]
fn a_saved_file_reads_and_writes_back_byte_for_byte() {
    let parsed = parse(FORMAT_1).unwrap();
    assert_eq!(parsed.warnings, [""; 0]);
    assert_eq!(write(&parsed.engagement), FORMAT_1);

    let dev = &parsed.engagement.entries[0];
    assert_eq!(
        (dev.stage, dev.reach.access, dev.reach.can_read_secrets),
        (Stage::Dev, Access::Write, true)
    );
    let actions: Vec<_> =
        dev.pre_authorized.iter().map(|action| (action.id, action.writes)).collect();
    assert_eq!(
        actions,
        [
            (Some(ActionId::ReadConfiguration), false),
            (Some(ActionId::DeployCode), true),
            (None, false)
        ]
    );
    assert_eq!(
        roles_in(dev.role.as_ref().unwrap()),
        [("Contributor", Some("through a group")), ("Owner", Some("on resource group rg-app"))]
    );
}

#[test]
fn a_typed_file() {
    let Parsed { engagement, warnings, .. } = parse(TYPED).unwrap();
    assert_eq!(warnings, [""; 0]);
    assert_eq!(
        (engagement.name.as_deref(), engagement.owner.as_deref()),
        (Some("suedhafen"), Some("integration team"))
    );
    assert_eq!(engagement.last_reviewed, Some(date(2026, 6, 9)));
    let [dev, qa, live] = &engagement.entries[..] else { panic!("{:#?}", engagement.entries) };

    assert_eq!(
        (dev.stage, dev.id.as_deref(), dev.role.as_deref()),
        (Stage::Dev, Some("suedhafen-dev"), Some("sysadmin"))
    );
    assert_eq!(dev.reach.access, Access::Unknown, "never guessed from the role");
    assert_eq!(
        labels(&dev.pre_authorized),
        ["read configuration", "API calls (orders, berths)", "load sample cargo"]
    );
    assert_eq!(dev.forbidden, []);

    assert_eq!((qa.name.as_str(), qa.stage, &qa.id), ("QA Düsseldorf", Stage::Test, &None));
    assert_eq!(qa.pre_authorized, dev.pre_authorized);
    assert_eq!(
        labels(&qa.forbidden),
        ["wipe the database", "text real skippers", "Window: weekdays only"]
    );

    assert_eq!(
        (live.stage, live.url.as_deref(), live.reach.access),
        (Stage::Prod, Some("https://suedhafen.example"), Access::Read)
    );
    assert_eq!(
        live.pre_authorized,
        [Action {
            id: None,
            label: "dashboards, reports and exports".into(),
            writes: false,
            is_outside_list: false
        }]
    );
    assert_eq!(
        live.forbidden.iter().map(|action| action.id).collect::<Vec<_>>(),
        [Some(ActionId::AnyWrite)]
    );
}

#[test]
fn other_ways_of_typing_mean_the_same() {
    for text in ways_of_typing() {
        assert_eq!(parse(&text).unwrap().engagement, parse(TYPED).unwrap().engagement, "{text}");
    }
}

#[test]
fn an_ambiguous_date_is_said_and_not_guessed() {
    let with = |text| parse(&TYPED.replace("9 June 2026", text)).unwrap();
    assert_eq!(with("03/04/2026").engagement.last_reviewed, None);
    assert!(with("03/04/2026").warnings[0].starts_with("Line 8: “03/04/2026” is ambiguous"));
    assert_eq!(with("14/03/2026").engagement.last_reviewed, Some(date(2026, 3, 14)));
    assert!(with("2026-02-30").warnings[0].contains("is not a date"));
}

#[test]
fn stale_after_ninety_days_or_without_a_date() {
    let reviewed = Engagement { last_reviewed: Some(date(2026, 1, 1)), ..Engagement::default() };
    assert!(!reviewed.is_stale(date(2026, 4, 1)));
    assert!(reviewed.is_stale(date(2026, 4, 2)));
    assert!(Engagement::default().is_stale(date(2026, 1, 1)));
}

#[test]
fn template_leftovers_comments_and_fences_are_no_environments() {
    let parsed = environments(
        "- **`<name>`** (`<id>`)\n  - **Role:** `<role>`\n\n<!--\n- **Old** (x)\n-->\n```\n- **Quoted** (y)\n```\n\
         - **Real** (z)\n  - Pre-authorized: `<list>`\n\n### Example posture (delete me)\n- **DEV** (d)\n  - Role: admin\n",
    );
    let [real] = &parsed.engagement.entries[..] else { panic!("{parsed:?}") };
    assert_eq!((real.name.as_str(), &real.role, &real.pre_authorized), ("Real", &None, &vec![]));
    assert!(
        parsed.warnings[0].contains("example section")
            && parsed.warnings[1].contains("<placeholders>")
    );
}

#[test]
fn an_unclear_same_as_authorizes_nothing() {
    for unclear in
        ["same as PROD", "same as DEV except deploys", "same as DEV, except deploys", "same as B"]
    {
        let parsed = environments(&format!(
            "- **DEV**\n  - Pre-authorized: deploys\n- **B**\n  - Pre-authorized: {unclear}\n"
        ));
        assert!(
            !labels(&parsed.engagement.entries[1].pre_authorized).contains(&"deploys"),
            "{unclear}"
        );
        assert!(
            parsed.warnings.last().unwrap().starts_with("Line 5: it is not clear"),
            "{unclear}"
        );
    }
    let circle =
        environments("- **A**\n  - Forbidden: same as B\n- **B**\n  - Forbidden: same as A\n");
    assert_eq!(circle.warnings.len(), 1);
}

#[test]
fn conflicts_newer_formats_and_contradictions_are_named() {
    let conflicted = FORMAT_1.replace("- **Owner", &format!("{} HEAD\n- **Owner", "<".repeat(7)));
    assert!(parse(&conflicted).unwrap_err().message.starts_with("Line 9 is a conflict marker"));
    assert!(parse(&FORMAT_1.replace("format 1", "format 2")).unwrap().is_newer_format);
    let contradicted = FORMAT_1.replace("| tail-dev | Go ahead", "| tail-dev | Read-only! Go");
    assert!(parse(&contradicted).unwrap().warnings[0].contains("does not agree"));
}

#[test]
fn an_exception_or_condition_never_becomes_a_permission() {
    let cases = [
        ("Pre-authorized: everything except deploy, delete", "everything except deploy, delete"),
        (
            "Pre-authorized: none; delete, deploy need approval",
            "none; delete, deploy need approval",
        ),
        ("**Pre-authorized (only after the freeze):** delete", "delete (only after the freeze)"),
    ];
    for (line, kept) in cases {
        let parsed = environments(&format!("- **PROD**\n  - {line}\n"));
        assert_eq!(
            parsed.engagement.entries[0].pre_authorized,
            [Action { id: None, label: kept.into(), writes: true, is_outside_list: false }]
        );
        assert!(parsed.warnings[0].contains("exception or a condition"), "{line}");
    }
    let allowed = |body: &str| {
        labels(&environments(&format!("- **PROD**\n{body}")).engagement.entries[0].pre_authorized)
            .join("|")
    };
    assert_eq!(
        allowed("  - Pre-authorized:\n    - portal work\n      - except deletes\n"),
        "portal work (except deletes)"
    );
    assert_eq!(
        allowed("  - Pre-authorized: deploy (except on Fridays), seed data\n"),
        "deploy (except on Fridays)|seed data"
    );
    assert_eq!(allowed("  - Role: x <!--\n  - Pre-authorized: deploy -->\n"), "");
    assert_eq!(
        allowed("  - Role: x\n- **Sandbox:** scratch space\n- Pre-authorized: wipe tables\n"),
        ""
    );
    assert_eq!(
        environments("- **A**\n  - Access: admin (eligible only)\n").engagement.entries[0]
            .reach
            .access,
        Access::Unknown
    );
}

#[test]
fn subheadings_belong_to_their_entry_and_titles_group_entries() {
    let parsed = environments(
        "### Engagement Hub (h)\n- Role: x\n#### Limits\n- Forbidden: delete\n\
         ### Azure\n#### PROD\n- Role: y\n##### Forbidden\n- any write\n- read secrets\n",
    );
    let lists: Vec<_> = parsed
        .engagement
        .entries
        .iter()
        .map(|entry| (entry.name.as_str(), labels(&entry.forbidden)))
        .collect();
    assert_eq!(
        lists,
        [("Engagement Hub", vec!["delete"]), ("PROD", vec!["any write", "read secrets"])]
    );
}

#[test]
fn ansi_codes_and_unseen_characters_change_nothing() {
    let unseen = ["\x1b[32m", "\x1b[38;5;208m\x1b[K", "\x1b(B\x1b[m", "\u{200b}", "\u{feff}", "\0"];
    for (clean, mark) in [FORMAT_1, TYPED].iter().flat_map(|it| unseen.map(|mark| (it, mark))) {
        for at in ["\n", "- ", "**", ":"] {
            let parsed = parse(&clean.replace(at, &format!("{mark}{at}{mark}"))).unwrap();
            assert_eq!(parsed.engagement, parse(clean).unwrap().engagement, "{mark:?} at {at:?}");
            assert_eq!(parsed.warnings, [""; 0]);
        }
    }
}
