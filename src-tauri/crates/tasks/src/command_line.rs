//! The command lines of package managers and task runners.

use remit_shell::{Arguments, ListedSyntax};

use crate::Runner::{
    self, Composer, Hatch, Just, Make, Melos, Nox, Pdm, Poe, Taskfile, Taskipy, Tox,
};

/// Those that take a value.
pub const CONCURRENTLY_FLAGS: &str = "-n|--names|-c|--prefix-colors|-p|--prefix|-s|--success|-m";
const VALUED_FLAGS: &str = "--filter|-F|-C|--dir|--prefix|--cwd|--workspace|--loglevel|--reporter|\
    --workspace-concurrency|--from|--include|--exclude|-j|--jobs";

/// A package manager's command line, without words such as `run` and `workspaces foreach`.
pub struct ManagerCall<'a> {
    pub own: Arguments<'a>,
    /// The script or subcommand, and its arguments.
    pub words: Vec<&'a str>,
    /// These pick among the workspace's members.
    pub filters: Vec<&'a str>,
    pub is_for_members: bool,
    /// After `run`, a name such as `install` is a script's.
    pub says_run: bool,
}

impl<'a> ManagerCall<'a> {
    pub const FOLDER_FLAGS: &'static str = "-C|--dir|--prefix|--cwd";

    pub fn parse(manager: &str, arguments: &[&'a str]) -> Self {
        // npm reads flags anywhere. The others leave those after a script's name to the script.
        let (mut own, filter_flags) = if manager == "npm" {
            (parse_flags(arguments, &format!("{VALUED_FLAGS}|-w")), "--workspace|-w")
        } else {
            (parse_leading_flags(arguments, VALUED_FLAGS), "--filter|-F")
        };
        let (mut words, mut filters) = (own.command(), own.values(filter_flags));
        let mut is_for_members = own.has("-r|--recursive|--workspaces|-ws|--ws");
        let mut says_run = false;
        loop {
            let rest = match &words[..] {
                ["workspace", name, rest @ ..] => {
                    filters.push(name);
                    rest
                }
                ["workspaces", "foreach", rest @ ..] | ["workspaces" | "recursive", rest @ ..] => {
                    is_for_members = true;
                    rest
                }
                ["run" | "run-script", rest @ ..] if !says_run => {
                    says_run = true;
                    rest
                }
                _ => break,
            };
            let more = parse_leading_flags(rest, VALUED_FLAGS);
            filters.extend(more.values("--filter|-F"));
            is_for_members |= more.has("-r|--recursive|--workspaces");
            words = more.command();
            own.flags.extend(more.flags);
        }
        if let Some(dashes) = words.iter().position(|word| *word == "--") {
            words.remove(dashes);
        }
        is_for_members |= !filters.is_empty() || (manager == "pnpm" && own.has("--parallel"));
        Self { own, words, filters, is_for_members, says_run }
    }
}

/// A task runner's command line.
pub struct RunnerCall<'a> {
    pub runner: Runner,
    pub arguments: Arguments<'a>,
    /// The flags that name its folder, and those that name its file.
    pub folder_flags: &'static str,
    pub file_flags: &'static str,
}

impl<'a> RunnerCall<'a> {
    /// `None` if `program` is no task runner. `has_task` tells whether the project has such a task.
    pub fn parse(
        program: &str,
        arguments: &[&'a str],
        has_task: impl Fn(Runner, &str) -> bool,
    ) -> Option<Self> {
        let has_task =
            |runner, words: &[&str]| words.first().is_some_and(|it| has_task(runner, it));
        let (runner, words) = match (program, arguments) {
            ("make" | "gmake", _) => (Make, arguments),
            ("just", _) => (Just, arguments),
            ("task", _) if has_task(Taskipy, arguments) => (Taskipy, arguments),
            ("task" | "go-task", _) => (Taskfile, arguments),
            ("poe", rest) | ("poetry", ["poe", rest @ ..]) => (Poe, rest),
            ("pdm", ["run", rest @ ..] | rest) if has_task(Pdm, rest) => (Pdm, rest),
            ("hatch", ["run", rest @ ..]) if has_task(Hatch, rest) => (Hatch, rest),
            ("composer", ["run" | "run-script", rest @ ..]) => (Composer, rest),
            ("composer", _) if has_task(Composer, arguments) => (Composer, arguments),
            ("melos", ["run", rest @ ..]) => (Melos, rest),
            ("melos", _) if has_task(Melos, arguments) => (Melos, arguments),
            ("tox", _) => (Tox, arguments),
            ("nox", _) => (Nox, arguments),
            _ => return None,
        };
        // The last are other flags that take a value.
        let flags @ [folder_flags, file_flags, _] = match runner {
            Make => ["-C|--directory", "-f|--file", ""],
            Just => ["-d|--working-directory", "-f|--justfile", "-E|--dotenv-*"],
            Taskfile => ["-d|--dir", "-t|--taskfile", ""],
            // As poetry's plugin, poe has no flags of its own.
            Poe if program != "poetry" => ["-C", "", ""],
            Composer => ["-d|--working-dir", "", "--timeout"],
            Tox => ["", "-c", "-e|-m|-f"],
            Nox => ["", "-f", "-t|-k|-p"],
            _ => ["", "", ""],
        };
        let arguments = match runner {
            Make | Taskfile | Tox | Nox => parse_flags(words, &flags.join("|")),
            _ => parse_leading_flags(words, &flags.join("|")),
        };
        Some(Self { runner, arguments, folder_flags, file_flags })
    }
}

/// For a program that reads its flags wherever they stand.
pub fn parse_flags<'a>(words: &[&'a str], valued_flags: &str) -> Arguments<'a> {
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: true, stops_at_operand: false };
    Arguments::parse_listed(words, &syntax)
}

/// For a program that leaves whatever follows its first operand to that task or script.
pub fn parse_leading_flags<'a>(words: &[&'a str], valued_flags: &str) -> Arguments<'a> {
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: true, stops_at_operand: true };
    Arguments::parse_listed(words, &syntax)
}
