//! `remit discover`

mod output;

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use futures_util::future::try_join_all;
use output::{as_json, every_cli, summarize};
use remit_discovery::{Discovery, RememberedChoices, Step, Survey, offers};
use remit_guard::accepted;
use remit_model::{Environment, Error, ErrorKind, Result};
use remit_process::{Consent, Machine};
use remit_scan::inventory::token_guides;
use remit_session::Session;
use remit_session::settings::AppSettings;
use remit_store::{ClaudeHome, Project, Settings, Variables};

use crate::Outcome;
use crate::print::Printer;
use crate::stop::unless_stopped;

/// Environments per CLI whose roles are read.
const MOST_WITH_ROLES: usize = 25;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Agree to run the CLIs, for every login unless --login narrows it
    #[arg(long)]
    yes: bool,
    /// Run only these CLIs
    #[arg(long, value_name = "CLI", value_delimiter = ',', value_parser = PossibleValuesParser::new(every_cli()))]
    only: Vec<String>,
    /// Use only this login: a tenant's id, name or domain, an identity, or a host. Repeatable
    #[arg(long, value_name = "NAME")]
    login: Vec<String>,
    /// Create the context file. An existing one is never changed
    #[arg(long)]
    save: bool,
}

pub(crate) async fn run(
    options: &Options,
    machine: &Machine,
    printer: &Printer,
) -> Result<Outcome> {
    let project = Project::open(&options.dir)?;
    let refuse = |error: Error| {
        printer.problem(&error);
        Ok(Outcome::FindingOrRefusal)
    };
    if options.save && project.context_file().symlink_metadata().is_ok() {
        let message = format!(
            "{} already exists, and --save only creates.",
            project.context_file().display()
        );
        return refuse(
            Error::new(ErrorKind::ReadOnly, message).hint("Change it in the Remit window."),
        );
    }
    match AppSettings::read(&Settings::of_user()) {
        Ok(settings) => machine.use_located(settings.programs),
        Err(error) => printer.progress(&format!("{error} Programs you located are not used.")),
    }
    let Some(consent) = consent(options, machine, &project, printer).await else {
        let hint = "Pass --yes to agree to read-only commands, which can appear in each vendor’s \
            audit log.";
        return refuse(Error::new(ErrorKind::NoConsent, "Nothing was run.").hint(hint));
    };

    let discovery = Discovery::new(machine, &project, consent)?
        .with_token_guides(token_guides(project.folder(), &ClaudeHome::of(&Variables::Inherited)));
    let surveys = discovery.surveys();
    let saved = Session::open(project.clone(), machine.scrubber()).remembering(Settings::of_user());
    let saved = saved.ensure_editable().is_ok().then(|| saved.memory());
    let saved = saved.as_ref();
    let all = try_join_all(surveys.iter().map(|it| run_survey(it, saved, options, printer)));
    let surveyed = unless_stopped(all).await?;
    surveyed?;
    let reports = discovery.reports();
    for name in &options.login {
        if !reports.iter().flat_map(|report| &report.logins).any(|login| login.answers_to(name)) {
            printer.progress(&format!("No login is called “{name}”."));
        }
    }

    let keys: HashMap<_, _> = reports.iter().map(|report| (report.cli, report.drafted())).collect();
    let is_drafted = |found: &Environment| keys[found.cli].contains(found.key.as_str());
    let findings = discovery.findings();
    let drafted = Vec::from_iter(findings.iter().filter(|found| is_drafted(found)).cloned());
    let mut session = Session::blank(project, machine.scrubber()).remembering(Settings::of_user());
    session.adopt(&drafted)?;
    if printer.json {
        let unread = surveys.iter().flat_map(|survey| survey.unread());
        printer.data(&as_json(&reports, findings.into_iter().chain(unread), is_drafted))?;
    } else {
        printer.text(&session.preview())?;
    }

    if options.save {
        if let Some(report) =
            reports.iter().find(|report| report.leaves_a_choice_of_login(&options.login))
        {
            let message = format!(
                "Nothing was saved: {} has several logins, which may be different clients’.",
                report.cli
            );
            return refuse(Error::bad_input(message).hint("Name this engagement’s with --login."));
        }
        match session.save() {
            Err(error) if error.kind == ErrorKind::Io => return Err(error),
            Err(error) => return refuse(error),
            Ok(()) => {
                printer.progress(&format!("Saved {}.", session.project().context_file().display()));
                let text = session.saved_text().unwrap_or_default();
                if let Err(error) =
                    accepted::accept_saved(&Settings::of_user(), session.project(), &text)
                {
                    printer.progress(&format!(
                        "{error} Go ahead waits until you accept the file in the window."
                    ));
                }
                if let Err(error) = remit_guard::remember_logins(
                    &Settings::of_user(),
                    &machine.variables(),
                    &drafted,
                ) {
                    printer.progress(&format!("{error} The guard may ask about AWS profiles."));
                }
            }
        }
    }
    Ok(Outcome::Success)
}

