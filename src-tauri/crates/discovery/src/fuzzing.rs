//! The way in for `tests/fuzz` to parsers that are otherwise private. Not for any other use.

use remit_scrub::SeenTokens;

use crate::probes::Claims;
pub use crate::probes::pac::fuzzing::{Tables, pac_tables};

pub fn claims(token: &str) -> Claims {
    Claims::of(&SeenTokens::default().admit(token.to_owned()))
}
