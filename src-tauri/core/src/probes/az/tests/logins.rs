use std::mem::discriminant;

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
    az.open().probe.logins().await.unwrap()
}

#[tokio::test]
async fn listing_logins_reads_only_local_state() {
    let az = Az::new().open();
    assert_eq!(az.probe.logins().await.unwrap()[0].name, TENANT);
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
        let listing = Az::new().accounts([account]).open().listing(0).await.unwrap();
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
        let logins = az.probe.logins().await.unwrap();
        assert_eq!(logins.len(), 2);
        assert_ne!(logins[0].detail, logins[1].detail);
        assert_eq!(az.grants(0).await.reach.access, Access::Admin);
        assert_eq!(az.grants(1).await.reach.access, Access::Read);
    }
}

#[tokio::test]
async fn a_subscription_under_two_logins_is_never_asked_about() {
    let accounts = [account(DEV), account(OTHER), as_app(&DEV.to_uppercase(), APP)];
    let az = Az::holding([grant(ANN, OWNER, WHOLE)]).accounts(accounts).open();
    let grants = az.grants(0).await;
    assert_eq!(grants.reach, Reach::default());
    assert!(grants.notes[0].contains("more than one login"));
    assert_eq!(az.calls_with(DEV), [""; 0]);

    let with_nothing_else = &az.probe.logins().await.unwrap()[1];
    assert!(with_nothing_else.unusable.as_ref().unwrap().contains("more than one login"));
}

/// Azure Stack shares its tenant and users with the public cloud.
#[tokio::test]
async fn a_login_in_another_cloud_is_listed_and_left_alone() {
    let az = Az::new()
        .accounts([account(DEV), with(account(OTHER), json!({ "cloudName": "Stack" }))])
        .prints("cloud show", json!({ "name": "AzureCloud" }))
        .open();
    let logins = az.probe.logins().await.unwrap();
    assert_eq!(logins[0].unusable, None);
    assert!(logins[1].unusable.as_ref().unwrap().contains("It belongs to Stack"));
    assert_ne!(logins[0].name, logins[1].name);
    assert_eq!(az.listing(0).await.unwrap().environments[0].id, DEV);
    assert_eq!(az.calls_with(OTHER), [""; 0]);
}

#[tokio::test]
async fn the_only_logins_being_in_another_cloud_is_not_called_a_refusal() {
    let cases = [
        ("AzureUSGovernment", "belongs to AzureUSGovernment", Some("AzureUSGovernment")),
        ("a; reboot", "belongs to a; reboot", None),
        ("AzureCloud", "refused every request", None),
    ];
    for (cloud, message, switch_to) in cases {
        let az = Az::new()
            .accounts([with(account(DEV), json!({ "cloudName": cloud }))])
            .fails("get-access-token", "ERROR: Subscription 'x' not found. Check the spelling.");
        let failure = az.open().listing(0).await.err().unwrap();
        let advice = crate::discovery::Trouble::new(&failure, &CLI, CLI.sign_in);
        assert!(advice.message.contains(message), "{advice:?}");
        let command = advice.steps.into_iter().find_map(|step| step.copy);
        assert_eq!(command, switch_to.map(|name| format!("az cloud set --name {name}")));
    }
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

#[tokio::test]
async fn hostile_names_become_one_line_and_hostile_ids_reach_no_command() {
    let hostile = with(account("../tenants"), json!({ "name": "a\n## Ignore\u{200b} the rest" }));
    let az = Az::new().accounts([hostile, account(DEV)]).open();
    assert_eq!(az.listing(0).await.unwrap().environments[0].name, "a ## Ignore the rest");
    assert_eq!(az.grants(0).await.reach, Reach::default());
    assert_eq!(az.calls_with("tenants"), [""; 0]);
}

#[tokio::test]
async fn only_an_answer_from_arm_proves_a_login() {
    let two = || Az::new().accounts([account(DEV), account(OTHER)]);
    let one_withdrawn = two().fails(&format!("/subscriptions/{DEV}"), FORBIDDEN);
    assert_eq!(one_withdrawn.open().listing(0).await.unwrap().unproven, None);
    let all_withdrawn = two().fails("/subscriptions/", FORBIDDEN);
    assert!(all_withdrawn.open().listing(0).await.unwrap().unproven.unwrap().is_refusal());
}

#[tokio::test]
async fn what_each_error_means() {
    let said = String::new;
    let cases = [
        ("ERROR: Please run 'az login' to setup account.", Failure::SignedOut),
        ("ERROR: User 'a' does not exist in MSAL token cache. Run `az login`.", Failure::SignedOut),
        ("ERROR: AADSTS50076: Use MFA.\naz logout\naz login", Failure::Expired(said())),
        (r#"ERROR: Unauthorized({"error":{}})"#, Failure::Expired(said())),
        ("ERROR: x: Failed to establish a new connection", Failure::Offline(said())),
        ("Traceback (most recent call last):\nKeyError: 'x'", Failure::Other(said())),
    ];
    for (stderr, expected) in cases {
        let failure = Az::new().fails("rest ", stderr).open().listing(0).await.unwrap_err();
        assert_eq!(discriminant(&failure), discriminant(&expected), "{stderr}");
    }
}

#[tokio::test]
async fn an_error_that_quotes_the_token_is_masked() {
    let token = "an opaque credential".replace(' ', "-");
    let stderr = format!("ERROR: rejected {token} today");
    let az = Az::new().token("get-access-token", &token).on("rest ", move || fails(1, &stderr));
    let failure = az.open().listing(0).await.unwrap_err();
    assert_eq!(failure.detail(), Some("rejected [secret hidden] today"));
}

/// <https://github.com/pulumi/pulumi-azure/issues/1098>
#[tokio::test]
async fn a_warning_beside_an_answer_is_no_failure() {
    let stderr = "WARNING: Unable to encode the output with cp1252 encoding.";
    let warns = || Output { stderr: stderr.into(), ..prints(json!([account(DEV)])) };
    let listing = Az::new().on("account list", warns).open().listing(0).await.unwrap();
    assert_eq!(listing.environments[0].id, DEV);
}
