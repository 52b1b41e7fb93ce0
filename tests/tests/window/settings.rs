//! What the app remembers, and settings that it cannot use.

use remit_tests::sandbox::write;
use remit_tests::window::eventually;
use serde_json::json;

use super::*;

#[tokio::test]
async fn the_window_comes_back_at_its_size_and_within_the_screen() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox).await;
    window.resize(1000, 700).await;
    window.press_close_button();
    window.wait_until_quit().await;
    drop(window);
    assert_eq!(Window::open(&sandbox).await.size(), (1000, 700));

    for (stored, shown) in [(90_000, (2400, 1800)), (1, (900, 600))] {
        let size = json!({"width": stored, "height": stored, "maximized": false});
        write(&app_settings(&sandbox), json!({"format": 1, "window": size}).to_string());
        assert_eq!(Window::open(&sandbox).await.size(), shown);
    }
}

#[tokio::test]
async fn a_maximized_window_comes_back_so_and_returns_to_its_earlier_size() {
    let sandbox = Sandbox::new();
    let fills_the_screen = async |window: &Window| {
        eventually("the whole width", async || (window.size().0 == 2400).then_some(())).await;
    };
    let is_kept = async |maximized: bool| {
        let kept = || serde_json::from_slice(&std::fs::read(app_settings(&sandbox)).ok()?).ok();
        let size = json!({"width": 1000, "height": 700, "maximized": maximized});
        let is_it = |kept: &serde_json::Value| kept["window"] == size;
        eventually(&size.to_string(), async || kept().filter(is_it)).await;
    };
    let window = Window::with_window_manager(&sandbox).await;
    window.resize(1000, 700).await;
    is_kept(false).await;
    window.press_maximize_button();
    is_kept(true).await;
    drop(window);

    let window = Window::with_window_manager(&sandbox).await;
    fills_the_screen(&window).await;
    window.press_maximize_button();
    is_kept(false).await;
    assert_eq!(window.size(), (1000, 700));
}

#[tokio::test]
async fn damaged_newer_or_unreadable_settings_never_stop_the_app() {
    let cases = [
        (Some("{\"format\": 1, \"recent_fol"), "is damaged", "app.damaged"),
        (Some("{\"format\": 2}"), "A newer version of Remit", "app.json"),
        (None, "Could not read", "app.json"),
    ];
    for (text, said, kept_as) in cases {
        let sandbox = Sandbox::new();
        let file = app_settings(&sandbox);
        write(&file, text.unwrap_or_default());
        if text.is_none() {
            // A link to itself cannot be read even by root.
            std::fs::remove_file(&file).unwrap();
            std::os::unix::fs::symlink(&file, &file).unwrap();
        }
        let window = Window::with_arguments(&sandbox, &[]).await;
        window.sees(said).await;
        window.drag(&[&sandbox.project()]).await.release();
        window.click("Close folder").await;
        window.sees_in("Recent folders", "fabrikam-crm").await;
        let kept = || std::fs::read_to_string(file.with_file_name(kept_as)).ok();
        eventually("the old file", async || (kept().as_deref() == text).then_some(())).await;
    }
}
