//! What a command leaves behind in a shell that outlives it. The hook sees neither that shell's
//! variables, nor what is typed into it later.

use remit_model::is_one_of;
use remit_shell::{Call, Value};

use crate::agents::ShellLife;
use crate::decision::Reason;
use crate::surroundings::Surroundings;
use crate::tools::{ToolCall, Tools};

const SHELLS: &str = "sh|bash|zsh|dash|ksh|fish|nu|pwsh|powershell|cmd|wsl|script|tmux|screen|su";
/// With no more than these, a shell waits for commands.
const WAITING_FLAGS: &str =
    "-|--|-i|-l|-s|-e|-f|-q|-il|-li|--login|--interactive|--no*|-no*|/k|/dev/stdin|/dev/null";

/// `next_call` gives a call that comes after the whole command.
pub(super) fn doubt(
    tools: Tools,
    calls: &[Call],
    shell: ShellLife,
    next_call: impl FnOnce() -> Option<Call>,
) -> Option<Reason> {
    let cause = match shell {
        ShellLife::TypedInto if calls.iter().any(waits_for_commands) => {
            "It opens a shell, and Remit would not see what is typed into that."
        }
        ShellLife::Kept if next_call().is_some_and(|call| has_other_target(tools, &call)) => {
            "It may change where this terminal’s later cloud commands land, which Remit would not see. Name the environment in each command."
        }
        _ => return None,
    };
    Some(Reason::NotChecked(cause.to_owned()))
}

fn waits_for_commands(call: &Call) -> bool {
    let is_waiting_flag = |text: &str| is_one_of(WAITING_FLAGS, &text.to_lowercase());
    // A shell that gets its commands from elsewhere is read as a call of an unknown program.
    let Some(program) = call.program() else {
        return !call.words.is_empty()
            && call.wrappers.last().is_some_and(|it| is_one_of(SHELLS, it));
    };
    is_one_of(SHELLS, &program) && call.arguments().iter().all(|word| is_waiting_flag(&word.text))
}

fn has_other_target(tools: Tools, call: &Call) -> bool {
    let mut variables = tools.0.iter().flat_map(|tool| tool.target_variables);
    variables.any(|name| call.variable(name) != Value::Inherited)
}

/// Whether a call relies on a default that the terminal's variables or folder may have changed.
pub(super) fn may_have_moved_target(
    tools: Tools,
    calls: &[Call],
    surroundings: &Surroundings,
) -> bool {
    let relies_on_default = |call: &Call| {
        let mut tool_call = ToolCall::new(call, surroundings);
        tool_call.changed_defaults = tools.0.iter().map(|tool| tool.name).collect();
        let effects = tools.for_call(call).map(|tool| (tool.effects)(&tool_call));
        effects.is_some_and(|effects| effects.steps.iter().any(|step| step.target.is_err()))
    };
    surroundings.shell == ShellLife::Kept && calls.iter().any(relies_on_default)
}
