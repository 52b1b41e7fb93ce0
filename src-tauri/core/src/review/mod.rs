//! An open project: its saved file, the draft, and the gate between them.

mod disk;
mod export;
mod findings;
mod private;
mod refresh_view;
mod report;
mod row_view;
mod text;
mod view;

use std::sync::Arc;

pub use disk::{OutsideChange, Resolution};
pub use export::{Presentation, Version};
pub use findings::FindingView;
pub use private::{ClientEdit, ClientView};
pub use refresh_view::{ChangeView, RefreshView, UncheckedView};
pub use report::SharedReport;
pub use row_view::{ActionView, Addable, RowView};
pub use text::DraftText;
pub use view::{GitFate, ReviewView, SavedView};

use crate::context::{self, Document, Field};
use crate::discovery::{Environment, Memory, Outcome};
use crate::policy::{Draft, Edit, RowEdit};
use crate::posture::Engagement;
use crate::scrub::Scrubber;
use crate::settings::Settings;
use crate::store::{self, Project, Stored};
use crate::{Error, ErrorKind, Result, today};
use private::Private;

const UNDO_DEPTH: usize = 100;

/// A field of the engagement, or of the row with this key.
type TextField = (Option<u32>, Field);

pub struct Review {
    project: Project,
    scrubber: Scrubber,
    private: Private,
    /// An error here means that a file exists which cannot be used, and must not be replaced.
    saved: Result<Option<Saved>>,
    state: State,
    /// The text that `state` comes to, not yet scrubbed.
    composed: Result<Document>,
    history: Vec<State>,
    /// The text field being typed in, whose keystrokes make one step to undo.
    typing_in: Option<TextField>,
    /// What the disk held when the user was asked about a change made outside.
    shown_from_disk: Option<Option<Stored>>,
    /// Holds the copy that the user's editor has. Dropping it removes the copy.
    handed_over: Option<tempfile::TempDir>,
}

#[derive(Clone)]
struct State {
    draft: Draft,
    /// The text that the draft was read from, and is written back into.
    source: Option<Arc<Document>>,
}

struct Saved {
    stored: Stored,
    document: Arc<Document>,
    secrets: Vec<String>,
}

impl Saved {
    fn new(stored: Stored, scrubber: &Scrubber) -> Result<Self> {
        let document = Arc::new(Document::read(stored.text()?)?);
        Ok(Self { secrets: scrubber.warnings(document.text()), stored, document })
    }
}

impl State {
    fn blank(project: &Project) -> Self {
        Self { draft: Draft::new(project.name(), today()), source: None }
    }

    fn of(saved: &Saved) -> Self {
        let draft = Draft::from_saved(saved.document.engagement().clone());
        Self { draft, source: Some(Arc::clone(&saved.document)) }
    }

    fn compose(&self, private: &Private) -> Result<Document> {
        let engagement = self.draft.engagement();
        let origins: Vec<Option<usize>> = self.draft.rows.iter().map(|row| row.origin).collect();
        private.anonymizer.document(match &self.source {
            Some(source) => source.revised(&engagement, &origins)?,
            None => Document::read(context::write(&engagement).text)?,
        })
    }
}

impl Review {
    /// Reads the saved file, if there is one. Probes nothing and writes nothing.
    pub fn open(project: Project, scrubber: Scrubber) -> Self {
        let mut review = Self::blank(project, scrubber);
        review.discard();
        review
    }

    /// A fresh draft, whatever the project holds. Saving it can only create the file.
    pub fn blank(project: Project, scrubber: Scrubber) -> Self {
        let (state, private) = (State::blank(&project), Private::default());
        Self {
            composed: state.compose(&private),
            project,
            scrubber,
            private,
            saved: Ok(None),
            state,
            history: Vec::new(),
            typing_in: None,
            shown_from_disk: None,
            handed_over: None,
        }
    }

