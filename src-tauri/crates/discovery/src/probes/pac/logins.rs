//! Step one: pac's profiles.

use std::sync::Arc;

use remit_process::{Failure, Output, Runner};

use super::active::ActiveProfile;
use super::calls::call;
use super::commands;
use super::environments::PacLogin;
use super::profiles::{self, ProfileDetails};
use super::settings::ProfileFile;
use crate::probes::Login;

pub(super) async fn find(runner: Arc<Runner>) -> Result<Vec<Login>, Failure> {
    // Read first, so that a switch during the next two calls shows as a change.
    let file = ProfileFile::read(runner.variables());
    let profiles = profiles::list(&runner).await?;
    let active = profiles::active(&profiles);
    let others = profiles.iter().filter(|it| !active.is_some_and(|used| used.is_same_as(it)));
    let mut logins: Vec<Login> = others.map(|it| it.not_probed(file.tenant_of(it))).collect();
    let Some(profile) = active else { return Ok(logins) };

    let read = |output: &Output| ProfileDetails::parse(&output.stdout);
    let details = match call(&runner, &commands::ACTIVE_PROFILE, &[], read).await {
        Ok(details) => details,
        Err(failure @ (Failure::TimedOut(_) | Failure::Cancelled)) => return Err(failure),
        // An expired login must keep its name. The listing will say what is wrong with it.
        Err(_) => {
            ProfileDetails { tenant: file.tenant_of_active(profile), ..ProfileDetails::default() }
        }
    };
    let active = Arc::new(ActiveProfile::new(runner, profile, &details, file));
    logins.insert(0, profile.login(&details).listed_by(PacLogin { active, details }));
    Ok(logins)
}
