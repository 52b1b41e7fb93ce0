//! AWS, through aws. A login is a profile, and its one environment is its account.

mod abilities;
mod beyond;
mod calls;
mod commands;
mod environments;
mod identity;
mod logins;
mod operations;
mod permissions;
mod policies;
mod profiles;
mod roles;
mod settings;
mod simulator;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use calls::ProfileCaller;
use identity::AwsIdentity;
use policies::ManagedPolicyCache;
use remit_process::{Failure, Runner};

use super::cache::ByLogin;
use super::{Grants, ListedEnvironment, Listing, Login, Probe, ProbeSteps, SampleData, TokenGuide};

pub(super) static PROBE: Probe = Probe {
    platform: &remit_model::platforms::aws::PLATFORM,
    program: &commands::PROGRAM,
    product: "AWS CLI",
    install_url: "https://aws.amazon.com/cli/",
    sign_in: commands::SIGN_IN,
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
    open: |runner, _| {
        Box::new(Aws {
            runner,
            by_login: ByLogin::default(),
            managed_policies: ManagedPolicyCache::default(),
        })
    },
};

struct Aws {
    runner: Arc<Runner>,
    by_login: ByLogin<AwsLogin>,
    managed_policies: ManagedPolicyCache,
}

/// What has been learned about one login.
struct AwsLogin {
    caller: ProfileCaller,
    identity: OnceLock<AwsIdentity>,
}

#[async_trait]
impl ProbeSteps for Aws {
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
