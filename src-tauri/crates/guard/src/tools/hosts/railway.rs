//! What a railway command would do. A folder's link is kept beside the login's token, in a file that
//! is never opened, so only flags can name the target.

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::UnknownTarget;
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static TOOL: Tool =
    Tool { counts_with: "up|down|redeploy|variables", ..Tool::new("railway", effects) };

const TABLE: ActionTable = ActionTable(include_str!("railway-actions.txt"));

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TABLE, "-d|--detach|-c|--ci|-y|--yes|--json|--version");
    if command.arguments.has("--set") {
        command.actions = vec![remit_model::ActionId::DeployCode];
    }
    let target = match (command.value("-s|--service"), command.value("-e|--environment")) {
        (Some(service), Some(environment)) => known_as([&*format!("{service}-{environment}")]),
        _ => Err(UnknownTarget("it does not name both its service and its environment")),
    };
    command.on(|| vec![target])
}
