//! AWS, through aws. A login is a profile, and its one environment is its account.

mod calls;
mod catalogue;
mod commands;
mod document;
mod guard;
mod identity;
pub(super) mod ini;
mod level;
mod policies;
mod profiles;
mod roles;
mod settings;
mod simulation;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use async_trait::async_trait;
use serde::Deserialize;

use super::{Cli, Grants, Listed, Listing, Login, Probe};
use crate::lock;
use crate::posture::{Sign, plain};
use crate::process::{Failure, Runner};
use calls::{Caller, Freshness};
use identity::Identity;
use policies::{Library, Walk};
use settings::Settings;

pub(super) static CLI: Cli = Cli {
    platform: catalogue::PLATFORM,
    program: &commands::PROGRAM,
    product: "AWS CLI",
    install_url: "https://aws.amazon.com/cli/",
    sign_in: "aws configure sso",
    tick_all_up_to: 10,
    judges_secrets: true,
    caution: Some(
        "Remit reads aws’s config and credentials files to list your profiles, and keeps no key from them.",
    ),
    extra: None,
    guard: &guard::READER,
    open: |runner, _| {
        let settings = Settings::of(runner.variables());
        Box::new(Aws::new(runner, settings))
    },
};

struct Aws {
    runner: Arc<Runner>,
    settings: Arc<Settings>,
    logins: Mutex<HashMap<String, Arc<Known>>>,
    library: Library,
}

/// What has been learned about one login.
struct Known {
    caller: Caller,
    identity: OnceLock<Identity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct CallerIdentity {
    account: String,
    arn: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Aliases {
    account_aliases: Vec<String>,
}

impl Aws {
    fn new(runner: Arc<Runner>, settings: Settings) -> Self {
        let settings = Arc::new(settings);
        Self { runner, settings, logins: Mutex::default(), library: Library::default() }
    }

    fn known(&self, login: &Login) -> Result<Arc<Known>, Failure> {
        lock(&self.logins).get(&login.name).cloned().ok_or(Failure::SignedOut)
    }
}

#[async_trait]
impl Probe for Aws {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        let profiles = profiles::find(&self.settings)?;
        if profiles.is_empty() {
            return Err(Failure::SignedOut);
        }
        let logins = profiles.iter().map(|profile| profile.login.clone()).collect();
        let mut sessions = HashMap::<String, Arc<Freshness>>::new();
        let usable = profiles.into_iter().filter(|profile| profile.login.unusable.is_none());
        let known = usable.map(|profile| {
            let name = profile.login.name.clone();
            let caller = Caller {
                runner: Arc::clone(&self.runner),
                settings: Arc::clone(&self.settings),
                freshness: Arc::clone(sessions.entry(profile.session.clone()).or_default()),
                profile,
            };
            (name, Arc::new(Known { caller, identity: OnceLock::new() }))
        });
        *lock(&self.logins) = known.collect();
        Ok(logins)
    }

    async fn environments(&self, login: &Login) -> Result<Listing, Failure> {
        let known = self.known(login)?;
        let caller = &known.caller;
        let identify = |it: CallerIdentity| Identity::new(&it.account, &it.arn);
        let identity = caller.call_and(&commands::CALLER, &[], identify).await?;
        let _ = known.identity.set(identity.clone());

        let mut notes = Vec::new();
        let mut signs = Vec::new();
        let mut name = identity.account.clone();
        match caller.call::<Aliases>(&commands::ALIASES, &[]).await {
            Ok(Aliases { account_aliases }) => {
                let aliases = account_aliases.iter().map(|alias| plain(alias));
                for text in aliases.filter(|alias| !alias.is_empty()) {
                    name = text.clone();
                    signs.push(Sign::Name { what: "The account’s alias", text });
                }
            }
            Err(failure) => {
                notes.push(failure.note("The account’s alias"));
                signs.push(Sign::Unread("the account’s alias"));
            }
        }
        match &caller.profile.argument {
            Some(profile) => signs.push(Sign::ProfileName(profile.clone())),
            None => notes.push("An agent started elsewhere may not have these keys.".to_owned()),
        }
        let account = Listed {
            id: identity.account.clone(),
            name,
            url: None,
            active: caller.profile.is_active,
            remark: (identity.partition != "aws").then(|| identity.partition.clone()),
            signs,
        };
        Ok(Listing {
            identity: identity.describe(),
            auth: identity.auth(),
            environments: vec![account],
            claims: None,
            notes,
            unproven: None,
            is_complete: true,
        })
    }

    async fn roles(&self, login: &Login, _: &Listed) -> Grants {
        let known = self.known(login).ok();
        let Some((known, identity)) = known.as_ref().and_then(|it| Some((it, it.identity.get()?)))
        else {
            return Grants {
                notes: vec![Failure::SignedOut.note("The login")],
                ..Grants::default()
            };
        };
        let walk = Walk { caller: &known.caller, library: &self.library };
        let mut grants = roles::grants(&walk, identity).await;
        if identity.partition != "aws" {
            grants.notes.push(format!("The account is in the {} partition.", identity.partition));
        }
        grants
    }
}

/// The first few, as in `a, b, c and 4 more`.
fn some_of(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> = items.iter().take(SHOWN).map(|item| plain(item.as_ref())).collect();
    match items.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests;
