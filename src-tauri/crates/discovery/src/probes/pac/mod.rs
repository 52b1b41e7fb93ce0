//! Power Platform, through pac. A login is a profile, and an environment is a Dataverse one.

mod abilities;
mod active;
mod built_in;
mod calls;
mod commands;
mod environments;
pub(crate) mod fuzzing;
mod inspection;
mod install;
mod listings;
mod logins;
mod profiles;
mod queries;
mod query_output;
mod roles;
mod settings;
mod templates;
#[cfg(test)]
mod tests;
mod text;
mod token;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use active::ActiveProfile;
use async_trait::async_trait;
use profiles::ProfileDetails;
use remit_process::{Failure, Runner};

use super::{Grants, ListedEnvironment, Listing, Login, Probe, ProbeSteps, SampleData, TokenGuide};

pub(super) static PROBE: Probe = Probe {
    platform: &remit_model::platforms::power_platform::PLATFORM,
    program: &commands::PROGRAM,
    product: "Power Platform CLI",
    install_url: "https://learn.microsoft.com/power-platform/developer/cli/introduction",
    sign_in: commands::SIGN_IN,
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
    open: |runner, _| Box::new(PowerPlatform { runner, state: OnceLock::new() }),
};

struct PowerPlatform {
    runner: Arc<Runner>,
    /// Only the active profile can be asked anything.
    state: OnceLock<PacLogin>,
}

/// What has been learned about one login.
struct PacLogin {
    active: ActiveProfile,
    details: ProfileDetails,
    /// Set if this pac knows `env` only by its older name.
    older_group: OnceLock<&'static str>,
    /// Its token shows a directory role that can make itself System Administrator.
    is_tenant_admin: AtomicBool,
}

#[async_trait]
impl ProbeSteps for PowerPlatform {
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
