use remit_tests::sandbox::write;

use super::*;

const FORMAT_1: &str = include_str!("../../../src-tauri/core/fixtures/format-1.md");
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

    // The hook, started as Claude Code would start it.
    let on = std::fs::read_to_string(settings_file(&sandbox)).unwrap();
    let settings: serde_json::Value = serde_json::from_str(&on).unwrap();
    let hook = &settings["hooks"]["PreToolUse"][0]["hooks"][0];
    let words = hook["args"].as_array().into_iter().flatten().map(|word| word.as_str().unwrap());
    let command = words
        .fold(hook["command"].as_str().unwrap().to_owned(), |all, word| format!("{all} {word}"));
    let event =
        r#"{"tool_name":"Bash","tool_input":{"command":"gh repo delete tailspin/billing"}}"#;
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &format!("echo '{event}' | {command}")]).env_clear().envs(sandbox.env());
    let answer =
        String::from_utf8(shell.current_dir(sandbox.project()).output().unwrap().stdout).unwrap();
    assert!(answer.contains(r#""ask""#) && answer.contains("tailspin/billing"), "{answer}");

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
