//! GitHub, through gh. A login is a host, and an environment is a repository.

mod calls;
mod commands;
mod environments;
mod logins;
mod roles;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use remit_process::{Failure, Runner};
use remit_store::git;
use remit_store::git::Remote;
use roles::{Repository, Viewer};

use super::cache::ByLogin;
use super::{Grants, ListedEnvironment, Listing, Login, Probe, ProbeSteps, SampleData, TokenGuide};

pub(super) static PROBE: Probe = Probe {
    platform: &remit_model::platforms::github::PLATFORM,
    program: &commands::PROGRAM,
    product: "GitHub CLI",
    install_url: "https://cli.github.com",
    sign_in: "gh auth login",
    // One account sees every client's repositories, so only the folder's own start ticked.
    tick_all_up_to: 0,
    caution: Some("Remit reads gh’s hosts.yml to list your hosts, and keeps no token from it."),
    extra: None,
    token_guide: TokenGuide {
        names: &["github", "gh"],
        secret_variables: &["GH_TOKEN", "GITHUB_TOKEN"],
        cloud_cli: None,
    },
    sample: SampleData {
        transcript: include_str!("sample/transcript.txt"),
        settings: &[(".config/gh/hosts.yml", include_str!("sample/settings.txt"))],
    },
    open: |runner, project| Box::new(GitHub::new(runner, project)),
};

struct GitHub {
    runner: Arc<Runner>,
    by_login: ByLogin<GitHubLogin>,
    remotes: Vec<Remote>,
}

/// What has been learned about one login.
struct GitHubLogin {
    viewer: Viewer,
    /// By lower-case `owner/name`, each with the command that showed it.
    repositories: HashMap<String, (Repository, String)>,
}

impl GitHub {
    fn new(runner: Arc<Runner>, project: &Path) -> Self {
        let remotes = git::Repository::around(project).map(|repository| repository.remotes());
        Self { runner, by_login: ByLogin::default(), remotes: remotes.unwrap_or_default() }
    }
}

#[async_trait]
impl ProbeSteps for GitHub {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        logins::find(self).await
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        environments::list(self, login).await
    }

    async fn roles(&self, login: &Login, environment: &ListedEnvironment) -> Grants {
        roles::grants(self, login, environment).await
    }
}
