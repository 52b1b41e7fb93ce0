//! What the export and Present say beside the map.

use jiff::{SignedDuration, Timestamp};
use remit_activity::{Activity, Cause, EnvironmentName, RecordedCall, Step};
use remit_model::{ActionId, Answer, Entry, Stage};

use super::anonymizing::anonymize;
use super::*;
use crate::review::{ActivityRecord, ProjectStatus};

/// A saved file, and a record of its own.
struct Recorded {
    folders: [tempfile::TempDir; 2],
    session: Session,
}

impl Recorded {
    fn new() -> Self {
        let (folder, session) = opened(Some(FORMAT_1));
        Self { folders: [folder, tempfile::tempdir().unwrap()], session }
    }

    fn activity(&self) -> Activity {
        Activity::of(&Settings::in_folder(self.folders[1].path()), self.session.project.folder())
    }

    fn entry(&self, stage: Stage) -> Entry {
        self.session.draft.engagement().entries.into_iter().find(|it| it.stage == stage).unwrap()
    }

    fn call(&self, entry: &Entry, action: &str, verdict: Answer, command: &str) -> RecordedCall {
        let step = Step {
            environment: Some(EnvironmentName::of(entry)),
            stage: Some(entry.stage),
            action: Some(action.into()),
            verdict,
            cause: Cause::Lists,
        };
        RecordedCall {
            id: command.into(),
            time: Timestamp::now(),
            agent: "claude".into(),
            command: command.into(),
            verdict,
            answer: verdict,
            reason: String::new(),
            ran: None,
            steps: vec![step],
        }
    }

    fn asks_in_production(&self, command: &str) {
        let call = self.call(&self.entry(Stage::Prod), "delete", Answer::Ask, command);
        self.activity().record(call).unwrap();
    }

    fn grant(&self, reason: &str) -> String {
        let (entry, hour) = (self.entry(Stage::Prod), SignedDuration::from_hours(1));
        self.activity().grant(&entry, ActionId::RunWorkflows, hour, reason).unwrap().id
    }

    fn status(&self) -> ProjectStatus {
        ProjectStatus {
            activity: ActivityRecord::read(&self.activity()),
            ..ProjectStatus::example()
        }
    }

    fn review(&self) -> serde_json::Value {
        self.session.presentation(Version::Saved, self.status()).unwrap().review
    }

    fn page(&self) -> String {
        self.session.export(Version::Saved, self.status()).unwrap().as_str().to_owned()
    }

    /// Present and the export both have each of `said`, and neither has any of `unsaid`.
    #[track_caller]
    fn says(&self, said: &[&str], unsaid: &[&str]) {
        let presented = json!(self.session.presentation(Version::Saved, self.status()).unwrap());
        for page in [presented.to_string(), self.page()] {
            for part in said {
                assert!(page.contains(part), "no “{part}” in {page}");
            }
            for part in unsaid {
                assert!(!page.to_lowercase().contains(&part.to_lowercase()), "“{part}” in {page}");
            }
        }
    }
}

#[test]
fn both_open_with_the_same_five_sentences_and_the_page_keeps_its_order() {
    let it = Recorded::new();
    it.asks_in_production("gh repo delete");
    it.activity()
        .record(it.call(&it.entry(Stage::Dev), "deploy code", Answer::Allow, "az up"))
        .unwrap();
    let summary = [
        "These rules say what an AI coding agent may do in 2 environments, of which 1 is production.",
        "In production, the agent may not change anything or read a secret without asking.",
        "In tailspin/billing, the login can do more than the agent may, and only a narrower login fully closes that gap.",
        "On the computer that made this page, a guard is set to check the commands of Claude Code; the record of the last 30 days holds 2 commands, 1 of them for production.",
        "No approval of these rules is on record.",
    ];
    assert_eq!(it.review()["summary"], json!(summary));
    let page = it.page();
    let parts = [
        "<small>GitHub</small>",
        "<h2>Too much access",
        "role Read would be enough",
        "<h2>Activity",
        "gh repo delete",
        "<h2>Approval",
        "<h2>What is not covered",
    ];
    let places =
        Vec::from_iter(summary.iter().chain(&parts).map(|part| page.find(part).expect(part)));
    assert!(places.is_sorted(), "{places:?}");
    assert!(!page.contains("az up"), "only production’s commands are listed");
}

