//! Prints how long an edit takes to show in a large file. See docs/performance.md.

use remit_tests::sandbox::write;
use remit_tests::{Sandbox, Window};

/// The median time from a click in a cell's panel to the frame that shows the cell's new mark.
const CLICK_TO_FRAME: &str = "return (async () => {
    const times = [];
    const frame = () => new Promise(requestAnimationFrame);
    const mark = () => document.querySelector('.marks [aria-expanded=true]').innerText;
    for (let turn = 0; turn < 41; turn++) {
        await frame();
        const [before, started] = [mark(), performance.now()];
        document.querySelector('.panel [aria-pressed=false]').click();
        do await frame(); while (mark() === before);
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - started);
    }
    return times.sort((a, b) => a - b)[20];
})()";

#[tokio::main]
async fn main() {
    let (few, many) = (click_to_frame(3).await, click_to_frame(300).await);
    println!("An edit shows in {few:.0} ms with 3 environments and {many:.0} ms with 300");
    println!(
        "300 environments / 3: {:.2}; 300 environments / 100 ms: {:.2}",
        many / few,
        many / 100.0
    );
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
    window.script(CLICK_TO_FRAME).await.as_f64().expect("milliseconds")
}
