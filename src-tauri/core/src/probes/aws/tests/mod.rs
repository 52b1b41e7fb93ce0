//! The probe against an aws whose files and answers are data.

mod calls;
mod environments;
mod logins;
mod roles;

use serde_json::{Value, json};

use super::*;
use crate::probes::tests::fake::{Fake, with};

const ACCOUNT: &str = "123456789012";
const ROLE_ARN: &str = "arn:aws:iam::123456789012:role/ci/deploy";
const DENIED: &str = "An error occurred (AccessDenied) when calling the operation: no";
const SIMULATOR: &str = "simulate-principal-policy";

type FakeAws = Fake<Aws>;

impl FakeAws {
    /// Profile `work`, as the role `deploy`, with no policy and the simulator refused.
    fn new() -> Self {
        Self::of(&CLI)
            .file(".aws/config", "[profile work]\nregion = eu-west-1")
            .is("arn:aws:sts::123456789012:assumed-role/deploy/ann")
            .prints("list-account-aliases", json!({ "AccountAliases": [] }))
            .prints("get-role ", json!({ "Role": { "Arn": ROLE_ARN } }))
            .prints("-policies ", json!({ "AttachedPolicies": [], "PolicyNames": [] }))
            .prints("get-policy ", json!({ "Policy": { "DefaultVersionId": "v2" } }))
            .fails(SIMULATOR, DENIED)
    }

    /// With one inline policy, called `own`.
    fn holding(statements: Value) -> Self {
        Self::new()
            .prints("list-role-policies", json!({ "PolicyNames": ["own"] }))
            .prints("get-role-policy", json!({ "PolicyDocument": { "Statement": statements } }))
    }

    fn is(self, arn: &str) -> Self {
        self.prints("get-caller-identity", json!({ "Account": ACCOUNT, "Arn": arn }))
    }

    /// `outcome` gives an action's fields.
    fn simulates(self, outcome: impl Fn(&str) -> Value) -> Self {
        let result = |action| with(outcome(action), json!({ "EvalActionName": action }));
        let results: Value = abilities::probed_actions().map(result).collect();
        self.prints(SIMULATOR, json!({ "EvaluationResults": results }))
    }
}
