//! Databases, servers and clusters: suggested, added by hand, saved and refreshed.

use remit_model::Stage;
use remit_model::platforms::undiscovered::{DATABASE, KUBERNETES, SERVER};

use super::*;
use crate::anonymizing::ClientChoice;

const HOST: &str = "db.fabrikam.example";
const CONTEXT: &str = "arn:aws:eks:eu-west-1:111122223333:cluster/fabrikam";
const WORKING_SET: [&str; 4] = ["read configuration", "read data", "deploy code", "write data"];

fn named() -> Vec<Suggestion> {
    let all = [(&DATABASE, HOST), (&SERVER, "fabrikam-web"), (&KUBERNETES, CONTEXT)];
    all.map(|(platform, id)| Suggestion::new(platform, id.into(), ".env".into())).into()
}

fn add_all(session: &mut Session, stage: Stage) {
    for Suggestion { platform, id, .. } in named() {
        session.edit(Edit::AddSuggested { platform: platform.into(), id, stage }).unwrap();
    }
}

fn labels(actions: &[ActionView]) -> Vec<&str> {
    actions.iter().map(|it| it.action.label.as_str()).collect()
}

#[test]
fn a_stage_is_proposed_only_where_a_name_tells_and_production_wins() {
    for (id, file, stage) in [
        ("db.example.com", ".env.production", Some(Stage::Prod)),
        ("db-prod.example.com", ".env.development", Some(Stage::Prod)),
        ("db-uat.example.com", ".env", Some(Stage::Test)),
        ("db.example.com", "api/appsettings.Development.json", Some(Stage::Dev)),
        ("db.example.com", ".env.local", None),
        ("shop.fly.dev", "apps/dev/fly.toml", None),
    ] {
        let suggestion = Suggestion::new(&DATABASE, id.into(), file.into());
        assert_eq!(suggestion.proposed_stage, stage, "{id} in {file}");
    }
}

#[test]
fn the_lists_follow_the_confirmed_stage() {
    let (_folder, mut session) = opened(None);
    session.suggest(named());
    assert!(session.view().rows.is_empty() && !session.has_unsaved_changes());
    add_all(&mut session, Stage::Test);
    assert!(session.view().suggestions.is_empty() && session.view().doubtful_stages.is_empty());
    for row in session.view().rows {
        assert_eq!(labels(&row.pre_authorized), WORKING_SET);
        assert_eq!(labels(&row.forbidden), ["delete", "manage access", "read secrets"]);
        assert_eq!(row.warnings, [""; 0]);
    }
    session.edit(in_row(EntryEdit::SetStage { stage: Stage::Prod })).unwrap();
    assert_eq!(labels(&session.view().rows[0].pre_authorized), ["read configuration"]);
}

#[test]
fn one_added_by_hand_needs_its_host_and_only_reads_until_its_stage_is_confirmed() {
    let (_folder, mut session) = opened(None);
    let mut add = |id: &str, platform: &str| {
        let (name, id, platform) = ("shop-dev".into(), id.into(), Some(platform.into()));
        session.edit(Edit::AddEnvironment { name, id, platform })
    };
    assert_eq!(add("", "Server").unwrap_err().message, "Give its host.");
    assert_eq!(add("", "Kubernetes").unwrap_err().message, "Give the name of its context.");
    add(&format!("Server={HOST};Password={}", random_run(12)), "Database").unwrap();
    assert!(add(&format!("{HOST}:5432"), "Database").unwrap_err().message.contains("already"));
    let row = &session.view().rows[0];
    assert_eq!(row.id.as_deref(), Some(HOST));
    assert_eq!(labels(&row.pre_authorized), ["read configuration"]);
    session.edit(in_row(EntryEdit::SetStage { stage: Stage::Dev })).unwrap();
    assert_eq!(labels(&session.view().rows[0].pre_authorized), WORKING_SET);
}

#[test]
fn one_that_the_file_has_as_a_url_or_that_was_dismissed_is_left_out() {
    let (_folder, mut session) = opened(None);
    let id = format!("postgres://{HOST}:5432/shop");
    session.edit(Edit::AddEnvironment { name: "Shop".into(), id, platform: None }).unwrap();
    session.save().unwrap();
    let settings = tempfile::tempdir().unwrap();
    reopened(&session, &settings).dismiss_suggestion("Server", "fabrikam-web");
    let mut session = reopened(&session, &settings);
    session.suggest(named());
    assert_eq!(Vec::from_iter(session.view().suggestions.into_iter().map(|it| it.id)), [CONTEXT]);
}

#[test]
fn their_ids_outlast_anonymizing_and_a_refresh_leaves_them_alone() {
    let (_folder, mut session) = opened(None);
    add_all(&mut session, Stage::Dev);
    let name = || "Fabrikam".to_owned();
    session.edit_clients(ClientEdit::Add { name: name() }).unwrap();
    let choice = ClientChoice::Anonymize;
    session.edit_clients(ClientEdit::Choose { name: name(), choice }).unwrap();
    session.save().unwrap();

    let mut session = reopened(&session, &tempfile::tempdir().unwrap());
    session.suggest(named());
    let view = session.view();
    assert!(view.suggestions.is_empty() && view.warnings.is_empty() && view.rows.len() == 3);
    for (row, named) in view.rows.iter().zip(named()) {
        assert_eq!((row.id.as_ref(), row.known_platform), (Some(&named.id), named.platform));
        assert!(row.name.contains("Client-A"), "{}", row.name);
        assert_eq!(labels(&row.pre_authorized), WORKING_SET);
    }

    session.adopt(&[Environment::example("fabrikam-web", Access::Write)]).unwrap();
    let refresh = session.view().refresh.unwrap();
    assert_eq!((refresh.changes.len(), refresh.unchecked.len()), (1, 0));
}
