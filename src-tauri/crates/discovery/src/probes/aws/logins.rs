//! Step one: a login for each profile.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use remit_process::Failure;

use super::calls::{Freshness, ProfileCaller};
use super::settings::Settings;
use super::{Aws, AwsLogin, profiles};
use crate::probes::Login;

pub(super) async fn find(probe: &Aws) -> Result<Vec<Login>, Failure> {
    let profiles = profiles::list(&Settings(probe.runner.variables()))?;
    if profiles.is_empty() {
        return Err(Failure::SignedOut);
    }
    let logins = profiles.iter().map(|profile| profile.login.clone()).collect();
    let mut sessions = HashMap::<String, Arc<Freshness>>::new();
    for profile in profiles.into_iter().filter(|profile| profile.login.unusable.is_none()) {
        let login = profile.login.clone();
        let freshness = Arc::clone(sessions.entry(profile.session.clone()).or_default());
        let caller = ProfileCaller { runner: Arc::clone(&probe.runner), profile, freshness };
        probe.by_login.insert(&login, AwsLogin { caller, identity: OnceLock::new() });
    }
    Ok(logins)
}
