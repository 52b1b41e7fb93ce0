//! Step two: who a login is, and the one account that it reaches.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::join;
use remit_model::{Sign, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::commands;
use super::identity::AwsIdentity;
use super::policies::PolicyFetcher;
use super::roles::AwsRoleReader;
use crate::probes::{EnvironmentLister, ListedEnvironment, Listing};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct CallerIdentity {
    account: String,
    arn: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct AccountInformation {
    account_id: String,
    account_name: String,
}

pub(super) struct AwsLogin(pub Arc<PolicyFetcher>);

#[async_trait]
impl EnvironmentLister for AwsLogin {
    async fn list(&self) -> Result<Listing, Failure> {
        let caller = &self.0.caller;
        let identify = |it: CallerIdentity| AwsIdentity::new(&it.account, &it.arn);
        let identity = caller.call_and(&commands::CALLER, &[], "", identify).await?;

        let own_name = |it: AccountInformation| {
            (it.account_id == identity.account).then(|| plain(&it.account_name))
        };
        let (aliases, account_name) = join(
            caller.call::<Vec<String>>(&commands::ALIASES, &[], "/AccountAliases"),
            caller.call_and(&commands::ACCOUNT, &[], "", own_name),
        )
        .await;
        // Some accounts are named by their owner's address, and the file records no people.
        let account_name = account_name.ok().filter(|name| !name.is_empty() && !name.contains('@'));

        let mut notes = Vec::new();
        let mut signs = Vec::new();
        let mut name = account_name.clone().unwrap_or_else(|| identity.account.clone());
        match aliases {
            Ok(aliases) => {
                let aliases = aliases.iter().map(|alias| plain(alias));
                for text in aliases.filter(|alias| !alias.is_empty()) {
                    name = text.clone();
                    signs.push(Sign::Name { what: "The account’s alias", text });
                }
            }
            // Power users may read the name, but not the alias.
            Err(failure) if failure.is_refusal() && account_name.is_some() => {}
            Err(failure) => {
                notes.push(failure.note("The account’s alias"));
                signs.push(Sign::Unread("the account’s alias"));
            }
        }
        if let Some(text) = account_name {
            signs.push(Sign::Name { what: "The account’s name", text });
        }
        match &caller.profile.argument {
            Some(profile) => signs.push(Sign::ProfileName(profile.clone())),
            None => notes.push("An agent started elsewhere may not have these keys.".to_owned()),
        }
        let account = ListedEnvironment {
            id: identity.account.clone(),
            name,
            active: caller.profile.is_active,
            remark: (identity.partition != "aws").then(|| identity.partition.clone()),
            signs,
            url: None,
        };
        Ok(Listing {
            identity: identity.describe(),
            auth: identity.auth(),
            environments: vec![account],
            claims: None,
            notes,
            unproven: None,
            is_complete: true,
            role_reader: Arc::new(AwsRoleReader { fetcher: Arc::clone(&self.0), identity }),
        })
    }
}
