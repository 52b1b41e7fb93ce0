//! Azure, through az. An environment is a subscription.

mod accounts;
mod calls;
mod catalogue;
mod commands;
mod definitions;
mod denials;
mod guard;
mod permissions;
mod roles;
mod scope;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

use async_trait::async_trait;
use serde::Deserialize;

use super::{Claims, Cli, Grants, Listed, Listing, Login, Probe};
use crate::lock;
use crate::posture::{Access, Reach, Sign, plain};
use crate::process::{Failure, Runner, is_guid};
use accounts::{Account, Tenancy};
use calls::call;
use definitions::Definitions;

pub(super) static CLI: Cli = Cli {
    platform: catalogue::PLATFORM,
    program: &commands::PROGRAM,
    product: "Azure CLI",
    install_url: "https://learn.microsoft.com/cli/azure/install-azure-cli",
    sign_in: "az login",
    tick_all_up_to: 10,
    judges_secrets: true,
    caution: None,
    extra: None,
    guard: &guard::READER,
    open: |runner, _| {
        Box::new(Azure { runner, logins: Mutex::default(), token_cache: Default::default() })
    },
};

/// A subscription may have been withdrawn since the login, so a refusal tries the next.
const SUBSCRIPTIONS_TO_TRY: usize = 3;

struct Azure {
    /// Held while az may rewrite its token cache, which parallel calls can corrupt.
    token_cache: tokio::sync::Mutex<()>,
    runner: Arc<Runner>,
    logins: Mutex<HashMap<String, Arc<Known>>>,
}

/// What has been learned about one login.
struct Known {
    tenancy: Tenancy,
    object_id: OnceLock<String>,
    definitions: Definitions,
}

/// ARM's envelope around most things.
#[derive(Deserialize)]
struct Resource<T> {
    properties: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subscription {
    display_name: String,
    state: String,
    tags: Option<BTreeMap<String, Option<String>>>,
}

impl Azure {
    fn known(&self, login: &Login) -> Result<Arc<Known>, Failure> {
        lock(&self.logins).get(&login.name).cloned().ok_or(Failure::SignedOut)
    }

    async fn claims(&self, subscription: &str) -> Result<Claims, Failure> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Answer {
            access_token: String,
        }
        let answer: Answer = call(&self.runner, &commands::TOKEN, &[subscription]).await?;
        Ok(Claims::of(&self.runner.keep_token(answer.access_token)))
    }

    /// The one that az is set to.
    async fn cloud(&self) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct Cloud {
            name: String,
        }
        Ok(call::<Cloud>(&self.runner, &commands::CLOUD, &[]).await?.name)
    }

    /// az lists the logins of every cloud, and then denies knowing those outside its own.
    async fn other_cloud(&self, account: &Account, failure: &Failure) -> Option<Failure> {
        let is_unknown = matches!(failure, Failure::NotFound(_) | Failure::SignedOut);
        let own = account.cloud_name.as_deref().filter(|_| is_unknown)?;
        (!self.cloud().await.ok()?.eq_ignore_ascii_case(own)).then(|| Failure::OtherCloud {
            cloud: crate::posture::plain(own),
            switch: account.switch_to_cloud(),
        })
    }

    async fn object_id(&self, claims: &Claims, tenancy: &Tenancy) -> Option<String> {
        #[derive(Deserialize)]
        struct User {
            id: String,
        }
        let id = match claims.value("oid") {
            Some(id) => id.to_owned(),
            None if tenancy.is_default_user => {
                call::<User>(&self.runner, &commands::SIGNED_IN_USER, &[]).await.ok()?.id
            }
            None => return None,
        };
        is_guid(&id).then_some(id)
    }

    async fn subscription(&self, id: &str) -> Result<Subscription, Failure> {
        call(&self.runner, &commands::SUBSCRIPTION, &[id]).await
    }
}

