//! A fake az. Its ids are those of the loopback cloud.

use serde_json::{Value, json};

use super::{FakeCli, Reply, jwt, seconds_now};
use crate::loopback::azure::roles::ROLES;
use crate::loopback::azure::*;
use crate::sandbox::Sandbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Az {
    /// Fabrikam, with fab-dev (write), fab-uat (read) and fab-prod (admin).
    OneTenant,
    /// Adds Contoso, with contoso-test (write).
    TwoTenants,
    /// Fabrikam, with this many subscriptions.
    Many(usize),
    SignedOut,
    Expired,
    Offline,
    /// On every command.
    Hanging,
    /// Gets as far as the choice of subscriptions.
    HangingOnRoles,
    Garbage,
}

/// Its id and name.
type IdAndName = (String, String);

struct FakeTenant {
    id: &'static str,
    name: &'static str,
    user: &'static str,
}

const FABRIKAM: FakeTenant = FakeTenant { id: HOME_TENANT, name: "Fabrikam", user: USER_OID };
const CONTOSO: FakeTenant = FakeTenant { id: GUEST_TENANT, name: "Contoso", user: USER_GUEST_OID };

const EXPIRED: &str = "ERROR: AADSTS700082: The refresh token has expired due to inactivity.\n\
    Run the command below to authenticate interactively:\naz logout\naz login";
const OFFLINE: &str = "ERROR: HTTPSConnectionPool(host='management.azure.com', port=443): \
    Max retries exceeded (Failed to establish a new connection: Network is unreachable)";

/// Installs az, in place of any earlier one, and returns the token that it issues for Fabrikam.
pub fn az(sandbox: &Sandbox, scenario: Az) -> String {
    let (fake_cli, token) = az_cli(scenario);
    fake_cli.install(sandbox, &sandbox.bin().join("az"));
    token
}

/// The same, for a test to add rules to.
pub fn az_cli(scenario: Az) -> (FakeCli, String) {
    let token = token(&FABRIKAM);
    let numbered =
        |count| (0..count).map(|n| (format!("{}{n:012}", &FAB_DEV[..24]), format!("fab-app-{n}")));
    let named = |(id, name): (&str, &str)| (id.to_owned(), name.to_owned());
    let own: Vec<IdAndName> = match scenario {
        Az::Many(count) => numbered(count).collect(),
        _ => [(FAB_DEV, "fab-dev"), (FAB_UAT, "fab-uat"), (FAB_PROD, "fab-prod")].map(named).into(),
    };
    let mut fake_cli = serve(FakeCli::default(), &FABRIKAM, &own, &token);
    let mut listed = accounts(&FABRIKAM, &own);
    if scenario == Az::TwoTenants {
        let theirs = [named((CONTOSO_TEST, "contoso-test"))];
        fake_cli = serve(fake_cli, &CONTOSO, &theirs, &self::token(&CONTOSO));
        listed.extend(accounts(&CONTOSO, &theirs));
    }
    let fake_cli = fake_cli.on("account list *", Reply::print(json!(listed)));
    let fake_cli = match scenario {
        Az::OneTenant | Az::TwoTenants | Az::Many(_) => fake_cli,
        Az::SignedOut => fake_cli
            .on("*", Reply::fail(1, "ERROR: Please run 'az login' to setup account."))
            .on("account list *", Reply::print("[]")),
        Az::Expired => fake_cli
            .on("account get-access-token *", Reply::fail(1, EXPIRED))
            .on("rest *", Reply::fail(1, EXPIRED)),
        Az::Offline => fake_cli.on("rest *", Reply::fail(1, OFFLINE)),
        Az::Hanging => fake_cli.on("*", Reply::hang()),
        Az::HangingOnRoles => fake_cli.on("*/roleAssignments *", Reply::hang()),
        Az::Garbage => fake_cli.on("*", Reply::garbage()),
    };
    (fake_cli, token)
}

