//! Copying a program of Remit's own, which may be running at the time.

use std::path::Path;
use std::{fs, io};

use remit_model::Result;

use super::io_error;
use super::temporary::TemporaryFile;

/// Does nothing if `to` is the same already. Only the bytes are copied, and so not macOS's
/// quarantine mark.
pub fn copy_executable(from: &Path, to: &Path) -> Result<()> {
    let bytes = fs::read(from).map_err(|error| io_error("read", from, &error))?;
    if which::which(to).is_ok() && fs::read(to).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let folder = to.parent().unwrap_or(to);
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut temporary = TemporaryFile::write(folder, 0o700, None, &bytes)?;
        // A program cannot start while it is open for writing.
        temporary.close();
        temporary.rename(to, true)
    };
    // Another window that starts in the instant after `close` takes the file for a leftover.
    write().or_else(|_| write()).map_err(|error| io_error("write in", folder, &error))
}
