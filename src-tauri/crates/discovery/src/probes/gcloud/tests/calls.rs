use std::sync::atomic::{AtomicUsize, Ordering};

use remit_process::Output;

use super::*;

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
        let reply = move || {
            if count.fetch_add(1, Ordering::Relaxed) < locked_calls {
                return fails(1, "ERROR: gcloud crashed (OperationalError): database is locked");
            }
            prints("[]")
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
async fn a_list_that_failed_is_not_taken_for_an_empty_one() {
    let failed = || Output { stdout: "[]".into(), ..fails(1, "ERROR: UNAUTHENTICATED") };
    let failure = Gcloud::new().on("projects list", failed).open().listing().await.unwrap_err();
    assert_eq!(failure, Failure::Expired("UNAUTHENTICATED".into()));
}
