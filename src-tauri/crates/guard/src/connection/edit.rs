//! Changing several of the user's files: all of them, or none.
//!
//! What else they hold may be secret. It goes back to disk as it was, and nowhere else.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubber;
use remit_store::{LARGEST_CONTEXT_FILE, Stored};
use serde::Serialize;
use ts_rs::TS;

/// The exact text that goes and comes. Everything else in the file stays as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct FileChange {
    /// From the project's folder if it is inside, and otherwise whole.
    pub file: String,
    pub creates_file: bool,
    pub deletes_file: bool,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// Puts `added` in the place of `range`.
pub(super) struct Splice {
    pub range: Range<usize>,
    pub added: String,
}

/// One file as it was read, and as it is to be.
#[derive(Clone)]
pub(super) struct Edit {
    /// With its links followed.
    pub path: PathBuf,
    pub shown: String,
    /// With its byte-order mark. `None` for no file.
    pub text: Option<String>,
    /// Innermost first. They go with the file, if nothing else is in them.
    pub made_folders: Vec<PathBuf>,
    read: Option<String>,
    removed: String,
    /// Where `text` is new.
    added: Vec<Range<usize>>,
}

impl Edit {
    /// A file below `folder`, which a stranger may have made: no link may lead out of it.
    pub(super) fn inside(folder: &Path, relative: &str, shown: String) -> Result<Self> {
        let path = remit_store::through_links(folder, relative.split('/'))?;
        if !path.starts_with(folder) {
            let message = format!("{shown} is behind a link that leads out of the project.");
            return Err(Error::bad_input(message).hint("Remove the link, then try again."));
        }
        Self::read(path, shown)
    }

    pub(super) fn read(path: PathBuf, shown: String) -> Result<Self> {
        let bytes = remit_store::read_bytes(&path, LARGEST_CONTEXT_FILE)?;
        let text = bytes.map(String::from_utf8).transpose();
        let text = text.map_err(|_| unusable(&shown, "is not saved as UTF-8"))?;
        let (made_folders, removed, added) = Default::default();
        Ok(Self { path, shown, read: text.clone(), text, made_folders, removed, added })
    }

    pub(super) fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Every removal comes before any addition.
    pub(super) fn splice(&mut self, Splice { range, added }: Splice) {
        let text = self.text.get_or_insert_default();
        if range.is_empty() {
            let is_inside = |new: &Range<usize>| new.start <= range.start && range.start <= new.end;
            let is_within_new = self.added.iter().any(is_inside);
            for new in self.added.iter_mut().filter(|new| range.start <= new.end) {
                new.start += if range.start < new.start { added.len() } else { 0 };
                new.end += added.len();
            }
            if !is_within_new {
                self.added.push(range.start..range.start + added.len());
            }
        } else {
            self.removed.insert_str(0, &format!("{}\n", &text[range.clone()]));
        }
        text.replace_range(range, &added);
    }

    pub(super) fn delete(&mut self) {
        self.removed.insert_str(0, &self.text.take().unwrap_or_default());
    }

    pub(super) fn is_change(&self) -> bool {
        self.text != self.read
    }

    fn preview(&self) -> FileChange {
        let lines = |text: &str| -> Vec<String> {
            text.lines().filter(|line| !matches!(line.trim(), "" | ",")).map(Into::into).collect()
        };
        FileChange {
            file: self.shown.clone(),
            creates_file: self.read.is_none(),
            deletes_file: self.text.is_none(),
            // The user may have added to what Remit wrote.
            removed: lines(&Scrubber::default().mask(&self.removed)),
            added: self.added.iter().flat_map(|new| lines(&self.text()[new.clone()])).collect(),
        }
    }

    /// Nothing is written unless the file still holds `from`.
    fn write(&self, from: Option<&str>, to: Option<&str>) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let previous = from.map(|text| Stored(text.into()));
        let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
        let outcome = match to {
            Some(text) => {
                fs::create_dir_all(folder).map_err(|error| self.could_not_change(&error)).and_then(
                    |()| remit_store::replace(&self.path, text.as_bytes(), previous.as_ref()),
                )
            }
            None => self.remove_file(previous),
        };
        remit_store::remove_leftovers_in(folder);
        for folder in missing.into_iter().chain(self.made_folders.iter().map(PathBuf::as_path)) {
            // Succeeds only where nothing is in it. On Windows it would remove a link too.
            if !folder.is_symlink() {
                let _ = fs::remove_dir(folder);
            }
        }
        outcome.map_err(|error| match error.kind {
            ErrorKind::ChangedOnDisk => error.hint("Nothing was written. Try again."),
            ErrorKind::Io => {
                error.hint("Check that you may change this file and its folder, then try again.")
            }
            _ => error,
        })
    }

    fn remove_file(&self, previous: Option<Stored>) -> Result<()> {
        if remit_store::read_bytes(&self.path, LARGEST_CONTEXT_FILE)?.map(Stored) != previous {
            let message = format!("{} was changed by something else just now.", self.shown);
            return Err(Error::new(ErrorKind::ChangedOnDisk, message));
        }
        fs::remove_file(&self.path).map_err(|error| self.could_not_change(&error))
    }

    fn could_not_change(&self, error: &std::io::Error) -> Error {
        Error::new(ErrorKind::Io, format!("Could not change {}: {}.", self.shown, error.kind()))
    }
}

pub(super) fn preview(edits: &[Edit]) -> Result<Vec<FileChange>> {
    Ok(changes(edits)?.into_iter().map(Edit::preview).collect())
}

/// In order. If one fails, those before it are put back.
pub(super) fn apply(edits: &[Edit]) -> Result<()> {
    let changes = changes(edits)?;
    for (index, edit) in changes.iter().enumerate() {
        if let Err(error) = edit.write(edit.read.as_deref(), edit.text.as_deref()) {
            let mut done = changes[..index].iter().rev();
            let undone = done.try_for_each(|it| it.write(it.text.as_deref(), it.read.as_deref()));
            return Err(match undone {
                Ok(()) => error,
                Err(second) => error.hint(format!("An earlier change stays, because: {second}")),
            });
        }
    }
    Ok(())
}

fn changes(edits: &[Edit]) -> Result<Vec<&Edit>> {
    match edits.iter().find(|edit| edit.text().len() > LARGEST_CONTEXT_FILE) {
        Some(edit) => Err(unusable(&edit.shown, "would be larger than 256 KiB")),
        None => Ok(edits.iter().filter(|edit| edit.is_change()).collect()),
    }
}

pub(super) fn unusable(file: &str, problem: &str) -> Error {
    Error::bad_input(format!("{file} {problem}."))
        .hint("Correct it in a text editor, then try again. Nothing was changed.")
}

pub(super) fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
