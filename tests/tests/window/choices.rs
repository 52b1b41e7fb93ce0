//! Going back, changing one's mind and clicking twice. The file holds what the user chose.

use remit_tests::fake::{Gcloud, Pac};
use remit_tests::loopback::azure::{FAB_DEV, HOME_TENANT};
use remit_tests::sandbox::write;
use remit_tests::window::eventually;
use serde_json::json;

use super::*;

const FORMAT_1: &str = include_str!("../../../src-tauri/crates/context-file/fixtures/format-1.md");

async fn use_login(window: &Window, login: &str, found: &str) {
    window.click_in("Azure", login).await;
    window.click_in("Azure", "Use this login").await;
    window.sees_in("Azure", "will the agent work with?").await;
    window.click("Read roles").await;
    window.sees(found).await;
}

async fn add_note(window: &Window, note: &str) {
    window.click("Preview").await;
    window.click("Edit as text").await;
    eventually("the text", async || window.is_enabled("Use this text").await.then_some(())).await;
    let text = window.find("//textarea").await.prop("value").await.unwrap().unwrap();
    window.paste_in("", "The file’s text", &format!("{text}\n{note}\n")).await;
    window.click("Use this text").await;
}

/// Contoso's login is picked by mistake, and its draft is edited both ways.
async fn with_the_wrong_client() -> (Sandbox, Window) {
    let sandbox = signed_in(Az::TwoTenants);
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees("Which repositories").await;
    use_login(&window, "Contoso", "Roles read for 2 environments").await;
    window.click("Review the draft").await;
    window.click_in("contoso-test", "Delete: Ask").await;
    window.click_in("delete", "Go ahead").await;
    add_note(&window, "Deploy on weekdays.").await;
    window.click("Discover").await;
    (sandbox, window)
}

#[track_caller]
fn holds_only_fabrikam(sandbox: &Sandbox) {
    let file = saved(sandbox);
    assert!(!file.to_lowercase().contains("contoso"), "{file}");
    assert!(file.contains("fabrikam/crm") && file.contains("Deploy on weekdays."), "{file}");
}

#[tokio::test]
async fn changing_to_another_clients_login_takes_the_first_ones_rows_away() {
    let (sandbox, window) = with_the_wrong_client().await;
    window.click_in("Azure", "Change logins").await;
    window.click_in("Azure", "Contoso").await;
    use_login(&window, "Fabrikam", "Roles read for 4 environments").await;

    // On Discover the shortcut shows the draft, and saves nothing unseen.
    window.press_keys(&["ctrl+s"]);
    window.sees("No secrets found").await;
    assert!(!has_left_a_trace(&sandbox));
    window.save_first().await;
    holds_only_fabrikam(&sandbox);
    assert!(saved(&sandbox).contains(FAB_DEV));
}

#[tokio::test]
async fn none_of_these_takes_them_away_even_if_review_is_never_opened_again() {
    let (sandbox, window) = with_the_wrong_client().await;
    window.click_in("Azure", "Change logins").await;
    window.click_in("Azure", "None of these").await;
    window.sees("No login was checked").await;
    let view = window.invoke("whole_view", json!({})).await.unwrap();
    window.invoke("save", json!({"seen": view["findings_version"]})).await.unwrap();
    holds_only_fabrikam(&sandbox);
}

#[tokio::test]
async fn starting_over_without_their_cli_takes_them_away() {
    let (sandbox, window) = with_the_wrong_client().await;
    window.click("Start over").await;
    window.click("Azure").await;
    window.click("Run checks").await;
    window.click("Read roles").await;
    window.click("Review the draft").await;
    window.save_first().await;
    holds_only_fabrikam(&sandbox);
}

#[tokio::test]
async fn a_note_that_names_their_environment_is_asked_about() {
    let (sandbox, window) = with_the_wrong_client().await;
    window.click("Review").await;
    add_note(&window, "Kim looks after contoso-test.").await;
    window.click("Discover").await;
    window.click_in("Azure", "Change logins").await;
    window.click_in("Azure", "None of these").await;
    window.click("Review the draft").await;
    window.sees("still names “contoso-test”").await;
    window.inspect("choices-0-trace").await;
    assert!(!window.is_enabled("Save").await);
    window.click("Undo").await;
    window.save_first().await;
    holds_only_fabrikam(&sandbox);
}

