//! Grants that the level leaves out, and what Google's own answer settles.

use remit_model::ActionId;

use super::super::abilities::telling_permissions;
use super::*;

const ADMINS: &str = "group:admins@fabrikam.example";
const SET_POLICY: &str = "resourcemanager.projects.setIamPolicy";
const POSSIBLE: &str = "possible roles do not count";
const READS: [&str; 2] = ["compute.instances.list", "resourcemanager.projects.get"];

impl Gcloud {
    fn answering<'a>(self, held: impl IntoIterator<Item = &'a str>) -> Self {
        self.prints("testIamPermissions", json!({ "permissions": Vec::from_iter(held) }))
    }

    fn defining(self, role: &str, permissions: &[&str]) -> Self {
        let definition = json!({ "name": role, "includedPermissions": permissions });
        self.prints(&format!("describe {role} "), definition)
    }
}

fn viewer_with(more: impl IntoIterator<Item = Value>) -> Gcloud {
    Gcloud::holding([grant("roles/viewer", ANN)].into_iter().chain(more))
}

fn in_a_closed_organisation(gcloud: Gcloud) -> Gcloud {
    let parent = json!({ "type": "organization", "id": "900" });
    gcloud
        .prints("projects list", json!([{ "projectId": "fab-dev", "parent": parent }]))
        .fails("get-iam-policy 900", DENIED)
}

#[tokio::test]
async fn a_change_in_any_service_is_shown() {
    let cases: [(&[&str], &str); 9] = [
        (&["monitoring.timeSeries.create"], "read (inferred); unknown in Monitoring"),
        (&["cloudkms.cryptoKeyVersions.destroy"], "read (inferred); write in Cloud KMS"),
        (&["firebaseauth.users.delete"], "read (inferred); write in Firebase Authentication"),
        (&["iam.serviceAccounts.setIamPolicy"], "read (inferred); write in IAM"),
        (
            &["artifactregistry.repositories.uploadArtifacts"],
            "read (inferred); write in Artifact Registry",
        ),
        (&["brandnew.things.frobnicate"], "read (inferred); unknown in brandnew"),
        (
            &["iam.serviceAccounts.getAccessToken"],
            "read (inferred), can read secrets; unknown in whatever its service accounts reach",
        ),
        (
            &["a.x.create", "b.x.update", "c.x.stop", "d.x.batchDelete"],
            "read (inferred); write in 4 services",
        ),
        (&["spanner.sessions.create", "a.b.batchGet", "a.b.searchAll"], "read (confirmed)"),
    ];
    for (permissions, access) in cases {
        let gcloud = Gcloud::holding([grant("roles/a.b", ANN)])
            .defining("roles/a.b", &[&["a.b.get"], permissions].concat());
        check(gcloud, access, &["roles/a.b"], &[]).await;
    }
}

#[tokio::test]
async fn google_says_whether_a_viewer_is_owner_through_a_group() {
    let gcloud = || viewer_with([grant("roles/owner", ADMINS)]);
    let member = gcloud().answering(telling_permissions());
    let roles = ["roles/owner (through a group, inferred)", "roles/viewer"];
    assert_eq!(check(member, ADMIN, &roles, &[]).await.uncovered, []);

    check(gcloud().answering(READS), VIEWER, &["roles/viewer"], &[]).await;

    let unsettled = "read (inferred), can read secrets; admin through a group";
    let roles = ["roles/viewer", "roles/owner (through a group, possible)"];
    check(gcloud(), unsettled, &roles, &[UNASKED, POSSIBLE]).await;
    for garbled in [json!([]), json!({ "error": 1 }), json!({ "permissions": "a" }), json!(null)] {
        let gcloud = gcloud().prints("testIamPermissions", garbled);
        check(gcloud, unsettled, &roles, &["not understood", POSSIBLE]).await;
    }
}

