//! An open project: its saved file, the draft, and the gate between them.

mod discovered;
mod disk;
mod editing;
mod export;
mod findings;
mod private;
mod refresh_view;
mod report;
mod reported;
mod row_view;
mod saved;
mod text;
mod view;

use std::collections::HashSet;
use std::sync::OnceLock;

use discovered::Discovered;
pub use disk::{OutsideChange, Resolution};
use editing::TextField;
pub use export::{Presentation, Version};
pub use findings::FindingView;
use private::Private;
pub use private::{ClientEdit, ClientView, ClientsView};
pub use refresh_view::{ChangeView, RefreshView, UncheckedView};
use remit_context_file::Document;
use remit_model::Result;
use remit_scrub::Scrubber;
use remit_store::{PrivateFolder, Project, Settings, Stored, today};
pub use report::SharedReport;
use reported::Reported;
pub use row_view::{ActionView, Addable, RowView};
use saved::{File, Saved, ensure_known_format};
pub use text::DraftText;
pub use view::{GitFate, RemovedView, SavedView, SessionView, TraceView};

use crate::draft::{Choices, Draft};

pub struct Session {
    project: Project,
    scrubber: Scrubber,
    private: Private,
    /// What agents read now, as far as Remit has looked.
    on_disk: File,
    /// What the draft was started from. It lags behind `on_disk` while following would cost edits.
    opened: File,
    /// Those of `on_disk`, worked out when first shown, since no edit changes them.
    saved_rows: OnceLock<Vec<RowView>>,
    reported: Reported,
    discovered: Discovered,
    draft: Draft,
    /// The text that the draft comes to, anonymized but not yet scrubbed.
    composed: Result<Document>,
    history: Vec<Choices>,
    /// The text field being typed in, whose keystrokes make one choice.
    typing_in: Option<TextField>,
    /// The runs that the file already held, and that the user agreed to have redacted.
    may_redact: HashSet<String>,
    /// What the disk held when the user was asked about a change made outside.
    shown_from_disk: Option<Option<Stored>>,
    /// Holds the copy that the user's editor has. Dropping it removes the copy.
    handed_over: Option<PrivateFolder>,
}

impl Session {
    /// Reads the saved file, if there is one. Probes nothing and writes nothing.
    pub fn open(project: Project, scrubber: Scrubber) -> Self {
        let mut review = Self::blank(project, scrubber);
        review.discard();
        review
    }

    /// A fresh draft, whatever the project holds. Saving it can only create the file.
    pub fn blank(project: Project, scrubber: Scrubber) -> Self {
        let draft = Draft::new(project.name(), today());
        Self {
            composed: draft.document(),
            project,
            scrubber,
            private: Private::default(),
            on_disk: Ok(None),
            opened: Ok(None),
            saved_rows: OnceLock::new(),
            reported: Reported::default(),
            discovered: Discovered::default(),
            draft,
            history: Vec::new(),
            typing_in: None,
            may_redact: HashSet::new(),
            shown_from_disk: None,
            handed_over: None,
        }
    }

    /// With the project's client names and marks, which it also keeps there from now on.
    #[must_use]
    pub fn remembering(mut self, settings: Settings) -> Self {
        let private = Private::read(settings, &self.project);
        self.reported.recall(&private.kept);
        self.take_private(private);
        self
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whether the disk holds a file that the guard would follow.
    pub fn has_usable_file(&self) -> bool {
        self.saved().is_some_and(|saved| ensure_known_format(&saved.document).is_ok())
    }

    fn draft(&self) -> &Draft {
        &self.draft
    }

    fn composed(&self) -> Result<&Document> {
        self.composed.as_ref().map_err(Clone::clone)
    }

    fn compose(&self, draft: &mut Draft) -> Result<Document> {
        let composed = self.private.anonymizer.document(draft.document()?)?;
        draft.take_outside_rules(composed.engagement());
        Ok(composed)
    }

    /// For after a change to the findings, the client names or the marks.
    fn recompose(&mut self) {
        let draft = self.with_findings(&self.draft);
        self.take_draft(draft);
        self.saved_rows.take();
    }

    /// One that cannot be written leaves nothing to save.
    fn take_draft(&mut self, mut draft: Draft) {
        self.composed = self.compose(&mut draft);
        self.draft = draft;
    }

    /// Whether the draft is not what the disk holds.
    pub fn has_unsaved_changes(&self) -> bool {
        self.is_edited() || (self.opened.is_ok() && self.is_behind_the_disk())
    }

    fn is_edited(&self) -> bool {
        self.handed_over.is_some()
            || match (self.opened(), &self.composed) {
                (Some(opened), Ok(composed)) => opened.document.text() != composed.text(),
                (Some(_), Err(_)) => !self.draft.choices().is_empty(),
                (None, _) => self.opened.is_ok() && !self.draft.is_blank(),
            }
    }
}

#[cfg(test)]
mod tests;
