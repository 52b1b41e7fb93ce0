use remit_tests::sandbox::write;
use remit_tests::window::eventually;

use super::*;

const FORMAT_1: &str = include_str!("../../../src-tauri/crates/context-file/fixtures/format-1.md");
const DEV: &str = "7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f";

fn settings_file(sandbox: &Sandbox) -> std::path::PathBuf {
    sandbox.project().join(".claude/settings.local.json")
}

async fn switch(window: &Window, button: &str, result: &str) {
    window.click(button).await;
    window.sees_in("The change to Claude Code’s settings", "guard").await;
    window.click(if result == "Advice only" { "Switch off" } else { "Switch on" }).await;
    window.sees_in("Enforcement", result).await;
}

/// Started as Claude Code would start it.
fn the_hook_asks(sandbox: &Sandbox) {
    let settings: serde_json::Value =
        serde_json::from_slice(&std::fs::read(settings_file(sandbox)).unwrap()).unwrap();
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let event =
        r#"{"tool_name":"Bash","tool_input":{"command":"gh repo delete tailspin/billing"}}"#;
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &format!("echo '{event}' | {command}")]).env_clear().envs(sandbox.env());
    let answer =
        String::from_utf8(shell.current_dir(sandbox.project()).output().unwrap().stdout).unwrap();
    assert!(answer.contains(r#""ask""#) && answer.contains("tailspin/billing"), "{answer}");
}

#[tokio::test]
async fn an_appimages_hook_outlasts_its_mount_and_follows_an_update() {
    let sandbox = Sandbox::new();
    write(&sandbox.context_file(), FORMAT_1);
    let built = remit_tests::built("remit");
    sandbox.add_env([("APPDIR", built.parent().unwrap().display().to_string())]);
    let copy = sandbox.home().join(".local/share/app.remit.desktop/bin/remit");

    let window = Window::open(&sandbox).await;
    window.sees_in("Enforcement", "Advice only").await;
    assert!(!copy.exists());
    switch(&window, "Enforce in Claude Code", "Enforced on this computer").await;
    let settings = std::fs::read_to_string(settings_file(&sandbox)).unwrap();
    assert!(settings.contains(&format!("{} guard", copy.display())), "{settings}");
    drop(window);
    the_hook_asks(&sandbox);

    write(&copy, "an earlier version");
    let _window = Window::open(&sandbox).await;
    let size = |file: &std::path::Path| file.metadata().unwrap().len();
    eventually("the new copy", async || (size(&copy) == size(&built)).then_some(())).await;
    the_hook_asks(&sandbox);
}

#[tokio::test]
async fn switching_on_and_off_leaves_hand_edited_settings_as_they_were() {
    let (sandbox, secret) = (Sandbox::new(), fake::random_secret(12));
    let by_hand = format!(
        "{{\r\n\t\"env\": {{ \"X\":\"{secret}\" }},\r\n\r\n\t\"permissions\": {{\"allow\": [\"Bash(ls)\"]}}\r\n}}"
    );
    write(&sandbox.context_file(), FORMAT_1);
    write(&settings_file(&sandbox), &by_hand);
    let window = Window::open(&sandbox).await;
    window.sees_in("Enforcement", "Advice only").await;
    switch(&window, "Enforce in Claude Code", "Enforced on this computer").await;

    let on = std::fs::read_to_string(settings_file(&sandbox)).unwrap();
    the_hook_asks(&sandbox);

    let own_folder = remit_tests::built("remit").parent().unwrap().display().to_string();
    write(&settings_file(&sandbox), on.replace(&own_folder, "/nowhere"));
    window.script("dispatchEvent(new Event('focus'))").await;
    window.sees_in("Enforcement", "Not enforced: the guard has moved").await;
    window.inspect("guard-moved").await;
    switch(&window, "Repair", "Enforced on this computer").await;

    switch(&window, "Enforce in Claude Code", "Advice only").await;
    assert_eq!(std::fs::read_to_string(settings_file(&sandbox)).unwrap(), by_hand);
    assert!(!window.received_ipc().await.contains(&secret));
}

#[tokio::test]
async fn trying_a_command_gives_the_verdict_and_runs_nothing() {
    let sandbox = signed_in(Az::OneTenant);
    write(&sandbox.context_file(), FORMAT_1);
    let window = Window::open(&sandbox).await;
    window.click("Try a command").await;
    window.sees("scripts, SDKs, Terraform, curl or MCP servers").await;
    for (command, verdict) in [
        (format!("az group delete -n web --subscription {DEV}"), "must ask first"),
        (format!("az webapp deploy -n web --subscription {DEV}"), "stays silent"),
    ] {
        window.paste_in("", "Command", &command).await;
        window.sees(verdict).await;
        window.sees("tail-dev (DEV)").await;
    }
    assert_eq!(sandbox.calls(), [""; 0]);
    assert!(!settings_file(&sandbox).exists());
}
