//! Replacing a file whole or not at all, and never over a change made since it was read.

use std::path::Path;
use std::{fs, io};

use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubbed;

use super::held::{self, retry};
use super::temporary::TemporaryFile;
use super::{LARGEST_CONTEXT_FILE, Stored, io_error, read_bytes};

/// Writes a file where the user chose, replacing one that they agreed to replace.
pub fn export(file: &Path, text: &Scrubbed) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let previous = read_bytes(file, remit_scrub::LARGEST_TEXT)?.map(Stored);
    replace(file, folder, text.as_str().as_bytes(), previous.as_ref())
}

pub fn replace(
    target: &Path,
    folder: &Path,
    bytes: &[u8],
    previous: Option<&Stored>,
) -> Result<()> {
    let cannot_write = |error: io::Error| write_error(folder, &error);
    let permissions = fs::metadata(target).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(Error::new(
            ErrorKind::Io,
            format!("{} is marked read-only.", target.display()),
        )
        .hint("Allow changes to the file, then save again. Your edits are still here."));
    }

    // A new file gets the mode of any other. A temporary file's default is owner-only.
    let mut temporary =
        TemporaryFile::write(folder, 0o666, permissions, bytes).map_err(cannot_write)?;
    let limit = previous.map_or(0, |stored| stored.0.len()).max(LARGEST_CONTEXT_FILE);
    // Checked just before each try, since whatever holds the file may also be changing it.
    let renamed = retry(held::stops_renaming, || match read_bytes(target, limit) {
        Ok(now) if now.as_ref() == previous.map(|stored| &stored.0) => {
            temporary.rename(target, previous.is_some()).map(Ok)
        }
        Ok(_) => Ok(Err(changed_on_disk(target))),
        Err(error) => Ok(Err(error)),
    });
    renamed.unwrap_or_else(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Err(changed_on_disk(target)),
        _ if held::stops_renaming(&error) => Err(held::error("replace", target)),
        _ => Err(cannot_write(error)),
    })?;
    // Makes the rename durable where folders can be synced.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn changed_on_disk(target: &Path) -> Error {
    Error::new(
        ErrorKind::ChangedOnDisk,
        format!("{} was changed by something else since Remit read it.", target.display()),
    )
    .hint("Nothing was written, and your edits are still here.")
}

pub(super) fn write_error(folder: &Path, error: &io::Error) -> Error {
    io_error("write in", folder, error)
        .hint("Check that you may change this folder and that the disk has room, then save again. Your edits are still here.")
}
