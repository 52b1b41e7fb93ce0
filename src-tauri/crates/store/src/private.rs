//! Files and folders of Remit's own, which only the user can read.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use remit_model::Result;
use remit_scrub::Scrubbed;

use super::held::{retry, stops_renaming};
use super::temporary::{self, TemporaryFile};
use super::{FILE, io_error};

const DRAFT_PREFIX: &str = "remit-draft-";
const SAMPLE_PREFIX: &str = "remit-sample-";
const QUERY_PREFIX: &str = "remit-query-";
const SERVER_PREFIX: &str = "remit-lsp-";
pub(super) const FOLDER_PREFIXES: [&str; 4] =
    [DRAFT_PREFIX, SAMPLE_PREFIX, QUERY_PREFIX, SERVER_PREFIX];
/// In a [`PrivateFolder`], and locked for as long as that is in use.
pub(super) const LOCK_FILE: &str = ".remit-lock";

/// A temporary folder that only the user can enter. It goes when it is dropped or, after a kill, at
/// the next start or when another is made beside it.
pub struct PrivateFolder {
    path: PathBuf,
    /// There until it is dropped.
    lock: Option<File>,
}

impl PrivateFolder {
    pub fn for_sample() -> Result<Self> {
        Self::create(&std::env::temp_dir(), SAMPLE_PREFIX)
    }

    /// `parent` is the home folder or the temporary one, where the next start looks.
    pub fn for_language_server(parent: &Path) -> Result<Self> {
        Self::create(parent, SERVER_PREFIX)
    }

    /// Also gives the path of the draft's copy.
    pub fn with_draft(text: &Scrubbed) -> Result<(Self, PathBuf)> {
        Self::with_file(DRAFT_PREFIX, FILE, text.as_str())
    }

    /// For a CLI that takes its query only as a file, whose path this also gives.
    pub fn with_query(xml: &'static str) -> Result<(Self, PathBuf)> {
        Self::with_file(QUERY_PREFIX, "query.xml", xml)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn with_file(prefix: &str, name: &str, text: &str) -> Result<(Self, PathBuf)> {
        let folder = Self::create(&std::env::temp_dir(), prefix)?;
        let file = folder.path().join(name);
        write_private(&file, text.as_bytes())?;
        Ok((folder, file))
    }

    fn create(parent: &Path, prefix: &str) -> Result<Self> {
        // Someone who uses only the command line never starts the app.
        temporary::remove_leftover_folders(parent);
        let failed = |error: io::Error| io_error("write in", parent, &error);
        loop {
            let folder = temporary::builder(prefix, 0o700).tempdir_in(parent).map_err(failed)?;
            let path = folder.path().join(LOCK_FILE);
            let file = File::create_new(&path).map_err(failed)?;
            if temporary::lock(&file, &path) {
                return Ok(Self { path: folder.keep(), lock: Some(file) });
            }
        }
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        if let Some(lock) = self.lock.take() {
            let _ = temporary::remove_folder(&self.path, lock);
        }
    }
}

/// Replaces a file of Remit's own, which only the user can read.
pub fn write_private(file: &Path, bytes: &[u8]) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut temporary = TemporaryFile::write(folder, 0o600, None, bytes)?;
        retry(stops_renaming, || temporary.rename(file, true))
    };
    write().map_err(|error| io_error("write in", folder, &error))
}
