//! Never, in the map, the editor, the file, Present and the export.

use remit_tests::loopback::azure::FAB_DEV;
use remit_tests::sandbox::write;
use serde_json::json;

use super::map::export;
use super::*;

const OFFER: &str = "Rule out deleting and managing access in production?";

async fn show(window: &Window, row: &str) {
    let scroll = format!(
        "document.querySelector('[aria-label=\"{row}\"]').scrollIntoView({{ block: 'center' }})"
    );
    window.script(&scroll).await;
}

async fn tour(sandbox: &Sandbox, look: &str, size: (u32, u32), text_size: &str) {
    let window = draft(sandbox).await;
    window.resize(size.0, size.1).await;
    window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
    let inspect = async |screen: &str| window.inspect(&format!("never-{look}-{screen}")).await;
    window.sees(OFFER).await;
    inspect("1-offer").await;
    window.enter_on("Set both to Never").await;
    window.no_longer_sees(OFFER).await;
    window.click_in("fab-prod", "Deploy: Ask").await;
    window.click_in("deploy code", "Never").await;
    window.sees_in("fab-prod", "Never: delete; manage access; deploy code").await;
    show(&window, "fab-prod").await;
    inspect("2-cell").await;
    window.click("Edit fab-prod").await;
    show(&window, "fab-prod").await;
    inspect("3-editor").await;
    window.click("Present").await;
    window.sees("What the AI agent may do without asking").await;
    window.sees_in("fab-prod", "Never Never Ask").await;
    inspect("4-present").await;
    window.click("Stop presenting").await;

    let page = export(&window).await;
    assert!(page.contains("<dt>Never</dt><dd><b>delete; manage access; deploy code</b>"), "{page}");
    if look == "light" {
        let draw = "const parsed = new DOMParser().parseFromString(page, 'text/html');
            const sheet = new CSSStyleSheet();
            sheet.replaceSync(page.split(/<.?style>/)[1]);
            for (const own of document.styleSheets) own.disabled = true;
            document.adoptedStyleSheets = [sheet];
            document.body.replaceWith(parsed.body);";
        window.script(&format!("const page = {}; {draw}", json!(page))).await;
        inspect("5-export").await;
    }
}

#[tokio::test]
async fn light() {
    tour(&signed_in(Az::OneTenant), "light", (1160, 780), "100%").await;
}

#[tokio::test]
async fn dark() {
    let sandbox = signed_in(Az::OneTenant);
    sandbox.add_env([("GTK_THEME", "Adwaita:dark")]);
    tour(&sandbox, "dark", (1160, 780), "100%").await;
}

#[tokio::test]
async fn smallest_window_with_double_text() {
    tour(&signed_in(Az::OneTenant), "large-text", (900, 600), "200%").await;
}

#[tokio::test]
async fn the_offer_is_one_step_and_the_user_can_change_their_mind() {
    let sandbox = signed_in(Az::OneTenant);
    let window = draft(&sandbox).await;
    window.double_click("Set both to Never").await;
    window.sees_in("fab-prod", "Ask Never Never Ask").await;
    window.sees_in("fabrikam/crm", "Never Never").await;
    window.click("Undo").await;
    window.sees("in fab-prod, fabrikam/crm, even if").await;
    assert!(!window.is_enabled("Undo").await);

    window.click("Set both to Never").await;
    window.click_in("fabrikam/crm", "Delete: Never").await;
    window.click_in("delete", "Go ahead").await;
    window.sees("in fabrikam/crm, even if").await;
    window.click_in("delete", "Ask").await;
    window.click("Edit fab-dev").await;
    window.click_in("fab-dev", "Move read secrets to Never").await;
    window.click_in("fab-dev", "Move delete to Never").await;
    window.click_in("fab-dev", "Move read secrets to Ask").await;
    window.click_in("fab-dev", "Add to Never").await;
    window.paste_in("", "Action", "touch billing").await;
    window.type_in("", "What the guard stops", "write data").await;
    window.click("Add my words").await;
    window.sees_in("fab-dev", "Never: delete; touch billing (means: write data)").await;
    window.save_first().await;

    let file = saved(&sandbox);
    let lists = file.lines().filter_map(|line| line.strip_prefix("  - **Never:** "));
    let in_dev = "delete, touch billing (means: write data)";
    assert_eq!(Vec::from_iter(lists), [in_dev, "delete, manage access", "manage access"]);
    assert!(file.contains("OK):** any write, read secrets, delete, manage access\n"), "{file}");
    for (text, answer) in [
        (format!("az group delete -n app --subscription {FAB_DEV}"), "deny"),
        (format!("az keyvault secret show -n a --subscription {FAB_DEV}"), "ask"),
        ("gh repo deploy-key add key.pub".to_owned(), "deny"),
        ("gh release delete v1".to_owned(), "ask"),
    ] {
        let tried = window.invoke("try_command", json!({ "text": text })).await.unwrap();
        assert_eq!(tried["answer"], answer, "{text}");
    }
}

#[tokio::test]
async fn typed_words_that_are_not_understood_show_as_ask_until_they_are_settled() {
    let sandbox = Sandbox::new();
    let file = "## Active environments\n\n- **tail-dev**\n  - Platform: Azure\n  - Access: write\n  \
        - Pre-authorized: read configuration, delete\n  - Never: tidy up\n";
    write(&sandbox.context_file(), file);
    let window = Window::open(&sandbox).await;
    window.click("Edit").await;
    window.control("tail-dev", "Delete: Ask").await;
    window.click("Edit tail-dev").await;
    window.sees("tidy up · only asks").await;
    window.inspect("never-unclear").await;
    window.click_in("tail-dev", "delete").await;
    window.control("tail-dev", "Delete: Never").await;
    window.sees("Never wins, so the agent is refused this — delete").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert!(saved(&sandbox).ends_with("  - Never: tidy up (means: delete)\n"));
}
