//! A client's name, kept out of the file and of every page.

use remit_tests::fake::pac::{Environment, Layout, World};
use remit_tests::sandbox::write;

use super::*;

const INTEL: &str = "# Environment Context — intel-billing

## Active environments

- **intel-dev** (`7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f`)
  - **Platform:** Azure
  - **Role:** Business Intelligence Reader

- **intel-prod**
  - **Platform:** Intel Cloud
  - **Forbidden:** any write

## Notes

Intel opens it in IntelliJ. See https://docs.intel.example/billing and run `tools/intel-sync.sh`.
Nobody touches intelsandbox.
";

const SAVED: &str = "# Environment Context — billing

## Active environments

- **Acme Dev** (`7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f`)
  - **Platform:** Azure
";

async fn editing(sandbox: &Sandbox, file: &str) -> Window {
    write(&sandbox.context_file(), file);
    let window = Window::open(sandbox).await;
    window.click("Edit").await;
    window
}

/// Leaves the dialog open.
async fn anonymize(window: &Window, name: &str) {
    window.click("Anonymize a client").await;
    window.paste_in("", "A client’s name", name).await;
    window.click("Add").await;
    window.click("Anonymize").await;
    window.sees("is saved as Client-A").await;
}

async fn save(window: &Window) {
    window.click("Save").await;
    window.sees("Saved.").await;
}

/// The text of Present, and the exported page.
async fn both_pages(window: &Window) -> String {
    window.click("Present").await;
    window.sees("What the AI agent may do without asking").await;
    let presented = window.script("return document.body.innerHTML").await.to_string();
    window.click("Stop presenting").await;
    window.click("Export review").await;
    window.accept_export_dialog().await;
    window.sees("Exported.").await;
    let file = "return [...document.querySelectorAll('.notice code')].at(-1).innerText";
    presented + &std::fs::read_to_string(window.script(file).await.as_str().unwrap()).unwrap()
}

async fn deciding_for_intel(sandbox: &Sandbox, look: &str, size: (u32, u32), text_size: &str) {
    let window = editing(sandbox, INTEL).await;
    window.resize(size.0, size.1).await;
    window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
    anonymize(&window, "Intel").await;
    window.click("Done").await;
    window.sees("6 places may still name Intel").await;
    assert!(!window.is_enabled("Save").await);
    let refusal = window.invoke("save", serde_json::json!({"seen": 0})).await.unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("may still name Intel"), "{refusal}");
    window.inspect(&format!("anonymizing-{look}-1-waiting")).await;

    window.click("Decide").await;
    window.click_in("intelsandbox", "Replace").await;
    window.sees("Keep the rest").await;
    window.inspect(&format!("anonymizing-{look}-2-places")).await;
    window.click("Keep the rest").await;
    window.click_in("Links, paths and code", "Keep all").await;
    window.click_in("Environments without an id", "Keep").await;
    window.click("Done").await;
    save(&window).await;

    let mut expected =
        INTEL.replace("intelsandbox", "Client-A-sandbox").replace("Intel ", "Client-A ");
    for name in ["billing", "dev"] {
        expected = expected.replace(&format!("intel-{name}"), &format!("Client-A-{name}"));
    }
    assert_eq!(saved(sandbox), expected);
    let pages = both_pages(&window).await;
    assert!(pages.contains("Business Intelligence Reader") && pages.contains("Client-A-prod"));
    assert!(!pages.replace("Intelligence", "").to_lowercase().contains("intel"), "{pages}");
}

#[tokio::test]
async fn ordinary_words_and_paths_are_asked_about_and_left_whole() {
    deciding_for_intel(&Sandbox::new(), "light", (1160, 780), "100%").await;
}

#[tokio::test]
async fn deciding_in_the_dark() {
    let sandbox = Sandbox::new();
    sandbox.add_env([("GTK_THEME", "Adwaita:dark")]);
    deciding_for_intel(&sandbox, "dark", (1160, 780), "100%").await;
}

