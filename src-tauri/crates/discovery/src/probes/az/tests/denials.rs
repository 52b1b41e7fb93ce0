use super::*;

const EVERYONE: &str = "00000000-0000-0000-0000-000000000000";
const ROLE: &[&str] = &["Owner (through a group)"];
const MAY_BE_ADMIN: &str = "read (inferred); admin and secrets unless a deny assignment applies";
const BLOCKS: &[&str] = &["“freeze” blocks"];
const MAY_BLOCK: &[&str] = &["“freeze” may block"];

fn principals(id: &str) -> Value {
    json!([{ "id": id, "type": principal_type(id) }])
}

/// An owner through `GROUP`, under a denial of all but reads to everyone, with these changes.
fn denied(changes: Value) -> Az {
    let denial = json!({
        "denyAssignmentName": "freeze", "scope": WHOLE, "principals": principals(EVERYONE),
        "permissions": [{ "actions": ["*"], "notActions": ["*/read"] }],
    });
    Az::holding([grant(GROUP, OWNER, WHOLE)]).lists("/denyAssignments", [with(denial, changes)])
}

#[tokio::test]
async fn whom_it_names() {
    let naming = |id| denied(json!({ "principals": principals(id) }));
    for id in [EVERYONE, ANN, GROUP] {
        check(naming(id), "read (confirmed)", ROLE, BLOCKS).await;
    }
    check(naming(OTHER_GROUP), MAY_BE_ADMIN, ROLE, MAY_BLOCK).await;
    check(naming(BOB), ADMIN, ROLE, &[]).await;
}

#[tokio::test]
async fn whom_it_excludes() {
    let excluding = |id| denied(json!({ "excludePrincipals": principals(id) }));
    check(excluding(ANN), ADMIN, ROLE, &[]).await;
    check(excluding(GROUP), ADMIN, ROLE, &[]).await;
    check(excluding(OTHER_GROUP), MAY_BE_ADMIN, ROLE, MAY_BLOCK).await;
    check(excluding(BOB), "read (confirmed)", ROLE, BLOCKS).await;
}

#[tokio::test]
async fn a_group_that_is_only_possible_earns_no_exclusion() {
    let az = denied(json!({ "excludePrincipals": principals(GROUP) })).lists(
        "/roleAssignments",
        [grant(ANN, OWNER, WHOLE), grant(BOB, READER, WHOLE), grant(GROUP, READER, WHOLE)],
    );
    check(az, MAY_BE_ADMIN, &["Owner", "Reader (through a group, possible)"], MAY_BLOCK).await;
}

#[tokio::test]
async fn where_it_applies() {
    let at = |scope, only_there| {
        denied(json!({ "scope": scope, "doNotApplyToChildScopes": only_there }))
    };
    check(at(ABOVE, false), "read (confirmed)", ROLE, BLOCKS).await;
    check(at(ABOVE, true), ADMIN, ROLE, &[]).await;
    check(at(WHOLE, true), MAY_BE_ADMIN, ROLE, MAY_BLOCK).await;
    check(at(PART, false), ADMIN, ROLE, &["blocks some actions on the resource group rg"]).await;
}

#[tokio::test]
async fn the_access_is_none_only_when_everything_is_certainly_denied() {
    let everything = json!({ "permissions": [{ "actions": ["*"] }] });
    check(denied(everything.clone()), "none (confirmed)", ROLE, BLOCKS).await;

    let doubts = [
        json!({ "principals": principals(OTHER_GROUP) }),
        json!({ "condition": "@Resource[x] StringEquals 'y'" }),
        json!({ "permissions": [{ "actions": ["*"], "condition": "@Resource[x] Exists" }] }),
    ];
    for doubt in doubts {
        let access = "unknown; admin and secrets unless a deny assignment applies";
        check(denied(with(everything.clone(), doubt)), access, ROLE, MAY_BLOCK).await;
    }
    let spares =
        json!({ "permissions": [{ "actions": ["*"], "notActions": ["Microsoft.Web/*"] }] });
    check(denied(spares), "unknown, can read secrets", ROLE, BLOCKS).await;
}

#[tokio::test]
async fn unreadable_denials_leave_the_access_inferred() {
    let az = denied(json!({})).fails("/denyAssignments", FORBIDDEN);
    check(az, &ADMIN.replace("confirmed", "inferred"), ROLE, &["Deny assignments"]).await;
}
