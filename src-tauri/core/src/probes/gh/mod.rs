//! GitHub, through gh. An environment is a repository.

mod calls;
mod catalogue;
mod commands;
mod guard;
mod hosts;
mod roles;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use serde::Deserialize;

use super::{Cli, Grants, Listed, Listing, Login, Probe};
use crate::git::{self, Remote};
use crate::lock;
use crate::posture::{Named, Sign, plain};
use crate::process::{Failure, Runner};
use calls::{call, list};
use hosts::Settings;
use roles::{Membership, Repository, Viewer};

pub(super) static CLI: Cli = Cli {
    platform: catalogue::PLATFORM,
    program: &commands::PROGRAM,
    product: "GitHub CLI",
    install_url: "https://cli.github.com",
    sign_in: "gh auth login",
    // One account sees every client's repositories, so only the folder's own start ticked.
    tick_all_up_to: 0,
    judges_secrets: false,
    caution: Some("Remit reads gh’s hosts.yml to list your hosts, and keeps no token from it."),
    extra: None,
    guard: &guard::READER,
    open: |runner, project| {
        let remotes = git::Repository::around(project).map(|repository| repository.remotes());
        Box::new(GitHub {
            settings: Settings::of(runner.variables()),
            runner,
            remotes: remotes.unwrap_or_default(),
            known: Mutex::default(),
        })
    },
};

const MOST_REMOTES: usize = 10;

struct GitHub {
    runner: Arc<Runner>,
    settings: Settings,
    remotes: Vec<Remote>,
    known: Mutex<HashMap<String, Arc<Known>>>,
}

/// What has been learned about one host.
struct Known {
    viewer: Viewer,
    /// By lower-case `owner/name`, each with the command that showed it.
    repositories: HashMap<String, (Repository, String)>,
}

impl GitHub {
    /// The project's repositories on this host.
    fn remotes_on(&self, host: &str) -> Vec<&str> {
        let on_host = |remote: &&Remote| {
            [host, &format!("ssh.{host}"), &format!("www.{host}")].contains(&remote.host.as_str())
        };
        let paths = self.remotes.iter().filter(on_host).map(|remote| remote.path.as_str());
        paths.filter(|path| commands::is_repository(path)).take(MOST_REMOTES).collect()
    }

    async fn user(&self, host: &str) -> Result<(String, Option<Vec<String>>), Failure> {
        #[derive(Deserialize)]
        struct User {
            login: String,
        }
        let answer = call::<User>(&self.runner, &commands::USER, &[host]).await?;
        let scopes = answer
            .header("x-oauth-scopes")
            .map(|scopes| scopes.split(',').map(plain).filter(|scope| !scope.is_empty()).collect());
        Ok((plain(&answer.body.login), scopes))
    }

    async fn deployment_signs(&self, host: &str, path: &str, grants: &mut Grants) {
        #[derive(Deserialize)]
        struct Page {
            environments: Option<Vec<Deployment>>,
        }
        #[derive(Deserialize)]
        struct Deployment {
            name: String,
        }
        let found =
            list::<Page>(&self.runner, &commands::DEPLOYMENT_ENVIRONMENTS, &[host, path]).await;
        let names: Vec<String> = found
            .pages
            .into_iter()
            .filter_map(|page| page.environments)
            .flatten()
            .map(|it| plain(&it.name))
            .collect();
        if !names.is_empty() {
            grants.notes.push(format!("It deploys to {}.", names.join(", ")));
        }
        grants
            .notes
            .extend(found.cut_short.map(|failure| failure.note("Its deployment environments")));
        grants.signs.extend(
            names.into_iter().map(|text| Sign::Name { what: "The deployment environment", text }),
        );
    }
}

#[async_trait]
impl Probe for GitHub {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        let mut hosts = self.settings.hosts()?;
        if hosts.is_empty() {
            hosts = hosts::from_gh(&self.runner).await?;
        }
        if hosts.is_empty() {
            return Err(Failure::SignedOut);
        }
        Ok(hosts.into_iter().map(|(host, user)| login(&plain(&host), user.as_deref())).collect())
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        let (runner, host) = (&*self.runner, login.name.as_str());
        // An app's token has no user, but may still read repositories.
        let (user, scopes, mut unproven) = match self.user(host).await {
            Ok((user, scopes)) => (Some(user), scopes, None),
            Err(failure) if failure.is_refusal() => (None, None, Some(failure)),
            Err(failure) => return Err(failure),
        };
        let on_host = [host];
        let (own, organizations) = tokio::join!(
            list::<Vec<Repository>>(runner, &commands::REPOSITORIES, &on_host),
            list::<Vec<Membership>>(runner, &commands::ORGANIZATIONS, &on_host),
        );

