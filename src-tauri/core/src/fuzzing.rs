//! The way in for `tests/fuzz` to parsers that are otherwise private. Not for any other use.

use std::path::Path;

use crate::probes::Claims;
pub use crate::probes::pac::tables::{Tables, read as pac_tables};
use crate::token::SeenTokens;

pub fn claims(token: &str) -> Claims {
    Claims::of(&SeenTokens::default().admit(token.to_owned()))
}

pub fn guard_reason(event: &str, folder: &Path, home: &Path) -> Option<String> {
    crate::guard::reason_in(event, folder, home)
}
