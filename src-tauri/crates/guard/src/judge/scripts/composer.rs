//! The scripts of composer.json.

use remit_model::is_one_of;
use remit_shell::{Call, Word};
use remit_tasks::{TaskScript, parse_flags};
use serde_json::Value;

use super::disk::Disk;
use super::launchers::texts;
use super::start::Start;
use crate::tools::files;

pub(super) fn started_by(call: &Call, disk: &Disk) -> Option<Vec<Start>> {
    call.program().filter(|program| is_one_of("composer|composer.phar", program))?;
    let arguments = texts(call.arguments());
    let flags = parse_flags(&arguments, "-d|--working-dir|--timeout");
    if flags.has("-h|--help|-l|--list|--dry-run|--no-scripts") {
        return None;
    }
    let mut call = call.clone();
    flags.values("-d|--working-dir").iter().for_each(|folder| call.change_directory(folder));
    let (names, passed): (&[&str], &[&str]) = match &flags.command()[..] {
        ["exec", command @ ..] if !command.is_empty() => {
            let words = command.iter().flat_map(|it| it.split(' ')).map(Word::new).collect();
            return Some(vec![Start::Program(call.launching(words))]);
        }
        ["install" | "i", ..] => {
            (&["pre-install-cmd", "post-autoload-dump", "post-install-cmd"], &[])
        }
        ["update" | "u" | "upgrade" | "require" | "remove", ..] => {
            (&["pre-update-cmd", "post-autoload-dump", "post-update-cmd"], &[])
        }
        ["run" | "run-script", name, passed @ ..] | [name, passed @ ..] => {
            return scripts(&call, &[name], passed, disk);
        }
        [] => return None,
    };
    scripts(&call, names, passed, disk)
}

fn scripts(call: &Call, names: &[&str], passed: &[&str], disk: &Disk) -> Option<Vec<Start>> {
    let file = disk.path(call, "composer.json");
    let Some((Ok(document), file)) = file.map(|file| (files::document(&file), file)) else {
        return Some(vec![Start::Unread("composer.json".to_owned())]);
    };
    let passed =
        String::from_iter(passed.iter().map(|it| format!(" '{}'", it.replace('\'', r"'\''"))));
    let start = |name: &&str| {
        let script = document["scripts"].get(name)?;
        let commands = script.as_array().map_or(std::slice::from_ref(script), Vec::as_slice);
        let lines = commands.iter().filter_map(Value::as_str).map(|it| shell_line(it, &passed));
        let text = Vec::from_iter(lines).join("\n");
        let task = TaskScript { task: (*name).to_owned(), text, ..TaskScript::default() };
        Some(Start::task(call, &file, file.parent()?, task, disk))
    };
    Some(Vec::from_iter(names.iter().filter_map(start))).filter(|starts| !starts.is_empty())
}

/// `@php` and `@composer` are programs, and any other `@name` is a script.
fn shell_line(command: &str, passed: &str) -> String {
    let command = match command {
        _ if command.starts_with("@putenv ") => return command.replacen("@putenv", "export", 1),
        _ if command.contains("@no_additional_args") => command.replace("@no_additional_args", ""),
        _ if command.contains("@additional_args") => command.replace("@additional_args", passed),
        _ => format!("{command}{passed}"),
    };
    match command.strip_prefix('@').map(|rest| rest.split_once(' ').unwrap_or((rest, ""))) {
        Some((program @ ("php" | "composer"), rest)) => format!("{program} {rest}"),
        Some((name, rest)) => format!("composer run-script {name} -- {rest}"),
        None => command,
    }
}