fn accounts(tenant: &FakeTenant, subscriptions: &[IdAndName]) -> Vec<Value> {
    let account = |(id, name): &IdAndName| {
        json!({
            "cloudName": "AzureCloud",
            "id": id,
            "name": name,
            "state": "Enabled",
            "isDefault": id == FAB_DEV,
            "tenantId": tenant.id,
            "homeTenantId": tenant.id,
            "tenantDisplayName": tenant.name,
            "tenantDefaultDomain": format!("{}.example", tenant.name.to_lowercase()),
            "user": { "name": USER_UPN, "type": "user" },
        })
    };
    subscriptions.iter().map(account).collect()
}

fn token(tenant: &FakeTenant) -> String {
    let now = seconds_now();
    jwt(&json!({
        "aud": "https://management.core.windows.net/",
        "iss": format!("https://sts.windows.net/{}/", tenant.id),
        "iat": now,
        "nbf": now,
        "exp": now + 3600,
        "amr": ["pwd", "mfa"],
        "appid": "04b07795-8ddb-461a-bbee-02f9e1bf7b46",
        "idtyp": "user",
        "oid": tenant.user,
        "scp": "user_impersonation",
        "tid": tenant.id,
        "upn": USER_UPN,
        "wids": [EVERY_MEMBER_WID],
    }))
}

fn serve(
    mut fake_cli: FakeCli,
    tenant: &FakeTenant,
    subscriptions: &[IdAndName],
    token: &str,
) -> FakeCli {
    let list = |items: Vec<Value>| Reply::print(json!({ "value": items }));
    for (id, name) in subscriptions {
        let issued = json!({ "accessToken": token, "subscription": id, "tenant": tenant.id });
        let live = json!({ "subscriptionId": id, "displayName": name, "state": "Enabled" });
        let route = |end: &str| format!("rest */subscriptions/{id}/providers/*/{end} *");
        let eligible = (id == FAB_DEV).then(|| grant(USER_OID, OWNER, &scope_of(id)));
        fake_cli = fake_cli
            .on(&format!("account get-access-token --subscription {id} *"), Reply::print(issued))
            .on(&format!("rest */subscriptions/{id} *"), Reply::print(live))
            .on(&route("roleAssignments"), list(assignments(id)))
            .on(&route("denyAssignments"), list(Vec::new()))
            .on(&route("roleEligibilityScheduleInstances"), list(Vec::from_iter(eligible)));
        for role in ROLES {
            fake_cli = fake_cli.on(&route(role.id), Reply::print(role.to_json(id)));
        }
    }
    fake_cli
}

fn assignments(subscription: &str) -> Vec<Value> {
    let whole = scope_of(subscription);
    let above = format!("/providers/Microsoft.Management/managementGroups/{MANAGEMENT_GROUP}");
    match subscription {
        FAB_DEV => vec![
            grant(DEVELOPERS_GROUP, CONTRIBUTOR, &whole),
            grant(USER_OID, READER, &above),
            grant(USER_OID, OWNER, &format!("{whole}/resourceGroups/{OWNED_RESOURCE_GROUP}")),
        ],
        FAB_UAT => vec![grant(USER_OID, READER, &whole)],
        FAB_PROD => vec![grant(OPERATORS_GROUP, OWNER, &whole)],
        CONTOSO_TEST => vec![grant(USER_GUEST_OID, CONTRIBUTOR, &whole)],
        _ => vec![grant(USER_OID, CONTRIBUTOR, &whole)],
    }
}

fn scope_of(subscription: &str) -> String {
    format!("/subscriptions/{subscription}")
}

fn grant(principal: &str, role: &str, scope: &str) -> Value {
    let is_group = [DEVELOPERS_GROUP, OPERATORS_GROUP].contains(&principal);
    json!({ "properties": {
        "principalId": principal,
        "principalType": if is_group { "Group" } else { "User" },
        "roleDefinitionId": format!("/providers/Microsoft.Authorization/roleDefinitions/{role}"),
        "scope": scope,
    }})
}
