//! Step one: from gcloud's configurations and accounts to logins.

use std::sync::Arc;

use remit_model::{Named, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::calls::{Caller, call};
use super::commands::{self, is_selector};
use super::identity::Identity;
use super::{GoogleCloud, Known};
use crate::probes::Login;

pub(super) async fn find(probe: &GoogleCloud) -> Result<Vec<Login>, Failure> {
    // Alone, because the first start of all sets up gcloud's folder.
    let configurations: Vec<Configuration> =
        call(&probe.runner, &commands::CONFIGURATIONS, &[]).await?;
    let (accounts, installation) = tokio::join!(
        call::<Vec<Account>>(&probe.runner, &commands::ACCOUNTS, &[]),
        call::<Properties>(&probe.runner, &commands::INSTALLATION, &[]),
    );
    let listed = accounts.as_deref().unwrap_or_default();
    let installation = installation.unwrap_or_else(|failure| {
        let _ = probe.installation_unread.set(failure);
        Properties::default()
    });
    let stored = stored(&configurations, listed, &installation);
    if stored.is_empty() {
        return Err(accounts.err().unwrap_or(Failure::SignedOut));
    }
    Ok(stored.into_iter().map(|stored| remember(probe, stored)).collect())
}

fn remember(probe: &GoogleCloud, Stored { login, selector, identity, project }: Stored) -> Login {
    let known = Known {
        caller: Caller { runner: Arc::clone(&probe.runner), selector },
        identity,
        own_project: project,
        projects: Default::default(),
        policies: Default::default(),
        definitions: Default::default(),
    };
    probe.known.insert(&login, known);
    login
}

#[derive(Deserialize)]
struct Configuration {
    name: String,
    #[serde(default)]
    is_active: bool,
    properties: Properties,
}

#[derive(Deserialize)]
struct Account {
    account: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Properties {
    core: Core,
    auth: Auth,
}

#[derive(Default, Deserialize)]
struct Core {
    account: Option<String>,
    project: Option<String>,
}

#[derive(Default, Deserialize)]
struct Auth {
    impersonate_service_account: Option<String>,
    access_token_file: Option<String>,
    credential_file_override: Option<String>,
    authorization_token_file: Option<String>,
    disable_credentials: Option<String>,
}

/// A configuration's properties over the installation's.
struct Settings<'a>([&'a Properties; 2]);

impl<'a> Settings<'a> {
    /// An empty value unsets what the installation says.
    fn get(&self, field: fn(&Properties) -> &Option<String>) -> Option<&'a str> {
        let value = self.0.iter().find_map(|properties| field(properties).as_deref());
        value.map(str::trim).filter(|value| !value.is_empty())
    }

    /// In gcloud's own order of precedence.
    fn identity(&self) -> Option<Identity> {
        let sends_nothing = self.get(|it| &it.auth.disable_credentials).is_some_and(|value| {
            ["1", "true", "on", "yes", "y"].contains(&value.to_lowercase().as_str())
        });
        if sends_nothing {
            Some(Identity::Unknown("outside gcloud"))
        } else if self.get(|it| &it.auth.authorization_token_file).is_some() {
            Some(Identity::Unknown("an authorization token file"))
        } else if let Some(chain) = self.get(|it| &it.auth.impersonate_service_account) {
            let target = chain.rsplit(',').next().unwrap_or(chain);
            Some(Identity::Impersonated(target.trim().to_owned()))
        } else if self.get(|it| &it.auth.access_token_file).is_some() {
            Some(Identity::Unknown("an access token file"))
        } else if self.get(|it| &it.auth.credential_file_override).is_some() {
            Some(Identity::Unknown("a credential file"))
        } else {
            self.get(|it| &it.core.account).map(Identity::of_account)
        }
    }
}

/// A login, and what its calls need.
struct Stored {
    login: Login,
    /// The flag that names it, without the dashes.
    selector: String,
    identity: Identity,
    project: Option<String>,
}

/// Every configuration that has an identity, then every account that none of them names.
fn stored(
    configurations: &[Configuration],
    accounts: &[Account],
    installation: &Properties,
) -> Vec<Stored> {
    let settings_of = |it| Settings([it, installation]);
    let is_configured = |account: &str| {
        let mut all = configurations.iter().map(|it| settings_of(&it.properties));
        all.any(|settings| settings.get(|it| &it.core.account) == Some(account))
    };
    let configured =
        configurations.iter().filter_map(|it| of_configuration(it, &settings_of(&it.properties)));
    let bare = accounts.iter().filter(|it| !is_configured(&it.account));
    configured.chain(bare.filter_map(|it| of_account(&it.account, installation))).collect()
}

fn of_configuration(configuration: &Configuration, settings: &Settings) -> Option<Stored> {
    let identity = settings.identity()?;
    let name = plain(&configuration.name);
    let selector = format!("configuration={}", configuration.name);
    let login = Login {
        label: if configuration.is_active { format!("{name} (active)") } else { name.clone() },
        saved_as: Named::new("configuration", &name),
        // Not the account behind an impersonation: one person may act for several clients.
        aliases: identity.address().map(plain).into_iter().collect(),
        ..login(name, &selector, &identity, &format!("--{selector}"))
    };
    let project = settings.get(|it| &it.core.project).map(str::to_owned);
    Some(Stored { login, selector, identity, project })
}

fn of_account(account: &str, installation: &Properties) -> Option<Stored> {
    let core = Core { account: Some(account.to_owned()), project: None };
    let identity =
        Settings([&Properties { core, ..Default::default() }, installation]).identity()?;
    let selector = format!("account={account}");
    // Without `--no-activate`, signing in would put this account into the active configuration.
    let login = login(plain(account), &selector, &identity, &format!("{account} --no-activate"));
    Some(Stored { login, selector, identity, project: None })
}

fn login(name: String, selector: &str, identity: &Identity, sign_in_as: &str) -> Login {
    const UNSAFE: &str = "Its name is not safe to put on a command line. \
        Give it a gcloud configuration with a plain name, and Remit can check it.";
    let is_safe = is_selector(selector);
    let sign_in = super::CLI.sign_in;
    Login {
        label: name.clone(),
        name,
        aliases: Vec::new(),
        detail: identity.describe(),
        saved_as: Named::unnamed("account without a configuration"),
        sign_in: if is_safe { format!("{sign_in} {sign_in_as}") } else { sign_in.to_owned() },
        unusable: (!is_safe).then(|| UNSAFE.to_owned()),
        caution: None,
        switch: None,
    }
}
