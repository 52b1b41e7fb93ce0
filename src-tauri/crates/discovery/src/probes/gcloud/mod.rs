//! Google Cloud, through gcloud. A login is a configuration, and an environment is a project.

mod abilities;
mod bindings;
mod calls;
mod commands;
mod definitions;
mod environments;
mod identity;
mod logins;
mod operations;
mod permissions;
mod policies;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use async_trait::async_trait;
use calls::LoginCaller;
use definitions::RoleCache;
use environments::Project;
use identity::GoogleIdentity;
use policies::PolicyCache;
use remit_process::{Failure, Runner};

use super::cache::ByLogin;
use super::{Grants, ListedEnvironment, Listing, Login, Probe, ProbeSteps, SampleData, TokenGuide};

pub(super) static PROBE: Probe = Probe {
    platform: &remit_model::platforms::google_cloud::PLATFORM,
    program: &commands::PROGRAM,
    product: "Google Cloud CLI",
    install_url: "https://cloud.google.com/sdk/docs/install",
    sign_in: commands::SIGN_IN,
    tick_all_up_to: 10,
    caution: None,
    extra: None,
    token_guide: TokenGuide {
        names: &["gcp", "gcp-cloud", "google-cloud", "gcloud"],
        secret_variables: &["GOOGLE_APPLICATION_CREDENTIALS"],
        cloud_cli: Some("gcloud"),
    },
    sample: SampleData { transcript: include_str!("sample/transcript.txt"), settings: &[] },
    open: |runner, _| {
        let (by_login, token_cache, installation_unread) = Default::default();
        Box::new(GoogleCloud { runner, by_login, token_cache, installation_unread })
    },
};

struct GoogleCloud {
    runner: Arc<Runner>,
    by_login: ByLogin<GoogleLogin>,
    /// Held during a login's first call, which may write a fresh token to gcloud's database.
    token_cache: tokio::sync::Mutex<()>,
    /// Why the settings for all users, which could switch the identity, were not read.
    installation_unread: OnceLock<Failure>,
}

/// What has been learned about one login.
struct GoogleLogin {
    caller: LoginCaller,
    identity: GoogleIdentity,
    own_project: Option<String>,
    projects: Mutex<HashMap<String, Project>>,
    policies: PolicyCache,
    definitions: RoleCache,
}

#[async_trait]
impl ProbeSteps for GoogleCloud {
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
