//! `remit discover` with the real gh, old and current.

use std::fs;
use std::path::Path;

use remit_tests::Sandbox;
use remit_tests::loopback::GitHub;
use remit_tests::loopback::github::*;
use remit_tests::sandbox::quoted;
use serde_json::Value;

use crate::support::{assert_no_leak, cli, environment, remit, rows};

const SUMMARY: &[&str] = &["name", "stage", "access"];

async fn signed_in(kind: TokenKind) -> GitHub {
    let github = GitHub::start().await;
    github.sign_in(GITHUB_COM, kind);
    github
}

/// A checkout of [`ADMIN_REPO`].
fn checkout(github: &GitHub, gh: &Path) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.link("gh", gh);
    sandbox.add_env(github.env());
    sandbox.add_remote(&format!("https://github.com/{ADMIN_REPO}.git"));
    // Settings that would derail a careless caller.
    sandbox.add_env([("CLICOLOR_FORCE", "1"), ("GH_FORCE_TTY", "1"), ("GH_DEBUG", "api")]);
    sandbox
}

/// Every run ends with the same check: it changed nothing and leaked nothing.
fn discover(github: &GitHub, sandbox: &Sandbox, options: &str) -> Value {
    github.clear_requests();
    let ran = remit(sandbox, &format!("discover --yes --json --only gh {options}"));

    let mut writes = github.requests();
    writes.retain(|request| request.state_changing);
    assert_eq!(writes, []);
    assert_eq!(github.refused_by_proxy(), [""; 0]);
    assert_no_leak(&github.issued_tokens(), &ran, sandbox);
    ran.exits(0).json()
}

/// What each version of gh finds.
fn with_each_gh(github: &GitHub, options: &str) -> impl Iterator<Item = Value> {
    GitHub::programs().into_iter().map(move |gh| discover(github, &checkout(github, &gh), options))
}

fn report(found: &Value) -> &Value {
    cli(found, "gh")
}

