//! Step two: proving a login, and its subscriptions.

use std::sync::Arc;

use async_trait::async_trait;
use remit_model::{is_guid, plain};
use remit_process::{Failure, Runner};
use serde::Deserialize;

use super::accounts::{StoredAccount, Tenancy};
use super::calls::{call, current_cloud};
use super::commands;
use super::roles::AzureRoleReader;
use super::subscription::Subscription;
use crate::probes::{Claims, EnvironmentLister, Listing};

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
        let claims = self.claims(first).await?;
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
                object_id: self.object_id(&claims).await,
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

impl AzureLogin {
    async fn claims(&self, account: &StoredAccount) -> Result<Claims, Failure> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct TokenResponse {
            access_token: String,
        }
        match call(&self.runner, &commands::TOKEN, &[&account.id]).await {
            Ok(TokenResponse { access_token }) => {
                Ok(Claims::of(&self.runner.keep_token(access_token)))
            }
            Err(failure) => Err(self.other_cloud(account, &failure).await.unwrap_or(failure)),
        }
    }

    /// az lists the logins of every cloud, and then denies knowing those outside its own.
    async fn other_cloud(&self, account: &StoredAccount, failure: &Failure) -> Option<Failure> {
        let is_unknown = matches!(failure, Failure::NotFound(_) | Failure::SignedOut);
        let own = account.cloud_name.as_deref().filter(|_| is_unknown)?;
        let is_elsewhere = !current_cloud(&self.runner).await.ok()?.eq_ignore_ascii_case(own);
        is_elsewhere
            .then(|| Failure::OtherCloud { cloud: plain(own), switch: account.switch_to_cloud() })
    }

    /// The id to which the login's roles are assigned.
    async fn object_id(&self, claims: &Claims) -> Option<String> {
        #[derive(Deserialize)]
        struct SignedInUser {
            id: String,
        }
        let id = match claims.value("oid") {
            Some(id) => id.to_owned(),
            None if self.tenancy.is_default_user => {
                call::<SignedInUser>(&self.runner, &commands::SIGNED_IN_USER, &[]).await.ok()?.id
            }
            None => return None,
        };
        is_guid(&id).then_some(id)
    }
}
