//! The Activity screen and timed exceptions, against the real hook.

use std::fs;

use jiff::{SignedDuration, Timestamp};
use remit_tests::record::{
    self, CONTEXT_FILE, DELETE_IN_PROD, DEPLOY_TO_DEV, DEPLOY_TO_PROD, STOP_IN_DEV, attempt,
};
use remit_tests::sandbox::write;
use remit_tests::window::eventually;
use serde_json::{Value, json};

use super::*;

const PROD_DEPLOY: &str = "deploy code in Shop";
const DEV_STOP: &str = "start and stop resources in Shop Dev";

async fn on_activity(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox).await;
    window.sees("Shop Dev").await;
    window.press_keys(&["ctrl+6"]);
    window.sees("Recording on").await;
    window
}

pub(super) async fn pick(window: &Window, label: &str, option: &str) {
    let list = window.control("", label).await;
    // A list below the fold of a dialog takes no click.
    let show = format!(
        "for (const it of document.querySelectorAll('dialog [aria-label={label:?}]')) it.scrollIntoView()"
    );
    window.script(&show).await;
    list.select_by_label(option).await.unwrap();
}

async fn lists(window: &Window, count: usize) {
    let script = "return document.querySelectorAll('.entry').length";
    let is_so = async || (window.script(script).await == count).then_some(());
    eventually(&format!("{count} entries"), is_so).await;
}

fn exception_files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let files = fs::read_dir(record::folder(sandbox).join("exceptions")).into_iter().flatten();
    let files = files.map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == "json")).collect()
}

#[tokio::test]
async fn a_stopped_call_appears_and_an_hour_lets_it_through_until_it_is_ended() {
    let sandbox = record::connected();
    let window = on_activity(&sandbox).await;
    window.sees("Claude Code is connected. Not heard from yet").await;
    assert_eq!(attempt(&sandbox, DEPLOY_TO_PROD), "ask");
    window.sees_in(PROD_DEPLOY, "Claude Code · Not reported whether it ran").await;
    assert!(!window.text_in("").await.contains(DEPLOY_TO_PROD));
    window.click_in(PROD_DEPLOY, "Command").await;
    window.sees_in(PROD_DEPLOY, DEPLOY_TO_PROD).await;

    window.sees_in(PROD_DEPLOY, "These cover every such command there.").await;
    window.enter_on("Allow for an hour").await;
    window.sees_in(PROD_DEPLOY, "Allowed for 1 h").await;
    assert_eq!(window.script("return document.activeElement.innerText").await, "Command");
    window.sees_in("Exceptions", "A command was stopped on").await;
    assert_eq!(attempt(&sandbox, DEPLOY_TO_PROD), "allow");
    assert_eq!(attempt(&sandbox, DELETE_IN_PROD), "deny");
    window.click("3 new").await;
    window.sees("deploy code, by exception").await;
    assert!(!window.text_in("delete in Shop").await.contains("llow"));

    window.click("Overview").await;
    window.sees("Production has 1 timed exception now.").await;
    window.click("Show on Activity").await;
    window.click("End now").await;
    window.sees_in("Exceptions", "none now").await;
    assert_eq!(attempt(&sandbox, DEPLOY_TO_PROD), "ask");
    window.sees_in("Record", "Allow for an hour").await;
    assert_eq!(saved(&sandbox), CONTEXT_FILE);
}