        let mut notes: Vec<String> = scopes
            .iter()
            .map(|scopes| match scopes.is_empty() {
                true => "The token has no scopes.".to_owned(),
                false => format!("The token’s scopes are {}.", scopes.join(", ")),
            })
            .collect();
        notes.extend(self.settings.token_variable(host).map(|name| format!("gh is using the token in {name}, not a stored login. An agent started elsewhere may not have it.")));
        if own.hidden_by_saml || organizations.hidden_by_saml {
            notes.push("The list is incomplete: an organization uses SAML single sign-on, and this token is not authorized for it.".to_owned());
        }
        // A token without this scope is shown only public repositories.
        let sees_private =
            scopes.as_ref().is_some_and(|scopes| scopes.iter().any(|it| it == "repo"));
        let mut is_complete = sees_private && !own.hidden_by_saml && own.cut_short.is_none();
        notes.extend(own.cut_short.map(|failure| {
            failure.note(if own.pages.is_empty() {
                "The list of repositories"
            } else {
                "The rest of the list"
            })
        }));
        notes.extend(organizations.cut_short.map(|failure| failure.note("Organization roles")));

        let mut repositories = HashMap::new();
        for (index, page) in own.pages.into_iter().enumerate() {
            let evidence =
                runner.evidence(&commands::REPOSITORIES, &[host, &(index + 1).to_string()]);
            repositories.extend(
                page.into_iter().map(|it| (it.full_name.to_lowercase(), (it, evidence.clone()))),
            );
        }
        // A remote may be public, or have been renamed, and so be missing from the list.
        let mut active = Vec::new();
        for path in self.remotes_on(host) {
            let mut key = path.to_lowercase();
            if !repositories.contains_key(&key) {
                match call::<Repository>(runner, &commands::ONE_REPOSITORY, &[host, path]).await {
                    Ok(answer) => {
                        key = answer.body.full_name.to_lowercase();
                        repositories.insert(
                            key.clone(),
                            (
                                answer.body,
                                runner.evidence(&commands::ONE_REPOSITORY, &[host, path]),
                            ),
                        );
                    }
                    Err(failure) => {
                        is_complete &= failure.is_refusal();
                        notes.push(failure.note(&format!("This folder’s remote {path}")))
                    }
                }
            }
            active.push(key);
        }
        // The name becomes an id, an address and a route, so a doubtful one cannot be tidied up.
        let found = repositories.len();
        repositories.retain(|name, _| commands::is_repository(name));
        if repositories.len() < found {
            notes.push("Repositories whose names are not valid were left out.".to_owned());
        }
        unproven.take_if(|_| !repositories.is_empty());

        let listed = repositories
            .iter()
            .map(|(key, (repository, _))| listed(host, repository, active.contains(key)));
        let listing = Listing {
            auth: Named::unnamed(if user.is_some() { "user account" } else { "app token" }),
            identity: user.unwrap_or_else(|| "an app’s token".to_owned()),
            environments: listed.collect(),
            claims: None,
            notes,
            unproven,
            is_complete,
        };
        let viewer = Viewer {
            scopes,
            memberships: organizations.pages.concat(),
            memberships_evidence: runner.evidence(&commands::ORGANIZATIONS, &[host, "1"]),
        };
        lock(&self.known).insert(host.to_owned(), Arc::new(Known { viewer, repositories }));
        Ok(listing)
    }

    async fn roles(&self, login: &Login, environment: &Listed) -> Grants {
        let known = lock(&self.known).get(&login.name).cloned();
        let grants = known.and_then(|known| {
            let (repository, evidence) =
                known.repositories.get(&environment.name.to_lowercase())?;
            Some(repository.grants(&known.viewer, evidence.clone()))
        });
        let mut grants = grants.unwrap_or_default();
        self.deployment_signs(&login.name, &environment.name, &mut grants).await;
        grants
    }
}

fn login(host: &str, user: Option<&str>) -> Login {
    Login {
        name: host.to_owned(),
        aliases: user.map(plain).into_iter().collect(),
        label: host.to_owned(),
        detail: user.map(plain).unwrap_or_default(),
        saved_as: Named::new("host", host),
        sign_in: format!("gh auth login --hostname {host}"),
        caution: None,
        switch: None,
        unusable: (!commands::is_host(host)).then(|| "This is not a valid host name.".to_owned()),
    }
}

fn listed(host: &str, repository: &Repository, active: bool) -> Listed {
    let name = plain(&repository.full_name);
    let remark = if active {
        Some("this folder’s remote")
    } else {
        repository.archived.then_some("archived")
    };
    Listed {
        id: format!("{host}/{name}"),
        url: Some(format!("https://{host}/{name}")),
        active,
        remark: remark.map(str::to_owned),
        signs: vec![
            Sign::name(&name),
            Sign::Name { what: "The host", text: host.to_owned() },
            Sign::ProdOrNothing(
                "A repository can feed any stage, so it is drafted like production.",
            ),
        ],
        name,
    }
}

#[cfg(test)]
mod tests;
