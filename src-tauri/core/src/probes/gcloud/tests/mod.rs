//! The probe against a gcloud whose answers are data.

mod logins;
mod projects;
mod roles;

use serde_json::{Value, json};

use super::*;
use crate::posture::Role;
use crate::process::Output;
use crate::process::scripted::{self, fails, prints};

const ANN: &str = "user:ann@fabrikam.example";
const DEPLOYER: &str = "deployer@fab-dev.iam.gserviceaccount.com";
const ADMIN: &str = "admin (confirmed), can grant access, can read secrets";
const VIEWER: &str = "read (confirmed), can read secrets";
const DENIED: &str = "ERROR: (gcloud.x) [ann@fabrikam.example] does not have permission to access";

type Reply = Box<dyn Fn() -> Output + Send + Sync>;

/// Replies by a part of the command line. A later rule beats an earlier one.
struct Gcloud(Vec<(String, Reply)>);

impl Gcloud {
    /// Ann, with one project that has no parent, tags or bindings.
    fn new() -> Self {
        Self(Vec::new())
            .authenticating(json!({}))
            .prints("auth list", json!([{ "account": "ann@fabrikam.example" }]))
            .prints("config list", json!({}))
            .prints("projects list", json!([{ "projectId": "fab-dev" }]))
            .prints("tags bindings list", json!([]))
            .policy("", [])
    }

    fn holding(bindings: impl IntoIterator<Item = Value>) -> Self {
        Self::new().policy("fab-dev", bindings)
    }

    fn authenticating(self, auth: Value) -> Self {
        let core = json!({ "account": "ann@fabrikam.example", "project": "fab-dev" });
        let only = json!({ "name": "fabrikam", "properties": { "core": core, "auth": auth } });
        self.prints("configurations list", json!([only]))
    }

    fn on(mut self, part: &str, reply: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        self.0.push((part.to_owned(), Box::new(reply)));
        self
    }

    fn prints(self, part: &str, answer: Value) -> Self {
        self.on(part, move || prints(&answer))
    }

    /// With `[]` on stdout, as gcloud's lists have it.
    fn fails(self, part: &str, stderr: &'static str) -> Self {
        self.on(part, || Output { stdout: "[]".into(), ..fails(1, stderr) })
    }

    fn policy(self, id: &str, bindings: impl IntoIterator<Item = Value>) -> Self {
        let policy = json!({ "etag": "BwY=", "bindings": Value::from_iter(bindings) });
        self.prints(&format!("get-iam-policy {id}"), policy)
    }

    fn open(self) -> Opened {
        let calls = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&calls);
        let runner = scripted::runner(&commands::PROGRAM, move |command| {
            lock(&log).push(command.to_owned());
            let rule = self.0.iter().rfind(|(part, _)| command.contains(part));
            rule.unwrap_or_else(|| panic!("no reply to {command}")).1()
        });
        Opened { probe: GoogleCloud::new(runner, Vec::new()), calls }
    }
}

struct Opened {
    probe: GoogleCloud,
    calls: Arc<Mutex<Vec<String>>>,
}

impl Opened {
    async fn listing(&self) -> Result<Listing, Failure> {
        self.probe.environments(&self.probe.logins().await?[0]).await
    }

    /// Of each project of the first login, with the listing's signs.
    async fn grants(&self) -> Vec<Grants> {
        let login = &self.probe.logins().await.unwrap()[0];
        let listing = self.probe.environments(login).await.unwrap();
        let inspect = async |listed: &Listed| {
            let mut grants = self.probe.roles(login, listed).await;
            grants.signs.extend(listed.signs.clone());
            grants
        };
        futures_util::future::join_all(listing.environments.iter().map(inspect)).await
    }

    fn calls_with(&self, part: &str) -> Vec<String> {
        lock(&self.calls).iter().filter(|call| call.contains(part)).cloned().collect()
    }
}

/// The access, the roles as the file would word them, and a part of each note.
async fn check(gcloud: Gcloud, access: &str, roles: &[&str], notes: &[&str]) -> Grants {
    let grants = gcloud.open().grants().await.remove(0);
    assert_eq!(grants.reach.describe(), access);
    assert_eq!(grants.roles.iter().map(Role::summary).collect::<Vec<_>>(), roles);
    let notes_match = grants.notes.len() == notes.len()
        && grants.notes.iter().zip(notes).all(|(note, part)| note.contains(part));
    assert!(notes_match, "expected {notes:?} in {:#?}", grants.notes);
    grants
}

fn grant(role: &str, member: &str) -> Value {
    json!({ "role": role, "members": [member] })
}
