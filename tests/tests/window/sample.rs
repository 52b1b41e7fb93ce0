//! The sample engagement.

use std::path::{Path, PathBuf};

use remit_tests::window::eventually;

use super::*;

fn with_own_temporary_folder(sandbox: &Sandbox) -> PathBuf {
    let folder = sandbox.root().join("tmp");
    std::fs::create_dir(&folder).unwrap();
    sandbox.add_env([("TMPDIR", folder.display().to_string())]);
    folder
}

fn samples_in(folder: &Path) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    all.filter(|path| path.to_string_lossy().contains("remit-sample")).collect()
}

#[tokio::test]
async fn the_whole_job_is_done_with_no_cli_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let temporary = with_own_temporary_folder(&sandbox);
    // Remit would ask the login shell where the CLIs are. In the sample it must not start even that.
    let shell = sandbox.root().join("shell");
    sandbox.install(&shell, "");
    sandbox.add_env([("SHELL", shell.display().to_string())]);
    sandbox.remove_env("REMIT_CLI_PATH");

    let window = Window::with_arguments(&sandbox, &[]).await;
    let is_labelled = async || window.sees_in("Sample", "Sample engagement").await;
    window.click("Try a sample engagement").await;
    window.has_title("Sample engagement — Remit").await;
    is_labelled().await;
    window.click("Discover my access").await;
    window.sees("This is the sample.").await;
    window.click("Run checks").await;
    read_all_roles(&window).await;
    is_labelled().await;
    window.click("Review the draft").await;
    window.sees("No secrets found").await;
    is_labelled().await;
    let client = serde_json::json!({"edit": {"kind": "add", "name": "Wingtip"}});
    window.invoke("edit_clients", client).await.unwrap();
    window.save_first().await;
    window.click("Connect Claude Code").await;
    window.sees_in("Claude Code", "Connected.").await;
    // Its hook would go in the home folder.
    window.click_in("Codex", "Show").await;
    window.click("Connect Codex").await;
    window.sees_in("Codex", "Disconnect").await;
    window.inspect("sample-connect").await;
    window.click("Overview").await;
    window.sees("Reviewed today").await;
    is_labelled().await;

    window.click("Present").await;
    window.sees("Stop presenting").await;
    is_labelled().await;
    window.inspect("sample-present").await;
    window.click("Stop presenting").await;

    let [sample] = &samples_in(&temporary)[..] else { panic!("not one sample") };
    let project = sample.join("fabrikam-sample");
    let shown = sandbox.remit(&["show", "--json", project.to_str().unwrap()]).stdout;
    let shown: serde_json::Value = serde_json::from_slice(&shown).unwrap();
    for cli in ["pac", "az", "aws", "gcloud", "gh"] {
        assert!(
            shown["environments"].as_array().unwrap().iter().any(|it| it["cli"] == cli),
            "{cli}"
        );
    }

    window.click("Leave the sample").await;
    window.sees("Start from a cautious draft").await;
    assert!(samples_in(&temporary).is_empty());
    assert_eq!(sandbox.calls(), [""; 0]);
    assert!(!app_settings(&sandbox).parent().unwrap().exists() && !has_left_a_trace(&sandbox));
    assert!(!sandbox.home().join(".codex").exists());
    let elsewhere = sandbox.all_files_text().to_lowercase();
    assert!(["fabrikam", "wingtip", "remit-sample"].iter().all(|it| !elsewhere.contains(it)));
}

#[tokio::test]
async fn a_real_folder_gets_nothing_of_the_sample_and_quitting_removes_it() {
    let sandbox = signed_in(Az::OneTenant);
    let temporary = with_own_temporary_folder(&sandbox);
    let window = Window::with_arguments(&sandbox, &[]).await;
    window.click("Try a sample engagement").await;
    consent(&window).await;
    read_all_roles(&window).await;
    assert_eq!(sandbox.calls(), [""; 0]);

    window.click("Open my own folder").await;
    window.click("Change folder without saving").await;
    window.answer_folder_picker(&sandbox.project()).await;
    window.no_longer_sees("Sample engagement").await;
    assert!(samples_in(&temporary).is_empty());
    let draft = window.invoke("review_findings", serde_json::json!({})).await;
    assert_eq!(draft.unwrap()["rows"], serde_json::json!([]));
    window.click("Discover my access").await;
    window.sees("pac not installed").await;
    window.click("Cancel").await;

    window.press_keys(&["alt+h", "s"]);
    eventually("a sample", async || samples_in(&temporary).pop()).await;
    window.sees("Sample engagement").await;
    window.press_close_button();
    window.wait_until_quit().await;
    assert!(samples_in(&temporary).is_empty());
}
