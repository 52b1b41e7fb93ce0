//! Reading a file within a limit, as text.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use remit_model::{Error, ErrorKind, Result};

use super::held::{self, retry};
use super::io_error;

/// A regular file of at most `limit` bytes; `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let cannot_read = |error: io::Error| match held::stops_reading(&error) {
        true => held::error("read", path),
        false => io_error("read", path, &error),
    };
    let metadata = match retry(held::stops_reading, || fs::metadata(path)) {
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
    let read = || {
        let mut bytes = Vec::with_capacity(metadata.len().min(limit as u64) as usize + 1);
        fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = retry(held::stops_reading, read).map_err(cannot_read)?;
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

pub(super) fn size(bytes: usize) -> String {
    match bytes / 1024 {
        kib if kib < 1024 => format!("{kib} KiB"),
        kib => format!("{} MiB", kib / 1024),
    }
}
