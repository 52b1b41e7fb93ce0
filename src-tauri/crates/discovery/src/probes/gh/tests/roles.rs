use remit_model::{Stage, Via, classify};

use super::*;

const ADMIN: &str = "admin (confirmed), can grant access";

fn admin_with(field: &str, value: Value) -> Gh {
    let mut repository = repository("fab/crm", "admin");
    repository[field] = value;
    Gh::holding([repository])
}

#[tokio::test]
async fn the_five_roles() {
    let cases = [
        ("admin", "admin", ADMIN),
        ("maintain", "maintain", "write (confirmed)"),
        ("push", "write", "write (confirmed)"),
        ("triage", "triage", "read (inferred); write in issues and pull requests"),
        ("pull", "read", "read (confirmed)"),
    ];
    for (permission, role, access) in cases {
        let gh = Gh::holding([repository("fab/crm", permission)]);
        assert_eq!(check(gh, access, &[role], &[]).await.roles[0].via, Via::Unknown);
    }
}

#[tokio::test]
async fn no_permissions_is_unknown() {
    for permissions in [json!(null), json!({})] {
        check(admin_with("permissions", permissions), "unknown", &[], &["no role"]).await;
    }
}

#[tokio::test]
async fn scopes_cap_the_role() {
    let admin = |private, scopes: &str| {
        admin_with("private", private).scopes(&format!("X-OAuth-Scopes: {scopes}"))
    };
    check(admin(json!(false), "public_repo"), ADMIN, &["admin"], &[]).await;
    let capped = [
        (json!(true), "public_repo"),
        (json!(null), "public_repo"),
        (json!(false), "read:org, gist"),
    ];
    for (private, scopes) in capped {
        check(admin(private, scopes), "read (confirmed)", &["admin"], &["“repo” scope"]).await;
    }
}

#[tokio::test]
async fn a_narrow_scope_that_changes_things_is_shown() {
    let with = |role| {
        Gh::holding([repository("fab/crm", role)])
            .scopes("X-OAuth-Scopes: repo:status, delete_repo")
    };
    let statuses = "read (inferred); write in commit statuses";
    let deletes = format!("{statuses}; write by deleting the repository");
    check(with("admin"), &deletes, &["admin"], &["“repo” scope"]).await;
    check(with("push"), statuses, &["write"], &["“repo” scope"]).await;
    check(with("pull"), "read (confirmed)", &["read"], &[]).await;
}

/// <https://github.com/semantic-release/github/issues/895>
/// <https://github.com/cli/cli/pull/2207>
#[tokio::test]
async fn scopes_that_are_absent_or_blank_prove_no_access() {
    let cases = [
        ("admin", "admin", "unknown; admin if its token allows"),
        ("push", "write", "unknown; write if its token allows"),
        ("triage", "triage", "unknown; write in issues if its token allows"),
        ("pull", "read", "unknown"),
    ];
    for header in ["X-Accepted-Oauth-Scopes: repo", "X-Oauth-Scopes: ", "X-Oauth-Scopes: , "] {
        for (permission, role, access) in cases {
            let gh = Gh::holding([repository("fab/crm", permission)]).scopes(header);
            check(gh, access, &[role], &["does not say what it may do"]).await;
        }
    }
}

#[tokio::test]
async fn an_archived_repository_can_only_be_read_until_an_admin_unarchives_it() {
    let access = "read (inferred); admin once it unarchives the repository";
    check(admin_with("archived", json!(true)), access, &["admin"], &["archived"]).await;
    let mut pushed_to = repository("fab/crm", "push");
    pushed_to["archived"] = json!(true);
    check(Gh::holding([pushed_to]), "read (confirmed)", &["write"], &["archived"]).await;
}

#[tokio::test]
async fn an_organization_role_shows_only_if_it_is_active_and_its_own() {
    let member = |organization, state, role| {
        let membership =
            json!({ "state": state, "role": role, "organization": { "login": organization } });
        let gh = Gh::holding([repository("fab/crm", "admin")]);
        gh.answers("orgs?per_page=100&page=1", "", json!([membership]))
    };
    let owner = ["admin (inherited from the organization)", "organization owner"];
    check(member("FAB", "active", "admin"), ADMIN, &owner, &[]).await;
    check(member("fab", "active", "member"), ADMIN, &["admin", "organization member"], &[]).await;
    check(member("fab", "pending", "admin"), ADMIN, &["admin"], &[]).await;
    check(member("other", "active", "admin"), ADMIN, &["admin"], &[]).await;
}

#[tokio::test]
async fn a_repository_is_prod_or_unclassified() {
    const ROUTE: &str = "environments?per_page=100&page=1";
    let stage = async |gh, note| classify(&check(gh, ADMIN, &["admin"], &[note]).await.signs).stage;
    let dev = || Gh::holding([repository("fab/dev", "admin")]);
    let deploys = |name| dev().answers(ROUTE, "", json!({ "environments": [{ "name": name }] }));
    assert_eq!(stage(deploys("staging"), "staging").await, Stage::Unclassified);
    assert_eq!(stage(deploys("Production"), "Production").await, Stage::Prod);
    assert_eq!(stage(dev().fails(ROUTE, NOT_FOUND), "not be read").await, Stage::Unclassified);
}
