//! `remit discover` with the real gcloud.

use std::collections::BTreeSet;
use std::fs::{self, File};

use remit_tests::loopback::gcloud::*;
use remit_tests::{Sandbox, sandbox};
use serde_json::{Value, json};

use crate::support::{Ran, assert_no_leak, environment, rows};

const SUMMARY: &[&str] = &["id", "login", "stage", "access"];
const BEYOND: &[&str] = &["access", "limit"];
const ROLE: &[&str] = &["name", "scope", "route", "certainty"];

/// Ann at Fabrikam, and at another client whose configuration is the active one.
fn two_clients(fabrikam_settings: &str) -> GoogleCloud {
    let cloud = GoogleCloud::start();
    cloud.sign_in(ANN);
    cloud.sign_in(ANN_AT_CONTOSO);
    cloud.configure("fabrikam", ANN, fabrikam_settings);
    cloud.configure("contoso", ANN_AT_CONTOSO, "project = contoso-test");
    cloud
}

fn computer(cloud: &GoogleCloud) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.link("gcloud", GoogleCloud::program());
    sandbox.add_env(cloud.env());
    sandbox
}

/// Input that would agree to any prompt.
fn yes(sandbox: &Sandbox) -> File {
    let file = sandbox.root().join("yes");
    sandbox::write(&file, "y\n".repeat(9));
    File::open(file).unwrap()
}

/// Every run ends with the same check: it changed nothing, leaked nothing and called as nobody else.
#[track_caller]
fn discover(cloud: &GoogleCloud, sandbox: &Sandbox, options: &str, callers: &[&str]) -> Value {
    let line = format!("discover --yes --json --only gcloud {options}");
    let mut command = sandbox.command(&Vec::from_iter(line.split_whitespace()));
    let ran = Ran::from(command.stdin(yes(sandbox)).output().unwrap());

    let requests = cloud.requests();
    assert!(!requests.iter().any(|request| request.state_changing), "{requests:#?}");
    let seen = BTreeSet::from_iter(requests.iter().map(|request| request.caller.as_deref()));
    assert_eq!(seen, callers.iter().copied().map(Some).collect(), "{ran:#?}");
    assert_eq!(cloud.strays(), [""; 0]);
    assert_no_leak(&cloud.issued_tokens(), &ran, sandbox);
    assert_eq!(sandbox.running_children(), [0; 0]);
    ran.exits(0).json()
}

fn gcloud(found: &Value) -> &Value {
    found["clis"].as_array().unwrap().iter().find(|cli| cli["cli"] == "gcloud").unwrap()
}

fn login<'a>(found: &'a Value, name: &str) -> &'a Value {
    gcloud(found)["logins"].as_array().unwrap().iter().find(|login| login["name"] == name).unwrap()
}

