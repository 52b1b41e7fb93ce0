//! Grants that the level leaves out, and roles that are not what they seem.

use remit_model::{ActionId, Stage, classify};

use super::*;

const DELEGATES: &str = "((!(ActionMatches{'Microsoft.Authorization/roleAssignments/write'})) OR \
    (@Request[Microsoft.Authorization/roleAssignments:RoleDefinitionId] \
    ForAnyOfAllValues:GuidNotEquals {8e3af657-a8ff-443c-a75c-2fe8c4bcb635})) AND \
    ((!(ActionMatches{'Microsoft.Authorization/roleAssignments/delete'})) OR \
    (@Resource[Microsoft.Authorization/roleAssignments:RoleDefinitionId] \
    ForAnyOfAllValues:GuidNotEquals {8e3af657-a8ff-443c-a75c-2fe8c4bcb635}))";

const RECORDS: &str = "read (inferred); unknown in records such as alerts and support requests";

async fn access(az: Az) -> String {
    summary(&az.open().grants().await.reach)
}

/// Reader on the subscription, and these.
fn reader_with(more: impl IntoIterator<Item = Value>) -> Az {
    Az::holding([grant(ANN, READER, WHOLE)].into_iter().chain(more))
}

#[tokio::test]
async fn an_owner_whose_condition_limits_only_granting_writes() {
    let owner = with(grant(ANN, OWNER, WHOLE), json!({ "condition": DELEGATES }));
    let expected = "write (confirmed), can read secrets; admin if its condition is met";
    let grants = check(Az::holding([owner.clone()]), expected, &["Owner (conditional)"], &[]).await;
    assert_eq!(grants.uncovered, []);
    check(reader_with([owner]), expected, &["Owner (conditional)", "Reader"], &[]).await;

    let on_writes = "(!(ActionMatches{'*/write'})) OR (@Resource[x] StringEquals 'y')";
    let owner = with(grant(ANN, OWNER, WHOLE), json!({ "condition": on_writes }));
    assert_eq!(Az::holding([owner]).open().grants().await.reach.access, Access::Read);
}

#[tokio::test]
async fn a_narrower_grant_is_shown_beside_the_level() {
    let cases = [
        (
            reader_with([grant(ANN, OWNER, PART)]),
            "read (inferred); admin and secrets in resource group rg",
        ),
        (
            Az::holding([grant(ANN, CONTRIBUTOR, PART)]),
            "unknown; write and secrets in resource group rg",
        ),
        (Az::holding([grant(ANN, READER, PART)]), "unknown; read in resource group rg"),
        (reader_with([grant(ANN, READER, PART)]), "read (confirmed)"),
        (
            reader_with([grant(ANN, CONTRIBUTOR, PART), grant(GROUP, OWNER, PART)]),
            "read (inferred); admin and secrets in resource group rg",
        ),
        (
            reader_with([grant(ANN, CONTRIBUTOR, &format!("{PART}/providers/A.B/c/d,\ne"))]),
            "read (inferred); write and secrets in resource d e",
        ),
        (
            reader_with([grant(ANN, CUSTOM, PART)]).fails(CUSTOM, FORBIDDEN),
            "read (inferred); unknown in resource group rg through a role that could not be read",
        ),
    ];
    for (az, expected) in cases {
        assert_eq!(access(az).await, expected);
    }
}

#[tokio::test]
async fn a_global_administrator_can_make_itself_an_admin_of_its_own_tenants_subscriptions() {
    let token = jwt(&json!({ "oid": ANN, "wids": ["62e90394-69f5-4237-9190-012177145e10"] }));
    let reader = || reader_with([]).token("get-access-token", &token);
    assert_eq!(
        access(reader()).await,
        "read (inferred); admin if it elevates itself as Global Administrator"
    );
    let delegated = reader().accounts([with(account(DEV), json!({ "homeTenantId": OTHER }))]);
    assert_eq!(
        access(delegated).await,
        "read (inferred); unknown through roles that could not be listed"
    );
}

#[tokio::test]
async fn dozens_of_narrower_grants_are_counted() {
    let many = (0..40).map(|at| grant(ANN, CONTRIBUTOR, &format!("{PART}{at}")));
    assert_eq!(
        access(reader_with(many.chain([grant(ANN, OWNER, PART)]))).await,
        "read (inferred); admin and secrets in resource group rg; \
         write and secrets in 40 resource groups"
    );
}

