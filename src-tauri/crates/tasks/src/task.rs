//! The shape that every runner's file is read into.

use std::collections::HashMap;

use wildmatch::WildMatch;

use crate::shell_text::{ARGUMENTS, quoted, quoted_arguments};

/// What a task's settings say and its shell text does not show. Each has a phrase for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caveat {
    /// It asks before it runs, or watches files.
    Waits(&'static str),
    /// Some of it is not shell text, so it may do anything.
    NotRead(&'static str),
}

#[derive(Debug, Clone, Default)]
pub struct Task {
    pub(crate) scripts: Vec<String>,
    /// Tasks of the same list that run with it.
    pub needs: Vec<String>,
    pub caveat: Option<Caveat>,
    /// It is not one to offer: it is private, a hook or an alias, or it needs arguments.
    pub is_hidden: bool,
    /// Where it is defined, if that may be an included file.
    pub path: Option<String>,
    /// For JSON, TOML and YAML, see [`Runner::line_of`](crate::Runner::line_of).
    pub line: Option<usize>,
}

impl Task {
    /// Its shell text when it is given these arguments. Each runs in a shell of its own.
    pub fn scripts_with(&self, arguments: &[&str]) -> Vec<String> {
        let arguments = quoted_arguments(arguments);
        let scripts = self.scripts.iter().filter(|script| !script.trim().is_empty());
        scripts.map(|script| script.replace(ARGUMENTS, &arguments)).collect()
    }

    /// Arguments are not followed into a needed task. They are kept as an assignment, so that a
    /// `--fix` among them can still be seen.
    pub(crate) fn note_passed_arguments(&mut self, arguments: &str) {
        self.scripts.push(format!("arguments={}", quoted(arguments)));
    }
}

/// The tasks of one runner's file, with those of the files that it includes.
#[derive(Debug, Default)]
pub struct TaskList {
    pub path: String,
    /// In the file's order.
    pub names: Vec<String>,
    pub tasks: HashMap<String, Task>,
    /// What runs when no task is named.
    pub default: Vec<String>,
    /// It may have tasks that Remit cannot see.
    pub is_partial: bool,
}

impl TaskList {
    /// The names that a pattern of npm-run-all picks. One `*` stops at a colon, and `**` does not.
    pub fn matching(&self, pattern: &str) -> impl Iterator<Item = &String> {
        let (wild, parts) = (WildMatch::new(pattern), pattern.split(':').count());
        let has_any_depth = pattern.contains("**");
        let names = self.names.iter().filter(move |name| wild.matches(name));
        names.filter(move |name| has_any_depth || name.split(':').count() == parts)
    }

    /// Adds the task if it is new.
    pub(crate) fn task(&mut self, name: &str) -> &mut Task {
        self.tasks.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            Task::default()
        })
    }

    pub(crate) fn add_alias(&mut self, alias: &str, name: &str) {
        let task = self.task(alias);
        task.is_hidden = true;
        task.needs.push(name.to_owned());
    }

    /// For runners that start `pretest` and `posttest`, or `pre_test`, along with `test`.
    pub(crate) fn add_hooks(&mut self, separator: &str) {
        for name in self.names.clone() {
            for hook in ["pre", "post"].map(|when| format!("{when}{separator}{name}")) {
                if let Some(task) = self.tasks.get_mut(&hook) {
                    task.is_hidden = true;
                    self.task(&name).needs.push(hook);
                }
            }
        }
    }
}
