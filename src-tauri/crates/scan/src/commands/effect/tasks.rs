//! Following a call into a task runner's file.

use std::sync::Arc;

use remit_shell::UNKNOWN;

use super::{Folder, Judge, LIVE_TESTS, Options, Verdict, resolve, signs, tools};
use crate::commands::runners::{ARGUMENTS, Kind, Runner, appended};
use crate::commands::{Effect, Purpose};
use crate::paths::{folder_of, join, upward};

impl Judge<'_> {
    pub(in crate::commands) fn runner_in(&self, kind: Kind, folder: &str) -> Option<Arc<Runner>> {
        self.runners_by_folder[kind as usize].get(folder, || {
            self.runner_at(kind, &self.repository.first_of(folder, kind.file_names())?)
        })
    }

    fn runner_at(&self, kind: Kind, path: &str) -> Option<Arc<Runner>> {
        self.runners_by_file[kind as usize]
            .get(path, || kind.read(self.repository, path).map(Arc::new))
    }

    pub(super) fn nearest_runner(&self, kind: Kind, folder: &str) -> Option<Arc<Runner>> {
        let searched = if kind == Kind::Make { 1 } else { usize::MAX };
        upward(folder).take(searched).find_map(|above| self.runner_in(kind, above))
    }

    pub(super) fn task_runner(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        let has_task = |kind, name: Option<&&str>| {
            let runner = folder.and_then(|folder| self.nearest_runner(kind, folder));
            runner.zip(name).is_some_and(|(runner, name)| runner.tasks.contains_key(*name))
        };
        // Each with the options that take a value, and those among them that name a folder and a file.
        let (kind, arguments, valued, folders, files) = match (program, arguments) {
            ("make" | "gmake", _) => {
                (Kind::Make, arguments, "-C --directory -f --file", "-C --directory", "-f --file")
            }
            ("just", _) => (
                Kind::Just,
                arguments,
                "-d --working-directory -f --justfile",
                "-d --working-directory",
                "-f --justfile",
            ),
            ("task", _) if has_task(Kind::Taskipy, arguments.first()) => {
                (Kind::Taskipy, arguments, "", "", "")
            }
            ("task" | "go-task", _) => {
                (Kind::Taskfile, arguments, "-d --dir -t --taskfile", "-d --dir", "-t --taskfile")
            }
            ("poe", _) => (Kind::Poe, arguments, "-C", "-C", ""),
            ("poetry", ["poe", rest @ ..]) => (Kind::Poe, rest, "", "", ""),
            ("pdm", ["run", rest @ ..] | rest) if has_task(Kind::Pdm, rest.first()) => {
                (Kind::Pdm, rest, "", "", "")
            }
            ("hatch", ["run", rest @ ..]) if has_task(Kind::Hatch, rest.first()) => {
                (Kind::Hatch, rest, "", "", "")
            }
            ("tox", _) => (Kind::Tox, arguments, "-e -c -m -f", "", "-c"),
            ("nox", _) => (Kind::Nox, arguments, "-f -t -k -p", "", "-f"),
            _ => return None,
        };
        let takes_one =
            matches!(kind, Kind::Just | Kind::Poe | Kind::Pdm | Kind::Taskipy | Kind::Hatch);
        let options = Options::read(arguments, valued, if takes_one { 1 } else { usize::MAX });
        let Some(folder) = options.folder(folder, folders) else {
            return Some(Verdict::unknown(&format!("{program} in a folder that cannot be told")));
        };
        let runner = match options.values(files).last() {
            Some(file) => resolve(Some(&folder), file).and_then(|path| self.runner_at(kind, &path)),
            None => self.nearest_runner(kind, &folder),
        };
        Some(match runner {
            Some(runner) => self.named_tasks(kind, &runner, &options),
            None => Verdict::missing(&format!("{program}'s file")),
        })
    }

    fn named_tasks(&self, kind: Kind, runner: &Runner, options: &Options) -> Verdict {
        let mut verdict = Verdict::default();
        let (mut names, mut passed) = (options.operands.clone(), options.rest.clone());
        match kind {
            Kind::Taskfile if options.has("-w --watch") => {
                verdict = Verdict::new(Effect::NeverEnds, "task --watch")
            }
            Kind::Tox if options.has("-m -f") => {
                verdict = Verdict::unknown("tox environments chosen by label")
            }
            Kind::Tox => {
                let is_python = |name: &str| {
                    name.trim_start_matches("py").chars().all(|c| c.is_ascii_digit() || c == '.')
                };
                let listed = options.values("-e").into_iter().flat_map(|list| list.split(','));
                names = listed
                    .map(|name| {
                        if is_python(name) && !runner.tasks.contains_key(name) {
                            "py"
                        } else {
                            name
                        }
                    })
                    .collect();
            }
            Kind::Just if options.has("-l --list --summary") => return verdict,
            // `just lint test` runs both, unless the first takes arguments.
            Kind::Just if passed.iter().all(|name| runner.tasks.contains_key(*name)) => {
                names.append(&mut passed)
            }
            _ => {}
        }
        names.retain(|word| {
            let Some((name, value)) = word.split_once('=') else {
                return !word.chars().all(|c| c.is_ascii_digit());
            };
            verdict.add(signs::assignment(name, value));
            verdict
                .add(Verdict::unknown(&format!("the variable {name}, which may change the task")));
            false
        });
        if names.is_empty() {
            names.extend(runner.default.iter().map(String::as_str));
        }
        verdict.add(tools::by_flags("a task with", &passed));
        names.iter().for_each(|name| verdict.add(self.task(kind, runner, name, &passed)));
        verdict
    }

    pub(super) fn task(
        &self,
        kind: Kind,
        runner: &Runner,
        name: &str,
        arguments: &[&str],
    ) -> Verdict {
        let folder = folder_of(&runner.path);
        let Some(task) = runner.tasks.get(name) else {
            let is_file =
                kind == Kind::Make && join(folder, name).is_some_and(|it| self.repository.has(&it));
            return match name {
                _ if is_file && name.contains(['.', '/']) => Verdict::default(),
                _ if runner.is_partial || is_file || name.contains([UNKNOWN, '$', '*']) => {
                    Verdict::unknown(&format!("the task {name}, which Remit cannot find"))
                }
                _ => Verdict::missing(&format!("the task {name}")),
            };
        };
        let arguments = appended(arguments);
        self.once(format!("{kind:?} {} {name}{arguments}", runner.path), || {
            let mut verdict = task
                .declared
                .map(|(effect, cause)| Verdict::new(effect, cause))
                .unwrap_or_default();
            task.needs.iter().for_each(|need| verdict.add(self.task(kind, runner, need, &[])));
            for script in task.scripts.iter().filter(|script| !script.trim().is_empty()) {
                verdict.add(self.shell(Some(folder), &script.replace(ARGUMENTS, &arguments)));
            }
            let tests = verdict
                .covers
                .iter()
                .any(|(_, it)| matches!(it, Some(Purpose::Test | Purpose::EndToEnd)));
            if tests && (signs::names_live_tests(name) || signs::holds_live_tests(folder)) {
                verdict.add(Verdict::unknown(LIVE_TESTS));
            }
            Verdict { is_foreign: false, ..verdict }
        })
    }
}
