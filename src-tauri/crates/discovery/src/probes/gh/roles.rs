//! Step three: from a repository's permissions and the token's scopes to roles and a level.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use remit_model::{Access, Certainty, Reach, Role, Sign, Via, plain};
use remit_process::Runner;
use serde::Deserialize;

use super::{calls, commands};
use crate::probes::{Grants, ListedEnvironment, RoleReader, direct_role, limited, reach_at};

const SCOPES_UNKNOWN: &str = "The role is the user’s. The token does not say what it may do and \
    may allow less, so the access is unknown.";
const ARCHIVED: &str = "The repository is archived, so it can only be read.";
const NO_REPO_SCOPE: &str =
    "The token lacks the “repo” scope, so it cannot write here whatever the role.";

/// Scopes that change a part of a repository without `repo`, and the role that each also needs.
const NARROW_SCOPES: &[(&str, Access, &str)] = &[
    ("repo:status", Access::Write, "in commit statuses"),
    ("repo_deployment", Access::Write, "in deployments"),
    ("security_events", Access::Write, "in security alerts"),
    ("write:packages", Access::Write, "in packages"),
    ("delete:packages", Access::Admin, "in packages"),
    ("write:repo_hook", Access::Admin, "in webhooks"),
    ("admin:repo_hook", Access::Admin, "in webhooks"),
    ("admin:org", Access::Admin, "in the organization’s settings"),
    ("delete_repo", Access::Admin, "by deleting the repository"),
];

pub(super) struct GitHubRoleReader {
    pub runner: Arc<Runner>,
    pub host: String,
    /// `None` for a fine-grained, app or Codespaces token, which does not say what it may do.
    pub scopes: Option<Vec<String>>,
    pub memberships: Vec<OrganizationMembership>,
    pub memberships_evidence: String,
    /// By lower-case `owner/name`, each with the command that showed it.
    pub repositories: HashMap<String, (Repository, String)>,
}

#[async_trait]
impl RoleReader for GitHubRoleReader {
    async fn grants(&self, environment: &ListedEnvironment) -> Grants {
        let mut grants = match self.repositories.get(&environment.name.to_lowercase()) {
            Some((repository, evidence)) => repository.grants(self, evidence.clone()),
            None => Grants::default(),
        };
        grants.is_own_repository = environment.active;
        add_deployments(&self.runner, &self.host, &environment.name, &mut grants).await;
        grants
    }
}

