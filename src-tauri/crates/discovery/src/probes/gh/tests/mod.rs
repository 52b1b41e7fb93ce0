//! The probe against a fake gh.

mod environments;
mod logins;
mod roles;

use remit_process::Failure;
use serde_json::{Value, json};

use super::*;
use crate::probes::tests::fake::{Fake, check};
use crate::probes::{ListedEnvironment, Listing};

const NOT_FOUND: &str = "gh: Not Found (HTTP 404)";
const REFUSED: &str = "gh: Resource not accessible by integration (HTTP 403)";
const ROLES: [&str; 5] = ["pull", "triage", "push", "maintain", "admin"];

type Gh = Fake<super::environments::GitHubLogin>;

impl Gh {
    /// Signed in to github.com, which has nothing.
    fn new() -> Self {
        let gh = Self::of(&PROBE).file(".config/gh/hosts.yml", "github.com:");
        gh.remotes(&[]).fails("", NOT_FOUND)
    }

    fn holding(repositories: impl IntoIterator<Item = Value>) -> Self {
        Self::new()
            .scopes("X-Oauth-Scopes: read:org, repo")
            .page(1, "", repositories)
            .answers("orgs?per_page=100&page=1", "", json!([]))
            .answers("environments?per_page=100&page=1", "", json!({ "total_count": 0 }))
    }

    fn answers(self, route: &str, header: &str, body: Value) -> Self {
        let head = format!("HTTP/2.0 200 OK\n{header}");
        self.says(&format!("{route}$"), format!("{}\r\n\r\n{body}", head.trim_end()))
    }

    fn scopes(self, header: &str) -> Self {
        self.answers(" user", header, json!({ "login": "ann" }))
    }

    fn page(self, number: usize, header: &str, items: impl IntoIterator<Item = Value>) -> Self {
        let route = format!("user/repos?per_page=100&page={number}");
        self.answers(&route, header, items.into_iter().collect())
    }

    /// Each as `host:owner/name`.
    fn remotes(self, remotes: &[&str]) -> Self {
        let urls = String::from_iter(remotes.iter().map(|it| format!("url = git@{it}\n")));
        self.file(".git/config", &format!("[remote \"origin\"]\n{urls}"))
    }
}

/// Private, and in an organization. A role brings all the weaker ones.
fn repository(name: &str, role: &str) -> Value {
    let rank = |role: &str| ROLES.iter().position(|known| *known == role);
    let permissions: Value = ROLES.iter().map(|&it| (it, rank(it) <= rank(role))).collect();
    let owner = json!({ "type": "Organization" });
    json!({ "full_name": name, "private": true, "owner": owner, "permissions": permissions })
}

#[track_caller]
fn assert_noted(listing: &Listing, part: &str) {
    assert!(listing.notes.iter().any(|note| note.contains(part)), "{:#?}", listing.notes);
}
