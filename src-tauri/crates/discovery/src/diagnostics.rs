//! A report to send with a question about Remit.

use std::fmt::Write;

use remit_model::Result;
use remit_scrub::Scrubbed;

use super::{Discovery, Report, Trouble};

impl Discovery {
    /// What ran and how it went. It is meant for strangers, so it has no names or ids, none of a
    /// CLI's own words, and nothing about a login that was not picked.
    pub fn diagnostics(&self) -> Result<Scrubbed> {
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        let mut text = format!("Remit {version} on {system}\n");
        for survey in self.surveys() {
            let _ = describe(&mut text, &survey.report());
            for surprise in survey.runner.surprises() {
                let _ = write!(text, "Not understood (letters as x, digits as 9): {surprise}");
            }
        }
        let scrubber = self.machine.scrubber();
        scrubber.scrub(&scrubber.mask(&text))
    }
}

fn describe(text: &mut String, report: &Report) -> std::fmt::Result {
    let why = |trouble: &Option<Trouble>| {
        trouble.as_ref().map(|it| format!(". {}", it.message)).unwrap_or_default()
    };
    writeln!(text, "\n{}: {:?}{}", report.cli, report.status, why(&report.trouble))?;
    for (number, login) in (1..).zip(report.logins.iter().filter(|login| login.picked)) {
        writeln!(text, "Login {number}: {:?}{}", login.status, why(&login.trouble))?;
    }
    for (number, found) in (1..).zip(&report.environments) {
        let (stage, roles) = (found.stage.stage.label(), found.roles.len());
        let access = found.reach.describe();
        writeln!(text, "Environment {number}: {stage}, {access}, roles: {roles}")?;
    }
    for command in &report.commands {
        let exit = command.exit.map(|code| format!("exit {code}"));
        let ending = command.stopped.clone().or(exit).unwrap_or_default();
        writeln!(text, "{}: {ending}, {} ms", command.purpose, command.ms)?;
    }
    Ok(())
}
