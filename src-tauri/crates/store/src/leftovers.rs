//! Telling the temporary files and folders that a killed Remit left behind from those in use.
//!
//! A writer holds a lock on its temporary file, and the system releases the lock however the writer
//! ends. So a file with one of Remit's names and no lock is a leftover. While it writes, the writer
//! also keeps a note in the system's temporary folder that says where, because an export can go
//! anywhere and the next start may open another project.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::read::read_bytes;

pub(super) const DRAFT_PREFIX: &str = "remit-draft-";
pub(super) const SAMPLE_PREFIX: &str = "remit-sample-";
pub(super) const QUERY_PREFIX: &str = "remit-query-";
pub(super) const SERVER_PREFIX: &str = "remit-lsp-";
const FOLDER_PREFIXES: [&str; 4] = [DRAFT_PREFIX, SAMPLE_PREFIX, QUERY_PREFIX, SERVER_PREFIX];
/// In a temporary folder, and locked for as long as that is in use.
pub(super) const LOCK_FILE: &str = ".remit-lock";
pub(super) const FILE_PREFIX: &str = ".remit-saving-";
const NOTE_PREFIX: &str = "remit-saving-";
const RANDOM_CHARACTERS: usize = 6;
const LARGEST_NOTE: usize = 32 * 1024;
/// Where a disk has no locks, only its age shows that nobody is writing a file.
const ABANDONED_AFTER: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub(super) fn write_note(folder: &Path) -> io::Result<NamedTempFile> {
    let mut note = locked_file(&std::env::temp_dir(), NOTE_PREFIX, 0o600)?;
    note.write_all(std::path::absolute(folder)?.to_string_lossy().as_bytes())?;
    Ok(note)
}

pub(super) fn locked_file(folder: &Path, prefix: &str, mode: u32) -> io::Result<NamedTempFile> {
    loop {
        let file = builder(prefix, mode).tempfile_in(folder)?;
        if lock(file.as_file(), file.path()) {
            return Ok(file);
        }
    }
}

#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn builder(prefix: &str, mode: u32) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).rand_bytes(RANDOM_CHARACTERS);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    builder
}

/// Locks a file that was just made. False if another window removed it in the instant before.
pub(super) fn lock(file: &File, path: &Path) -> bool {
    let disk_has_no_locks = file.lock().is_err();
    disk_has_no_locks || path.try_exists().unwrap_or(true)
}

/// Removes what any killed Remit was writing or had handed to another program. For the app's start.
pub fn remove_leftovers() {
    remove_noted_leftovers(&std::env::temp_dir());
    if let Some(home) = std::env::home_dir() {
        remove_leftover_folders(&home);
    }
}

/// Removes the leftovers in `temp_dir`, and those in the folders that its notes name.
pub fn remove_noted_leftovers(temp_dir: &Path) {
    for note in named_like(temp_dir, &[NOTE_PREFIX]).into_iter().filter(|it| is_own(it)) {
        let Some(_lock) = claim(&note) else { continue };
        if let Ok(Some(folder)) = read_bytes(&note, LARGEST_NOTE) {
            remove_leftovers_in(Path::new(&*String::from_utf8_lossy(&folder)));
        }
        let _ = fs::remove_file(note);
    }
    remove_leftover_folders(temp_dir);
}

pub(super) fn remove_leftover_folders(parent: &Path) {
    for folder in named_like(parent, &FOLDER_PREFIXES).into_iter().filter(|it| is_own(it)) {
        if let Some(lock) = claim(&folder.join(LOCK_FILE)) {
            let _ = remove_folder(&folder, lock);
        }
    }
}

/// The lock file goes last. If something cannot be removed yet, such as a copy that an editor holds
/// on Windows, the next start still knows the folder for Remit's.
pub(super) fn remove_folder(folder: &Path, lock: File) -> io::Result<()> {
    let mut is_emptied = true;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.ends_with(LOCK_FILE) {
            // Neither follows a link.
            is_emptied &= fs::remove_dir_all(&path).is_ok() || fs::remove_file(&path).is_ok();
        }
    }
    if is_emptied {
        let _ = fs::remove_file(folder.join(LOCK_FILE));
    }
    // Windows may keep a removed file in its folder for as long as it is open.
    drop(lock);
    fs::remove_dir(folder)
}

/// Anyone can put a folder, or a note that leads anywhere, in a shared `/tmp`.
#[cfg(unix)]
pub(super) fn is_own(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::symlink_metadata(path).is_ok_and(|it| it.uid() == rustix::process::geteuid().as_raw())
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn is_own(_: &Path) -> bool {
    true
}

pub fn remove_leftovers_in(folder: &Path) {
    for file in named_like(folder, &[FILE_PREFIX]) {
        if let Some(_lock) = claim(&file) {
            let _ = fs::remove_file(file);
        }
    }
}

/// The entries, links apart, whose names [`builder`] could have made from one of these prefixes.
fn named_like(folder: &Path, prefixes: &[&str]) -> Vec<PathBuf> {
    let is_random = |rest: &str| {
        rest.len() == RANDOM_CHARACTERS && rest.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let fits = prefixes.iter().any(|prefix| name.strip_prefix(prefix).is_some_and(is_random));
        if fits && !entry.path().is_symlink() {
            found.push(entry.path());
        }
    }
    found
}

/// Opens an ordinary file whose writer is gone. Hold it while removing the file, so that a writer
/// that has only just made it waits, and then sees that it is gone.
fn claim(path: &Path) -> Option<File> {
    let metadata = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let file = File::open(path).ok()?;
    let is_abandoned = match file.try_lock_shared() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => metadata.modified().ok()?.elapsed().ok()? > ABANDONED_AFTER,
    };
    is_abandoned.then_some(file)
}
