//! One file for each host that several of a project's files name.

use std::collections::{HashMap, HashSet};

use remit_model::sounds_like_production;

/// A stage is proposed from the file's name, so one that sounds like production is the one to keep.
pub(super) fn without_repeats(mut found: Vec<(String, String)>) -> Vec<(String, String)> {
    let in_production = found.iter().filter(|(_, file)| sounds_like_production(file));
    let mut production_files: HashMap<_, _> =
        in_production.rev().map(|(id, file)| (id.to_lowercase(), file.clone())).collect();
    let mut seen = HashSet::new();
    found.retain(|(id, _)| seen.insert(id.to_lowercase()));
    for (id, file) in &mut found {
        if let Some(production_file) = production_files.remove(&id.to_lowercase()) {
            *file = production_file;
        }
    }
    found
}
