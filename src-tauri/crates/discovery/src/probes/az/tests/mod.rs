//! The probe against a fake az.

mod beyond;
mod built_in;
mod calls;
mod denials;
mod environments;
mod logins;
mod roles;

use remit_model::{Access, Reach};
use remit_process::Failure;
use remit_process::fake::{fails, prints};
use remit_test_support::jwt;
use serde_json::{Value, json};

use super::*;
use crate::probes::Login;
use crate::probes::tests::fake::{Fake, check, summary, with};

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

type Az = Fake<super::environments::AzureLogin>;

impl Az {
    /// Ann, with one subscription and no role in it.
    fn new() -> Self {
        let no_grants = ["Microsoft.Authorization/*/Write", "Microsoft.Authorization/*/Delete"];
        Self::of(&PROBE)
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