/// Where a repository deploys to is a sign of its stage.
async fn add_deployments(runner: &Runner, host: &str, path: &str, grants: &mut Grants) {
    #[derive(Deserialize)]
    struct DeploymentPage {
        environments: Option<Vec<Deployment>>,
    }
    #[derive(Deserialize)]
    struct Deployment {
        name: String,
    }
    let shape = &commands::DEPLOYMENT_ENVIRONMENTS;
    let found = calls::list::<DeploymentPage>(runner, shape, &[host, path]).await;
    let deployments = found.pages.into_iter().filter_map(|page| page.environments).flatten();
    let names: Vec<String> = deployments.map(|it| plain(&it.name)).collect();
    if !names.is_empty() {
        grants.notes.push(format!("It deploys to {}.", names.join(", ")));
    }
    grants.notes.extend(found.cut_short.map(|failure| failure.note("Its deployment environments")));
    grants.signs.extend(
        names.into_iter().map(|text| Sign::Name { what: "The deployment environment", text }),
    );
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Repository {
    pub full_name: String,
    private: Option<bool>,
    #[serde(default)]
    pub archived: bool,
    owner: Option<Owner>,
    /// The user's, not the token's.
    permissions: Option<RepositoryPermissions>,
}

#[derive(Debug, Clone, Deserialize)]
struct Owner {
    #[serde(rename = "type")]
    kind: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct RepositoryPermissions {
    admin: bool,
    maintain: bool,
    push: bool,
    triage: bool,
    pull: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct OrganizationMembership {
    state: String,
    role: String,
    organization: Organization,
}

#[derive(Debug, Clone, Deserialize)]
struct Organization {
    login: String,
}

impl Repository {
    /// GitHub's names ignore case.
    pub(super) fn key(&self) -> String {
        self.full_name.to_lowercase()
    }

    /// The strongest role that the user holds: its name, its level and what it permits.
    fn role(&self) -> Option<(&'static str, Access, &'static str)> {
        let held = self.permissions.as_ref()?;
        Some(if held.admin {
            let permits = "Can do everything, including changing settings and granting access.";
            ("admin", Access::Admin, permits)
        } else if held.maintain {
            let permits = "Can push, and manage the repository short of sensitive settings.";
            ("maintain", Access::Write, permits)
        } else if held.push {
            ("write", Access::Write, "Can push, merge and run workflows.")
        } else if held.triage {
            ("triage", Access::Read, "Can read, and manage issues and pull requests.")
        } else if held.pull {
            ("read", Access::Read, "Can read, and open issues.")
        } else {
            return None;
        })
    }

    /// The most that can be done here with these scopes, and why, if that is less than everything.
    fn cap(&self, scopes: Option<&[String]>) -> Option<(Access, &'static str)> {
        match scopes {
            None => Some((Access::Unknown, SCOPES_UNKNOWN)),
            Some(_) if self.archived => Some((Access::Read, ARCHIVED)),
            Some(scopes) if self.is_writable_with(scopes) => None,
            Some(_) => Some((Access::Read, NO_REPO_SCOPE)),
        }
    }

    fn is_writable_with(&self, scopes: &[String]) -> bool {
        let has = |wanted: &str| scopes.iter().any(|scope| scope == wanted);
        has("repo") || (has("public_repo") && self.private == Some(false))
    }

    /// What a role of this level can or may change although the cap is lower.
    fn beyond(&self, role: Access, scopes: Option<&[String]>) -> Vec<(Access, &'static str)> {
        let triages = self.permissions.as_ref().is_some_and(|held| held.triage) && !self.archived;
        let mut beyond = Vec::new();
        match scopes {
            None if role == Access::Admin || (role == Access::Write && !self.archived) => {
                beyond.push((role, "if its token allows"));
            }
            None if triages => beyond.push((Access::Write, "in issues if its token allows")),
            None => {}
            Some(scopes) => {
                if self.is_writable_with(scopes) && role == Access::Admin {
                    beyond.push((role, "once it unarchives the repository"));
                } else if self.is_writable_with(scopes) && triages {
                    beyond.push((Access::Write, "in issues and pull requests"));
                }
                for &(scope, needs, limit) in NARROW_SCOPES {
                    if role >= needs && scopes.iter().any(|it| it == scope) {
                        beyond.push((Access::Write, limit));
                    }
                }
            }
        }
        beyond
    }

    fn grants(&self, reader: &GitHubRoleReader, evidence: String) -> Grants {
        let mut grants = Grants::default();
        let owner = self.full_name.split('/').next().unwrap_or_default();
        let membership = reader.memberships.iter().find(|membership| {
            membership.state == "active"
                && membership.organization.login.eq_ignore_ascii_case(owner)
        });
        let owns_organization = membership.is_some_and(|membership| membership.role == "admin");

        if let Some((name, access, permits)) = self.role() {
            let is_personal =
                self.owner.as_ref().is_some_and(|owner| owner.kind.as_deref() == Some("User"));
            // In an organization, GitHub does not tell a direct grant from a team's.
            let (via, route) = match access {
                Access::Admin if owns_organization => {
                    (Via::Inherited, "inherited from the organization")
                }
                Access::Admin | Access::Write if is_personal => (Via::Direct, "direct"),
                _ => (Via::Unknown, "GitHub does not say"),
            };
            let role = direct_role(name, "repository", permits, evidence);
            grants.roles.push(Role { via, route: route.to_owned(), ..role });

            let cap = self.cap(reader.scopes.as_deref()).filter(|(most, _)| *most < access);
            grants.notes.extend(cap.map(|(_, why)| why.to_owned()));
            let beyond = self.beyond(access, reader.scopes.as_deref());
            let access = cap.map_or(access, |(most, _)| most);
            // GitHub never shows a stored secret's value, so no role reads secrets.
            grants.reach = Reach {
                can_grant_access: access == Access::Admin,
                ..reach_at(access, Certainty::Confirmed)
            };
            for (access, limit) in beyond {
                grants.reach.add_beyond(limited(access, limit));
            }
        } else {
            grants.notes.push("GitHub gave no role for this login here.".to_owned());
        }

        if let Some(membership) = membership {
            let (name, permits) = match membership.role.as_str() {
                "admin" => ("owner", "Is an admin of every repository in the organization."),
                other => (other, "Gives nothing here beyond the repository role."),
            };
            let (name, scope) =
                (format!("organization {}", plain(name)), format!("organization {}", plain(owner)));
            let evidence = reader.memberships_evidence.clone();
            grants.roles.push(direct_role(&name, &scope, permits, evidence));
        }
        grants
    }
}
