//! Probing one stack, and putting whatever went wrong into words.

use std::path::Path;

use remit_model::plain;
use remit_process::{Consent, EndedService, Failure, Machine};

use super::choice::Choice;
use super::client::Miss;
use super::interview::{Patience, Transcript, interview};
use super::languages::Language;
use super::sample::Sample;
use super::wire::Broken;
use super::{StackReport, workspace};

const DID_NOT_LOAD: &str =
    "it could not load the project offline and without the tools that the project names";

type Attempt = Result<EndedService<Result<Transcript, Miss>>, Failure>;

pub(super) struct Prober<'a> {
    pub machine: &'a Machine,
    pub consent: &'a Consent,
    pub project: &'a Path,
    pub patience: Patience,
}

impl Prober<'_> {
    pub(super) async fn probe(
        &self,
        language: &Language,
        mut choice: Choice,
        sample: &Sample,
    ) -> StackReport {
        let mut ended = self.attempt(language, &choice, sample).await;
        let mut first_warning = None;
        if let Ok(EndedService { outcome: Ok(Transcript { is_blind: true, complaint, .. }), .. }) = &ended
            && choice.copy_because.is_none()
        {
            let what = "the server could not load the project";
            first_warning = Some(self.warning(choice.server.name, what, complaint.as_deref()));
            // The safeguards may be to blame, and the agent's server runs without them.
            choice.copy_because = Some(DID_NOT_LOAD);
            ended = self.attempt(language, &choice, sample).await;
        }
        let mut report = self.report(language, &choice, sample, ended);
        report.warnings.splice(..0, first_warning);
        report
    }

    async fn attempt(&self, language: &Language, choice: &Choice, sample: &Sample) -> Attempt {
        let (service, brief) =
            workspace::prepare(self.project, language, choice, sample, self.patience).map_err(
                |error| Failure::Other(format!("Could not make a temporary folder: {error}")),
            )?;
        let talk = move |pipes| interview(pipes, brief);
        self.machine.converse(self.consent, self.project, service, talk).await
    }

    fn report(
        &self,
        language: &Language,
        choice: &Choice,
        sample: &Sample,
        attempt: Attempt,
    ) -> StackReport {
        let name = choice.server.name;
        let blank = |reason: &str| StackReport {
            server: Some(name),
            file: Some(sample.shown.clone()),
            copied_because: choice.copy_because,
            ..StackReport::unavailable(language.stack, reason)
        };
        let failed = |reason: &str, words: Option<&str>| StackReport {
            warnings: vec![self.warning(name, reason, words)],
            ..blank(reason)
        };

        let EndedService { outcome, exit, stderr } = match attempt {
            Ok(ended) => ended,
            Err(Failure::TooLarge(mib)) => {
                return failed(&format!("the server sent more than {mib} MiB"), None);
            }
            Err(Failure::Other(why)) => {
                let warnings = vec![format!("{name}: {why}.")];
                return StackReport { warnings, ..blank("the server could not be started") };
            }
            Err(failure) => return failed(&failure.to_string(), None),
        };
        let last_words = |broken| telling_line(&stderr).filter(|_| broken == Broken::Closed);
        let breakdown = |broken| match (broken, exit) {
            (Broken::Closed, Some(code)) => format!("{broken} with exit code {code}"),
            _ => broken.to_string(),
        };

        match outcome {
            Ok(Transcript { answers, has_faltered, broken, complaint, .. }) => {
                let warning = match broken {
                    Some(broken) => {
                        Some(self.warning(name, &breakdown(broken), last_words(broken)))
                    }
                    None if has_faltered || complaint.is_some() => {
                        let what = match has_faltered {
                            true => "some requests failed or took too long",
                            false => "the server reported a problem",
                        };
                        Some(self.warning(name, what, complaint.as_deref()))
                    }
                    None => None,
                };
                StackReport { features: answers, warnings: Vec::from_iter(warning), ..blank("") }
            }
            Err(miss) => {
                let report = match miss {
                    Miss::Broken(broken) => failed(&breakdown(broken), last_words(broken)),
                    Miss::Refused { message, .. } => {
                        failed("the server refused to start", Some(&message))
                    }
                    Miss::Late => {
                        let seconds = self.patience.warm_up.as_secs();
                        failed(&format!("the server did not start within {seconds} seconds"), None)
                    }
                };
                // A program on the PATH can be a mere proxy, as rustup's is.
                StackReport { install: Some(language.install), ..report }
            }
        }
    }

    /// The server's words are masked before they are cut, so that no half of a secret gets out.
    fn warning(&self, server: &str, what: &str, words: Option<&str>) -> String {
        const LONGEST: usize = 300;
        let Some(words) = words.map(plain).filter(|words| !words.is_empty()) else {
            return format!("{server}: {what}.");
        };
        let mut words = words.replace(&*self.project.to_string_lossy(), ".");
        if let Some(home) = std::env::home_dir().filter(|home| home.parent().is_some()) {
            words = words.replace(&*home.to_string_lossy(), "~");
        }
        let words: String = self.machine.scrubber().mask(&words).chars().take(LONGEST).collect();
        format!("{server}: {what}. It said: “{words}”")
    }
}

fn telling_line(stderr: &str) -> Option<&str> {
    let mut lines = stderr.lines().filter(|line| !line.trim().is_empty());
    lines.clone().find(|line| line.to_lowercase().contains("error:")).or_else(|| lines.next())
}
