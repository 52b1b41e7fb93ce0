//! `remit discover` with the real az.

use remit_tests::Sandbox;
use remit_tests::fake::{self, Az, Gh};
use remit_tests::loopback::Azure;
use remit_tests::loopback::azure::*;
use serde_json::{Value, json};

use crate::support::{assert_no_leak, az_and_gh, cli, environment, remit, rows};

const SUMMARY: &[&str] = &["name", "stage", "access", "access_certainty"];
const BEYOND: &[&str] = &["access", "limit"];
const ROLE: &[&str] = &["name", "scope", "via", "route", "certainty"];

async fn signed_in(who: SignedInAs) -> Azure {
    let azure = Azure::start().await;
    azure.sign_in(who).await;
    azure
}

/// Every run ends with the same check: it changed nothing and leaked nothing.
fn discover(azure: &Azure, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.link("az", Azure::program());
    sandbox.add_env(azure.env());
    // Settings that would derail a careless caller.
    sandbox.add_env([("AZURE_CORE_OUTPUT", "table"), ("AZURE_DEFAULTS_GROUP", "rg-ann")]);
    azure.clear_requests();
    let ran = remit(&sandbox, &format!("discover --yes --json --only az {options}"));

    let mut writes = azure.requests();
    writes.retain(|request| request.state_changing);
    assert_eq!(writes, []);
    assert_no_leak(&azure.issued_tokens(), &ran, &sandbox);
    assert_eq!(sandbox.running_children(), [0; 0]);
    ran.exits(0).json()
}

fn status(found: &Value) -> &Value {
    &cli(found, "az")["status"]
}

#[track_caller]
fn assert_noted(environment: &Value, part: &str) {
    assert!(environment["notes"].to_string().contains(part), "{:#}", environment["notes"]);
}

#[track_caller]
fn assert_only_tenant_called(azure: &Azure, tenant: &str) {
    let requests = azure.requests();
    let strays = Vec::from_iter(requests.iter().filter(|request| request.tenant != Some(tenant)));
    assert!(strays.is_empty(), "a tenant that was not picked saw {strays:#?}");
    assert!(requests.iter().any(|request| request.service == Service::Login), "no refresh");
}

