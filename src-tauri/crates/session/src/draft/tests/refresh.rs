use std::sync::Arc;

use jiff::civil::{Date, date};
use remit_discovery::{DiscoveryResult, ListingSummary, LoginResult, Status, SurveyResult};
use remit_model::Access::{Admin, Read, Unknown, Write};
use remit_model::{Access, Engagement, Entry, Environment, Named};

use crate::draft::*;

const THEN: Date = date(2026, 1, 1);
const TODAY: Date = date(2026, 6, 1);

fn found(name: &str, access: Access) -> Environment {
    Environment::example(name, access)
}

fn saved(entries: Vec<Entry>) -> Draft {
    Draft::from_saved(Engagement { last_reviewed: Some(THEN), entries, ..Engagement::default() })
}

fn login(status: Option<Status>, listed: &[&str]) -> LoginResult {
    let addresses = listed.iter().map(|name| format!("id-{name}")).collect();
    let reached =
        ListingSummary { auth: Named::unnamed("user account"), addresses, is_complete: true };
    let reached = Some(reached).filter(|_| status == Some(Status::Ready));
    let (name, label, saved_as) = ("t".into(), "Fabrikam".into(), Named::new("tenant", "t"));
    LoginResult { name, label, saved_as, unusable: None, status, reached }
}

fn compared(draft: Draft, findings: Vec<Environment>, logins: Vec<LoginResult>) -> Draft {
    let before = draft.engagement().entries;
    let surveys = vec![SurveyResult { cli: "az", logins, ..SurveyResult::default() }];
    let outcome = Arc::new(DiscoveryResult { findings, surveys });
    let draft = draft.with_findings(&outcome, &[], &Entry::clone, TODAY);
    assert_eq!(draft.engagement().entries, before, "nothing changes unasked");
    draft
}

fn kinds(draft: &Draft) -> Vec<ChangeKind> {
    draft.refresh.iter().flat_map(|it| &it.changes).map(|change| change.kind).collect()
}

fn decided(draft: &Draft, accept: Option<bool>) -> Draft {
    let changes = draft.refresh.iter().flat_map(|it| &it.changes).map(|it| it.key).collect();
    draft.edited(Edit::Decide { changes, accept }, TODAY).unwrap()
}

fn allowed(draft: &Draft) -> String {
    labels(&draft.entries[0].entry.pre_authorized, ", ")
}

#[test]
fn a_wider_role_widens_no_list() {
    let draft = compared(
        saved(vec![drafted_entry(&found("dev", Read))]),
        vec![found("dev", Admin)],
        vec![],
    );
    assert_eq!((kinds(&draft), draft.last_reviewed), (vec![ChangeKind::Wider], Some(THEN)));
    let accepted = decided(&draft, Some(true));
    assert_eq!(
        (accepted.entries[0].entry.reach.access, allowed(&accepted)),
        (Admin, allowed(&draft))
    );
    assert_eq!(
        [accepted.last_reviewed, decided(&accepted, None).last_reviewed],
        [Some(TODAY), Some(THEN)]
    );
}

#[test]
fn a_role_that_shrank_proposes_removing_what_it_no_longer_covers() {
    let mut entry = drafted_entry(&found("dev", Write));
    let own =
        |words, read_only| remit_model::platform(Some("az")).action_from_words(words, read_only);
    // "read secrets" was beyond the role before, and is the user's own choice.
    entry.pre_authorized.extend([
        own("seed data", false),
        own("run reports", true),
        own("read secrets", false),
    ]);
    let draft = compared(saved(vec![entry]), vec![found("dev", Read)], vec![]);
    assert_eq!(kinds(&draft), [ChangeKind::Narrower]);

    let accepted = decided(&draft, Some(true));
    assert_eq!(allowed(&accepted), "read configuration, read data, run reports, read secrets");
    assert_eq!(accepted.entries[0].entry.forbidden, draft.entries[0].entry.forbidden);
    for answer in [None, Some(false)] {
        let back = &decided(&accepted, answer).entries[0].entry;
        assert_eq!(
            (back.reach.access, back.pre_authorized.len()),
            (Write, draft.entries[0].entry.pre_authorized.len())
        );
    }
}

