//! Step two: proving a login, and its subscriptions.

use std::sync::Arc;

use async_trait::async_trait;
use remit_model::plain;
use remit_process::{Failure, Runner};

use super::accounts::{StoredAccount, Tenancy};
use super::calls::current_cloud;
use super::roles::AzureRoleReader;
use super::subscription::Subscription;
use super::token;
use crate::probes::{EnvironmentLister, Listing};

/// A subscription may have been withdrawn since the login, so a refusal tries the next.
const SUBSCRIPTIONS_TO_TRY: usize = 3;

pub(super) struct AzureLogin {
    pub runner: Arc<Runner>,
    pub tenancy: Tenancy,
    /// Held while az may rewrite its token cache, which parallel calls can corrupt.
    pub token_cache: Arc<tokio::sync::Mutex<()>>,
}

#[async_trait]
impl EnvironmentLister for AzureLogin {
    async fn list(&self) -> Result<Listing, Failure> {
        let Self { runner, tenancy, token_cache } = self;
        let mut callable: Vec<&StoredAccount> = tenancy.callable().collect();
        callable.sort_by_key(|account| (!account.is_enabled(), !account.is_default));
        let first = callable.first().ok_or(Failure::SignedOut)?;

        let _alone = token_cache.lock().await;
        let claims = match token::claims(runner, &first.id).await {
            Ok(claims) => claims,
            Err(failure) => {
                return Err(other_cloud(runner, first, &failure).await.unwrap_or(failure));
            }
        };
        // az answers the above from its cache. Only ARM can say that the login is alive.
        let mut unproven = None;
        for account in callable.iter().take(SUBSCRIPTIONS_TO_TRY) {
            unproven = Subscription::read(runner, &account.id).await.err();
            match unproven {
                None => break,
                Some(failure) if !failure.is_refusal() => return Err(failure),
                Some(_) => {}
            }
        }
        Ok(Listing {
            identity: tenancy.identity.clone(),
            auth: tenancy.auth.clone(),
            environments: tenancy.subscriptions.iter().map(StoredAccount::listed).collect(),
            role_reader: Arc::new(AzureRoleReader {
                runner: Arc::clone(runner),
                tenancy: tenancy.clone(),
                object_id: token::object_id(runner, &claims, tenancy).await,
                is_global_administrator: claims.has_directory_role("Global Administrator"),
                definitions: Default::default(),
            }),
            claims: Some(claims),
            notes: vec!["az learns of a new subscription only when you sign in again.".to_owned()],
            is_complete: unproven.is_none(),
            unproven,
        })
    }
}

/// az lists the logins of every cloud, and then denies knowing those outside its own.
async fn other_cloud(
    runner: &Runner,
    account: &StoredAccount,
    failure: &Failure,
) -> Option<Failure> {
    let is_unknown = matches!(failure, Failure::NotFound(_) | Failure::SignedOut);
    let own = account.cloud_name.as_deref().filter(|_| is_unknown)?;
    let is_elsewhere = !current_cloud(runner).await.ok()?.eq_ignore_ascii_case(own);
    is_elsewhere
        .then(|| Failure::OtherCloud { cloud: plain(own), switch: account.switch_to_cloud() })
}
