//! Following a call into a task runner's file.

use std::sync::Arc;

use remit_shell::{Arguments, UNKNOWN};
use remit_tasks::Runner::{self, Just, Make, Taskfile, Tox};
use remit_tasks::{Caveat, ProjectFiles, RunnerCall, TaskList, quoted_arguments};

use super::{Assessment, Assessor, Effect, Folder, Purpose, folder, resolve, rules, signs};
use crate::paths::{folder_of, join, upward};
use crate::repository::Repository;

impl ProjectFiles for Repository {
    fn text(&self, path: &str) -> Option<Arc<str>> {
        self.text(path)
    }

    fn document(&self, path: &str) -> Option<Arc<serde_json::Value>> {
        self.document(path)
    }

    fn path_beside(&self, file: &str, relative: &str) -> Option<String> {
        join(folder_of(file), relative)
    }
}

impl Assessor<'_> {
    pub(in crate::commands) fn tasks_in(
        &self,
        runner: Runner,
        folder: &str,
    ) -> Option<Arc<TaskList>> {
        self.tasks_at(runner, &self.repository.first_of(folder, runner.file_names())?)
    }

    fn tasks_at(&self, runner: Runner, path: &str) -> Option<Arc<TaskList>> {
        let read = || runner.read(self.repository, path).map(Arc::new);
        self.task_lists[runner as usize].get(path, read)
    }

    /// Every runner but make also looks in the folders above.
    pub(super) fn nearest_tasks(&self, runner: Runner, folder: &str) -> Option<Arc<TaskList>> {
        let searched = if runner == Make { 1 } else { usize::MAX };
        upward(folder).take(searched).find_map(|above| self.tasks_in(runner, above))
    }

    pub(super) fn task_runner(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Assessment> {
        let has_task = |runner, name: &str| {
            let list = folder.and_then(|folder| self.nearest_tasks(runner, folder));
            list.is_some_and(|list| list.tasks.contains_key(name))
        };
        let RunnerCall { runner, arguments, folder_flags, file_flags } =
            RunnerCall::parse(program, arguments, has_task)?;
        let Some(folder) = folder::chosen_by(folder_flags, &arguments, folder) else {
            return Some(Assessment::folder_not_known(program));
        };
        let list = match arguments.values(file_flags).last() {
            Some(file) => resolve(Some(&folder), file).and_then(|it| self.tasks_at(runner, &it)),
            None => self.nearest_tasks(runner, &folder),
        };
        Some(match list {
            Some(list) => self.named_tasks(runner, &list, &arguments),
            None => Assessment::missing(&format!("{program}'s file")),
        })
    }

    fn named_tasks(&self, runner: Runner, list: &TaskList, arguments: &Arguments) -> Assessment {
        let mut assessment = Assessment::default();
        let (mut operands, mut passed) = (arguments.operands.clone(), arguments.rest.clone());
        match runner {
            Taskfile if arguments.has("-w|--watch") => {
                assessment = Assessment::new(Effect::NeverEnds, "task --watch");
            }
            Tox if arguments.has("-m|-f") => {
                assessment = Assessment::unknown("tox environments chosen by label");
            }
            Tox => {
                let names = arguments.values("-e").into_iter().flat_map(|it| it.split(','));
                operands = names.map(|name| tox_environment(list, name)).collect();
            }
            Just if arguments.has("-l|--list|--summary") => return assessment,
            // `just lint test` runs both, unless the first takes arguments.
            Just if passed.iter().all(|name| list.tasks.contains_key(*name)) => {
                operands.append(&mut passed);
            }
            _ => {}
        }
        let mut names = Vec::new();
        for operand in operands {
            // As in `make -j 4`.
            let is_number = operand.chars().all(|c| c.is_ascii_digit());
            if let Some((name, value)) = operand.split_once('=') {
                let cause = format!("the variable {name}, which may change the task");
                assessment.add(signs::assignment(name, value).and(Assessment::unknown(&cause)));
            } else if !is_number {
                names.push(operand);
            }
        }
        if names.is_empty() {
            names.extend(list.default.iter().map(String::as_str));
        }
        assessment.add(rules::by_flags("a task with", &passed));
        assessment.and(names.iter().map(|name| self.task(runner, list, name, &passed)).collect())
    }

    pub(super) fn task(
        &self,
        runner: Runner,
        list: &TaskList,
        name: &str,
        arguments: &[&str],
    ) -> Assessment {
        let Some(task) = list.tasks.get(name) else { return self.absent_task(runner, list, name) };
        let folder = folder_of(&list.path);
        self.once(format!("{runner:?} {} {name}{}", list.path, quoted_arguments(arguments)), || {
            let mut assessment = match task.caveat {
                Some(Caveat::Waits(cause)) => Assessment::new(Effect::NeverEnds, cause),
                Some(Caveat::NotRead(cause)) => Assessment::unknown(cause),
                None => Assessment::default(),
            };
            for need in &task.needs {
                assessment.add(self.task(runner, list, need, &[]));
            }
            for script in task.scripts_with(arguments) {
                assessment.add(self.shell(Some(folder), &script));
            }
            if assessment.runs(Purpose::Test) || assessment.runs(Purpose::EndToEnd) {
                assessment.add(signs::live_tests(name, folder));
            }
            assessment.found_in_project()
        })
    }

    /// For make, it may be a source file. A name such as `test` is rather a folder's by chance.
    fn absent_task(&self, runner: Runner, list: &TaskList, name: &str) -> Assessment {
        let exists = runner == Make
            && join(folder_of(&list.path), name).is_some_and(|path| self.repository.has(&path));
        if exists && name.contains(['.', '/']) {
            Assessment::default()
        } else if exists || list.is_partial || name.contains([UNKNOWN, '$', '*']) {
            Assessment::unknown(&format!("the task {name}, which Remit cannot find"))
        } else {
            Assessment::missing(&format!("the task {name}"))
        }
    }
}

/// `py312` and `3.12` run the base environment, unless the file defines them.
fn tox_environment<'a>(list: &TaskList, name: &'a str) -> &'a str {
    let is_version = name.trim_start_matches("py").chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_version && !list.tasks.contains_key(name) { "py" } else { name }
}
