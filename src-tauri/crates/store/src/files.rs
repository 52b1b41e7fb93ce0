//! Reading a project's files without leaving the project. Whatever cannot be read becomes a
//! warning, and the caller goes on without it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use remit_model::{lock, plain};
use serde::Serialize;
use ts_rs::TS;

use crate::read::{NOT_ORDINARY, decode, is_absent, read_within};

pub const LARGEST_FILE: usize = 2 * 1024 * 1024;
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

/// One folder's files. Its clones, and the readers made from it, share their warnings.
#[derive(Clone)]
pub struct Files {
    root: PathBuf,
    /// Stands for `root` in what is shown. Empty for the project.
    shown_as: String,
    /// A repository is a stranger's text, so its links and paths must stay inside it. This is the
    /// folder that they must stay in, and what a warning calls it.
    boundary: Option<(PathBuf, &'static str)>,
    warnings: Arc<Mutex<BTreeSet<Warning>>>,
}

impl Files {
    /// `root` is a real path.
    pub fn project(root: &Path) -> Self {
        let boundary = Some((root.to_owned(), "project"));
        Self { root: root.to_owned(), shown_as: String::new(), boundary, warnings: Arc::default() }
    }

    /// A folder of the user's own, whose links may lead anywhere.
    pub fn trusted(&self, root: &Path, shown_as: &str) -> Self {
        let (root, shown_as) = (root.to_owned(), shown_as.to_owned());
        Self { root, shown_as, boundary: None, warnings: self.warnings.clone() }
    }

    /// A folder above the project, in a repository that starts at `top`.
    pub fn above(&self, root: &Path, shown_as: &str, top: &Path) -> Self {
        Self { boundary: Some((top.to_owned(), "repository")), ..self.trusted(root, shown_as) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `path` counts from the root, or is absolute. `None` if it is absent or out of bounds.
    pub fn real(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        let path = self.root.join(path);
        let real = dunce::canonicalize(&path).map_err(|it| self.cannot_read(&path, &it)).ok()?;
        if let Some((boundary, name)) = &self.boundary
            && !real.starts_with(boundary)
        {
            self.warn(&path, &format!("It leads out of the {name}, so it was not read."));
            return None;
        }
        Some(real)
    }

    pub fn text(&self, path: impl AsRef<Path>) -> Option<String> {
        let real = self.real(&path)?;
        let warn = |error: io::Error| match error.raw_os_error() {
            Some(_) if !is_absent(&error) => self.warn(&path, "It could not be read."),
            _ => self.cannot_read(path.as_ref(), &error),
        };
        let bytes = read_within(&real, LARGEST_FILE).map_err(warn).ok()?;
        decode(&bytes).map_err(|error| self.warn(path, &error.message)).ok()
    }

    /// For a caller who knows that `real` is within bounds. A warning names `path`.
    pub fn bytes_at(&self, real: &Path, path: &Path) -> Option<Vec<u8>> {
        read_within(real, LARGEST_FILE).map_err(|error| self.cannot_read(path, &error)).ok()
    }

    /// What a folder holds, in order of name, as paths below `folder`.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let folder = folder.as_ref();
        let Some(real) = self.real(folder) else { return Vec::new() };
        self.list_at(&real, folder).into_iter().map(|(name, _)| folder.join(name)).collect()
    }

    /// The same for a caller who knows that `real` is within bounds. Links are not followed.
    pub fn list_at(&self, real: &Path, path: &Path) -> Vec<(OsString, FileType)> {
        let listing = fs::read_dir(real).map_err(|error| self.cannot_read(path, &error));
        let entries = listing.into_iter().flatten().flatten();
        let mut named: Vec<_> =
            entries.filter_map(|it| Some((it.file_name(), it.file_type().ok()?))).collect();
        named.sort_by(|one, other| one.0.cmp(&other.0));
        named
    }

    /// With `/` on every system, and without the user's own folders.
    pub fn show(&self, path: impl AsRef<Path>) -> String {
        let path = path.as_ref();
        let below = Path::new(&self.shown_as).join(path.strip_prefix(&self.root).unwrap_or(path));
        plain(&below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// As [`Self::show`], but the project itself is `.`, and no folder ends in a slash.
    pub fn label(&self, path: impl AsRef<Path>) -> String {
        match self.show(path).trim_end_matches('/') {
            "" => ".".to_owned(),
            shown => shown.to_owned(),
        }
    }

    pub fn evidence(&self, path: impl AsRef<Path>, line: Option<usize>) -> Evidence {
        Evidence { path: self.show(path), line }
    }

    pub fn warn(&self, path: impl AsRef<Path>, message: &str) {
        let warning = Warning { path: self.label(path), message: message.to_owned() };
        lock(&self.warnings).insert(warning);
    }

    pub fn warnings(&self) -> Vec<Warning> {
        lock(&self.warnings).iter().cloned().collect()
    }

    /// Warns, unless the file is merely absent.
    pub fn cannot_read(&self, path: &Path, error: &io::Error) {
        match error.kind() {
            _ if is_absent(error) => {}
            NOT_ORDINARY => self.warn(path, NOT_A_FILE),
            io::ErrorKind::FileTooLarge => self.warn(path, "It is larger than the limit of 2 MiB."),
            cause => self.warn(path, &format!("It could not be read: {cause}.")),
        }
    }
}
