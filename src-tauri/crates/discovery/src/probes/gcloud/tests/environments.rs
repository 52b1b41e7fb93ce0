use remit_model::Stage::{Dev, Prod, Test, Unclassified};
use remit_model::{Stage, classify};

use super::*;

fn listing_of(projects: Value) -> Gcloud {
    Gcloud::new().prints("projects list", projects)
}

fn ids(listing: &Listing) -> Vec<&str> {
    listing.environments.iter().map(|listed| listed.id.as_str()).collect()
}

async fn stage(gcloud: Gcloud) -> (Stage, bool) {
    let classification = classify(&gcloud.open().grants().await.signs);
    (classification.stage, classification.check)
}

/// https://github.com/nccgroup/ScoutSuite/issues/941
#[tokio::test]
async fn apps_script_projects_are_counted_and_not_offered() {
    let scripts = (0..600).map(|number| format!("sys-{number:026}"));
    let all = scripts.chain(["sys-admin-prod".to_owned(), "fab-dev".to_owned()]);
    let opened = listing_of(all.map(|id| json!({ "projectId": id })).collect()).open();
    let listing = opened.listing().await.unwrap();
    assert_eq!(ids(&listing), ["sys-admin-prod", "fab-dev"]);
    assert_eq!(listing.notes, ["Apps Script projects (sys-…) left out of the list: 600."]);
    assert_eq!(opened.calls_with("--configuration=fabrikam").len(), 1);
}

#[tokio::test]
async fn odd_names_are_shown_plain_and_odd_ids_are_left_out() {
    let odd = ["-x", "a&b", "a|b", "a\"b", "a\nb", "本番", "fab-d\u{200b}ev", "", "123"];
    let mut projects = Vec::from_iter(odd.map(|id| json!({ "projectId": id })));
    projects.push(json!({ "projectId": "fab-dev", "name": "-\"A\" & B |\n本番" }));
    projects.push(json!({ "projectId": "fabrikam.example:crm" }));
    let listing = listing_of(json!(projects)).open().listing().await.unwrap();
    assert_eq!(ids(&listing), ["fab-dev", "fabrikam.example:crm"]);
    assert_eq!(listing.environments[0].name, "-\"A\" & B | 本番");
    assert_eq!(listing.notes, ["Projects without a usable id left out of the list: 9."]);
}

#[tokio::test]
async fn the_configurations_project_is_added_and_read_by_itself() {
    let unlisted = || listing_of(json!([])).policy("fab-dev", [grant("roles/owner", ANN)]);
    let described = |project: Value| unlisted().prints("projects describe fab-dev", project);
    let labelled = json!({ "projectId": "fab-dev", "labels": { "env": "prod" } });
    assert_eq!(stage(described(labelled)).await, (Prod, false));
    assert_eq!(stage(unlisted().fails("projects describe", DENIED)).await, (Dev, true));
    let doomed = json!({ "projectId": "fab-dev", "lifecycleState": "DELETE_REQUESTED" });
    let access = "read (inferred); write once the project is restored";
    check(described(doomed), access, &["roles/owner"], &["being deleted"]).await;

    let refused = Gcloud::new().fails("projects list", DENIED).open().listing().await.unwrap();
    assert_eq!(ids(&refused), ["fab-dev"]);
    assert!(refused.unproven.is_some());
}

#[tokio::test]
async fn a_list_that_is_cut_off_is_not_understood() {
    let opened = Gcloud::new().on("projects list", || prints(r#"[{"projectId": "fab-"#)).open();
    assert_eq!(opened.listing().await.err(), Some(Failure::Garbled));
    assert_eq!(opened.runner.surprises().len(), 1);
}

#[tokio::test]
async fn ids_names_labels_and_tags_give_the_stage() {
    let first = |project: Value| listing_of(json!([project, { "projectId": "fab-dev" }]));
    let tagged = |key: &str, value: &str| {
        let tag =
            json!({ "namespacedTagKey": key, "namespacedTagValue": format!("{key}/{value}") });
        first(json!({ "projectId": "crm" })).prints("tags bindings", json!([tag]))
    };
    let old = "ERROR: (gcloud.resource-manager) unrecognized arguments: --effective";
    let cases = [
        (Gcloud::new(), Dev, false),
        (first(json!({ "projectId": "crm-prod", "name": "Dev" })), Prod, false),
        (first(json!({ "projectId": "crm-dev", "name": "Live CRM" })), Prod, false),
        (first(json!({ "projectId": "crm", "labels": { "env": "qa" } })), Test, false),
        (tagged("900/environment", "Production"), Prod, false),
        (tagged("fab-prod/environment", "Development"), Dev, false),
        (tagged("fab-stage/team", "dev"), Unclassified, false),
        (Gcloud::new().fails("tags bindings", DENIED), Dev, true),
        (Gcloud::new().on("tags bindings", move || fails(2, old)), Dev, true),
    ];
    for (number, (gcloud, expected, needs_a_look)) in cases.into_iter().enumerate() {
        assert_eq!(stage(gcloud).await, (expected, needs_a_look), "case {number}");
    }
}

#[tokio::test]
async fn a_note_names_the_overriding_variables_that_are_set() {
    let gcloud = Gcloud::new()
        .variable("CLOUDSDK_CORE_ACCOUNT", "bo@contoso.example")
        .variable("CLOUDSDK_CORE_PROJECT", "");
    let notes = gcloud.open().listing().await.unwrap().notes;
    assert!(notes[0].contains("without CLOUDSDK_CORE_ACCOUNT. "), "{notes:?}");
}