#[tokio::test]
async fn every_kind_of_change_is_shown_and_only_a_workloads_raises_the_level() {
    let acts = |action: &str| json!({ "actions": ["*/read", action] });
    let on_data = |action: &str| json!({ "actions": ["*/read"], "dataActions": [action] });
    let cases = [
        (
            on_data("Microsoft.KeyVault/vaults/*"),
            "read (inferred), can read secrets; write in Key Vault data",
        ),
        (
            on_data("Microsoft.ContainerService/managedClusters/*"),
            "read (inferred), can read secrets; write in Kubernetes Service data",
        ),
        (
            on_data("Microsoft.ServiceBus/*/send/action"),
            "read (inferred); write in ServiceBus data",
        ),
        (on_data("Microsoft.Storage/*/blobs/read"), "read (confirmed)"),
        (
            on_data("Microsoft.KeyVault/vaults/secrets/getSecret/action"),
            "read (confirmed), can read secrets",
        ),
        (acts("Microsoft.Compute/disks/delete"), "read (inferred); write in Compute"),
        (acts("microsoft.web/sites/RESTART/action"), "read (inferred); write in App Service"),
        (
            acts("Microsoft.Compute/virtualMachines/runCommand/action"),
            "read (inferred); unknown in Compute",
        ),
        (acts("Microsoft.Compute/*/action"), "read (inferred); unknown in Compute"),
        (acts("Microsoft.Compute/locations/*"), "read (inferred); unknown in Compute"),
        (acts("*/delete"), "read (inferred); write in some operations of any service"),
        (acts("Microsoft.Resources/tags/*"), "read (inferred); write in tags"),
        (acts("Microsoft.Support/*"), RECORDS),
        (
            acts("Microsoft.Web/sites/config/list/action"),
            "read (inferred), can read secrets; unknown in App Service",
        ),
        (acts("Microsoft.RecoveryServices/Vaults/monitoringConfigurations/*"), RECORDS),
        (
            acts("Microsoft.Storage/storageAccounts/listKeys/action"),
            "read (inferred), can read secrets; write in Storage data",
        ),
        (
            acts("Microsoft.Authorization/roleAssignments/write"),
            "read (inferred), can grant access; admin by granting itself a role; \
             write in policy and access settings",
        ),
        (acts("Microsoft.Cdn/operationresults/*"), "read (confirmed)"),
        (acts("Microsoft.Cdn/profiles/CheckResourceUsage/action"), "read (confirmed)"),
        (acts("Microsoft.Cdn/profiles/*"), "write (confirmed)"),
        (
            json!({ "actions": ["A.B/c/*"], "notActions": ["A.B/c/write", "A.B/c/delete"] }),
            "read (inferred); unknown in A.B",
        ),
    ];
    for (permission, expected) in cases {
        let az = Az::holding([grant(ANN, CUSTOM, WHOLE)]).defines(CUSTOM, "R", permission.clone());
        assert_eq!(access(az).await, expected, "{permission}");
    }
}

#[tokio::test]
async fn the_role_that_gives_the_level_comes_first() {
    let az = Az::holding([grant(ANN, CUSTOM, WHOLE), grant(ANN, CONTRIBUTOR, WHOLE)]);
    let az = az.defines(CUSTOM, "App Writer", json!({ "actions": ["Microsoft.Web/*"] }));
    check(az, "write (confirmed), can read secrets", &["Contributor", "App Writer"], &[]).await;
}

#[tokio::test]
async fn where_roles_cannot_be_listed_permissions_give_the_level() {
    let permitted = json!({ "value": [{ "actions": ["*/read", "Microsoft.Web/*"] }] });
    let expected =
        "write (inferred), can read secrets; unknown through roles that could not be listed";
    for (az, note) in
        [(Az::new().fails("/roleAssignments", FORBIDDEN), "refused"), (Az::new(), "does not prove")]
    {
        let az = az.prints("/permissions", permitted.clone());
        let grants = check(az, expected, &["Unnamed role"], &[note, "only some kinds"]).await;
        assert!(grants.roles[0].evidence.contains("/permissions"));
        assert!(grants.uncovered.contains(&ActionId::ChangeResources));
    }
    let refused = Az::new().fails("/roleAssignments", FORBIDDEN).fails("/permissions", FORBIDDEN);
    check(refused, "unknown", &[], &["roles could not", "permissions could not"]).await;

    let listed = reader_with([]).open();
    listed.grants().await;
    assert_eq!(listed.calls_with("/permissions"), [""; 0]);
}

#[tokio::test]
async fn eligible_roles_that_cannot_be_read_may_hold_more() {
    const NO_LICENCE: &str =
        r#"ERROR: Bad Request({"error":{"code":"AadPremiumLicenseRequired"}})"#;
    let failing = |stderr| reader_with([]).fails("/roleEligibility", stderr);
    assert_eq!(access(failing(NO_LICENCE)).await, "read (confirmed)");
    assert_eq!(
        access(failing(FORBIDDEN)).await,
        "read (inferred); unknown through roles that it could activate"
    );
}

#[tokio::test]
async fn the_offer_and_management_groups_bear_on_the_stage() {
    let stage = async |name: &str, quota: &str, group: &str| {
        let live = json!({
            "displayName": name, "state": "Enabled", "subscriptionPolicies": { "quotaId": quota },
        });
        let above = format!("/providers/Microsoft.Management/managementGroups/{group}");
        let az = Az::holding([grant(ANN, OWNER, &above)])
            .accounts([with(account(DEV), json!({ "name": name }))])
            .prints("2022-12-01", live);
        classify(&az.open().grants().await.signs).stage
    };
    let (paid, studio) = ("PayAsYouGo_2014-09-01", "MSDN_2014-09-01");
    assert_eq!(stage("Shop", paid, "corp").await, Stage::Unclassified);
    assert_eq!(stage("Shop", studio, "corp").await, Stage::Dev);
    assert_eq!(stage("Shop UAT", "MSDNDevTest_2014-09-01", "corp").await, Stage::Test);
    assert_eq!(stage("Shop Prod", studio, "corp").await, Stage::Prod);
    assert_eq!(stage("Shop", paid, "corp-prod").await, Stage::Prod);
    assert_eq!(stage("Shop Dev", studio, "corp-prod").await, Stage::Prod);
    assert_eq!(stage("Shop", paid, "corp-dev").await, Stage::Unclassified);
}
