//! Google Cloud, through gcloud. A login is a configuration, and an environment is a project.

mod calls;
mod catalogue;
mod commands;
mod definitions;
mod guard;
mod identity;
mod logins;
mod permissions;
mod policies;
mod projects;
mod roles;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use async_trait::async_trait;

use super::{Cli, Grants, Listed, Listing, Login, Probe};
use crate::lock;
use crate::posture::{Access, Certainty, Reach, Sign};
use crate::process::{Failure, Runner};
use calls::{Caller, call};
use definitions::Definitions;
use identity::Identity;
use logins::{Account, Configuration, Properties, Stored};
use policies::Policies;
use projects::{Project, Tag};

pub(super) static CLI: Cli = Cli {
    platform: catalogue::PLATFORM,
    program: &commands::PROGRAM,
    product: "Google Cloud CLI",
    install_url: "https://cloud.google.com/sdk/docs/install",
    sign_in: "gcloud auth login",
    tick_all_up_to: 10,
    judges_secrets: true,
    caution: None,
    extra: None,
    guard: &guard::READER,
    open: |runner, _| {
        let variables = runner.variables();
        let is_set = |name: &&str| variables.get(name).is_some_and(|value| !value.is_empty());
        let ignored = commands::OVERRIDES.iter().copied().filter(is_set).collect();
        Box::new(GoogleCloud::new(runner, ignored))
    },
};

struct GoogleCloud {
    runner: Arc<Runner>,
    /// The user's variables that would override a configuration. gcloud does not get them.
    ignored_variables: Vec<&'static str>,
    /// Held during a login's first call, which may write a fresh token to gcloud's database.
    token_cache: tokio::sync::Mutex<()>,
    logins: Mutex<HashMap<String, Arc<Known>>>,
    /// Why the settings for all users, which could switch the identity, were not read.
    installation_unread: OnceLock<Failure>,
}

/// What has been learned about one login.
struct Known {
    caller: Caller,
    identity: Identity,
    own_project: Option<String>,
    projects: Mutex<HashMap<String, Project>>,
    policies: Policies,
    definitions: Definitions,
}

impl GoogleCloud {
    fn new(runner: Arc<Runner>, ignored_variables: Vec<&'static str>) -> Self {
        Self {
            runner,
            ignored_variables,
            token_cache: Default::default(),
            logins: Mutex::default(),
            installation_unread: OnceLock::new(),
        }
    }

    fn remember(&self, Stored { login, selector, identity, project }: Stored) -> Login {
        let known = Known {
            caller: Caller { runner: Arc::clone(&self.runner), selector },
            identity,
            own_project: project,
            projects: Mutex::default(),
            policies: Policies::default(),
            definitions: Definitions::default(),
        };
        lock(&self.logins).insert(login.name.clone(), Arc::new(known));
        login
    }

    fn known(&self, login: &Login) -> Result<Arc<Known>, Failure> {
        lock(&self.logins).get(&login.name).cloned().ok_or(Failure::SignedOut)
    }

    fn note_on_variables(&self) -> Option<String> {
        (!self.ignored_variables.is_empty()).then(|| {
            format!(
                "Remit checked this login without {}. An agent that inherits your variables may act as another identity or in another project.",
                self.ignored_variables.join(", ")
            )
        })
    }
}

