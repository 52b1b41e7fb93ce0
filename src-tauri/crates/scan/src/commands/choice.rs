//! Which checks to recommend: the best of each purpose for each stack, in each
//! of the projects that stand side by side.

use std::collections::HashSet;

use super::{Command, Effect, Origin, Purpose};

/// A purpose for one stack, or with `None` for any.
type Job = (Option<&'static str>, Purpose);

/// Takes each check that does a job that no better one does. `all` is ranked, best first. A check
/// for one file or package comes last, and is taken only if nothing else has its purpose.
pub(super) fn recommend(all: &mut [Command]) {
    let is_candidate = |it: &&mut Command| {
        it.effect == Effect::Check && it.purpose <= Purpose::Verify && !it.is_spare
    };
    let mut checks: Vec<&mut Command> = all.iter_mut().filter(is_candidate).collect();
    checks.sort_by_key(|command| command.is_narrow);
    let (mut taken, mut users_purposes) = (Vec::<&Command>::new(), HashSet::new());
    for command in checks {
        let rivals = taken.iter().filter(|it| can_stand_in(it, command));
        let done: HashSet<Job> = rivals.flat_map(|it| jobs(it)).collect();
        let (purpose, jobs) = (command.purpose, jobs(command));
        let is_first = |purpose| !done.iter().any(|(_, it)| *it == purpose);
        let is_new = |&(stack, purpose): &Job| match stack {
            // A tool for any stack adds to a stack's own only where the project asks for it.
            None if command.origin > Origin::Ci => is_first(purpose),
            _ => !done.contains(&(stack, purpose)),
        };
        command.recommended = match command.origin {
            Origin::User => true,
            Origin::NestedInstructions => false,
            _ if users_purposes.contains(&purpose) => false,
            _ if command.is_narrow => purpose != Purpose::Build && is_first(purpose),
            _ => jobs.iter().any(is_new),
        };
        if command.origin == Origin::User {
            users_purposes.insert(purpose);
        }
        if command.recommended {
            taken.push(command);
        }
    }
}

/// Whether `taken` makes `other` needless, where both do the same job.
fn can_stand_in(taken: &Command, other: &Command) -> bool {
    match (taken.origin, other.origin) {
        // CI may well run three linters, and a stack may have two.
        (Origin::Ci, Origin::Ci) | (Origin::Default, Origin::Default) => false,
        // Instructions often leave out the folder or the project, which CI has to get right.
        (_, Origin::Ci) => taken.folder == other.folder && !(taken.is_bare && other.names_a_path),
        _ => taken.is_near(&other.folder),
    }
}

fn jobs(command: &Command) -> Vec<Job> {
    let tools = || command.tools.iter().filter_map(|tool| Some((tool.stack, tool.purpose?)));
    // `lint` and `check` often run the formatter and the type checker too.
    let counts = |purpose| {
        purpose == command.purpose
            || command.origin == Origin::Ci
            || (command.purpose == Purpose::Lint && purpose <= Purpose::Typecheck)
    };
    let mut jobs: Vec<Job> = tools().filter(|&(_, purpose)| counts(purpose)).collect();
    if !jobs.iter().any(|(_, purpose)| *purpose == command.purpose) {
        jobs.push((tools().filter_map(|(stack, _)| stack).max(), command.purpose));
    }
    jobs
}