/// <https://github.com/coollabsio/jean/issues/309>
/// <https://github.com/pingdotgg/t3code/issues/3806>
/// <https://github.com/yegor256/rultor/issues/1407>
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn every_role_on_every_page_despite_a_stale_account() {
    let github = signed_in(TokenKind::Good).await;
    github.add_stale_account(GITHUB_COM);
    for found in with_each_gh(&github, "--save") {
        assert_eq!(report(&found)["status"], "ready");
        assert_eq!(
            rows(&found["environments"], &["name", "stage", "access", "in_draft"]),
            [
                "fabrikam/crm | prod | admin | true",
                "ann-dev/notes | unclassified | admin | false",
                "fabrikam/docs | unclassified | admin | false",
                "northwind/api | unclassified | write | false",
                "northwind/handbook | unclassified | read | false",
                "northwind/site | unclassified | write | false",
                "northwind/tickets | unclassified | read | false",
            ]
        );
        let roles = |name| rows(&environment(&found, name)["roles"], &["name", "via"]).join(", ");
        assert_eq!(roles(ADMIN_REPO), "admin | inherited, organization owner | direct");
        assert_eq!(roles(OWN_REPO), "admin | direct");
        let in_northwind = [
            (MAINTAIN_REPO, "maintain"),
            (WRITE_REPO, "write"),
            (TRIAGE_REPO, "triage"),
            (READ_REPO, "read"),
        ];
        for (name, role) in in_northwind {
            assert_eq!(roles(name), format!("{role} | unknown, organization member | direct"));
        }
    }
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_host_that_was_not_picked_sees_no_request() {
    let github = signed_in(TokenKind::Good).await;
    github.sign_in(ENTERPRISE_HOST, TokenKind::Good);
    for (host, repository, access) in
        [(ENTERPRISE_HOST, ENTERPRISE_REPO, "write"), (GITHUB_COM, ADMIN_REPO, "admin")]
    {
        for found in with_each_gh(&github, &format!("--login {host}")) {
            let mut strays = github.requests();
            strays.retain(|request| request.host != host);
            assert_eq!(strays, []);
            let repository = environment(&found, repository);
            assert!(repository["login"] == host && repository["access"] == access, "{repository}");
        }
    }
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_remote_is_read_if_it_is_unlisted_but_never_names_a_host() {
    let github = signed_in(TokenKind::Good).await;
    for gh in GitHub::programs() {
        let sandbox = checkout(&github, &gh);
        sandbox.add_remote(&format!("git@github.com:{UNLISTED_REPO}.git"));
        sandbox.add_remote(&format!("https://{ENTERPRISE_HOST}/{ENTERPRISE_REPO}"));
        sandbox.add_env([("GH_ENTERPRISE_TOKEN", github.issued_tokens().remove(0))]);
        let found = discover(&github, &sandbox, "");
        assert!(github.requests().iter().all(|request| request.host == GITHUB_COM));
        let unlisted = environment(&found, UNLISTED_REPO);
        assert!(unlisted["access"] == "read" && unlisted["in_draft"] == true, "{unlisted}");
    }
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_limited_token_gets_no_more_than_it_proves() {
    // The token, how many repositories it lists, the first of them, and a part of a note.
    let cases = [
        (TokenKind::PublicRepoOnly, 1, "fabrikam/docs | unclassified | admin", "are public_repo"),
        (
            TokenKind::NoScopes,
            1,
            "fabrikam/docs | unclassified | unknown",
            "does not say what it may do",
        ),
        (TokenKind::Codespace, 7, "fabrikam/crm | prod | unknown", "does not say what it may do"),
        (TokenKind::FineGrained, 7, "fabrikam/crm | prod | unknown", "does not say what it may do"),
        (TokenKind::App, 1, "fabrikam/crm | prod | unknown", "gave no role"),
        (TokenKind::Saml, 3, "fabrikam/crm | prod | admin", "SAML"),
        (TokenKind::FailingSecondPage, 3, "fabrikam/crm | prod | admin", "The rest of the list"),
    ];
    for (kind, count, first, note) in cases {
        for found in with_each_gh(&signed_in(kind).await, "") {
            assert_eq!(report(&found)["status"], "ready", "{kind:?}");
            let listed = rows(&found["environments"], SUMMARY);
            assert_eq!((listed.len(), listed[0].as_str()), (count, first), "{kind:?}");
            let notes = [&report(&found)["logins"], &found["environments"]];
            let notes = notes.map(|list| rows(list, &["notes"]).concat()).concat();
            assert!(notes.contains(note), "{kind:?}: {notes}");
        }
    }
}

/// <https://github.com/cli/cli/issues/8845>
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn expired_throttled_offline_and_signed_out_are_told_apart() {
    let check = |github: &GitHub, status: &str, sentence: &str| {
        for found in with_each_gh(github, "") {
            assert_eq!(report(&found)["status"], status);
            assert!(report(&found).to_string().contains(sentence), "{:#}", report(&found));
            assert_eq!(rows(&found["environments"], SUMMARY), [""; 0]);
        }
    };
    check(&signed_in(TokenKind::Bad).await, "expired", "gh auth login --hostname github.com");
    check(&signed_in(TokenKind::RateLimited).await, "failed", "limiting requests");

    let github = signed_in(TokenKind::Good).await;
    github.stop_listening();
    check(&github, "offline", "could not be reached");
    fs::write(github.config_dir().join("hosts.yml"), "").unwrap();
    check(&github, "signed-out", "Nobody is signed in");
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_token_in_the_environment_is_the_login() {
    let github = GitHub::start().await;
    let token = github.sign_in(GITHUB_COM, TokenKind::NoScopes);
    github.sign_in(GITHUB_COM, TokenKind::Good);
    for gh in GitHub::programs() {
        let sandbox = checkout(&github, &gh);
        sandbox.add_env([("GH_TOKEN", &token)]);
        let found = discover(&github, &sandbox, "");
        assert_eq!(
            rows(&found["environments"], SUMMARY),
            ["fabrikam/docs | unclassified | unknown"]
        );
        assert!(report(&found).to_string().contains("the token in GH_TOKEN"));
    }
}

/// As a snap does. Without the socket, any request that gh sent would reach the refusing proxy.
#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_gh_with_settings_elsewhere_lists_its_hosts_without_contacting_them() {
    let github = signed_in(TokenKind::Good).await;
    github.sign_in(ENTERPRISE_HOST, TokenKind::Good);
    fs::write(github.config_dir().join("config.yml"), "version: \"1\"\n").unwrap();
    for gh in GitHub::programs() {
        let sandbox = checkout(&github, &gh);
        sandbox.remove_env("GH_CONFIG_DIR");
        let (settings, program) = (quoted(github.config_dir().display()), quoted(gh.display()));
        let wrapper = format!("GH_CONFIG_DIR={settings} exec {program} \"$@\"");
        sandbox.install(&sandbox.bin().join("gh"), &wrapper);

        let found = discover(&github, &sandbox, "--login nobody");

        assert_eq!(sandbox.calls(), ["gh auth status --json hosts"]);
        let help = github.gh(&gh, &["auth", "status", "--help"]).await.stdout;
        let can_list = String::from_utf8_lossy(&help).contains("--json");
        let hosts: &[&str] = if can_list { &[ENTERPRISE_HOST, GITHUB_COM] } else { &[] };
        assert_eq!(rows(&report(&found)["logins"], &["name"]), hosts);
    }
}
