//! A probe's only way to its CLI.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use remit_model::{Error, ErrorKind, lock, plain};
use remit_scrub::Token;
use remit_store::Variables;
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{Consent, Failure, Launch, Machine, Output, Program, Shape};

/// A command that ran. Never its output.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct CommandRun {
    pub argv: Vec<String>,
    pub purpose: &'static str,
    pub ms: u64,
    pub exit: Option<i32>,
    /// Why there is no exit code, if Remit ended it.
    pub stopped: Option<String>,
}

/// Runs the allowed commands of one CLI, a few at a time, and records each.
pub struct Runner {
    program: &'static Program,
    consent: Consent,
    machine: Machine,
    variables: Variables,
    launcher: Box<dyn Launch>,
    in_flight: Semaphore,
    cancel: CancellationToken,
    record: Box<dyn Fn(CommandRun) + Send + Sync>,
    /// The layouts of the outputs that were not understood.
    surprises: Mutex<Vec<String>>,
    lost_letters: AtomicBool,
}

impl Runner {
    pub fn new(
        consent: &Consent,
        program: &'static Program,
        machine: &Machine,
        launcher: impl Launch + 'static,
        record: impl Fn(CommandRun) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        if !consent.covers(program.name) {
            let message = format!("You have not agreed to Remit running {}.", program.name);
            return Err(Error::new(ErrorKind::NoConsent, message));
        }
        Ok(Self {
            program,
            consent: consent.clone(),
            surprises: Mutex::default(),
            lost_letters: AtomicBool::new(false),
            machine: machine.clone(),
            variables: machine.variables(),
            launcher: Box::new(launcher),
            in_flight: Semaphore::new(program.parallel),
            cancel: machine.supervisor.cancellation(),
            record: Box::new(record),
        })
    }

    #[cfg(any(test, feature = "test-support"))]
    pub(super) fn seeing(self, variables: Variables) -> Self {
        Self { variables, ..self }
    }

    /// Starts nothing.
    pub async fn ensure_installed(&self) -> Result<(), Failure> {
        self.launcher.ensure_installed().await
    }

    /// Any exit code is `Ok`; what it means is the probe's business.
    pub async fn run(&self, shape: &'static Shape, values: &[&str]) -> Result<Output, Failure> {
        if !self.program.shapes.iter().any(|&allowed| std::ptr::eq(allowed, shape)) {
            return Err(Failure::NotAllowed);
        }
        let args = shape.fill(values)?;
        let _turn = self.in_flight.acquire().await;
        if self.is_cancelled() {
            return Err(Failure::Cancelled);
        }

        let started = Instant::now();
        let outcome = self.launcher.launch(shape, &args, &self.cancel).await;
        self.lost_letters
            .fetch_or(outcome.as_ref().is_ok_and(Output::lost_letters), Ordering::Relaxed);
        let run = CommandRun {
            argv: std::iter::once(self.program.name.to_owned()).chain(args).collect(),
            purpose: shape.purpose,
            ms: started.elapsed().as_millis().try_into().unwrap_or(u64::MAX),
            exit: outcome.as_ref().ok().and_then(|output| output.exit),
            stopped: outcome.as_ref().err().map(Failure::to_string),
        };
        // No arguments: the log outlives an engagement, and they name the client's environments.
        let CommandRun { purpose, ms, exit, stopped, .. } = &run;
        tracing::info!(cli = self.program.name, purpose, ms, exit, stopped, "ran");
        (self.record)(run);
        outcome
    }

    /// Runs the command again after each of the `pauses`, in seconds, for as long as `understand`
    /// finds that it was throttled.
    pub async fn run_with_retries<T>(
        &self,
        shape: &'static Shape,
        values: &[&str],
        pauses: &[u64],
        understand: impl Fn(Output) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut pauses = pauses.iter();
        loop {
            let seconds = match (understand(self.run(shape, values).await?), pauses.next()) {
                (Err(Failure::Throttled(_)), Some(&seconds)) => seconds,
                (outcome, _) => return outcome,
            };
            self.pause(Duration::from_secs(seconds)).await;
        }
    }

