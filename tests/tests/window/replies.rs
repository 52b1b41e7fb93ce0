//! Replies that come late, and calls that fail.

use remit_tests::window::eventually;

use super::*;

/// The page calls a command by fetching its name. `interfere(command, how)` gives the next such
/// fetch to `how`, along with a function that sends it.
const INTERFERE: &str = "
    const [send, waiting] = [window.fetch.bind(window), new Map()];
    window.interfere = (command, how) => waiting.set(command, how);
    window.fetch = (url, request) => {
        const command = url.split('/').pop();
        const how = waiting.get(command) ?? ((sendIt) => sendIt());
        waiting.delete(command);
        return how(() => send(url, request));
    };
    window.failure = async () => new Response('The call was lost.', {
        headers: { 'Tauri-Response': 'error', 'Content-Type': 'text/plain' },
    });
    window.held = [];
    window.hold = (response) => new Promise((deliver) => held.push(() => deliver(response)));";

async fn with_unsaved_environment(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox).await;
    window.script(INTERFERE).await;
    window.click("Discover my access").await;
    add_by_hand(&window, "fab-dev").await;
    window
}

async fn wait_until_held(window: &Window, replies: usize) {
    let are_held = async || (window.script("return held.length").await == replies).then_some(());
    eventually("the reply to be held", are_held).await;
}

#[tokio::test]
async fn neither_a_reply_nor_a_failure_reaches_the_next_folder() {
    let sandbox = Sandbox::new();
    let window = with_unsaved_environment(&sandbox).await;
    window.script("interfere('presentation', (send) => send().then(hold))").await;
    window.click("Present").await;
    wait_until_held(&window, 1).await;
    window.script("interfere('export_review', () => failure().then(hold))").await;
    window.click("Export review").await;
    wait_until_held(&window, 2).await;

    window.click("Close folder").await;
    window.click("Close without saving").await;
    window.click("Try a sample engagement").await;
    window.sees("Sample engagement").await;
    // Any click would clear a failure that is on screen, so this only waits.
    let deliver = "held.forEach((deliver) => deliver());
        return new Promise((done) => setTimeout(done, 1000))";
    window.script(deliver).await;
    let shown = window.text_in("").await;
    for stale in ["fab-dev", "Stop presenting", "Something went wrong"] {
        assert!(!shown.contains(stale), "{shown}");
    }
    window.click("Discover my access").await;
    add_by_hand(&window, "sample-dev").await;
}

#[tokio::test]
async fn a_failed_edit_or_save_holds_up_no_later_one() {
    let sandbox = Sandbox::new();
    let window = with_unsaved_environment(&sandbox).await;
    // After a failure the page asks for the whole view, and that fails too.
    window.script("interfere('edit', failure); interfere('whole_view', failure)").await;
    window.paste_in("", "Owner", "lost").await;
    window.sees("Something went wrong inside Remit.").await;
    window.paste_in("", "Owner", "delivery team").await;
    window.no_longer_sees("Something went wrong").await;

    window.script("interfere('save', failure)").await;
    window.click("Save").await;
    window.click("Save the file").await;
    window.sees("Something went wrong inside Remit.").await;
    assert!(!has_left_a_trace(&sandbox));
    window.click("Save").await;
    window.sees("Saved.").await;
    assert!(saved(&sandbox).contains("**Owner:** delivery team"));
}
