//! The Capabilities screen and its dialogs, pictured and audited.

use super::capabilities::routes::{ROUTES, with_routes};
use super::capabilities::{furnished, show_scan};
use super::*;

async fn tour(sandbox: &Sandbox, look: &str, size: (u32, u32), text_size: &str) {
    let window = Window::open(sandbox).await;
    window.resize(size.0, size.1).await;
    window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
    let inspect = async |name: &str| window.inspect(&format!("{look}-capabilities-{name}")).await;
    let scroll_to = async |card: &str| {
        window
            .script(&format!("document.querySelector('[aria-label=\"{card}\"]').scrollIntoView()"))
            .await;
    };

    show_scan(&window).await;
    inspect("1-top").await;
    scroll_to("Sections").await;
    inspect("2-agents").await;
    window.click("Details of npm run lint").await;
    scroll_to("Quality commands").await;
    inspect("3-commands").await;
    window.click("Enter a command").await;
    inspect("4-enter").await;
    window.click("Cancel").await;
    window.click("Probe language servers").await;
    window.click("How it is restrained").await;
    inspect("5-consent").await;
    window.click("Start and probe").await;
    window.sees("features work with").await;
    scroll_to("Language servers").await;
    inspect("6-probed").await;
    window.click("Copy or export").await;
    window.find("//textarea").await;
    inspect("7-report").await;
}

#[tokio::test]
async fn routes() {
    for (look, theme, size, text_size) in [
        ("light", "Adwaita", (1160, 780), "100%"),
        ("dark", "Adwaita:dark", (1160, 780), "100%"),
        ("large-text", "Adwaita", (900, 600), "200%"),
    ] {
        let sandbox = with_routes();
        sandbox.add_env([("GTK_THEME", theme)]);
        let window = Window::open(&sandbox).await;
        window.resize(size.0, size.1).await;
        window.script(&format!("document.documentElement.style.fontSize = '{text_size}'")).await;
        show_scan(&window).await;
        window.inspect(&format!("{look}-routes-1-not-connected")).await;
        assert!(sandbox.remit(&["connect", "--agent", "claude", "--yes"]).status.success());
        window.script("dispatchEvent(new Event('focus'))").await;
        window.sees_in(ROUTES, "Partly checked").await;
        window.click("Details of dataverse").await;
        window.inspect(&format!("{look}-routes-2-connected")).await;
    }
}

#[tokio::test]
async fn light() {
    tour(&furnished(), "light", (1160, 780), "100%").await;
}

#[tokio::test]
async fn dark() {
    let sandbox = furnished();
    sandbox.add_env([("GTK_THEME", "Adwaita:dark")]);
    tour(&sandbox, "dark", (1160, 780), "100%").await;
}

#[tokio::test]
async fn smallest_window_with_double_text() {
    tour(&furnished(), "large-text", (900, 600), "200%").await;
}

/// `REMIT_SCAN=/path/to/repository`, to see the screen on real text.
#[tokio::test]
#[ignore = "needs a repository"]
async fn a_real_repository() {
    let folder = std::path::PathBuf::from(std::env::var_os("REMIT_SCAN").expect("REMIT_SCAN"));
    let name = format!("capabilities-{}", folder.file_name().unwrap().display());
    let sandbox = Sandbox::new();
    let window = Window::with_arguments(&sandbox, &[&folder]).await;
    show_scan(&window).await;
    window.inspect(&name).await;
    for section in ["Agents", "Quality commands", "Tech stack", "Verification and tools"] {
        window.click(section).await;
        window.inspect(&format!("{name}-{section}")).await;
    }
    window.click("Copy or export").await;
    window.find("//textarea").await;
    window.inspect(&format!("{name}-report")).await;
}
