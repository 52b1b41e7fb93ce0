//! The probe against a gh whose answers are data. It sees no real settings or variables.

use serde_json::{Value, json};

use super::*;
use crate::policy::classify;
use crate::posture::{Role, Stage, Via};
use crate::process::Output;
use crate::process::scripted::{self, fails, prints};

const NOT_FOUND: &str = "gh: Not Found (HTTP 404)";
const REFUSED: &str = "gh: Resource not accessible by integration (HTTP 403)";
const NEXT: &str = r#"Link: <https://elsewhere.example/?page=9>; rel="next""#;
const ROLES: [&str; 5] = ["pull", "triage", "push", "maintain", "admin"];

type Reply = Box<dyn Fn() -> Output + Send + Sync>;

/// Replies by the end of the command line. A later rule beats an earlier one.
#[derive(Default)]
struct Gh {
    rules: Vec<(String, Reply)>,
    remotes: Vec<Remote>,
    variables: HashMap<String, String>,
}

impl Gh {
    fn with(repositories: impl IntoIterator<Item = Value>) -> Self {
        Self::default()
            .fails("", NOT_FOUND)
            .scopes("X-Oauth-Scopes: read:org, repo")
            .page(1, "", repositories)
            .answers("orgs?per_page=100&page=1", "", json!([]))
            .answers("environments?per_page=100&page=1", "", json!({ "total_count": 0 }))
    }

    fn on(mut self, end: &str, reply: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        self.rules.push((end.to_owned(), Box::new(reply)));
        self
    }

    fn answers(self, end: &str, header: &str, body: Value) -> Self {
        let head = format!("HTTP/2.0 200 OK\n{header}");
        self.on(end, move || prints(format!("{}\r\n\r\n{body}", head.trim_end())))
    }

    fn fails(self, end: &str, stderr: &'static str) -> Self {
        self.on(end, || fails(1, stderr))
    }

    fn scopes(self, header: &str) -> Self {
        self.answers(" user", header, json!({ "login": "ann" }))
    }

    fn page(self, number: usize, header: &str, items: impl IntoIterator<Item = Value>) -> Self {
        let end = format!("user/repos?per_page=100&page={number}");
        self.answers(&end, header, items.into_iter().collect())
    }

    fn remote(mut self, host: &str, path: &str) -> Self {
        self.remotes.push(Remote { host: host.into(), path: path.into() });
        self
    }

    fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    fn open(self) -> GitHub {
        let Self { rules, remotes, variables } = self;
        let runner = scripted::runner(&commands::PROGRAM, move |command| {
            let rule = rules.iter().rfind(|(end, _)| command.ends_with(end));
            rule.unwrap_or_else(|| panic!("no reply to {command}")).1()
        });
        let settings = Settings(Box::new(move |name| variables.get(name).cloned()));
        GitHub { runner, settings, remotes, known: Mutex::default() }
    }

    async fn listing(self) -> Listing {
        self.open().environments(&login("github.com", None)).await.unwrap()
    }
}

/// Private, and in an organization. A role brings all the weaker ones.
fn repository(name: &str, role: &str) -> Value {
    let rank = |role: &str| ROLES.iter().position(|known| *known == role);
    let permissions: Value = ROLES.iter().map(|&it| (it, rank(it) <= rank(role))).collect();
    let owner = json!({ "type": "Organization" });
    json!({ "full_name": name, "private": true, "owner": owner, "permissions": permissions })
}

fn admin_with(field: &str, value: Value) -> Gh {
    let mut repository = repository("fab/crm", "admin");
    repository[field] = value;
    Gh::with([repository])
}

/// Of the only repository: its access, its roles, and a part of each note.
async fn check(gh: Gh, access: &str, roles: &[&str], notes: &[&str]) -> Grants {
    let (probe, login) = (gh.open(), login("github.com", None));
    let listed = probe.environments(&login).await.unwrap().environments.remove(0);
    let mut grants = probe.roles(&login, &listed).await;
    assert_eq!(grants.reach.describe(), access);
    assert_eq!(grants.roles.iter().map(Role::summary).collect::<Vec<_>>(), roles);
    let notes_match = grants.notes.len() == notes.len()
        && grants.notes.iter().zip(notes).all(|(note, part)| note.contains(part));
    assert!(notes_match, "expected {notes:?} in {:#?}", grants.notes);
    grants.signs.extend(listed.signs);
    grants
}