#[tokio::test]
async fn a_groups_role_in_another_service_is_asked_about_too() {
    const WITNESS: &str = "--request.permissions=dialogflow.agents.update ";
    let gcloud = || {
        viewer_with([grant("roles/dialogflow.admin", ADMINS)])
            .defining(
                "roles/dialogflow.admin",
                &["dialogflow.agents.update", "resourcemanager.x.update"],
            )
            .answering(READS)
    };
    check(gcloud().prints(WITNESS, json!({})), VIEWER, &["roles/viewer"], &[]).await;

    let roles = ["roles/viewer", "roles/dialogflow.admin (through a group, possible)"];
    let possible = "read (inferred), can read secrets; write through a group";
    check(gcloud().fails(WITNESS, "ERROR: INVALID_ARGUMENT"), possible, &roles, &[POSSIBLE]).await;

    let member = gcloud().prints(WITNESS, json!({ "permissions": ["dialogflow.agents.update"] }));
    let held = "read (inferred), can read secrets; write in dialogflow; write through a group";
    check(member, held, &roles, &[POSSIBLE]).await;
}

#[tokio::test]
async fn an_unreadable_ancestor_may_hold_more() {
    let gcloud = || in_a_closed_organisation(viewer_with([]));
    let closed = "policy of organisation 900";
    let unasked =
        "read (inferred), can read secrets; unknown through a policy that could not be read";
    check(gcloud(), unasked, &["roles/viewer"], &[closed, UNASKED]).await;

    let sampled = "read (inferred), can read secrets; unknown in services that were not checked";
    check(gcloud().answering(READS), sampled, &["roles/viewer"], &[closed]).await;

    let editor = telling_permissions().into_iter().filter(|it| *it != SET_POLICY);
    let roles = ["Unnamed role", "roles/viewer"];
    let write = "write (confirmed), can read secrets";
    let grants = check(gcloud().answering(editor), write, &roles, &[closed]).await;
    assert!(grants.roles[0].evidence.contains("testIamPermissions"));
    assert_eq!(grants.uncovered, []);

    let deployer = gcloud().answering(["run.services.update", "never.asked.create"]);
    let grants = check(deployer, write, &roles, &[closed]).await;
    assert!(grants.uncovered.contains(&ActionId::ChangeResources));
    assert!(!grants.uncovered.contains(&ActionId::DeployCode));
}

#[tokio::test]
async fn what_a_conditional_grant_could_explain_is_not_proven() {
    for (member, limit) in [(ANN, ""), (ADMINS, "through a group ")] {
        let condition = json!({ "expression": "!resource.name.endsWith('prod')" });
        let binding =
            json!({ "role": "roles/run.admin", "members": [member], "condition": condition });
        let gcloud = in_a_closed_organisation(viewer_with([binding]))
            .defining("roles/run.admin", &["run.services.update"])
            .answering(["run.services.update"]);
        let reach = gcloud.open().grants().await.reach;
        let expected =
            format!("read (inferred), can read secrets; write {limit}if its condition is met;");
        assert!(summary(&reach).starts_with(&expected), "{reach:?}");
    }
}

#[tokio::test]
async fn google_is_asked_only_where_the_policies_leave_doubt() {
    let owner = Gcloud::holding([grant("roles/owner", ANN), grant("roles/editor", ADMINS)]);
    for gcloud in [viewer_with([]), in_a_closed_organisation(owner)] {
        let opened = gcloud.open();
        opened.grants().await;
        assert_eq!(opened.calls_with("testIamPermissions"), [""; 0]);
    }
}

#[tokio::test]
async fn hundreds_of_group_roles_cost_few_calls_and_one_line() {
    let many = (0..300).map(|at| grant(&format!("roles/a.b{at}"), ADMINS));
    let opened = viewer_with(many).fails("iam roles describe", DENIED).answering(READS).open();
    let reach = opened.grants().await.reach;
    assert_eq!(summary(&reach), "read (inferred), can read secrets; unknown through a group");
    assert_eq!(opened.calls_with("iam roles describe").len(), 20);
}

#[tokio::test]
async fn the_role_that_gives_the_level_comes_first() {
    let gcloud = viewer_with([grant("roles/editor", ANN), grant("roles/owner", ANN)]);
    check(gcloud, ADMIN, &["roles/owner", "roles/editor", "roles/viewer"], &[]).await;
}
