//! The probe against an aws whose files and answers are data.

mod levels;
mod logins;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::posture::Role;
use crate::process::Output;
use crate::process::scripted::{self, fails, prints};

const ACCOUNT: &str = "123456789012";
const ROLE_ARN: &str = "arn:aws:iam::123456789012:role/ci/deploy";
const DENIED: &str = "An error occurred (AccessDenied) when calling the operation: no";
const SIMULATOR: &str = "simulate-principal-policy";

type Reply = Box<dyn Fn() -> Output + Send + Sync>;

/// Replies by a part of the command line. A later rule beats an earlier one.
struct Fake {
    rules: Vec<(String, Reply)>,
    files: Vec<(&'static str, String)>,
    variables: Vec<(&'static str, &'static str)>,
}

impl Fake {
    /// Profile `work`, as the role `deploy`, with no policy and the simulator refused.
    fn new() -> Self {
        Self { rules: Vec::new(), files: Vec::new(), variables: Vec::new() }
            .file("config", "[profile work]\nregion = eu-west-1")
            .is("arn:aws:sts::123456789012:assumed-role/deploy/ann")
            .prints("list-account-aliases", json!({ "AccountAliases": [] }))
            .prints("get-role ", json!({ "Role": { "Arn": ROLE_ARN } }))
            .prints("-policies ", json!({ "AttachedPolicies": [], "PolicyNames": [] }))
            .prints("get-policy ", json!({ "Policy": { "DefaultVersionId": "v2" } }))
            .fails(SIMULATOR, DENIED)
    }

    /// With one inline policy, called `own`.
    fn holding(statements: Value) -> Self {
        Self::new()
            .prints("list-role-policies", json!({ "PolicyNames": ["own"] }))
            .prints("get-role-policy", json!({ "PolicyDocument": { "Statement": statements } }))
    }

    fn is(self, arn: &str) -> Self {
        self.prints("get-caller-identity", json!({ "Account": ACCOUNT, "Arn": arn }))
    }

    fn file(mut self, name: &'static str, text: &str) -> Self {
        self.files.push((name, text.to_owned()));
        self
    }

    fn variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    fn on(mut self, part: &str, reply: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        self.rules.push((part.to_owned(), Box::new(reply)));
        self
    }

    fn prints(self, part: &str, answer: Value) -> Self {
        self.on(part, move || prints(&answer))
    }

    fn fails(self, part: &str, stderr: &'static str) -> Self {
        self.on(part, || fails(254, stderr))
    }

    /// `outcome` gives an action's fields.
    fn simulates(self, outcome: impl Fn(&str) -> Value) -> Self {
        let result = |action| with(outcome(action), json!({ "EvalActionName": action }));
        let results: Value = level::probed_actions().map(result).collect();
        self.prints(SIMULATOR, json!({ "EvaluationResults": results }))
    }

    #[expect(clippy::disallowed_methods, reason = "a test's own scratch files")]
    fn open(self) -> Opened {
        let Self { rules, files, variables } = self;
        let home = TempDir::new().unwrap();
        std::fs::create_dir_all(home.path().join(".aws/cli")).unwrap();
        for (name, text) in files {
            std::fs::write(home.path().join(".aws").join(name), text).unwrap();
        }
        let path = home.path().display().to_string();
        let settings = Settings(Box::new(move |name| match name {
            "HOME" | "USERPROFILE" => Some(path.clone()),
            _ => variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned()),
        }));
        let calls = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&calls);
        let runner = scripted::runner(&commands::PROGRAM, move |command| {
            lock(&log).push(command.to_owned());
            let rule = rules.iter().rfind(|(part, _)| command.contains(part));
            rule.unwrap_or_else(|| panic!("no reply to {command}")).1()
        });
        Opened { probe: Aws::new(runner, settings), calls, _home: home }
    }
}

struct Opened {
    probe: Aws,
    calls: Arc<Mutex<Vec<String>>>,
    _home: TempDir,
}

impl Opened {
    /// Of the first login.
    async fn listing(&self) -> Result<Listing, Failure> {
        self.probe.environments(&self.probe.logins().await?[0]).await
    }

    async fn grants(&self) -> Grants {
        let login = &self.probe.logins().await.unwrap()[0];
        let listing = self.probe.environments(login).await.unwrap();
        self.probe.roles(login, &listing.environments[0]).await
    }

    fn calls_with(&self, part: &str) -> Vec<String> {
        lock(&self.calls).iter().filter(|call| call.contains(part)).cloned().collect()
    }
}

/// The access, and a part of the notes.
async fn check(aws: Fake, access: &str, note: &str) -> Grants {
    let grants = aws.open().grants().await;
    assert_eq!(grants.reach.describe(), access, "{:#?}", grants.notes);
    assert!(grants.notes.join("\n").contains(note), "expected “{note}” in {:#?}", grants.notes);
    grants
}

fn summaries(grants: &Grants) -> Vec<String> {
    grants.roles.iter().map(Role::summary).collect()
}

fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

#[test]
fn the_simulator_is_asked_about_exactly_the_actions_that_are_judged() {
    let words = commands::SIMULATE.template.split(' ').skip_while(|it| *it != "--action-names");
    assert!(words.skip(1).take_while(|it| !it.starts_with('-')).eq(level::probed_actions()));
}
