//! Step one: the logins in az's profile.

use std::collections::HashSet;
use std::sync::Arc;

use remit_process::{Failure, Runner};

use super::accounts::{self, StoredAccount, Tenancy};
use super::calls::{call, current_cloud};
use super::commands;
use super::environments::AzureLogin;
use crate::probes::Login;

pub(super) async fn find(runner: Arc<Runner>) -> Result<Vec<Login>, Failure> {
    let accounts: Vec<StoredAccount> = call(&runner, &commands::ACCOUNTS, &[]).await?;
    let clouds: HashSet<_> = accounts.iter().map(|account| &account.cloud_name).collect();
    let cloud = match clouds.len() {
        0 => return Err(Failure::SignedOut),
        1 => None,
        _ => Some(current_cloud(&runner).await?),
    };
    let token_cache = Arc::default();
    let login = |tenancy: Tenancy| {
        let (runner, token_cache) = (Arc::clone(&runner), Arc::clone(&token_cache));
        tenancy.login.clone().listed_by(AzureLogin { runner, tenancy, token_cache })
    };
    Ok(accounts::tenancies(accounts, cloud.as_deref()).into_iter().map(login).collect())
}