#[track_caller]
fn assert_noted(holder: &Value, part: &str) {
    assert!(holder["notes"].to_string().contains(part), "{holder:#}");
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn a_users_own_roles_and_nobody_elses() {
    // Settings and variables that would derail a careless caller.
    let cloud = two_clients("project = fab-dev\nuser_output_enabled = false\nformat = yaml");
    cloud.set_fault(ANN, GoogleFault::SixHundredScripts);
    let sandbox = computer(&cloud);
    sandbox.add_env([
        ("CLOUDSDK_CORE_ACCOUNT", ANN_AT_CONTOSO),
        ("CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT", DEPLOYER),
        ("CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", &cloud.token_file(JOANN)),
    ]);
    let found = discover(&cloud, &sandbox, "--login fabrikam --save", &[ANN]);

    assert_eq!(
        rows(&found["environments"], SUMMARY),
        [
            "fab-dev | fabrikam | dev | write",
            "fab-uat | fabrikam | test | read",
            "fab-shop | fabrikam | prod | admin",
        ]
    );
    // joann@ is an owner here, and addresses that contain Ann's are editors.
    let dev = environment(&found, "fab-dev");
    assert_eq!(
        rows(&dev["roles"], ROLE),
        [
            "projects/fab-dev/roles/releaseViewer | project | direct | confirmed",
            "roles/run.viewer | project | direct | confirmed",
            "roles/storage.admin | project | through a group | possible",
        ]
    );
    assert_eq!((&dev["can_grant_access"], &dev["check_stage"]), (&false.into(), &false.into()));
    assert_eq!(dev["roles"][1]["permits"], "Can read configuration.");

    let from_above = format!(
        "organizations/{ORGANIZATION}/roles/auditAdmin | organisation {ORGANIZATION} | inherited | confirmed"
    );
    let shop = environment(&found, "Shop \"Zürich\" & 本番");
    assert_eq!(
        rows(&shop["roles"], ROLE),
        [&format!("roles/owner | folder {OPEN_FOLDER} | inherited | confirmed"), &from_above]
            .map(String::as_str)
    );
    assert_noted(
        shop,
        &format!("folder {CLOSED_FOLDER} could not be read: the request was refused"),
    );

    // Her own grant of owner ended in 2020, and her grant of editor has a condition. Google says
    // that she is not among the operators, who are owners.
    let uat = environment(&found, "fab-uat");
    assert_eq!(
        rows(&uat["roles"], ROLE),
        [&from_above, "roles/editor | project | direct | confirmed"]
    );
    assert!(uat["roles"][1]["condition"].to_string().contains("2999"));
    assert_eq!(rows(&uat["access_beyond"], BEYOND), ["write | if its condition is met"]);
    assert_noted(uat, "roles/owner has expired");

    let picked = login(&found, "fabrikam");
    assert_noted(picked, "left out of the list: 600");
    assert_noted(picked, "CLOUDSDK_CORE_ACCOUNT");
    let count = |part: &str| cloud.requests().iter().filter(|it| it.path.contains(part)).count();
    assert_eq!([count("/token"), count(&format!("{ORGANIZATION}:getIamPolicy"))], [1, 1]);

    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    assert!(saved.contains("configuration `fabrikam`") && saved.contains("auditAdmin"), "{saved}");
    assert!(!saved.contains("ann@") && !saved.contains("contoso"), "{saved}");
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn impersonation_a_borrowed_token_and_an_account_without_a_configuration() {
    let chain = format!("[auth]\nimpersonate_service_account = {DELEGATE},{DEPLOYER}");
    let cloud = two_clients(&chain);
    let token = cloud.token_file(JOANN);
    let settings = format!("project = {UNLISTED}\n[auth]\naccess_token_file = {token}");
    cloud.configure("borrowed", ANN, &settings);
    // Being active, it must lend nothing to the account that has no configuration.
    cloud.configure("hop", ANN, &format!("[auth]\nimpersonate_service_account = {DELEGATE}"));
    cloud.sign_in(JOANN);
    let options = format!("--login fabrikam --login borrowed --login {JOANN}");
    let found = discover(&cloud, &computer(&cloud), &options, &[ANN, DEPLOYER, JOANN]);
    assert_eq!(
        rows(&found["environments"], &[SUMMARY, &["identity"]].concat()),
        [
            "fab-dev | borrowed | dev | admin | an unknown identity, from an access token file",
            &format!("fab-dev | fabrikam | dev | write | impersonated service account {DEPLOYER}"),
            &format!("fab-dev | {JOANN} | dev | admin | {JOANN}"),
            "fab-new-dev | borrowed | test | unknown | an unknown identity, from an access token file",
        ]
    );
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn other_services_groups_and_closed_folders() {
    let cloud = two_clients("");
    cloud.sign_in(PAT);
    cloud.configure("pat", PAT, "project = keys\n[billing]\nquota_project = keys");
    let found = discover(&cloud, &computer(&cloud), "--login pat", &[PAT]);
    let cases: [(&str, &str, &[&str], &[&str]); 7] = [
        ("keys", "read | inferred", &["roles/cloudkms.admin"], &["write | in Cloud KMS"]),
        (
            "users",
            "read | inferred",
            &["roles/firebaseauth.admin"],
            &["write | in Firebase Authentication"],
        ),
        (
            "service-accounts",
            "read | inferred",
            &["roles/iam.serviceAccountAdmin"],
            &["write | in IAM"],
        ),
        (
            "packages",
            "read | inferred",
            &["roles/artifactregistry.writer"],
            &["write | in Artifact Registry"],
        ),
        ("in-the-owners-group", "admin | confirmed", &["roles/owner", "roles/viewer"], &[]),
        ("not-in-the-owners-group", "read | confirmed", &["roles/viewer"], &[]),
        ("in-a-closed-folder", "write | confirmed", &["Unnamed role"], &[]),
    ];
    for (id, level, roles, beyond) in cases {
        let project = environment(&found, id);
        assert_eq!(
            rows(&json!([project]), &["access", "access_certainty"]),
            [level],
            "{project:#}"
        );
        assert_eq!(rows(&project["roles"], &["name"]), roles, "{id}");
        assert_eq!(rows(&project["access_beyond"], BEYOND), beyond, "{id}");
    }
    let mut tests = cloud.requests();
    tests.retain(|request| request.path.ends_with(":testIamPermissions"));
    assert_eq!(Vec::from_iter(tests.iter().map(|it| it.has_quota_project)), [false; 4]);
}

/// https://github.com/google-github-actions/deploy-cloudrun/issues/509
#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn an_api_that_is_off_stays_off() {
    const PROMPT: &str = "CLOUDSDK_CORE_SHOULD_PROMPT_TO_ENABLE_API";
    let cloud = two_clients("project = fab-dev\nshould_prompt_to_enable_api = true");
    cloud.set_fault(ANN, GoogleFault::ApiOff);
    let sandbox = computer(&cloud);
    sandbox.add_env([(PROMPT, "true")]);
    let found = discover(&cloud, &sandbox, "--login fabrikam", &[ANN]);
    assert_eq!(gcloud(&found)["status"], "failed");
    assert!(login(&found, "fabrikam")["trouble"]["detail"].to_string().contains("disabled"));
    assert_eq!(rows(&found["environments"], SUMMARY), ["fab-dev | fabrikam | dev | unknown"]);

    // Without the guards, the same server does get the request.
    let mut unguarded = cloud.command();
    unguarded.args(["projects", "list", "--configuration=fabrikam"]).env(PROMPT, "true");
    unguarded.stdin(yes(&sandbox)).output().unwrap();
    assert!(cloud.requests().iter().any(|it| it.state_changing && it.path.ends_with(":enable")));
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn each_login_in_trouble_has_its_own_status() {
    let cloud = GoogleCloud::start();
    let faults = [
        ("reauth@fabrikam.example", GoogleFault::NeedsReauthentication),
        ("rejected@fabrikam.example", GoogleFault::TokenRejected),
        ("revoked@fabrikam.example", GoogleFault::Revoked),
        ("throttled@fabrikam.example", GoogleFault::Throttled),
    ];
    for (account, fault) in faults {
        cloud.sign_in(account);
        cloud.set_fault(account, fault);
    }
    cloud.configure("forgotten", ANN, "");
    let found = discover(&cloud, &computer(&cloud), "", &faults.map(|(account, _)| account));
    let logins = &gcloud(&found)["logins"];
    assert_eq!(
        rows(logins, &["status"]),
        ["signed-out", "expired", "expired", "expired", "failed"],
        "{logins:#}"
    );
    assert!(logins[4]["trouble"]["message"].to_string().contains("limiting requests"));
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn offline_is_not_taken_for_expired() {
    let cloud = two_clients("");
    cloud.stop_listening();
    let found = discover(&cloud, &computer(&cloud), "--login fabrikam", &[]);
    assert_eq!(gcloud(&found)["status"], "offline");
}
