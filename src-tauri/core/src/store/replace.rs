//! Replacing a file whole or not at all, and never over a change made since it was read.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::held::{self, patiently};
use super::{LARGEST_CONTEXT_FILE, Stored, io_error, read_bytes};
use crate::scrub::Scrubbed;
use crate::{Error, ErrorKind, Result};

pub(super) const TEMPORARY: &str = ".remit-saving-";

/// Writes a file where the user chose, replacing one that they agreed to replace.
pub fn export(file: &Path, text: &Scrubbed) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let previous = read_bytes(file, crate::scrub::LARGEST_TEXT)?.map(Stored);
    replace(file, folder, text.as_str().as_bytes(), previous.as_ref())
}

pub(crate) fn replace(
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

    let mut builder = tempfile::Builder::new();
    // As any new file: the umask narrows this. A temporary file's default is owner-only.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.prefix(TEMPORARY).tempfile_in(folder).map_err(cannot_write)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions).map_err(cannot_write)?;
    }
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all()).map_err(cannot_write)?;

    let mut draft = Some(draft.into_temp_path());
    let limit = previous.map_or(0, |stored| stored.0.len()).max(LARGEST_CONTEXT_FILE);
    // Checked just before each try, since whatever holds the file may also be changing it.
    let renamed = patiently(held::stops_renaming, || match read_bytes(target, limit) {
        Ok(now) if now.as_ref() == previous.map(|stored| &stored.0) => {
            rename(&mut draft, target, previous.is_some()).map(Ok)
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
    remove_leftovers(folder);
    Ok(())
}

/// The draft is kept for another try if this one fails.
pub(super) fn rename(draft: &mut Option<TempPath>, target: &Path, over: bool) -> io::Result<()> {
    let path = draft.take().ok_or(io::ErrorKind::NotFound)?;
    let renamed = if over { path.persist(target) } else { path.persist_noclobber(target) };
    renamed.map_err(|failed| {
        *draft = Some(failed.path);
        failed.error
    })
}

/// Of saves that were killed midway, before git picks them up. A save that is under way in another
/// window would fail anyway, now that the file has changed.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY) {
            let _ = fs::remove_file(entry.path());
        }
    }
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
