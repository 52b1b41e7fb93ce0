use remit_tests::loopback::azure::{HOME_TENANT, USER_UPN};
use remit_tests::sandbox::write;
use remit_tests::window::eventually;

use super::*;

const FORMAT_1: &str = include_str!("../../../src-tauri/crates/context-file/fixtures/format-1.md");

/// The path that the window reports, once the system's dialog is answered.
pub(super) async fn export(window: &Window) -> String {
    window.click("Export review").await;
    window.accept_export_dialog().await;
    window.sees("Exported.").await;
    let file = window
        .script("return [...document.querySelectorAll('.notice code')].at(-1).innerText")
        .await;
    std::fs::read_to_string(file.as_str().unwrap()).unwrap()
}

#[tokio::test]
async fn the_map_is_edited_in_place_and_warns_of_widening() {
    let sandbox = signed_in(Az::OneTenant);
    let window = draft(&sandbox).await;
    window.sees_in("fab-prod", "Go ahead Ask Ask Ask Ask Ask This login is Owner in production. The agent may only read settings without asking.").await;
    window.click_in("fab-prod", "Deploy: Ask").await;
    window.click_in("deploy code", "Go ahead").await;
    window.sees_in("fab-prod", "Go ahead Some Ask").await;
    window
        .sees_in("fab-prod", "In production, the agent will do this without asking — deploy code")
        .await;
    window.click("Undo").await;

    window.click_in("fab-uat", "Deploy: No access").await;
    window.click("All Go ahead").await;
    window.sees_in("fab-uat", "Remit found no role that lets the login do this").await;
    window.click("Undo").await;

    window.click("Add environment").await;
    window.paste_in("", "Name", "second dev").await;
    window.click("Add").await;
    window.click("Edit fab-dev").await;
    window.click("Apply to 1 other DEV environment").await;
    window
        .sees_in("second dev", "It is not known whether this login can do this — read data")
        .await;
    window.save_first().await;
    assert_eq!(
        saved(&sandbox).matches("categories:** read configuration\n").count(),
        2,
        "{}",
        saved(&sandbox)
    );
}

#[tokio::test]
async fn a_saved_file_is_drawn_presented_and_exported_without_probing() {
    let sandbox = signed_in(Az::OneTenant);
    write(&sandbox.context_file(), FORMAT_1);
    let window = Window::open(&sandbox).await;
    window.click_in("tail-dev", "Contributor +1").await;
    window
        .sees_in("tail-dev", "Contributor through a group confirmed Owner on resource group rg-app")
        .await;
    window.click("Logins").await;
    window.sees("service principal tail-deploy").await;

    window.click("Present").await;
    window.sees("What the AI agent may do without asking").await;
    let shown = window.text_in("").await;
    assert!(shown.contains("tail-dev") && !shown.contains("fabrikam"), "{shown}");
    window.has_title("Remit").await;
    window.press_escape().await;
    window.has_title("fabrikam-crm — Remit").await;

    assert!(export(&window).await.contains("<h1>tailspin-billing</h1>"));
    assert_eq!(sandbox.calls(), [""; 0]);

    sandbox.install(&sandbox.bin().join("xdg-open"), "");
    window.click("Open").await;
    let opened = eventually("the opener", async || sandbox.calls().pop()).await;
    let page = std::fs::read_to_string(opened.strip_prefix("xdg-open ").unwrap()).unwrap();
    assert!(page.contains("<h1>tailspin-billing</h1>"));
}

#[tokio::test]
async fn markup_in_a_name_is_text_in_the_window_the_file_and_the_export() {
    let sandbox = Sandbox::new();
    let name = "<img src=x> **live** | @a";
    let window = Window::open(&sandbox).await;
    window.click("Fill in by hand").await;
    window.click("Add one by hand").await;
    window.paste_in("", "Name", name).await;
    window.click("Add").await;
    window.save_first().await;
    window.click("Overview").await;

    for drawing in ["Logins", "Role map"] {
        window.click(drawing).await;
        window.sees_in("Environments", &format!("PROD {name}")).await;
        assert_eq!(window.script("return document.querySelectorAll('main img').length").await, 0);
    }
    assert!(saved(&sandbox).contains(r"- **\<img src=x\> \*\*live\*\* \| \@a**"));
    let page = export(&window).await;
    assert!(page.contains("<b>&lt;img src=x&gt; **live** | @a</b>") && !page.contains("<img"));
}

#[tokio::test]
async fn a_typed_entry_is_completed_in_the_smallest_window() {
    let sandbox = Sandbox::new();
    write(
        &sandbox.context_file(),
        include_str!("../../../src-tauri/crates/context-file/fixtures/typed.md"),
    );
    let window = Window::open(&sandbox).await;
    window.resize(900, 600).await;
    window.click("Edit").await;
    window.click_in("DEV", "Other: Some, access not confirmed").await;
    window.inspect("typed-1-own-words").await;
    window.click_in("DEV", "It only reads").await;
    window.click("Edit QA Düsseldorf").await;
    window.paste_in("", "Id or URL, to know it again by", "qa-1").await;
    window.inspect("typed-2-editor").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    let file = saved(&sandbox);
    assert!(
        file.contains("**QA Düsseldorf** (`qa-1`)") && file.contains("berths) (read-only)"),
        "{file}"
    );
}

#[tokio::test]
async fn the_whole_job_by_keyboard_alone() {
    let sandbox = signed_in(Az::TwoTenants);
    let window = Window::open(&sandbox).await;
    window.enter_on("Discover my access").await;
    window.sees("az found").await;
    window.enter_on("Run checks").await;
    window.sees("Which repositories").await;
    window.sees("Which login").await;
    window.tab_to(&format!("Fabrikam {USER_UPN} · fabrikam.example · tenant {HOME_TENANT}")).await;
    window.press(" ").await;
    window.enter_on("Use this login").await;
    window.sees("4 environments ticked").await;
    window.enter_on("Read roles").await;
    window.enter_on("Review the draft").await;

    window.tab_to("Owner").await;
    window.press("ops").await;
    window.enter_on("Deploy: Some").await;
    window.enter_on("All Ask").await;
    window.press_escape().await;
    window.tab_to("Deploy: Ask").await;
    window.enter_on("Save").await;
    window.enter_on("Save the file").await;
    window.sees("Saved.").await;
    let file = saved(&sandbox);
    assert!(
        file.contains("**Owner:** ops\n")
            && file.contains("categories:** read configuration, read data\n"),
        "{file}"
    );
}
