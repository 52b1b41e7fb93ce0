//! Telling the roles that a platform reported from those that someone typed since. In the file the
//! two look alike, so this computer remembers which it saved.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{Review, State};
use crate::context::Document;
use crate::policy::{Row, claims, claims_more, place};
use crate::posture::{Engagement, Entry};
use crate::settings::FolderSettings;

/// Fingerprints of what the entries claim. `None` until there is a file.
#[derive(Default)]
pub(super) struct Reported(Option<BTreeSet<u64>>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    User,
    /// Perhaps a colleague's Remit.
    Unknown,
}

impl Reported {
    pub fn recall(&mut self, kept: &FolderSettings) {
        self.0 = kept.reported.clone().or(self.0.take());
    }

    /// A file that was never saved here has nothing to be compared with.
    pub fn trust_at_first(&mut self, file: &Engagement) {
        self.0.get_or_insert_with(|| file.entries.iter().flat_map(fingerprints).collect());
    }

    /// The row as it may be shown. Its text keeps the certainty, which may be a colleague's.
    pub fn checked<'a>(&self, row: &'a Row) -> Cow<'a, Row> {
        let mut row = Cow::Borrowed(row);
        if row.entry.reach.certainty.is_some() && !self.covers(&row) {
            row.to_mut().entry.reach.certainty = None;
        }
        row
    }

    fn covers(&self, row: &Row) -> bool {
        let is_known = |it| self.0.as_ref().is_some_and(|known| known.contains(&it));
        row.evidence.is_some() || fingerprints(&row.entry).all(is_known)
    }
}

/// Each claim counts only for its own environment, so a copied entry inherits none.
fn fingerprints(entry: &Entry) -> impl Iterator<Item = u64> {
    let (platform, address) = place(entry);
    claims(entry).map(move |claim| {
        let digest = Sha256::digest(format!("{platform}\n{address}\n{claim}"));
        digest[..8].iter().fold(0, |number, &byte| (number << 8) | u64::from(byte))
    })
}

impl Review {
    /// `saved` is the draft as it was just written.
    pub(super) fn record_reported(&mut self, saved: &Engagement) {
        let rows = self.state.draft.rows.iter().zip(&saved.entries);
        let reported = rows
            .filter(|(row, entry)| entry.reach.certainty.is_some() && self.reported.covers(row));
        let record: BTreeSet<u64> = reported.flat_map(|(_, entry)| fingerprints(entry)).collect();
        self.reported.0 = Some(record);
        // Writing would set damaged settings aside, and end the warning about them.
        if self.private.trouble.is_none() && self.private.kept.reported != self.reported.0 {
            let record = self.reported.0.clone();
            self.change_private(|kept| kept.reported.clone_from(&record));
        }
    }

    /// The draft read from edited text. As in the window's own fields, a changed role or access
    /// loses its certainty if the user typed it, or if discovery has just shown otherwise.
    pub(super) fn retyped(&self, source: Document, author: Author) -> State {
        let earlier: HashMap<u32, &Row> =
            self.state.draft.rows.iter().map(|row| (row.key, row)).collect();
        let mut draft = self.state.draft.retyped(source.engagement().clone());
        for row in &mut draft.rows {
            let is_unproved = match earlier.get(&row.key) {
                Some(before) => {
                    (author == Author::User || before.evidence.is_some())
                        && claims_more(&row.entry, &before.entry)
                        && claims_more(&row.entry, &self.private.anonymizer.entry(&before.entry))
                }
                // Copied, or moved to another id or platform.
                None => author == Author::User && !self.reported.covers(row),
            };
            if is_unproved {
                row.entry.reach.certainty = None;
            }
        }
        State { draft, source: Some(Arc::new(source)) }
    }
}