#[test]
fn new_and_gone_wait_for_an_answer_and_can_be_taken_back() {
    let entries = ["a", "b", "c"].map(|name| drafted_entry(&found(name, Read)));
    let findings = || vec![found("a", Read), found("c", Read), found("d", Read)];
    let logins = || vec![login(Some(Status::Ready), &["a", "c", "d"])];
    let draft = compared(saved(entries.into()), findings(), logins());
    assert_eq!(kinds(&draft), [ChangeKind::Gone, ChangeKind::New]);

    let names =
        |draft: &Draft| draft.entries.iter().map(|row| &row.entry.name[..]).collect::<String>();
    let accepted = decided(&draft, Some(true));
    assert_eq!([names(&accepted), names(&decided(&accepted, Some(false)))], ["acd", "abc"]);

    // More results arrive: what was decided is not asked again.
    for answer in [true, false] {
        let again = compared(decided(&draft, Some(answer)), findings(), logins());
        assert_eq!((kinds(&again).len(), again.refresh.unwrap().open_changes()), (2, 0));
    }
}

#[test]
fn without_proof_an_entry_is_not_checked_and_never_gone() {
    let ready = || login(Some(Status::Ready), &[]);
    let with = |change: fn(&mut ListingSummary)| {
        let mut login = ready();
        login.reached.iter_mut().for_each(change);
        login
    };
    let cases = [
        (vec![], vec![], "was not found on this computer"),
        (
            vec![],
            vec![LoginResult { saved_as: Named::new("tenant", "other"), ..ready() }],
            "was not found",
        ),
        (vec![], vec![login(None, &[])], "was not picked"),
        (
            vec![],
            vec![login(Some(Status::Expired), &[])],
            "did not answer: the sign-in has expired",
        ),
        (
            vec![],
            vec![LoginResult { saved_as: Named::unnamed("active profile"), ..login(None, &[]) }],
            "may have expired",
        ),
        (
            vec![],
            vec![LoginResult { unusable: Some("Not active.".into()), ..login(None, &[]) }],
            "Not active.",
        ),
        (vec![], vec![ready(), login(Some(Status::Offline), &[])], "did not answer"),
        (vec![], vec![with(|it| it.is_complete = false)], "incomplete"),
        (
            vec![],
            vec![with(|it| it.auth = Named::new("service principal", "x"))],
            "another identity",
        ),
        (vec![], vec![login(Some(Status::Ready), &["dev"])], "were not read"),
        (vec![found("dev", Unknown)], vec![ready()], "could not be read"),
    ];
    for (findings, logins, reason) in cases {
        let draft = compared(saved(vec![drafted_entry(&found("dev", Write))]), findings, logins);
        assert_eq!((kinds(&draft), draft.last_reviewed), (vec![], Some(THEN)), "{reason}");
        assert!(draft.refresh.unwrap().unchecked[0].reason.contains(reason), "{reason}");
    }
    let typed = compared(saved(vec![Entry::named("typed")]), vec![], vec![ready()]);
    assert!(typed.refresh.unwrap().unchecked[0].reason.contains("Nothing that was found"));
}

#[test]
fn an_entry_is_known_by_its_url_however_it_is_typed() {
    let discovered =
        || Environment { url: Some("https://fab.crm.example/".into()), ..found("dev", Read) };
    for (id, url) in [
        (None, Some("HTTPS://fab.crm.example")),
        (Some("fab.crm.example"), None),
        (Some("ID-DEV"), None),
    ] {
        let entry =
            Entry { id: id.map(Into::into), url: url.map(Into::into), ..Entry::named("mine") };
        let draft = compared(saved(vec![entry]), vec![discovered()], vec![]);
        assert_eq!(kinds(&draft), [ChangeKind::Changed]);
        let accepted = decided(&draft, Some(true));
        assert_eq!(
            (&accepted.entries[0].entry.name[..], allowed(&accepted)),
            ("mine", String::new())
        );
    }
}

#[test]
fn a_likeness_of_names_is_a_question() {
    let entry = || Entry { id: Some("Fab Dev".into()), ..Entry::named("DEV") };
    let draft = compared(saved(vec![entry()]), vec![found("fab-dev", Read)], vec![]);
    assert_eq!(
        (kinds(&draft), draft.entries[0].evidence.is_none()),
        (vec![ChangeKind::Recognized], true)
    );
    assert_eq!(decided(&draft, Some(true)).entries[0].entry.id.as_deref(), Some("id-fab-dev"));

    let denied = decided(&draft, Some(false));
    assert_eq!(kinds(&denied), [ChangeKind::Recognized, ChangeKind::New]);
    assert_eq!(denied.refresh.unwrap().unchecked.len(), 1);

    let two_alike = compared(saved(vec![entry(), entry()]), vec![found("fab-dev", Read)], vec![]);
    assert_eq!(kinds(&two_alike), [ChangeKind::New]);
}

