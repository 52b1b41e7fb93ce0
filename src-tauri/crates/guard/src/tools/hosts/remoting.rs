//! PowerShell's own way to another computer.

use remit_model::ActionId::AnyWrite;
use remit_model::platforms::undiscovered::SERVER;
use remit_shell::{Arguments, Syntax};

use super::ssh;
use crate::tools::target::{COMPUTED, Target};
use crate::tools::{Effects, Tool, ToolCall, remote_command};

pub(crate) static TOOL: Tool = Tool {
    other_names: &["icm", "enter-pssession", "copy-item"],
    counts_with: "-ComputerName|-HostName|-Session|-ToSession|-FromSession",
    ..Tool::new("invoke-command", effects)
};

const SYNTAX: Syntax = Syntax {
    switches: "-force|-recurse|-asjob|-usessl|-whatif",
    takes_lists: false,
    long_with_one_dash: true,
};
const HOST_FLAGS: &str = "-computer*|-cn|-hostname|-connectionuri|-vmname";

/// A script block is not read, so it is a write of unknown kind.
fn effects(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    let path = |flags, place| {
        arguments.values(flags).pop().or(arguments.operands.get(place).copied()).unwrap_or_default()
    };
    let action = if arguments.has("-tosession") {
        remote_command::of_upload(path("-destination", 1))
    } else if arguments.has("-fromsession") {
        remote_command::of_download(path("-path|-literalpath", 0))
    } else {
        AnyWrite
    };
    let mut targets = hosts(call, &arguments.values(HOST_FLAGS));
    if arguments.has("-session|-tosession|-fromsession") {
        // It may be any session that the command has opened.
        let sessions = call.earlier_calls("new-pssession");
        if sessions.is_empty() {
            targets.push(Err(COMPUTED));
        }
        for (_, opening) in &sessions {
            let given = Arguments::parse(opening.arguments(), &SYNTAX);
            targets.extend(hosts(call, &[given.values(HOST_FLAGS), given.operands].concat()));
        }
    }
    Effects::on(&SERVER, &[action], &targets)
}

fn hosts(call: &ToolCall, lists: &[&str]) -> Vec<Target> {
    let names = lists.iter().flat_map(|list| list.split(','));
    names.filter_map(|name| ssh::host(call, name, &Arguments::default())).collect()
}