    /// The command as a person would read it, for a role's evidence.
    pub fn evidence(&self, shape: &Shape, values: &[&str]) -> String {
        format!("{} {}", self.program.name, shape.fill(values).unwrap_or_default().join(" "))
    }

    /// A line of a CLI's stderr, made fit to show. Masked before it is cut, so that no half of a
    /// secret slips through.
    pub fn quote(&self, line: &str) -> String {
        const LONGEST: usize = 300;
        self.machine.scrubber().mask(&plain(line)).chars().take(LONGEST).collect()
    }

    /// Those of the computer that the CLI is on.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// Whether the user ticked one of the CLI's extras.
    pub fn may(&self, extra: &str) -> bool {
        self.consent.covers(extra)
    }

    /// For output that a probe cannot make sense of. Its layout is kept for the diagnostics.
    pub fn not_understood(&self, shape: &Shape, output: &Output) -> Failure {
        const MOST_KEPT: usize = 5;
        let mut surprises = lock(&self.surprises);
        if surprises.len() < MOST_KEPT {
            surprises.push(format!("{}\n{}", shape.purpose, output.layout()));
        }
        Failure::Garbled
    }

    pub fn surprises(&self) -> Vec<String> {
        lock(&self.surprises).clone()
    }

    /// For the report, if any output so far had letters missing.
    pub fn note_on_lost_letters(&self) -> Option<String> {
        self.lost_letters.load(Ordering::Relaxed).then(|| {
            format!(
                "{} did not answer in UTF-8, so letters in names may be missing or shown as �. Check the names and stages before you save.",
                self.program.name
            )
        })
    }

    pub fn keep_token(&self, text: String) -> Token {
        self.machine.tokens.admit(text)
    }

    /// Waits before a retry, unless cancelled.
    pub async fn pause(&self, duration: Duration) {
        self.cancel.run_until_cancelled(tokio::time::sleep(duration)).await;
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Invocation;
    use crate::fake::{FakeCli, launcher, prints};

    static LIST: Shape = Shape::new("List", "list", &[]);
    static DESTROY: Shape = Shape::new("Destroy", "destroy", &[]);
    static TOOL: Program = Program {
        name: "tool",
        shapes: &[&LIST],
        set_env: &[],
        remove_env: &[],
        parallel: 1,
        install_folders: &[],
        invocation: Invocation::direct,
    };

    fn runner(fake: &FakeCli) -> Runner {
        fake.runner(&TOOL, &[], Variables::Given(Default::default()))
    }

    #[test]
    fn needs_consent_for_its_own_cli() {
        let other = Consent::given_for(["other"]);
        let made =
            Runner::new(&other, &TOOL, &Machine::default(), launcher(|_| prints("")), |_| ());
        assert_eq!(made.err().map(|error| error.kind), Some(ErrorKind::NoConsent));
    }

    #[tokio::test]
    async fn runs_only_what_is_on_the_allow_list() {
        let fake = FakeCli::default().on("", || prints("listed"));
        let runner = runner(&fake);
        assert_eq!(runner.run(&LIST, &[]).await.unwrap().stdout, "listed");
        assert_eq!(runner.run(&DESTROY, &[]).await.err(), Some(Failure::NotAllowed));
        assert_eq!(runner.run(&LIST, &["--force"]).await.err(), Some(Failure::NotAllowed));
        assert_eq!(fake.calls_with(""), ["list"]);
    }

    #[tokio::test(start_paused = true)]
    async fn only_throttling_is_tried_again_and_once_for_each_pause() {
        let said = String::new;
        for (failure, calls) in [(Failure::Throttled(said()), 3), (Failure::Refused(said()), 1)] {
            let fake = FakeCli::default().on("list", || prints(""));
            let understand = |_| Err::<(), _>(failure.clone());
            let outcome = runner(&fake).run_with_retries(&LIST, &[], &[1, 2], understand).await;
            assert_eq!((outcome, fake.calls_with("").len()), (Err(failure), calls));
        }
    }

    #[tokio::test]
    async fn starts_nothing_once_cancelled() {
        let runner = runner(&FakeCli::default());
        runner.cancel();
        assert_eq!(runner.run(&LIST, &[]).await.err(), Some(Failure::Cancelled));
    }
}
