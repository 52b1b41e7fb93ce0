//! An open project: its saved file, the draft, and the gate between them.

mod view;

pub use view::{ActionView, Addable, FindingView, GitFate, ReviewView, RowView, SavedView};

use crate::context::{self, Field, Parsed};
use crate::discovery::Environment;
use crate::policy::{Draft, Edit, RowEdit};
use crate::scrub::Scrubber;
use crate::store::{self, Project, Stored};
use crate::{Error, ErrorKind, Result, today};

const UNDO_DEPTH: usize = 100;

/// A field of the engagement, or of the row with this key.
type TextField = (Option<u32>, Field);

pub struct Review {
    project: Project,
    scrubber: Scrubber,
    /// An error here means that a file exists which cannot be used, and must not be replaced.
    saved: Result<Option<Saved>>,
    draft: Draft,
    history: Vec<Draft>,
    /// The text field being typed in, whose keystrokes make one step to undo.
    typing_in: Option<TextField>,
}

struct Saved {
    stored: Stored,
    parsed: Parsed,
    /// Writing its engagement again would give the same text, so an edit can lose nothing.
    is_rewritable: bool,
    /// As git checks files out on Windows.
    uses_crlf: bool,
    secrets: Vec<String>,
}

impl Saved {
    fn new(stored: Stored, scrubber: &Scrubber) -> Result<Self> {
        let text = stored.text()?;
        let parsed = context::parse(&text)?;
        Ok(Self {
            is_rewritable: context::write(&parsed.engagement).text == text.replace("\r\n", "\n"),
            uses_crlf: text.contains("\r\n"),
            secrets: scrubber.warnings(&text),
            stored,
            parsed,
        })
    }
}

impl Review {
    /// Reads the saved file, if there is one. Probes nothing and writes nothing.
    pub fn open(project: Project, scrubber: Scrubber) -> Self {
        let saved = project
            .read()
            .and_then(|stored| stored.map(|stored| Saved::new(stored, &scrubber)).transpose());
        let mut review = Self { saved, ..Self::blank(project, scrubber) };
        if let Ok(Some(saved)) = &review.saved {
            review.draft = Draft::from_saved(saved.parsed.engagement.clone());
        }
        review
    }

    /// A fresh draft, whatever the project holds. Saving it can only create the file.
    pub fn blank(project: Project, scrubber: Scrubber) -> Self {
        let draft = Draft::new(project.name(), today());
        Self { project, scrubber, saved: Ok(None), draft, history: Vec::new(), typing_in: None }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// "Don't save": back to whatever the disk holds now.
    pub fn discard(&mut self) {
        *self = Self::open(self.project.clone(), self.scrubber.clone());
    }

    /// Undo stops here: going further would take the findings away with no way back.
    pub fn adopt(&mut self, findings: &[Environment]) -> Result<()> {
        self.ensure_editable()?;
        self.draft.adopt(findings, today())?;
        self.forget_history();
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let typing_in = match edit {
            Edit::SetName { .. } => Some((None, Field::EngagementName)),
            Edit::SetOwner { .. } => Some((None, Field::Owner)),
            Edit::Row { key, edit: RowEdit::Rename { .. } } => Some((Some(key), Field::Name)),
            Edit::Row { key, edit: RowEdit::SetRole { .. } } => Some((Some(key), Field::Role)),
            _ => None,
        };
        self.ensure_editable()?;
        let edited = self.draft.edited(edit, today())?;
        let earlier = std::mem::replace(&mut self.draft, edited);
        if typing_in.is_none() || typing_in != self.typing_in {
            self.history.push(earlier);
            self.history.drain(..self.history.len().saturating_sub(UNDO_DEPTH));
        }
        self.typing_in = typing_in;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.typing_in = None;
        if let Some(earlier) = self.history.pop() {
            self.draft = earlier;
        }
    }

    /// Keeps a random-looking run as it is. It has no effect on anything that is refused.
    pub fn mark_not_secret(&mut self, run: &str) {
        self.scrubber.mark_not_secret(run);
    }

    pub fn has_unsaved_changes(&self) -> bool {
        match &self.saved {
            Ok(Some(saved)) => self.draft.engagement() != saved.parsed.engagement,
            _ => self.draft.engagement() != Draft::new(self.project.name(), today()).engagement(),
        }
    }

    /// The gate. It scrubs here and now, whatever the window believes.
    pub fn save(&mut self) -> Result<()> {
        let mut text = self.savable_text()?;
        let saved = self.saved.as_ref().ok().and_then(Option::as_ref);
        if saved.is_some_and(|saved| saved.uses_crlf) {
            text = text.replace('\n', "\r\n");
        }
        let scrubbed = self.scrubber.scrub(&text)?;
        let stored = self.project.save(&scrubbed, saved.map(|saved| &saved.stored))?;
        tracing::info!(environments = self.draft.rows.len(), "saved the context file");

        let saved = Saved::new(stored, &self.scrubber)?;
        // The draft keeps its evidence, and takes over what redaction changed.
        self.draft.settle(saved.parsed.engagement.clone());
        self.saved = Ok(Some(saved));
        self.forget_history();
        Ok(())
    }

    /// The draft's Markdown with every finding masked.
    pub fn preview(&self) -> String {
        self.scrubber.mask(&context::write(&self.draft.engagement()).text)
    }

    /// Not yet scrubbed.
    fn savable_text(&self) -> Result<String> {
        self.ensure_editable()?;
        if self.draft.rows.is_empty() && matches!(self.saved, Ok(None)) {
            return Err(Error::bad_input("There are no environments to save yet."));
        }
        let text = context::write(&self.draft.engagement()).text;
        store::check_size(text.len())?;
        Ok(text)
    }

    fn ensure_editable(&self) -> Result<()> {
        let read_only =
            |message: &str, hint: &str| Err(Error::new(ErrorKind::ReadOnly, message).hint(hint));
        match self.saved.as_ref().map_err(Clone::clone)? {
            Some(saved) if saved.parsed.is_newer_format => {
                read_only("A newer version of Remit wrote this file.", "Update Remit to change it.")
            }
            Some(saved) if !saved.is_rewritable => read_only(
                "This file was written or changed by hand, and saving it from here would lose some of that.",
                "Remit shows it and leaves it as it is. Change it in a text editor.",
            ),
            _ => Ok(()),
        }
    }

    fn forget_history(&mut self) {
        self.history.clear();
        self.typing_in = None;
    }
}

#[cfg(test)]
mod tests;
