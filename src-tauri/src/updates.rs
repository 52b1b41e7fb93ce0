//! Sends the page only the rows that changed, so that an edit costs the same in a large file.

use std::collections::HashMap;

use remit_session::{RowView, SavedView, Session, SessionView};
use serde::Serialize;
use ts_rs::TS;

/// A view without what the page already has. `rows` holds only those that changed.
#[derive(Serialize, TS)]
#[ts(export)]
pub(crate) struct ViewUpdate {
    #[serde(flatten)]
    view: SessionView,
    /// Of every row, in order.
    row_keys: Vec<u32>,
    /// `saved` is then left out.
    is_saved_unchanged: bool,
    revision: u64,
    /// The revision that the page needs to fill in the rest. Null if nothing is left out.
    based_on: Option<u64>,
}

/// What the page was last sent.
#[derive(Default)]
pub(crate) struct SentView {
    revision: u64,
    rows: HashMap<u32, RowView>,
    saved: Option<SavedView>,
}

impl SentView {
    pub(crate) fn changes(&mut self, session: &Session) -> ViewUpdate {
        let mut view = session.view();
        let row_keys = view.rows.iter().map(|row| row.key).collect();
        let rows = std::mem::take(&mut view.rows);
        view.rows.extend(rows.iter().filter(|&row| self.rows.get(&row.key) != Some(row)).cloned());
        self.rows = rows.into_iter().map(|row| (row.key, row)).collect();

        let is_saved_unchanged = view.saved == self.saved;
        if is_saved_unchanged {
            view.saved = None;
        } else {
            self.saved = session.view().saved;
        }
        let based_on = Some(self.revision);
        self.revision += 1;
        ViewUpdate { view, row_keys, is_saved_unchanged, revision: self.revision, based_on }
    }

    pub(crate) fn whole(&mut self, session: &Session) -> ViewUpdate {
        *self = Self { revision: self.revision, ..Self::default() };
        ViewUpdate { based_on: None, ..self.changes(session) }
    }
}
