//! What one call of a runner would run, given its arguments and variables.

use std::collections::HashSet;

use remit_shell::UNKNOWN;

use crate::TaskList;
use crate::shell_text::{UNKNOWN_VALUE, quoted};

/// Of one call, with the tasks that it needs. Each may be as long as its file.
const MOST_TASKS: usize = 200;
const DEEPEST: usize = 24;

/// What a runner is started with.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The tasks' names and `NAME=value`. For just, also the recipes' arguments.
    pub words: &'a [&'a str],
    /// The arguments for the task.
    pub passed: &'a [&'a str],
    /// A variable's value, which holds [`UNKNOWN`] if it cannot be told.
    pub environment: &'a dyn Fn(&str) -> Option<String>,
}

/// Shell text that starts in the folder of the runner's file.
#[derive(Debug, Default)]
pub struct TaskScript {
    pub task: String,
    pub text: String,
    /// `.env` files that the runner loads for it if they exist. The first to set a variable wins.
    pub variable_files: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order of running.
    pub scripts: Vec<TaskScript>,
    /// It may run more than that.
    pub is_partial: bool,
    started: HashSet<String>,
}

impl Plan {
    /// Whether to read the task that `key` describes: once, and within the limits.
    pub(crate) fn starts(&mut self, key: String, depth: usize) -> bool {
        let is_within_limits = self.started.len() < MOST_TASKS && depth < DEEPEST;
        self.is_partial |= !is_within_limits;
        is_within_limits && self.started.insert(key)
    }

    /// Each command runs in a shell of its own, after `setup`.
    pub(crate) fn add(&mut self, task: &str, setup: &str, commands: &[String], files: &[String]) {
        if !commands.is_empty() {
            // The `:` keeps an empty one valid.
            let commands: String = commands.iter().map(|it| format!("(\n:\n{it}\n)\n")).collect();
            let (task, text) = (task.to_owned(), format!("{setup}{commands}"));
            self.scripts.push(TaskScript { task, text, variable_files: files.to_vec() });
        }
    }

    /// For the runners whose tasks are the same whatever they are given.
    pub(crate) fn add_listed(
        &mut self,
        list: &TaskList,
        name: &str,
        passed: &[&str],
        depth: usize,
    ) {
        let Some(task) = list.tasks.get(name) else { return self.is_partial |= list.is_partial };
        if !self.starts(name.to_owned(), depth) {
            return;
        }
        let (after, before): (Vec<_>, Vec<_>) =
            task.needs.iter().partition(|it| it.starts_with("post"));
        before.iter().for_each(|need| self.add_listed(list, need, &[], depth + 1));
        let scripts = task.scripts_with(passed);
        let text = Vec::from_iter(scripts.iter().map(|script| script.trim())).join("\n");
        self.scripts.push(TaskScript { task: name.to_owned(), text, ..TaskScript::default() });
        after.iter().for_each(|need| self.add_listed(list, need, &[], depth + 1));
    }
}

/// Whether this shell text is its own value.
pub(crate) fn is_certain(value: &str) -> bool {
    !value.contains(['$', '`', UNKNOWN])
}

/// The line that gives a task's programs this variable.
pub(crate) fn export(name: &str, value: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return String::new();
    }
    let is_computed = value.contains("$(") || value.contains("${");
    format!(
        "export {name}={}\n",
        if is_computed { UNKNOWN_VALUE.to_owned() } else { quoted(value) }
    )
}
