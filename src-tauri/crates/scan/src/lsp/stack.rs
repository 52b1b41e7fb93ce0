//! Probing one stack, and putting whatever went wrong into words.

use std::path::Path;

use remit_model::plain;
use remit_process::{Consent, EndedService, Failure, Machine};

use super::client::RequestFailure;
use super::connection::ConnectionFailure;
use super::installed::InstalledServer;
use super::interview::{InterviewResult, TimeLimits, interview};
use super::source_file::SourceFile;
use super::{StackReport, StackSources, agent, installed, source_file, workspace};
use crate::inventory::DeclaredServer;

const DID_NOT_LOAD: &str =
    "it could not load the project offline and without the tools that the project names";

type Attempt = Result<EndedService<Result<InterviewResult, RequestFailure>>, Failure>;

#[derive(Clone, Copy)]
pub(super) struct StackProber<'a> {
    pub machine: &'a Machine,
    pub consent: &'a Consent,
    pub project: &'a Path,
    pub limits: TimeLimits,
}

impl StackProber<'_> {
    pub(super) async fn probe(
        &self,
        sources: &StackSources,
        declared: &[DeclaredServer],
    ) -> StackReport {
        let (Self { machine, project, .. }, language) = (*self, sources.language);
        let declared = agent::declaration(language, declared);
        let unavailable = |reason| StackReport::unavailable(language.stack, reason);
        let mut report = match installed::choose(machine, project, language, declared).await {
            None => StackReport {
                install: Some(language.install),
                ..unavailable("no language server is installed")
            },
            Some(installed) => match source_file::choose(project, sources) {
                None => unavailable("there is no source file to ask about"),
                Some(source) => self.ask(installed, &source).await,
            },
        };
        // Only a name that Remit knows is looked up: the declaration may be the project's.
        let known =
            language.servers.iter().find(|it| declared.map(agent::command) == Some(it.name));
        let is_installed = match known {
            Some(server) => Some(machine.find(server.name, project).await.is_some()),
            None => None,
        };
        agent::note_usability(&mut report, declared, is_installed);
        report
    }

    /// A server that makes nothing of the project gets a second try, on a copy of the file.
    async fn ask(&self, mut installed: InstalledServer, source: &SourceFile) -> StackReport {
        let mut ended = self.attempt(&installed, source).await;
        let mut first_warning = None;
        if let Ok(EndedService { outcome: Ok(result), .. }) = &ended
            && result.knew_no_names
            && installed.copy_because.is_none()
        {
            let what = "the server could not load the project";
            first_warning =
                Some(self.warning(installed.server.name, what, result.complaint.as_deref()));
            // The safeguards may be to blame, and the agent's server runs without them.
            installed.copy_because = Some(DID_NOT_LOAD);
            ended = self.attempt(&installed, source).await;
        }
        let mut report = self.report(&installed, source, ended);
        report.warnings.splice(..0, first_warning);
        report
    }

    async fn attempt(&self, installed: &InstalledServer, source: &SourceFile) -> Attempt {
        let (service, setup) = workspace::prepare(self.project, installed, source, self.limits)
            .map_err(|error| {
                Failure::Other(format!("Could not make a temporary folder: {error}"))
            })?;
        let talk = move |pipes| interview(pipes, setup);
        self.machine.converse(self.consent, self.project, service, talk).await
    }

    fn report(
        &self,
        installed: &InstalledServer,
        source: &SourceFile,
        attempt: Attempt,
    ) -> StackReport {
        let (name, language) = (installed.server.name, source.language);
        let blank = |reason: &str| StackReport {
            server: Some(name),
            file: Some(source.shown.clone()),
            copied_because: installed.copy_because,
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
        let last_words =
            |broken| telling_line(&stderr).filter(|_| broken == ConnectionFailure::Closed);
        let breakdown = |broken| match (broken, exit) {
            (ConnectionFailure::Closed, Some(code)) => format!("{broken} with exit code {code}"),
            _ => broken.to_string(),
        };

        match outcome {
            Ok(InterviewResult { results, had_failures, broken, complaint, .. }) => {
                let warn = |what| Some(self.warning(name, what, complaint.as_deref()));
                let warning = match broken {
                    Some(it) => Some(self.warning(name, &breakdown(it), last_words(it))),
                    None if had_failures => warn("some requests failed or took too long"),
                    None if complaint.is_some() => warn("the server reported a problem"),
                    None => None,
                };
                StackReport { features: results, warnings: Vec::from_iter(warning), ..blank("") }
            }
            Err(failure) => {
                let report = match failure {
                    RequestFailure::Broken(broken) => {
                        failed(&breakdown(broken), last_words(broken))
                    }
                    RequestFailure::Refused { message, .. } => {
                        failed("the server refused to start", Some(&message))
                    }
                    RequestFailure::Late => {
                        let seconds = self.limits.warm_up.as_secs();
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

/// The first line that names an error, or else the first of all.
fn telling_line(stderr: &str) -> Option<&str> {
    let mut lines = stderr.lines().filter(|line| !line.trim().is_empty());
    lines.clone().find(|line| line.to_lowercase().contains("error:")).or_else(|| lines.next())
}
