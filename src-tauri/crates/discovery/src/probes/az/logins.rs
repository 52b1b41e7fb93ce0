//! Step one: the logins in az's profile.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use remit_process::{Failure, Runner};
use serde::Deserialize;

use super::accounts::{self, StoredAccount};
use super::calls::call;
use super::definitions::DefinitionCache;
use super::{Azure, AzureLogin, commands};
use crate::probes::Login;

pub(super) async fn find(probe: &Azure) -> Result<Vec<Login>, Failure> {
    let accounts: Vec<StoredAccount> = call(&probe.runner, &commands::ACCOUNTS, &[]).await?;
    let clouds: HashSet<_> = accounts.iter().map(|account| &account.cloud_name).collect();
    let cloud = match clouds.len() {
        0 => return Err(Failure::SignedOut),
        1 => None,
        _ => Some(current_cloud(&probe.runner).await?),
    };
    let mut logins = Vec::new();
    for tenancy in accounts::tenancies(accounts, cloud.as_deref()) {
        let login = tenancy.login.clone();
        let definitions = DefinitionCache::default();
        let (object_id, is_global_administrator) = (OnceLock::new(), AtomicBool::new(false));
        probe.by_login.insert(
            &login,
            AzureLogin { tenancy, object_id, is_global_administrator, definitions },
        );
        logins.push(login);
    }
    Ok(logins)
}

pub(super) async fn current_cloud(runner: &Runner) -> Result<String, Failure> {
    #[derive(Deserialize)]
    struct Cloud {
        name: String,
    }
    Ok(call::<Cloud>(runner, &commands::CLOUD, &[]).await?.name)
}