#[test]
fn the_summary_names_what_production_allows_beyond_reading() {
    let allowing = |more: &str| {
        let file = FORMAT_1.replace("configuration\n  - **Forbidden (always require explicit user OK):** any write, read secrets", more);
        let presented = opened(file.split("## Default").next())
            .1
            .presentation(Version::Saved, ProjectStatus::default());
        presented.unwrap().review["summary"][1].to_string()
    };
    assert!(
        allowing("configuration, push branches")
            .contains("except for some changes in tailspin/billing")
    );
    assert!(
        allowing("configuration, read secrets").contains("except for secrets in tailspin/billing")
    );
}

#[test]
fn a_record_with_gaps_never_reads_as_an_idle_agent() {
    const NO_PROOF: &str = "does not show that the agent did nothing";
    let it = Recorded::new();
    it.says(&[NO_PROOF, "does not show that none ran", "one computer alone"], &["incomplete,"]);
    it.asks_in_production("gh repo delete");
    it.says(&["Ask: not known whether it ran"], &[NO_PROOF, "incomplete,"]);

    let files = fs::read_dir(it.folders[1].path().join("activity")).unwrap().flatten();
    let files = files.flat_map(|folder| fs::read_dir(folder.path()).unwrap().flatten());
    let day = files.map(|it| it.path()).find(|it| it.extension().is_some_and(|it| it == "jsonl"));
    fs::write(day.unwrap(), "{damaged\n").unwrap();
    it.says(&["could not be read", "which is incomplete", NO_PROOF], &[]);

    it.activity().clear().unwrap();
    it.says(
        &["The record was cleared on", "which is incomplete", NO_PROOF],
        &["could not be read"],
    );
    it.activity().switch(false).unwrap();
    it.says(&["Recording is off now."], &[]);
    it.activity().switch(true).unwrap();
    it.says(&["Recording was switched off on", "Recording was off until"], &["off now"]);
}

#[test]
fn calls_are_counted_once_for_the_period_and_only_the_newest_are_listed() {
    let it = Recorded::new();
    let (dev, prod) = (it.entry(Stage::Dev), it.entry(Stage::Prod));
    let mut old = it.call(&prod, "delete", Answer::Deny, "old");
    old.time -= SignedDuration::from_hours(31 * 24);
    let read = it.call(&prod, "read configuration", Answer::Allow, "gh repo view");
    let mut both = it.call(&dev, "delete", Answer::Deny, "both");
    both.steps.extend(read.steps.clone());
    for call in [old, read, both, it.call(&dev, "deploy code", Answer::Silent, "az up")] {
        it.activity().record(call).unwrap();
    }
    (1..=17).for_each(|number| it.asks_in_production(&format!("gh release delete v{number}")));
    let activity = &it.review()["activity"];
    let counts = |at: usize| {
        ["go_ahead", "ask", "never", "left_to_agent"].map(|it| &activity["counts"][at][it])
    };
    assert_eq!(json!([counts(0), counts(1)]), json!([[1, 17, 1, 0], [0, 0, 0, 1]]));
    assert_eq!(activity["calls"][0]["command"], "gh release delete v17");
    assert_eq!(activity["more_calls"], "Not listed: 2 earlier commands of this kind.");
}

#[test]
fn an_exception_is_on_the_map_while_it_holds_and_in_the_table_afterwards() {
    let it = Recorded::new();
    let id = it.grant("Hotfix <12>");
    it.says(&["except for 1 timed exception now in force"], &[]);
    let page = it.page();
    let map = &page[..page.find("</table>").unwrap()];
    assert!(map.contains("Timed exception: run workflows is also Go ahead until"), "{map}");
    assert_eq!(map.matches(">Exception<").count(), 1, "only under Deploy");
    it.activity().end(&id).unwrap();
    let page = it.page();
    assert!(page.contains("Reason: Hotfix &lt;12&gt;") && !page.contains("in force"), "{page}");
    assert!(!page.contains("Timed exception:"));
}

