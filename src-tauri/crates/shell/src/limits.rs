//! What both readers refuse as too large.

use remit_model::{Error, ErrorKind, Result};

pub const MAX_BYTES: usize = 1024 * 1024;
pub const MAX_DEPTH: usize = 64;

pub(crate) fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, "The command is larger than 1 MiB."));
    }
    Ok(())
}

pub(crate) fn too_deep() -> Error {
    Error::new(ErrorKind::TooLarge, format!("The command is nested more than {MAX_DEPTH} deep."))
}

pub(crate) fn too_many_steps() -> Error {
    Error::new(ErrorKind::TooLarge, "The command has too many steps to follow.")
}
