use remit_model::{Beyond, Stage};
use remit_process::Machine;
use remit_store::ClaudeHome;

use super::anonymizing::{anonymize, decide_the_rest};
use super::*;
use crate::anonymizing::ClientChoice;
use crate::review::ProjectStatus;

fn exported(session: &Session, version: Version) -> String {
    session.export(version, ProjectStatus::default()).unwrap().as_str().to_owned()
}

#[test]
fn the_page_tells_never_from_ask() {
    let never = "read secrets\n  - Never: delete, merge pull requests, tidy up\n\n## Default";
    let (_folder, session) = opened(Some(&FORMAT_1.replace("read secrets\n\n## Default", never)));
    let page = exported(&session, Version::Saved);
    let map = &page[page.find("tailspin/billing").unwrap()..page.find("</table>").unwrap()];
    assert_eq!(["\"mark never\"", "+ Never"].map(|mark| map.matches(mark).count()), [1, 1]);
    let lists = "<dt>Never</dt><dd><b>delete; merge pull requests</b></dd>\
        <dt>Ask</dt><dd>any write; read secrets; tidy up; and everything else</dd>";
    assert!(page.contains(lists), "{page}");
}

#[test]
fn the_page_stands_alone_and_says_what_a_client_must_know() {
    let (_folder, session) = opened(Some(FORMAT_1));
    let page = exported(&session, Version::Saved);
    for part in [
        "The agent is refused, even if it asks.",
        "2 November 2026",
        "Contributor <small>(through a group, confirmed)</small>",
        "This login has admin access in production. The agent may only read settings without asking.",
        "What is not covered",
        "None, advice only",
        "Signature",
    ] {
        assert!(page.contains(part), "{part}");
    }
    for part in [
        "<script",
        "src=",
        "href=",
        "url(",
        "Draft.",
        "Sample.",
        REDACTED,
        &session.project.folder().to_string_lossy(),
    ] {
        assert!(!page.contains(part), "{part}");
    }
    let flagged = session
        .export(Version::Saved, ProjectStatus { is_sample: true, ..ProjectStatus::example() })
        .unwrap();
    assert!(
        flagged.as_str().contains("commands of Claude Code")
            && flagged.as_str().contains("Sample.")
    );
    assert!(
        exported(&opened(Some(TYPED)).1, Version::Saved)
            .contains("sysadmin <small>(as recorded, not verified)")
    );
}

#[test]
fn a_draft_says_so_and_markup_stays_text() {
    let (_folder, mut session) = opened(Some(FORMAT_1));
    session.edit(in_row(EntryEdit::Rename { text: "<img src=x> **b** & \"".into() })).unwrap();
    let page = exported(&session, Version::Draft);
    assert!(
        page.contains("Draft.")
            && page.contains("&lt;img src=x&gt; **b** &amp; &quot;")
            && !page.contains("<img")
    );
    assert!(!exported(&session, Version::Saved).contains("img src"));
}

#[test]
fn it_passes_the_scrubber() {
    let (run, (_folder, mut session)) = (random_run(40), opened(Some(FORMAT_1)));
    session.edit(Edit::SetOwner { text: run.clone() }).unwrap();
    let page = exported(&session, Version::Draft);
    assert!(!page.contains(&run) && page.contains("&lt;rotate-and-set-as-env-var&gt;"));
    session
        .edit(in_row(EntryEdit::SetRole { text: format!("password: \"{}\"", random_run(12)) }))
        .unwrap();
    assert_eq!(
        session.export(Version::Draft, ProjectStatus::default()).unwrap_err().kind,
        ErrorKind::Secret
    );
}

