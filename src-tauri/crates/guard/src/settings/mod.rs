//! Switching the hook on and off in a project's `.claude/settings.local.json`.
//!
//! The file's other values may be secrets. They go back to disk as they were, and nowhere else.

mod edit;
mod handler;
mod program;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use edit::Edit;
pub use program::{HookProgram, program};
use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubber;
use remit_store::{ClaudeHome, Project, Stored};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

const FOLDER: &str = remit_store::AGENT_SETTINGS[0];
const SHOWN: &str = ".claude/settings.local.json";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "state", rename_all = "kebab-case")]
#[ts(export)]
#[non_exhaustive]
pub enum Enforcement {
    Off,
    On,
    /// The hook names a program that is gone, so nothing is checked. Switching on repairs it if
    /// `can_repair`.
    Moved {
        from: String,
        can_repair: bool,
    },
    /// The hook was edited so that it misses some tools. Switching on repairs it.
    Altered,
    /// The hook is there, but `setting` in `file` keeps Claude Code from running it.
    Disabled {
        setting: &'static str,
        file: String,
    },
    Unreadable {
        cause: String,
        hint: Option<String>,
    },
}

/// The exact text that goes and comes. Everything else in the file stays as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct SettingsChange {
    /// From the project's folder.
    pub file: &'static str,
    pub creates_file: bool,
    pub deletes_file: bool,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// `program` is the [`HookProgram`]'s path, if there is one.
pub fn status(project: &Project, program: Option<&Path>, home: &ClaudeHome) -> Enforcement {
    let [managed, user] =
        [home.managed_settings(), home.user_settings()].map(Option::unwrap_or_default);
    status_under(project, program, &managed, &user)
}

fn status_under(
    project: &Project,
    program: Option<&Path>,
    managed: &Path,
    user: &Path,
) -> Enforcement {
    let file = match File::read(project) {
        Ok(file) => file,
        Err(Error { message, hint, .. }) => {
            return Enforcement::Unreadable { cause: message, hint };
        }
    };
    let found = handler::all_in(&file.value);
    if found.is_empty() {
        return Enforcement::Off;
    }
    let shared = project.folder().join(FOLDER).join("settings.json");
    let setting_in = |file: &Path, name: &str| {
        let bytes = remit_store::read_bytes(file, remit_store::LARGEST_CONTEXT_FILE).ok()??;
        serde_json::from_str::<Value>(&remit_store::decode(&bytes).ok()?).ok()?[name].as_bool()
    };
    // The first file that has the setting decides.
    for (setting, files) in [
        ("allowManagedHooksOnly", &[managed][..]),
        ("disableAllHooks", &[managed, &file.path, &shared, user]),
    ] {
        if let Some((file, true)) =
            files.iter().find_map(|file| Some((file, setting_in(file, setting)?)))
        {
            return Enforcement::Disabled { setting, file: file.display().to_string() };
        }
    }
    let runs = |found: &&handler::Found| {
        which::which_in(&found.program, std::env::var_os("PATH"), project.folder()).is_ok()
    };
    match found.iter().filter(runs).map(|found| found.is_complete).max() {
        Some(true) => Enforcement::On,
        Some(false) => Enforcement::Altered,
        None => Enforcement::Moved {
            from: Scrubber::default().mask(&found[0].program),
            can_repair: program.is_some(),
        },
    }
}

pub fn preview_on(project: &Project, program: &Path) -> Result<SettingsChange> {
    let file = File::read(project)?;
    Ok(file.change(&file.with_hook(program)?))
}

pub fn preview_off(project: &Project) -> Result<SettingsChange> {
    let file = File::read(project)?;
    Ok(file.change(&edit::off(file.text.as_deref())?))
}

/// Replaces any hook of Remit's that is already there.
pub fn switch_on(project: &Project, program: &Path) -> Result<()> {
    let file = File::read(project)?;
    file.write(project, file.with_hook(program)?.text)
}

pub fn switch_off(project: &Project) -> Result<()> {
    let file = File::read(project)?;
    file.write(project, edit::off(file.text.as_deref())?.text)
}

