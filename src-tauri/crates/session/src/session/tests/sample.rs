//! The sample engagement, from discovery to the saved file.

use remit_discovery::Discovery;
use remit_discovery::sample::Sample;
use remit_process::Consent;
use remit_store::today;

use crate::Session;

/// As a user who changes no tick.
async fn reviewed(sample: &Sample) -> Session {
    let (machine, project) = (sample.machine(), sample.project());
    let mut session = Session::open(project.clone(), machine.scrubber());
    let consent = Consent::given_for(remit_model::platforms().filter_map(|platform| platform.cli));
    let discovery = Discovery::remembering(machine, project, consent, session.memory()).unwrap();
    for survey in discovery.surveys() {
        survey.begin().await.unwrap();
        let ticked = survey.report().choices.into_iter().filter(|choice| choice.starts_ticked);
        survey.read_roles(&Vec::from_iter(ticked.map(|choice| choice.key))).await.unwrap();
    }
    session.compare(discovery.outcome());
    session
}

#[tokio::test(start_paused = true)]
async fn the_drafted_file_is_saved_untouched_by_the_scrubber() {
    let sample = Sample::create().unwrap();
    let mut session = reviewed(&sample).await;
    let draft = session.preview();
    session.save().unwrap();
    let saved = sample.project().read().unwrap().unwrap().text().unwrap();
    assert_eq!(saved, draft);
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("sample-draft", saved.replace(&today().to_string(), "{today}"));
    });
}

#[tokio::test(start_paused = true)]
async fn a_refresh_finds_no_change() {
    let sample = Sample::create().unwrap();
    reviewed(&sample).await.save().unwrap();
    let mut refreshed = reviewed(&sample).await;
    // It would refuse while any change is undecided.
    refreshed.save().unwrap();
}
