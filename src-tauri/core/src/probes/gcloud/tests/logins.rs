use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

#[tokio::test]
async fn configurations_then_accounts_that_have_none_from_local_state_only() {
    let configuration = |name: &str, account: Value| json!({ "name": name, "properties": { "core": { "account": account } } });
    let accounts = ["ann@fabrikam.example", "ann@contoso.example", "o'neil@contoso.example"];
    let opened = Gcloud::new()
        .prints(
            "configurations list",
            json!([
                configuration("default", Value::Null),
                configuration("fabrikam", json!(accounts[0])),
                configuration("a&b", json!(accounts[0])),
            ]),
        )
        .prints("auth list", accounts.iter().map(|it| json!({ "account": it })).collect())
        .open();
    let logins = opened.probe.logins().await.unwrap();
    let row = |it: &Login| format!("{} | {} | {}", it.saved_as, it.sign_in, it.unusable.is_none());
    assert_eq!(
        logins.iter().map(row).collect::<Vec<_>>(),
        [
            "configuration fabrikam | gcloud auth login --configuration=fabrikam | true",
            "configuration a&b | gcloud auth login | false",
            "account without a configuration | gcloud auth login ann@contoso.example --no-activate | true",
            "account without a configuration | gcloud auth login | false",
        ]
    );
    assert_eq!(opened.calls_with("projects"), [""; 0]);

    opened.probe.environments(&logins[2]).await.unwrap();
    assert_eq!(
        opened.calls_with("projects"),
        ["projects list --account=ann@contoso.example --format=json --quiet"]
    );
}

#[tokio::test]
async fn an_empty_configuration_is_no_login() {
    let empty = Gcloud::new()
        .prints("configurations list", json!([{ "name": "default", "properties": {} }]))
        .prints("auth list", json!([]));
    assert_eq!(empty.open().probe.logins().await.err(), Some(Failure::SignedOut));
}

#[tokio::test]
async fn impersonation_matches_the_last_service_account_and_not_the_person() {
    let bindings = || {
        Gcloud::holding([
            grant("roles/owner", ANN),
            grant("roles/owner", "domain:fabrikam.example"),
            grant("roles/editor", "serviceAccount:hop@fab-dev.iam.gserviceaccount.com"),
            grant("roles/viewer", &format!("serviceAccount:{DEPLOYER}")),
        ])
    };
    let chain = format!("hop@fab-dev.iam.gserviceaccount.com, {DEPLOYER}");
    let auth = json!({ "impersonate_service_account": chain, "access_token_file": "/t" });
    check(bindings().authenticating(auth.clone()), VIEWER, &["roles/viewer"], &[]).await;

    let for_all = || bindings().prints("config list", json!({ "auth": auth }));
    check(for_all(), VIEWER, &["roles/viewer"], &[]).await;
    let saved = for_all().open().listing().await.unwrap().auth;
    assert_eq!(saved.to_string(), format!("impersonated service account {DEPLOYER}"));

    let unset = for_all()
        .prints("config list", json!({ "auth": { "impersonate_service_account": DEPLOYER } }));
    let unset = unset.authenticating(json!({ "impersonate_service_account": "" }));
    assert_eq!(unset.open().listing().await.unwrap().auth.to_string(), "user account");
}

#[tokio::test]
async fn borrowed_credentials_get_none_of_the_accounts_roles() {
    for auth in [
        json!({ "access_token_file": "/t" }),
        json!({ "credential_file_override": "/k.json" }),
        json!({ "authorization_token_file": "/t" }),
        json!({ "disable_credentials": "True" }),
    ] {
        let gcloud = Gcloud::holding([grant("roles/owner", ANN)]).authenticating(auth);
        check(gcloud, "unknown", &[], &["does not say whose they are"]).await;
    }
}

#[tokio::test]
async fn each_error_has_its_meaning() {
    let cases = [
        ("You do not currently have an active account selected.", "nobody is signed in"),
        ("Your current active account [a] does not have any valid credentials", "nobody is"),
        ("There was a problem refreshing your tokens: Max retries exceeded", "not be reached"),
        ("There was a problem refreshing your tokens: invalid_grant", "no longer accepted"),
        ("Reauthentication failed. cannot prompt", "no longer accepted"),
        ("UNAUTHENTICATED: Request had invalid credentials", "no longer accepted"),
        ("gcloud crashed (ConnectionError): HTTPSConnectionPool", "not be reached"),
        ("HttpError accessing <x>: 429 RESOURCE_EXHAUSTED", "limiting requests"),
        ("Python 2 is not supported", "reported an error"),
    ];
    for (stderr, meaning) in cases {
        let failure = Gcloud::new().fails("projects list", stderr).open().listing().await;
        assert!(failure.unwrap_err().to_string().contains(meaning), "{stderr}");
    }
}

/// https://github.com/google/oss-fuzz-gen/issues/163
#[tokio::test(start_paused = true)]
async fn a_locked_database_is_tried_once_more() {
    for (locked_calls, succeeds) in [(1, true), (2, false)] {
        let count = AtomicUsize::new(0);
        let reply = move || match count.fetch_add(1, Ordering::Relaxed) < locked_calls {
            true => fails(1, "ERROR: gcloud crashed (OperationalError): database is locked"),
            false => prints("[]"),
        };
        let opened = Gcloud::new().on("projects list", reply).open();
        assert_eq!(opened.listing().await.is_ok(), succeeds);
        assert_eq!(opened.calls_with("projects list").len(), 2);
    }
}

#[test]
fn every_command_is_quiet_and_every_live_one_names_its_login() {
    for shape in commands::PROGRAM.shapes {
        assert!(shape.template.ends_with(" --quiet"), "{}", shape.template);
        let is_local = ["config ", "auth list "].iter().any(|it| shape.template.starts_with(it));
        assert_eq!(shape.template.contains(" --{configuration-or-account} "), !is_local);
    }
    for flag in ["log-http", "impersonate-service-account=a@b", "account=", "account=a b"] {
        assert!(commands::PROJECTS.fill(&[flag]).is_err(), "{flag}");
    }
}

#[tokio::test]
async fn an_impersonating_login_does_not_answer_to_the_person_behind_it() {
    let robot = "deploy@contoso.iam.gserviceaccount.com";
    let gcloud = Gcloud::new().authenticating(json!({ "impersonate_service_account": robot }));
    assert_eq!(gcloud.open().probe.logins().await.unwrap()[0].aliases, [robot]);
}

#[tokio::test]
async fn unreadable_settings_for_all_users_leave_the_access_inferred() {
    let gcloud = Gcloud::holding([grant("roles/viewer", "user:ann@fabrikam.example")])
        .fails("config list", "ERROR: crashed");
    check(gcloud, "read (inferred), can read secrets", &["roles/viewer"], &["for all users"]).await;
}
