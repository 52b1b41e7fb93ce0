//! Shows, with the real CLIs alone, that the fake clouds can be trusted.

use std::process::Output;

use remit_tests::loopback::azure::{self, AzureFault, FAB_DEV, SignedInAs, USER_UPN};
use remit_tests::loopback::github::{ENTERPRISE_HOST, GITHUB_COM, TokenKind};
use remit_tests::loopback::{Azure, GitHub};
use serde_json::Value;

fn words(command: &str) -> Vec<&str> {
    command.split_whitespace().collect()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

async fn az_list(azure: &Azure, command: &str) -> Vec<Value> {
    let output = azure.az(&words(command)).await;
    assert!(output.status.success(), "{}", stderr(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn only_the_full_az_listing_finds_all_five_roles_and_only_a_put_is_a_write() {
    let azure = Azure::start().await;
    azure.sign_in(SignedInAs::User).await;
    azure.set_fault(AzureFault::TwoItemsPerPage);

    let obvious = format!("role assignment list --subscription {FAB_DEV} --assignee {USER_UPN}");
    assert_eq!(az_list(&azure, &obvious).await.len(), 1);
    let full = format!("{obvious} --all --include-groups");
    assert_eq!(az_list(&azure, &full).await.len(), 5);

    let put = format!("rest --method put --url /subscriptions/{FAB_DEV}/resourceGroups/new");
    assert!(!azure.az(&words(&put)).await.status.success());
    let mut writes = azure.requests();
    writes.retain(|request| request.state_changing);
    assert_eq!(writes.len(), 1, "{writes:?}");
    assert_eq!(writes[0].method, "PUT");
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn three_az_logins_coexist_and_a_fault_can_hit_one_tenant() {
    let azure = Azure::start().await;
    for who in [SignedInAs::User, SignedInAs::ServicePrincipal, SignedInAs::ManagedIdentity] {
        azure.sign_in(who).await;
    }
    let accounts = az_list(&azure, "account list --all").await;
    let login_of = |id| {
        let account = accounts.iter().find(|account| account["id"] == id);
        &account.unwrap()["user"]["name"]
    };
    assert_eq!(login_of(azure::CONTOSO_TEST), USER_UPN);
    assert_eq!(login_of(azure::EMPTY_TENANT), USER_UPN);
    assert_eq!(login_of(azure::FAB_BUILD_DEV), azure::SERVICE_PRINCIPAL_APP_ID);
    assert_eq!(login_of(azure::FAB_AGENTS_DEV), "systemAssignedIdentity");

    azure.set_fault(AzureFault::MfaInGuestTenant);
    azure.forget_access_tokens();
    let token_for = async |id| {
        let command = format!("account get-access-token --subscription {id}");
        azure.az(&words(&command)).await
    };
    assert!(stderr(&token_for(azure::CONTOSO_TEST).await).contains("AADSTS50076"));
    let home = String::from_utf8(token_for(FAB_DEV).await.stdout).unwrap();
    assert!(azure.issued_tokens().iter().any(|token| home.contains(token)));
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn gh_follows_the_pages_of_both_hosts() {
    let github = GitHub::start().await;
    github.sign_in(GITHUB_COM, TokenKind::Good);
    github.sign_in(ENTERPRISE_HOST, TokenKind::Good);
    github.add_stale_account(GITHUB_COM);
    for gh in GitHub::programs() {
        for (host, repos, pages) in [(GITHUB_COM, 7, 3), (ENTERPRISE_HOST, 1, 1)] {
            github.clear_requests();
            let list = format!("api --hostname {host} user/repos --paginate --jq .[].full_name");
            let output = github.gh(&gh, &words(&list)).await;
            let names = String::from_utf8_lossy(&output.stdout);
            assert_eq!(names.lines().count(), repos, "{}", stderr(&output));
            assert_eq!(github.requests().len(), pages);
        }
    }
    assert_eq!(github.refused_by_proxy(), [""; 0]);
}

#[tokio::test]
#[ignore = "needs the real CLIs and a network namespace: scripts/test --all"]
async fn a_gh_post_or_mutation_is_a_write_and_a_query_is_not() {
    let github = GitHub::start().await;
    github.sign_in(GITHUB_COM, TokenKind::Good);
    for gh in GitHub::programs() {
        for (command, is_write) in [
            ("api user/repos -f per_page=100", true),
            ("api user/repos -f per_page=100 --method GET", false),
            ("api graphql -f query=mutation{addStar}", true),
            ("api graphql -f query={viewer{login}}", false),
        ] {
            github.clear_requests();
            github.gh(&gh, &words(command)).await;
            assert_eq!(github.requests()[0].state_changing, is_write, "{command}");
        }
    }
}
