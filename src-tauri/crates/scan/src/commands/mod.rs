//! The commands that check a project, each with its source and its effect.

mod advice;
mod choice;
mod defaults;
mod effect;
mod instructions;
mod manifests;
mod model;
mod prose;
mod purpose;
mod runners;

use std::collections::{HashMap, HashSet};

use effect::Judge;
pub use model::{Command, Effect, Origin, OwnCommand, Purpose};
use remit_model::plain;

use super::repository::Repository;
use super::stack::Stack;

/// Best first, and none recommended yet.
pub(super) fn find(repository: &Repository, stacks: &[Stack]) -> Vec<Command> {
    let judge = Judge::new(repository);
    let (documents, offered) = std::thread::scope(|scope| {
        let reading = scope.spawn(|| instructions::read(repository));
        let offered = manifests::gather(&judge, stacks);
        (reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), offered)
    });
    let advice = advice::gather(&judge, stacks, documents);
    let mut all = advice.commands;
    all.extend(offered);
    all.extend(defaults::gather(&judge, stacks, &all));
    all.retain(|found| !advice.prohibited.contains(&spelling(&found.command)));
    for found in &mut all {
        if let Some(source) =
            advice.limited.get(&spelling(&found.command)).filter(|_| found.effect == Effect::Check)
        {
            found.effect = Effect::Unknown;
            found.reason = Some(format!("{source} says when not to run it."));
        }
    }
    all.sort_by_key(|found| found.origin);
    all
}

/// The user's own commands and then those found, each once, with the recommended ones marked.
pub(super) fn rank(repository: &Repository, own: &[OwnCommand], found: &[Command]) -> Vec<Command> {
    let judge = Judge::new(repository);
    let own = own.iter().filter(|own| !own.command.trim().is_empty()).map(|own| {
        let text = own.command.trim().lines().map(str::trim).collect::<Vec<_>>().join("; ");
        Command::new(&text, own.purpose, judge.command(&plain(&text)), Origin::User, None)
    });
    let mut seen = HashSet::new();
    let mut all: Vec<Command> = own.chain(found.iter().cloned()).collect();
    // One source may know that a command needs credentials where another does not say.
    let mut worst = HashMap::new();
    for command in &all {
        let known = worst
            .entry(spelling(&command.command))
            .or_insert((command.effect, command.reason.clone()));
        if command.effect > known.0 {
            *known = (command.effect, command.reason.clone());
        }
    }
    all.retain(|command| seen.insert(spelling(&command.command)));
    for command in &mut all {
        (command.effect, command.reason) = worst[&spelling(&command.command)].clone();
    }
    choice::recommend(&mut all);
    all
}

/// The same for `npm test` and `npm run test`.
fn spelling(command: &str) -> String {
    let mut words: Vec<&str> =
        command.split_whitespace().map(|word| word.trim_start_matches("./")).collect();
    if let ["npm" | "pnpm" | "yarn", "run", ..] = words[..] {
        words.remove(1);
    }
    words.join(" ")
}

/// So that it runs from the project's folder.
fn in_folder(folder: &str, command: &str) -> String {
    match folder {
        "" => command.to_owned(),
        _ if folder.starts_with('-') => {
            format!("cd {} && {command}", runners::quoted(&format!("./{folder}")))
        }
        _ => format!("cd {} && {command}", runners::quoted(folder)),
    }
}
