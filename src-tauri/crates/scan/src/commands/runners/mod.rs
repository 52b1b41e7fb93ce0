//! Task runners' files, each read into the same shape: named tasks made of shell text.

mod just;
mod make;
mod npm;
mod python;
mod taskfile;
mod tox;

use std::collections::HashMap;

use serde_json::Value;

use super::Effect;
use crate::repository::Repository;
use crate::text::{entries, line_at};

/// Marks where a task puts the arguments that it is given.
pub(super) const ARGUMENTS: &str = "\u{e000}";
/// Shell text for a value that only running would tell.
const UNKNOWN_VALUE: &str = "${REMIT_UNKNOWN}";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Npm,
    Make,
    Just,
    Taskfile,
    Poe,
    Pdm,
    Taskipy,
    Hatch,
    Tox,
    Nox,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Task {
    /// Each runs in a shell of its own.
    pub scripts: Vec<String>,
    /// Tasks of the same file that run with it.
    pub needs: Vec<String>,
    /// What its settings say, whatever its scripts do.
    pub declared: Option<(Effect, &'static str)>,
    /// It cannot be started by its name alone.
    pub is_hidden: bool,
    /// Where it is defined, if not in the runner's own file.
    pub path: Option<String>,
    pub line: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Runner {
    pub path: String,
    /// In the file's order.
    pub names: Vec<String>,
    pub tasks: HashMap<String, Task>,
    /// What runs when no task is named.
    pub default: Vec<String>,
    /// It may have tasks that Remit cannot see.
    pub is_partial: bool,
}

impl Kind {
    pub(super) const ALL: [Self; 10] = [
        Self::Npm,
        Self::Make,
        Self::Just,
        Self::Taskfile,
        Self::Poe,
        Self::Pdm,
        Self::Taskipy,
        Self::Hatch,
        Self::Tox,
        Self::Nox,
    ];

    pub(super) fn file_names(self) -> &'static [&'static str] {
        match self {
            Self::Npm => &["package.json"],
            Self::Make => &["GNUmakefile", "Makefile", "makefile"],
            Self::Just => &["justfile", "Justfile", ".justfile", "JUSTFILE"],
            Self::Taskfile => &[
                "Taskfile.yml",
                "taskfile.yml",
                "Taskfile.yaml",
                "taskfile.yaml",
                "Taskfile.dist.yml",
                "Taskfile.dist.yaml",
            ],
            Self::Poe | Self::Pdm | Self::Taskipy | Self::Hatch => &["pyproject.toml"],
            Self::Tox => &["tox.ini", "tox.toml", "pyproject.toml"],
            Self::Nox => &["noxfile.py"],
        }
    }

    /// `None` if the file cannot be read, or is not this runner's.
    pub(super) fn read(self, repository: &Repository, path: &str) -> Option<Runner> {
        let mut runner = Runner { path: path.to_owned(), ..Runner::default() };
        match self {
            Self::Npm => npm::read(&*repository.document(path)?, &mut runner),
            Self::Make => make::read(repository, &mut runner)?,
            Self::Just => just::read(repository, &mut runner)?,
            Self::Taskfile => taskfile::read(repository, &mut runner)?,
            Self::Tox => tox::read(repository, &mut runner)?,
            Self::Nox => python::read_nox(&repository.text(path)?, &mut runner),
            _ => python::read(self, &*repository.document(path)?, &mut runner)?,
        }
        Some(runner)
    }

    /// The text after which a file without lines of its own defines its tasks.
    fn section(self) -> &'static str {
        match self {
            Self::Npm => "\"scripts\"",
            Self::Taskfile => "tasks:",
            Self::Poe => "tool.poe",
            Self::Pdm => "tool.pdm.scripts",
            Self::Taskipy => "tool.taskipy",
            Self::Hatch => "tool.hatch.envs",
            _ => "",
        }
    }

    /// Where `text` defines a task, for the formats whose parsers keep no positions.
    pub(super) fn line_of(self, text: &str, name: &str) -> Option<usize> {
        let name = if self == Self::Hatch { name.rsplit(':').next()? } else { name };
        let start = text.find(self.section())?;
        let is_key = |&(at, _): &(usize, &str)| {
            let before = text[..start + at].trim_end_matches(['"', '\'']);
            let after = text[start + at + name.len()..].trim_start_matches(['"', '\'']);
            let ends_key = match self {
                Self::Npm => {
                    after.trim_start().starts_with(':')
                        && text[start + at + name.len()..].starts_with('"')
                }
                Self::Taskfile => after.starts_with(": ") || after.starts_with(":\n"),
                Self::Tox => after.starts_with(']'),
                _ => after.trim_start_matches(' ').starts_with(['=', ']', '.']),
            };
            ends_key && before.trim_end_matches([' ', '\t']).ends_with(['\n', '{', ',', '.', ':'])
        };
        let (at, _) = text[start..].match_indices(name).find(is_key)?;
        Some(line_at(text, start + at))
    }
}

impl Runner {
    fn task(&mut self, name: &str) -> &mut Task {
        self.tasks.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            Task::default()
        })
    }

    /// For runners that start `pre` and `post` tasks by their names.
    fn add_hooks(&mut self, separator: &str) {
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

/// As one word of shell text.
pub(super) fn quoted(text: &str) -> String {
    shlex::try_quote(text).map_or(UNKNOWN_VALUE.to_owned(), Into::into)
}

/// As shell text that follows a command.
pub(super) fn appended(arguments: &[&str]) -> String {
    arguments.iter().map(|it| format!(" {}", quoted(it))).collect()
}

/// A table of variables, as lines that set them.
fn exports(table: &Value) -> String {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let line = |(name, value): (&str, &Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("export {name}={}\n", quoted(&value))
    };
    entries(table).filter(|(name, _)| is_name(name)).map(line).collect()
}

/// Replaces what stands between `open` and `close`. Stops growing at a size that no task has.
fn fill(text: &str, open: &str, close: &str, mut value: impl FnMut(&str) -> String) -> String {
    const LONGEST: usize = 64 * 1024;
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((inside, after)) = after.split_once(close)
    {
        filled.push_str(before);
        filled.push_str(&value(inside.trim()));
        if filled.len() > LONGEST.min(64 * text.len() + 1024) {
            return UNKNOWN_VALUE.to_owned();
        }
        rest = after;
    }
    filled + rest
}
