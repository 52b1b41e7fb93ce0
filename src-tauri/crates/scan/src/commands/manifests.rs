//! The commands that manifests, task runners and script folders offer.

use std::collections::BTreeSet;

use super::effect::{Judge, is_known};
use super::runners::{Kind, quoted};
use super::{Command, Origin, Purpose, in_folder, purpose};
use crate::paths;
use crate::paths::{below, folder_of, name_of};
use crate::repository::Repository;
use crate::stack::{DEEPEST_PROJECT, Stack};

const MOST_PER_FILE: usize = 200;
const MOST_FOLDERS: usize = 20;

pub(super) fn gather(judge: &Judge, stacks: &[Stack]) -> Vec<Command> {
    let with_tasks = stacks
        .iter()
        .filter(|stack| ["node", "python", "go", "rust", "makefile"].contains(&stack.name));
    let manifests = with_tasks
        .flat_map(|stack| &stack.manifests)
        .filter(|it| paths::depth(it) <= DEEPEST_PROJECT);
    let folders: BTreeSet<&str> =
        manifests.map(|manifest| folder_of(manifest)).chain([""]).collect();
    let mut all = Vec::new();
    for folder in folders.into_iter().take(MOST_FOLDERS) {
        Kind::ALL.into_iter().for_each(|kind| all.extend(tasks(judge, kind, folder)));
    }
    all.extend(scripts(judge));
    all
}

fn tasks(judge: &Judge, kind: Kind, folder: &str) -> Vec<Command> {
    let repository = judge.repository;
    let Some(runner) = judge.runner_in(kind, folder) else { return Vec::new() };
    let start = start_of(repository, kind, &runner.path);
    let is_likely = |name: &&String| {
        purpose::of_task(name).is_some()
            || purpose::is_general(name)
            || (is_known(name) && kind != Kind::Make)
    };
    let mut names: Vec<&String> = runner
        .names
        .iter()
        .filter(|name| !runner.tasks[*name].is_hidden && !name.starts_with('-'))
        .filter(is_likely)
        .collect();
    // The plain name is the project's main command: `test` before `test:unit`.
    names.sort_by_key(|name| {
        (name.matches([':', '-', '_']).count(), !MAIN.contains(&name.as_str()))
    });
    if names.len() > MOST_PER_FILE {
        repository.files.warn(&runner.path, "It has more than the limit of 200 checking tasks.");
    }
    let command = |name: &String| {
        let text = match (start.as_str(), name.as_str()) {
            ("npm run", "test") => "npm test".to_owned(),
            // Their own commands would take the place of these scripts.
            ("pnpm" | "yarn", name)
                if SHADOWED.contains(&name) || (start == "yarn" && name == "check") =>
            {
                format!("{start} run {name}")
            }
            _ => format!("{start} {}", quoted(name)),
        };
        let text = in_folder(folder, &text);
        let verdict = judge.command(&text);
        let task = &runner.tasks[name];
        let general = purpose::is_general(name).then_some(Purpose::Lint);
        let purpose = purpose::settle(purpose::of_task(name), &verdict).or(general)?;
        // What `npm init` writes, and tox's environment for developers.
        if task.scripts.iter().any(|it| it.contains("no test specified"))
            || (kind == Kind::Tox && purpose == Purpose::DevServer)
        {
            return None;
        }
        let line = task.line.or_else(|| kind.line_of(&repository.text(&runner.path)?, name));
        let evidence = repository.files.evidence(task.path.as_ref().unwrap_or(&runner.path), line);
        Some(Command {
            is_narrow: purpose::is_for_a_part(name),
            ..Command::new(&text, purpose, verdict, Origin::Manifest, Some(evidence))
        })
    };
    names.into_iter().take(MOST_PER_FILE).filter_map(command).collect()
}

const MAIN: &[&str] = &["lint", "test", "typecheck", "build"];
const SHADOWED: &[&str] = &["ci", "server", "audit", "install", "version"];

fn start_of(repository: &Repository, kind: Kind, path: &str) -> String {
    let in_environment =
        |command: &str| format!("{}{command}", python_prefix(repository, folder_of(path)));
    match kind {
        Kind::Npm => match repository.manager("node", path) {
            Some(name @ ("pnpm" | "yarn")) => name.to_owned(),
            name => format!("{} run", name.unwrap_or("npm")),
        },
        Kind::Make => "make".to_owned(),
        Kind::Just => "just".to_owned(),
        Kind::Taskfile => "task".to_owned(),
        Kind::Poe => in_environment("poe"),
        Kind::Taskipy => in_environment("task"),
        Kind::Pdm => "pdm run".to_owned(),
        Kind::Hatch => "hatch run".to_owned(),
        Kind::Tox => "tox -e".to_owned(),
        Kind::Nox => "nox -s".to_owned(),
    }
}

/// What starts a tool in the project's Python environment.
pub(super) fn python_prefix(repository: &Repository, folder: &str) -> String {
    let manager = repository.manager("python", &below(folder, "pyproject.toml"));
    manager.filter(|name| *name != "pip").map(|name| format!("{name} run ")).unwrap_or_default()
}

/// Those named for nothing but their job, as `script/test` is, and every `verify…`.
fn scripts(judge: &Judge) -> Vec<Command> {
    let files = &judge.repository.files;
    let listed = ["scripts", "script", "bin"]
        .into_iter()
        .filter(|it| judge.repository.has(it))
        .flat_map(|it| files.list(it));
    let paths =
        listed.filter_map(|path| paths::join("", path.to_str()?)).chain(["verify.sh".to_owned()]);
    let command = |path: String| {
        let (stem, extension) = name_of(&path).split_once('.').unwrap_or((name_of(&path), ""));
        let is_verification =
            ["verify", "smoke", "health", "e2e"].iter().any(|it| stem.starts_with(it));
        let is_main = ["lint", "test", "typecheck", "check", "build", "ci", "dev"].contains(&stem)
            && ["", "sh"].contains(&extension);
        let start = match extension {
            _ if !is_verification && !is_main => return None,
            "" | "sh" => "",
            "py" => "python3 ",
            "js" | "mjs" | "cjs" => "node ",
            "ts" => "npx tsx ",
            "ps1" => "pwsh ",
            _ => return None,
        };
        files.root().join(&path).is_file().then_some(())?;
        let text = format!("{start}{}", quoted(&format!("./{path}")));
        let verdict = judge.command(&text);
        let named =
            if stem.starts_with("verify") { Some(Purpose::Verify) } else { purpose::of_task(stem) };
        let purpose = if is_verification {
            named?
        } else {
            purpose::settle(named, &verdict).unwrap_or(Purpose::Lint)
        };
        Some(Command::new(
            &text,
            purpose,
            verdict,
            Origin::Manifest,
            Some(files.evidence(&path, None)),
        ))
    };
    paths.filter_map(command).take(MOST_PER_FILE).collect()
}
