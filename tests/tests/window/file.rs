//! The file as text, and as something that other programs change.

use remit_tests::fake::Reply;
use remit_tests::sandbox::write;
use remit_tests::window::eventually;

use super::refresh::stale_file;
use super::*;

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
    fake::FakeCli::default()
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
    let refusal = window.invoke("save", serde_json::json!({"seen": 0})).await.unwrap_err();
    assert_eq!(refusal["kind"], "secret");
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

    window.type_in("", "Engagement", "-2").await;
    window.sees("Unsaved").await;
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
        theirs.replace("Fabrikam", "Client-A").replace("fabrikam-crm", "Client-A-crm-2")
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