#[async_trait]
impl Probe for Azure {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        let accounts: Vec<Account> = call(&self.runner, &commands::ACCOUNTS, &[]).await?;
        let clouds: HashSet<_> = accounts.iter().map(|account| &account.cloud_name).collect();
        let cloud = match clouds.len() {
            0 => return Err(Failure::SignedOut),
            1 => None,
            _ => Some(self.cloud().await?),
        };
        let tenancies = accounts::tenancies(accounts, cloud.as_deref());
        let logins = tenancies.iter().map(|tenancy| tenancy.login.clone()).collect();
        let known = tenancies.into_iter().map(|tenancy| {
            let name = tenancy.login.name.clone();
            (
                name,
                Arc::new(Known {
                    tenancy,
                    object_id: OnceLock::new(),
                    definitions: Definitions::default(),
                }),
            )
        });
        *lock(&self.logins) = known.collect();
        Ok(logins)
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        let known = self.known(login)?;
        let tenancy = &known.tenancy;
        let mut callable: Vec<&Account> = tenancy.callable().collect();
        callable.sort_by_key(|account| (!account.is_enabled(), !account.is_default));
        let first = callable.first().ok_or(Failure::SignedOut)?;

        let _alone = self.token_cache.lock().await;
        let claims = match self.claims(&first.id).await {
            Ok(claims) => claims,
            Err(failure) => return Err(self.other_cloud(first, &failure).await.unwrap_or(failure)),
        };
        // az answers the above from its cache. Only ARM can say that the login is alive.
        let mut unproven = None;
        for account in callable.iter().take(SUBSCRIPTIONS_TO_TRY) {
            unproven = self.subscription(&account.id).await.err();
            match unproven {
                None => break,
                Some(failure) if !failure.is_refusal() => return Err(failure),
                Some(_) => {}
            }
        }
        if let Some(id) = self.object_id(&claims, tenancy).await {
            let _ = known.object_id.set(id);
        }
        Ok(Listing {
            identity: tenancy.identity.clone(),
            auth: tenancy.auth.clone(),
            environments: tenancy.subscriptions.iter().map(Account::listed).collect(),
            claims: Some(claims),
            notes: vec!["az learns of a new subscription only when you sign in again.".to_owned()],
            is_complete: unproven.is_none(),
            unproven,
        })
    }

    async fn roles(&self, login: &Login, environment: &Listed) -> Grants {
        let unread = |note: String| Grants {
            notes: vec![note],
            signs: vec![Sign::Unread("its tags")],
            ..Grants::default()
        };
        let known = match self.known(login) {
            Ok(known) if known.tenancy.contested.contains(&environment.id) => {
                return unread(CONTESTED.to_owned());
            }
            Ok(known) => known,
            Err(failure) => return unread(failure.note("The login")),
        };
        let live = match self.subscription(&environment.id).await {
            Err(failure) if !failure.is_refusal() => {
                return unread(failure.note("The subscription"));
            }
            live => live,
        };
        let inspection = roles::Inspection {
            runner: &self.runner,
            definitions: &known.definitions,
            subscription: &environment.id,
            identity: known.object_id.get().map(String::as_str),
        };
        let mut grants = inspection.grants().await;
        let local = known.tenancy.subscriptions.iter().find(|it| it.id == environment.id);
        if local.is_some_and(Account::is_delegated) {
            grants.notes.push(
                "It is delegated through Azure Lighthouse, whose roles Azure does not list."
                    .to_owned(),
            );
        }
        match live {
            Ok(live) => live.apply_to(&mut grants),
            Err(failure) => {
                grants.notes.push(failure.note("The subscription’s state and tags"));
                grants.signs.push(Sign::Unread("its tags"));
                if let Some(state) = local.and_then(|account| account.state.as_deref()) {
                    cap_by_state(state, &mut grants);
                }
            }
        }
        grants
    }
}

const CONTESTED: &str = "az lists this subscription under more than one login and cannot be told which to use, so it was not checked.";

impl Subscription {
    fn apply_to(self, grants: &mut Grants) {
        grants.signs.push(Sign::name(self.display_name));
        let tags = self.tags.into_iter().flatten();
        grants
            .signs
            .extend(tags.map(|(key, value)| Sign::Tag { key, value: value.unwrap_or_default() }));
        cap_by_state(&self.state, grants);
    }
}

fn cap_by_state(state: &str, grants: &mut Grants) {
    // In every other state Azure refuses to create, change or run anything.
    if ["Enabled", "PastDue"].contains(&state) {
        return;
    }
    let state = plain(state).to_lowercase();
    grants.notes.push(format!(
        "The subscription is {state}, so nothing can be created or changed, whatever the roles say."
    ));
    grants.reach = Reach {
        access: grants.reach.access.min(Access::Read),
        certainty: grants.reach.certainty,
        ..Reach::default()
    };
}

#[cfg(test)]
mod tests;
