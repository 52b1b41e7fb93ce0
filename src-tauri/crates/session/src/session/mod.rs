//! An open project: its saved file, the draft, and the gate between them.

mod anonymizing_edit;
mod anonymizing_view;
mod approval;
mod approval_review;
mod discovered;
mod disk;
mod editing;
mod export;
mod file_summary;
mod local_settings;
mod page_filter;
mod refresh_view;
mod reported;
mod row_view;
mod saved;
mod scan_report;
mod secrets;
mod suggestions;
mod text;
mod view;
mod wider_production;

use std::collections::HashSet;
use std::sync::OnceLock;

pub use anonymizing_edit::ClientEdit;
pub use anonymizing_view::{ClientView, ClientsView};
pub use approval::{ApprovalState, ApprovalView};
use discovered::DiscoveryState;
pub use disk::{OutsideChange, Resolution};
use editing::TextField;
pub use export::{Presentation, Version};
pub use file_summary::FileSummary;
use jiff::civil::Date;
use local_settings::LocalSettings;
pub use refresh_view::{ChangeView, RefreshView};
use remit_context_file::Document;
use remit_model::Result;
use remit_scrub::Scrubber;
use remit_store::{PrivateFolder, Project, Settings, today};
use reported::ReportedRoles;
pub use row_view::{ActionView, Addable, RowView};
use saved::{FileOnDisk, SavedFile, ensure_known_format, not_compared};
pub use scan_report::SharedReport;
pub use secrets::FindingView;
pub use suggestions::Suggestion;
pub use text::DraftText;
pub use view::{GitFate, RemovedView, SavedView, SessionView, TraceView};
pub use wider_production::WiderProduction;

use crate::draft::{ChoiceLog, Draft};

pub struct Session {
    project: Project,
    scrubber: Scrubber,
    local: LocalSettings,
    /// What agents read now, as far as Remit has looked.
    on_disk: FileOnDisk,
    /// What the draft was started from. It lags behind `on_disk` while following would cost edits.
    opened: FileOnDisk,
    /// Those of `on_disk`, worked out when first shown, since no edit changes them.
    saved_rows: OnceLock<Vec<RowView>>,
    reported: ReportedRoles,
    discovered: DiscoveryState,
    /// All that the project's files name, whether or not the draft has them.
    suggestions: Vec<Suggestion>,
    draft: Draft,
    /// The text that the draft comes to, anonymized but not yet scrubbed.
    composed: Result<Document>,
    /// A draft can be dated today, so it is composed again on another day.
    composed_on: Date,
    /// The choices before each edit, for undo.
    history: Vec<ChoiceLog>,
    /// The text field being typed in, whose keystrokes make one choice.
    typing_in: Option<TextField>,
    /// The runs that the file already held, and that the user agreed to have redacted.
    may_redact: HashSet<String>,
    /// What the disk held when the user was asked about a change made outside. An error until then.
    shown_from_disk: FileOnDisk,
    /// Holds the copy that the user's editor has. Dropping it removes the copy.
    handed_over: Option<PrivateFolder>,
}

impl Session {
    /// Reads the saved file, if there is one. Probes nothing and writes nothing.
    pub fn open(project: Project, scrubber: Scrubber) -> Self {
        let mut session = Self::blank(project, scrubber);
        session.discard();
        session
    }

    /// A fresh draft, whatever the project holds. Saving it can only create the file.
    pub fn blank(project: Project, scrubber: Scrubber) -> Self {
        let draft = Draft::new(project.name(), today());
        Self {
            composed: draft.document(),
            composed_on: today(),
            project,
            scrubber,
            local: LocalSettings::default(),
            on_disk: Ok(None),
            opened: Ok(None),
            saved_rows: OnceLock::new(),
            reported: ReportedRoles::default(),
            discovered: DiscoveryState::default(),
            suggestions: Vec::new(),
            draft,
            history: Vec::new(),
            typing_in: None,
            may_redact: HashSet::new(),
            shown_from_disk: not_compared(),
            handed_over: None,
        }
    }

    /// With the project's client names and marks, which it also keeps there from now on.
    #[must_use]
    pub fn remembering(mut self, settings: Settings) -> Self {
        self.local.store = settings;
        (self.local.folder, self.local.trouble) = self.local.current(&self.project);
        self.reported.recall(&self.local.folder);
        self.apply_settings();
        self
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Whether the disk holds a file that the guard would follow.
    pub fn has_usable_file(&self) -> bool {
        self.saved().is_some_and(|saved| ensure_known_format(&saved.document).is_ok())
    }

    fn composed(&self) -> Result<&Document> {
        self.composed.as_ref().map_err(Clone::clone)
    }

    fn compose(&self, draft: &mut Draft) -> Result<Document> {
        let composed = self.local.anonymizer.document(draft.document()?)?;
        draft.take_outside_rules(composed.engagement());
        Ok(composed)
    }

    /// For after a change to the findings, the client names or the marks.
    fn recompose(&mut self) {
        let draft = self.with_findings(&self.draft);
        self.take_draft(draft);
        self.composed_on = today();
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
        let differs = match (self.opened(), &self.composed) {
            (Some(opened), Ok(composed)) => opened.document.text() != composed.text(),
            (Some(_), Err(_)) => !self.draft.choices().is_empty(),
            (None, _) => self.opened.is_ok() && !self.draft.is_blank(),
        };
        differs || self.handed_over.is_some()
    }
}

#[cfg(test)]
mod tests;