#[test]
fn it_holds_no_anonymized_name_and_nothing_that_was_declined() {
    let (_folder, mut session) = opened(Some(FORMAT_1));
    session.compare(DiscoveryResult {
        findings: vec![Environment::example("contoso-dev", Access::Read)],
        ..DiscoveryResult::default()
    });
    session.edit_clients(ClientEdit::Add { name: "Tailspin".into() }).unwrap();
    assert!(session.export(Version::Draft, ProjectStatus::default()).is_err(), "not decided yet");
    session
        .edit_clients(ClientEdit::Choose {
            name: "Tailspin".into(),
            choice: ClientChoice::Anonymize,
        })
        .unwrap();
    for version in [Version::Draft, Version::Saved] {
        let page = exported(&session, version).to_lowercase();
        assert!(
            page.contains("client-a/billing")
                && !page.contains("tailspin")
                && !page.contains("contoso")
        );
    }
    assert!(
        exported(&session, Version::Draft)
            .contains("not checked again for this page: tail-dev, Client-A/billing.")
    );
    let presented = json!(session.presentation(Version::Draft, Default::default()).unwrap())
        .to_string()
        .to_lowercase();
    assert!(presented.contains("client-a/billing") && !presented.contains("tailspin"));
}

#[test]
fn a_finding_that_was_declined_is_said_and_not_mixed_in() {
    let (_folder, mut session) = drafted();
    session.save().unwrap();
    let findings = vec![Environment::example("fab-dev", Access::Admin)];
    session.compare(DiscoveryResult { findings, ..DiscoveryResult::default() });
    let changes = vec![session.view().refresh.unwrap().changes[0].key];
    session.edit(Edit::Decide { changes, accept: Some(false) }).unwrap();
    session.save().unwrap();
    assert!(session.view().saved.unwrap().rows[0].evidence.is_none());
    assert!(
        exported(&session, Version::Saved)
            .contains("with admin access, which the file does not record")
    );
}

#[test]
fn a_draft_is_never_called_enforced() {
    let (_folder, session) = drafted();
    let page = session.export(Version::Draft, ProjectStatus::example()).unwrap();
    assert!(page.as_str().contains("None, advice only"));
}

/// Present and the export, as one text.
fn both_pages(session: &Session) -> Result<String> {
    let presented = json!(session.presentation(Version::Draft, Default::default())?).to_string();
    Ok(presented + session.export(Version::Draft, ProjectStatus::default())?.as_str())
}

#[test]
fn no_page_holds_the_name_in_any_field_or_in_the_evidence() {
    let mut found = Environment {
        cli: "pac",
        id: "7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f".into(),
        url: Some("https://acmedev.crm4.dynamics.com".into()),
        identity: "ann@acme.example".into(),
        notes: vec!["The team acmeops could not be read.".into()],
        ..Environment::example("acmeprod", Access::Read)
    };
    found.stage.reason = "It is in Acme’s production group.".into();
    let limit = "in business unit Acme North".to_owned();
    found.reach.add_beyond(Beyond { access: Access::Write, can_read_secrets: false, limit });
    let (_folder, mut session) = opened(None);
    session.adopt(&[found]).unwrap();
    let shop = "- **Shop** (acme-shop-1)\n  - Platform: Acme Cloud\n  - Login: profile `acme`\n";
    session
        .retype(&session.preview().replace("## Default", &format!("{shop}\n## Default")))
        .unwrap();
    anonymize(&mut session, "Acme Ltd");

    assert_eq!(decide_the_rest(&mut session, ClientChoice::Anonymize).len(), 2);
    let refusal = both_pages(&session).unwrap_err();
    assert_eq!(refusal.message, "“acmeops” may name the client Acme Ltd.");
    assert!(session.export(Version::Draft, ProjectStatus::default()).is_err());
    assert_eq!(session.view().blocker, None, "the file does not hold it");

    assert!(decide_the_rest(&mut session, ClientChoice::Anonymize).contains(&"acmeops".into()));
    let pages = both_pages(&session).unwrap();
    assert!(!pages.to_lowercase().contains("acme"), "{pages}");
    for part in ["Client-A-prod", "Client-A Cloud", "Client-A North", "[hidden]-shop-1"] {
        assert!(pages.contains(part), "{part}");
    }
}

