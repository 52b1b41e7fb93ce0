//! What a discovery found, for a person and as JSON.

use remit_discovery::{Report, Status};
use remit_model::{Access, Environment};
use remit_session::draft;
use serde_json::{Value, json};

use crate::print::Printer;

pub(super) fn every_cli() -> impl Iterator<Item = &'static str> {
    remit_model::platforms().filter_map(|platform| platform.cli)
}

pub(super) fn summarize(report: &Report, printer: &Printer) {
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
    for found in report.environments.iter().filter(|found| found.stage.check) {
        printer
            .progress(&format!("{cli}, {}: Check this stage. {}", found.name, found.stage.reason));
    }
    report.notes.iter().for_each(|note| printer.progress(&format!("{cli}: {note}")));
    let (listed, drafted) = (report.choices.len(), report.drafted().len());
    if listed > 0 {
        let rest = if drafted < listed { " Tick others in the Remit window." } else { "" };
        printer.progress(&format!("{cli}: {drafted} of {listed} in the draft.{rest}"));
    }
}

pub(super) fn as_json(
    reports: &[Report],
    environments: impl Iterator<Item = Environment>,
    is_drafted: impl Fn(&Environment) -> bool,
) -> Value {
    let environment = |found: Environment| {
        let entry = draft::drafted_entry(&found);
        let mut value = json!(found);
        value["in_draft"] = json!(is_drafted(&found));
        value["pre_authorized"] = json!(entry.pre_authorized);
        value["forbidden"] = json!(entry.forbidden);
        value
    };
    let cli = |name| {
        let report = reports.iter().find(|report| report.cli == name);
        json!({
            "cli": name,
            "status": report.map_or(Status::Skipped, |it| it.status),
            "trouble": report.and_then(|it| it.trouble.as_ref()),
            "logins": report.map_or(&[][..], |it| &it.logins),
            "notes": report.map_or(&[][..], |it| &it.notes),
        })
    };
    json!({
        "clis": every_cli().map(cli).collect::<Vec<_>>(),
        "environments": environments.map(environment).collect::<Vec<_>>(),
        "commands": reports.iter().flat_map(|report| &report.commands).collect::<Vec<_>>(),
    })
}
