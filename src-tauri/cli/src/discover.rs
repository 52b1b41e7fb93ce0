//! `remit discover`

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use futures_util::future::try_join_all;
use remit_core::capabilities::ClaudeHome;
use remit_core::discovery::{Discovery, Environment, Report, Status, Step, Survey, offers};
use remit_core::posture::Access;
use remit_core::process::{Consent, Machine};
use remit_core::review::Review;
use remit_core::settings::Settings;
use remit_core::store::Project;
use remit_core::{Error, ErrorKind, Result, policy, probes};
use serde_json::{Value, json};

use crate::Outcome;
use crate::print::Printer;

/// Environments per CLI whose roles are read.
const MOST_WITH_ROLES: usize = 25;

#[derive(clap::Args)]
pub struct Options {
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

fn every_cli() -> impl Iterator<Item = &'static str> {
    probes::platforms().filter_map(|platform| platform.cli)
}

pub async fn run(options: &Options, machine: &Machine, printer: &Printer) -> Result<Outcome> {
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
    let Some(consent) = consent(options, machine, &project, printer).await else {
        return refuse(Error::new(ErrorKind::NoConsent, "Nothing was run.").hint("Pass --yes to agree to read-only commands, which can appear in each vendor’s audit log."));
    };

    let stop =
        Machine::stop_requested().map_err(|error| Error::new(ErrorKind::Io, error.to_string()))?;
    let discovery = Discovery::new(machine, &project, consent)?
        .with_token_guides(&ClaudeHome::from_environment());
    let surveys = discovery.surveys();
    let all = try_join_all(surveys.iter().map(|survey| walk(survey, options, printer)));
    tokio::select! {
        done = all => drop(done?),
        () = stop => return Err(Error::new(ErrorKind::Io, "Stopped.")),
    }
    let reports = discovery.reports();
    for name in &options.login {
        if !reports.iter().flat_map(|report| &report.logins).any(|login| login.answers_to(name)) {
            printer.progress(&format!("No login is called “{name}”."));
        }
    }

    let ticked: HashSet<(&str, &str)> = reports
        .iter()
        .flat_map(|report| {
            report
                .choices
                .iter()
                .filter(|choice| choice.starts_ticked)
                .map(|choice| (report.cli, choice.key.as_str()))
        })
        .collect();
    let is_ticked = |found: &Environment| ticked.contains(&(found.cli, found.key.as_str()));
    let mut drafted = discovery.findings();
    drafted.retain(is_ticked);
    let mut review = Review::blank(project, machine.scrubber()).remembering(Settings::of_user());
    review.adopt(&drafted)?;
    if printer.json {
        let unread = surveys.iter().flat_map(|survey| survey.unread());
        printer.data(&as_json(
            &reports,
            discovery.findings().into_iter().chain(unread),
            is_ticked,
        ))?;
    } else {
        printer.text(&review.preview())?;
    }

    if options.save {
        if let Some(report) = reports.iter().find(|report| is_choice_open(report, options)) {
            let message = format!(
                "Nothing was saved: {} has several logins, which may be different clients’.",
                report.cli
            );
            return refuse(Error::bad_input(message).hint("Name this engagement’s with --login."));
        }
        match review.save() {
            Err(error) if error.kind == ErrorKind::Io => return Err(error),
            Err(error) => return refuse(error),
            Ok(()) => {
                printer.progress(&format!("Saved {}.", review.project().context_file().display()))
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
    for offer in offers(machine, project)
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
    printer.progress(&format!("Run them for {whose}? [y/N]"));
    let answer = io::stdin().lines().next()?.ok()?;
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()).then_some(consent)
}

/// One CLI's three steps, with the choices that the options make.
async fn walk(survey: &Survey, options: &Options, printer: &Printer) -> Result<()> {
    survey.find_logins().await;
    let report = survey.report();
    if report.step == Step::ChooseLogins {
        let named = report.logins.iter().filter(|login| {
            let is_implied = options.login.is_empty() && login.caution.is_none();
            is_implied || options.login.iter().any(|name| login.answers_to(name))
        });
        survey.pick_logins(&named.map(|login| login.name.clone()).collect::<Vec<_>>()).await?;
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
        survey.read_roles(&keys).await?;
    }
    summarize(&survey.report(), printer);
    Ok(())
}

fn summarize(report: &Report, printer: &Printer) {
    let cli = report.cli;
    let of_logins = report
        .logins
        .iter()
        .filter_map(|login| Some((format!("{cli}, {}", login.label), login.trouble.as_ref()?)));
    for (who, trouble) in
        report.trouble.iter().map(|trouble| (cli.to_owned(), trouble)).chain(of_logins)
    {
        let next = trouble.steps.last().map(|step| {
            step.copy.as_ref().map_or(step.text.clone(), |copy| format!("Next: {copy}"))
        });
        printer.progress(
            format!("{who}: {} {}", trouble.message, next.unwrap_or_default()).trim_end(),
        );
        // For any other status the sentence says it all.
        if let (Status::Failed, Some(detail)) = (trouble.status, &trouble.detail) {
            printer.progress(&format!("  {detail}"));
        }
    }
    for found in report.environments.iter().filter(|found| found.reach.access == Access::Unknown) {
        let name = &found.name;
        found.notes.iter().for_each(|note| printer.progress(&format!("{cli}, {name}: {note}")));
    }
    report.notes.iter().for_each(|note| printer.progress(&format!("{cli}: {note}")));
    let (listed, ticked) =
        (report.choices.len(), report.choices.iter().filter(|choice| choice.starts_ticked).count());
    if listed > 0 {
        let rest = if ticked < listed { " Tick others in the Remit window." } else { "" };
        printer.progress(&format!("{cli}: {ticked} of {listed} in the draft.{rest}"));
    }
}

/// Several logins of which none was named, or two that reach one environment.
fn is_choice_open(report: &Report, options: &Options) -> bool {
    let shares_an_environment = report.choices.iter().any(|choice| !choice.rivals.is_empty());
    let picked = || report.logins.iter().filter(|login| login.picked);
    let names_several = options
        .login
        .iter()
        .any(|name| picked().filter(|login| login.answers_to(name)).count() > 1);
    shares_an_environment
        || names_several
        || (options.login.is_empty() && report.logins.len() > 1 && picked().count() > 0)
}

fn as_json(
    reports: &[Report],
    environments: impl Iterator<Item = Environment>,
    is_ticked: impl Fn(&Environment) -> bool,
) -> Value {
    let environment = |found: Environment| {
        let entry = policy::drafted_entry(&found);
        let mut value = json!(found);
        value["in_draft"] = json!(is_ticked(&found));
        value["pre_authorized"] = json!(entry.pre_authorized);
        value["forbidden"] = json!(entry.forbidden);
        value
    };
    let cli = |report: &Report| json!({ "cli": report.cli, "status": report.status, "trouble": report.trouble, "logins": report.logins, "notes": report.notes });
    let cli_or_skipped = |name| match reports.iter().find(|report| report.cli == name) {
        Some(report) => cli(report),
        None => {
            json!({ "cli": name, "status": Status::Skipped, "trouble": null, "logins": [], "notes": [] })
        }
    };
    json!({
        "clis": every_cli().map(cli_or_skipped).collect::<Vec<_>>(),
        "environments": environments.map(environment).collect::<Vec<_>>(),
        "commands": reports.iter().flat_map(|report| &report.commands).collect::<Vec<_>>(),
    })
}
