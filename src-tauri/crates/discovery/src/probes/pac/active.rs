//! Whether the picked profile is still the active one.
//!
//! No command can name a profile, and anything on this computer may switch it. `auth list` tells,
//! but takes seconds, so it runs only where there is reason to doubt.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use remit_model::lock;
use remit_process::{Failure, Runner};
use tokio::time::Instant;

use super::profiles::{self, Details, Profile};
use super::settings::ProfileFile;

/// A longer gap between two calls means that Remit waited for the user.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Active {
    pub profile: Profile,
    /// As it was at first, if it agreed with pac's own answers.
    file: Option<ProfileFile>,
    last_answer: Mutex<Instant>,
    is_switched: AtomicBool,
}

impl Active {
    pub(super) fn new(profile: &Profile, details: &Details, file: ProfileFile) -> Self {
        let agrees = details.tenant.is_some() && file.tenant_of_active(profile) == details.tenant;
        Self {
            profile: profile.clone(),
            file: agrees.then_some(file),
            last_answer: Mutex::new(Instant::now()),
            is_switched: AtomicBool::new(false),
        }
    }

    /// Asks pac if its file of profiles has changed or, without that file, after a pause.
    pub(super) async fn check(&self, runner: &Runner) -> Result<(), Failure> {
        if self.is_switched.load(Ordering::Relaxed) {
            return Err(Failure::Switched);
        }
        let is_in_doubt = match &self.file {
            Some(file) => !file.has_same_active(&ProfileFile::read(runner.variables())),
            None => lock(&self.last_answer).elapsed() > PAUSE,
        };
        if is_in_doubt { self.ask_pac(runner).await } else { Ok(()) }
    }

    pub(super) async fn ask_pac(&self, runner: &Runner) -> Result<(), Failure> {
        let profiles = profiles::list(runner).await?;
        if !profiles::active(&profiles).is_some_and(|now| now.is_same_as(&self.profile)) {
            return Err(self.switched());
        }
        self.answered();
        Ok(())
    }

    pub(super) fn answered(&self) {
        *lock(&self.last_answer) = Instant::now();
    }

    /// Nothing more is asked afterwards.
    pub(super) fn switched(&self) -> Failure {
        self.is_switched.store(true, Ordering::Relaxed);
        Failure::Switched
    }
}
