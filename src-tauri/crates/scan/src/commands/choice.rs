//! Which checks to recommend: the best of each purpose for each stack.

use std::collections::HashSet;

use super::{Command, Effect, Origin, Purpose};

/// A purpose for one stack, or with `None` for any.
type Job = (Option<&'static str>, Purpose);

/// Takes each check that does a job that no better one does. `all` is ranked, best first. A check
/// for one file or package comes last, and is taken only if nothing else has its purpose.
pub(super) fn recommend(all: &mut [Command]) {
    let is_candidate =
        |it: &&mut Command| it.effect == Effect::Check && it.purpose <= Purpose::Verify;
    let mut checks: Vec<&mut Command> = all.iter_mut().filter(is_candidate).collect();
    checks.sort_by_key(|command| command.is_narrow);
    let (mut done, mut users_purposes) = (HashSet::<Job>::new(), HashSet::new());
    for command in checks {
        let (purpose, jobs) = (command.purpose, jobs(command));
        let is_first = |purpose| !done.iter().any(|(_, it)| *it == purpose);
        let is_new = |&(stack, purpose): &Job| match stack {
            // A tool for any stack adds to a stack's own only where the instructions ask for it.
            None if command.origin > Origin::Instructions => is_first(purpose),
            _ => !done.contains(&(stack, purpose)),
        };
        command.recommended = match command.origin {
            Origin::User => true,
            Origin::NestedInstructions => false,
            _ if users_purposes.contains(&purpose) => false,
            _ if command.is_narrow => purpose != Purpose::Build && is_first(purpose),
            _ => jobs.iter().any(is_new),
        };
        if command.recommended {
            done.extend(jobs);
        }
        if command.origin == Origin::User {
            users_purposes.insert(purpose);
        }
    }
}

fn jobs(command: &Command) -> Vec<Job> {
    let tools = || command.tools.iter().filter_map(|tool| Some((tool.stack, tool.purpose?)));
    // `lint` and `check` often run the formatter and the type checker too.
    let counts = |purpose| {
        purpose == command.purpose
            || (command.purpose == Purpose::Lint && purpose <= Purpose::Typecheck)
    };
    let mut jobs: Vec<Job> = tools().filter(|&(_, purpose)| counts(purpose)).collect();
    if !jobs.iter().any(|(_, purpose)| *purpose == command.purpose) {
        jobs.push((tools().filter_map(|(stack, _)| stack).max(), command.purpose));
    }
    jobs
}
