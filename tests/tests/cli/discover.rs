//! `remit discover`: consent, narrowing and the shape of its output.

use std::fs;

use remit_tests::Sandbox;
use remit_tests::fake::{self, Az, Gh, Reply};
use remit_tests::loopback::azure::{CONTOSO_TEST, FAB_DEV, GUEST_TENANT, HOME_TENANT, USER_UPN};
use serde_json::{Value, json};

use crate::support::{Ran, assert_no_leak, az_and_gh, cli, environment, remit, rows};

pub fn signed_in(az: Az) -> Sandbox {
    let sandbox = Sandbox::new();
    fake::az(&sandbox, az);
    fake::gh(&sandbox, Gh::SignedIn);
    sandbox.add_remote("git@github.com:fabrikam/crm.git");
    sandbox
}

pub fn discover(sandbox: &Sandbox, options: &str) -> Value {
    remit(sandbox, &format!("discover --yes --json {options}")).exits(0).json()
}

#[test]
fn no_cli_starts_without_yes() {
    let sandbox = signed_in(Az::OneTenant);
    for options in ["", "--json", "--save", "--only az", "--login Fabrikam"] {
        let ran = remit(&sandbox, &format!("discover {options}"));
        assert_eq!(sandbox.calls(), [""; 0]);
        assert_eq!(ran.exits(1).says("--yes").stdout, "");
    }
}

#[test]
fn a_yes_that_is_piped_in_is_not_consent() {
    let sandbox = signed_in(Az::OneTenant);
    let answer = sandbox.root().join("answer");
    fs::write(&answer, "yes\n").unwrap();
    let output = sandbox.command(&["discover"]).stdin(fs::File::open(answer).unwrap()).output();
    assert_eq!(sandbox.calls(), [""; 0]);
    Ran::from(output.unwrap()).exits(1);
}

#[test]
fn json_has_the_documented_names() {
    let found = discover(&signed_in(Az::OneTenant), "");
    assert_eq!(az_and_gh(&found), ["ready"; 2]);
    assert_eq!(rows(&cli(&found, "gh")["logins"], &["name", "status"]), ["github.com | ready"]);
    assert_eq!(
        rows(&found["environments"], &["cli", "name", "stage", "access", "in_draft"]),
        [
            "az | fab-dev | dev | write | true",
            "az | fab-uat | test | read | true",
            "az | fab-prod | prod | admin | true",
            "gh | fabrikam/crm | prod | admin | true",
            "gh | fabrikam/docs | unclassified | write | false",
            "gh | northwind/site | unclassified | read | false",
        ]
    );
    let identities = rows(&found["environments"], &["id", "url", "login", "identity"]);
    assert_eq!(identities[0], format!("{FAB_DEV} | null | {HOME_TENANT} | {USER_UPN}"));
    assert_eq!(
        identities[3],
        "github.com/fabrikam/crm | https://github.com/fabrikam/crm | github.com | ann-dev"
    );

    let prod = environment(&found, "fab-prod");
    assert_eq!(
        rows(&prod["roles"], &["name", "scope", "via", "certainty"]),
        ["Owner | subscription | group | confirmed"]
    );
    let actions = |list: &str| rows(&prod[list], &["id", "label", "writes"]);
    assert_eq!(actions("pre_authorized"), ["read-configuration | read configuration | false"]);
    assert_eq!(
        actions("forbidden"),
        ["any-write | any write | true", "read-secrets | read secrets | false"]
    );
}

#[test]
fn json_lists_exactly_the_commands_that_ran() {
    let sandbox = signed_in(Az::OneTenant);
    let found = discover(&sandbox, "");
    let line = |command: &Value| {
        assert!(command["ms"].is_u64() && command["exit"] == 0, "{command}");
        serde_json::from_value::<Vec<String>>(command["argv"].clone()).unwrap().join(" ")
    };
    let mut listed = Vec::from_iter(found["commands"].as_array().unwrap().iter().map(line));
    let mut started = sandbox.calls();
    listed.sort();
    started.sort();
    assert!(!started.is_empty());
    assert_eq!(listed, started);
}

#[test]
fn the_draft_goes_to_stdout_and_holds_only_this_folders_repository() {
    let sandbox = signed_in(Az::OneTenant);
    let ran = remit(&sandbox, "discover --yes").exits(0).says("gh: 1 of 3 in the draft");
    assert!(ran.stdout.starts_with("# Environment Context — fabrikam-crm\n"));
    let entries =
        ran.stdout.lines().filter_map(|line| line.strip_prefix("- **")?.split_once("** ("));
    let names = Vec::from_iter(entries.map(|(name, _)| name));
    assert_eq!(names, ["fab-dev", "fab-uat", "fab-prod", "fabrikam/crm"]);
    assert!(!sandbox.calls().concat().contains("northwind"));
    assert!(!sandbox.project().join(".ravenclaude").exists());
}

