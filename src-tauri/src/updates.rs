//! Sends the window only the rows that changed, so that an edit costs the same in a large file.

use std::collections::HashMap;
use std::sync::Mutex;

use remit_session::{RowView, SavedView, SessionView};
use serde_json::{Value, json};

use crate::lock::lock;

/// What the window was last sent.
#[derive(Default)]
pub(crate) struct Updates(Mutex<Sent>);

#[derive(Default)]
struct Sent {
    revision: u64,
    rows: HashMap<u32, RowView>,
    saved: Option<SavedView>,
}

impl Updates {
    /// The view with a key in place of each row that is as it was, and `"same"` for an unchanged
    /// saved file. `based_on` names the revision that the window must have for that.
    pub(crate) fn next(&self, mut view: SessionView, whole: bool) -> Value {
        let mut sent = lock(&self.0);
        let (rows, saved) = (std::mem::take(&mut view.rows), view.saved.take());
        let row = |row: &RowView| match sent.rows.get(&row.key) {
            Some(same) if !whole && same == row => json!(row.key),
            _ => json!(row),
        };
        let mut update = json!(view);
        update["rows"] = rows.iter().map(row).collect();
        update["saved"] = if !whole && saved == sent.saved { json!("same") } else { json!(saved) };
        update["based_on"] = json!((!whole).then_some(sent.revision));
        update["revision"] = json!(sent.revision + 1);
        let rows = rows.into_iter().map(|row| (row.key, row)).collect();
        *sent = Sent { revision: sent.revision + 1, rows, saved };
        update
    }
}
