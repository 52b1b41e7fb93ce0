use super::*;

const NO_ROLE: &str = "No readable policy gives";
const POSSIBLE: &str = "possible roles do not count";

/// fab-dev and fab-uat in folder 11, in folder 10, in organisation 900.
fn in_folders() -> Gcloud {
    let resource = |kind: &str, id: &str| json!({ "type": kind, "id": id });
    let project = |id: &str| json!({ "projectId": id, "parent": resource("folder", "11") });
    let line =
        [("project", "fab-dev"), ("folder", "11"), ("folder", "10"), ("organization", "900")];
    Gcloud::new()
        .prints("projects list", json!([project("fab-dev"), project("fab-uat")]))
        .prints("get-ancestors", line.iter().map(|(kind, id)| resource(kind, id)).collect())
}

fn defined(role: &str, permissions: &[&str]) -> Gcloud {
    let definition = json!({ "name": role, "includedPermissions": permissions });
    Gcloud::holding([grant(role, ANN)]).prints("iam roles describe", definition)
}

fn owner_if(expression: &str) -> Gcloud {
    let condition = json!({ "title": "T", "expression": expression });
    Gcloud::holding([json!({ "role": "roles/owner", "members": [ANN], "condition": condition })])
}

#[tokio::test]
async fn members_match_whole_and_in_any_letter_case() {
    let others = [
        "user:joann@fabrikam.example",
        "user:mary.ann@fabrikam.example",
        "user:ann@fabrikam.example.au",
        "deleted:user:ann@fabrikam.example?uid=1",
        "deleted:group:devs@fabrikam.example?uid=2",
        "serviceAccount:ann@fabrikam.example",
        "domain:contoso.example",
        "domain:example",
        "principalSet://iam.googleapis.com/locations/global/workforcePools/p/*",
        "ann@fabrikam.example",
    ];
    let owners = json!({ "role": "roles/owner", "members": others });
    check(Gcloud::holding([owners.clone()]), "unknown", &[], &[NO_ROLE]).await;
    let own = grant("roles/viewer", "user:Ann@Fabrikam.example");
    check(Gcloud::holding([owners, own]), VIEWER, &["roles/viewer"], &[]).await;
}

/// https://github.com/google/stellar-engine/issues/143
#[tokio::test]
async fn a_grant_to_many_is_possible_and_raises_nothing() {
    for (member, route) in [
        ("group:devs@fabrikam.example", "through a group"),
        ("group:ann@fabrikam.example", "through a group"),
        ("domain:fabrikam.example", "through the login’s domain"),
        ("allUsers", "granted to everyone"),
        ("allAuthenticatedUsers", "granted to everyone"),
    ] {
        let role = format!("roles/owner ({route}, possible)");
        let gcloud = Gcloud::holding([grant("roles/owner", member)]);
        let limit = route.replace("granted", "through a grant");
        let access = format!("unknown; admin and secrets {limit}");
        let grants = check(gcloud, &access, &[&role], &[UNASKED, POSSIBLE]).await;
        assert!(grants.roles[0].permits.contains(member));
    }
    let both = json!({ "role": "roles/owner", "members": ["group:devs@fabrikam.example", ANN] });
    check(Gcloud::holding([both]), ADMIN, &["roles/owner"], &[]).await;
}

#[tokio::test]
async fn a_closed_folder_hides_nothing_above_it_and_each_is_read_once() {
    let gcloud = || {
        in_folders()
            .fails("get-iam-policy 11", DENIED)
            .policy("10", [grant("roles/owner", ANN)])
            .policy("900", [grant("roles/viewer", "group:all@fabrikam.example")])
    };
    let roles = ["roles/owner (inherited)", "roles/viewer (inherited, through a group, possible)"];
    let grants = check(gcloud(), ADMIN, &roles, &["policy of folder 11", POSSIBLE]).await;
    assert_eq!(grants.roles[0].scope_id.as_deref(), Some("folders/10"));

    let opened = gcloud().open();
    assert_eq!(opened.all_grants().await[1].reach.describe(), ADMIN);
    for once in ["get-ancestors", "policy 11", "policy 10", "organizations get-iam-policy 900"] {
        assert_eq!(opened.calls_with(once).len(), 1, "{once}");
    }
}

#[tokio::test]
async fn without_the_ancestors_the_parent_is_still_read() {
    let moved = json!([{ "type": "folder", "id": "77" }]);
    for gcloud in
        [in_folders().fails("get-ancestors", DENIED), in_folders().prints("get-ancestors", moved)]
    {
        let gcloud = gcloud.policy("11", [grant("roles/viewer", ANN)]);
        let access =
            "read (inferred), can read secrets; unknown through a policy that could not be read";
        check(gcloud, access, &["roles/viewer (inherited)"], &["above folder 11", UNASKED]).await;
    }
}

