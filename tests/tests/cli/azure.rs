//! What Azure's grants come to.

use std::fs;

use remit_tests::Sandbox;
use remit_tests::fake::{self, Az, Reply};
use remit_tests::loopback::azure::*;
use serde_json::json;

use crate::support::{environment, remit, rows};

/// With these roles in fab-dev: what is pre-authorized there, and its entry in the saved file.
fn drafted(roles: &[(&str, &str, Option<&str>)]) -> (Vec<String>, String) {
    let assignments = Vec::from_iter(roles.iter().map(|(role, below, condition)| {
        json!({ "properties": {
            "principalId": USER_OID,
            "principalType": "User",
            "roleDefinitionId": format!("/providers/Microsoft.Authorization/roleDefinitions/{role}"),
            "scope": format!("/subscriptions/{FAB_DEV}{below}"),
            "condition": condition,
        }})
    }));
    let sandbox = Sandbox::new();
    let list = |name: &str| format!("rest */subscriptions/{FAB_DEV}/providers/*/{name} *");
    let (fake_cli, _) = fake::az_cli(Az::OneTenant);
    fake_cli
        .on(&list("roleAssignments"), Reply::print(json!({ "value": assignments })))
        .on(&list("roleEligibilityScheduleInstances"), Reply::print(json!({ "value": [] })))
        .install(&sandbox, &sandbox.bin().join("az"));
    let found = remit(&sandbox, "discover --yes --json --only az --save").exits(0).json();
    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    let entry = saved.split("\n\n").find(|section| section.contains(FAB_DEV)).unwrap();
    (rows(&environment(&found, "fab-dev")["pre_authorized"], &["id"]), entry.to_owned())
}

#[test]
fn a_grant_on_a_resource_group_is_saved_and_pre_authorizes_nothing() {
    let (allowed, entry) = drafted(&[(READER, "", None), (OWNER, "/resourceGroups/app", None)]);
    assert_eq!(allowed, ["read-configuration"]);
    assert!(entry.contains("admin, in resource group app"), "{entry}");
    assert!(!entry.contains("read (confirmed)"), "{entry}");
}

#[test]
fn an_owner_whose_granting_is_conditional_is_drafted_like_a_contributor() {
    let condition = "(!(ActionMatches{'Microsoft.Authorization/roleAssignments/write'})) OR \
        (@Request[Microsoft.Authorization/roleAssignments:PrincipalType] StringEquals 'Group')";
    let (allowed, entry) = drafted(&[(OWNER, "", Some(condition))]);
    assert!(allowed.contains(&"deploy-code".to_owned()), "{allowed:?}");
    assert_eq!(allowed, drafted(&[(CONTRIBUTOR, "", None)]).0);
    assert!(entry.contains("admin, if its condition is met"), "{entry}");
}