#[test]
fn nothing_is_shown_of_an_environment_outside_the_file_or_of_a_folder() {
    let it = Recorded::new();
    let other = Entry {
        name: "wingtip-prod".into(),
        id: Some("wingtip/shop".into()),
        ..it.entry(Stage::Prod)
    };
    let other = Entry { url: None, ..other };
    let outside = it.call(&other, "delete", Answer::Ask, "gh repo delete wingtip/shop");
    let mut both =
        it.call(&it.entry(Stage::Prod), "delete", Answer::Ask, "gh repo sync wingtip/shop");
    both.steps.extend(outside.steps.clone());
    for call in [outside, both] {
        it.activity().record(call).unwrap();
    }
    it.activity()
        .grant(&other, ActionId::Delete, SignedDuration::from_hours(1), "For Wingtip")
        .unwrap();
    for path in [
        "/home/ann/wingtip/a.zip",
        "~/wingtip",
        "../wingtip/a.zip",
        "./../wingtip/a.zip",
        "a;/opt/wingtip/run",
        "a&&/opt/wingtip/run",
        "a|~/wingtip/run",
        "--file=/srv/wingtip",
        "\"/Users/ann/Old Wingtip files/a\"",
        "/Users/ann/Old\\ Wingtip",
        "C:\\Clients\\Wingtip\\a.zip",
        "'D:\\My Wingtip\\a'",
        "$HOME/wingtip",
        "file:///wingtip/a",
        "ann@wingtip.example",
    ] {
        it.asks_in_production(&format!("gh release upload v1 {path} dist/a.zip"));
    }
    it.says(
        &["Not in these rules, or not known", "gh release upload v1 [path] dist/a.zip"],
        &["wingtip"],
    );
}

#[test]
fn a_client_is_anonymized_in_commands_reasons_and_the_approval() {
    let mut it = Recorded::new();
    let seen = it.session.view().saved.unwrap().fingerprint;
    it.session.approve("Ann Lee", "Security officer at Contoso", &seen).unwrap();
    it.asks_in_production("gh release delete contoso-v1 --notes 'For Contoso' contosoprod");
    it.asks_in_production(&format!("gh release delete {} contoso", "a ".repeat(88)));
    it.grant("Contoso asked for it");
    anonymize(&mut it.session, "Contoso");
    it.says(&["Client-A asked for it", "officer at Client-A", "[hidden]-v1"], &["cont "]);
    assert!(!(it.page() + &it.review().to_string()).to_lowercase().contains("contos"));

    it.grant("For contosolabs");
    let refusal = it.session.export(Version::Saved, it.status()).unwrap_err();
    assert_eq!(refusal.kind, ErrorKind::UndecidedName);
}

#[test]
fn where_the_real_name_is_not_known_no_command_or_reason_is_shown() {
    let (folder, session) = opened(Some(&FORMAT_1.replace("tail-dev", "Client-A-dev")));
    let settings = tempfile::tempdir().unwrap();
    let it = Recorded { session: reopened(&session, &settings), folders: [folder, settings] };
    it.asks_in_production("gh release delete contoso-v1");
    it.grant("Contoso asked for it");
    it.says(&["The commands and reasons are left out", "Ask: not known whether"], &["contoso"]);
}

#[test]
fn a_secret_in_the_record_is_hidden_and_holds_no_page_back() {
    let (it, secret) = (Recorded::new(), random_run(14));
    for command in [
        "az login --password \"{}\" --tenant t",
        "psql 'postgres://ann:{}@db/shop' -c \"select 1\"",
        "curl -H \"Authorization: Bearer {}\" https://a.example",
        "PGPASSWORD={} psql && mysql -p{}",
    ] {
        let command = command.replace("{}", &secret);
        it.asks_in_production(&command);
        // As a record that was edited, or that a Remit with a weaker scrubber wrote.
        let mut status = it.status();
        status.activity.period.calls[0].command = command;
        assert!(!it.session.export(Version::Saved, status).unwrap().as_str().contains(&secret));
    }
    it.says(&["az login --password"], &[&secret]);
}

#[test]
fn the_approval_is_shown_with_what_has_widened_and_as_no_signature() {
    let mut it = Recorded::new();
    it.says(&["Not approved"], &["Fingerprint<", "Ann Lee"]);
    let seen = it.session.view().saved.unwrap().fingerprint;
    it.session.approve("Ann Lee", "CISO", &seen).unwrap();
    it.says(
        &["Ann Lee (CISO) is recorded as approving", &seen, "no signature"],
        &["since approval"],
    );

    let approved = on_disk(&it.session);
    let wider =
        approved.replacen("    - deploy code\n", "    - deploy code\n    - write data\n", 1);
    fs::write(it.session.project.context_file(), wider).unwrap();
    it.session.discard();
    it.says(
        &["Changed since approval", "have changed since approval", "“write data” goes from", &seen],
        &[],
    );

    fs::write(it.session.project.context_file(), approved.replace("Ann Lee", "Bo Lee")).unwrap();
    it.session.discard();
    it.says(&["Approval damaged", "count as not approved"], &["Bo Lee", &seen]);
}