#[tokio::test]
async fn what_is_removed_unticked_or_another_clients_stays_out_of_later_checks() {
    let sandbox = signed_in(Az::OneTenant);
    fake::gcloud(&sandbox, Gcloud::SignedIn);
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees("6 environments ticked").await;
    window.click_in("Google Cloud", "Not this client’s").await;
    window.sees_in("Google Cloud", "No login was checked").await;
    window.click_in("Azure", "fab-uat").await;
    window.click("Read roles").await;
    window.sees("Roles read for 3 environments").await;
    window.inspect("choices-1-left-out").await;
    window.click("Review the draft").await;
    window.click("Edit fab-dev").await;
    window.click("Remove fab-dev").await;
    window.sees_in("Removed", "Put back fab-dev").await;
    window.inspect("choices-2-removed").await;

    window.click("Discover").await;
    window.click_in("Azure", "Check again").await;
    window.sees_in("Azure", "1 of 3 subscriptions").await;
    window.click_in("Azure", "Tick all").await;
    window.click_in("Azure", "fab-uat").await;
    window.click("Read roles").await;
    window.sees("Roles read for 3 environments").await;
    window.click("Review the draft").await;
    window.save_first().await;
    let file = saved(&sandbox);
    assert!(["fab-dev", "fab-uat", "fab-web"].iter().all(|it| !file.contains(it)), "{file}");

    drop(window);
    let (window, earlier_calls) = (Window::open(&sandbox).await, sandbox.calls().len());
    window.click("Discover again").await;
    window.sees_in("Google Cloud", "The file has nothing on this platform").await;
    window.inspect("choices-3-consent").await;
    window.click("Run checks").await;
    window.sees("2 environments ticked").await;
    window.sees_in("Azure", "left out before").await;
    window.inspect("choices-4-ticks").await;
    window.click("Read roles").await;
    window.sees("Roles read for 2 environments").await;
    window.click("See what changed").await;
    window.sees("No changes · 2 as before").await;
    assert!(!sandbox.calls()[earlier_calls..].iter().any(|call| call.starts_with("gcloud")));
}

#[tokio::test]
async fn a_double_click_does_not_reach_the_next_screen() {
    let sandbox = signed_in(Az::OneTenant);
    write(&sandbox.context_file(), "## Active environments\n");
    let window = Window::open(&sandbox).await;
    window.click("Discover again").await;
    window.click("Run checks").await;
    read_roles(&window).await;
    window.click("See what changed").await;
    window.click("Accept the 4 changes").await;
    window.click("Discover").await;
    let record = "window.pressed = []; addEventListener('mouseup', (event) => pressed.push(event.target.closest('button')?.innerText.trim()))";
    window.script(record).await;
    window.double_click("See what changed").await;
    window.sees("No secrets found").await;
    window.click("Preview").await;
    window.sees("What agents will read").await;
    assert_eq!(window.script("return pressed[0]").await, "See what changed");
    assert!(!saved(&sandbox).contains("fab-dev"), "{}", window.script("return pressed").await);
}

#[tokio::test]
async fn the_first_save_asks_about_stages_and_the_clients_name_in_one_step() {
    let sandbox = signed_in(Az::Many(2));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees("3 environments ticked").await;
    window.click("Read roles").await;
    window.sees("Roles read for 3 environments").await;
    window.click("Review the draft").await;
    window.click("Save").await;
    window.click("Back").await;
    window.click("Save").await;
    window.sees_in("Stage of fab-app-0", "Go ahead: read configuration DEV").await;
    window.click_in("Stage of fab-app-0", "DEV").await;
    window.sees_in("Stage of fab-app-0", "deploy code").await;
    window.click_in("Stage of fab-app-1", "DEV").await;
    window.click_in("Stage of fab-app-1", "PROD").await;
    window.click("Anonymize Fabrikam").await;
    window.inspect("choices-5-before-saving").await;
    window.click("Save the file").await;
    window.sees("Saved.").await;

    let file = saved(&sandbox);
    assert!(file.contains("Client-A") && !file.contains("**fabrikam"), "{file}");
    let shown: serde_json::Value =
        serde_json::from_slice(&sandbox.remit(&["show", "--json"]).stdout).unwrap();
    let stage_of = |name: &str| {
        let mut all = shown["environments"].as_array().unwrap().iter();
        all.find(|it| it["name"] == name).unwrap()["stage"].clone()
    };
    assert_eq!(["fab-app-0", "fab-app-1"].map(stage_of), ["dev", "prod"]);
    window.click("Overview").await;
    window.click("Edit").await;
    window.type_in("", "Owner", "ops").await;
    window.click("Save").await;
    window.sees("Owner: ops").await;
}

#[tokio::test]
async fn tick_all_ticks_those_out_of_view_too() {
    let sandbox = Sandbox::new();
    fake::gcloud(&sandbox, Gcloud::Many(480));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.click("Tick all").await;
    window.sees("480 of 480 projects").await;
    window.type_in("", "Search projects", "app-1").await;
    window.click("Untick all").await;
    window.sees("380 of 480 projects").await;
}

