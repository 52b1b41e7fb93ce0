//! Hostile text and long lists, on the screen and in the report that leaves it.

use super::*;

async fn export(window: &Window) -> String {
    window.click("Export").await;
    window.accept_export_dialog().await;
    window.sees("Exported.").await;
    let file =
        window.script("return document.querySelector('dialog .notice code').innerText").await;
    std::fs::read_to_string(file.as_str().unwrap()).unwrap()
}

#[tokio::test]
async fn hostile_text_stays_text_and_the_report_leaves_with_secrets_hidden() {
    let sandbox = furnished();
    let markup = "<img src=x onerror=alert(1)> **live** | [a](https://example.com)";
    let (token, value) = (fake::jwt(&json!({"aud": "x"})), fake::random_secret(20));
    add_agent(&sandbox, "a-markup", &format!("{markup} {}", "w".repeat(900)));
    add_agent(&sandbox, "b-leaky", &format!("For Wingtip. Uses {token} and password: {value}"));
    add_agent(&sandbox, "c-key", &format!("{0}BEGIN PRIVATE KEY{0} {value}", "-".repeat(5)));
    let window = scanned(&sandbox).await;
    let client = json!({"edit": {"kind": "add", "name": "Wingtip"}});
    window.invoke("edit_clients", client).await.unwrap();
    window.sees(markup).await;
    window.click("Details of a-markup").await;
    assert_eq!(
        window.script("return document.querySelectorAll('main img, main a').length").await,
        0
    );
    window.inspect("capabilities-hostile").await;

    window.click("Copy or export").await;
    window.sees("possible secrets are hidden in this report").await;
    window.script("navigator.clipboard.writeText = async (text) => { window.copied = text }").await;
    window.click("Copy").await;
    let report = export(&window).await;
    window.inspect("capabilities-exported").await;
    assert_eq!(window.script("return window.copied").await, report);
    for part in [r"\<img src=x", "For [client]. Uses [secret hidden]", "### Recommended Workflow"] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    let seen = [report, window.received_ipc().await, window.output()].concat();
    assert!(!seen.contains(&token) && !seen.contains(&value));
    window.click("Show where").await;
    lists(&window, &["b-leaky", "c-key"]).await;
}

#[tokio::test]
async fn of_two_thousand_items_only_a_page_is_drawn_and_all_can_be_reached() {
    let sandbox = Sandbox::new();
    for number in 1..=2000 {
        add_agent(&sandbox, &format!("agent-{number:04}"), "Looks after one part of the project.");
    }
    let window = scanned(&sandbox).await;
    let draws_little = async || {
        let elements = window.script("return document.querySelectorAll('*').length").await;
        assert!(elements.as_u64().unwrap() < 1000, "{elements} elements");
    };
    window.sees_in("Agents", "1 to 6 of 2,000").await;
    draws_little().await;
    window.click_in("Agents", "Show all").await;
    window.click("Next").await;
    window.sees("51 to 100 of 2,000").await;
    draws_little().await;

    // Keys are answered from the scan that the window holds.
    let replies = window.received_ipc().await.matches("agent-2000").count();
    window.type_in("", "Search", "agent-1").await;
    window.sees("1 to 50 of 1,000").await;
    draws_little().await;
    window.type_in("", "Search", "999").await;
    lists(&window, &["agent-1999"]).await;
    assert_eq!(window.received_ipc().await.matches("agent-2000").count(), replies);

    window.click("Copy or export").await;
    assert_eq!(export(&window).await.matches("| agent-").count(), 2000);
}
