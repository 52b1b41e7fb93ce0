//! Telling the roles that a platform reported from those that someone typed since. In the file the
//! two look alike, so this computer remembers which it saved.

use std::collections::BTreeSet;

use remit_context_file::Document;
use remit_model::{Engagement, Entry, Result};
use remit_store::today;

use super::Session;
use crate::draft::{Draft, DraftEntry, claimed_environment, claims, claims_more};
use crate::settings::FolderSettings;

/// Fingerprints of what the entries claim. `None` until there is a file.
#[derive(Default)]
pub(super) struct ReportedRoles(Option<BTreeSet<u64>>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    User,
    /// Perhaps a colleague's Remit.
    Unknown,
}

impl ReportedRoles {
    pub(super) fn recall(&mut self, folder: &FolderSettings) {
        self.0 = folder.reported.clone().or(self.0.take());
    }

    /// A file that was never saved here has nothing to be compared with.
    pub(super) fn trust_at_first(&mut self, file: &Engagement) {
        self.0.get_or_insert_with(|| file.entries.iter().flat_map(fingerprints).collect());
    }

    /// The entry as it may be shown. Its text keeps the certainty, which may be a colleague's.
    pub(super) fn checked(&self, draft_entry: &DraftEntry) -> DraftEntry {
        let mut checked = draft_entry.clone();
        checked.entry.reach.certainty.take_if(|_| !self.covers(draft_entry));
        checked
    }

    fn covers(&self, draft_entry: &DraftEntry) -> bool {
        draft_entry.evidence.is_some() || self.has(&draft_entry.entry)
    }

    fn has(&self, entry: &Entry) -> bool {
        fingerprints(entry).all(|it| self.0.as_ref().is_some_and(|known| known.contains(&it)))
    }
}

/// Each claim counts only for its own environment, so a copied entry inherits none.
fn fingerprints(entry: &Entry) -> impl Iterator<Item = u64> {
    let (platform, address) = claimed_environment(entry);
    claims(entry).map(move |claim| {
        let hex = remit_scrub::fingerprint(&format!("{platform}\n{address}\n{claim}"));
        u64::from_str_radix(&hex[..16], 16).expect("a fingerprint is hexadecimal")
    })
}

impl Session {
    /// `saved` is the draft as it was just written.
    pub(super) fn record_reported(&mut self, saved: &Engagement) {
        let mut record = BTreeSet::new();
        for (draft_entry, entry) in self.draft.entries.iter().zip(&saved.entries) {
            if entry.reach.certainty.is_some() && self.reported.covers(draft_entry) {
                record.extend(fingerprints(entry));
            }
        }
        self.reported.0 = Some(record.clone());
        // Writing would set damaged settings aside, and end the warning about them.
        if self.local.trouble.is_none() && self.local.folder.reported != self.reported.0 {
            self.change_settings(|folder| folder.reported = Some(record));
        }
    }

    /// The draft read from edited text. As in the window's own fields, a changed role or access
    /// loses its certainty if the user typed it, or if discovery has just shown otherwise.
    pub(super) fn retyped(&self, typed: Document, author: Author) -> Result<Draft> {
        let is_unproved = |entry: &Entry, was: Option<(&DraftEntry, &Entry)>| match was {
            Some((draft_entry, shown)) => {
                (author == Author::User || draft_entry.evidence.is_some())
                    && claims_more(entry, &draft_entry.entry)
                    && claims_more(entry, shown)
            }
            // Copied from another entry, or from another file.
            None => author == Author::User && !self.reported.has(entry),
        };
        let composed = self.composed.as_ref().map(|composed| composed.engagement().clone());
        let shown = composed.unwrap_or_else(|_| self.draft.engagement());
        self.draft.retyped(&shown, typed, author == Author::Unknown, is_unproved, today())
    }
}
