//! How long a search takes to show on the Capabilities screen.

use remit_tests::sandbox::write;
use remit_tests::{Sandbox, Window};

use crate::measure::action_to_frame;
use crate::report::Report;

const SEARCH: &str = "
    const word = turn % 2 ? 'odd' : 'even';
    const search = document.querySelector('input[type=search]');
    search.value = word;
    search.dispatchEvent(new Event('input'));
    return () => document.querySelector('.capability strong').innerText.includes(word);";

pub async fn run(report: &mut Report) {
    let (few, many) = (key_to_frame(100).await, key_to_frame(2000).await);
    report.ratio("A search of 2,000 capabilities / of 100", [many, few], "ms", None);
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
    action_to_frame(&window, SEARCH).await
}
