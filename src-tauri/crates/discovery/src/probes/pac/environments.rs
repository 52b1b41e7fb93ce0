//! Step two: the environments of the active profile. Neither listing connects to one.

use std::sync::Arc;

use async_trait::async_trait;
use remit_process::{Failure, Output};

use super::active::ActiveProfile;
use super::calls::{is_final, is_unexplained};
use super::listings::{self, DataverseEnvironment};
use super::profiles::ProfileDetails;
use super::roles::PacRoleReader;
use super::{commands, token};
use crate::probes::{Claims, EnvironmentLister, Listing};

const ONLY_THE_PROFILES: &str = "pac lists no environments for this application, so Remit knows \
    only the one that its profile names, if any.";
/// Each can make itself System Administrator of an environment.
const TENANT_ADMINS: &[&str] =
    &["Global Administrator", "Power Platform Administrator", "Dynamics 365 Administrator"];

/// Only the active profile can be asked anything.
pub(super) struct PacLogin {
    pub active: Arc<ActiveProfile>,
    pub details: ProfileDetails,
}

#[async_trait]
impl EnvironmentLister for PacLogin {
    /// `env list` gives a user's own environments, and `admin list` those that the login administers,
    /// with their types. Either may be refused, and the other still counts. An application that can use
    /// neither gets only the environment that its profile names.
    async fn list(&self) -> Result<Listing, Failure> {
        let (profile, details) = (&self.active.profile, &self.details);
        let mut notes = Vec::new();
        let (group, own) = self.own().await;
        let (own, unlisted) = match own {
            Ok(listed) => (listed, None),
            Err(failure) if is_final(&failure) => return Err(failure),
            Err(failure) => {
                (Vec::from_iter(DataverseEnvironment::of_profile(profile, details)), Some(failure))
            }
        };
        let mut is_complete = unlisted.is_none();
        let administered = match self.administered().await {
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
        let claims = self.claims().await?;
        let is_tenant_admin = TENANT_ADMINS.iter().any(|role| claims.has_directory_role(role));
        let active = Arc::clone(&self.active);
        Ok(Listing {
            identity: profile.identity(),
            auth: profile.auth(),
            environments: listings::merge(&own, &administered, profile),
            claims: Some(claims),
            notes,
            unproven,
            is_complete,
            role_reader: Arc::new(PacRoleReader { active, group, is_tenant_admin }),
        })
    }
}

impl PacLogin {
    /// The token comes after the listings, and so also shows whose they were: a guest has the same
    /// name in every tenant.
    async fn claims(&self) -> Result<Claims, Failure> {
        let Self { active, details } = self;
        active.check().await?;
        let printed = token::from_command(&active.runner).await;
        let tenant = printed.as_ref().and_then(|claims| claims.value("tid"));
        if tenant.is_some() && tenant == details.tenant.as_deref() {
            active.answered();
        } else {
            active.ask_pac().await?;
        }
        Ok(token::claims(&active.runner, printed, &active.profile.user, details))
    }

    /// With this pac's name for the command: `env`, or the older `org`. A rejection cannot be
    /// recognised in every language, so any unexplained one tries the next form.
    async fn own(&self) -> (&'static str, Result<Vec<DataverseEnvironment>, Failure>) {
        let as_text = async |group| {
            self.active.call(&commands::ENVIRONMENTS_AS_TEXT, &[group], listings::from_text).await
        };
        let mut listed = self.active.call(&commands::ENVIRONMENTS, &[], listings::from_json).await;
        if listed.as_ref().is_err_and(is_unexplained) {
            listed = as_text("env").await;
        }
        if listed.as_ref().is_err_and(is_unexplained) {
            let older = as_text("org").await;
            if !older.as_ref().is_err_and(is_unexplained) {
                return ("org", older);
            }
        }
        ("env", listed)
    }

    async fn administered(&self) -> Result<Vec<DataverseEnvironment>, Failure> {
        let list = async |shape, read: fn(&Output) -> Option<Vec<DataverseEnvironment>>| {
            let read = |output: &Output| read(output).or(listings::nothing_listed(output));
            self.active.call(shape, &[], read).await
        };
        match list(&commands::TYPES, listings::from_json).await {
            Err(failure) if is_unexplained(&failure) => {
                list(&commands::TYPES_AS_TEXT, listings::from_text).await
            }
            listed => listed,
        }
    }
}
