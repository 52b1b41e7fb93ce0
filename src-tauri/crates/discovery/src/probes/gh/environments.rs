//! Step two: who is signed in to a host, and the repositories that they reach.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use remit_model::{Named, Sign, plain};
use remit_process::{Failure, Runner};
use remit_store::git::Remote;
use serde::Deserialize;

use super::calls::{self, Pages, call};
use super::commands;
use super::roles::{GitHubRoleReader, OrganizationMembership, Repository};
use super::settings::GhSettings;
use crate::probes::{EnvironmentLister, ListedEnvironment, Listing};

const MOST_REMOTES: usize = 10;
const HIDDEN_BY_SAML: &str = "The list is incomplete: an organization uses SAML single sign-on, \
    and this token is not authorized for it.";

pub(super) struct GitHubLogin {
    pub runner: Arc<Runner>,
    pub host: String,
    /// The project's, on any host.
    pub remotes: Vec<Remote>,
}

#[async_trait]
impl EnvironmentLister for GitHubLogin {
    async fn list(&self) -> Result<Listing, Failure> {
        let (runner, host) = (&*self.runner, self.host.as_str());
        // An app's token has no user, but may still read repositories.
        let (user, scopes, unproven) = match user(runner, host).await {
            Ok((user, scopes)) => (Some(user), scopes, None),
            Err(failure) if failure.is_refusal() => (None, None, Some(failure)),
            Err(failure) => return Err(failure),
        };
        let on_host = [host];
        let (own, organizations) = tokio::join!(
            calls::list::<Vec<Repository>>(runner, &commands::REPOSITORIES, &on_host),
            calls::list::<Vec<OrganizationMembership>>(runner, &commands::ORGANIZATIONS, &on_host),
        );
        let mut notes = notes_on_token(runner, host, scopes.as_deref());
        notes.extend(notes_on_gaps(&own, &organizations));
        // A token without this scope is shown only public repositories.
        let sees_private =
            scopes.as_ref().is_some_and(|scopes| scopes.iter().any(|it| it == "repo"));
        let mut is_complete = sees_private && !own.hidden_by_saml && own.cut_short.is_none();

        let mut repositories = HashMap::new();
        for (number, page) in (1..).zip(own.pages) {
            let evidence = runner.evidence(&commands::REPOSITORIES, &[host, &number.to_string()]);
            repositories.extend(page.into_iter().map(|it| (it.key(), (it, evidence.clone()))));
        }
        // A remote may be public, or have been renamed, and so be missing from the list.
        let mut active = Vec::new();
        for path in remotes_on(&self.remotes, host) {
            let mut key = path.to_lowercase();
            if !repositories.contains_key(&key) {
                match call::<Repository>(runner, &commands::ONE_REPOSITORY, &[host, path]).await {
                    Ok(response) => {
                        let evidence = runner.evidence(&commands::ONE_REPOSITORY, &[host, path]);
                        key = response.body.key();
                        repositories.insert(key.clone(), (response.body, evidence));
                    }
                    Err(failure) => {
                        is_complete &= failure.is_refusal();
                        notes.push(failure.note(&format!("This folder’s remote {path}")));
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

        let listed = repositories
            .iter()
            .map(|(key, (repository, _))| listed(host, repository, active.contains(key)));
        Ok(Listing {
            auth: Named::unnamed(if user.is_some() { "user account" } else { "app token" }),
            identity: user.unwrap_or_else(|| "an app’s token".to_owned()),
            environments: listed.collect(),
            claims: None,
            notes,
            unproven: unproven.filter(|_| repositories.is_empty()),
            is_complete,
            role_reader: Arc::new(GitHubRoleReader {
                runner: Arc::clone(&self.runner),
                host: host.to_owned(),
                scopes,
                memberships: organizations.pages.concat(),
                memberships_evidence: runner.evidence(&commands::ORGANIZATIONS, &[host, "1"]),
                repositories,
            }),
        })
    }
}

/// With the token's scopes, if it states them. Codespaces and apps send the header blank.
async fn user(runner: &Runner, host: &str) -> Result<(String, Option<Vec<String>>), Failure> {
    #[derive(Deserialize)]
    struct User {
        login: String,
    }
    let response = call::<User>(runner, &commands::USER, &[host]).await?;
    let stated = response.headers.get("x-oauth-scopes").map_or("", String::as_str);
    let scopes: Vec<String> = stated.split(',').map(plain).filter(|it| !it.is_empty()).collect();
    Ok((plain(&response.body.login), Some(scopes).filter(|scopes| !scopes.is_empty())))
}

fn notes_on_token(runner: &Runner, host: &str, scopes: Option<&[String]>) -> Vec<String> {
    let scopes = scopes.map(|scopes| format!("The token’s scopes are {}.", scopes.join(", ")));
    let source = GhSettings(runner.variables()).token_variable(host).map(|name| {
        format!(
            "gh is using the token in {name}, not a stored login. An agent started elsewhere may \
             not have it."
        )
    });
    scopes.into_iter().chain(source).collect()
}

fn notes_on_gaps(
    own: &Pages<Vec<Repository>>,
    organizations: &Pages<Vec<OrganizationMembership>>,
) -> Vec<String> {
    let missing =
        if own.pages.is_empty() { "The list of repositories" } else { "The rest of the list" };
    let mut notes = Vec::new();
    if own.hidden_by_saml || organizations.hidden_by_saml {
        notes.push(HIDDEN_BY_SAML.to_owned());
    }
    notes.extend(own.cut_short.as_ref().map(|failure| failure.note(missing)));
    notes
        .extend(organizations.cut_short.as_ref().map(|failure| failure.note("Organization roles")));
    notes
}

/// The project's repositories on this host.
fn remotes_on<'a>(remotes: &'a [Remote], host: &str) -> Vec<&'a str> {
    let on_host = |remote: &&Remote| {
        [host, &format!("ssh.{host}"), &format!("www.{host}")].contains(&remote.host.as_str())
    };
    let paths = remotes.iter().filter(on_host).map(|remote| remote.path.as_str());
    paths.filter(|path| commands::is_repository(path)).take(MOST_REMOTES).collect()
}

fn listed(host: &str, repository: &Repository, active: bool) -> ListedEnvironment {
    let name = plain(&repository.full_name);
    let remark = if active {
        Some("this folder’s remote")
    } else {
        repository.archived.then_some("archived")
    };
    ListedEnvironment {
        id: format!("{host}/{name}"),
        url: Some(format!("https://{host}/{name}")),
        active,
        remark: remark.map(str::to_owned),
        signs: vec![
            Sign::name(&name),
            Sign::Name { what: "The host", text: host.to_owned() },
            Sign::ProdOrNothing("A repository can feed any stage."),
        ],
        name,
    }
}