struct File {
    path: PathBuf,
    /// With its byte-order mark. `None` if there is no file.
    text: Option<String>,
    value: Value,
    /// The folder was there, empty, before the hook.
    keeps_folder: bool,
}

fn unusable(problem: &str) -> Error {
    Error::bad_input(format!("{SHOWN} {problem}."))
        .hint("Correct it in a text editor, then try again. Nothing was changed.")
}

impl File {
    fn read(project: &Project) -> Result<Self> {
        let path = project.through_links(remit_store::AGENT_SETTINGS)?;
        if !path.starts_with(project.folder()) {
            let message = format!("{SHOWN} is behind a link that leads out of the project.");
            return Err(Error::bad_input(message).hint("Remove the link, then try again."));
        }
        let bytes = remit_store::read_bytes(&path, remit_store::LARGEST_CONTEXT_FILE)?;
        let text = bytes
            .map(String::from_utf8)
            .transpose()
            .map_err(|_| unusable("is not saved as UTF-8"))?;
        let value = match text.as_deref().unwrap_or_default().trim_start_matches('\u{feff}') {
            blank if blank.trim().is_empty() => Value::Null,
            json => serde_json::from_str(json).map_err(|error| {
                unusable(&format!(
                    "is not plain JSON at line {} (comments and trailing commas are not allowed)",
                    error.line()
                ))
            })?,
        };
        // Finds a part of the wrong shape.
        edit::off(text.as_deref())?;
        let folder = fs::read_dir(project.folder().join(FOLDER));
        let keeps_folder = folder.is_ok_and(|mut entries| entries.next().is_none())
            || handler::all_in(&value).iter().any(|it| it.keep.as_deref() == Some(edit::FOLDER));
        Ok(Self { path, text, value, keeps_folder })
    }

    fn with_hook(&self, program: &Path) -> Result<Edit> {
        edit::on(self.text.as_deref(), program, self.keeps_folder)
    }

    fn change(&self, edit: &Edit) -> SettingsChange {
        let is_same = edit.text == self.text;
        let lines = |text: &str| -> Vec<String> {
            text.lines()
                .filter(|line| !is_same && !matches!(line.trim(), "" | ","))
                .map(str::to_owned)
                .collect()
        };
        SettingsChange {
            file: SHOWN,
            creates_file: self.text.is_none() && edit.text.is_some(),
            deletes_file: self.text.is_some() && edit.text.is_none(),
            // The user may have added to Remit's entry.
            removed: lines(&Scrubber::default().mask(&edit.removed)),
            added: lines(&edit.added),
        }
    }

    fn write(&self, project: &Project, text: Option<String>) -> Result<()> {
        if text == self.text {
            return Ok(());
        }
        let failed = |error: std::io::Error| {
            Error::new(ErrorKind::Io, format!("Could not change {SHOWN}: {}.", error.kind()))
        };
        let (named, folder) =
            (project.folder().join(FOLDER), self.path.parent().unwrap_or(project.folder()));
        let previous = self.text.clone().map(|text| Stored(text.into_bytes()));
        let outcome = match text {
            Some(text) if text.len() > remit_store::LARGEST_CONTEXT_FILE => {
                Err(unusable("would be larger than 256 KiB"))
            }
            Some(text) => fs::create_dir_all(folder).map_err(failed).and_then(|()| {
                remit_store::replace(&self.path, folder, text.as_bytes(), previous.as_ref())
            }),
            None if Self::read(project)?.text != self.text => Err(Error::new(
                ErrorKind::ChangedOnDisk,
                format!("{SHOWN} was changed by something else just now."),
            )),
            None => fs::remove_file(&self.path).map_err(failed),
        };
        remit_store::remove_leftovers_in(folder);
        if !self.keeps_folder && !named.is_symlink() {
            // Succeeds only where nothing else is in it.
            let _ = fs::remove_dir(named);
        }
        outcome.map_err(|error| match error.kind {
            ErrorKind::ChangedOnDisk => error.hint("Nothing was written. Try again."),
            ErrorKind::Io => {
                error.hint("Check that you may change this file and its folder, then try again.")
            }
            _ => error,
        })
    }
}