#[tokio::test]
async fn an_unreadable_policy_is_unknown() {
    let part = "projects get-iam-policy";
    for (gcloud, why) in [
        (Gcloud::new().fails(part, DENIED), "refused"),
        (Gcloud::new().fails(part, "429 RESOURCE_EXHAUSTED"), "limiting"),
        (Gcloud::new().on(part, || prints(r#"{"bindings": [{"role": "roles/ow"#)), "understood"),
        (Gcloud::new().prints(part, json!({ "error": "x" })), "understood"),
    ] {
        check(gcloud, "unknown", &[], &[why, UNASKED]).await;
    }
}

#[tokio::test]
async fn an_expired_grant_is_left_out_and_any_other_condition_raises_nothing() {
    let past = r#"request.time < timestamp("2020-01-01T00:00:00Z")"#;
    for expired in [
        past.to_owned(),
        "request.time<=timestamp('2020-01-01T00:00:00.000+01:00')".to_owned(),
        format!("resource.type != 'x' && ({past})"),
    ] {
        check(owner_if(&expired), "unknown", &[], &["has expired", NO_ROLE]).await;
    }
    let conditional = "unknown; admin and secrets if its condition is met";
    for open in [
        past.replace("2020", "2999"),
        past.replace('<', ">"),
        format!("{past} && false || true"),
        format!("!(true && {past})"),
        "resource.name.startsWith('projects/_/buckets/a')".to_owned(),
        String::new(),
    ] {
        let grants = check(owner_if(&open), conditional, &["roles/owner (conditional)"], &[]).await;
        assert!(grants.roles[0].condition.as_ref().unwrap().contains(&open));
    }
    let from_an_old_gcloud = Gcloud::holding([grant("roles/owner_withcond_2b17cc25", ANN)]);
    check(from_an_old_gcloud, conditional, &["roles/owner (conditional)"], &[]).await;
}

#[tokio::test]
async fn roles_are_judged_by_their_permissions_and_never_by_name() {
    const SET_POLICY: &str = "resourcemanager.projects.setIamPolicy";
    let cases: [(&str, &[&str], &str); 7] = [
        ("projects/fab-dev/roles/admin", &["run.services.get"], "read (confirmed)"),
        ("projects/fab-dev/roles/viewer", &["run.services.update"], "write (confirmed)"),
        (
            "organizations/900/roles/helper",
            &["compute.instances.create", SET_POLICY],
            "admin (confirmed), can grant access",
        ),
        (
            "roles/iam.securityAdmin",
            &["iam.roles.list", SET_POLICY],
            "read (inferred), can grant access; admin by granting itself a role",
        ),
        ("roles/bigquery.jobUser", &["bigquery.jobs.create", "a.b.get"], "read (confirmed)"),
        ("roles/logging.logWriter", &["logging.logEntries.create"], "unknown; write in Logging"),
        (
            "roles/secretmanager.secretAccessor",
            &["secretmanager.versions.access"],
            "unknown, can read secrets",
        ),
    ];
    for (role, permissions, access) in cases {
        check(defined(role, permissions), access, &[role], &[]).await;
    }
    let editor = Gcloud::holding([grant("roles/editor", ANN)]);
    check(editor, "write (confirmed), can read secrets", &["roles/editor"], &[]).await;
}

#[tokio::test]
async fn a_role_that_is_unreadable_or_switched_off_proves_nothing() {
    let refused = defined("roles/run.admin", &[]).fails("iam roles describe", DENIED);
    check(refused, "unknown", &["roles/run.admin"], &["What roles/run.admin permits", UNASKED])
        .await;

    let role = "projects/fab-dev/roles/old";
    for (field, value) in [("stage", json!("DISABLED")), ("deleted", json!(true))] {
        let off = json!({ "name": role, "includedPermissions": ["run.jobs.create"], field: value });
        let gcloud = defined(role, &[]).prints("iam roles describe", off);
        check(gcloud, "unknown", &[], &["disabled or deleted", NO_ROLE]).await;
    }
    for odd in ["roles/a&b", "roles/-x", "projects/-x/roles/a", "owner"] {
        check(Gcloud::holding([grant(odd, ANN)]), "unknown", &[odd], &["not safe", UNASKED]).await;
    }
}

#[tokio::test]
async fn a_definition_is_read_once_for_all_projects() {
    let opened = in_folders()
        .policy("fab-", [grant("roles/run.admin", ANN)])
        .prints("iam roles describe", json!({ "name": "roles/run.admin" }))
        .open();
    assert_eq!(opened.all_grants().await.len(), 2);
    assert_eq!(
        opened.calls_with("iam roles"),
        ["iam roles describe roles/run.admin --configuration=fabrikam --format=json --quiet"]
    );
}
