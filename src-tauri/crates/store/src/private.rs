//! Temporary folders for what Remit hands to another program.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use remit_model::Result;
use remit_scrub::Scrubbed;

use crate::errors::io_error;
use crate::layout::FILE;
use crate::leftovers::{self, DRAFT_PREFIX, LOCK_FILE, QUERY_PREFIX, SAMPLE_PREFIX, SERVER_PREFIX};
use crate::write::write_private;

/// A temporary folder that only the user can enter. It goes when it is dropped or, after a kill, at
/// the next start or when another is made beside it.
pub struct PrivateFolder {
    path: PathBuf,
    /// Held while the folder is in use. `None` only during the drop.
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
        leftovers::remove_leftover_folders(parent);
        let failed = |error: io::Error| io_error("write in", parent, &error);
        loop {
            let folder = leftovers::builder(prefix, 0o700).tempdir_in(parent).map_err(failed)?;
            let path = folder.path().join(LOCK_FILE);
            let file = File::create_new(&path).map_err(failed)?;
            if leftovers::lock(&file, &path) {
                return Ok(Self { path: folder.keep(), lock: Some(file) });
            }
        }
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        if let Some(lock) = self.lock.take() {
            let _ = leftovers::remove_folder(&self.path, lock);
        }
    }
}
