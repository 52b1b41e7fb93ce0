use remit_tests::fake::Reply;
use remit_tests::loopback::azure::{FAB_DEV, FAB_PROD, FAB_UAT, HOME_TENANT};
use remit_tests::sandbox::write;
use remit_tests::window::eventually;

use super::*;

/// Typed by a person, long ago. Since then the login has lost its write access to UAT and all of
/// its access to Legacy, and has become Owner of production.
fn stale_file() -> String {
    format!(
        "Internal: ask Kim before sharing.

# Environment context - Fabrikam CRM

## Engagement Metadata

* **Engagement name**: fabrikam-crm
* **Last reviewed**: 14 March 2025 (after the audit)

## Active Environments

* **UAT** ({FAB_UAT})
    * Platform: Azure
    * Login: tenant {HOME_TENANT}
    * Role: Contributor
    * Access: write
    * Preauthorised: read configuration; deploy code; run smoke tests (read-only)
    * Forbidden: e-mail real customers
    * Freeze: Fridays after noon

* **Legacy** (0a0a0a0a-0000-4000-8000-000000000001)
    * Platform: Azure
    * Login: tenant {HOME_TENANT}
    * Preauthorised: same as UAT

* **Billing** (123456789012)
    * Platform: AWS
    * Login: profile billing

### Live ({FAB_PROD})

- **Role:** Reader
- **Access:** read
- **Forbidden:** any write

## Deploy route

Merge to `main`; the pipeline reads `AZURE_CLIENT_SECRET` from the vault.
"
    )
}

async fn discover_again(window: &Window) {
    window.click("Discover again").await;
    window.click("Run checks").await;
}

#[tokio::test]
async fn a_hand_edited_stale_file_is_refreshed_change_by_change() {
    let sandbox = Sandbox::new();
    fake::az(&sandbox, Az::TwoTenants);
    write(&sandbox.context_file(), stale_file().replace('\n', "\r\n"));
    let window = Window::open(&sandbox).await;
    window.sees("This file is due for review").await;
    window.inspect("refresh-1-stale").await;
    discover_again(&window).await;
    window.sees("3 environments ticked").await;
    window.click("Read roles").await;
    window.sees("Roles read for 3 environments").await;
    window.click("See what changed").await;

    window.sees_in("Narrower: UAT", "no longer pre-authorizes: deploy code.").await;
    window.sees("Billing: aws was not run.").await;
    window.sees("Accept or decline 4 changes to save").await;
    window.inspect("refresh-2-changes").await;
    window.click_in("Narrower: UAT", "Accept").await;
    window.click_in("Gone: Legacy", "Decline").await;
    window.click_in("New: fab-dev", "Decline").await;
    window.click_in("Wider: Live", "Decline").await;
    window.sees("No secrets found").await;
    window.click("Preview").await;
    window.sees_in("The difference from the saved file", "Role: Reader").await;
    window.inspect("refresh-3-difference").await;
    window.click("Close").await;
    window.click("Save").await;
    window.sees("Saved.").await;

    let expected = stale_file()
        .replace("Contributor", "Reader")
        .replace(
            "Access: write",
            "Access: read (confirmed)\n    * **Auth mechanism:** user account",
        )
        .replace("deploy code; ", "")
        .replace("same as UAT", "read configuration, deploy code, run smoke tests (read-only)");
    assert_eq!(saved(&sandbox), expected.replace('\n', "\r\n"));
    assert!(
        !sandbox
            .calls()
            .iter()
            .any(|call| call.contains(remit_tests::loopback::azure::CONTOSO_TEST))
    );

    // What was declined stays unticked, in a later run too.
    drop(window);
    let window = Window::open(&sandbox).await;
    discover_again(&window).await;
    window.sees("2 environments ticked").await;
    assert!(!saved(&sandbox).contains(FAB_DEV));
}

#[tokio::test]
async fn a_dead_login_removes_nothing() {
    let sandbox = Sandbox::new();
    fake::az(&sandbox, Az::Expired);
    write(&sandbox.context_file(), stale_file());
    let window = Window::open(&sandbox).await;
    discover_again(&window).await;
    window.sees("Sign-in expired").await;
    window.click("See what changed").await;
    window.sees("No changes · 4 not checked").await;
    window.sees("Legacy: Its login did not answer.").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert_eq!(saved(&sandbox), stale_file());
}

