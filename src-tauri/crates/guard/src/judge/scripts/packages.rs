//! npm, pnpm, yarn and bun, and the programs that run several of a package's scripts.

use std::path::{Path, PathBuf};

use remit_model::is_one_of;
use remit_shell::{Call, UNKNOWN, Word};
use remit_tasks::{CONCURRENTLY_FLAGS, ManagerCall, Runner, parse_flags};

use super::disk::{Disk, with_slashes};
use super::launchers::texts;
use super::runners::nearest;
use super::start::Start;
use super::workspaces::{Workspace, scripts_in};

/// The managers' own commands, which run none of the package's scripts.
const OWN_COMMANDS: &str = "add|remove|rm|uninstall|update|up|upgrade|why|list|ls|outdated|audit|link|info|view|config|init|create|cache|store|dedupe|prune|patch|set|login|whoami|pack|pm|help";

pub(super) fn started_by(call: &Call, disk: &Disk) -> Option<Vec<Start>> {
    let (program, arguments) = (call.program()?, texts(call.arguments()));
    match (&*program, &arguments[..]) {
        ("npm" | "pnpm" | "yarn" | "bun", _) => through_manager(call, &program, &arguments, disk),
        ("node", ["--run", rest @ ..]) => {
            through_manager(call, "npm", &[&["run"], rest].concat(), disk)
        }
        ("run-s" | "run-p" | "npm-run-all" | "npm-run-all2", _) => {
            let flags = parse_flags(&arguments, "--max-parallel|--npm-path");
            Some(
                flags
                    .operands
                    .iter()
                    .flat_map(|it| matching(call, it, &flags.rest, disk))
                    .collect(),
            )
        }
        ("concurrently" | "conc", _) => {
            let start = |command: &str| match command.split_once(':') {
                // Its `*` also matches colons.
                Some(("npm" | "pnpm" | "yarn" | "bun", script)) => {
                    matching(call, &script.replace('*', "**"), &[], disk)
                }
                _ => vec![launching(call, &["sh", "-c", command])],
            };
            Some(
                parse_flags(&arguments, CONCURRENTLY_FLAGS)
                    .operands
                    .into_iter()
                    .flat_map(start)
                    .collect(),
            )
        }
        ("cross-env-shell", _) => {
            let assignments =
                arguments.iter().take_while(|it| it.contains('=') && !it.contains(' '));
            let (variables, command) = arguments.split_at(assignments.count());
            Some(vec![launching(
                call,
                &[&["env"], variables, &["sh", "-c", &command.join(" ")]].concat(),
            )])
        }
        _ => None,
    }
}

fn through_manager(
    call: &Call,
    manager: &str,
    arguments: &[&str],
    disk: &Disk,
) -> Option<Vec<Start>> {
    let parsed = ManagerCall::parse(manager, arguments);
    if parsed.own.has("-h|--help|-v|--version") {
        return None;
    }
    let mut call = call.clone();
    parsed.own.values(ManagerCall::FOLDER_FLAGS).iter().for_each(|it| call.change_directory(it));
    for flag in
        parsed.own.flags.iter().filter(|flag| manager == "npm" && flag.name.starts_with("--"))
    {
        let name = format!("npm_config_{}", flag.name[2..].replace('-', "_"));
        call.export(&name, Word::new(*flag.values.first().unwrap_or(&"true")));
    }
    let is_at_root = manager == "pnpm" && parsed.own.has("-w|--workspace-root");
    let folders = || -> Vec<PathBuf> {
        let own = || nearest(Runner::Npm, &call, disk)?.parent().map(Path::to_owned);
        match (parsed.is_for_members || is_at_root)
            .then(|| Workspace::around(&call, disk))
            .flatten()
        {
            Some(workspace) if is_at_root => vec![workspace.root],
            Some(workspace) => workspace.chosen(&parsed.filters),
            None => own().into_iter().collect(),
        }
    };
    let program = |command: &[&str]| {
        let command = [&["npx"], command].concat();
        let in_member = |folder: &PathBuf| {
            let mut call = call.clone();
            call.change_directory(&with_slashes(folder));
            launching(&call, &command)
        };
        let members = if parsed.is_for_members { folders() } else { Vec::new() };
        if members.is_empty() {
            vec![launching(&call, &command)]
        } else {
            members.iter().map(in_member).collect()
        }
    };

    let (name, passed) =
        parsed.words.split_first().map_or(("install", &[][..]), |it| (*it.0, it.1));
    let names: &[&str] = match name {
        _ if parsed.says_run => &[name],
        "exec" | "dlx" | "x" => return Some(program(passed)),
        "install" | "i" | "ci" if passed.is_empty() && !parsed.own.has("--ignore-scripts") => {
            &["preinstall", "install", "postinstall", "prepare"]
        }
        "version" | "publish" if !parsed.own.has("--dry-run") && !passed.contains(&"--dry-run") => {
            if name == "version" {
                &["preversion", "version", "postversion"]
            } else {
                &["prepublishOnly", "publish", "postpublish"]
            }
        }
        "test" | "build" if manager == "bun" => return None,
        "t" | "test" => &["test"],
        "start" | "stop" | "restart" => &[name],
        _ if manager == "npm" || is_one_of(OWN_COMMANDS, name) || is_one_of("install|i", name) => {
            return None;
        }
        _ => &[name],
    };
    let mut starts = Vec::new();
    for folder in folders() {
        starts.extend(scripts_in(&call, &folder, names, passed, disk));
    }
    if !starts.is_empty() || names.len() > 1 {
        return Some(starts);
    }
    // Unless it is npm, it starts a dependency's program by its name, and bun also a file.
    let is_unread = disk.path(&call, ".").is_none()
        || name.contains(UNKNOWN)
        || nearest(Runner::Npm, &call, disk)
            .is_some_and(|it| Runner::Npm.read(disk, &with_slashes(&it)).is_none());
    starts.extend(is_unread.then(|| Start::Unread("package.json".to_owned())));
    match manager {
        "bun" if name.contains('.') => {
            starts.push(launching(&call, &[&["node"], arguments].concat()))
        }
        "npm" => {}
        _ => starts.extend(program(&parsed.words)),
    }
    Some(starts)
}

/// As npm-run-all takes `"build:* -- --watch"`.
fn matching(call: &Call, operand: &str, rest: &[&str], disk: &Disk) -> Vec<Start> {
    let mut words = operand.split_whitespace().filter(|word| *word != "--");
    let pattern = words.next().unwrap_or_default();
    let passed =
        Vec::from_iter(words.chain(rest.iter().copied()).filter(|it| !it.starts_with('{')));
    let found = || {
        let file = nearest(Runner::Npm, call, disk)?;
        let list = Runner::Npm.read(disk, &with_slashes(&file))?;
        let names = Vec::from_iter(list.matching(pattern).map(String::as_str));
        Some(scripts_in(call, file.parent()?, &names, &passed, disk))
    };
    found().unwrap_or_else(|| vec![Start::Unread("package.json".to_owned())])
}

/// A word that `call` has keeps what is known of it, such as that it may be several.
fn launching(call: &Call, command: &[&str]) -> Start {
    let word = |text: &&str| {
        let own = call.words.iter().take(64).find(|word| word.text == *text);
        own.cloned().unwrap_or_else(|| Word::new(*text))
    };
    Start::Program(call.launching(command.iter().map(word).collect()))
}