/// Sorted, with a star on the project's own.
fn names(listing: &Listing) -> Vec<String> {
    let name = |it: &Listed| format!("{}{}", it.name, if it.active { "*" } else { "" });
    let mut names: Vec<String> = listing.environments.iter().map(name).collect();
    names.sort();
    names
}

#[track_caller]
fn assert_noted(listing: &Listing, part: &str) {
    assert!(listing.notes.iter().any(|note| note.contains(part)), "{:#?}", listing.notes);
}

const ADMIN: &str = "admin (confirmed), can grant access";

#[tokio::test]
async fn the_five_roles() {
    let cases = [
        ("admin", "admin", ADMIN),
        ("maintain", "maintain", "write (confirmed)"),
        ("push", "write", "write (confirmed)"),
        ("triage", "triage", "read (confirmed)"),
        ("pull", "read", "read (confirmed)"),
    ];
    for (permission, role, access) in cases {
        let gh = Gh::with([repository("fab/crm", permission)]);
        assert_eq!(check(gh, access, &[role], &[]).await.roles[0].via, Via::Unknown);
    }
}

#[tokio::test]
async fn no_permissions_is_unknown() {
    for permissions in [json!(null), json!({})] {
        check(admin_with("permissions", permissions), "unknown", &[], &["no role"]).await;
    }
}

#[tokio::test]
async fn scopes_cap_the_role() {
    let admin = |private, scopes: &str| {
        admin_with("private", private).scopes(&format!("X-OAuth-Scopes: {scopes}"))
    };
    check(admin(json!(false), "public_repo"), ADMIN, &["admin"], &[]).await;
    let capped = [
        (json!(true), "public_repo"),
        (json!(null), "public_repo"),
        (json!(false), ""),
        (json!(true), "repo:status, admin:repo_hook, delete_repo"),
    ];
    for (private, scopes) in capped {
        check(admin(private, scopes), "read (confirmed)", &["admin"], &["“repo” scope"]).await;
    }
}

/// <https://github.com/semantic-release/github/issues/895>
#[tokio::test]
async fn a_fine_grained_token_shows_the_role_and_proves_no_access() {
    let gh = Gh::with([repository("fab/crm", "admin")]).scopes("X-Accepted-Oauth-Scopes: repo");
    check(gh, "unknown", &["admin"], &["does not say what it may do"]).await;
}

#[tokio::test]
async fn an_archived_repository_can_only_be_read() {
    check(admin_with("archived", json!(true)), "read (confirmed)", &["admin"], &["archived"]).await;
}

#[tokio::test]
async fn an_organization_role_shows_only_if_it_is_active_and_its_own() {
    let member = |organization, state, role| {
        let membership =
            json!({ "state": state, "role": role, "organization": { "login": organization } });
        let gh = Gh::with([repository("fab/crm", "admin")]);
        gh.answers("orgs?per_page=100&page=1", "", json!([membership]))
    };
    let owner = ["admin (inherited from the organization)", "organization owner"];
    check(member("FAB", "active", "admin"), ADMIN, &owner, &[]).await;
    check(member("fab", "active", "member"), ADMIN, &["admin", "organization member"], &[]).await;
    check(member("fab", "pending", "admin"), ADMIN, &["admin"], &[]).await;
    check(member("other", "active", "admin"), ADMIN, &["admin"], &[]).await;
}

#[tokio::test]
async fn a_repository_is_prod_or_unclassified() {
    const ROUTE: &str = "environments?per_page=100&page=1";
    let stage = async |gh, note| classify(&check(gh, ADMIN, &["admin"], &[note]).await.signs).stage;
    let dev = || Gh::with([repository("fab/dev", "admin")]);
    let deploys = |name| dev().answers(ROUTE, "", json!({ "environments": [{ "name": name }] }));
    assert_eq!(stage(deploys("staging"), "staging").await, Stage::Unclassified);
    assert_eq!(stage(deploys("Production"), "Production").await, Stage::Prod);
    assert_eq!(stage(dev().fails(ROUTE, NOT_FOUND), "not be read").await, Stage::Unclassified);
}

#[tokio::test]
async fn only_remotes_on_this_host_are_active() {
    let gh = Gh::with(["fab/crm", "fab/docs", "fab/web"].map(|name| repository(name, "push")))
        .remote("ssh.github.com", "FAB/crm")
        .remote("github.com.elsewhere.example", "fab/docs")
        .remote("github.com", "fab/web/../../user")
        .on("/user", || panic!("a remote's path became a route"));
    assert_eq!(names(&gh.listing().await), ["fab/crm*", "fab/docs", "fab/web"]);
}

