//! The way in for `tests/fuzz` to parsers that are otherwise private. Not for any other use.

use remit_scrub::SeenTokens;

use crate::probes::Claims;
pub use crate::probes::pac::tables::{Tables, read as pac_tables};

pub fn claims(token: &str) -> Claims {
    Claims::of(&SeenTokens::default().admit(token.to_owned()))
}