#[tokio::test]
async fn a_name_cleared_with_backspace_comes_back_and_a_hash_is_asked_about() {
    let (sandbox, run) = (Sandbox::new(), fake::random_secret(40));
    write(&sandbox.context_file(), format!("{FORMAT_1}\nRoll back to {run} if it fails.\n"));
    let window = Window::open(&sandbox).await;
    window.click("Edit").await;
    window.click("Edit tail-dev").await;
    window.type_in("", "Name", &"\u{e003}".repeat("tail-dev".len())).await;
    window.click("Owner").await;
    window.type_in("", "Owner", "!").await;
    window.press_keys(&["ctrl+s"]);
    window.sees("It is already in the file. Is it a secret?").await;
    window.inspect("choices-6-already-there").await;
    window.click("Not a secret").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    let file = saved(&sandbox);
    assert!(file.contains("**tail-dev**") && file.contains(&run), "{file}");
}

#[tokio::test]
async fn what_agents_are_said_to_follow_is_on_the_disk_despite_unsaved_edits() {
    let sandbox = connecting::with_file();
    let window = Window::open(&sandbox).await;
    connecting::connect(&window).await;
    window.click("Overview").await;
    window.click("Edit").await;
    window.type_in("", "Owner", " and ops").await;
    window.click("Overview").await;
    window.click("Try a command").await;
    let deploy = "az webapp deploy -n web --subscription 7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f";
    window.paste_in("", "Command", deploy).await;
    window.sees("Go ahead: it runs").await;

    let narrowed = FORMAT_1.replace("    - deploy code\n", "").replace("billing squad", "auditors");
    write(&sandbox.context_file(), narrowed);
    window.sees("must ask first").await;
    window.click("Close").await;
    window.sees("Owner: auditors").await;
    window.click("Present").await;
    window.sees("Stop presenting").await;
    write(&sandbox.context_file(), FORMAT_1.replace("tail-dev", "tail-sandbox"));
    window.sees("tail-sandbox").await;
    window.click("Stop presenting").await;

    write(&sandbox.context_file(), format!("{} ours\n", "<".repeat(7)));
    window.sees("conflict marker").await;
    window.sees_in("Agents", "no file that it can follow").await;
    std::fs::remove_file(sandbox.context_file()).unwrap();
    window.sees("Agents have no remit here yet").await;
    window.inspect("choices-7-no-file").await;
    window.click("Manage agents").await;
    window.click("Disconnect").await;
    window.sees("Disconnect Claude Code?").await;
    window.click("Disconnect").await;
    window.no_longer_sees("Claude Code").await;
    assert!(!sandbox.project().join(".claude/settings.local.json").exists());
    window.click("Review").await;
    let owner = window.control("", "Owner").await.prop("value").await.unwrap();
    assert_eq!(owner.unwrap(), "billing squad and ops");
}

#[tokio::test]
async fn an_expired_pac_login_is_not_called_missing() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::Expired);
    let entry = format!("- **Fab Dev** (`{}`)", fake::pac::FAB_DEV);
    let fields = format!("  - Platform: Power Platform\n  - Login: tenant `{HOME_TENANT}`");
    write(&sandbox.context_file(), format!("## Active environments\n{entry}\n{fields}\n"));
    let window = Window::open(&sandbox).await;
    window.click("Discover again").await;
    window.click("Run checks").await;
    window.no_longer_sees("Checking…").await;
    window.click("Review").await;
    window.sees_in("Since the last review", "expired").await;
    let said = window.text_in("Since the last review").await;
    assert!(said.contains("Nothing could be checked") && !said.contains("not found"), "{said}");
}

#[tokio::test]
async fn what_another_project_has_is_marked_without_naming_that_project() {
    const MARK: &str = "In another project of yours";
    let sandbox = signed_in(Az::TwoTenants);
    let other = sandbox.root().join("tailspin-site");
    std::fs::create_dir(&other).unwrap();
    let save = ["discover", other.to_str().unwrap(), "--yes", "--only", "az", "--save", "--login"];
    assert!(sandbox.remit(&[&save[..], &["Contoso"]].concat()).status.success());

    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees_in("Logins", MARK).await;
    let logins = window.text_in("Logins").await;
    let marked = window.find("//label[span[contains(@class, 'tone-warn')]]/strong").await;
    assert_eq!((marked.text().await.unwrap(), logins.matches(MARK).count()), ("Contoso".into(), 1));
    window.inspect("login-of-another-project").await;
    window.click_in("Azure", "Contoso").await;
    window.click_in("Azure", "Use this login").await;
    window.sees_in("subscriptions", MARK).await;
    window.click("Read roles").await;
    window.sees_in("contoso-test", MARK).await;
    assert!(!window.received_ipc().await.contains("tailspin"));
    drop(window);

    // Its own entries are not another's.
    let window = Window::with_arguments(&sandbox, &[&other]).await;
    window.click("Discover again").await;
    window.click("Run checks").await;
    window.sees_in("subscriptions", "contoso-test").await;
    assert!(!window.text_in("").await.contains(MARK));
}
