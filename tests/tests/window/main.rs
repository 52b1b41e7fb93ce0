//! The real window, with fake CLIs.

mod editing;
mod five_clis;
mod guards;
mod looks;
mod map;
mod refresh;
mod trouble;

use remit_tests::fake::{self, Az, Gh};
use remit_tests::{Sandbox, Window};

/// A project with a GitHub remote, on a computer that is signed in to both CLIs.
fn signed_in(az: Az) -> Sandbox {
    let sandbox = Sandbox::new();
    fake::az(&sandbox, az);
    fake::gh(&sandbox, Gh::SignedIn);
    sandbox.add_remote("git@github.com:fabrikam/crm.git");
    sandbox
}

async fn consent(window: &Window) {
    window.click("Discover my access").await;
    window.click("Run checks").await;
}

async fn read_roles(window: &Window) {
    window.sees("4 environments ticked").await;
    window.click("Read roles").await;
    window.sees("Roles read for 4 environments").await;
}

async fn draft(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox).await;
    consent(&window).await;
    read_roles(&window).await;
    window.click("Review the draft").await;
    window.sees("No secrets found").await;
    window
}

fn saved(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.context_file()).unwrap()
}

fn has_left_a_trace(sandbox: &Sandbox) -> bool {
    std::fs::read_dir(sandbox.project()).unwrap().any(|entry| entry.unwrap().file_name() != ".git")
}
