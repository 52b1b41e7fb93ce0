//! A probe whose CLI, files and variables are all made up.

use std::collections::HashMap;
use std::ffi::OsString;
use std::marker::PhantomData;
use std::sync::Arc;
use std::{fmt, fs};

use futures_util::future::join_all;
use remit_model::{Beyond, Reach, Role};
use remit_process::fake::{FakeCli, fails, prints};
use remit_process::{Failure, Output, Runner};
use remit_store::Variables;
use serde_json::Value;
use tempfile::TempDir;

use crate::probes::{Grants, ListedEnvironment, Listing, Login, Probe};

/// Generic in the probe's login only so that each CLI's tests can add methods of their own.
pub(in crate::probes) struct Fake<P> {
    probe: &'static Probe,
    cli: FakeCli,
    extras: Vec<&'static str>,
    variables: HashMap<&'static str, OsString>,
    home: TempDir,
    login: PhantomData<P>,
}

impl<P> Fake<P> {
    /// With no replies, and a home folder that is empty and is the project too.
    pub(crate) fn of(probe: &'static Probe) -> Self {
        let home = TempDir::new().unwrap();
        let variables =
            HashMap::from([Variables::HOME, "LOCALAPPDATA"].map(|name| (name, home.path().into())));
        Self {
            probe,
            cli: FakeCli::default(),
            extras: Vec::new(),
            variables,
            home,
            login: PhantomData,
        }
    }

    /// See [`FakeCli::on`].
    pub(crate) fn on(self, part: &str, reply: impl Fn() -> Output + Send + Sync + 'static) -> Self {
        Self { cli: self.cli.on(part, reply), ..self }
    }

    pub(crate) fn prints(self, part: &str, output: Value) -> Self {
        self.says(part, output)
    }

    pub(crate) fn says(self, part: &str, text: impl ToString) -> Self {
        let text = text.to_string();
        self.on(part, move || prints(&text))
    }

    pub(crate) fn fails(self, part: &str, stderr: &'static str) -> Self {
        self.on(part, || fails(1, stderr))
    }

    /// `path` is below the home folder.
    pub(crate) fn file(self, path: &str, text: &str) -> Self {
        let path = self.home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub(crate) fn variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.insert(name, value.into());
        self
    }

    pub(crate) fn ticking(mut self, extra: &'static str) -> Self {
        self.extras.push(extra);
        self
    }

    pub(crate) fn open(self) -> Opened {
        let Self { probe, cli, extras, variables, home, .. } = self;
        let runner = Arc::new(cli.runner(probe.program, &extras, Variables::Given(variables)));
        Opened { probe, runner, cli, home }
    }
}

pub(in crate::probes) struct Opened {
    probe: &'static Probe,
    pub runner: Arc<Runner>,
    cli: FakeCli,
    home: TempDir,
}

impl Opened {
    pub(crate) async fn logins(&self) -> Result<Vec<Login>, Failure> {
        (self.probe.find_logins)(Arc::clone(&self.runner), self.home.path()).await
    }

    /// Of the first login.
    pub(crate) async fn listing(&self) -> Result<Listing, Failure> {
        self.logins().await?[0].environments().await
    }

    /// In the first environment of the first login.
    pub(crate) async fn grants(&self) -> Grants {
        self.grants_of(0).await
    }

    pub(crate) async fn grants_of(&self, login: usize) -> Grants {
        self.inspect(login, 1).await.remove(0)
    }

    /// In every environment of the first login, read side by side.
    pub(crate) async fn all_grants(&self) -> Vec<Grants> {
        self.inspect(0, usize::MAX).await
    }

    pub(crate) fn calls_with(&self, part: &str) -> Vec<String> {
        self.cli.calls_with(part)
    }

    /// With the listing's signs, as a survey has them.
    async fn inspect(&self, login: usize, most: usize) -> Vec<Grants> {
        let login = &self.logins().await.unwrap()[login];
        let listing = login.environments().await.unwrap();
        let inspect = async |listed: &ListedEnvironment| {
            let mut grants = listing.role_reader.grants(listed).await;
            grants.signs.extend(listed.signs.clone());
            grants
        };
        join_all(listing.environments.iter().take(most).map(inspect)).await
    }
}

/// The access as [`summary`] words it, the active roles as the file would word them, and a part of each note.
pub(in crate::probes) async fn check<P>(
    fake: Fake<P>,
    access: &str,
    roles: &[&str],
    notes: &[&str],
) -> Grants {
    let grants = fake.open().grants().await;
    assert_eq!(summary(&grants.reach), access);
    assert_eq!(summaries(&grants), roles);
    let notes_match = grants.notes.len() == notes.len()
        && grants.notes.iter().zip(notes).all(|(note, part)| note.contains(part));
    assert!(notes_match, "expected {notes:?} in {:#?}", grants.notes);
    grants
}

pub(in crate::probes) fn summaries(grants: &Grants) -> Vec<String> {
    grants.roles.iter().map(Role::summary).collect()
}

/// The object, with these fields added or replaced.
pub(in crate::probes) fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

/// As in `read (inferred); write in resource group app`.
pub(in crate::probes) fn summary(reach: &Reach) -> String {
    let mut parts = vec![Reach { beyond: Vec::new(), ..reach.clone() }.describe()];
    for Beyond { access, can_read_secrets, limit } in &reach.beyond {
        let secrets = if *can_read_secrets { " and secrets" } else { "" };
        parts.push(format!("{}{secrets} {limit}", access.word()));
    }
    parts.join("; ")
}

/// For `unwrap_err`.
impl fmt::Debug for Login {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the login {}", self.name)
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a listing of {:?}", self.environments)
    }
}
