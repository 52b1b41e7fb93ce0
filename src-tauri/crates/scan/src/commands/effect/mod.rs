//! What a command does, worked out from everything that it would run.
//!
//! `npm run lint` is shell text with one call, to a package manager, whose script is shell text
//! again. The [`Assessor`] follows such steps until it reaches programs that the `rules` know, or
//! that nothing knows, and the worst step decides. The files here call each other for that reason.

mod deletions;
mod folder;
mod launchers;
mod node;
mod nx;
mod rules;
mod scripts;
mod settings;
mod signs;
mod sources;
mod tasks;
mod workspaces;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use folder::Folder;
pub(super) use folder::{ROOT, resolve};
use remit_shell::{Call, UNKNOWN, Value, Word};
use remit_tasks::{Runner, TaskList, parse_flags, parse_leading_flags};
pub(super) use rules::is_known;
pub(super) use settings::{are_old_style, dotnet_projects};
pub(super) use signs::is_secret_name;

use super::assessment::{Assessment, Effect};
use super::purpose::Purpose;
use crate::cache::Cache;
use crate::repository::Repository;

const DEEPEST: usize = 64;
/// Shell text read for one command, and for one scan.
const BYTES_PER_COMMAND: usize = 1024 * 1024;
const BYTES_PER_SCAN: usize = 16 * BYTES_PER_COMMAND;

pub(super) struct Assessor<'a> {
    pub repository: &'a Repository,
    /// For each runner, by path.
    task_lists: [Cache<TaskList>; Runner::ALL.len()],
    /// By shell text, since packages repeat one another's scripts.
    calls: Cache<[Call]>,
    workspaces: Cache<workspaces::Workspace>,
    /// Tasks and scripts. `None` while one is being assessed.
    assessed: RefCell<HashMap<String, Option<Assessment>>>,
    depth: Cell<usize>,
    /// The command being followed was started with `CI=true`.
    is_ci_set: Cell<bool>,
    bytes_spent: Cell<usize>,
    bytes_allowed: Cell<usize>,
}

impl<'a> Assessor<'a> {
    pub(super) fn new(repository: &'a Repository) -> Self {
        Self {
            repository,
            task_lists: Default::default(),
            calls: Cache::default(),
            workspaces: Cache::default(),
            assessed: RefCell::default(),
            depth: Cell::new(0),
            is_ci_set: Cell::new(false),
            bytes_spent: Cell::new(0),
            bytes_allowed: Cell::new(0),
        }
    }

    /// As typed in the project's folder.
    pub(super) fn command(&self, text: &str) -> Assessment {
        self.bytes_allowed.set((self.bytes_spent.get() + BYTES_PER_COMMAND).min(BYTES_PER_SCAN));
        self.shell(Some(""), text)
    }

    fn shell(&self, folder: Folder, text: &str) -> Assessment {
        if !self.spend(text.len()) {
            return Assessment::unknown("more script than Remit reads");
        }
        let mut assessment = signs::secret_variables(text);
        if ["while true", "while :"].iter().any(|it| text.contains(it)) && !text.contains("break") {
            assessment.add(Assessment::new(Effect::NeverEnds, "an endless loop"));
        }
        let Some(calls) = self.calls.get(text, || remit_shell::calls(text).ok().map(Arc::from))
        else {
            return assessment.and(Assessment::unknown("text that is not plain shell"));
        };
        assessment.and(calls.iter().map(|call| self.call(folder, call)).collect())
    }

    /// Returns whether the work is still within its limit.
    fn spend(&self, bytes: usize) -> bool {
        self.bytes_spent.set(self.bytes_spent.get() + bytes + 32);
        self.bytes_spent.get() <= self.bytes_allowed.get()
    }

    fn call(&self, folder: Folder, call: &Call) -> Assessment {
        let folder = match call.directory() {
            Some(to) => resolve(folder, &to.text),
            None => folder.map(str::to_owned),
        };
        let assignments =
            call.assignments.iter().map(|(name, it)| signs::assignment(name, &it.text));
        let outputs = call.outputs.iter().map(|file| signs::redirection(&file.text));
        let wrappers = call.wrappers.iter().map(|name| signs::wrapper(name));
        let surroundings: Assessment = assignments.chain(outputs).chain(wrappers).collect();

        let words: Vec<&str> = call.words.iter().map(|word| word.text.as_str()).collect();
        let was_ci_set = self.is_ci_set.get();
        match call.variable("CI") {
            Value::Inherited => {}
            value => self.is_ci_set.set(matches!(value, Value::Known("true" | "1"))),
        }
        let assessment = surroundings.and(match words[..] {
            [] => Assessment::default(),
            // `while read line` takes its input from a file or a pipe.
            ["read", ..] if call.repeats => Assessment::default(),
            ["read", ..] => Assessment::new(Effect::NeverEnds, "read"),
            ["sleep", ..] | ["true" | ":"] if call.repeats => {
                Assessment::unknown("a loop that may not end")
            }
            _ => self.program(folder.as_deref(), &words),
        });
        self.is_ci_set.set(was_ci_set);
        assessment
    }

    /// One program with its arguments. The first reader that knows the program assesses it.
    fn program(&self, folder: Folder, words: &[&str]) -> Assessment {
        let [path, arguments @ ..] = words else { return Assessment::unknown("an empty command") };
        if self.depth.get() >= DEEPEST || !self.spend(words.len()) {
            return Assessment::too_many_steps();
        }
        let Some(program) = Word::new(*path).program().or_else(|| in_unknown_folder(path)) else {
            return Assessment::unknown("a program named by a variable");
        };
        self.one_step_deeper(|| {
            self.local_program(folder, path, &program, arguments)
                .or_else(|| self.node_runner(folder, &program, arguments))
                .or_else(|| self.workspace_runner(folder, &program, arguments))
                .or_else(|| self.task_runner(folder, &program, arguments))
                .or_else(|| self.launcher(folder, &program, arguments))
                .or_else(|| self.known_tool(folder, &program, arguments))
                .or_else(|| self.interpreter(folder, &program, arguments))
                .unwrap_or_else(|| unknown_program(&program, arguments))
        })
    }

