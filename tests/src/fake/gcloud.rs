//! A fake gcloud.

use serde_json::{Value, json};

use super::{FakeCli, Reply};
use crate::loopback::gcloud::permissions::of_basic_role;
use crate::sandbox::Sandbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gcloud {
    /// The configuration `fabrikam`, with fab-web-dev (write) and fab-web-prod (admin).
    SignedIn,
    /// Adds the configuration `contoso`, with contoso-shop-test (write).
    TwoClients,
    /// `fabrikam`, with this many projects from fab-app-001-dev on (write). The first is its own.
    Many(usize),
    SignedOut,
    Expired,
    Offline,
    Garbage,
}

const ANN: &str = "ann@fabrikam.example";
const ANN_AT_CONTOSO: &str = "contoso-admin@contoso.example";
const FOLDER: &str = "410000000011";
const ORGANIZATION: &str = "900000000001";

const DENIED: &str = "ERROR: (gcloud.organizations.get-iam-policy) [ann@fabrikam.example] does \
    not have permission to access organizations instance (or it may not exist)";
const EXPIRED: &str = "ERROR: (gcloud.projects.list) There was a problem refreshing your current \
    auth tokens: ('invalid_grant: Token has been expired or revoked.')";
const OFFLINE: &str = "ERROR: (gcloud.projects.list) There was a problem refreshing your current \
    auth tokens: HTTPSConnectionPool(host='oauth2.googleapis.com', port=443): Max retries exceeded";

/// Installs gcloud, in place of any earlier one.
pub fn gcloud(sandbox: &Sandbox, scenario: Gcloud) {
    gcloud_cli(scenario).install(sandbox, &sandbox.bin().join("gcloud"));
}

/// The same, for a test to add rules to.
pub fn gcloud_cli(scenario: Gcloud) -> FakeCli {
    let ids: Vec<String> = match scenario {
        Gcloud::Many(count) => (1..=count).map(|at| format!("fab-app-{at:03}-dev")).collect(),
        _ => vec!["fab-web-dev".into(), "fab-web-prod".into()],
    };
    let mut logins = vec![("fabrikam", ANN, ids.first().map(String::as_str))];
    let mut fake_cli = fabrikam(&ids);
    if scenario == Gcloud::TwoClients {
        logins.push(("contoso", ANN_AT_CONTOSO, Some("contoso-shop-test")));
        fake_cli = contoso(fake_cli);
    }
    if scenario == Gcloud::SignedOut {
        logins.clear();
    }
    let configurations = logins.iter().map(|&(name, account, project)| {
        let properties = json!({ "core": { "account": account, "project": project } });
        json!({ "name": name, "is_active": name == "fabrikam", "properties": properties })
    });
    let accounts = logins.iter().map(|(_, account, _)| json!({ "account": account, "status": "" }));
    let fake_cli = fake_cli
        .on("config configurations list *", Reply::print(Value::from_iter(configurations)))
        .on("auth list *", Reply::print(Value::from_iter(accounts)))
        .on("config list *", Reply::print(json!({ "core": { "disable_prompts": "True" } })));
    match scenario {
        Gcloud::Expired => fake_cli.on("projects *", Reply::fail(1, EXPIRED)),
        Gcloud::Offline => fake_cli.on("projects *", Reply::fail(1, OFFLINE)),
        Gcloud::Garbage => fake_cli.on("*", Reply::garbage()),
        _ => fake_cli,
    }
}

fn fabrikam(ids: &[String]) -> FakeCli {
    let own = format!("user:{ANN}");
    let folder = json!({ "type": "folder", "id": FOLDER });
    let projects = ids.iter().map(|id| project(id, &folder));
    let ancestors = json!([folder, { "type": "organization", "id": ORGANIZATION }]);
    let everyday = [
        ("roles/editor", own.as_str()),
        ("roles/owner", "user:joann@fabrikam.example"),
        ("roles/run.admin", "group:developers@fabrikam.example"),
    ];
    let production = json!([{
        "namespacedTagKey": format!("{ORGANIZATION}/environment"),
        "namespacedTagValue": format!("{ORGANIZATION}/environment/Production"),
    }]);
    FakeCli::default()
        .on("projects list --configuration=fabrikam *", Reply::print(Value::from_iter(projects)))
        .on("projects get-ancestors fab-*", Reply::print(ancestors))
        .on("projects get-iam-policy fab-*", policy(&everyday))
        .on("projects get-iam-policy fab-web-prod *", policy(&[("roles/owner", &own)]))
        .on("resource-manager folders get-iam-policy *", policy(&[("roles/viewer", &own)]))
        .on("* testIamPermissions --resource=fab-*", holding("roles/editor"))
        .on("* testIamPermissions --resource=fab-web-prod *", holding("roles/owner"))
        .on("organizations get-iam-policy *", Reply::fail(1, DENIED))
        .on("resource-manager tags bindings list *", Reply::print("[]"))
        .on("resource-manager tags bindings list */fab-web-prod *", Reply::print(production))
}

fn contoso(fake_cli: FakeCli) -> FakeCli {
    let projects = json!([project("contoso-shop-test", &Value::Null)]);
    let editor = policy(&[("roles/editor", &format!("user:{ANN_AT_CONTOSO}"))]);
    fake_cli
        .on("projects list --configuration=contoso *", Reply::print(projects))
        .on("projects get-iam-policy contoso-shop-test *", editor)
}

fn project(id: &str, parent: &Value) -> Value {
    json!({ "projectId": id, "name": id, "lifecycleState": "ACTIVE", "parent": parent })
}

fn holding(role: &str) -> Reply {
    Reply::print(json!({ "permissions": of_basic_role(role) }))
}

fn policy(grants: &[(&str, &str)]) -> Reply {
    let bindings = grants.iter().map(|(role, member)| json!({ "role": role, "members": [member] }));
    Reply::print(json!({ "bindings": Value::from_iter(bindings), "etag": "BwY=", "version": 1 }))
}