#[test]
fn a_lookalike_of_an_entry_with_a_login_is_asked_about_before_it_is_gone() {
    let entry = Entry { id: Some("fab-dev".into()), ..drafted_entry(&found("Mine", Read)) };
    let draft = compared(
        saved(vec![entry]),
        vec![found("fab-dev", Read)],
        vec![login(Some(Status::Ready), &["fab-dev"])],
    );
    assert_eq!(kinds(&draft), [ChangeKind::Recognized]);
    assert_eq!(
        kinds(&decided(&draft, Some(false))),
        [ChangeKind::Recognized, ChangeKind::New, ChangeKind::Gone]
    );
}

#[test]
fn another_logins_role_removes_nothing() {
    let auditor = Environment { saved_login: Named::new("tenant", "audit"), ..found("dev", Read) };
    let draft = compared(saved(vec![drafted_entry(&found("dev", Write))]), vec![auditor], vec![]);
    assert_eq!(kinds(&draft), [ChangeKind::Rerouted]);
    assert_eq!(allowed(&decided(&draft, Some(true))), allowed(&draft));
    assert_eq!(decided(&draft, Some(false)).last_reviewed, Some(THEN));
}

#[test]
fn an_environment_that_became_production_is_a_change() {
    let renamed = Environment { id: "id-dev".into(), ..found("prod", Write) };
    let draft = compared(saved(vec![drafted_entry(&found("dev", Write))]), vec![renamed], vec![]);
    assert_eq!(kinds(&draft), [ChangeKind::Production]);
    let accepted = decided(&draft, Some(true));
    assert_eq!(
        (accepted.entries[0].entry.stage.label(), &allowed(&accepted)[..]),
        ("PROD", "read configuration")
    );
    assert_eq!(decided(&accepted, None).engagement(), draft.engagement());
}

#[test]
fn a_cli_that_failed_as_a_whole_says_why() {
    let trouble = Some("The sign-in has expired.".to_owned());
    let surveys =
        vec![SurveyResult { cli: "az", trouble: trouble.clone(), ..SurveyResult::default() }];
    let outcome = DiscoveryResult { findings: Vec::new(), surveys };
    assert_eq!(outcome.why_not_checked(&drafted_entry(&found("dev", Read))), trouble);
}

#[test]
fn a_persons_remark_on_a_role_is_never_dropped() {
    let with_role = |role: &str| Entry { role: Some(role.into()), ..Entry::named("x") };
    for (typed, fresh, expected) in [
        (
            "Owner (through a group, Bob revokes it in May), Reader (inherited)",
            "Owner (inherited), Contributor",
            "Owner (inherited, Bob revokes it in May), Contributor",
        ),
        ("Owner — until May", "Owner", "Owner (until May)"),
        ("Reader (for now, ask Kim)", "Owner", "Owner (was Reader: for now; ask Kim)"),
        ("Reader — until May", "Owner", "Owner (was Reader: until May)"),
        ("Owner (was Reader: for now)", "Owner", "Owner (was Reader: for now)"),
        ("Leser (until May)", "Leser / Reader", "Leser / Reader (until May)"),
        ("Ops - Reader", "Ops - Reader", "Ops - Reader"),
    ] {
        let after =
            facts::brought_up_to_date(&with_role(typed), &with_role(fresh), &found("x", Read));
        assert_eq!(after.role.unwrap(), expected);
    }
}

#[test]
fn an_entry_for_another_identity_is_more_than_details() {
    let (user, principal) =
        (Named::unnamed("user account"), Named::new("service principal", "app-1"));
    for (typed, auth, is_same) in [
        ("SPN nl-agent-dev (ask Kim for it)", &user, false),
        ("OIDC from the pipeline", &user, false),
        ("user kim@fabrikam.example", &user, false),
        ("interactive login", &principal, false),
        ("SPN app-12", &principal, false),
        ("interactive user login (needs the VPN)", &user, true),
        ("user ann@fabrikam.example", &user, true),
        ("SPN app-1 (expires in May)", &principal, true),
    ] {
        let typed_auth = Some(Named::unnamed(typed));
        let entry = Entry {
            id: Some("id-dev".into()),
            auth: typed_auth.clone(),
            pre_authorized: drafted_entry(&found("dev", Write)).pre_authorized,
            ..Entry::named("dev")
        };
        let discovered = Environment { auth: auth.clone(), ..found("dev", Write) };
        let draft = compared(saved(vec![entry]), vec![discovered], vec![]);
        let kind = if is_same { ChangeKind::Changed } else { ChangeKind::Rerouted };
        assert_eq!(kinds(&draft), [kind], "{typed}");
        assert_eq!(
            decided(&draft, Some(true)).entries[0].entry.auth == typed_auth,
            is_same,
            "{typed}"
        );
    }
}