    /// By the rules, and by the project's settings for the tool.
    fn known_tool(&self, folder: Folder, program: &str, arguments: &[&str]) -> Option<Assessment> {
        let (program, arguments) = match program {
            _ if self.deletes_only_output(folder, program, arguments) => {
                return Some(Assessment::default());
            }
            "gradlew" => ("gradle", arguments),
            "mvnw" => ("mvn", arguments),
            "eslint_d" => ("eslint", arguments),
            "dotnet-format" => ("dotnet", &[&["format"], arguments].concat()[..]),
            // With CI set, these run once.
            "vitest" if self.is_ci_set.get() && !matches!(arguments, ["watch" | "dev", ..]) => {
                (program, &[arguments, &["--run"]].concat()[..])
            }
            "react-scripts" | "craco" if self.is_ci_set.get() => {
                (program, &[arguments, &["--watchAll=false"]].concat()[..])
            }
            "simple-phpunit" => ("phpunit", arguments),
            "dart" if arguments.windows(2).any(|it| matches!(it, ["-o" | "--output", "none"])) => {
                ("dart", &[arguments, &["--output=none"]].concat()[..])
            }
            _ => (program.trim_end_matches(".phar"), arguments),
        };
        let with_dashes =
            (program == "dotnet" || program == "msbuild").then(|| msbuild_flags(arguments));
        let with_dashes =
            with_dashes.as_ref().map(|it| Vec::from_iter(it.iter().map(String::as_str)));
        let arguments = with_dashes.as_deref().unwrap_or(arguments);
        let mut assessment = rules::by_program(program, arguments)?;
        if assessment.effect == Effect::Check && !assessment.tools.is_empty() {
            let folder = folder.unwrap_or_default();
            assessment.add(settings::assess(self.repository, folder, program, arguments));
        }
        if assessment.runs(Purpose::Test) {
            assessment.add(arguments.iter().map(|it| signs::remote_address(it)).collect());
            assessment.add(signs::live_tests(&arguments.join(" "), folder.unwrap_or_default()));
        }
        Some(assessment)
    }

    /// Assesses each task or script once. One that is met inside itself is a cycle.
    fn once(&self, key: String, assess: impl FnOnce() -> Assessment) -> Assessment {
        let key = if self.is_ci_set.get() { format!("CI {key}") } else { key };
        match self.assessed.borrow().get(&key) {
            Some(Some(assessment)) => return assessment.clone(),
            Some(None) => return Assessment::unknown("a task that calls itself"),
            None if self.depth.get() >= DEEPEST => return Assessment::too_many_steps(),
            None => {}
        }
        self.assessed.borrow_mut().insert(key.clone(), None);
        let assessment = self.one_step_deeper(assess);
        self.assessed.borrow_mut().insert(key, Some(assessment.clone()));
        assessment
    }

    fn one_step_deeper(&self, assess: impl FnOnce() -> Assessment) -> Assessment {
        self.depth.update(|depth| depth + 1);
        let assessment = assess();
        self.depth.update(|depth| depth - 1);
        assessment
    }
}

/// MSBuild reads `/P:A=1;B=2` as `-p:a=1 -p:b=2`, and so do the rules. The targets that only build
/// are left out, since the rules take any target for an unknown one.
fn msbuild_flags(arguments: &[&str]) -> Vec<String> {
    let one_by_one = |argument: &&str| {
        let lower = argument.to_lowercase();
        let (flag, values) = match lower.split_once(':') {
            Some((name, values)) if name.starts_with(['/', '-']) => {
                (name.trim_start_matches(['/', '-']), values)
            }
            _ => ("", ""),
        };
        let values = values.split([';', ',']);
        match flag {
            "p" | "property" => values.map(|it| format!("-p:{it}")).collect(),
            "t" | "target" if !lower.ends_with(":restore") => {
                let others = values.filter(|it| !["build", "rebuild", "restore"].contains(it));
                others.map(|it| format!("-t:{it}")).collect()
            }
            "t" | "target" => vec!["-t:restore".to_owned()],
            _ => vec![(*argument).to_owned()],
        }
    };
    arguments.iter().flat_map(one_by_one).collect()
}

/// `${PREFIX}ruff`, where the prefix is an environment's folder or nothing.
fn in_unknown_folder(word: &str) -> Option<String> {
    word.strip_prefix(UNKNOWN).filter(|name| name.len() > 2 && is_known(name)).map(str::to_owned)
}

/// A well-known program's subcommand is named too, if it is too plain a word to be a secret.
fn unknown_program(program: &str, arguments: &[&str]) -> Assessment {
    let is_plain = |word: &str| word.len() < 16 && word.chars().all(|c| c.is_ascii_lowercase());
    let subcommand = arguments.first().filter(|word| is_known(program) && is_plain(word));
    let name = format!("{program} {}", subcommand.unwrap_or(&""));
    // The tables list what is harmless in a program that they know. `env:test` is somebody's task.
    let assessment = if is_known(program) || program.contains(':') {
        Assessment::unknown(name.trim())
    } else {
        signs::unknown_tool(program, &format!("{program} {}", arguments.join(" ")))
    };
    assessment.and(rules::by_flags(program, arguments))
}
