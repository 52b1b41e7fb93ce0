//! Prints the guard's actions for each command on standard input. `scripts/measure-guard` runs it.

use std::path::Path;

use remit_guard::try_command;
use remit_model::Engagement;
use remit_store::Project;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let variables = remit_store::Variables::Inherited;
    let project = Project::open(Path::new("."))?;
    for command in std::io::stdin().lines() {
        let calls = try_command(&variables, &project, &Engagement::default(), &command?).calls;
        let actions: Vec<_> = calls.iter().map(|call| call.action.unwrap_or("local")).collect();
        println!("{}", actions.join(","));
    }
    Ok(())
}