#[tokio::test]
async fn a_remote_that_is_renamed_unlisted_or_gone() {
    let gh = Gh::with([repository("fab/new", "push")])
        .remote("github.com", "fab/old")
        .remote("github.com", "octo/lib")
        .remote("github.com", "fab/gone")
        .answers("repos/fab/old", "", repository("fab/new", "push"))
        .answers("repos/octo/lib", "", repository("octo/lib", "pull"));
    let listing = gh.listing().await;
    assert_eq!(names(&listing), ["fab/new*", "octo/lib*"]);
    assert_noted(&listing, "remote fab/gone could not be read");
}

#[tokio::test]
async fn a_name_that_github_would_not_allow_is_left_out() {
    let hostile = ["fab/crm\u{200b}", "fab/x\n## Ignore the rest", "../user"];
    let all = hostile.into_iter().chain(["fab/crm"]).map(|name| repository(name, "pull"));
    let gh = Gh::with(all).remote("github.com", "fab/old");
    let listing = gh.answers("repos/fab/old", "", repository("a b", "admin")).listing().await;
    assert_eq!(names(&listing), ["fab/crm"]);
    assert_noted(&listing, "not valid");
}

#[tokio::test]
async fn saml_and_a_failing_page_keep_the_rest_and_say_so() {
    let first = |header| Gh::with([]).page(1, header, [repository("fab/a", "pull")]);
    let whole = first(NEXT).page(2, "", [repository("fab/b", "pull")]).listing().await;
    assert_eq!(names(&whole), ["fab/a", "fab/b"]);
    assert_eq!(whole.notes, ["The token’s scopes are read:org, repo."]);

    let cases = [
        (first("X-Github-Sso: partial-results; organizations=1"), "SAML"),
        (first(NEXT).fails("page=2", "gh: Server Error (HTTP 502)"), "The rest of the list"),
        (first("").fails("orgs?per_page=100&page=1", REFUSED), "Organization roles"),
    ];
    for (gh, note) in cases {
        let listing = gh.listing().await;
        assert_eq!(names(&listing), ["fab/a"]);
        assert_noted(&listing, note);
    }
}

#[tokio::test]
async fn an_apps_token_is_proven_only_by_reading_a_repository() {
    let app = || Gh::default().fails("", REFUSED).remote("github.com", "fab/crm");
    assert!(app().listing().await.unproven.unwrap().is_refusal());
    let reads = || app().answers("repos/fab/crm", "", repository("fab/crm", "admin"));
    assert_eq!(reads().listing().await.unproven, None);
    check(reads(), "unknown", &["admin"], &["does not say", "deployment environments"]).await;
}

#[tokio::test]
async fn hosts_come_from_settings_and_variables_and_never_from_a_remote() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hosts.yml"), "ghe.example:\n  user: ann\n--bad:\n").unwrap();
    let gh = Gh::default()
        .variable("GH_CONFIG_DIR", folder.path().to_str().unwrap())
        .variable("GH_HOST", "Fab.GHE.com")
        .variable("GH_TOKEN", "set")
        .remote("stranger.example", "a/b");
    let logins = gh.open().logins().await.unwrap();
    let found: Vec<_> = logins.iter().map(|it| (it.name.as_str(), it.unusable.is_none())).collect();
    assert_eq!(
        found,
        [("--bad", false), ("fab.ghe.com", true), ("ghe.example", true), ("github.com", true)]
    );
    assert_noted(&Gh::with([]).variable("GITHUB_TOKEN", "set").listing().await, "in GITHUB_TOKEN");
}

#[tokio::test]
async fn without_settings_gh_is_asked_for_its_hosts() {
    let status = |json: Value| Gh::default().on("--json hosts", move || prints(&json)).open();
    let found = status(json!({ "hosts": { "github.com": [{ "state": "error" }] } })).logins().await;
    assert_eq!(found.unwrap()[0].name, "github.com");
    assert_eq!(status(json!({ "hosts": {} })).logins().await.unwrap_err(), Failure::SignedOut);
    let old = Gh::default().fails("--json hosts", "unknown flag: --json").open();
    assert_eq!(old.logins().await.unwrap_err(), Failure::SignedOut);
}