async fn consent(
    options: &Options,
    machine: &Machine,
    project: &Project,
    printer: &Printer,
) -> Option<Consent> {
    let wanted = |cli: &str| options.only.is_empty() || options.only.iter().any(|only| only == cli);
    let consent = Consent::given_for(every_cli().filter(|cli| wanted(cli)));
    if options.yes {
        return Some(consent);
    }
    if !io::stdin().is_terminal() {
        return None;
    }
    printer.progress("Remit runs read-only commands. They can appear in each vendor’s audit log.");
    for offer in offers(machine, project, &RememberedChoices::default())
        .await
        .iter()
        .filter(|offer| wanted(offer.cli) && offer.path.is_some())
    {
        offer.caution.iter().for_each(|caution| printer.progress(caution));
        offer.commands.iter().for_each(|(_, command)| printer.progress(&format!("  {command}")));
    }
    let whose = if options.login.is_empty() {
        "every login on this computer"
    } else {
        "the logins you named"
    };
    printer.confirm(&format!("Run them for {whose}?")).then_some(consent)
}

/// One CLI's three steps, with the choices that the options make. The draft owes nothing to the
/// `saved` file, but what that lists without connecting gets no call: one can enrol the user.
/// It is `None` if the file cannot be read, and may then list any environment so.
async fn run_survey(
    survey: &Survey,
    saved: Option<&RememberedChoices>,
    options: &Options,
    printer: &Printer,
) -> Result<()> {
    survey.find_logins().await;
    let report = survey.report();
    if report.step == Step::ChooseLogins {
        survey.pick_logins(&report.logins_called(&options.login)).await?;
    }
    let mut report = survey.report();
    if report.step == Step::ChooseEnvironments {
        // The draft holds only what the window would tick. JSON has the rest as well,
        // unless looking at one has side effects.
        let reads_unticked = printer.json && !survey.reading_roles_has_side_effects();
        report.choices.retain(|choice| choice.starts_ticked || reads_unticked);
        report.choices.sort_by_key(|choice| !choice.starts_ticked);
        let keys: Vec<String> =
            report.choices.into_iter().take(MOST_WITH_ROLES).map(|choice| choice.key).collect();
        if !keys.is_empty() {
            printer.progress(&format!("{}: reading roles ({})", report.cli, keys.len()));
        }
        let unconnected = match saved {
            Some(saved) => survey.unconnected_in(saved),
            None if survey.reading_roles_has_side_effects() => {
                let why = "connecting to nothing, since the saved file cannot be read";
                printer.progress(&format!("{}: {why}.", report.cli));
                keys.clone()
            }
            None => Vec::new(),
        };
        survey.read_roles_except(&keys, &unconnected).await?;
    }
    summarize(&survey.report(), printer);
    Ok(())
}
