//! How long an edit takes to show in a large file.

use remit_tests::sandbox::write;
use remit_tests::{Sandbox, Window};

use crate::measure::action_to_frame;
use crate::report::Report;

const EDIT: &str = "
    const mark = () => document.querySelector('.marks [aria-expanded=true]').innerText;
    const before = mark();
    document.querySelector('.panel [aria-pressed=false]').click();
    return () => mark() !== before;";

pub async fn run(report: &mut Report) {
    let (few, many) = (click_to_frame(3).await, click_to_frame(300).await);
    report.ratio("An edit with 300 environments / with 3", [many, few], "ms", None);
    report.ratio("An edit with 300 environments / 100 ms", [many, 100.0], "ms", Some(1.0));
}

async fn click_to_frame(environments: usize) -> f64 {
    let entry = |number: usize| {
        format!(
            "\n- **app-{number}** (`0b1f6471-1bf0-4dda-aec3-{number:012}`)
  - **Platform:** Azure
  - **Login:** tenant `a41d7c38-02be-4f57-8c19-777788889999`
  - **Stage:** {}
  - **Role:** Owner (through a group), Reader (inherited)
  - **Access:** admin (confirmed), can grant access, can read secrets
  - **Auth mechanism:** user account
  - **Pre-authorized action categories:** read configuration, read data, deploy code
  - **Forbidden (always require explicit user OK):** delete, manage access, read secrets\n",
            ["DEV", "TEST", "PROD"][number % 3]
        )
    };
    let sandbox = Sandbox::new();
    let entries: String = (0..environments).map(entry).collect();
    write(&sandbox.context_file(), format!("## Active environments\n{entries}"));
    let window = Window::open(&sandbox).await;
    window.click("Edit").await;
    window.sees("No secrets found").await;
    window.click_in("app-0", "Delete: Ask").await;
    window.sees("Remove things for good").await;
    action_to_frame(&window, EDIT).await
}
