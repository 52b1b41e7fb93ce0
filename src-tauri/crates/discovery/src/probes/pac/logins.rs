//! Step one: pac's profiles.

use remit_process::{Failure, Output};

use super::active::ActiveProfile;
use super::calls::call;
use super::profiles::{self, ProfileDetails};
use super::settings::ProfileFile;
use super::{PacLogin, PowerPlatform, commands};
use crate::probes::Login;

pub(super) async fn find(probe: &PowerPlatform) -> Result<Vec<Login>, Failure> {
    let runner = &*probe.runner;
    // Read first, so that a switch during the next two calls shows as a change.
    let file = ProfileFile::read(runner.variables());
    let profiles = profiles::list(runner).await?;
    let active = profiles::active(&profiles);
    let others = profiles.iter().filter(|it| !active.is_some_and(|used| used.is_same_as(it)));
    let mut logins: Vec<Login> = others.map(|it| it.not_probed(file.tenant_of(it))).collect();
    let Some(profile) = active else { return Ok(logins) };

    let read = |output: &Output| ProfileDetails::parse(&output.stdout);
    let details = match call(runner, &commands::ACTIVE_PROFILE, &[], read).await {
        Ok(details) => details,
        Err(failure @ (Failure::TimedOut(_) | Failure::Cancelled)) => return Err(failure),
        // An expired login must keep its name. The listing will say what is wrong with it.
        Err(_) => {
            ProfileDetails { tenant: file.tenant_of_active(profile), ..ProfileDetails::default() }
        }
    };
    logins.insert(0, profile.login(&details));
    let _ = probe.state.set(PacLogin {
        active: ActiveProfile::new(profile, &details, file),
        details,
        older_group: Default::default(),
        is_tenant_admin: Default::default(),
    });
    Ok(logins)
}
