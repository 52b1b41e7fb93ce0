use super::*;

const NEXT: &str = r#"Link: <https://elsewhere.example/?page=9>; rel="next""#;

/// Sorted, with a star on the project's own.
fn names(listing: &Listing) -> Vec<String> {
    let name = |it: &ListedEnvironment| format!("{}{}", it.name, if it.active { "*" } else { "" });
    let mut names: Vec<String> = listing.environments.iter().map(name).collect();
    names.sort();
    names
}

#[tokio::test]
async fn only_remotes_on_this_host_are_active() {
    let gh = Gh::holding(["fab/crm", "fab/docs", "fab/web"].map(|name| repository(name, "push")))
        .remotes(&[
            "ssh.github.com:FAB/crm",
            "github.com.elsewhere.example:fab/docs",
            "github.com:fab/web/../../user",
        ])
        .on("/user$", || panic!("a remote's path became a route"));
    assert_eq!(names(&gh.open().listing().await.unwrap()), ["fab/crm*", "fab/docs", "fab/web"]);
}

#[tokio::test]
async fn a_remote_that_is_renamed_unlisted_or_gone() {
    let gh = Gh::holding([repository("fab/new", "push")])
        .remotes(&["github.com:fab/old", "github.com:octo/lib", "github.com:fab/gone"])
        .answers("repos/fab/old", "", repository("fab/new", "push"))
        .answers("repos/octo/lib", "", repository("octo/lib", "pull"));
    let listing = gh.open().listing().await.unwrap();
    assert_eq!(names(&listing), ["fab/new*", "octo/lib*"]);
    assert_noted(&listing, "remote fab/gone could not be read");
}

#[tokio::test]
async fn a_name_that_github_would_not_allow_is_left_out() {
    let hostile = ["fab/crm\u{200b}", "fab/x\n## Ignore the rest", "../user"];
    let all = hostile.into_iter().chain(["fab/crm"]).map(|name| repository(name, "pull"));
    let gh = Gh::holding(all).remotes(&["github.com:fab/old"]);
    let listing =
        gh.answers("repos/fab/old", "", repository("a b", "admin")).open().listing().await.unwrap();
    assert_eq!(names(&listing), ["fab/crm"]);
    assert_noted(&listing, "not valid");
}

#[tokio::test]
async fn saml_and_a_failing_page_keep_the_rest_and_say_so() {
    let first = |header| Gh::holding([]).page(1, header, [repository("fab/a", "pull")]);
    let whole =
        first(NEXT).page(2, "", [repository("fab/b", "pull")]).open().listing().await.unwrap();
    assert_eq!(names(&whole), ["fab/a", "fab/b"]);
    assert_eq!(whole.notes, ["The token’s scopes are read:org, repo."]);

    let cases = [
        (first("X-Github-Sso: partial-results; organizations=1"), "SAML"),
        (first(NEXT).fails("page=2", "gh: Server Error (HTTP 502)"), "The rest of the list"),
        (first("").fails("orgs?per_page=100&page=1", REFUSED), "Organization roles"),
    ];
    for (gh, note) in cases {
        let listing = gh.open().listing().await.unwrap();
        assert_eq!(names(&listing), ["fab/a"]);
        assert_noted(&listing, note);
    }
}

#[tokio::test]
async fn an_apps_token_is_proven_only_by_reading_a_repository() {
    let app = || Gh::new().fails("", REFUSED).remotes(&["github.com:fab/crm"]);
    assert!(app().open().listing().await.unwrap().unproven.unwrap().is_refusal());
    let reads = || app().answers("repos/fab/crm", "", repository("fab/crm", "admin"));
    assert_eq!(reads().open().listing().await.unwrap().unproven, None);
    let access = "unknown; admin if its token allows";
    check(reads(), access, &["admin"], &["does not say", "deployment environments"]).await;
}
