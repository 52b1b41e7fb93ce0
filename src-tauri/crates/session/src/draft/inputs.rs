//! The three things that a draft is worked out from.

use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::Document;
use remit_model::Engagement;

use super::choice::ChoiceLog;
use super::entry::DraftEntry;
use super::findings::Findings;

pub(super) const FROM_THE_FILE: &str = "From the file.";

#[derive(Clone, Default)]
pub(super) struct Inputs {
    pub start: Arc<StartingPoint>,
    pub findings: Arc<Findings>,
    pub choices: ChoiceLog,
    /// The highest key that any entry has had.
    pub last_key: u32,
}

/// The saved file, or what a project without one starts from.
#[derive(Default)]
pub(super) struct StartingPoint {
    pub has_file: bool,
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<Date>,
    pub entries: Vec<DraftEntry>,
    pub text: Option<Arc<Document>>,
}

impl StartingPoint {
    pub(super) fn of_file(saved: Engagement, text: Option<Arc<Document>>) -> Self {
        let Engagement { name, last_reviewed, owner, entries } = saved;
        let draft_entry = |(index, entry)| DraftEntry {
            origin: Some(index),
            ..DraftEntry::new(index as u32 + 1, entry, FROM_THE_FILE)
        };
        let entries = entries.into_iter().enumerate().map(draft_entry).collect();
        Self { has_file: true, name, owner, last_reviewed, entries, text }
    }
}
