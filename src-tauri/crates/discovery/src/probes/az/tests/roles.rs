use remit_model::{Role, Stage, Via, classify};

use super::*;

const UNPROVEN: &str = "No role is proven to cover the whole subscription";

#[tokio::test]
async fn each_role_has_its_scope_route_and_evidence() {
    let site = format!("{PART}/providers/Microsoft.Web/sites/shop");
    let az = Az::holding([
        grant(ANN, OWNER, &site),
        grant(GROUP, READER, ABOVE),
        grant(ANN, READER, "/"),
        grant(GROUP, CONTRIBUTOR, &WHOLE.to_uppercase()),
        grant(ANN, OWNER, &format!("/subscriptions/{OTHER}")),
    ]);
    let roles = [
        "Contributor (through a group)",
        "Reader (inherited)",
        "Reader (inherited, through a group)",
        "Owner (on resource shop)",
    ];
    let grants =
        check(az, "write (confirmed), can read secrets; admin in resource shop", &roles, &[]).await;
    let held: Vec<_> = grants.roles.iter().map(|role| (role.scope.as_str(), role.via)).collect();
    assert_eq!(
        held,
        [
            ("subscription", Via::Group),
            ("tenant root", Via::Inherited),
            ("management group mg", Via::Inherited),
            ("resource shop", Via::Direct),
        ]
    );
    assert!(grants.roles[0].evidence.ends_with(&format!("$filter=assignedTo('{ANN}')")));
}

#[tokio::test]
async fn a_narrower_scope_alone_leaves_the_level_unknown() {
    let az = Az::holding([grant(ANN, OWNER, PART)]);
    let access = "unknown; admin and secrets in resource group rg";
    check(az, access, &["Owner (on resource group rg)"], &[UNPROVEN]).await;
}

#[tokio::test]
async fn a_condition_keeps_a_role_from_raising_the_access() {
    let owner = |condition| with(grant(ANN, OWNER, WHOLE), json!({ "condition": condition }));
    let az = Az::holding([owner("@Request[x] StringEquals 'y'"), grant(ANN, READER, WHOLE)]);
    let access = "read (inferred); admin and secrets if its condition is met";
    check(az, access, &["Reader", "Owner (conditional)"], &[]).await;
    check(Az::holding([owner(" ")]), ADMIN, &["Owner"], &[]).await;

    let in_definition = json!({ "actions": ["*"], "condition": "@Request[x] StringEquals 'y'" });
    let az = Az::holding([grant(ANN, CUSTOM, WHOLE)]).defines(CUSTOM, "Gated", in_definition);
    let access = "unknown; admin and secrets if its condition is met";
    check(az, access, &["Gated (conditional)"], &[UNPROVEN]).await;
}

#[tokio::test]
async fn a_custom_role_is_judged_by_its_actions() {
    let custom = |name, actions: &[&str]| {
        let permission = json!({ "actions": actions });
        Az::holding([grant(ANN, CUSTOM, WHOLE)]).defines(CUSTOM, name, permission)
    };
    check(custom("Owner", &["*/read"]), "read (confirmed)", &["Owner"], &[]).await;
    check(custom("Viewer", &["*"]), ADMIN, &["Viewer"], &[]).await;
    let one_write = custom("Reader Plus", &["*/read", "Microsoft.Web/sites/write"]);
    check(one_write, "write (confirmed)", &["Reader Plus"], &["only some kinds"]).await;
    check(custom("A\n# B\u{202e}", &["*/read"]), "read (confirmed)", &["A # B"], &[]).await;
}

#[tokio::test]
async fn an_unreadable_definition_counts_only_if_it_is_built_in() {
    let unreadable =
        |role| Az::holding([grant(ANN, role, WHOLE)]).fails("/roleDefinitions/", FORBIDDEN);
    check(unreadable(CONTRIBUTOR), "write (inferred), can read secrets", &["Contributor"], &[])
        .await;
    check(unreadable(CUSTOM), "unknown", &[&format!("Unreadable role {CUSTOM}")], &[UNPROVEN])
        .await;
}

#[tokio::test]
async fn a_hostile_role_id_reaches_no_command_line() {
    let az = Az::holding([grant(ANN, "x --method delete", WHOLE)]).open();
    assert_eq!(az.grants().await.reach, Reach::default());
    assert_eq!(az.calls_with("delete"), [""; 0]);
}

#[tokio::test]
async fn an_ignored_filter_makes_group_roles_possible_and_drops_other_peoples() {
    let az = Az::holding([
        grant(BOB, OWNER, WHOLE),
        grant(OTHER_GROUP, OWNER, WHOLE),
        grant(ANN, READER, WHOLE),
    ]);
    let access = "read (inferred); admin and secrets through a group";
    check(az, access, &["Reader", "Owner (through a group, possible)"], &[]).await;
}

