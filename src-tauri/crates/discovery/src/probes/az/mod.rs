//! Azure, through az. A login is an identity in a tenant, and an environment is a subscription.

mod abilities;
mod accounts;
mod assignments;
mod calls;
mod commands;
mod conditions;
mod definitions;
mod denials;
mod environments;
mod install;
mod logins;
mod operations;
mod permissions;
mod roles;
mod scope;
#[cfg(test)]
mod tests;
mod token;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use accounts::Tenancy;
use async_trait::async_trait;
use definitions::DefinitionCache;
use remit_process::{Failure, Runner};

use super::cache::ByLogin;
use super::{Grants, ListedEnvironment, Listing, Login, Probe, ProbeSteps, SampleData, TokenGuide};

pub(super) static PROBE: Probe = Probe {
    platform: &remit_model::platforms::azure::PLATFORM,
    program: &commands::PROGRAM,
    product: "Azure CLI",
    install_url: "https://learn.microsoft.com/cli/azure/install-azure-cli",
    sign_in: "az login",
    tick_all_up_to: 10,
    caution: None,
    extra: None,
    token_guide: TokenGuide {
        names: &["azure", "azure-cloud", "arm", "az"],
        secret_variables: &["AZURE_CLIENT_SECRET", "ARM_CLIENT_SECRET"],
        cloud_cli: Some("az"),
    },
    sample: SampleData { transcript: include_str!("sample/transcript.txt"), settings: &[] },
    open: |runner, _| {
        Box::new(Azure { runner, by_login: ByLogin::default(), token_cache: Default::default() })
    },
};

struct Azure {
    runner: Arc<Runner>,
    by_login: ByLogin<AzureLogin>,
    /// Held while az may rewrite its token cache, which parallel calls can corrupt.
    token_cache: tokio::sync::Mutex<()>,
}

/// What has been learned about one login.
struct AzureLogin {
    tenancy: Tenancy,
    object_id: OnceLock<String>,
    is_global_administrator: AtomicBool,
    definitions: DefinitionCache,
}

#[async_trait]
impl ProbeSteps for Azure {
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
