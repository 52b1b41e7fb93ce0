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

/// A large scan's report is one text, and on one core it takes the scan to its limit against `rg`.
const BYTES_WORTH_THREADS: usize = 64 * 1024;

/// In no order, and overlapping.
pub(crate) fn find(text: &str) -> Vec<Hit> {
    let by_label = || {
        let mut hits = Vec::new();
        formats::find(text, &mut hits);
        labelled::find(text, &mut hits);
        hits
    };
    let by_place = || {
        let mut hits = Vec::new();
        commands::find(text, &mut hits);
        placed::find(text, &mut hits);
        let id_cells = tables::find(text, &mut hits);
        random::find(text, &id_cells, &mut hits);
        hits
    };
    let (mut hits, more) = if text.len() < BYTES_WORTH_THREADS {
        (by_label(), by_place())
    } else {
        rayon::join(by_label, by_place)
    };
    hits.extend(more);
    hits
}
