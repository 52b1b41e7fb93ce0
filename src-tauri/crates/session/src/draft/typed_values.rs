//! Checking what the user typed into a field, and the refusals that several edits share.

use remit_model::{Entry, Error, ErrorKind, Result, plain};

use super::hosts::{has_no_probe, required_id};

const LONGEST_TEXT: usize = 64 * 1024;

pub(super) fn optional(text: &str) -> Result<Option<String>> {
    if text.len() > LONGEST_TEXT {
        let message = "That text is longer than the limit of 64 KiB.";
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(Some(plain(text)).filter(|text| !text.is_empty()))
}

pub(super) fn required(text: &str, complaint: &str) -> Result<String> {
    optional(text)?.ok_or_else(|| Error::bad_input(complaint))
}

/// Replaces what stands in the entry's brackets.
pub(super) fn set_address(entry: &mut Entry, text: Option<String>) -> Result<()> {
    let platform = entry.known_platform();
    if has_no_probe(platform) {
        (entry.id, entry.url) = (Some(required_id(platform, &text.unwrap_or_default())?), None);
        return Ok(());
    }
    let url_beside_id = entry.url.take().filter(|_| entry.id.is_some());
    (entry.id, entry.url) = match text {
        Some(url) if url.contains("://") => (None, Some(url)),
        id => (id, url_beside_id),
    };
    Ok(())
}

pub(super) fn has_the_id(twin: &Entry) -> Error {
    Error::bad_input(format!("“{}” already has this id.", twin.name))
}

pub(super) fn no_longer_there() -> Error {
    Error::bad_input("That item is no longer in the draft.")
}
