//! Step two: the environments of the active profile. Neither listing connects to one.

use std::sync::atomic::Ordering;

use remit_process::{Failure, Output, Runner, Shape};

use super::calls::{is_final, is_unexplained};
use super::listings::{self, DataverseEnvironment};
use super::{PacLogin, PowerPlatform, commands, token};
use crate::probes::{Claims, Listing, Login};

const ONLY_THE_PROFILES: &str = "pac lists no environments for this application, so Remit knows \
    only the one that its profile names, if any.";
/// Each can make itself System Administrator of an environment.
const TENANT_ADMINS: &[&str] =
    &["Global Administrator", "Power Platform Administrator", "Dynamics 365 Administrator"];

/// `env list` gives a user's own environments, and `admin list` those that the login administers,
/// with their types. Either may be refused, and the other still counts. An application that can use
/// neither gets only the environment that its profile names.
pub(super) async fn list(probe: &PowerPlatform, _: &Login) -> Result<Listing, Failure> {
    let (runner, state) = (&*probe.runner, probe.state.get().ok_or(Failure::SignedOut)?);
    let (profile, details) = (&state.active.profile, &state.details);
    let lister = Lister { runner, state };
    let mut notes = Vec::new();
    let (own, unlisted) = match lister.own().await {
        Ok(listed) => (listed, None),
        Err(failure) if is_final(&failure) => return Err(failure),
        Err(failure) => {
            (Vec::from_iter(DataverseEnvironment::of_profile(profile, details)), Some(failure))
        }
    };
    let mut is_complete = unlisted.is_none();
    let administered = match lister.administered().await {
        Ok(listed) => listed,
        Err(failure)
            if failure == Failure::Switched || (is_final(&failure) && unlisted.is_some()) =>
        {
            return Err(failure);
        }
        Err(failure) => {
            is_complete &= failure.is_refusal();
            notes.push(failure.note_with_detail("The environments’ types"));
            Vec::new()
        }
    };

    // An empty `admin list` prints nothing at all, which proves nothing either.
    let mut unproven = None;
    match unlisted {
        Some(failure) if !profile.is_application() => {
            notes.push(failure.note_with_detail("The list of this user’s environments"));
            unproven = administered.is_empty().then_some(failure);
        }
        Some(failure) if administered.is_empty() => {
            notes.push(ONLY_THE_PROFILES.to_owned());
            unproven = Some(if own.is_empty() { failure } else { Failure::Untried });
        }
        _ => {}
    }
    if details.tenant.is_none() {
        notes.push("pac did not say which tenant this profile belongs to.".to_owned());
    }
    Ok(Listing {
        identity: profile.identity(),
        auth: profile.auth(),
        environments: listings::merge(&own, &administered, profile),
        claims: Some(claims(runner, state).await?),
        notes,
        unproven,
        is_complete,
    })
}

/// The token comes after the listings, and so also shows whose they were: a guest has the same
/// name in every tenant.
async fn claims(runner: &Runner, state: &PacLogin) -> Result<Claims, Failure> {
    let PacLogin { active, details, .. } = state;
    active.check(runner).await?;
    let printed = token::from_command(runner).await;
    let tenant = printed.as_ref().and_then(|claims| claims.value("tid"));
    if tenant.is_some() && tenant == details.tenant.as_deref() {
        active.answered();
    } else {
        active.ask_pac(runner).await?;
    }
    let claims = token::claims(runner, printed, &active.profile.user, details);
    let is_tenant_admin = TENANT_ADMINS.iter().any(|role| claims.has_directory_role(role));
    state.is_tenant_admin.store(is_tenant_admin, Ordering::Relaxed);
    Ok(claims)
}

struct Lister<'a> {
    runner: &'a Runner,
    state: &'a PacLogin,
}

impl Lister<'_> {
    async fn list(
        &self,
        shape: &'static Shape,
        values: &[&str],
        read: impl Fn(&Output) -> Option<Vec<DataverseEnvironment>>,
    ) -> Result<Vec<DataverseEnvironment>, Failure> {
        self.state.active.call(self.runner, shape, values, read).await
    }

    /// A rejection cannot be recognised in every language, so any unexplained one tries the next form.
    async fn own(&self) -> Result<Vec<DataverseEnvironment>, Failure> {
        let as_text = async |group| {
            let shape = &commands::ENVIRONMENTS_AS_TEXT;
            self.list(shape, &[group], listings::from_text).await
        };
        let mut listed = self.list(&commands::ENVIRONMENTS, &[], listings::from_json).await;
        if listed.as_ref().is_err_and(is_unexplained) {
            listed = as_text("env").await;
        }
        if listed.as_ref().is_err_and(is_unexplained) {
            let older = as_text("org").await;
            if !older.as_ref().is_err_and(is_unexplained) {
                let _ = self.state.older_group.set("org");
                listed = older;
            }
        }
        listed
    }

    async fn administered(&self) -> Result<Vec<DataverseEnvironment>, Failure> {
        let list = async |shape, read: fn(&Output) -> Option<Vec<DataverseEnvironment>>| {
            let read = |output: &Output| read(output).or(listings::nothing_listed(output));
            self.list(shape, &[], read).await
        };
        match list(&commands::TYPES, listings::from_json).await {
            Err(failure) if is_unexplained(&failure) => {
                list(&commands::TYPES_AS_TEXT, listings::from_text).await
            }
            listed => listed,
        }
    }
}
