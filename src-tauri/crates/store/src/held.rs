//! Files that a sync client or virus scanner has open. Only Windows lets it keep others out.

use std::io;
use std::path::Path;
use std::time::Duration;

use remit_model::{Error, ErrorKind};

/// About two seconds in all.
const PAUSES_MS: [u64; 8] = [10, 20, 50, 100, 200, 400, 600, 600];

/// A sharing violation, a lock violation, and a file that is mapped into memory.
const HELD: [i32; 3] = [32, 33, 1224];
const ACCESS_DENIED: i32 = 5;

pub(super) fn stops_reading(error: &io::Error) -> bool {
    cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD.contains(&code))
}

/// Renaming over an open file fails as if it were not allowed.
pub(super) fn stops_renaming(error: &io::Error) -> bool {
    stops_reading(error) || (cfg!(windows) && error.raw_os_error() == Some(ACCESS_DENIED))
}

/// Tries again for a moment while the file is held.
pub(super) fn retry<T>(
    is_held: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES_MS {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}

pub(super) fn error(verb: &str, file: &Path) -> Error {
    let message = format!(
        "Could not {verb} {}: another program, such as a sync client or a virus scanner, seems to be holding it.",
        file.display()
    );
    Error::new(ErrorKind::Io, message).hint(
        "Nothing was changed or lost. Wait a moment or pause syncing, then try again. If that does not help, check the file’s permissions.",
    )
}
