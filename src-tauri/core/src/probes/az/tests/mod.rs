//! The probe against an az whose answers are data.

mod denials;
mod logins;
mod pages;
mod roles;

use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::posture::Role;
use crate::process::Output;
use crate::process::scripted::{self, fails, prints};
use crate::scrub::tests::jwt;

const TENANT: &str = "7e000000-0000-4000-8000-000000000001";
const DEV: &str = "5ab00000-0000-4000-8000-000000000001";
const OTHER: &str = "5ab00000-0000-4000-8000-000000000002";
const ANN: &str = "01d00000-0000-4000-8000-000000000001";
const BOB: &str = "01d00000-0000-4000-8000-000000000002";
const GROUP: &str = "01d00000-0000-4000-8000-000000000003";
const OTHER_GROUP: &str = "01d00000-0000-4000-8000-000000000004";

const OWNER: &str = "8e3af657-a8ff-443c-a75c-2fe8c4bcb635";
const CONTRIBUTOR: &str = "b24988ac-6180-42a0-ab88-20f7382dd24c";
const READER: &str = "acdd72a7-3385-48ef-bd42-f606fba81ae7";
const CUSTOM: &str = "c0570000-0000-4000-8000-000000000001";

const WHOLE: &str = "/subscriptions/5ab00000-0000-4000-8000-000000000001";
const PART: &str = "/subscriptions/5ab00000-0000-4000-8000-000000000001/resourceGroups/rg";
const ABOVE: &str = "/providers/Microsoft.Management/managementGroups/mg";

const ADMIN: &str = "admin (confirmed), can grant access, can read secrets";
const FORBIDDEN: &str = r#"ERROR: Forbidden({"error":{"code":"AuthorizationFailed"}})"#;

type Reply = Box<dyn Fn() -> Output + Send + Sync>;

/// Replies by a part of the command line. A later rule beats an earlier one.
struct Az(Vec<(String, Reply)>);

impl Az {
    /// Ann, with one subscription and no role in it.
    fn new() -> Self {
        let no_grants = ["Microsoft.Authorization/*/Write", "Microsoft.Authorization/*/Delete"];
        Self(Vec::new())
            .accounts([account(DEV)])
            .prints("cloud show", json!({ "name": "AzureCloud" }))
            .token("get-access-token", &jwt(&json!({ "oid": ANN })))
            .prints("api-version=2022-12-01", json!({ "displayName": "dev", "state": "Enabled" }))
            .lists("/providers/", [])
            .defines(OWNER, "Owner", json!({ "actions": ["*"] }))
            .defines(CONTRIBUTOR, "Contributor", json!({"actions": ["*"], "notActions": no_grants}))
            .defines(READER, "Reader", json!({ "actions": ["*/read"] }))
    }

    fn holding(roles: impl IntoIterator<Item = Value>) -> Self {
        Self::new().lists("/roleAssignments", roles)
    }

    fn on(mut self, part: &str, reply: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        self.0.push((part.to_owned(), Box::new(reply)));
        self
    }

    fn prints(self, part: &str, answer: Value) -> Self {
        self.on(part, move || prints(&answer))
    }

    fn fails(self, part: &str, stderr: &'static str) -> Self {
        self.on(part, || fails(1, stderr))
    }

    fn lists(self, part: &str, items: impl IntoIterator<Item = Value>) -> Self {
        self.prints(part, page(items))
    }

    fn accounts(self, accounts: impl IntoIterator<Item = Value>) -> Self {
        self.prints("account list", accounts.into_iter().collect())
    }

    fn token(self, part: &str, token: &str) -> Self {
        self.prints(part, json!({ "accessToken": token }))
    }

    fn defines(self, id: &str, name: &str, permission: Value) -> Self {
        let properties = json!({ "roleName": name, "permissions": [permission] });
        self.prints(&format!("/roleDefinitions/{id}"), json!({ "properties": properties }))
    }

    fn open(self) -> Opened {
        let calls = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&calls);
        let runner = scripted::runner(&commands::PROGRAM, move |command| {
            lock(&log).push(command.to_owned());
            let rule = self.0.iter().rfind(|(part, _)| command.contains(part));
            rule.unwrap_or_else(|| panic!("no reply to {command}")).1()
        });
        Opened { probe: (CLI.open)(runner, Path::new("")), calls }
    }
}

struct Opened {
    probe: Box<dyn Probe>,
    calls: Arc<Mutex<Vec<String>>>,
}

impl Opened {
    async fn listing(&self, login: usize) -> Result<Listing, Failure> {
        self.probe.environments(&self.probe.logins().await?[login]).await
    }

    /// Of the first subscription of one login.
    async fn grants(&self, login: usize) -> Grants {
        let login = &self.probe.logins().await.unwrap()[login];
        let listing = self.probe.environments(login).await.unwrap();
        self.probe.roles(login, &listing.environments[0]).await
    }

    fn calls_with(&self, part: &str) -> Vec<String> {
        lock(&self.calls).iter().filter(|call| call.contains(part)).cloned().collect()
    }
}

/// The access, the active roles as the file would word them, and a part of each note.
async fn check(az: Az, access: &str, roles: &[&str], notes: &[&str]) -> Grants {
    let grants = az.open().grants(0).await;
    assert_eq!(grants.reach.describe(), access);
    assert_eq!(grants.roles.iter().map(Role::summary).collect::<Vec<_>>(), roles);
    let notes_match = grants.notes.len() == notes.len()
        && grants.notes.iter().zip(notes).all(|(note, part)| note.contains(part));
    assert!(notes_match, "expected {notes:?} in {:#?}", grants.notes);
    grants
}

fn account(id: &str) -> Value {
    json!({
        "id": id, "name": "dev", "state": "Enabled", "tenantId": TENANT, "cloudName": "AzureCloud",
        "user": { "name": "ann@fabrikam.example", "type": "user" },
    })
}

fn principal_type(id: &str) -> &'static str {
    match id {
        ANN | BOB => "User",
        GROUP | OTHER_GROUP => "Group",
        _ => "SystemDefined",
    }
}

fn grant(principal: &str, role: &str, scope: &str) -> Value {
    json!({
        "principalId": principal, "principalType": principal_type(principal), "scope": scope,
        "roleDefinitionId": format!("/providers/Microsoft.Authorization/roleDefinitions/{role}"),
    })
}

fn page(items: impl IntoIterator<Item = Value>) -> Value {
    let resources: Value = items.into_iter().map(|item| json!({ "properties": item })).collect();
    json!({ "value": resources })
}

fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}
