//! The databases, servers and clusters that a project's files name, from the card to the guard.

use remit_tests::sandbox::write;

use super::map::export;
use super::*;

const CARD: &str = "Named in this project";
const PROD: &str = "Suggested: db.shop.example";
const SERVER: &str = "Suggested: web1.shop.example";

/// With the password that its files hold.
fn project() -> (Sandbox, String) {
    let (sandbox, password) = (Sandbox::new(), fake::random_secret(16));
    let url = |host| format!("DATABASE_URL=postgres://ann:{password}@{host}:5432/shop\n");
    // Production is named twice, and the first file must not make it look like dev.
    write(&sandbox.project().join(".env.development"), url("db.shop.example"));
    write(&sandbox.project().join(".env.production"), url("db.shop.example"));
    write(&sandbox.project().join(".env.test"), url("db2.shop.example"));
    let script = "ssh deploy@web1.shop.example uptime\nkubectl --context shop-eu get pods\n";
    write(&sandbox.project().join("scripts/deploy.sh"), script);
    (sandbox, password)
}

#[tokio::test]
async fn a_confirmed_suggestion_is_guarded_and_a_dismissed_one_stays_away() {
    let (sandbox, password) = project();
    let window = Window::open(&sandbox).await;
    window.click("Fill in by hand").await;
    window.sees_in(PROD, "Database · named in .env.production").await;
    window.sees("No environments yet").await;
    assert!(!window.is_enabled("Add it").await);

    // The second click must not reach the suggestion that moves up, nor make a second step.
    window.double_click("Add as PROD").await;
    window.sees_in("db.shop.example", "may only read settings without asking").await;
    window.sees_in(CARD, "db2.shop.example").await;
    window.click("Undo").await;
    window.sees("No environments yet").await;
    window.click_in(PROD, "Add as PROD").await;
    window.no_longer_sees("named in .env.production").await;
    window.click_in(SERVER, "DEV").await;
    window.sees_in(SERVER, "deploy code, write data. Ask: delete").await;
    window.click_in(SERVER, "Add as DEV").await;
    window.sees_in("web1.shop.example", "Go ahead").await;
    window.click_in("Suggested: shop-eu", "Not this one").await;
    window.no_longer_sees("shop-eu").await;

    window.click("Present").await;
    window.sees("What the AI agent may do without asking").await;
    window.no_longer_sees("db2.shop.example").await;
    window.click("Stop presenting").await;
    let page = export(&window).await;
    assert!(page.contains("Database · db.shop.example") && !page.contains("db2"), "{page}");

    window.save_first().await;
    window.click("Try a command").await;
    for (command, answer) in [
        ("psql -h db.shop.example -c 'UPDATE orders SET paid = true'", "(PROD) is set to Ask for"),
        ("wipe-everything --now", "Not checked"),
    ] {
        window.paste_in("", "Command", command).await;
        window.sees(answer).await;
    }
    assert!(!saved(&sandbox).contains("db2"));
    let seen = [window.received_ipc().await, window.output(), saved(&sandbox), page].concat();
    assert!(seen.contains(".env.production") && !seen.contains(&password));
    drop(window);

    let window = Window::open(&sandbox).await;
    window.click("Edit").await;
    window.sees_in(CARD, "db2.shop.example").await;
    let card = window.text_in(CARD).await;
    assert!(!card.contains("shop-eu") && !card.contains("web1"), "{card}");
}

async fn tour(theme: &str, look: &str, size: (u32, u32), text_size: &str) {
    let (sandbox, password) = project();
    sandbox.add_env([("GTK_THEME", theme)]);
    let window = Window::open(&sandbox).await;
    window.resize(size.0, size.1).await;
    window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
    let inspect = async |screen: &str| window.inspect(&format!("suggest-{look}-{screen}")).await;
    window.click("Fill in by hand").await;
    window.sees(CARD).await;
    window.script("document.querySelector('.suggestion').scrollIntoView({block: 'center'})").await;
    inspect("1-card").await;
    window.enter_on("Add as PROD").await;
    window.click("Add as TEST").await;
    window.sees_in("db2.shop.example", "Go ahead").await;
    inspect("2-added").await;

    window.click("Add environment").await;
    window.paste_in("", "Name", "Reports").await;
    let pick = "const select = document.querySelector('#add-environment select');
        select.value = 'Database';
        select.dispatchEvent(new Event('change', { bubbles: true }));";
    window.script(pick).await;
    window.click("Add").await;
    window.sees("Give its host.").await;
    inspect("3-by-hand").await;
    window.paste_in("", "Host", &format!("Server=bi.shop.example;Password={password}")).await;
    window.click("Add").await;
    window.sees_in("Reports", "Host").await;
    window.save_first().await;
    let file = saved(&sandbox);
    assert!(file.contains("bi.shop.example") && !file.contains(&password), "{file}");
    window.click("Try a command").await;
    window.paste_in("", "Command", "wipe-everything --now").await;
    window.sees("Not checked").await;
    inspect("4-not-checked").await;
}

#[tokio::test]
async fn light() {
    tour("Adwaita", "light", (1160, 780), "100%").await;
}

#[tokio::test]
async fn dark() {
    tour("Adwaita:dark", "dark", (1160, 780), "100%").await;
}

#[tokio::test]
async fn smallest_window_with_double_text() {
    tour("Adwaita", "large-text", (900, 600), "200%").await;
}
