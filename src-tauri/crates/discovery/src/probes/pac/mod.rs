//! Power Platform, through pac. A login is a profile, and an environment is a Dataverse one.

mod abilities;
mod active;
mod answers;
mod built_in;
mod calls;
mod commands;
mod environments;
mod install;
mod listings;
mod logins;
mod profiles;
mod queries;
mod roles;
mod settings;
pub(crate) mod tables;
mod templates;
#[cfg(test)]
mod tests;
mod text;
mod token;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use active::Active;
use async_trait::async_trait;
use profiles::Details;
use remit_process::{Failure, Runner};

use super::{Cli, Grants, ListedEnvironment, Listing, Login, Probe, SampleData, TokenGuide};

pub(super) static CLI: Cli = Cli {
    platform: &remit_model::platforms::power_platform::PLATFORM,
    program: &commands::PROGRAM,
    product: "Power Platform CLI",
    install_url: "https://learn.microsoft.com/power-platform/developer/cli/introduction",
    sign_in: "pac auth create",
    tick_all_up_to: 10,
    caution: Some(
        "Connecting to an environment can add you to it, and to its teams, as a user. Remit connects only to the environments that you tick.",
    ),
    extra: Some(token::READ_CACHE),
    token_guide: TokenGuide {
        names: &["dataverse", "power-platform", "pac"],
        secret_variables: &["AZURE_CLIENT_SECRET", "PAC_CLI_SPN_SECRET"],
        cloud_cli: Some("az"),
    },
    sample: SampleData { transcript: include_str!("sample/transcript.txt"), settings: &[] },
    manual: &commands::MANUAL,
    open: |runner, _| Box::new(PowerPlatform::new(runner)),
};

struct PowerPlatform {
    runner: Arc<Runner>,
    /// Only the active profile can be asked anything.
    known: OnceLock<Known>,
}

/// What has been learned about one login.
struct Known {
    active: Active,
    details: Details,
    /// Set if this pac knows `env` only by its older name.
    older_group: OnceLock<&'static str>,
    /// Its token shows a directory role that can make itself System Administrator.
    is_tenant_admin: AtomicBool,
}

impl PowerPlatform {
    fn new(runner: Arc<Runner>) -> Self {
        Self { runner, known: OnceLock::new() }
    }
}

#[async_trait]
impl Probe for PowerPlatform {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        logins::find(self).await
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        environments::list(self, login).await
    }

    async fn roles(&self, login: &Login, environment: &ListedEnvironment) -> Grants {
        roles::grants(self, login, environment).await
    }

    fn reading_roles_has_side_effects(&self) -> bool {
        true
    }
}
