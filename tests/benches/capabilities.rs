//! Prints how long a search takes to show on the Capabilities screen. See docs/performance.md.

use remit_tests::sandbox::write;
use remit_tests::{Sandbox, Window};

/// The median time from a change in the search box to the frame that shows a new page of rows.
const KEY_TO_FRAME: &str = "return (async () => {
    const times = [];
    const frame = () => new Promise(requestAnimationFrame);
    const search = document.querySelector('input[type=search]');
    for (let turn = 0; turn < 41; turn++) {
        await frame();
        const [word, started] = [turn % 2 ? 'odd' : 'even', performance.now()];
        search.value = word;
        search.dispatchEvent(new Event('input'));
        do await frame(); while (!document.querySelector('.capability strong').innerText.includes(word));
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - started);
    }
    return times.sort((a, b) => a - b)[20];
})()";

#[tokio::main]
async fn main() {
    let (few, many) = (key_to_frame(100).await, key_to_frame(2000).await);
    println!("A search shows in {few:.0} ms with 100 items and {many:.0} ms with 2,000");
    println!("2,000 items / 100: {:.2}", many / few);
}

async fn key_to_frame(items: usize) -> f64 {
    let sandbox = Sandbox::new();
    let description = "Looks after one part of the project. ".repeat(8);
    for number in 0..items {
        let name = format!("{}-{number}", ["even", "odd"][number % 2]);
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n");
        write(&sandbox.project().join(format!(".claude/agents/{name}.md")), text);
    }
    let window = Window::open(&sandbox).await;
    window.click("Capabilities").await;
    window.click("Show all").await;
    window.sees("1 to 50 of").await;
    window.script(KEY_TO_FRAME).await.as_f64().expect("milliseconds")
}
