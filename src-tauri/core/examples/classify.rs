//! Prints the guard's actions for each command on standard input. `scripts/measure-guard` runs it.

use std::path::Path;

use remit_core::guard::try_command;
use remit_core::posture::Engagement;
use remit_core::store::Project;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let machine = remit_core::process::Machine::default();
    let project = Project::open(Path::new("."))?;
    for command in std::io::stdin().lines() {
        let calls = try_command(&machine, &project, &Engagement::default(), &command?).calls;
        let actions: Vec<_> = calls.iter().map(|call| call.action.unwrap_or("local")).collect();
        println!("{}", actions.join(","));
    }
    Ok(())
}