#[tokio::test]
async fn a_grant_to_a_principal_of_no_stated_type_is_only_possible() {
    let az = Az::holding([with(grant(BOB, OWNER, WHOLE), json!({ "principalType": null }))]);
    let access = "unknown; admin and secrets through a group";
    check(az, access, &["Owner (through a group, possible)"], &[UNPROVEN]).await;
}

/// <https://github.com/Azure/azure-cli/issues/11210>
#[tokio::test]
async fn an_empty_refused_or_garbled_answer_is_unknown() {
    check(Az::new(), "unknown", &[], &["does not prove"]).await;
    check(Az::new().fails("/roleAssignments", FORBIDDEN), "unknown", &[], &["refused"]).await;
    for answer in [json!({}), json!([]), json!({ "value": [{}] }), json!(null)] {
        check(Az::new().prints("/roleAssignments", answer), "unknown", &[], &["not understood"])
            .await;
    }
}

#[tokio::test]
async fn eligible_roles_stay_apart_and_ended_ones_go() {
    let until = |role, end| with(grant(ANN, role, WHOLE), json!({ "endDateTime": end }));
    let az = Az::holding([grant(ANN, READER, WHOLE)]).lists(
        "/roleEligibility",
        [until(OWNER, "2999-01-01T00:00:00Z"), until(CONTRIBUTOR, "2020-01-01T00:00:00.123Z")],
    );
    let access = "read (inferred); admin and secrets once Owner is activated";
    let grants = check(az, access, &["Reader"], &[]).await;
    assert_eq!(grants.eligible.iter().map(Role::summary).collect::<Vec<_>>(), ["Owner"]);
}

#[tokio::test]
async fn an_active_role_that_is_also_eligible_may_be_temporary() {
    let owner = || [grant(ANN, OWNER, WHOLE)];
    let az = Az::holding(owner()).lists("/roleEligibility", owner());
    check(az, ADMIN, &["Owner"], &["temporary activation"]).await;
}

#[tokio::test]
async fn a_subscription_that_is_not_enabled_can_only_be_read_and_deleted_from() {
    const DELETES: &str = "read (inferred); write only to delete";
    let owner = || Az::holding([grant(ANN, OWNER, WHOLE)]);
    let live = |state| owner().prints("2022-12-01", json!({"displayName": "dev", "state": state}));
    check(live("Warned"), DELETES, &["Owner"], &["is warned"]).await;
    check(live("PastDue"), ADMIN, &["Owner"], &[]).await;

    let known_only_locally = owner()
        .accounts([with(account(DEV), json!({ "state": "Disabled" }))])
        .fails("2022-12-01", FORBIDDEN);
    check(known_only_locally, DELETES, &["Owner"], &["state and tags", "is disabled"]).await;
}

#[tokio::test]
async fn the_live_name_and_tags_bear_on_the_stage() {
    let stage = async |az: Az| {
        let classification = classify(&az.open().grants().await.signs);
        (classification.stage, classification.check)
    };
    let live = |changes| {
        let live = with(json!({ "displayName": "dev", "state": "Enabled" }), changes);
        Az::new().prints("2022-12-01", live)
    };
    assert_eq!(stage(live(json!({ "tags": { "x": null } }))).await, (Stage::Dev, false));
    assert_eq!(stage(live(json!({ "tags": { "Env": "Prod" } }))).await, (Stage::Prod, false));
    assert_eq!(stage(live(json!({ "displayName": "now-prod" }))).await, (Stage::Prod, false));
    assert_eq!(stage(Az::new().fails("2022-12-01", FORBIDDEN)).await, (Stage::Dev, true));
}

#[tokio::test]
async fn a_delegated_subscription_says_why_no_role_shows() {
    let az = Az::new().accounts([with(account(DEV), json!({ "homeTenantId": OTHER }))]);
    check(az, "unknown", &[], &["does not prove", "Lighthouse"]).await;
}

#[tokio::test]
async fn with_an_opaque_token_graph_names_the_default_user() {
    let az = Az::holding([grant(ANN, OWNER, WHOLE)])
        .accounts([with(account(DEV), json!({ "isDefault": true }))])
        .token("get-access-token", "opaque")
        .prints("signed-in-user", json!({ "id": ANN }));
    check(az, ADMIN, &["Owner"], &[]).await;
}

/// Graph would answer for the default tenant, which may be another client's. It has no reply here.
#[tokio::test]
async fn without_an_id_permissions_give_an_inferred_level_and_no_names() {
    for token in ["opaque".to_owned(), jwt(&json!({ "oid": "') or true or ('" }))] {
        let permissions = json!([{"actions": ["*/read"]}, {"actions": ["*"], "condition": "x"}]);
        let az = Az::new()
            .token("get-access-token", &token)
            .prints("/permissions", json!({ "value": permissions }));
        let access = "read (inferred); admin and secrets if its condition is met; \
            unknown through roles that could not be listed";
        check(az, access, &["Unnamed role"], &["id could not be learned"]).await;
    }
    let az = Az::new().token("get-access-token", "opaque").fails("/permissions", FORBIDDEN);
    check(az, "unknown", &[], &["id could not be learned", "refused"]).await;
}
