//! Power Platform, through pac. An environment is a Dataverse environment.

mod calls;
mod catalogue;
mod commands;
mod environments;
mod guard;
mod install;
mod profiles;
mod roles;
pub(crate) mod tables;
mod text;
mod token;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use tokio::sync::OnceCell;

use super::{Claims, Cli, Grants, Listed, Listing, Login, Probe};
use crate::process::{Failure, Output, Runner, Shape};
use calls::{call, is_final, is_unexplained};
use environments::Row;
use profiles::{Details, Profile};

const SIGN_IN: &str = "pac auth create";

pub(super) static CLI: Cli = Cli {
    platform: catalogue::PLATFORM,
    program: &commands::PROGRAM,
    product: "Power Platform CLI",
    install_url: "https://learn.microsoft.com/power-platform/developer/cli/introduction",
    sign_in: SIGN_IN,
    tick_all_up_to: 10,
    judges_secrets: false,
    caution: Some(
        "Connecting to an environment can add you to it, and to its teams, as a user. Remit connects only to the environments that you tick.",
    ),
    extra: Some(token::READ_CACHE),
    guard: &guard::READER,
    open: |runner, _| {
        let token_cache = token::cache_file(&runner.variables());
        Box::new(PowerPlatform::new(runner, token_cache))
    },
};

struct PowerPlatform {
    runner: Arc<Runner>,
    token_cache: Option<PathBuf>,
    active: OnceLock<(Profile, Details)>,
    /// Set if this pac knows `env` only by its older name.
    older_group: OnceLock<&'static str>,
    active_after_ticks: OnceCell<Result<(), Failure>>,
}

impl PowerPlatform {
    fn new(runner: Arc<Runner>, token_cache: Option<PathBuf>) -> Self {
        Self {
            runner,
            token_cache,
            active: OnceLock::new(),
            older_group: OnceLock::new(),
            active_after_ticks: OnceCell::new(),
        }
    }

    fn active(&self) -> Result<&(Profile, Details), Failure> {
        self.active.get().ok_or(Failure::SignedOut)
    }

    async fn profiles(&self) -> Result<Vec<Profile>, Failure> {
        call(&self.runner, &commands::PROFILES, &[], |output| profiles::parse(&output.stdout)).await
    }

    /// No command can name a profile, and while the user chose, something may have switched it.
    async fn ensure_still_active(&self) -> Result<(), Failure> {
        let (picked, _) = self.active()?;
        let profiles = self.profiles().await?;
        let is_active = profiles::active(&profiles).is_some_and(|now| now.is_same_as(picked));
        is_active.then_some(()).ok_or(Failure::Switched)
    }

    /// A listing, unless pac opens it by saying that it has connected as somebody else.
    async fn list(
        &self,
        shape: &'static Shape,
        values: &[&str],
        read: impl Fn(&Output) -> Option<Vec<Row>>,
    ) -> Result<Vec<Row>, Failure> {
        let user = &self.active()?.0.user;
        let checked = |output: &Output| {
            let greeting = text::lines(&output.stdout)
                .find(|line| !line.is_empty())
                .filter(|line| !line.contains('{') && !line.contains("://"));
            Some((read(output)?, text::names_a_stranger(&Vec::from_iter(greeting), user)))
        };
        match call(&self.runner, shape, values, checked).await? {
            (_, true) => Err(Failure::Switched),
            (rows, false) => Ok(rows),
        }
    }

    /// A rejection cannot be recognised in every language, so any unexplained one tries the next form.
    async fn own_environments(&self) -> Result<Vec<Row>, Failure> {
        let as_text = async |group| {
            let shape = &commands::ENVIRONMENTS_AS_TEXT;
            self.list(shape, &[group], environments::from_text).await
        };
        let mut rows = self.list(&commands::ENVIRONMENTS, &[], environments::from_json).await;
        if rows.as_ref().is_err_and(is_unexplained) {
            rows = as_text("env").await;
        }
        if rows.as_ref().is_err_and(is_unexplained) {
            let older = as_text("org").await;
            if !older.as_ref().is_err_and(is_unexplained) {
                let _ = self.older_group.set("org");
                rows = older;
            }
        }
        rows
    }

