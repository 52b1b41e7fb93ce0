//! Prints the guard's actions for each command on standard input. `scripts/measure-guard` runs it.

use remit_guard::{Request, Surroundings, judge};
use remit_store::{Settings, Variables};

fn main() -> std::io::Result<()> {
    let project = remit_test_support::folder_with(&[(".ravenclaude/environment-context.md", "")]);
    let surroundings =
        Surroundings::in_project(project.path(), Variables::Inherited, Settings::default());
    for command in std::io::stdin().lines() {
        let calls = judge(&Request::typed(&command?), &surroundings).calls;
        let actions: Vec<_> = calls.iter().map(|call| call.action.unwrap_or("local")).collect();
        println!("{}", actions.join(","));
    }
    Ok(())
}
