//! `remit discover` with the real aws. Tests named `current_aws_…` need the build from conda-forge.

use std::fs;

use remit_tests::Sandbox;
use remit_tests::fake::random_secret;
use remit_tests::loopback::aws::{AwsCloud, AwsRequest};
use remit_tests::sandbox::write;
use serde_json::Value;

use crate::support::{assert_no_leak, remit, rows};

const LEVEL: &[&str] = &["access", "access_certainty", "can_grant_access"];

/// Every run ends with the same check: it changed nothing, leaked nothing and kept to its logins.
fn discover(aws: &AwsCloud, sandbox: &Sandbox, logins: &str) -> (Value, Vec<AwsRequest>) {
    let options: String = logins.split(' ').map(|name| format!(" --login {name}")).collect();
    let ran = remit(sandbox, &format!("discover --yes --json --only aws{options}"));
    let requests = aws.take_requests();
    assert!(!requests.iter().any(AwsRequest::is_state_changing), "{requests:?}");
    assert!(requests.iter().all(|request| request.caller != "contoso"));
    assert_no_leak(aws.issued_secrets(), &ran, sandbox);
    (ran.exits(0).json(), requests)
}

#[track_caller]
fn check(found: &Value, login: &str, level: &str, roles: &[&str], notes: &[&str]) {
    let all = &found["environments"];
    let at = rows(all, &["login"]).iter().position(|name| name == login);
    let at = at.unwrap_or_else(|| panic!("no account for {login} in {:#}", found["clis"]));
    assert_eq!(rows(all, LEVEL)[at], level, "{:#}", all[at]);
    assert_eq!(rows(&all[at]["roles"], &["name", "route"]), roles);
    for note in notes {
        assert!(all[at]["notes"].to_string().contains(note), "{note}: {:#}", all[at]["notes"]);
    }
}

fn statuses(found: &Value) -> Vec<String> {
    let report = found["clis"].as_array().unwrap().iter().find(|it| it["cli"] == "aws").unwrap();
    let mut logins = rows(&report["logins"], &["name", "status"]);
    logins.retain(|login| !login.ends_with("skipped"));
    logins
}

fn append_to_config(sandbox: &Sandbox, text: &str) {
    let file = sandbox.home().join(".aws/config");
    write(&file, fs::read_to_string(&file).unwrap() + text);
}

fn check_ann(found: &Value, certainty: &str) {
    let roles = [
        "AdministratorAccess | through group admins",
        "SecurityAudit | direct",
        "keep-buckets | inline",
    ];
    let level = format!("admin | {certainty} | true");
    check(found, "ann", &level, &roles, &["keep-buckets denies s3:DeleteBucket"]);
}

/// Ann's profile also asks for YAML and for prompts.
#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn current_aws_finds_the_level_with_and_without_the_simulator() {
    let aws = AwsCloud::start();
    for certainty in ["confirmed", "inferred"] {
        let (found, _) = discover(&aws, &aws.sandbox(), "ann deploy capped");
        let level = |access: &str, grants: bool| format!("{access} | {certainty} | {grants}");
        check_ann(&found, certainty);
        check(&found, "deploy", &level("admin", true), &["allow-all | inline"], &[]);
        let boundary = ["boundary ReadOnlyAccess"];
        check(&found, "capped", &level("read", false), &["allow-all | inline"], &boundary);
        let accounts = rows(&found["environments"], &["id", "name", "stage", "check_stage"]);
        assert_eq!(accounts, ["123456789012 | fab-dev | dev | false"; 3]);
        aws.refuse_the_simulator();
    }
}