    async fn administered_environments(&self) -> Result<Vec<Row>, Failure> {
        let list = async |shape, read: fn(&Output) -> Option<Vec<Row>>| {
            let read = |output: &Output| read(output).or(environments::nothing_listed(output));
            self.list(shape, &[], read).await
        };
        match list(&commands::TYPES, environments::from_json).await {
            Err(failure) if is_unexplained(&failure) => {
                list(&commands::TYPES_AS_TEXT, environments::from_text).await
            }
            rows => rows,
        }
    }

    async fn claims(&self, profile: &Profile, details: &Details) -> Claims {
        let cache = self.token_cache.as_ref().filter(|_| self.runner.may(token::READ_CACHE.id));
        let cached = || token::from_cache(&self.runner, cache?, &profile.user, details);
        token::from_command(&self.runner).await.or_else(cached).unwrap_or(Claims {
            rows: Vec::new(),
            note: match cache {
                Some(_) => "pac printed no token, and its cache has no readable one for this login, so there are no claims to show.",
                None => "pac printed no token, so there are no claims to show. Older versions cannot print one.",
            },
        })
    }
}

#[async_trait]
impl Probe for PowerPlatform {
    async fn logins(&self) -> Result<Vec<Login>, Failure> {
        let profiles = self.profiles().await?;
        let mut logins = Vec::new();
        let active = profiles::active(&profiles);
        if let Some(profile) = active {
            let read = |output: &Output| Details::parse(&output.stdout);
            let details = match call(&self.runner, &commands::ACTIVE_PROFILE, &[], read).await {
                Err(failure @ (Failure::TimedOut(_) | Failure::Cancelled)) => return Err(failure),
                // If the login is dead, the listing will say so.
                details => details.unwrap_or_default(),
            };
            logins.push(profile.login(&details));
            let _ = self.active.set((profile.clone(), details));
        }
        let others = profiles.iter().filter(|it| !active.is_some_and(|used| used.is_same_as(it)));
        logins.extend(others.map(Profile::not_probed));
        Ok(logins)
    }

    /// Neither listing connects to an environment.
    async fn environments(&self, _: &Login) -> Result<Listing, Failure> {
        let (profile, details) = self.active()?;
        self.ensure_still_active().await?;
        let mut notes = Vec::new();
        let (own, unlisted) = match self.own_environments().await {
            Ok(rows) => (rows, None),
            Err(failure) if failure == Failure::Switched || is_final(&failure) => {
                return Err(failure);
            }
            Err(failure) => (Vec::from_iter(Row::of_profile(profile, details)), Some(failure)),
        };
        let mut is_complete = unlisted.is_none();
        let administered = match self.administered_environments().await {
            Ok(rows) => rows,
            Err(failure)
                if failure == Failure::Switched || (is_final(&failure) && unlisted.is_some()) =>
            {
                return Err(failure);
            }
            Err(failure) => {
                is_complete &= failure.is_refusal();
                notes.push(failure.note("The environments’ types"));
                Vec::new()
            }
        };

        // An empty `admin list` prints nothing at all, which proves nothing either.
        let mut unproven = None;
        match unlisted {
            Some(failure) if !profile.is_application() => {
                notes.push(failure.note("The list of this user’s environments"));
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
            environments: environments::merge(&own, &administered, profile),
            claims: Some(self.claims(profile, details).await),
            notes,
            unproven,
            is_complete,
        })
    }

    async fn roles(&self, _: &Login, environment: &Listed) -> Grants {
        let checked = self.active_after_ticks.get_or_init(|| self.ensure_still_active()).await;
        let profile = match checked.clone().and(self.active()) {
            Ok((profile, _)) => profile,
            Err(failure) => {
                return Grants { notes: vec![failure.note("Its roles")], ..Grants::default() };
            }
        };
        let inspection = roles::Inspection {
            runner: &self.runner,
            group: self.older_group.get().unwrap_or(&"env"),
            name: &environment.name,
            url: environment.url.as_deref().unwrap_or_default(),
            user: &profile.user,
        };
        inspection.grants().await
    }

    fn reading_roles_has_side_effects(&self) -> bool {
        true
    }
}

const ONLY_THE_PROFILES: &str = "pac lists no environments for this application, so Remit knows only the one that its profile names, if any.";

#[cfg(test)]
mod tests;