#[tokio::test]
async fn deciding_in_the_smallest_window_with_double_text() {
    deciding_for_intel(&Sandbox::new(), "large-text", (900, 600), "200%").await;
}

#[tokio::test]
async fn a_short_name_inside_a_word_or_a_url_reaches_no_page() {
    let sandbox = Sandbox::new();
    let environments = vec![
        Environment::new(1, "Acme Dev", "acmedev", "Sandbox"),
        Environment::new(2, "acmeprod", "acme", "Production"),
    ];
    let (script, _) = World { environments, ..World::fabrikam(Layout::New) }.fake_cli();
    script.install(&sandbox, &sandbox.bin().join("pac"));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees("2 environments ticked").await;
    window.click("Read roles").await;
    window.sees("Roles read for 2 environments").await;
    window.click("Review the draft").await;
    window.click("Save").await;
    window.find("//dialog//input[@type='checkbox']").await.click().await.unwrap();
    window.paste_in("", "The client’s name", "Acme Ltd").await;
    window.click("Save the file").await;
    window.sees("3 places may still name Acme Ltd").await;
    assert!(!sandbox.context_file().exists());
    window.click("Present").await;
    window.sees("“acmeprod” may name the client Acme Ltd").await;

    window.click("Settle it").await;
    window.click_in("acmeprod", "Replace").await;
    window.click_in("Addresses of environments", "Keep all").await;
    window.inspect("anonymizing-urls").await;
    window.click("Done").await;
    save(&window).await;
    let file = saved(&sandbox);
    assert!(file.contains("**Client-A-prod**") && file.contains("https://acmedev.crm4"), "{file}");
    window.click("Overview").await;
    let pages = both_pages(&window).await;
    assert!(pages.contains("Client-A Dev") && !pages.to_lowercase().contains("acme"), "{pages}");
}

#[tokio::test]
async fn a_second_window_and_a_renamed_folder_keep_the_client() {
    let sandbox = Sandbox::new();
    let (first, second) = (editing(&sandbox, SAVED).await, editing(&sandbox, SAVED).await);
    second.paste_in("", "Owner", "Acme ops").await;
    anonymize(&first, "Acme").await;
    save(&second).await;
    assert!(saved(&sandbox).contains("Client-A ops") && !saved(&sandbox).contains("Acme"));
    drop((first, second));

    let renamed = sandbox.root().join("renamed");
    std::fs::rename(sandbox.project(), &renamed).unwrap();
    let window = Window::with_arguments(&sandbox, &[&renamed]).await;
    window.click("Edit").await;
    window.paste_in("", "Owner", "Acme desk").await;
    save(&window).await;
    let file =
        std::fs::read_to_string(renamed.join(".ravenclaude/environment-context.md")).unwrap();
    assert!(file.contains("Client-A desk") && !file.contains("Acme"), "{file}");
}

#[tokio::test]
async fn a_colleagues_stand_in_is_asked_about_before_a_save() {
    let sandbox = Sandbox::new();
    let window = editing(&sandbox, &SAVED.replace("Acme", "Client-B")).await;
    window.paste_in("", "Owner", "Acme ops").await;
    window.sees("does not know whom Client-B stands for").await;
    assert!(!window.is_enabled("Save").await);
    window.inspect("anonymizing-stand-in").await;
    window.paste_in("", "The name behind Client-B", "Acme").await;
    window.click("Keep it anonymized").await;
    save(&window).await;
    assert!(saved(&sandbox).contains("Client-B ops") && !saved(&sandbox).contains("Acme"));
}

#[tokio::test]
async fn present_hides_what_save_would_redact() {
    let (sandbox, run) = (Sandbox::new(), fake::random_secret(40));
    let window = editing(&sandbox, SAVED).await;
    window.paste_in("", "Engagement", &run).await;
    window.sees("will be redacted").await;
    window.click("Present").await;
    window.sees("What the AI agent may do without asking").await;
    let shown = window.text_in("").await;
    assert!(shown.contains("<rotate-and-set-as-env-var>") && !shown.contains(&run), "{shown}");
}