#[async_trait]
impl Probe for GoogleCloud {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        // Alone, because the first start of all sets up gcloud's folder.
        let configurations: Vec<Configuration> =
            call(&self.runner, &commands::CONFIGURATIONS, &[]).await?;
        let (accounts, installation) = tokio::join!(
            call::<Vec<Account>>(&self.runner, &commands::ACCOUNTS, &[]),
            call::<Properties>(&self.runner, &commands::INSTALLATION, &[]),
        );
        let listed = accounts.as_deref().unwrap_or_default();
        let installation = installation.unwrap_or_else(|failure| {
            let _ = self.installation_unread.set(failure);
            Properties::default()
        });
        let stored = logins::stored(&configurations, listed, &installation);
        if stored.is_empty() {
            return Err(accounts.err().unwrap_or(Failure::SignedOut));
        }
        Ok(stored.into_iter().map(|stored| self.remember(stored)).collect())
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        let known = self.known(login)?;
        let answer = {
            let _alone = self.token_cache.lock().await;
            known.caller.call(&commands::PROJECTS, &[]).await
        };
        let (projects, unproven) = match answer {
            Ok(projects) => (projects, None),
            Err(failure) if failure.is_refusal() && known.own_project.is_some() => {
                (Vec::new(), Some(failure))
            }
            Err(failure) => return Err(failure),
        };
        let offered = projects::offer(projects, known.own_project.as_deref());
        *lock(&known.projects) = offered.projects;
        let mut notes = offered.notes;
        notes.extend(unproven.as_ref().map(|failure| failure.note("The list of projects")));
        notes.extend(self.note_on_variables());
        Ok(Listing {
            identity: known.identity.describe(),
            auth: known.identity.auth(),
            environments: offered.environments,
            claims: None,
            notes,
            is_complete: unproven.is_none(),
            unproven,
        })
    }

    async fn roles(&self, login: &Login, environment: &Listed) -> Grants {
        match self.known(login) {
            Ok(known) => {
                let mut grants = known.inspect(&environment.id).await;
                if let Some(failure) = self.installation_unread.get() {
                    grants.notes.push(
                        failure.note(
                            "gcloud’s settings for all users, which could switch the identity,",
                        ),
                    );
                    grants.reach.certainty = grants.reach.certainty.map(|_| Certainty::Inferred);
                }
                grants
            }
            Err(failure) => Grants {
                notes: vec![failure.note("The login")],
                signs: vec![Sign::Unread("its tags")],
                ..Grants::default()
            },
        }
    }
}

impl Known {
    async fn inspect(&self, id: &str) -> Grants {
        let project = self.project(id).await;
        let parent = project.as_ref().ok().and_then(|project| project.parent.as_ref());
        let roles = async {
            let Identity::Unknown(source) = self.identity else {
                return roles::grants(self, id, parent).await;
            };
            let note = format!(
                "This login’s credentials come from {source}, and gcloud does not say whose they are. Its roles cannot be told from other people’s."
            );
            Grants { notes: vec![note], ..Grants::default() }
        };
        let values = [id];
        let (mut grants, tags) =
            tokio::join!(roles, self.caller.call::<Vec<Tag>>(&commands::TAGS, &values));
        match tags {
            Ok(tags) => grants.signs.extend(tags.iter().map(Tag::sign)),
            Err(failure) => {
                grants.notes.push(failure.note("The project’s tags"));
                grants.signs.push(Sign::Unread("its tags"));
            }
        }
        match project {
            Ok(project) => {
                grants.signs.extend(project.signs());
                if project.is_being_deleted() {
                    cap_at_reading(&mut grants);
                }
            }
            Err(failure) => {
                grants.notes.push(failure.note("The project’s name, labels and parent"));
                grants.signs.push(Sign::Unread("its labels"));
            }
        }
        grants
    }

    async fn project(&self, id: &str) -> Result<Project, Failure> {
        let listed = lock(&self.projects).get(id).cloned();
        match listed {
            Some(project) => Ok(project),
            None => self.caller.call(&commands::PROJECT, &[id]).await,
        }
    }
}

fn cap_at_reading(grants: &mut Grants) {
    grants.notes.push(
        "The project is being deleted, so nothing can be changed, whatever the roles say."
            .to_owned(),
    );
    let Reach { access, certainty, .. } = grants.reach;
    grants.reach = Reach { access: access.min(Access::Read), certainty, ..Reach::default() };
}

#[cfg(test)]
mod tests;