/// <https://github.com/Azure/azure-cli/issues/14302>
/// <https://github.com/Azure/azure-cli/issues/25078>
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_users_roles_access_and_stages_in_the_picked_tenant_only() {
    let azure = signed_in(SignedInAs::User).await;
    azure.set_fault(AzureFault::TwoItemsPerPage);
    azure.forget_access_tokens();
    let found = discover(&azure, "--login Fabrikam --save");
    assert_only_tenant_called(&azure, HOME_TENANT);

    assert_eq!(
        rows(&found["environments"], SUMMARY),
        [
            "fab-dev | dev | write | confirmed",
            "fab-old-sandbox | dev | read | inferred",
            "fab-uat | test | read | confirmed",
            "Zürich 本番 | prod | write | confirmed",
            "fab-prod | prod | admin | confirmed",
        ]
    );
    // Another person is Owner of the subscription, and eligible for a further role.
    let dev = environment(&found, "fab-dev");
    assert_eq!(
        rows(&dev["roles"], ROLE),
        [
            "Contributor | subscription | group | through a group | confirmed",
            "Reader | subscription | direct | direct | confirmed",
            "Reader | management group fab-workloads | inherited | inherited, through a group | confirmed",
            "Owner | resource group rg-ann | direct | direct | confirmed",
            "Storage Blob Data Contributor | resource group rg-data | direct | direct | confirmed",
        ]
    );
    assert!(rows(&dev["roles"], &["condition"])[4].ends_with("StringEquals 'reports'"));
    assert_eq!(rows(&dev["eligible_roles"], &["name", "scope"]), ["Owner | subscription"]);
    assert_eq!(dev["can_grant_access"], false);
    assert_eq!(
        rows(&dev["access_beyond"], BEYOND),
        [
            "admin | in resource group rg-ann",
            "admin | once Owner is activated",
            "admin | if it elevates itself as Global Administrator"
        ]
    );
    assert_noted(environment(&found, "fab-uat"), "Release freeze");
    assert_noted(environment(&found, "fab-old-sandbox"), "disabled");

    let logins = cli(&found, "az")["logins"].as_array().unwrap();
    let home = logins.iter().find(|login| login["name"] == HOME_TENANT).unwrap();
    let claims = rows(&home["claims"]["rows"], &["claim", "values"]);
    assert!(claims.contains(&format!("oid | [\"{USER_OID}\"]")), "{claims:#?}");
    assert!(claims.iter().any(|row| row.starts_with("wids | [\"Global Administrator")));
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn conditions_narrow_scopes_data_roles_and_unlisted_roles() {
    const CONDITIONAL: &[&str] = &["admin | if its condition is met"];
    const RECORDS: &[&str] = &["unknown | in records such as alerts and support requests"];
    const UNLISTED: &[&str] = &["unknown | through roles that could not be listed"];
    let azure = Azure::start().await;
    azure.add_common_set_ups();
    azure.sign_in(SignedInAs::ServicePrincipal).await;
    let found = discover(&azure, "");
    let cases: [(&str, &str, &str, &[&str]); 12] = [
        ("conditioned-owner", "write | confirmed", "Owner", CONDITIONAL),
        ("conditioned-owner-and-reader", "write | confirmed", "Owner", CONDITIONAL),
        ("reader-and-app-owner", "read | inferred", "Reader", &["admin | in resource group app"]),
        ("app-contributor", "unknown | null", "Contributor", &["write | in resource group app"]),
        ("vaults", "read | inferred", "Key Vault Administrator", &["write | in Key Vault data"]),
        (
            "clusters",
            "read | inferred",
            "Azure Kubernetes Service RBAC Cluster Admin",
            &["write | in Kubernetes Service data"],
        ),
        ("backups", "read | inferred", "Backup Reader", RECORDS),
        ("cdn", "read | inferred", "CDN Profile Reader", RECORDS),
        ("refused", "write | inferred", "Unnamed role", UNLISTED),
        ("delegated", "write | inferred", "Unnamed role", UNLISTED),
        ("Monthly credit", "admin | confirmed", "Owner", &[]),
        ("Payments", "admin | confirmed", "Owner", &[]),
    ];
    for (name, level, first_role, beyond) in cases {
        let subscription = environment(&found, name);
        assert_eq!(rows(&json!([subscription]), &SUMMARY[2..]), [level], "{subscription:#}");
        assert_eq!(subscription["roles"][0]["name"], first_role, "{name}");
        assert_eq!(rows(&subscription["access_beyond"], BEYOND), beyond, "{name}");
    }
    let stages = ["Monthly credit", "Payments"].map(|name| &environment(&found, name)["stage"]);
    assert_eq!(stages, ["dev", "prod"]);
}

/// <https://github.com/Azure/azure-cli/pull/15532>
/// <https://github.com/Azure/azure-cli/issues/19402>
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_guest_tenant_is_read_without_a_call_to_the_home_tenant() {
    let azure = signed_in(SignedInAs::User).await;
    azure.forget_access_tokens();
    let profile = || std::fs::read(azure.config_dir().join("azureProfile.json")).unwrap();
    let before = profile();
    let found = discover(&azure, "--login contoso.example");
    assert!(profile() == before, "reaching another tenant changed az's profile");
    assert_only_tenant_called(&azure, GUEST_TENANT);
    assert_eq!(rows(&found["environments"], SUMMARY), ["contoso-test | test | write | confirmed"]);
    assert_eq!(
        rows(&found["environments"][0]["roles"], ROLE),
        ["Contributor | subscription | direct | direct | confirmed"]
    );
}

/// <https://github.com/Azure/azure-cli/issues/21020>
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_service_principal_and_a_managed_identity_need_no_graph() {
    let azure = signed_in(SignedInAs::ServicePrincipal).await;
    azure.sign_in(SignedInAs::ManagedIdentity).await;
    let found = discover(&azure, "");
    assert_eq!(
        rows(&found["environments"], &["name", "access", "identity"]),
        [
            "fab-agents-dev | read | managed identity".to_owned(),
            format!("fab-build-dev | write | service principal {SERVICE_PRINCIPAL_APP_ID}"),
        ]
    );
    assert_eq!(rows(&environment(&found, "fab-agents-dev")["roles"], &["name"]), ["Reader"]);
    assert_eq!(rows(&environment(&found, "fab-build-dev")["roles"], &["name"]), ["Contributor"]);
    assert!(azure.requests().iter().all(|request| request.service != Service::Graph));
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_demand_for_mfa_in_one_tenant_costs_no_other_login() {
    let azure = signed_in(SignedInAs::User).await;
    azure.sign_in(SignedInAs::ServicePrincipal).await;
    azure.set_fault(AzureFault::MfaInGuestTenant);
    azure.forget_access_tokens();
    let found = discover(&azure, &format!("--login Contoso --login {SERVICE_PRINCIPAL_APP_ID}"));
    let logins = rows(&cli(&found, "az")["logins"], &["name", "status"]);
    assert!(logins.contains(&format!("{GUEST_TENANT} | expired")), "{logins:#?}");
    assert_eq!(status(&found), "ready");
    assert_eq!(rows(&found["environments"], SUMMARY), ["fab-build-dev | dev | write | confirmed"]);
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn signed_out_expired_and_offline_are_told_apart() {
    let azure = Azure::start().await;
    assert_eq!(status(&discover(&azure, "")), "signed-out");

    for who in [SignedInAs::User, SignedInAs::ServicePrincipal] {
        let azure = signed_in(who).await;
        azure.set_fault(AzureFault::ExpiredLogin);
        azure.forget_access_tokens();
        let found = discover(&azure, "");
        assert_eq!(status(&found), "expired", "{who:?}");
        assert_eq!(rows(&found["environments"], &["name"]), [""; 0]);
    }

    azure.sign_in(SignedInAs::ServicePrincipal).await;
    azure.stop_listening();
    assert_eq!(status(&discover(&azure, "")), "offline", "with a token in the cache");
    azure.forget_access_tokens();
    assert_eq!(status(&discover(&azure, "")), "offline", "with none");
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_refused_or_throttled_call_costs_only_its_own_part() {
    let azure = signed_in(SignedInAs::ServicePrincipal).await;
    let under = |fault, expected_status: &str, access: &str| {
        azure.set_fault(fault);
        let found = discover(&azure, "");
        assert_eq!(status(&found), expected_status, "{fault:?}");
        assert_eq!(rows(&found["environments"], &SUMMARY[2..]), [access], "{fault:?}");
        found["environments"][0].clone()
    };

    let by_id = under(AzureFault::RoleDefinitionsForbidden, "ready", "write | inferred");
    assert_eq!(rows(&by_id["roles"], &["name"]), ["Contributor"]);
    assert_noted(&under(AzureFault::NoPimLicence, "ready", "write | confirmed"), "PIM licence");

    under(AzureFault::Throttled(1), "ready", "write | confirmed");
    let listings = azure.requests().into_iter().filter(|it| it.path.contains("roleAssignments"));
    assert_eq!(listings.count(), 2);

    let refused = under(AzureFault::Forbidden, "failed", "unknown | null");
    assert_eq!(rows(&refused["pre_authorized"], &["id"]), ["read-configuration"]);
}

/// Both wait out the same minute.
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_hanging_az_and_a_stalled_server_are_given_up_on() {
    let hanging = std::thread::spawn(|| {
        let sandbox = Sandbox::new();
        fake::az(&sandbox, Az::Hanging);
        fake::gh(&sandbox, Gh::SignedIn);
        let ran = remit(&sandbox, "discover --yes --json --only az,gh").exits(0);
        let ran = ran.says("gave no answer within 60 seconds");
        assert_eq!(az_and_gh(&ran.json()), ["failed", "ready"]);
        assert!(ran.stderr.starts_with("gh: reading roles"), "gh waited for az: {}", ran.stderr);
        assert_eq!(sandbox.running_children(), [0; 0]);
    });

    let azure = signed_in(SignedInAs::ServicePrincipal).await;
    azure.set_fault(AzureFault::Stall);
    let found = discover(&azure, "");
    hanging.join().unwrap();
    // Only the list of assignments stalls, so the effective permissions give the level.
    assert_eq!(rows(&found["environments"], SUMMARY), ["fab-build-dev | dev | write | inferred"]);
    assert_noted(&found["environments"][0], "no answer within 60 seconds");
}
