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
const TEMPORARY: &str = ".remit-saving-";

/// An existing folder, by its real path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project {
    folder: PathBuf,
    /// Where the user agreed that a link may lead, outside the folder.
    followed: Option<PathBuf>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let real = dunce::canonicalize(folder).map_err(|error| io_error("open", folder, &error))?;
        if !real.is_dir() {
            return Err(Error::bad_input(format!("{} is not a folder.", real.display()))
                .hint("Choose the folder that holds the project."));
        }
        Ok(Self { folder: real, followed: None })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn name(&self) -> String {
        crate::posture::plain(
            &self.folder.file_name().unwrap_or(self.folder.as_os_str()).to_string_lossy(),
        )
    }

    pub fn context_file(&self) -> PathBuf {
        self.folder.join(FOLDER).join(FILE)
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
        let folder = target.parent().unwrap_or(&self.folder);
        let made_folder = !folder.exists();
        if made_folder {
            fs::create_dir(folder).map_err(|error| write_error(&self.folder, &error))?;
        }
        let outcome = replace(&target, folder, bytes, previous);
        if outcome.is_err() && made_folder {
            let _ = fs::remove_dir(folder);
        }
        outcome.map(|()| Stored(bytes.to_vec()))
    }

    /// The same project, in which the links as they are now are followed wherever they lead.
    /// Call this only with the user's answer in hand.
    pub fn following_links(&self) -> Result<Self> {
        Ok(Self { followed: Some(self.through_links([FOLDER, FILE])?), ..self.clone() })
    }

    fn real_context_file(&self) -> Result<PathBuf> {
        let real = self.through_links([FOLDER, FILE])?;
        if real.starts_with(&self.folder) || Some(&real) == self.followed.as_ref() {
            return Ok(real);
        }
        let message = format!(
            "The context file is behind a link that leads out of the project, to {}.",
            real.display()
        );
        Err(Error::new(ErrorKind::OutsideLink, message).hint(
            "Remit reads and saves there only if you choose “Follow the link” in its window.",
        ))
    }

    pub(crate) fn through_links(&self, parts: [&str; 2]) -> Result<PathBuf> {
        let mut path = self.folder.clone();
        for part in parts {
            path.push(part);
            if path.is_symlink() {
                path = dunce::canonicalize(&path).map_err(|_| {
                    Error::bad_input(format!("{} is a link that leads nowhere.", path.display()))
                        .hint("Remove the link, then try again.")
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

    /// The UTF-8 byte-order mark, if the file starts with one.
    pub(crate) fn mark(&self) -> &'static str {
        const MARK: &str = "\u{feff}";
        if self.0.starts_with(MARK.as_bytes()) { MARK } else { "" }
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
    let mut draft = builder.prefix(TEMPORARY).tempfile_in(folder).map_err(cannot_write)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions).map_err(cannot_write)?;
    }
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all()).map_err(cannot_write)?;

    // Checked last, to keep the gap before the rename as short as it can be.
    let limit = previous.map_or(0, |stored| stored.0.len()).max(LARGEST_CONTEXT_FILE);
    if read_bytes(target, limit)?.map(Stored).as_ref() != previous {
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
    remove_leftovers(folder);
    Ok(())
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

/// Writes a file where the user chose, replacing one that they agreed to replace.
pub fn export(file: &Path, text: &Scrubbed) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let previous = read_bytes(file, crate::scrub::LARGEST_TEXT)?.map(Stored);
    replace(file, folder, text.as_str().as_bytes(), previous.as_ref())
}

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
        draft.persist(file).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| io_error("write in", folder, &error))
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
    let mut bytes = Vec::with_capacity(metadata.len().min(limit as u64) as usize + 1);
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
    match if malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') } {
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
    .hint("Nothing was written, and your edits are still here.")
}

fn write_error(folder: &Path, error: &io::Error) -> Error {
    io_error("write in", folder, error)
        .hint("Check that you may change this folder and that the disk has room, then save again. Your edits are still here.")
}

pub(crate) fn io_error(verb: &str, path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::NotADirectory => "it is not a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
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
