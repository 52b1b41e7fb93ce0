//! What a command does, judged from everything that it would run.

mod launchers;
mod node;
mod options;
mod rules;
mod scripts;
mod settings;
mod signs;
mod sources;
mod tasks;
mod tools;
mod verdict;
mod workspaces;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use foldhash::HashMap;
use options::Options;
use remit_shell::{Call, UNKNOWN};
pub(super) use tools::is_known;
pub(super) use verdict::Verdict;

use super::runners::{Kind, Runner};
use super::{Effect, Purpose};
use crate::cache::Cache;
use crate::paths::join;
use crate::repository::Repository;

/// Stands for the project's folder in shell text.
const ROOT: &str = "/\u{e002}";
const DEEPEST: usize = 64;
/// Shell text read for one command, and for one scan.
const BYTES_PER_COMMAND: usize = 1024 * 1024;
const BYTES_PER_SCAN: usize = 16 * BYTES_PER_COMMAND;

/// The folder that a command runs in. `None` after a `cd` that cannot be followed.
type Folder<'a> = Option<&'a str>;

pub(super) struct Judge<'a> {
    pub repository: &'a Repository,
    runners_by_folder: [Cache<Runner>; Kind::ALL.len()],
    runners_by_file: [Cache<Runner>; Kind::ALL.len()],
    /// Packages repeat one another's scripts.
    calls: Cache<[Call]>,
    workspaces: Cache<workspaces::Workspace>,
    /// Tasks and scripts. `None` while one is being judged.
    judged: RefCell<HashMap<String, Option<Verdict>>>,
    depth: Cell<usize>,
    spent: Cell<usize>,
    allowed: Cell<usize>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(repository: &'a Repository) -> Self {
        let (runners_by_folder, runners_by_file, calls, workspaces) = Default::default();
        let (judged, depth, spent, allowed) = Default::default();
        Self {
            repository,
            runners_by_folder,
            runners_by_file,
            calls,
            workspaces,
            judged,
            depth,
            spent,
            allowed,
        }
    }

    /// As typed in the project's folder.
    pub(super) fn command(&self, text: &str) -> Verdict {
        self.allowed.set((self.spent.get() + BYTES_PER_COMMAND).min(BYTES_PER_SCAN));
        self.shell(Some(""), text)
    }

    fn shell(&self, folder: Folder, text: &str) -> Verdict {
        if !self.spend(text.len()) {
            return Verdict::unknown("more script than Remit reads");
        }
        let mut verdict = signs::variables(text);
        if ["while true", "while :"].iter().any(|it| text.contains(it)) && !text.contains("break") {
            verdict.add(Verdict::new(Effect::NeverEnds, "an endless loop"));
        }
        match self.calls.get(text, || remit_shell::calls(text).ok().map(Arc::from)) {
            Some(calls) => calls.iter().for_each(|call| verdict.add(self.call(folder, call))),
            None => verdict.add(Verdict::unknown("text that is not plain shell")),
        }
        verdict
    }

    fn spend(&self, bytes: usize) -> bool {
        self.spent.set(self.spent.get() + bytes + 32);
        self.spent.get() <= self.allowed.get()
    }

    fn call(&self, folder: Folder, call: &Call) -> Verdict {
        let folder = match call.directory() {
            Some(to) => to.known().and_then(|to| resolve(folder, to)),
            None => folder.map(str::to_owned),
        };
        let mut words: Vec<&str> = call.words.iter().map(|word| word.text.as_str()).collect();
        let assigned =
            call.assignments.iter().map(|(name, value)| signs::assignment(name, &value.text));
        let mut verdict: Verdict =
            assigned.chain(call.outputs.iter().map(|it| output(&it.text))).collect();
        for wrapper in &call.wrappers {
            match wrapper.as_str() {
                "sudo" | "doas" | "su" => {
                    verdict.add(Verdict::new(Effect::NeedsCredentials, wrapper))
                }
                "watch" => verdict.add(Verdict::new(Effect::NeverEnds, wrapper)),
                _ => {}
            }
        }
        // With CI set, these run once.
        if matches!(call.variable("CI"), remit_shell::Value::Known("true" | "1")) {
            match call.program().as_deref() {
                Some("vitest") => words.push("--run"),
                Some("react-scripts" | "craco") => words.push("--watchAll=false"),
                _ => {}
            }
        }
        match words[..] {
            [] => {}
            ["read", ..] if call.repeats => {}
            ["read", ..] => verdict.add(Verdict::new(Effect::NeverEnds, "read")),
            ["sleep", ..] | ["true" | ":"] if call.repeats => {
                verdict.add(Verdict::unknown("a loop that may not end"))
            }
            _ => verdict.add(self.run(folder.as_deref(), &words)),
        }
        verdict
    }

    /// One program with its arguments.
    fn run(&self, folder: Folder, words: &[&str]) -> Verdict {
        let [first, arguments @ ..] = words else { return Verdict::unknown("an empty command") };
        if self.depth.get() >= DEEPEST || !self.spend(words.len()) {
            return Verdict::too_many_steps();
        }
        let Some(program) =
            remit_shell::Word::new(*first).program().or_else(|| with_unknown_folder(first))
        else {
            return Verdict::unknown("a program named by a variable");
        };
        self.depth.set(self.depth.get() + 1);
        let verdict = self
            .local_program(folder, first, &program, arguments)
            .or_else(|| self.package_manager(folder, &program, arguments))
            .or_else(|| self.fan_out(folder, &program, arguments))
            .or_else(|| self.task_runner(folder, &program, arguments))
            .or_else(|| self.launcher(folder, &program, arguments))
            .or_else(|| self.known_tool(folder, &program, arguments))
            .or_else(|| self.interpreter(folder, &program, arguments))
            .unwrap_or_else(|| {
                let subcommand = arguments.first().filter(|it| {
                    is_known(&program)
                        && it.len() < 16
                        && it.chars().all(|c| c.is_ascii_lowercase())
                });
                let name = format!("{program} {}", subcommand.unwrap_or(&""));
                [Verdict::unknown(name.trim()), tools::by_flags(&program, arguments)]
                    .into_iter()
                    .collect()
            });
        self.depth.set(self.depth.get() - 1);
        verdict
    }

    fn known_tool(&self, folder: Folder, program: &str, arguments: &[&str]) -> Option<Verdict> {
        let mut verdict = self.tool(folder.unwrap_or_default(), program, arguments)?;
        if verdict.covers.iter().any(|(_, purpose)| *purpose == Some(Purpose::Test)) {
            verdict.add(arguments.iter().map(|it| signs::remote_address(it)).collect());
            if signs::names_live_tests(&arguments.join(" "))
                || folder.is_some_and(signs::holds_live_tests)
            {
                verdict.add(Verdict::unknown(LIVE_TESTS));
            }
        }
        Some(verdict)
    }

    /// Judges each task or script once. One that is met inside itself is a cycle.
    fn once(&self, key: String, judge: impl FnOnce() -> Verdict) -> Verdict {
        if let Some(known) = self.judged.borrow().get(&key) {
            return known.clone().unwrap_or_else(|| Verdict::unknown("a task that calls itself"));
        }
        if self.depth.get() >= DEEPEST {
            return Verdict::too_many_steps();
        }
        self.judged.borrow_mut().insert(key.clone(), None);
        self.depth.set(self.depth.get() + 1);
        let verdict = judge();
        self.depth.set(self.depth.get() - 1);
        self.judged.borrow_mut().insert(key, Some(verdict.clone()));
        verdict
    }
}

pub(super) const LIVE_TESTS: &str = "tests of a kind that may need running services or credentials";

/// `${PREFIX}ruff`, where the prefix is an environment's folder or nothing.
fn with_unknown_folder(word: &str) -> Option<String> {
    word.strip_prefix(UNKNOWN).filter(|name| name.len() > 2 && is_known(name)).map(str::to_owned)
}

/// From the root. `None` if it is not known or not in the project.
fn resolve(folder: Folder, path: &str) -> Option<String> {
    match path.rsplit_once(ROOT) {
        _ if path.contains(UNKNOWN) => None,
        Some((_, below)) => join("", below.trim_start_matches('/')),
        None => join(folder?, path),
    }
}

fn output(file: &str) -> Verdict {
    let is_scratch = ["/dev/", "/tmp/"].iter().any(|it| file.starts_with(it))
        || file.eq_ignore_ascii_case("nul");
    match file {
        _ if is_scratch => Verdict::default(),
        _ if file.starts_with(UNKNOWN) => Verdict::unknown("output to a file named by a variable"),
        _ => Verdict::new(Effect::Writes, "output redirected to a file"),
    }
}
