//! When the disk is not as Remit left it: a change made outside, or a link out of the project.

use remit_context_file::Document;
use remit_model::{Error, Result};
use remit_scrub::Handling;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::reported::Author;
use super::{FileOnDisk, SavedFile, Session, ensure_known_format, not_compared};
use crate::diff::{self, DiffLine, difference};

#[derive(Serialize, TS)]
#[ts(export)]
pub struct OutsideChange {
    pub was_deleted: bool,
    /// From the file as it was opened to the file as it is.
    pub difference: Vec<DiffLine>,
    /// The user's edits touch other lines.
    pub can_keep_both: bool,
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum Resolution {
    /// Makes a draft of both, to review and save.
    KeepBoth,
    /// Saves the draft over the other version.
    Overwrite,
}

impl Session {
    /// Follows the file if something else changed it, unless that would cost the user anything.
    pub fn look_again(&mut self) {
        self.reload_settings();
        self.look_at_disk();
        // A decision on a change may leave the text as it is.
        let has_choices = !self.draft.choices().is_empty();
        let would_lose_edits = self.handed_over.is_some()
            || (has_choices && (self.draft.refresh.is_some() || self.is_edited()));
        if self.is_behind_the_disk() && !would_lose_edits {
            self.start_from_disk();
        }
    }

    /// Takes note of what agents read now, and leaves the draft alone. Returns whether it changed.
    pub fn look_at_disk(&mut self) -> bool {
        let stored = self.project.read();
        if let (Ok(now), Ok(known)) = (&stored, &self.on_disk)
            && now.as_ref() == known.as_ref().map(|known| &known.stored)
        {
            return false;
        }
        let now = stored.and_then(|it| it.map(|it| SavedFile::new(it, &self.scrubber)).transpose());
        if let Ok(Some(saved)) = &now {
            self.reported.trust_at_first(saved.document.engagement());
        }
        let has_changed = !is_same(&now, &self.on_disk);
        self.on_disk = now;
        self.saved_rows.take();
        has_changed
    }

    pub(super) fn is_behind_the_disk(&self) -> bool {
        !is_same(&self.opened, &self.on_disk)
    }

    /// Call this only with the user's answer in hand. It holds for where the link leads now.
    pub fn follow_link(&mut self) -> Result<()> {
        self.project = self.project.following_links()?;
        self.look_again();
        Ok(())
    }

    /// What to ask about after a save was stopped. A version that Remit could not open is an
    /// error, and is never overwritten.
    pub fn outside_change(&mut self) -> Result<OutsideChange> {
        self.shown_from_disk = not_compared();
        let theirs =
            self.project.read()?.map(|it| SavedFile::new(it, &self.scrubber)).transpose()?;
        theirs.iter().try_for_each(|saved| ensure_known_format(&saved.document))?;
        self.shown_from_disk = Ok(theirs.clone());
        let shown = |saved: Option<&SavedFile>| {
            let text = saved.map_or("", |saved| saved.document.text());
            self.scrubber.mask_only(text, &[Handling::Refuse])
        };
        Ok(OutsideChange {
            was_deleted: theirs.is_none(),
            difference: difference(&shown(self.opened()), &shown(theirs.as_deref())),
            can_keep_both: theirs.is_some_and(|theirs| self.merged_with(&theirs).is_some()),
        })
    }

    /// It applies only to the version that [`outside_change`](Self::outside_change) showed.
    pub fn resolve(&mut self, resolution: Resolution) -> Result<()> {
        let theirs = self.shown_from_disk.clone()?;
        match resolution {
            Resolution::Overwrite => self.save_over(theirs.map(|it| it.stored.clone())),
            Resolution::KeepBoth => {
                let clash = || Error::bad_input("The two versions change the same lines.");
                let theirs = theirs.ok_or_else(clash)?;
                let merged = self.merged_with(&theirs).ok_or_else(clash)?;
                let draft = self.retyped(merged, Author::Unknown)?;
                self.on_disk = Ok(Some(theirs));
                self.opened = self.on_disk.clone();
                self.start_from(draft);
                Ok(())
            }
        }
    }

    fn merged_with(&self, theirs: &SavedFile) -> Option<Document> {
        let (ancestor, ours) = (&self.opened()?.document, self.composed.as_ref().ok()?);
        Document::read(diff::merge(ancestor.text(), ours.text(), theirs.document.text())?).ok()
    }
}

fn is_same(a: &FileOnDisk, b: &FileOnDisk) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a.as_ref().map(|it| &it.stored) == b.as_ref().map(|it| &it.stored),
        (Err(a), Err(b)) => a.message == b.message,
        _ => false,
    }
}
