//! AWS, through aws. A login is a profile, and its one environment is its account.

mod abilities;
mod beyond;
mod calls;
mod commands;
mod environments;
mod identity;
mod logins;
mod permissions;
mod policies;
mod roles;
mod settings;
mod simulation;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use calls::Caller;
use identity::Identity;
use policies::Library;
use remit_process::{Failure, Runner};

use super::cache::ByLogin;
use super::{Cli, Grants, ListedEnvironment, Listing, Login, Probe, SampleData, TokenGuide};

pub(super) static CLI: Cli = Cli {
    platform: &remit_model::platforms::aws::PLATFORM,
    program: &commands::PROGRAM,
    product: "AWS CLI",
    install_url: "https://aws.amazon.com/cli/",
    sign_in: "aws configure sso",
    tick_all_up_to: 10,
    caution: Some(
        "Remit reads aws’s config and credentials files to list your profiles, and keeps no key from them.",
    ),
    extra: None,
    token_guide: TokenGuide {
        names: &["aws", "aws-cloud"],
        secret_variables: &["AWS_SECRET_ACCESS_KEY"],
        cloud_cli: Some("aws"),
    },
    sample: SampleData {
        transcript: include_str!("sample/transcript.txt"),
        settings: &[(".aws/config", include_str!("sample/settings.txt"))],
    },
    manual: &commands::MANUAL,
    open: |runner, _| Box::new(Aws::new(runner)),
};

struct Aws {
    runner: Arc<Runner>,
    known: ByLogin<Known>,
    library: Library,
}

/// What has been learned about one login.
struct Known {
    caller: Caller,
    identity: OnceLock<Identity>,
}

impl Aws {
    fn new(runner: Arc<Runner>) -> Self {
        Self { runner, known: ByLogin::default(), library: Library::default() }
    }
}

#[async_trait]
impl Probe for Aws {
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
