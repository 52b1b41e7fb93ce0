#[cfg(unix)]
mod isolation;

use std::time::Duration;

use futures_util::future::join_all;
use remit_model::ErrorKind;
use remit_process::{Consent, Failure, Runner, Shape};
use tokio::time::Instant;
use wildmatch::WildMatch;

use super::*;
use crate::probes::PROBES;
use crate::{Discovery, RememberedChoices, Status, Step};

/// Every CLI, and every further tick.
fn everything() -> Consent {
    let extras = PROBES.iter().filter_map(|probe| Some(probe.extra.as_ref()?.id));
    Consent::given_for(PROBES.iter().map(|probe| probe.program.name).chain(extras))
}

/// As a user who changes no tick.
async fn discover(sample: &Sample, remembered: RememberedChoices) -> Discovery {
    let discovery =
        Discovery::remembering(sample.machine(), sample.project(), everything(), remembered)
            .unwrap();
    join_all(discovery.surveys().iter().map(async |survey| {
        survey.begin().await.unwrap();
        let ticked = survey.report().choices.into_iter().filter(|choice| choice.starts_ticked);
        survey.read_roles(&Vec::from_iter(ticked.map(|choice| choice.key))).await.unwrap();
    }))
    .await;
    discovery
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// What the window shows beyond the file.
#[tokio::test(start_paused = true)]
async fn the_story() {
    let sample = Sample::create().unwrap();
    let mut lines = Vec::new();
    for report in discover(&sample, RememberedChoices::default()).await.reports() {
        assert_eq!((report.status, &report.step), (Status::Ready, &Step::Done), "{}", report.cli);
        assert_eq!(report.choices.len(), report.environments.len(), "{}", report.cli);
        let [login] = &report.logins[..] else { panic!("{} has not one login", report.cli) };
        lines.push(format!("{}: {}, as {}", report.cli, login.label, login.identity));
        lines.extend(report.notes.iter().chain(&login.notes).map(|note| format!("  note: {note}")));
        for found in &report.environments {
            let (stage, reach) = (&found.stage, &found.reach);
            // A System Customizer cannot read an environment's type.
            assert_eq!(stage.check, found.name == "Sales UAT", "{}", found.name);
            lines.push(format!("  {}: {:?}, {:?}", found.name, stage.stage, reach.access));
            lines.push(format!("    stage: {}", stage.reason));
            for (kind, roles) in [("role", &found.roles), ("eligible", &found.eligible_roles)] {
                lines.extend(roles.iter().map(|role| format!("    {kind}: {}", role.summary())));
            }
            lines.extend(found.notes.iter().map(|note| format!("    note: {note}")));
        }
    }
    snapshot("story", &lines.join("\n"));
}

#[tokio::test(start_paused = true)]
async fn every_command_has_an_answer_and_every_answer_a_command() {
    let sample = Sample::create().unwrap();
    let reports = discover(&sample, RememberedChoices::default()).await.reports();
    let mut sent = Vec::new();
    for activity in reports.iter().flat_map(|report| &report.commands) {
        let command = activity.argv.join(" ");
        assert_eq!(activity.exit, Some(0), "{command}");
        sent.extend([format!("{command} # {}", activity.purpose), command]);
    }
    for (pattern, _) in replay::exchanges() {
        assert!(sent.iter().any(|command| WildMatch::new(pattern).matches(command)), "{pattern}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_pauses_add_up_to_a_short_wait() {
    let sample = Sample::create().unwrap();
    let started = Instant::now();
    discover(&sample, RememberedChoices::default()).await;
    // The clock is paused, so this counts pauses, whatever the computer's speed.
    let paused = started.elapsed();
    assert!((Duration::from_secs(1)..Duration::from_secs(3)).contains(&paused), "{paused:?}");
}

#[tokio::test(start_paused = true)]
async fn az_and_pac_show_the_claims_of_a_token_that_goes_no_further() {
    let sample = Sample::create().unwrap();
    let discovery = discover(&sample, RememberedChoices::default()).await;
    for cli in ["az", "pac"] {
        let login = discovery.survey(cli).unwrap().report().logins.remove(0);
        let claims = login.claims.unwrap();
        assert_eq!(claims.value("tid"), Some(login.name.as_str()));
        assert_eq!(claims.value("upn"), Some(login.identity.as_str()));
    }
    assert!(!serde_json::to_string(&discovery.reports()).unwrap().contains("eyJ"));
}

#[tokio::test(start_paused = true)]
async fn consent_the_allow_list_and_validation_still_apply() {
    static DELETE: Shape = Shape::new("Delete", "group delete", &[]);
    let sample = Sample::create().unwrap();
    let (machine, project) = (sample.machine(), sample.project());

    let only_gh = Discovery::new(machine, project, Consent::given_for(["gh"])).unwrap();
    assert_eq!(only_gh.survey("az").err().map(|error| error.kind), Some(ErrorKind::NoConsent));

    for program in PROBES.iter().map(|probe| probe.program) {
        let runner = |consent| {
            let launcher = machine.launcher(program, project.folder());
            Runner::new(&consent, program, machine, launcher, |_| panic!("it was answered"))
        };
        assert!(runner(Consent::default()).is_err());
        let runner = runner(everything()).unwrap();
        assert_eq!(runner.run(&DELETE, &[]).await.err(), Some(Failure::NotAllowed));
        let shape = program.shapes.iter().find(|shape| !shape.slots.is_empty()).unwrap();
        let failure = runner.run(shape, &["--force"]).await.err();
        assert_eq!(failure, Some(Failure::UnsafeValue(shape.slots[0].name)));
    }
}

#[tokio::test(start_paused = true)]
async fn cancelling_ends_a_pause() {
    let sample = Sample::create().unwrap();
    let discovery = Discovery::new(sample.machine(), sample.project(), everything()).unwrap();
    let survey = discovery.survey("az").unwrap();
    tokio::join!(biased; survey.find_logins(), async { discovery.cancel() });
    assert_eq!(survey.report().commands[0].stopped, Some(Failure::Cancelled.to_string()));
}

#[tokio::test]
async fn every_cli_is_offered_and_none_is_a_program() {
    let sample = Sample::create().unwrap();
    let offers =
        crate::offers(sample.machine(), sample.project(), &RememberedChoices::default()).await;
    assert_eq!(offers.len(), PROBES.len());
    for offer in offers {
        assert_eq!(offer.path.as_deref(), Some("Made-up answers; no program is started"));
        assert!(offer.trouble.is_none() && offer.extra.is_none(), "{}", offer.cli);
    }
}

#[test]
fn each_has_a_folder_of_its_own_that_goes_with_it() {
    let [sample, other] = [(); 2].map(|()| Sample::create().unwrap());
    assert_eq!(sample.project().name(), "fabrikam-sample");
    let around = sample.project().folder().parent().unwrap().to_owned();
    drop(sample);
    assert!(!around.exists());
    assert!(other.project().folder().join("CLAUDE.md").is_file());
}
