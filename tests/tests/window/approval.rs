//! Recording an approval, what has changed since, and the question before production widens.

use remit_tests::sandbox::write;
use serde_json::{Value, json};

use super::accepting::widened;
use super::connecting::{FORMAT_1, with_file};
use super::*;

const CARD: &str = "Approval";
const QUESTION: &str = "Allow more in production?";
const PROD: &str = "tailspin/billing";

async fn approve_as(window: &Window, name: &str, role: &str) {
    window.paste_in("", "Name", name).await;
    window.paste_in("", "Role", role).await;
    window.click("Record it").await;
    window.sees_in(CARD, &format!("Approved by {name}, {role}, on")).await;
}

async fn allow_in_production(window: &Window, cell: &str, action: &str) {
    window.click_in(PROD, cell).await;
    window.click_in(action, "Go ahead").await;
    window.sees_in(PROD, "will do this without asking").await;
}

fn record_in(text: &str) -> &str {
    &text[text.find("<!-- remit approval").unwrap()..]
}

async fn acceptance(window: &Window) -> Value {
    window.invoke("connections", json!({})).await.unwrap()["acceptance"]["state"].take()
}

async fn tour(sandbox: &Sandbox, look: &str, size: (u32, u32), text_size: &str) {
    let window = Window::open(sandbox).await;
    window.resize(size.0, size.1).await;
    window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
    let inspect = async |screen: &str| {
        window
            .script("document.querySelector('.approval').scrollIntoView({ block: 'center' })")
            .await;
        window.inspect(&format!("approval-{look}-{screen}")).await;
    };
    window.click("Accept the file").await;
    window.sees_in(CARD, "Not approved yet").await;
    window.click("Record approval").await;
    window.sees("This is a record, not a signature.").await;
    assert!(!window.is_enabled("Record it").await);
    inspect("1-dialog").await;
    approve_as(&window, "Ann Lee", "Security officer").await;
    assert_eq!(acceptance(&window).await, "accepted");
    inspect("2-approved").await;

    window.click("Edit").await;
    allow_in_production(&window, "Delete: Ask", "delete").await;
    window.sees_in(CARD, "This draft goes beyond the approval").await;
    window.click("See the difference").await;
    window.sees_in(CARD, "from Ask to Go ahead").await;
    inspect("3-draft").await;
    window.click("Save").await;
    window.sees("The file will allow more than Ann Lee approved").await;
    inspect("4-question").await;
    window.click("Allow it and save").await;
    window.sees_in(CARD, "Changed since approval").await;
    inspect("5-changed").await;
    window.click("Approve again").await;
    window.sees_in("Newly approved", PROD).await;
    inspect("6-again").await;
    window.click("Record it").await;
    window.sees_in(CARD, "Approved by Ann Lee").await;

    write(&sandbox.context_file(), saved(sandbox).replace("Ann Lee", "Bob Ray"));
    window.sees_in(CARD, "Not approved: the record is damaged").await;
    assert!(!window.text_in("").await.contains("Bob Ray"));
    inspect("7-damaged").await;
    window.enter_on("Withdraw approval").await;
    window.enter_on("Withdraw the approval").await;
    window.sees_in(CARD, "Not approved yet").await;
    assert!(!saved(sandbox).contains("remit approval"));
}

#[tokio::test]
async fn light() {
    tour(&with_file(), "light", (1160, 780), "100%").await;
}

#[tokio::test]
async fn dark() {
    let sandbox = with_file();
    sandbox.add_env([("GTK_THEME", "Adwaita:dark")]);
    tour(&sandbox, "dark", (1160, 780), "100%").await;
}

#[tokio::test]
async fn smallest_window_with_double_text() {
    tour(&with_file(), "large-text", (900, 600), "200%").await;
}

#[tokio::test]
async fn a_teammate_sees_the_difference_and_approving_accepts_nothing() {
    let sandbox = with_file();
    let window = Window::open(&sandbox).await;
    window.click("Record approval").await;
    approve_as(&window, "Ann Lee", "CISO").await;
    assert_eq!(acceptance(&window).await, "not-accepted");
    drop(window);

    let teammate = Sandbox::new();
    let pulled = format!("{}\n{}", widened(), record_in(&saved(&sandbox)));
    write(&teammate.context_file(), pulled.replace('\n', "\r\n"));
    let window = Window::open(&teammate).await;
    window.sees_in(CARD, "Changed since approval").await;
    window.sees_in(CARD, "“merge pull requests” goes from Ask to Go ahead").await;

    // The file widens again behind the dialog.
    window.click("Approve again").await;
    window.sees("Who approved these rules?").await;
    let wider = pulled.replace("merge pull requests\n", "merge pull requests, run workflows\n");
    write(&teammate.context_file(), &wider);
    window.sees_in(CARD, "run workflows").await;
    window.sees("The file has changed just now").await;
    assert!(!window.is_enabled("Record it").await);
    assert_eq!(saved(&teammate), wider);
}

#[tokio::test]
async fn every_way_of_saving_asks_before_production_widens() {
    let sandbox = with_file();
    let window = Window::open(&sandbox).await;
    window.click("Edit").await;
    allow_in_production(&window, "Delete: Ask", "delete").await;
    window.click("Save").await;
    window.sees("“delete” goes from Ask to Go ahead").await;
    window.click("Back").await;
    window.click("Overview").await;
    window.press_keys(&["ctrl+s"]);
    window.sees(QUESTION).await;
    window.press_escape().await;
    let refusal = window.invoke("save", json!({"seen": 0, "confirmed": "yes"})).await.unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("allows more in production"));
    assert_eq!(saved(&sandbox), FORMAT_1);

    // A colleague's Never arrives. Overwriting it is a further widening, and is asked about again.
    let last_field = ":** any write, read secrets\n";
    let theirs =
        FORMAT_1.replace(last_field, &format!("{last_field}  - **Never:** run workflows\n"));
    write(&sandbox.context_file(), &theirs);
    window.click("Review").await;
    window.click("Save").await;
    window.click("Allow it and save").await;
    window.click("Overwrite these changes").await;
    window.sees("“run workflows” goes from Never to Ask").await;
    assert_eq!(saved(&sandbox), theirs);
    window.double_click("Allow it and save").await;
    window.sees("Saved.").await;
    assert!(saved(&sandbox).contains("read configuration, delete\n"));
}
