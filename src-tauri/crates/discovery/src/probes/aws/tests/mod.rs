//! The probe against a fake aws.

mod beyond;
mod built_in;
mod calls;
mod environments;
mod logins;
mod roles;

use remit_process::Failure;
use serde_json::{Value, json};

use super::*;
use crate::probes::tests::fake::{Fake, with};
use crate::probes::{Grants, Login};

const ACCOUNT: &str = "123456789012";
const ROLE_ARN: &str = "arn:aws:iam::123456789012:role/ci/deploy";
const DENIED: &str = "An error occurred (AccessDenied) when calling the operation: no";
const SIMULATOR: &str = "simulate-principal-policy";

type FakeAws = Fake<super::environments::AwsLogin>;

impl FakeAws {
    /// Profile `work`, as the role `deploy`, with no policy and the simulator refused.
    fn new() -> Self {
        Self::of(&PROBE)
            .file(".aws/config", "[profile work]\nregion = eu-west-1")
            .is("arn:aws:sts::123456789012:assumed-role/deploy/ann")
            .prints("list-account-aliases", json!({ "AccountAliases": [] }))
            .fails("get-account-information", DENIED)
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

fn allow(actions: impl Into<Value>) -> Value {
    json!({ "Effect": "Allow", "Action": actions.into(), "Resource": "*" })
}

fn deny(actions: impl Into<Value>) -> Value {
    with(allow(actions), json!({ "Effect": "Deny" }))
}

fn reads() -> Value {
    allow(["*:list*", "*:Describe*"])
}

fn on(resource: &str, statement: Value) -> Value {
    with(statement, json!({ "Resource": [resource] }))
}

fn conditional(statement: Value) -> Value {
    with(statement, json!({ "Condition": { "Bool": { "aws:MultiFactorAuthPresent": "false" } } }))
}

fn decides(is_allowed: bool) -> Value {
    json!({ "EvalDecision": if is_allowed { "allowed" } else { "implicitDeny" } })
}

fn is_read(action: &str) -> bool {
    action.contains(":List") || action.contains(":Describe")
}

fn bounded(aws: FakeAws) -> FakeAws {
    let boundary = json!({ "PermissionsBoundaryArn": "arn:aws:iam::123456789012:policy/cap" });
    aws.prints("get-role ", json!({ "Role": { "Arn": ROLE_ARN, "PermissionsBoundary": boundary } }))
}

fn managed(aws: FakeAws, statement: Value) -> FakeAws {
    let text = json!({ "PolicyVersion": { "Document": { "Statement": statement } } });
    aws.prints("--version-id v2", text)
}

fn attached(name: &str) -> Value {
    let arn = format!("arn:aws:iam::aws:policy/{name}");
    json!({ "AttachedPolicies": [{ "PolicyName": name, "PolicyArn": arn }] })
}