#[tokio::test]
async fn the_map_grants_an_exception_and_drops_it_when_its_time_is_up() {
    let sandbox = record::connected();
    let window = Window::open(&sandbox).await;
    window.click_in("Shop", "Delete: Never").await;
    window.sees("Remove things for good").await;
    window
        .script("document.querySelector('[aria-label=Shop] [data-area=Deploy] button').click()")
        .await;
    window.click("Grant an exception for deploy code").await;
    pick(&window, "For how long", "4 hours").await;
    assert!(!window.is_enabled("Grant the exception").await);
    let options = "return document.querySelector('[aria-label=Action]').textContent";
    let actions = window.script(options).await.to_string();
    assert!(actions.contains("deploy code"), "{actions}");
    assert!(!actions.contains("delete") && !actions.contains("any write"), "{actions}");
    window.paste_in("", "Reason", &"x".repeat(201)).await;
    window.click("Grant the exception").await;
    window.sees("Keep the reason to 200 characters").await;
    window.paste_in("", "Reason", "Hotfix <b>12</b> for Wingtip").await;
    window.click("Grant the exception").await;
    window.sees_in("Shop", "“deploy code” is Go ahead for 4 h more").await;
    window.sees_in("Shop", "Hotfix <b>12</b>").await;
    let marked = "return [...document.querySelectorAll('.time-left')].map((it) => it.closest('td').dataset.area)";
    assert_eq!(window.script(marked).await, json!(["Deploy"]));

    window.click("Present").await;
    window.sees("Stop presenting").await;
    window.sees_in("Shop", "“deploy code” is Go ahead for").await;
    // Only the list of exceptions has the reason, since that passes the filter of client names.
    assert!(!window.text_in("Shop").await.contains("Wingtip"));
    window.click("Stop presenting").await;
    window.click("Try a command").await;
    window.paste_in("", "Command", DEPLOY_TO_PROD).await;
    window.sees("Go ahead: ").await;

    let [file] = &exception_files(&sandbox)[..] else { panic!("not one exception") };
    let mut stored: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    stored["exception"]["end"] =
        json!((Timestamp::now() + SignedDuration::from_secs(2)).to_string());
    write(file, stored.to_string());
    window.sees("Ask: ").await;
    window.no_longer_sees("Exception:").await;
    assert_eq!(window.script(marked).await, json!([]));
}

#[tokio::test]
async fn always_and_never_are_edits_to_undo_or_save() {
    let sandbox = record::connected();
    for _ in 0..3 {
        assert_eq!(attempt(&sandbox, STOP_IN_DEV), "ask");
    }
    let window = on_activity(&sandbox).await;
    window.sees_in("Suggestion", "in Shop Dev was Ask 3 times").await;
    window.click_in("Suggestion", "Always allow").await;
    window.sees("in Shop Dev is Go ahead in the draft.").await;
    assert_eq!(attempt(&sandbox, STOP_IN_DEV), "ask");
    window.click("Undo").await;
    window.no_longer_sees("in the draft.").await;
    window.no_longer_sees("Unsaved").await;

    // A change of mind, with the first edit still in the draft.
    for (offer, list) in [("Never allow", "Never"), ("Always allow", "Go ahead")] {
        window.click("Activity").await;
        window.click_in(DEV_STOP, offer).await;
        window.sees(&format!("is {list} in the draft.")).await;
    }
    window.click("Save").await;
    window.sees("Saved.").await;
    assert_eq!(attempt(&sandbox, STOP_IN_DEV), "allow");
    window.click("Activity").await;
    window.sees("This is Go ahead now.").await;
    window.sees("If the agent keeps asking").await;

    window.click_in(DEV_STOP, "Command").await;
    window.click_in(DEV_STOP, "Never allow").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert_eq!(attempt(&sandbox, STOP_IN_DEV), "deny");
}

#[tokio::test]
async fn an_unknown_target_is_added_and_an_unknown_write_is_confirmed_first() {
    let sandbox = record::connected();
    let elsewhere = "gcloud run deploy web --project search-dev";
    let unknown_write = "gcloud frobnicate widgets twiddle --project shop-dev";
    assert_eq!([elsewhere, unknown_write].map(|it| attempt(&sandbox, it)), ["ask"; 2]);
    let window = on_activity(&sandbox).await;
    window.click("Allow for an hour").await;
    window.sees("This covers every change there").await;
    window.click("Cancel").await;
    assert!(exception_files(&sandbox).is_empty());
    window.click("Allow for an hour").await;
    window.click("Allow every change").await;
    window.sees("Allowed for 1 h").await;
    assert_ne!(attempt(&sandbox, unknown_write), "ask");

    window.click("Add as an environment").await;
    window.click("Add").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert!(saved(&sandbox).contains("(`search-dev`)"), "{}", saved(&sandbox));
    window.click("Activity").await;
    window.sees("This environment has been added since.").await;

    write(&sandbox.context_file(), CONTEXT_FILE.replace("shop-dev", "other-dev"));
    window.sees("The saved file no longer has this environment.").await;
    window.sees_in("Exceptions", "It allows nothing now").await;
}

