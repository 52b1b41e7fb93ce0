//! The file as it was last read or written, and the gate that replaces it.

use std::sync::{Arc, OnceLock};

use remit_context_file::Document;
use remit_context_file::rules::RulesByEnvironment;
use remit_model::{Error, ErrorKind, Result};
use remit_scrub::{Handling, Scrubber};
use remit_store::{Stored, today};

use super::{ApprovalView, Session};
use crate::draft::Draft;

/// An error means that a file exists which cannot be used, and must not be replaced.
pub(super) type FileOnDisk = Result<Option<Arc<SavedFile>>>;

pub(super) struct SavedFile {
    pub stored: Stored,
    pub document: Arc<Document>,
    pub secrets: Vec<String>,
    approval: OnceLock<ApprovalView>,
    fingerprint: OnceLock<String>,
}

impl SavedFile {
    pub(super) fn new(stored: Stored, scrubber: &Scrubber) -> Result<Arc<Self>> {
        let document = Arc::new(Document::read(stored.text()?)?);
        let secrets = scrubber.warnings(document.text());
        let (approval, fingerprint) = Default::default();
        Ok(Arc::new(Self { stored, document, secrets, approval, fingerprint }))
    }

    /// Of what it allows.
    pub(super) fn fingerprint(&self) -> &str {
        let rules = || RulesByEnvironment::of(self.document.engagement());
        self.fingerprint.get_or_init(|| rules().fingerprint())
    }

    pub(super) fn approval(&self) -> &ApprovalView {
        self.approval.get_or_init(|| ApprovalView::of(&self.document))
    }
}

impl Session {
    /// "Don't save": back to whatever the disk holds now.
    pub fn discard(&mut self) {
        self.discovered.set_aside();
        self.look_at_disk();
        self.start_from_disk();
    }

    pub(super) fn start_from_disk(&mut self) {
        self.opened = self.on_disk.clone();
        self.handed_over = None;
        self.may_redact.clear();
        self.start_from(match self.opened() {
            Some(opened) => Draft::of_file(&opened.document),
            None => Draft::new(self.project.name(), today()),
        });
    }

    /// The gate. It scrubs here and now, whatever the window believes.
    pub fn save(&mut self) -> Result<()> {
        self.save_over(self.opened().map(|opened| opened.stored.clone()))
    }

    /// `previous` is what the disk must still hold.
    pub(super) fn save_over(&mut self, previous: Option<Stored>) -> Result<()> {
        self.reload_settings();
        let mark = self.opened().map_or("", |opened| opened.stored.mark());
        let scrubbed = self.scrubber.scrub(&format!("{mark}{}", self.savable()?.text()))?;
        if let Some(question) = self.findings().into_iter().find(|it| it.action == Handling::Ask) {
            let message = format!("Nothing was saved. {}", question.message);
            return Err(Error::bad_input(message).hint(question.advice));
        }
        let stored = self.project.save(&scrubbed, previous.as_ref())?;
        tracing::info!(environments = self.draft.entries.len(), "saved the context file");

        let saved = SavedFile::new(stored, &self.scrubber)?;
        self.remember_left_out();
        self.record_reported(saved.document.engagement());
        self.discovered.settle();
        let draft = self.draft.saved_as(&saved.document);
        self.on_disk = Ok(Some(saved));
        self.opened = self.on_disk.clone();
        self.start_from(draft);
        self.reload_settings();
        Ok(())
    }

    pub(super) fn savable(&self) -> Result<&Document> {
        self.ensure_editable()?;
        self.draft.ensure_one_login_each()?;
        if self.draft.entries.is_empty() && self.draft.text.is_none() {
            return Err(Error::bad_input("There are no environments to save yet."));
        }
        let open = self.draft.refresh.as_ref().map_or(0, |refresh| refresh.open_changes());
        if open > 0 {
            let changes = if open == 1 { "change" } else { "changes" };
            return Err(Error::bad_input(format!("Accept or decline {open} {changes} to save.")));
        }
        if let Some(trace) = self.trace() {
            return Err(Error::bad_input(trace.message).hint("Take it out, or choose “Keep it”."));
        }
        let composed = self.composed()?;
        remit_store::check_size(composed.text().len())?;
        Ok(composed)
    }

    /// The file's text as it was last read or written.
    pub fn saved_text(&self) -> Option<String> {
        self.saved()?.stored.text().ok()
    }

    /// What agents read now.
    pub(super) fn saved(&self) -> Option<&SavedFile> {
        self.on_disk.as_ref().ok()?.as_deref()
    }

    /// What the draft was started from.
    pub(super) fn opened(&self) -> Option<&SavedFile> {
        self.opened.as_ref().ok()?.as_deref()
    }

    pub fn ensure_editable(&self) -> Result<()> {
        let opened = self.opened.as_ref().map_err(Clone::clone)?;
        opened.as_ref().map_or(Ok(()), |opened| ensure_known_format(&opened.document))
    }
}

pub(super) fn ensure_known_format(document: &Document) -> Result<()> {
    if !document.parsed().is_newer_format {
        return Ok(());
    }
    Err(Error::new(ErrorKind::ReadOnly, "A newer version of Remit wrote this file.")
        .hint("Update Remit to change it."))
}

pub(super) fn not_compared() -> FileOnDisk {
    Err(Error::new(ErrorKind::ChangedOnDisk, "The file on disk has not been compared yet."))
}
