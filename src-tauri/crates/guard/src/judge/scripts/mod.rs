//! What a launcher starts.

mod disk;
mod launchers;

use remit_model::{Result, is_one_of};
use remit_shell::{Call, Word};
use remit_tasks::ManagerCall;

use self::disk::Disk;
use crate::surroundings::Surroundings;
use crate::tools::Tools;

/// `None` if the call is no launcher.
pub(super) fn started_by(
    tools: Tools,
    call: &Call,
    surroundings: &Surroundings,
) -> Result<Option<Vec<Call>>> {
    let disk = Disk { surroundings };
    let inner = launchers::launched_by(tools, call, &disk).or_else(|| through_manager(call));
    inner.map(|inner| remit_shell::without_wrappers(vec![inner])).transpose()
}

/// `pnpm exec prisma` and `yarn wrangler` are `npx` by another name.
fn through_manager(call: &Call) -> Option<Call> {
    let manager = call.program().filter(|it| is_one_of("npm|pnpm|yarn|bun", it))?;
    let parsed = ManagerCall::parse(&manager, &launchers::texts(call.arguments()));
    let command = match &parsed.words[..] {
        ["exec" | "dlx" | "x", command @ ..] => command,
        command if manager != "npm" && !is_one_of("add|install|i|remove|up*", command.first()?) => {
            command
        }
        _ => return None,
    };
    let mut inner =
        call.launching(["npx"].iter().chain(command).map(|it| Word::new(*it)).collect());
    parsed.own.values(ManagerCall::FOLDER_FLAGS).iter().for_each(|it| inner.change_directory(it));
    Some(inner)
}
