//! Changing the draft, and going back.

use std::sync::Arc;

use super::{Private, Review, Saved};
use crate::context::{self, Document, Field};
use crate::discovery::{Environment, Outcome};
use crate::policy::{Draft, Edit, RowEdit};
use crate::store::Project;
use crate::{Error, ErrorKind, Result, today};

const UNDO_DEPTH: usize = 100;

/// A field of the engagement, or of the row with this key.
pub(super) type TextField = (Option<u32>, Field);

#[derive(Clone)]
pub(super) struct State {
    pub draft: Draft,
    /// The text that the draft was read from, and is written back into.
    pub source: Option<Arc<Document>>,
}

impl State {
    pub(super) fn blank(project: &Project) -> Self {
        Self { draft: Draft::new(project.name(), today()), source: None }
    }

    pub(super) fn of(saved: &Saved) -> Self {
        let draft = Draft::from_saved(saved.document.engagement().clone());
        Self { draft, source: Some(Arc::clone(&saved.document)) }
    }

    pub(super) fn compose(&self, private: &Private) -> Result<Document> {
        let engagement = self.draft.engagement();
        let origins: Vec<Option<usize>> = self.draft.rows.iter().map(|row| row.origin).collect();
        private.anonymizer.document(match &self.source {
            Some(source) => source.revised(&engagement, &origins)?,
            None => Document::read(context::write(&engagement).text)?,
        })
    }
}

impl Review {
    /// Takes findings straight into the draft. For a saved file, [`compare`](Self::compare) asks.
    pub fn adopt(&mut self, findings: &[Environment]) -> Result<()> {
        self.take_findings(|draft| draft.adopt(findings, today()))
    }

    /// Proposes changes to a file's entries. With no file there is nothing to ask about, and the
    /// findings become the draft.
    pub fn compare(&mut self, outcome: &Outcome) -> Result<()> {
        let (anonymizer, has_file) = (self.private.anonymizer.clone(), self.state.source.is_some());
        self.take_findings(|draft| {
            draft.forget_unpicked(outcome);
            match has_file {
                true => draft.compare(outcome, &|entry| anonymizer.entry(entry), today()),
                false => draft.adopt(&outcome.findings, today()),
            }
        })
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

    /// Undo stops here: going further would take the findings away with no way back.
    fn take_findings(&mut self, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        self.ensure_editable()?;
        let mut state = self.state.clone();
        change(&mut state.draft)?;
        self.move_to(state)?;
        self.forget_history();
        self.forget_saved_rows();
        Ok(())
    }

    /// Returns the state that it left. One that cannot be written is refused.
    pub(super) fn move_to(&mut self, state: State) -> Result<State> {
        self.composed = Ok(state.compose(&self.private)?);
        Ok(std::mem::replace(&mut self.state, state))
    }

    pub(super) fn start_from(&mut self, state: State) {
        self.composed = state.compose(&self.private);
        self.state = state;
        self.shown_from_disk = None;
        self.forget_history();
    }

    pub(super) fn remember(&mut self, earlier: State) {
        self.history.push(earlier);
        self.history.drain(..self.history.len().saturating_sub(UNDO_DEPTH));
        self.typing_in = None;
    }

    fn forget_history(&mut self) {
        self.history.clear();
        self.typing_in = None;
    }
}
