//! Step one: a login for each profile.

use std::collections::HashMap;
use std::sync::Arc;

use remit_process::{Failure, Runner};

use super::calls::{Freshness, ProfileCaller};
use super::environments::AwsLogin;
use super::policies::PolicyFetcher;
use super::profiles;
use super::settings::AwsSettings;
use crate::probes::Login;

pub(super) async fn find(runner: Arc<Runner>) -> Result<Vec<Login>, Failure> {
    let managed_policies = Arc::default();
    let mut sessions = HashMap::<String, Arc<Freshness>>::new();
    let mut logins = Vec::new();
    for profile in profiles::list(&AwsSettings(runner.variables()))? {
        let login = profile.login.clone();
        let freshness = Arc::clone(sessions.entry(profile.session.clone()).or_default());
        let caller = ProfileCaller { runner: Arc::clone(&runner), profile, freshness };
        let fetcher = PolicyFetcher { caller, managed_policies: Arc::clone(&managed_policies) };
        logins.push(login.listed_by(AwsLogin(Arc::new(fetcher))));
    }
    if logins.is_empty() { Err(Failure::SignedOut) } else { Ok(logins) }
}