#[test]
fn only_leaves_the_other_cli_unstarted() {
    let sandbox = signed_in(Az::OneTenant);
    let found = discover(&sandbox, "--only gh");
    assert_eq!(az_and_gh(&found), ["skipped", "ready"]);
    assert!(sandbox.calls().iter().all(|call| call.starts_with("gh ")));
    assert_eq!(az_and_gh(&discover(&sandbox, "--only az,gh")), ["ready"; 2]);
}

#[test]
fn login_narrows_by_a_tenants_id_name_or_domain() {
    for name in [GUEST_TENANT, "contoso", "Contoso.example"] {
        let sandbox = signed_in(Az::TwoTenants);
        let found = discover(&sandbox, &format!("--login {name}"));
        let mut others = sandbox.calls();
        others.retain(|call| !call.contains(CONTOSO_TEST));
        assert_eq!(others, ["az account list --all --output json"]);
        assert_eq!(rows(&cli(&found, "az")["logins"], &["status"]), ["skipped", "ready"]);
        assert_eq!(rows(&found["environments"], &["name"]), ["contoso-test"]);
    }
}

#[test]
fn an_unknown_login_picks_nothing_and_says_so() {
    let sandbox = signed_in(Az::OneTenant);
    remit(&sandbox, "discover --yes --login nobody").exits(0).says("No login is called “nobody”");
    assert_eq!(sandbox.calls(), ["az account list --all --output json"]);
}

#[test]
fn json_has_roles_for_25_environments_and_lists_the_rest() {
    let sandbox = Sandbox::new();
    let id = |number| format!("5ab00000-0000-4000-8000-{number:012}");
    let accounts = Value::from_iter((0..30).map(|number| {
        json!({
            "id": id(number), "name": format!("dev-{number:02}"), "isDefault": number == 29,
            "tenantId": HOME_TENANT, "user": { "name": USER_UPN, "type": "user" },
        })
    }));
    fake::FakeCli::default()
        .on("account list *", Reply::print(accounts))
        .on("account get-access-token *", Reply::print(json!({ "accessToken": "opaque" })))
        .on("rest *", Reply::print(json!({ "displayName": "dev", "state": "Enabled" })))
        .on("*/permissions *", Reply::print(json!({ "value": [{ "actions": ["*/read"] }] })))
        .install(&sandbox, &sandbox.bin().join("az"));
    let found = discover(&sandbox, "");
    let access = rows(&found["environments"], &["access"]);
    assert_eq!(access, [vec!["read"; 25], vec!["unknown"; 5]].concat());
    assert_eq!(environment(&found, "dev-29")["access"], "read");
}

#[test]
fn no_token_is_printed_or_saved_even_when_a_cli_repeats_it() {
    for options in ["--json", "--save"] {
        let sandbox = signed_in(Az::OneTenant);
        let gh_token = fake::gh(&sandbox, Gh::SignedIn);
        let (fake_cli, az_token) = fake::az_cli(Az::TwoTenants);
        let echo = Reply::fail(1, &format!("ERROR: rejected {az_token}"));
        let fake_cli = fake_cli.on(&format!("rest *{CONTOSO_TEST} *"), echo);
        fake_cli.install(&sandbox, &sandbox.bin().join("az"));

        let logins = "--login Fabrikam --login Contoso --login github.com";
        let ran = remit(&sandbox, &format!("discover --yes {logins} {options}")).exits(0);
        assert!(!sandbox.calls().concat().contains(&az_token));
        assert_no_leak(&[az_token, gh_token], &ran, &sandbox);
        assert!(ran.stdout.contains("rejected [secret hidden]") || sandbox.context_file().exists());
    }
}

#[test]
fn bad_arguments_are_errors_and_start_nothing() {
    let sandbox = signed_in(Az::OneTenant);
    let cases = [
        ("discover --yes --only kubectl", "kubectl"),
        ("discover --yes missing", "does not exist"),
        ("discover --yes .git/config", "not a folder"),
        ("", "Usage"),
    ];
    for (line, sentence) in cases {
        assert_eq!(remit(&sandbox, line).exits(2).says(sentence).stdout, "");
    }
    assert_eq!(sandbox.calls(), [""; 0]);
}