#[tokio::test]
async fn new_entries_wait_while_the_list_is_in_use() {
    let sandbox = record::connected();
    attempt(&sandbox, DEPLOY_TO_PROD);
    let window = on_activity(&sandbox).await;
    window.sees("If the agent keeps asking").await;
    window.tab_to("Allow for an hour").await;
    let focused = "const it = document.activeElement, box = it.getBoundingClientRect();
        return [it.closest('li')?.ariaLabel, it.innerText, box.top, box.left]";
    let before = window.script(focused).await;
    for command in [STOP_IN_DEV, STOP_IN_DEV, STOP_IN_DEV, "gcloud run deploy --project x-dev"] {
        attempt(&sandbox, command);
    }
    window.sees("4 new").await;
    window.sees_in("Suggestion", "3 times").await;
    window.sees("1 command had an unknown target").await;
    assert_eq!(window.script(focused).await, before);
    lists(&window, 1).await;

    window.script("document.querySelector('h1').focus()").await;
    window.click("Activity").await;
    lists(&window, 5).await;
}

#[tokio::test]
async fn a_year_is_paged_and_filtered() {
    let sandbox = record::connected();
    record::repeat_over(&sandbox, 120, SignedDuration::from_hours(24 * 360));
    let window = on_activity(&sandbox).await;
    lists(&window, 50).await;
    window.click("Older").await;
    window.click("Newest").await;
    window.no_longer_sees("Newest").await;
    window.click("Older").await;
    window.sees("Newest").await;
    window.click("Older").await;
    lists(&window, 20).await;
    window.sees("The record starts here").await;
    window.click("Newer").await;
    lists(&window, 50).await;

    pick(&window, "Answer", "Never").await;
    lists(&window, 30).await;
    pick(&window, "Environment", "Shop Dev").await;
    window.sees("Nothing in the record matches").await;
    window.click("Show everything").await;
    lists(&window, 50).await;
    window.script("document.querySelector('.bars button').click()").await;
    let newest = "return Date.now() - Date.parse(document.querySelector('.entry time').dateTime)";
    let is_earlier =
        async || (window.script(newest).await.as_f64()? > 5.0 * 86_400e3).then_some(());
    eventually("the list to start on that day", is_earlier).await;
}

#[tokio::test]
async fn whatever_the_record_lacks_is_said_and_none_of_it_shows_in_the_next_folder() {
    let sandbox = record::connected();
    attempt(&sandbox, DEPLOY_TO_PROD);
    let part = record::parts(&sandbox).remove(0);
    write(&part, fs::read_to_string(&part).unwrap() + "{\"format\":1,\"li");
    let window = on_activity(&sandbox).await;
    window.sees("1 line of the record could not be read").await;
    window.sees("these figures may be too low").await;

    window.click("Recording").await;
    window.sees("Recording is off.").await;
    assert_eq!(attempt(&sandbox, DEPLOY_TO_DEV), "allow");
    window.click("Recording").await;
    window.sees("Recording was switched on again").await;
    lists(&window, 3).await;
    window.click("Allow for an hour").await;
    window.sees("Allowed for").await;

    window.click("Clear…").await;
    window.click("Cancel").await;
    window.sees_in("Record", "Claude Code").await;
    window.click("Clear…").await;
    window.click("Clear the record").await;
    window.sees("The record was cleared.").await;
    lists(&window, 2).await;
    assert_eq!(attempt(&sandbox, DEPLOY_TO_PROD), "allow");
    assert!(sandbox.remit(&["disconnect"]).status.success());
    connecting::come_back_to(&window).await;
    window.sees("No agent is connected now").await;

    // Another client's project, with the very same file.
    let other = sandbox.root().join("other");
    write(&other.join(".ravenclaude/environment-context.md"), CONTEXT_FILE);
    window.press_keys(&["ctrl+o"]);
    window.answer_folder_picker(&other).await;
    window.has_title("other — Remit").await;
    window.click("Activity").await;
    window.sees("No agent is connected, so nothing is recorded").await;
    assert_eq!(window.invoke("exceptions", json!({})).await, Ok(json!([])));
    window.sees_in("Exceptions", "none now").await;
}
