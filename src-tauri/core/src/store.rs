//! Reading files within limits, and replacing the context file whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::scrub::Scrubbed;
use crate::{Error, ErrorKind, Result};

pub const FOLDER: &str = ".ravenclaude";
pub const FILE: &str = "environment-context.md";
/// Agents read no further than this.
pub const LARGEST_CONTEXT_FILE: usize = 256 * 1024;

/// An existing folder, by its real path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project(PathBuf);

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let real = dunce::canonicalize(folder).map_err(|error| io_error("open", folder, &error))?;
        if !real.is_dir() {
            return Err(Error::bad_input(format!("{} is not a folder.", real.display()))
                .hint("Choose the folder that holds the project."));
        }
        Ok(Self(real))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn name(&self) -> String {
        crate::posture::plain(&self.0.file_name().unwrap_or(self.0.as_os_str()).to_string_lossy())
    }

    pub fn context_file(&self) -> PathBuf {
        self.0.join(FOLDER).join(FILE)
    }

    /// `None` if there is no context file.
    pub fn read(&self) -> Result<Option<Stored>> {
        Ok(read_bytes(&self.real_context_file()?, LARGEST_CONTEXT_FILE)?.map(Stored))
    }

    /// `previous` is what [`read`](Self::read) last gave. If the disk holds anything else now,
    /// nothing is written.
    pub fn save(&self, text: &Scrubbed, previous: Option<&Stored>) -> Result<Stored> {
        let bytes = text.as_str().as_bytes();
        check_size(bytes.len())?;
        let target = self.real_context_file()?;
        let folder = target.parent().unwrap_or(&self.0);
        let made_folder = !folder.exists();
        if made_folder {
            fs::create_dir(folder).map_err(|error| write_error(&self.0, &error))?;
        }
        let outcome = replace(&target, folder, bytes, previous);
        if outcome.is_err() && made_folder {
            let _ = fs::remove_dir(folder);
        }
        outcome.map(|()| Stored(bytes.to_vec()))
    }

    fn real_context_file(&self) -> Result<PathBuf> {
        self.real_path([FOLDER, FILE])
    }

    /// Links are followed only while they stay inside the project.
    pub(crate) fn real_path(&self, parts: [&str; 2]) -> Result<PathBuf> {
        let mut path = self.0.clone();
        for part in parts {
            path.push(part);
            if path.is_symlink() {
                let real = dunce::canonicalize(&path).ok().filter(|real| real.starts_with(&self.0));
                path = real.ok_or_else(|| {
                    Error::bad_input(format!(
                        "{} is a link that leads out of the project.",
                        path.display()
                    ))
                    .hint("Remit does not follow it. Remove the link, then try again.")
                })?;
            }
        }
        Ok(path)
    }
}

/// A file's bytes as they were last seen. Has no `Debug`: a typed file may hold a secret.
#[derive(Clone, PartialEq, Eq)]
pub struct Stored(pub(crate) Vec<u8>);

impl Stored {
    pub fn text(&self) -> Result<String> {
        decode(&self.0)
    }
}

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes <= LARGEST_CONTEXT_FILE {
        return Ok(());
    }
    let message = format!(
        "The file would be larger than {}, the most that agents read.",
        size(LARGEST_CONTEXT_FILE)
    );
    Err(Error::new(ErrorKind::TooLarge, message)
        .hint("Remove environments that this engagement does not need."))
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
    let mut draft = builder.prefix(".remit-").tempfile_in(folder).map_err(cannot_write)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions).map_err(cannot_write)?;
    }
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all()).map_err(cannot_write)?;

    // Checked last, to keep the gap before the rename as short as it can be.
    if read_bytes(target, LARGEST_CONTEXT_FILE)?.map(Stored).as_ref() != previous {
        return Err(changed_on_disk(target));
    }
    let renamed = match previous {
        Some(_) => draft.persist(target),
        None => draft.persist_noclobber(target),
    };
    renamed.map_err(|failed| match failed.error.kind() {
        io::ErrorKind::AlreadyExists => changed_on_disk(target),
        _ => cannot_write(failed.error),
    })?;
    // Makes the rename durable where folders can be synced.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A regular file of at most `limit` bytes; `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let cannot_read = |error: io::Error| io_error("read", path, &error);
    let metadata = match fs::metadata(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        other => other.map_err(cannot_read)?,
    };
    // Opening a named pipe would block for ever.
    if !metadata.is_file() {
        return Err(Error::bad_input(format!("{} is not an ordinary file.", path.display())));
    }
    let mut bytes = Vec::new();
    let file = fs::File::open(path).map_err(cannot_read)?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    if bytes.len() > limit {
        let message = format!("{} is larger than the limit of {}.", path.display(), size(limit));
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Some(bytes))
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Error::bad_input(format!("Line {line} holds bytes that are not UTF-8 text."))
                .hint("Open the file in a text editor and save it as UTF-8."))
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes / 1024 {
        kib if kib < 1024 => format!("{kib} KiB"),
        kib => format!("{} MiB", kib / 1024),
    }
}

fn changed_on_disk(target: &Path) -> Error {
    Error::new(
        ErrorKind::ChangedOnDisk,
        format!("{} was changed by something else since Remit read it.", target.display()),
    )
    .hint("Nothing was written. Choose “Don’t save” to load that version.")
}

fn write_error(folder: &Path, error: &io::Error) -> Error {
    io_error("write in", folder, error)
        .hint("Check that you may change this folder and that the disk has room, then save again. Your edits are still here.")
}

fn io_error(verb: &str, path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::NotADirectory => "it is not a folder".to_owned(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            error.kind().to_string()
        }
        _ => error.to_string(),
    };
    Error::new(ErrorKind::Io, format!("Could not {verb} {}: {cause}.", path.display()))
}

#[cfg(test)]
#[path = "store_tests.rs"]
mod tests;
