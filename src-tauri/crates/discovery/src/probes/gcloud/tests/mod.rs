//! The probe against a fake gcloud.

mod beyond;
mod built_in;
mod calls;
mod environments;
mod logins;
mod roles;

use remit_process::Failure;
use remit_process::fake::{fails, prints};
use serde_json::{Value, json};

use super::*;
use crate::probes::tests::fake::{Fake, check, summary};
use crate::probes::{Listing, Login};

const ANN: &str = "user:ann@fabrikam.example";
const DEPLOYER: &str = "deployer@fab-dev.iam.gserviceaccount.com";
const ADMIN: &str = "admin (confirmed), can grant access, can read secrets";
const VIEWER: &str = "read (confirmed), can read secrets";
const UNASKED: &str = "The login’s permissions could not be read";
const DENIED: &str = "ERROR: (gcloud.x) [ann@fabrikam.example] does not have permission to access";

type Gcloud = Fake<super::environments::GoogleLogin>;

impl Gcloud {
    /// Ann, with one project that has no parent, tags or bindings, and a gcloud without `meta`.
    fn new() -> Self {
        Self::of(&PROBE)
            .authenticating(json!({}))
            .prints("auth list", json!([{ "account": "ann@fabrikam.example" }]))
            .prints("config list", json!({}))
            .prints("projects list", json!([{ "projectId": "fab-dev" }]))
            .prints("tags bindings list", json!([]))
            .fails("testIamPermissions", "ERROR: (gcloud) Invalid choice: 'meta'.")
            .policy("", [])
    }

    fn holding(bindings: impl IntoIterator<Item = Value>) -> Self {
        Self::new().policy("fab-dev", bindings)
    }

    fn authenticating(self, auth: Value) -> Self {
        let core = json!({ "account": "ann@fabrikam.example", "project": "fab-dev" });
        let only = json!({ "name": "fabrikam", "properties": { "core": core, "auth": auth } });
        self.prints("configurations list", json!([only]))
    }

    fn policy(self, id: &str, bindings: impl IntoIterator<Item = Value>) -> Self {
        let policy = json!({ "etag": "BwY=", "bindings": Value::from_iter(bindings) });
        self.prints(&format!("get-iam-policy {id}"), policy)
    }
}

fn grant(role: &str, member: &str) -> Value {
    json!({ "role": role, "members": [member] })
}
