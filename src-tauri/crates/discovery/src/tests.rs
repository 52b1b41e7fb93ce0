//! A survey of az, against a fake CLI.

use std::sync::{Arc, OnceLock};

use remit_model::{Access, ErrorKind, Stage};
use remit_process::fake::{fails, launcher, prints};
use remit_process::{Consent, Machine, Output};
use remit_store::Project;
use remit_test_support::jwt;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::*;

fn tenant(number: usize) -> String {
    format!("7e000000-0000-4000-8000-{number:012}")
}

fn subscription(number: usize) -> String {
    format!("5ab00000-0000-4000-8000-{number:012}")
}

/// Number 3 is az's default.
fn account(in_tenant: usize, number: usize) -> Value {
    json!({
        "id": subscription(number), "name": format!("dev-{number:04}"), "isDefault": number == 3,
        "tenantId": tenant(in_tenant), "user": { "name": "ann", "type": "user" },
    })
}

fn in_one_tenant(count: usize) -> Vec<Value> {
    (0..count).map(|number| account(0, number)).collect()
}

/// `special` may answer a command in place of a healthy az.
fn survey_with(
    accounts: Vec<Value>,
    special: impl Fn(&str) -> Option<Output> + Send + Sync + 'static,
) -> Arc<Survey> {
    survey_remembering(accounts, special, RememberedChoices::default())
}

