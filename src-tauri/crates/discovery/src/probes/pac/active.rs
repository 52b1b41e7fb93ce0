//! Whether the picked profile is still the active one.
//!
//! No command can name a profile, and anything on this computer may switch it. `auth list` tells,
//! but takes seconds, so it runs only where there is reason to doubt.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use remit_model::lock;
use remit_process::{Failure, Output, Runner, Shape};
use tokio::time::Instant;

use super::calls::{PAUSES_WHEN_THROTTLED, understand};
use super::profiles::{self, PacProfile, ProfileDetails};
use super::settings::ProfileFile;
use super::text;

/// A longer gap between two calls means that Remit waited for the user.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) struct ActiveProfile {
    pub runner: Arc<Runner>,
    pub profile: PacProfile,
    /// pac's file of profiles as it was at first, if it agreed with pac's own output.
    file: Option<ProfileFile>,
    last_answer: Mutex<Instant>,
    is_switched: AtomicBool,
}

impl ActiveProfile {
    pub(super) fn new(
        runner: Arc<Runner>,
        profile: &PacProfile,
        details: &ProfileDetails,
        file: ProfileFile,
    ) -> Self {
        let agrees = details.tenant.is_some() && file.tenant_of_active(profile) == details.tenant;
        Self {
            runner,
            profile: profile.clone(),
            file: agrees.then_some(file),
            last_answer: Mutex::new(Instant::now()),
            is_switched: AtomicBool::new(false),
        }
    }

    /// Makes a call that reaches Microsoft, but only while the picked profile is active. Its output
    /// is dropped if pac says that it has connected as somebody else.
    pub(super) async fn call<T>(
        &self,
        shape: &'static Shape,
        values: &[&str],
        read: impl Fn(&Output) -> Option<T>,
    ) -> Result<T, Failure> {
        self.check().await?;
        let understand = |output: Output| {
            if text::greets_a_stranger(&output.stdout, &self.profile.user) {
                return Err(self.switched());
            }
            understand(&self.runner, shape, &output, &read)
        };
        let result =
            self.runner.run_with_retries(shape, values, PAUSES_WHEN_THROTTLED, understand).await;
        self.answered();
        result
    }

    /// Asks pac if its file of profiles has changed or, without that file, after a pause.
    pub(super) async fn check(&self) -> Result<(), Failure> {
        if self.is_switched.load(Ordering::Relaxed) {
            return Err(Failure::Switched);
        }
        let is_in_doubt = match &self.file {
            Some(file) => !file.has_same_active(&ProfileFile::read(self.runner.variables())),
            None => lock(&self.last_answer).elapsed() > PAUSE,
        };
        if is_in_doubt { self.ask_pac().await } else { Ok(()) }
    }

    pub(super) async fn ask_pac(&self) -> Result<(), Failure> {
        let profiles = profiles::list(&self.runner).await?;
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
    fn switched(&self) -> Failure {
        self.is_switched.store(true, Ordering::Relaxed);
        Failure::Switched
    }
}
