//! Step two: proving a login, and its subscriptions.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use remit_model::{Sign, Stage, plain};
use remit_process::{Failure, Runner};
use serde::Deserialize;

use super::accounts::StoredAccount;
use super::calls::call;
use super::{Azure, commands, logins, token};
use crate::probes::{Listing, Login};

/// A subscription may have been withdrawn since the login, so a refusal tries the next.
const SUBSCRIPTIONS_TO_TRY: usize = 3;
/// Quota ids of the offers whose terms rule out production. Any sign of production still wins.
const DEV_TEST_OFFERS: &[(&str, &str)] =
    &[("MSDN_2014-09-01", "Visual Studio"), ("MSDNDevTest_2014-09-01", "Dev/Test")];

pub(super) async fn list(probe: &Azure, login: &Login) -> Result<Listing, Failure> {
    let (runner, state) = (&*probe.runner, probe.by_login.get(login)?);
    let tenancy = &state.tenancy;
    let mut callable: Vec<&StoredAccount> = tenancy.callable().collect();
    callable.sort_by_key(|account| (!account.is_enabled(), !account.is_default));
    let first = callable.first().ok_or(Failure::SignedOut)?;

    let _alone = probe.token_cache.lock().await;
    let claims = match token::claims(runner, &first.id).await {
        Ok(claims) => claims,
        Err(failure) => return Err(other_cloud(runner, first, &failure).await.unwrap_or(failure)),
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
    if let Some(id) = token::object_id(runner, &claims, tenancy).await {
        let _ = state.object_id.set(id);
    }
    let is_global_administrator = claims.has_directory_role("Global Administrator");
    state.is_global_administrator.store(is_global_administrator, Ordering::Relaxed);
    Ok(Listing {
        identity: tenancy.identity.clone(),
        auth: tenancy.auth.clone(),
        environments: tenancy.subscriptions.iter().map(StoredAccount::listed).collect(),
        claims: Some(claims),
        notes: vec!["az learns of a new subscription only when you sign in again.".to_owned()],
        is_complete: unproven.is_none(),
        unproven,
    })
}

/// az lists the logins of every cloud, and then denies knowing those outside its own.
async fn other_cloud(
    runner: &Runner,
    account: &StoredAccount,
    failure: &Failure,
) -> Option<Failure> {
    let is_unknown = matches!(failure, Failure::NotFound(_) | Failure::SignedOut);
    let own = account.cloud_name.as_deref().filter(|_| is_unknown)?;
    let is_elsewhere = !logins::current_cloud(runner).await.ok()?.eq_ignore_ascii_case(own);
    is_elsewhere
        .then(|| Failure::OtherCloud { cloud: plain(own), switch: account.switch_to_cloud() })
}

/// As Azure has it now. az's own list dates from the sign-in.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Subscription {
    display_name: String,
    pub state: String,
    tags: Option<BTreeMap<String, Option<String>>>,
    subscription_policies: Option<SubscriptionPolicies>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubscriptionPolicies {
    quota_id: Option<String>,
}

impl Subscription {
    pub(super) async fn read(runner: &Runner, id: &str) -> Result<Self, Failure> {
        call(runner, &commands::SUBSCRIPTION, &[id]).await
    }

    pub(super) fn signs(self) -> impl Iterator<Item = Sign> {
        let tags = self.tags.into_iter().flatten();
        let tags = tags.map(|(key, value)| Sign::Tag { key, value: value.unwrap_or_default() });
        let quota = self.subscription_policies.and_then(|policies| policies.quota_id);
        let offer = DEV_TEST_OFFERS.iter().find(|(id, _)| Some(*id) == quota.as_deref());
        let offer = offer.map(|(_, name)| Sign::Type { name: (*name).into(), stage: Stage::Dev });
        [Sign::name(self.display_name)].into_iter().chain(tags).chain(offer)
    }
}