fn survey_remembering(
    accounts: Vec<Value>,
    special: impl Fn(&str) -> Option<Output> + Send + Sync + 'static,
    remembered: RememberedChoices,
) -> Arc<Survey> {
    let az = launcher(move |command| {
        special(command).unwrap_or_else(|| match command {
            _ if command.starts_with("account list") => prints(json!(accounts)),
            _ if command.contains("get-access-token") => {
                prints(json!({ "accessToken": jwt(&json!({ "oid": tenant(99) })) }))
            }
            _ if command.contains("/providers/") => prints(json!({ "value": [] })),
            _ => prints(json!({ "displayName": "dev", "state": "Enabled" })),
        })
    });
    let probe = probes::PROBES.iter().find(|probe| probe.program.name == "az").unwrap();
    let project = Project::open(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
    let (consent, changed) = (Consent::given_for(["az"]), watch::Sender::new(()));
    Survey::new(probe, &consent, &Machine::default(), &project, &Arc::new(remembered), &changed, az)
        .unwrap()
}

async fn begun(accounts: Vec<Value>) -> Arc<Survey> {
    let survey = survey_with(accounts, |_| None);
    survey.begin().await.unwrap();
    survey
}

/// Is cancelled while a command with this part runs.
fn cancelled_at(accounts: Vec<Value>, part: String) -> Arc<Survey> {
    let itself = Arc::new(OnceLock::<Arc<Survey>>::new());
    let handle = Arc::clone(&itself);
    let survey = survey_with(accounts, move |command| {
        if command.contains(&part) {
            handle.get().unwrap().runner.cancel();
        }
        None
    });
    Arc::clone(itself.get_or_init(|| survey))
}

fn ticked(survey: &Survey) -> Vec<String> {
    let choices = survey.report().choices.into_iter();
    choices.filter(|choice| choice.starts_ticked).map(|choice| choice.name).collect()
}

fn keys(survey: &Survey) -> Vec<String> {
    survey.report().choices.into_iter().map(|choice| choice.key).collect()
}

fn statuses(survey: &Survey) -> (Status, Vec<Status>) {
    let report = survey.report();
    (report.status, report.logins.iter().map(|login| login.status).collect())
}

fn calls_with(survey: &Survey, part: &str) -> usize {
    survey.report().commands.iter().filter(|ran| ran.argv.join(" ").contains(part)).count()
}

#[tokio::test]
async fn one_login_goes_straight_on_and_no_role_is_read_unasked() {
    let survey = begun(in_one_tenant(2)).await;
    assert_eq!(survey.report().step, Step::ChooseEnvironments);
    assert_eq!(statuses(&survey), (Status::Ready, vec![Status::Ready]));
    assert_eq!(calls_with(&survey, "/providers/"), 0);
}

#[tokio::test]
async fn of_several_logins_none_is_picked_and_an_unpicked_one_sees_no_call() {
    let survey = begun(vec![account(0, 3), account(1, 1)]).await;
    assert_eq!(survey.report().step, Step::ChooseLogins);
    assert!(survey.report().logins.iter().all(|login| !login.picked));
    assert_eq!(calls_with(&survey, ""), 1);

    survey.pick_logins(&[tenant(1)]).await.unwrap();
    let smuggled = format!("{} {}", tenant(0), subscription(3));
    survey.read_roles(&[keys(&survey), vec![smuggled]].concat()).await.unwrap();
    assert_eq!(statuses(&survey), (Status::Ready, vec![Status::Skipped, Status::Ready]));
    assert_eq!(survey.report().environments.len(), 1);
    assert_eq!(calls_with(&survey, &subscription(3)), 0);
}

#[tokio::test]
async fn a_cli_has_the_best_status_of_its_logins() {
    let survey = survey_with(vec![account(0, 0), account(1, 1)], |command| {
        command.contains(&subscription(0)).then(|| fails(1, "ERROR: AADSTS50076: Use MFA."))
    });
    survey.begin().await.unwrap();
    survey.pick_logins(&[tenant(0), tenant(1)]).await.unwrap();
    assert_eq!(statuses(&survey), (Status::Ready, vec![Status::Expired, Status::Ready]));
    assert_eq!(ticked(&survey), ["dev-0001"]);
    let advice = survey.report().logins.remove(0).trouble.unwrap().steps.pop().unwrap();
    assert_eq!(advice.copy, Some(format!("az login --tenant {}", tenant(0))));
}

/// Of tenants 0, 1 and 2, the first two are picked. The first has expired.
async fn partly_expired() -> Arc<Survey> {
    let survey = survey_with(vec![account(0, 0), account(1, 3), account(2, 2)], |command| {
        command.contains(&subscription(0)).then(|| fails(1, "ERROR: AADSTS700082: Expired."))
    });
    survey.begin().await.unwrap();
    survey.pick_logins(&[tenant(0), tenant(1)]).await.unwrap();
    survey
}

#[tokio::test]
async fn only_what_is_offered_can_be_confirmed_and_it_holds_its_survey() {
    let survey = partly_expired().await;
    let project = Project::open(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
    let prepare = |login: usize, signs_in_to: usize| {
        let line = format!("az login --output none --tenant {}", tenant(signs_in_to));
        let confirmation = remit_process::Confirmation::given_for(line);
        SignIn::new(survey.clone(), Some(&tenant(login)), &confirmation, &Machine::bare(), &project)
    };
    let offer = survey.report().logins.remove(0).trouble.unwrap().sign_in.unwrap();
    assert_eq!(offer.change, Some("az’s default subscription changes to one in this tenant."));
    assert!(prepare(0, 2).is_err() && prepare(1, 1).is_err() && prepare(2, 2).is_err());

    let running = prepare(0, 0).unwrap();
    assert!(prepare(0, 0).is_err() && survey.read_roles(&keys(&survey)).await.is_err());
    drop(running);
    survey.read_roles(&keys(&survey)).await.unwrap();
    assert_eq!(survey.report().progress, Progress::PartlyReady);
}

#[tokio::test]
async fn after_a_sign_in_the_picked_logins_are_kept_whole_or_asked_for_again() {
    for (kept, picked) in [(vec![0, 2], vec![0, 2]), (vec![0, 7], vec![])] {
        let survey = survey_with(vec![account(0, 0), account(1, 1), account(2, 2)], |_| None);
        let kept = kept.into_iter().map(|number| (tenant(number), "ann".to_owned()));
        survey.resume(&KeptLogins::Picked(kept.collect())).await.unwrap();
        let now = survey.report().logins.into_iter().filter(|it| it.picked).map(|it| it.name);
        assert_eq!(Vec::from_iter(now), Vec::from_iter(picked.into_iter().map(tenant)));
    }
    let survey = survey_with(in_one_tenant(1), |_| None);
    survey.resume(&KeptLogins::ToChoose).await.unwrap();
    assert_eq!(survey.report().step, Step::ChooseLogins);
}

#[tokio::test]
async fn a_login_that_is_somebody_else_after_a_sign_in_is_not_picked() {
    let kept = begun(in_one_tenant(1)).await.picked_logins();
    for (user, step, has_called) in
        [("Ann", Step::ChooseEnvironments, true), ("bob", Step::ChooseLogins, false)]
    {
        let mut now = account(0, 0);
        now["user"]["name"] = json!(user);
        let survey = survey_with(vec![now], |_| None);
        survey.resume(&kept).await.unwrap();
        assert_eq!((survey.report().step, calls_with(&survey, "") > 1), (step, has_called));
    }
}

#[tokio::test]
async fn a_cli_is_ready_only_once_roles_are_read() {
    let survey = begun(in_one_tenant(1)).await;
    assert_eq!(survey.report().progress, Progress::NeedsChoice);
    survey.read_roles(&keys(&survey)).await.unwrap();
    assert_eq!(survey.report().progress, Progress::Ready);

    let survey = begun(in_one_tenant(1)).await;
    survey.read_roles_except(&keys(&survey), &keys(&survey)).await.unwrap();
    assert_eq!(survey.report().progress, Progress::RolesNotRead);
    assert_eq!(calls_with(&survey, "/providers/"), 0);
}

#[tokio::test]
async fn one_address_in_two_tenants_of_one_name_is_told_apart() {
    let mut accounts = vec![account(0, 0), account(1, 1)];
    for account in &mut accounts {
        account["tenantDisplayName"] = json!("Default Directory");
    }
    accounts[0]["tenantDefaultDomain"] = json!("fab.example");
    let logins = begun(accounts).await.report().logins;
    assert_eq!(logins[0].label, "Default Directory (fab.example)");
    assert_eq!(logins[0].told_apart_by, ["fab.example", &format!("tenant {}", tenant(0))]);
    assert_eq!(logins[1].label, format!("Default Directory ({})", tenant(1)));
}

#[tokio::test]
async fn up_to_ten_start_ticked_and_of_more_only_the_active_one() {
    assert_eq!(ticked(&*begun(in_one_tenant(10)).await).len(), 10);
    assert_eq!(ticked(&*begun(in_one_tenant(11)).await), ["dev-0003"]);
}

#[tokio::test]
async fn an_environment_that_two_logins_reach_starts_unticked() {
    let survey = begun(vec![account(0, 0), account(0, 3), account(1, 1), account(1, 3)]).await;
    survey.pick_logins(&[tenant(0), tenant(1)]).await.unwrap();
    assert_eq!(keys(&survey).len(), 4);
    assert_eq!(ticked(&survey), ["dev-0000", "dev-0001"]);
}

#[tokio::test]
async fn the_list_stops_at_5000_and_keeps_the_active_one() {
    assert_eq!(begun(in_one_tenant(5_000)).await.report().notes, [""; 0]);

    let mut accounts = in_one_tenant(5_001);
    accounts[3]["name"] = json!("zzz");
    let survey = begun(accounts).await;
    assert_eq!(keys(&survey).len(), 5_000);
    assert_eq!(ticked(&survey), ["zzz"]);
    assert!(survey.report().notes[0].contains("5,000 subscriptions"));
}

#[tokio::test]
async fn an_unticked_environment_stays_unread_and_unsettled() {
    let survey = begun(in_one_tenant(2)).await;
    survey.read_roles(&keys(&survey)[..1]).await.unwrap();
    assert_eq!(calls_with(&survey, &subscription(1)), 0);
    assert_eq!(ticked(&survey).len(), 2);
    assert_eq!(Vec::from_iter(survey.report().drafted()), keys(&survey)[..1]);
    let [unread] = &survey.unread()[..] else { panic!("one is unread") };
    assert_eq!(unread.id, subscription(1));
    assert_eq!(unread.reach.access, Access::Unknown);
    assert_eq!((unread.stage.stage, unread.stage.check), (Stage::Dev, true));
}

#[tokio::test]
async fn a_step_cannot_be_taken_early_or_twice() {
    let survey = begun(vec![account(0, 0), account(1, 1)]).await;
    assert_eq!(survey.read_roles(&[]).await.unwrap_err().kind, ErrorKind::BadInput);
    survey.pick_logins(&[tenant(0)]).await.unwrap();
    assert_eq!(survey.pick_logins(&[tenant(1)]).await.unwrap_err().kind, ErrorKind::BadInput);
    assert_eq!(calls_with(&survey, &subscription(1)), 0);
}

#[tokio::test]
async fn cancelling_keeps_only_finished_environments() {
    let survey = cancelled_at(in_one_tenant(3), format!("{}/providers/", subscription(1)));
    survey.begin().await.unwrap();
    survey.read_roles(&keys(&survey)).await.unwrap();
    let report = survey.report();
    assert_eq!(report.progress, Progress::Cancelled);
    assert_eq!(Vec::from_iter(report.environments.into_iter().map(|it| it.name)), ["dev-0000"]);
    assert_eq!((report.step, report.trouble.unwrap().status), (Step::Done, Status::Skipped));
    assert_eq!(calls_with(&survey, &subscription(2)), 0);
}

#[tokio::test]
async fn a_login_whose_check_was_cancelled_is_neither_ready_nor_failed() {
    let survey = cancelled_at(in_one_tenant(1), "get-access-token".to_owned());
    survey.begin().await.unwrap();
    assert_eq!(statuses(&survey), (Status::Skipped, vec![Status::Skipped]));
    assert_eq!((survey.report().step, keys(&survey).len()), (Step::Done, 0));
}

#[test]
fn a_cli_outside_the_consent_has_no_survey() {
    let project = Project::open(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
    let discovery = Discovery::new(&Machine::default(), &project, Consent::given_for(["az"]));
    let discovery = discovery.unwrap();
    assert_eq!(Vec::from_iter(discovery.reports().iter().map(|report| report.cli)), ["az"]);
    let refusal = discovery.restart("gh", RememberedChoices::default()).err();
    assert_eq!(refusal.map(|error| error.kind), Some(ErrorKind::NoConsent));
}

mod refresh {
    use remit_model::{Entry, Named};

    use super::*;

    fn saved(in_tenant: usize, number: usize) -> Entry {
        Entry {
            id: Some(subscription(number)),
            platform: Some("Azure".into()),
            login: Some(Named::new("tenant", &tenant(in_tenant))),
            ..Entry::named("saved")
        }
    }

    async fn begun(accounts: Vec<Value>, entries: Vec<Entry>, declined: &[usize]) -> Report {
        let key = |&number: &usize| {
            (RememberedChoices::environment_key("az", &subscription(number)), false)
        };
        let remembered = RememberedChoices {
            has_file: true,
            entries,
            ticks: declined.iter().map(key).collect(),
            ..RememberedChoices::default()
        };
        let survey = survey_remembering(accounts, |_| None, remembered);
        survey.begin().await.unwrap();
        survey.report()
    }

    fn ticked(report: &Report) -> Vec<&str> {
        report.choices.iter().filter(|it| it.starts_ticked).map(|it| &it.name[..]).collect()
    }

    #[tokio::test]
    async fn the_saved_login_is_picked_and_its_environments_ticked() {
        let accounts = [in_one_tenant(12), vec![account(1, 50)]].concat();
        let report = begun(accounts, vec![saved(0, 7)], &[]).await;
        assert_eq!(report.logins.iter().map(|it| it.picked).collect::<Vec<_>>(), [true, false]);
        assert_eq!(ticked(&report), ["dev-0003", "dev-0007"]);
    }

    #[tokio::test]
    async fn a_declined_environment_starts_unticked() {
        assert_eq!(
            ticked(&begun(in_one_tenant(3), vec![saved(0, 0)], &[1]).await),
            ["dev-0000", "dev-0002"]
        );
    }

    #[tokio::test]
    async fn a_check_starts_from_the_ticks_of_the_one_before() {
        let first = super::begun(in_one_tenant(12)).await;
        first.read_roles(&keys(&first)[1..3]).await.unwrap();
        let remembered =
            RememberedChoices { ticks: first.result().ticks, ..RememberedChoices::default() };
        let second = survey_remembering(in_one_tenant(12), |_| None, remembered);
        second.begin().await.unwrap();
        assert_eq!(ticked(&second.report()), ["dev-0000", "dev-0001"]);
        assert!(second.report().choices[0].was_left_out, "the active one was unticked");
    }

    #[tokio::test]
    async fn an_only_login_that_was_left_out_is_not_called_again() {
        let first = survey_with(in_one_tenant(2), |_| None);
        first.find_logins().await;
        first.pick_logins(&[]).await.unwrap();
        let remembered =
            RememberedChoices { ticks: first.result().ticks, ..RememberedChoices::default() };
        let second = survey_remembering(in_one_tenant(2), |_| None, remembered);
        second.begin().await.unwrap();
        assert_eq!((second.report().step, calls_with(&second, "")), (Step::ChooseLogins, 1));
    }

    #[test]
    fn only_the_files_platforms_are_wanted() {
        let wanted = |has_file, entries| {
            let remembered =
                RememberedChoices { has_file, entries, ..RememberedChoices::default() };
            ["az", "gh"].map(|cli| remembered.wants(cli))
        };
        assert_eq!(wanted(true, vec![saved(0, 0), Entry::named("typed")]), [true, false]);
        assert_eq!(wanted(true, vec![Entry::named("typed")]), [true, true]);
        assert_eq!(wanted(false, vec![saved(0, 0)]), [true, true]);
    }

    #[tokio::test]
    async fn the_only_login_is_not_called_if_the_file_names_another() {
        let report = begun(in_one_tenant(2), vec![saved(1, 50)], &[]).await;
        assert_eq!((report.step, report.logins[0].starts_picked), (Step::ChooseLogins, false));
        assert!(report.commands.iter().all(|it| it.argv.join(" ").contains("account list")));
    }
}

#[tokio::test]
async fn a_name_that_lost_letters_to_a_code_page_is_remarked_on_once() {
    for (name, notes) in [("Müller", 0), ("M\u{fffd}ller", 1)] {
        let mut account = account(0, 0);
        account["name"] = name.into();
        let report = begun(vec![account]).await.report();
        assert_eq!(report.notes.iter().filter(|note| note.contains("UTF-8")).count(), notes);
    }
}
