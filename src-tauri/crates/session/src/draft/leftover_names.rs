//! Names that a login leaves behind in edited text.
//!
//! When a login is unpicked, its entries and their summary rows leave the text. But the user may
//! have named one in a note, or moved it to where it no longer reads as an entry. Those words are
//! the user's, so Remit does not delete them. It asks, since they may be another client's.

use std::collections::HashSet;

use remit_model::{Engagement, Entry};

use super::Draft;
use super::choice::DraftChoice;

impl Draft {
    /// What `shown` calls each entry that depends on a login, with the entry's key.
    pub(super) fn names_of_findings(&self, shown: &Engagement) -> Vec<(u32, String)> {
        let mut names = Vec::new();
        for (draft_entry, entry) in self.entries.iter().zip(&shown.entries) {
            if self.inputs.findings.with_key(draft_entry.key).is_some() {
                names.extend(names_of(entry).map(|name| (draft_entry.key, name.clone())));
            }
        }
        names
    }

    /// The first such name that `text` still holds, and its byte offset.
    pub(crate) fn leftover_name_in(&self, text: &str) -> Option<(&str, usize)> {
        let (mut gone, mut fine) = (Vec::new(), HashSet::new());
        for choice in self.inputs.choices.iter() {
            match choice {
                DraftChoice::Text { names, .. } => {
                    let findings = &self.inputs.findings;
                    gone.extend(names.iter().filter(|(key, _)| findings.with_key(*key).is_none()));
                }
                DraftChoice::KeepName(name) => drop(fine.insert(name)),
                _ => {}
            }
        }
        // Two clients' environments can share a name, and two environments a login.
        let found = self.inputs.findings.all.iter().flat_map(|it| [&it.drafted, &it.as_saved]);
        fine.extend(found.flat_map(names_of));
        let file = self.inputs.start.text.as_ref().map_or("", |file| file.text());
        // Each name is looked for once.
        gone.into_iter().filter(|(_, name)| fine.insert(name)).find_map(|(_, name)| {
            let at = find_word(text, name).filter(|_| find_word(file, name).is_none())?;
            Some((name.as_str(), at))
        })
    }
}

fn names_of(entry: &Entry) -> impl Iterator<Item = &String> {
    let login = entry.login.iter().flat_map(|login| &login.name);
    [&entry.name].into_iter().chain(&entry.id).chain(&entry.url).chain(login)
}

/// `dev` is not in `fab-dev`.
fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let mut starts = text.match_indices(word).map(|(at, _)| at);
    starts.find(|&at| {
        !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word)
    })
}