#[test]
fn the_samples_activity_is_called_made_up() {
    let it = Recorded::new();
    it.asks_in_production("gh repo delete");
    let status = ProjectStatus { is_sample: true, ..it.status() };
    let review = it.session.presentation(Version::Saved, status).unwrap().review;
    assert!(review["summary"][3].to_string().contains("the made-up record"));
    assert!(review["activity"]["cautions"][0].to_string().contains("made up"));
}

#[test]
fn only_a_note_on_what_was_not_read_counts_as_not_covered() {
    let gap = remit_process::Failure::Untried.note("Its deployment environments");
    let notes = vec!["It deploys to production.".to_owned(), gap.clone()];
    let (_folder, mut session) = opened(None);
    session.adopt(&[Environment { notes, ..Environment::example("shop", Access::Read) }]).unwrap();
    let page = session.export(Version::Draft, ProjectStatus::default()).unwrap();
    let (_, rest) = page.as_str().split_once("What is not covered").unwrap();
    let (not_covered, appendix) = rest.split_once("</section>").unwrap();
    assert!(not_covered.contains(&gap) && !not_covered.contains("It deploys"));
    assert!(appendix.contains("<dt>Also found</dt><dd>It deploys to production.</dd>"));
}

#[test]
fn the_other_column_is_mentioned_only_where_the_map_has_it() {
    let page = |file: &str| {
        let page = opened(Some(file)).1.export(Version::Saved, ProjectStatus::example());
        let page = page.unwrap().as_str().to_owned();
        [">Other</th>", "<b>Other</b>", "“Other”"].map(|part| page.contains(part))
    };
    assert_eq!(page(FORMAT_1), [true; 3]);
    assert_eq!(
        page(&FORMAT_1.replace("    - query logs, traces and metrics (read-only)\n", "")),
        [false; 3]
    );
}

#[test]
fn without_an_agent_the_sentence_on_production_claims_no_protection() {
    let session = &Recorded::new().session;
    for (status, is_advice) in [(ProjectStatus::default(), true), (ProjectStatus::example(), false)]
    {
        let review = session.presentation(Version::Saved, status).unwrap().review;
        assert_eq!(review["summary"][1].to_string().contains("advice only"), is_advice);
    }
}

#[test]
fn productions_exception_and_calls_do_not_go_to_an_entry_that_shares_its_url() {
    let entry = |stage| {
        format!(
            "- **{stage}** (`db.example/{stage}`)\n  - Platform: Database\n  - URL: `https://db.example`\n  - Stage: {stage}\n"
        )
    };
    let file = format!("## Active environments\n{}{}", entry("DEV"), entry("PROD"));
    let (folder, session) = opened(Some(&file));
    let it = Recorded { session, folders: [folder, tempfile::tempdir().unwrap()] };
    let hour = SignedDuration::from_hours(1);
    it.activity().grant(&it.entry(Stage::Prod), ActionId::Delete, hour, "Hotfix").unwrap();
    it.asks_in_production("psql");
    it.says(&["1 timed exception now in force", "1 of them for production"], &[]);
}

#[test]
fn a_fresh_approval_leaves_a_stale_file_due_for_review() {
    let file = "**Last reviewed:** 2020-01-01\n\n## Active environments\n- **shop**\n  - Role: x\n";
    let (_folder, mut session) = opened(Some(file));
    let seen = session.view().saved.unwrap().fingerprint;
    session.approve("Ann Lee", "CISO", &seen).unwrap();
    assert!(session.presentation(Version::Saved, ProjectStatus::example()).unwrap().is_overdue);
    let page = session.export(Version::Saved, ProjectStatus::example()).unwrap();
    assert!(page.as_str().contains("1 January 2020 (due for review)"));
}

#[test]
fn environments_of_one_name_are_told_apart_by_their_platforms() {
    let entry = |id: &str, platform: &str| {
        format!("- **live** (`{id}`)\n  - Platform: {platform}\n  - Stage: PROD\n")
    };
    let entries = [entry("111111111111", "AWS"), entry("shop-live", "Google Cloud")].concat();
    let (folder, session) = opened(Some(&format!("## Active environments\n\n{entries}")));
    let recorded = Recorded { folders: [folder, tempfile::tempdir().unwrap()], session };
    recorded.asks_in_production("aws s3 rb s3://a");
    let review = recorded.review();
    assert_eq!(review["activity"]["calls"][0]["place"]["name"], "live (AWS)");
    recorded.says(&["In live (AWS) and live (Google Cloud), it is not ruled out"], &[]);
}