#[test]
fn a_page_keeps_a_kept_word_and_its_own() {
    let file = FORMAT_1.replace("billing squad", "Business Intelligence, Natur");
    let (_folder, mut session) = opened(Some(&file));
    anonymize(&mut session, "Intel");
    anonymize(&mut session, "Natur");
    assert!(both_pages(&session).is_err());
    decide_the_rest(&mut session, ClientChoice::Keep);
    let pages = both_pages(&session).unwrap();
    assert!(pages.contains("Business Intelligence, Client-B") && pages.contains("Signature"));
}

#[test]
fn present_hides_what_save_would_redact() {
    let (run, (_folder, mut session)) = (random_run(40), opened(Some(FORMAT_1)));
    session.edit(Edit::SetName { text: run.clone() }).unwrap();
    session.edit(in_row(EntryEdit::SetRole { text: format!("Reader {run}") })).unwrap();
    let pages = both_pages(&session).unwrap();
    assert!(!pages.contains(&run) && pages.contains(&format!("Reader {REDACTED}")));
    session.mark_not_secret(&run);
    assert!(both_pages(&session).unwrap().contains(&format!("Reader {run}")));
}

#[test]
fn the_capability_report_neither_leaks_nor_mangles() {
    let agent = "---\nname: helper\ndescription: For Intel, in IntelliJ. See https://intelprod.example\n---\n";
    let folder = remit_test_support::folder_with(&[(".claude/agents/helper.md", agent)]);
    let project = Project::open(folder.path()).unwrap();
    let (machine, home) = (Machine::bare(), ClaudeHome::default());
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let scan = runtime.block_on(remit_scan::scan(&project, &machine, &home, &[]));

    let mut session = Session::open(project, Scrubber::default());
    anonymize(&mut session, "Intel");
    assert!(session.scan_report(&scan).err().unwrap().message.contains("“IntelliJ”"));
    let doubts = vec![session.view().clients.listed[0].doubts[0].id.clone()];
    let (name, choice) = ("Intel".to_owned(), ClientChoice::Keep);
    session.edit_clients(ClientEdit::Decide { name, doubts, choice }).unwrap();
    let report = session.scan_report(&scan).unwrap();
    let text = report.text.as_str();
    assert!(report.is_anonymized && text.contains("For Client-A, in IntelliJ."), "{text}");
    assert!(text.contains("[hidden].example") && !text.contains("intelprod"), "{text}");
}

#[test]
fn a_client_named_like_a_word_of_the_page_changes_only_its_own_places() {
    let pages = |name: &str, client: Option<&str>| {
        let (_folder, mut session) = opened(None);
        let found = Environment {
            id: "7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f".into(),
            name: format!("{name}-one"),
            ..Environment::example("one", Access::Admin)
        };
        session.adopt(&[found]).unwrap();
        session.edit(Edit::SetName { text: "Billing".into() }).unwrap();
        session.edit(in_row(EntryEdit::SetStage { stage: Stage::Prod })).unwrap();
        if let Some(client) = client {
            anonymize(&mut session, client);
        }
        both_pages(&session).unwrap_or_else(|error| error.message)
    };
    let mut wrong = Vec::new();
    for name in ["Azure", "Access", "Admin", "Prod", "Agent", "Shell", "AT&T", "E.ON", "Data"] {
        let token = name.replace(['&', '.'], "");
        let expected = pages(&token, None).replace(&format!("{token}-one"), "Client-A-one");
        let shown = pages(&token, Some(name));
        if shown != expected {
            let at = shown.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
            let from = shown.floor_char_boundary(at.saturating_sub(50));
            wrong.push(format!("{name}: {}", String::from_iter(shown[from..].chars().take(120))));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn advice_is_not_shown_as_something_that_the_agent_must_ask_about() {
    let text = TYPED.replace("text real skippers", "text real skippers (advice only)");
    let (_folder, session) = opened(Some(&text));
    let page = exported(&session, Version::Saved);
    assert!(page.contains("<dt>Advice, not enforced</dt><dd>text real skippers</dd>"));
    assert!(!page.contains("(advice only)"));
}