async fn editing_the_stale_file(sandbox: &Sandbox) -> Window {
    write(&sandbox.context_file(), stale_file());
    let window = Window::open(sandbox).await;
    window.click("Edit").await;
    window
}

#[tokio::test]
async fn text_from_the_box_or_an_editor_returns_through_the_scrubber() {
    let (sandbox, token) = (Sandbox::new(), fake::jwt(&serde_json::json!({"aud": "x"})));
    let seen = sandbox.root().join("seen");
    let editor = format!(r#"echo "$1" > {}; echo 'From my editor.' >> "$1""#, seen.display());
    fake::Script::default()
        .on("*", Reply::shell(editor))
        .install(&sandbox, &sandbox.bin().join("xdg-open"));
    let window = editing_the_stale_file(&sandbox).await;

    window.click("Preview").await;
    window.click("Edit as text").await;
    eventually("the text", async || window.is_enabled("Use this text").await.then_some(())).await;
    window.paste_in("", "The file’s text", &format!("{}Use {token}\n", stale_file())).await;
    window.sees("Line 39 holds an access token").await;
    window.inspect("text-1-secret").await;
    window.click("Use this text").await;
    window.sees("Remove 1 secret to save").await;
    assert!(window.invoke("save", serde_json::json!({})).await.is_err());
    window.click("Show me").await;
    window.sees("takes out the secrets that are hidden").await;
    window.click("Use this text").await;

    window.click("Preview").await;
    window.click("Open in my editor").await;
    window.sees("The draft is open in your editor").await;
    window.inspect("text-2-editor").await;
    window.click("Take my changes").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert_eq!(saved(&sandbox), format!("{}Use [secret hidden]\nFrom my editor.\n", stale_file()));
    assert!(!std::path::Path::new(std::fs::read_to_string(seen).unwrap().trim()).exists());
    assert!(!sandbox.all_files_text().contains(&token));
}

#[tokio::test]
async fn a_change_on_disk_is_asked_about_and_a_client_anonymized() {
    let sandbox = Sandbox::new();
    let window = editing_the_stale_file(&sandbox).await;
    window.click("Anonymize a client").await;
    window.type_in("", "A client’s name", "Fabrikam").await;
    window.click("Add").await;
    window.sees("Keep Anonymize").await;
    window.click("Done").await;
    window.sees("The file names the client Fabrikam").await;
    window.inspect("clients-1-ask").await;
    assert!(!window.is_enabled("Save").await);
    window.click("Anonymize").await;
    window.click("Change client names").await;
    window.sees("is saved as Client-A").await;
    window.inspect("clients-2-list").await;
    window.click("Done").await;

    let theirs = stale_file().replace("Fridays after noon", "all of December");
    write(&sandbox.context_file(), &theirs);
    window.click("Save").await;
    window.sees("The file changed since you opened it").await;
    window.inspect("disk-1-changed").await;
    assert_eq!(saved(&sandbox), theirs);
    window.click("Keep both").await;
    window.click("Save").await;
    window.sees("Saved.").await;
    assert_eq!(
        saved(&sandbox),
        theirs.replace("Fabrikam", "Client-A").replace("fabrikam", "Client-A")
    );
}

#[tokio::test]
async fn a_link_out_of_the_project_is_followed_only_when_asked() {
    let sandbox = Sandbox::new();
    let elsewhere = sandbox.home().join("shared");
    write(&elsewhere.join("environment-context.md"), stale_file());
    std::os::unix::fs::symlink(&elsewhere, sandbox.project().join(".ravenclaude")).unwrap();
    let window = Window::open(&sandbox).await;
    window.sees(&format!("leads out of the project, to {}", elsewhere.display())).await;
    window.inspect("disk-2-link").await;
    assert!(!window.text_in("").await.contains("Legacy"));
    window.click("Follow the link").await;
    window.sees("Legacy").await;
}
