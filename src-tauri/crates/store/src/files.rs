//! Reading for the scan. Whatever cannot be read becomes a warning, and the scan goes on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use remit_model::{ErrorKind, lock, plain};
use serde::Serialize;
use ts_rs::TS;

pub const LARGEST_FILE: usize = 2 * 1024 * 1024;
pub const TOO_LARGE: &str = "It is larger than the limit of 2 MiB.";
pub const NOT_A_FILE: &str = "It is not an ordinary file.";
pub const TOO_DEEP: &str = "It lies deeper than the limit of 64 folders.";
pub const LINK_LOOP: &str = "It is a link to a folder that holds it, so it was not followed.";

/// Where a result came from.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[ts(export, rename = "FileEvidence")]
pub struct Evidence {
    /// As [`Files::show`] gives it.
    pub path: String,
    /// Counted from 1.
    pub line: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[ts(export, rename = "ScanWarning")]
pub struct Warning {
    pub path: String,
    /// Never quotes the file, which may hold settings and secrets.
    pub message: String,
}

/// One folder's files. Clones, and those made by [`Files::trusted`], share their warnings.
#[derive(Clone)]
pub struct Files {
    root: PathBuf,
    /// Stands for `root` in what is shown. Empty for the project.
    shown_as: String,
    /// A repository is a stranger's text, so its links and paths must stay inside it.
    is_confined: bool,
    warnings: Arc<Mutex<BTreeSet<Warning>>>,
}

impl Files {
    /// `root` is a real path.
    pub fn project(root: &Path) -> Self {
        let (shown_as, warnings) = Default::default();
        Self { root: root.to_owned(), shown_as, is_confined: true, warnings }
    }

    /// A folder of the user's own, whose links may lead anywhere.
    pub fn trusted(&self, root: &Path, shown_as: &str) -> Self {
        let (root, shown_as) = (root.to_owned(), shown_as.to_owned());
        Self { root, shown_as, is_confined: false, warnings: self.warnings.clone() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `path` counts from the root, or is absolute. `None` if it is absent or out of bounds.
    pub fn real(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        let path = self.root.join(path);
        match dunce::canonicalize(&path) {
            Ok(real) if !self.is_confined || real.starts_with(&self.root) => return Some(real),
            Ok(_) => self.warn(&path, "It leads out of the project, so it was not read."),
            Err(error) => self.cannot_read(&path, &error),
        }
        None
    }

    pub fn text(&self, path: impl AsRef<Path>) -> Option<String> {
        self.text_at(&self.real(&path)?, path)
    }

    /// For a caller who knows that `real` is within bounds.
    pub fn text_at(&self, real: &Path, path: impl AsRef<Path>) -> Option<String> {
        let complaint = match crate::read::read_bytes(real, LARGEST_FILE) {
            Ok(bytes) => match crate::read::decode(&bytes?) {
                Ok(text) => return Some(text),
                Err(error) => error.message,
            },
            Err(error) => match error.kind {
                ErrorKind::TooLarge => TOO_LARGE,
                ErrorKind::BadInput => NOT_A_FILE,
                _ => "It could not be read.",
            }
            .to_owned(),
        };
        self.warn(path, &complaint);
        None
    }

    /// What a folder holds, in order of name, as paths below `folder`.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let folder = folder.as_ref();
        let Some(real) = self.real(folder) else { return Vec::new() };
        let listing = fs::read_dir(real).map_err(|error| self.cannot_read(folder, &error));
        let entries = listing.into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
        paths.sort();
        paths
    }

    /// With `/` on every system, and without the user's own folders.
    pub fn show(&self, path: impl AsRef<Path>) -> String {
        let path = path.as_ref();
        let below = Path::new(&self.shown_as).join(path.strip_prefix(&self.root).unwrap_or(path));
        plain(&below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    pub fn evidence(&self, path: impl AsRef<Path>, line: Option<usize>) -> Evidence {
        Evidence { path: self.show(path), line }
    }

    pub fn warn(&self, path: impl AsRef<Path>, message: &str) {
        self.warn_as(self.show(path), message);
    }

    /// For a path that is already fit to show.
    pub fn warn_as(&self, path: String, message: &str) {
        lock(&self.warnings).insert(Warning { path, message: message.to_owned() });
    }

    pub fn warnings(&self) -> Vec<Warning> {
        lock(&self.warnings).iter().cloned().collect()
    }

    pub fn cannot_read(&self, path: &Path, error: &io::Error) {
        if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
            self.warn(path, &unreadable(error));
        }
    }
}

pub fn unreadable(error: &io::Error) -> String {
    format!("It could not be read: {}.", error.kind())
}
