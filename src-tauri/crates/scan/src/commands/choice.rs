//! Which checks to recommend: the best of each purpose for each stack.

use std::collections::HashSet;

use super::{Command, Effect, Origin, Purpose};

type Job = (&'static str, Purpose);

/// `all` is ranked, best first.
pub(super) fn recommend(all: &mut [Command]) {
    let is_candidate =
        |it: &&mut Command| it.effect == Effect::Check && it.purpose <= Purpose::Verify;
    let mut checks: Vec<&mut Command> = all.iter_mut().filter(is_candidate).collect();
    checks.sort_by_key(|command| command.is_narrow);
    let (mut done, mut users_own) = (HashSet::<Job>::new(), HashSet::new());
    for command in checks {
        let (purpose, jobs) = (command.purpose, jobs(command));
        let is_first = |purpose| !done.iter().any(|(_, it)| *it == purpose);
        let is_new = |&(stack, purpose): &Job| match stack {
            // A tool for any stack adds to a stack's own only where the instructions ask for it.
            "" if command.origin > Origin::Instructions => is_first(purpose),
            _ => !done.contains(&(stack, purpose)),
        };
        command.recommended = match command.origin {
            Origin::User => true,
            Origin::NestedInstructions => false,
            _ if users_own.contains(&purpose) => false,
            _ if command.is_narrow => purpose != Purpose::Build && is_first(purpose),
            _ => jobs.iter().any(is_new),
        };
        if command.recommended {
            done.extend(jobs);
            users_own.extend((command.origin == Origin::User).then_some(purpose));
        }
    }
}

/// Empty text stands for any stack.
fn jobs(command: &Command) -> Vec<Job> {
    let tools = || command.covers.iter().filter_map(|&(stack, purpose)| Some((stack, purpose?)));
    // `lint` and `check` often run the formatter and the type checker too.
    let counts = |purpose| {
        purpose == command.purpose
            || (command.purpose == Purpose::Lint && purpose <= Purpose::Typecheck)
    };
    let mut jobs: Vec<Job> = tools().filter(|&(_, purpose)| counts(purpose)).collect();
    if !jobs.iter().any(|(_, purpose)| *purpose == command.purpose) {
        let stack = tools().map(|(stack, _)| stack).max().unwrap_or_default();
        jobs.push((stack, command.purpose));
    }
    jobs
}
