//! A project's `.claude/settings.local.json`, which holds the hook.
//!
//! The file's other values may be secrets. They go back to disk as they were, and nowhere else.

use std::fs;
use std::path::{Path, PathBuf};

use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubber;
use remit_store::{LARGEST_CONTEXT_FILE, Project, Stored};
use serde_json::Value;

use super::edit::{self, Edit, SHOWN_PATH, unusable};
use super::handler::{self, Handler, Keep};
use crate::agents::SettingsChange;

pub(super) const FOLDER: &str = ".claude";
pub(super) const FILE: &str = "settings.local.json";

pub(super) struct SettingsFile {
    pub path: PathBuf,
    pub handlers: Vec<Handler>,
    /// With its byte-order mark. `None` if there is no file.
    text: Option<String>,
    /// The folder was there, empty, before the hook.
    keeps_folder: bool,
}

impl SettingsFile {
    pub(super) fn read(project: &Project) -> Result<Self> {
        let path = real_path(project)?;
        let bytes = remit_store::read_bytes(&path, LARGEST_CONTEXT_FILE)?;
        let text = bytes.map(String::from_utf8).transpose();
        let text = text.map_err(|_| unusable("is not saved as UTF-8"))?;
        let handlers = handler::find_all(&parse(text.as_deref().unwrap_or_default())?);

        let folder = fs::read_dir(project.folder().join(FOLDER));
        let keeps_folder = folder.is_ok_and(|mut entries| entries.next().is_none())
            || handlers.iter().any(|handler| handler.keep == Some(Keep::Folder));
        let file = Self { path, handlers, text, keeps_folder };
        // Fails if `hooks` or `PreToolUse` has the wrong shape.
        file.without_hook()?;
        Ok(file)
    }

    pub(super) fn with_hook(&self, program: &Path) -> Result<Edit> {
        edit::add_hook(self.text.as_deref(), program, self.keeps_folder)
    }

    pub(super) fn without_hook(&self) -> Result<Edit> {
        edit::remove_hook(self.text.as_deref())
    }

    pub(super) fn preview(&self, edit: &Edit) -> SettingsChange {
        let shown_lines = |text: &str| {
            if edit.text == self.text {
                return Vec::new();
            }
            text.lines().filter(|line| !matches!(line.trim(), "" | ",")).map(Into::into).collect()
        };
        SettingsChange {
            file: SHOWN_PATH,
            creates_file: self.text.is_none() && edit.text.is_some(),
            deletes_file: self.text.is_some() && edit.text.is_none(),
            // The user may have added to Remit's handler.
            removed: shown_lines(&Scrubber::default().mask(&edit.removed)),
            added: shown_lines(&edit.added),
        }
    }

    /// `None` deletes the file. Nothing is written if it has changed since it was read.
    pub(super) fn write(&self, project: &Project, text: Option<String>) -> Result<()> {
        if text == self.text {
            return Ok(());
        }
        let real_folder = self.path.parent().unwrap_or(project.folder());
        let outcome = match text {
            Some(text) => self.replace(real_folder, &text),
            None => self.delete(project),
        };
        remit_store::remove_leftovers_in(real_folder);
        let folder = project.folder().join(FOLDER);
        if !self.keeps_folder && !folder.is_symlink() {
            // Succeeds only where nothing else is in it.
            let _ = fs::remove_dir(folder);
        }
        outcome.map_err(|error| match error.kind {
            ErrorKind::ChangedOnDisk => error.hint("Nothing was written. Try again."),
            ErrorKind::Io => {
                error.hint("Check that you may change this file and its folder, then try again.")
            }
            _ => error,
        })
    }

    fn replace(&self, folder: &Path, text: &str) -> Result<()> {
        if text.len() > LARGEST_CONTEXT_FILE {
            return Err(unusable("would be larger than 256 KiB"));
        }
        fs::create_dir_all(folder).map_err(could_not_change)?;
        let previous = self.text.clone().map(|text| Stored(text.into_bytes()));
        remit_store::replace(&self.path, text.as_bytes(), previous.as_ref())
    }

    fn delete(&self, project: &Project) -> Result<()> {
        if Self::read(project)?.text != self.text {
            let message = format!("{SHOWN_PATH} was changed by something else just now.");
            return Err(Error::new(ErrorKind::ChangedOnDisk, message));
        }
        fs::remove_file(&self.path).map_err(could_not_change)
    }
}

pub(super) fn real_path(project: &Project) -> Result<PathBuf> {
    let path = project.through_links([FOLDER, FILE])?;
    if !path.starts_with(project.folder()) {
        let message = format!("{SHOWN_PATH} is behind a link that leads out of the project.");
        return Err(Error::bad_input(message).hint("Remove the link, then try again."));
    }
    Ok(path)
}

fn parse(text: &str) -> Result<Value> {
    let json = text.trim_start_matches('\u{feff}');
    if json.trim().is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_str(json).map_err(|error| {
        let line = error.line();
        unusable(&format!(
            "is not plain JSON at line {line} (comments and trailing commas are not allowed)"
        ))
    })
}

fn could_not_change(error: std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("Could not change {SHOWN_PATH}: {}.", error.kind()))
}
