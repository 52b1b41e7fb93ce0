//! Programs whose job is to start another, as launchers.txt lists and explains them.

use std::collections::HashMap;
use std::sync::LazyLock;

use remit_model::{is_one_of, table};

use crate::{Arguments, Call, ListedSyntax};

#[derive(Default)]
pub(crate) struct Launcher {
    /// For a wrapper, how many operands stand before its command.
    pub own_operands: Option<usize>,
    pub valued_flags: String,
    subcommands: Vec<Vec<&'static str>>,
    /// With the words that make it run a command, as `a|b`. Empty if it always does.
    searched_with: Option<&'static str>,
}

pub(crate) static LAUNCHERS: LazyLock<HashMap<&str, Launcher>> = LazyLock::new(|| {
    let mut launchers = HashMap::<_, Launcher>::new();
    for (heading, line) in table::lines(include_str!("launchers.txt")) {
        let (programs, rest) = line.split_once(' ').unwrap_or((line, ""));
        for program in programs.split('|') {
            let launcher = launchers.entry(program).or_default();
            match heading {
                "wrapper" => launcher.own_operands = Some(0),
                "wrapper with an operand" => launcher.own_operands = Some(1),
                "launcher" => launcher.subcommands.push(rest.split_whitespace().collect()),
                "searched" => launcher.searched_with = Some(rest),
                "valued flags" => launcher.valued_flags.extend([rest, "|"]),
                _ => panic!("[{heading}] is not a heading of launchers.txt"),
            }
        }
    }
    launchers
});

/// Whether any of its arguments may hold a command that this crate does not take apart.
pub fn is_launcher(call: &Call) -> bool {
    let launcher = call.program().and_then(|program| LAUNCHERS.get(&*program));
    launcher.and_then(|launcher| launcher.searched_with).is_some_and(|verbs| {
        verbs.is_empty() || call.arguments().iter().any(|word| is_one_of(verbs, &word.text))
    })
}

/// For `uv run --with x pytest -q`, the flag `--with x` and the [command](Arguments::command)
/// `pytest -q`. `None` for other programs, and for launchers whose command has no fixed place.
pub fn launched_command<'a>(program: &str, arguments: &[&'a str]) -> Option<Arguments<'a>> {
    let launcher = LAUNCHERS.get(program)?;
    let rest = launcher.subcommands.iter().find_map(|words| arguments.strip_prefix(&words[..]))?;
    let valued_flags = &launcher.valued_flags;
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: true, stops_at_operand: true };
    Some(Arguments::parse_listed(rest, &syntax))
}
