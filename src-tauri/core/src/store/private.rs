//! Files and folders of Remit's own, which only the user can read.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::held::{patiently, stops_renaming};
use super::replace::{TEMPORARY, rename};
use super::{FILE, io_error};
use crate::Result;
use crate::scrub::Scrubbed;

/// A folder that only the user can enter, and that goes when it is dropped.
pub(crate) fn private_folder(prefix: &str) -> Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    (builder.prefix(prefix).tempdir())
        .map_err(|error| io_error("write in", &std::env::temp_dir(), &error))
}

/// A copy in a [`private_folder`].
pub(crate) fn private_copy(text: &Scrubbed) -> Result<(tempfile::TempDir, PathBuf)> {
    let folder = private_folder("remit-draft-")?;
    let file = folder.path().join(FILE);
    write_private(&file, text.as_str().as_bytes())?;
    Ok((folder, file))
}

/// Replaces a file of Remit's own, which only the user can read.
pub(crate) fn write_private(file: &Path, bytes: &[u8]) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        let mut draft = Some(draft.into_temp_path());
        patiently(stops_renaming, || rename(&mut draft, file, true))
    };
    write().map_err(|error| io_error("write in", folder, &error))
}