    /// With the project's client names and marks, which it also keeps there from now on.
    #[must_use]
    pub fn remembering(mut self, settings: Settings) -> Self {
        self.take_private(Private::read(settings, &self.project));
        self
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What agents read now, which may differ from the draft.
    pub fn saved_engagement(&self) -> Option<&Engagement> {
        self.saved().map(|saved| saved.document.engagement())
    }

    /// What a discovery should start from.
    pub fn memory(&self) -> Memory {
        let rows = self.state.draft.rows.iter().filter(|row| row.origin.is_some());
        let entries = rows.map(|row| row.entry.clone()).collect();
        Memory { entries, declined: self.private.kept.declined.clone() }
    }

    /// "Don't save": back to whatever the disk holds now.
    pub fn discard(&mut self) {
        let read = |stored| Saved::new(stored, &self.scrubber);
        self.saved = self.project.read().and_then(|stored| stored.map(read).transpose());
        self.handed_over = None;
        self.start_from(self.saved().map_or_else(|| State::blank(&self.project), State::of));
    }

    /// Takes findings straight into the draft. For a saved file, [`compare`](Self::compare) asks.
    ///
    /// Undo stops here: going further would take the findings away with no way back.
    pub fn adopt(&mut self, findings: &[Environment]) -> Result<()> {
        self.change_draft(|draft| draft.adopt(findings, today()))?;
        self.forget_history();
        Ok(())
    }

    /// Proposes changes to a file's entries. With no file there is nothing to ask about, and the
    /// findings become the draft.
    pub fn compare(&mut self, outcome: &Outcome) -> Result<()> {
        let (anonymizer, has_file) = (self.private.anonymizer.clone(), self.state.source.is_some());
        self.change_draft(|draft| {
            draft.forget_unpicked(outcome);
            match has_file {
                true => draft.compare(outcome, &|entry| anonymizer.entry(entry), today()),
                false => draft.adopt(&outcome.findings, today()),
            }
        })?;
        self.forget_history();
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let typing_in = match edit {
            Edit::SetName { .. } => Some((None, Field::EngagementName)),
            Edit::SetOwner { .. } => Some((None, Field::Owner)),
            Edit::Row { key, edit: RowEdit::Rename { .. } } => Some((Some(key), Field::Name)),
            Edit::Row { key, edit: RowEdit::SetId { .. } } => Some((Some(key), Field::Url)),
            Edit::Row { key, edit: RowEdit::SetRole { .. } } => Some((Some(key), Field::Role)),
            _ => None,
        };
        self.ensure_editable()?;
        let is_of_lists =
            matches!(edit, Edit::Row { .. } | Edit::ApplyToStage { .. }) && typing_in.is_none();
        if is_of_lists
            && self.composed.as_ref().is_ok_and(|it| self.without_split_secrets(it).is_some())
        {
            return Err(Error::new(
                ErrorKind::Secret,
                "A secret runs across several actions of a list.",
            )
            .hint(
                "Take it out with “Edit as text”, or undo, so that no part of it stays behind.",
            ));
        }
        let draft = self.state.draft.edited(edit, today())?;
        let earlier = self.move_to(State { draft, source: self.state.source.clone() })?;
        if typing_in.is_none() || typing_in != self.typing_in {
            self.remember(earlier);
        }
        self.typing_in = typing_in;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.typing_in = None;
        if let Some(earlier) = self.history.pop() {
            self.composed = earlier.compose(&self.private);
            self.state = earlier;
        }
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.handed_over.is_some()
            || match (self.saved(), &self.composed) {
                (Some(saved), Ok(composed)) => saved.document.text() != composed.text(),
                (Some(_), Err(_)) => !self.history.is_empty(),
                (None, _) => {
                    self.state.source.is_some()
                        || self.state.draft.engagement()
                            != State::blank(&self.project).draft.engagement()
                }
            }
    }

    /// The gate. It scrubs here and now, whatever the window believes.
    pub fn save(&mut self) -> Result<()> {
        self.save_over(self.saved().map(|saved| saved.stored.clone()))
    }

    /// The draft's Markdown with every finding masked.
    pub fn preview(&self) -> String {
        self.composed
            .as_ref()
            .map(|composed| self.scrubber.mask(composed.text()))
            .unwrap_or_default()
    }

    /// `previous` is what the disk must still hold.
    fn save_over(&mut self, previous: Option<Stored>) -> Result<()> {
        let mark = self.saved().map_or("", |saved| saved.stored.mark());
        let scrubbed = self.scrubber.scrub(&format!("{mark}{}", self.savable()?.text()))?;
        let stored = self.project.save(&scrubbed, previous.as_ref())?;
        tracing::info!(environments = self.state.draft.rows.len(), "saved the context file");

        self.remember_declined();
        let saved = Saved::new(stored, &self.scrubber)?;
        // The draft keeps its evidence, and takes over what redaction and anonymizing changed.
        let mut state = State { draft: self.state.draft.clone(), ..State::of(&saved) };
        state.draft.settle(saved.document.engagement().clone());
        self.saved = Ok(Some(saved));
        self.start_from(state);
        Ok(())
    }

    fn savable(&self) -> Result<&Document> {
        self.ensure_editable()?;
        let draft = &self.state.draft;
        if draft.rows.is_empty() && self.state.source.is_none() {
            return Err(Error::bad_input("There are no environments to save yet."));
        }
        match draft.refresh.as_ref().map_or(0, |refresh| refresh.open_changes()) {
            0 => {}
            1 => return Err(Error::bad_input("Accept or decline 1 change to save.")),
            open => {
                return Err(Error::bad_input(format!("Accept or decline {open} changes to save.")));
            }
        }
        let composed = self.composed.as_ref().map_err(Clone::clone)?;
        store::check_size(composed.text().len())?;
        Ok(composed)
    }

    fn saved(&self) -> Option<&Saved> {
        self.saved.as_ref().ok()?.as_ref()
    }

    fn ensure_editable(&self) -> Result<()> {
        let saved = self.saved.as_ref().map_err(Clone::clone)?;
        saved.as_ref().map_or(Ok(()), |saved| ensure_known_format(&saved.document))
    }

    fn change_draft(&mut self, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        self.ensure_editable()?;
        let mut state = self.state.clone();
        change(&mut state.draft)?;
        self.move_to(state).map(drop)
    }

    /// Returns the state that it left. One that cannot be written is refused.
    fn move_to(&mut self, state: State) -> Result<State> {
        self.composed = Ok(state.compose(&self.private)?);
        Ok(std::mem::replace(&mut self.state, state))
    }

    fn start_from(&mut self, state: State) {
        self.composed = state.compose(&self.private);
        self.state = state;
        self.shown_from_disk = None;
        self.forget_history();
    }

    fn remember(&mut self, earlier: State) {
        self.history.push(earlier);
        self.history.drain(..self.history.len().saturating_sub(UNDO_DEPTH));
        self.typing_in = None;
    }

    fn forget_history(&mut self) {
        self.history.clear();
        self.typing_in = None;
    }
}

fn ensure_known_format(document: &Document) -> Result<()> {
    if !document.parsed().is_newer_format {
        return Ok(());
    }
    Err(Error::new(ErrorKind::ReadOnly, "A newer version of Remit wrote this file.")
        .hint("Update Remit to change it."))
}

#[cfg(test)]
mod tests;
