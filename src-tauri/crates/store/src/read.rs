//! Reading a file within a limit, as text.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use remit_model::{Error, ErrorKind, Result};

use crate::errors::{io_error, size_in_words};
use crate::held::{self, retry};

/// What [`read_within`] fails with for a folder, a named pipe or a device.
pub(crate) const NOT_ORDINARY: io::ErrorKind = io::ErrorKind::IsADirectory;

/// An ordinary file of at most `limit` bytes; `None` if there is no such file.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>> {
    let shown = path.display();
    match read_within(path, limit) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) if error.kind() == NOT_ORDINARY => {
            Err(Error::bad_input(format!("{shown} is not an ordinary file.")))
        }
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let message = format!("{shown} is larger than the limit of {}.", size_in_words(limit));
            Err(Error::new(ErrorKind::TooLarge, message))
        }
        Err(error) if held::stops_reading(&error) => Err(held::error("read", path)),
        Err(error) => Err(io_error("read", path, &error)),
    }
}

/// Another program's settings. `None` if they are missing, huge or no ordinary file.
pub(crate) fn settings_text(file: &Path) -> Option<String> {
    let bytes = read_within(file, 2 * 1024 * 1024).ok()?;
    Some(encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
}

pub(crate) fn read_within(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    retry(held::stops_reading, || {
        let metadata = fs::metadata(path)?;
        // Opening a named pipe would block for ever.
        if !metadata.is_file() {
            return Err(NOT_ORDINARY.into());
        }
        if metadata.len() > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        // It may have grown since it was measured.
        if fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    })
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let first_bad =
        if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    let Some(at) = first_bad else { return Ok(text.into_owned()) };
    let line = text[..at].matches('\n').count() + 1;
    Err(Error::bad_input(format!("Line {line} holds bytes that are not UTF-8 text."))
        .hint("Open the file in a text editor and save it as UTF-8."))
}

/// A file's bytes as they were last seen. Has no `Debug`: a typed file may hold a secret.
#[derive(Clone, PartialEq, Eq)]
pub struct Stored(pub Vec<u8>);

impl Stored {
    pub fn text(&self) -> Result<String> {
        decode(&self.0)
    }

    /// The UTF-8 byte-order mark, if the file starts with one.
    pub fn mark(&self) -> &'static str {
        const MARK: &str = "\u{feff}";
        if self.0.starts_with(MARK.as_bytes()) { MARK } else { "" }
    }
}