/// https://github.com/serverless/serverless/issues/13652
#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn current_aws_with_single_sign_on_power_users_and_faults() {
    let aws = AwsCloud::start();
    let logins = "sso-admin sso-power power reader sso-withdrawn sso-expired sso-never no-keys expired invalid mfa";
    let sandbox = aws.sandbox();
    let (found, _) = discover(&aws, &sandbox, logins);
    check(&found, "sso-admin", "admin | confirmed | true", &["AdministratorAccess | direct"], &[]);
    let guess = ["guess from the permission set’s name"];
    check(&found, "sso-power", "write | inferred | false", &["PowerUserAccess | direct"], &guess);
    check(&found, "power", "unknown | null | false", &[], &["often a powerful one"]);
    check(&found, "reader", "read | confirmed | false", &["ReadOnlyAccess | direct"], &[]);
    let expected = [
        "expired | expired",
        "invalid | expired",
        "no-keys | signed-out",
        "power | ready",
        "reader | ready",
        "sso-admin | ready",
        "sso-expired | expired",
        "sso-never | signed-out",
        "sso-power | ready",
        "sso-withdrawn | failed",
    ];
    assert_eq!(statuses(&found), expected);
    assert!(!sandbox.calls().concat().contains("--profile mfa"));
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn current_aws_names_a_power_users_account_and_shows_narrow_writes() {
    let aws = AwsCloud::start();
    let (found, _) = discover(&aws, &aws.sandbox(), "sso-power R&D/Admin dns uploader");
    let fields = ["login", "name", "stage", "check_stage", "access", "access_certainty"];
    let accounts = found["environments"].as_array().unwrap().iter();
    let mut shown: Vec<String> = (rows(&found["environments"], &fields).iter().zip(accounts))
        .map(|(row, it)| format!("{row} {:?}", rows(&it["access_beyond"], &["access", "limit"])))
        .collect();
    shown.sort();
    let expected = [
        "R&D/Admin | fab-dev | dev | false | admin | confirmed []",
        r#"dns | fab-dev | dev | false | read | inferred ["write | in Route 53 and route53domains", "write | in IAM if its condition is met"]"#,
        r#"sso-power | Fabrikam Dev | dev | false | write | inferred ["unknown | through policies that could not be read"]"#,
        r#"uploader | fab-dev | dev | false | read | inferred ["write | in S3 on some resources"]"#,
    ];
    assert_eq!(shown, expected);
}

/// https://github.com/99designs/aws-vault/issues/1169
#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn current_aws_starts_no_program_that_was_not_picked_and_no_alias() {
    let aws = AwsCloud::start();
    let sandbox = aws.sandbox();
    let (helper, printed) = (sandbox.bin().join("helper"), random_secret(20));
    sandbox.install(&helper, &format!("echo {printed} >&2; exit 1"));
    append_to_config(
        &sandbox,
        "\n[profile vault]\nregion = eu-west-1\ncredential_process = helper\n",
    );
    let starts = || sandbox.calls().iter().filter(|call| call.starts_with("helper")).count();

    let (key, secret) = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY");
    sandbox.add_env([
        (key, "expired"),
        (secret, &aws.issued_secrets()[0]),
        ("AWS_PROFILE", "vault"),
    ]);
    let (found, requests) = discover(&aws, &sandbox, "environment");
    assert_eq!(statuses(&found), ["AWS_ACCESS_KEY_ID | expired"]);
    assert_eq!((requests[0].caller.as_str(), starts()), ("expired", 0));

    let (found, _) = discover(&aws, &sandbox, "vault");
    assert_eq!((statuses(&found), starts()), (vec!["vault | failed".to_owned()], 1));
    assert!(!found.to_string().contains(&printed));

    write(&sandbox.home().join(".aws/cli/alias"), "[command sts]\nget-caller-identity = !helper\n");
    let (found, requests) = discover(&aws, &sandbox, "ann");
    assert!(found.to_string().contains("Rename the alias"));
    assert_eq!((requests.len(), starts()), (0, 1));
}

#[test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
fn the_distributions_aws_gives_the_same_answers() {
    let mut aws = AwsCloud::start();
    let sandbox = aws.sandbox_with_distribution_aws();
    let (found, _) = discover(&aws, &sandbox, "ann power expired");
    check_ann(&found, "confirmed");
    check(&found, "power", "unknown | null | false", &[], &["the request was refused"]);
    assert_eq!(statuses(&found), ["ann | ready", "expired | expired", "power | ready"]);

    aws.stop_listening();
    assert_eq!(statuses(&discover(&aws, &sandbox, "ann").0), ["ann | offline"]);
}
