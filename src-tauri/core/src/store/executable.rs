//! Copying a program of Remit's own, which may be running at the time.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::io_error;
use crate::Result;

/// Does nothing if `to` is the same already. Only the bytes are copied, and so not macOS's
/// quarantine mark.
pub(crate) fn copy_executable(from: &Path, to: &Path) -> Result<()> {
    let bytes = fs::read(from).map_err(|error| io_error("read", from, &error))?;
    if which::which(to).is_ok() && fs::read(to).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let folder = to.parent().unwrap_or(to);
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut draft = builder.prefix(".remit-copying-").tempfile_in(folder)?;
        draft.write_all(&bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft.into_temp_path().persist(to)?)
    };
    write().map_err(|error| io_error("write in", folder, &error))
}
