//! Each detector looks through a whole text for one kind of place where a secret may stand.

mod commands;
pub(crate) mod formats;
mod labelled;
mod placed;
mod programs;
mod random;
mod sentence;
mod syntax;
mod tables;
mod vendors;

use crate::finding::Hit;

/// In no order, and overlapping.
pub(crate) fn find(text: &str) -> Vec<Hit> {
    let mut hits = Vec::new();
    formats::find(text, &mut hits);
    labelled::find(text, &mut hits);
    commands::find(text, &mut hits);
    placed::find(text, &mut hits);
    let id_cells = tables::find(text, &mut hits);
    random::find(text, &id_cells, &mut hits);
    hits
}
