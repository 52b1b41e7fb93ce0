//! The commands that check a project, each with its source and its effect.
//!
//! Four sources offer commands: the project's documents (`advice`), its pipelines (`ci`), its task
//! runners and scripts (`manifests`), and each stack's habits (`defaults`). `effect` works out what
//! each command would do, and `choice` recommends the best of those that only check.

mod advice;
mod assessment;
mod choice;
pub(super) mod ci;
mod command;
mod defaults;
mod effect;
mod instructions;
mod manifests;
mod prose;
mod purpose;

use std::collections::HashMap;

pub use assessment::Effect;
pub(crate) use command::in_folder;
use command::spelling;
pub use command::{Command, Origin, OwnCommand};
use effect::Assessor;
pub(crate) use manifests::start_of;
pub use purpose::Purpose;
use remit_model::plain;

use crate::repository::Repository;
use crate::stack::Stack;

/// Best first, and none recommended yet.
pub(super) fn find(
    repository: &Repository,
    stacks: &[Stack],
    ci_calls: &[ci::CiCall],
) -> Vec<Command> {
    let assessor = Assessor::new(repository);
    let (documents, offered) = std::thread::scope(|scope| {
        let reading = scope.spawn(|| instructions::read(repository));
        let offered = manifests::gather(&assessor, stacks);
        (reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), offered)
    });
    let advice = advice::gather(&assessor, stacks, documents);
    let mut all = advice.commands;
    let ci = ci::gather(&assessor, ci_calls);
    all.extend(ci.commands.iter().cloned().chain(offered));
    all.iter_mut().for_each(|found| ci.apply_to(found));
    all.extend(defaults::gather(&assessor, stacks, &all));
    all.iter_mut().for_each(|found| ci.weigh(repository, found));
    all.retain(|found| !advice.prohibited.contains(&spelling(&found.command)));
    for check in all.iter_mut().filter(|found| found.effect == Effect::Check) {
        if let Some(source) = advice.limited.get(&spelling(&check.command)) {
            check.effect = Effect::Unknown;
            check.reason = Some(format!("{source} says when not to run it."));
        }
    }
    all.sort_by_key(|found| found.origin);
    all
}

/// The user's own commands and then those found, each once, with the recommended ones marked.
pub(super) fn rank(repository: &Repository, own: &[OwnCommand], found: &[Command]) -> Vec<Command> {
    let assessor = Assessor::new(repository);
    let own = own.iter().filter(|own| !own.command.trim().is_empty()).map(|own| {
        let text = own.command.trim().lines().map(str::trim).collect::<Vec<_>>().join("; ");
        Command::new(&text, own.purpose, assessor.command(&plain(&text)), Origin::User, None)
    });
    let (mut all, mut positions) = (Vec::<Command>::new(), HashMap::new());
    for command in own.chain(found.iter().cloned()) {
        let position = *positions.entry(spelling(&command.command)).or_insert(all.len());
        if position == all.len() {
            all.push(command);
        } else if command.effect > all[position].effect {
            // One source may know that a command needs credentials where another does not say.
            (all[position].effect, all[position].reason) = (command.effect, command.reason);
        }
    }
    choice::recommend(&mut all);
    all
}
