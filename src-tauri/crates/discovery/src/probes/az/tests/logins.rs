use super::*;

const APP: &str = "a9900000-0000-4000-8000-000000000001";
const OTHER_APP: &str = "a9900000-0000-4000-8000-000000000002";

fn as_app(subscription: &str, name: &str) -> Value {
    with(account(subscription), json!({ "user": { "name": name, "type": "servicePrincipal" } }))
}

fn as_assigned_identity(subscription: &str, client: &str) -> Value {
    let mut account = as_app(subscription, "userAssignedIdentity");
    account["user"]["assignedIdentityInfo"] = json!(format!("MSIClient-{client}"));
    account
}

async fn logins(az: Az) -> Vec<Login> {
    az.open().logins().await.unwrap()
}

#[tokio::test]
async fn listing_logins_reads_only_local_state() {
    let az = Az::new().open();
    assert_eq!(az.logins().await.unwrap()[0].name, TENANT);
    assert_eq!(az.calls_with(""), ["account list --all --output json"]);
}

#[tokio::test]
async fn the_file_gets_the_kind_of_identity_and_never_a_person() {
    let cases = [
        (account(DEV), "user account".to_owned()),
        (as_app(DEV, APP), format!("service principal {APP}")),
        (as_app(DEV, "systemAssignedIdentity"), "managed identity".to_owned()),
        (as_assigned_identity(DEV, APP), "managed identity".to_owned()),
    ];
    for (account, auth) in cases {
        let listing = Az::new().accounts([account]).open().listing().await.unwrap();
        assert_eq!(listing.auth.to_string(), auth);
    }
}

#[tokio::test]
async fn two_identities_in_a_tenant_are_two_logins_each_with_its_own_roles() {
    let pairs = [
        [account(OTHER), as_app(DEV, APP)],
        [as_assigned_identity(OTHER, OTHER_APP), as_assigned_identity(DEV, APP)],
    ];
    for pair in pairs {
        let az = Az::new()
            .accounts(pair)
            .token(&format!("--subscription {DEV}"), &jwt(&json!({ "oid": BOB })))
            .lists(&format!("assignedTo('{ANN}')"), [grant(ANN, OWNER, ABOVE)])
            .lists(&format!("assignedTo('{BOB}')"), [grant(BOB, READER, ABOVE)])
            .open();
        let logins = az.logins().await.unwrap();
        assert_eq!(logins.len(), 2);
        assert_ne!(logins[0].detail, logins[1].detail);
        assert_eq!(az.grants().await.reach.access, Access::Admin);
        assert_eq!(az.grants_of(1).await.reach.access, Access::Read);
    }
}

#[tokio::test]
async fn a_subscription_under_two_logins_is_never_asked_about() {
    let accounts = [account(DEV), account(OTHER), as_app(&DEV.to_uppercase(), APP)];
    let az = Az::holding([grant(ANN, OWNER, WHOLE)]).accounts(accounts).open();
    let grants = az.grants().await;
    assert_eq!(grants.reach, Reach::default());
    assert!(grants.notes[0].contains("more than one login"));
    assert_eq!(az.calls_with(DEV), [""; 0]);

    let with_nothing_else = &az.logins().await.unwrap()[1];
    assert!(with_nothing_else.unusable.as_ref().unwrap().contains("more than one login"));
}

/// Azure Stack shares its tenant and users with the public cloud.
#[tokio::test]
async fn a_login_in_another_cloud_is_listed_and_left_alone() {
    let az = Az::new()
        .accounts([account(DEV), with(account(OTHER), json!({ "cloudName": "Stack" }))])
        .prints("cloud show", json!({ "name": "AzureCloud" }))
        .open();
    let logins = az.logins().await.unwrap();
    assert_eq!(logins[0].unusable, None);
    assert!(logins[1].unusable.as_ref().unwrap().contains("It belongs to Stack"));
    assert_ne!(logins[0].name, logins[1].name);
    assert_eq!(az.listing().await.unwrap().environments[0].id, DEV);
    assert_eq!(az.calls_with(OTHER), [""; 0]);
}

#[tokio::test]
async fn a_login_with_nothing_to_call_cannot_be_picked() {
    let cases = [
        (account(TENANT), "no subscriptions"),
        (with(account(DEV), json!({ "tenantId": "x; reboot" })), "tenant id that is not valid"),
        (account("--help"), "id that is not valid"),
    ];
    for (account, why) in cases {
        let login = logins(Az::new().accounts([account])).await.remove(0);
        assert!(login.unusable.as_ref().is_some_and(|it| it.contains(why)), "{login:?}");
    }
}
