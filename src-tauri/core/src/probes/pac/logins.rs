//! Step one: pac's profiles, and whether the picked one is still active.

use super::calls::call;
use super::profiles::{self, Details, Profile};
use super::{Known, PowerPlatform, commands};
use crate::probes::Login;
use crate::process::{Failure, Output, Runner};

pub(super) async fn find(probe: &PowerPlatform) -> Result<Vec<Login>, Failure> {
    let profiles = stored(&probe.runner).await?;
    let mut logins = Vec::new();
    let active = profiles::active(&profiles);
    if let Some(profile) = active {
        let read = |output: &Output| Details::parse(&output.stdout);
        let details = match call(&probe.runner, &commands::ACTIVE_PROFILE, &[], read).await {
            Err(failure @ (Failure::TimedOut(_) | Failure::Cancelled)) => return Err(failure),
            // If the login is dead, the listing will say so.
            details => details.unwrap_or_default(),
        };
        logins.push(profile.login(&details));
        let _ = probe.known.set(Known {
            profile: profile.clone(),
            details,
            older_group: Default::default(),
            active_after_ticks: Default::default(),
        });
    }
    let others = profiles.iter().filter(|it| !active.is_some_and(|used| used.is_same_as(it)));
    logins.extend(others.map(Profile::not_probed));
    Ok(logins)
}

/// No command can name a profile, and while the user chose, something may have switched it.
pub(super) async fn ensure_active(runner: &Runner, picked: &Profile) -> Result<(), Failure> {
    let profiles = stored(runner).await?;
    let is_active = profiles::active(&profiles).is_some_and(|now| now.is_same_as(picked));
    is_active.then_some(()).ok_or(Failure::Switched)
}

async fn stored(runner: &Runner) -> Result<Vec<Profile>, Failure> {
    call(runner, &commands::PROFILES, &[], |output| profiles::parse(&output.stdout)).await
}
