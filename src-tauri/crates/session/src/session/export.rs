//! The role map for other eyes: presented in the window, or exported.

use remit_model::{Error, Result, in_words};
use remit_scrub::Scrubbed;
use remit_store::today;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::page_filter::PageFilter;
use super::row_view::row_view;
use super::{RowView, Session};
use crate::anonymizing::Anonymizer;
use crate::draft::{Draft, DraftEntry};
use crate::export::{self, ProjectStatus};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Version {
    Saved,
    Draft,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Presentation {
    pub name: Option<String>,
    pub last_reviewed: Option<String>,
    pub is_saved: bool,
    /// As JSON, so that one pass reaches all of their text.
    #[ts(as = "Vec<RowView>")]
    pub rows: Vec<Value>,
}

impl Session {
    pub fn presentation(&self, version: Version) -> Result<Presentation> {
        let (draft, is_saved, mut filter) = self.for_sharing(version)?;
        let name = filter.json(&draft.name).as_str().map(str::to_owned);
        let rows =
            draft.entries.iter().map(|it| filter.json(&row_view(it, &self.scrubber))).collect();
        filter.ensure_decided()?;
        Ok(Presentation { name, last_reviewed: draft.last_reviewed.map(in_words), is_saved, rows })
    }

    /// One self-contained HTML page. It holds only what the file does, and notes on those
    /// environments: no folder, person, other login or declined environment.
    pub fn export(&self, version: Version, status: ProjectStatus) -> Result<Scrubbed> {
        let (draft, is_saved, mut filter) = self.for_sharing(version)?;
        let page = filter.html(&export::page(&draft, is_saved, status, today()))?;
        filter.ensure_decided()?;
        Ok(page)
    }

    /// The version as it would be saved, whether it is what the disk holds, and the last pass for
    /// whatever is made from it.
    fn for_sharing(&self, version: Version) -> Result<(Draft, bool, PageFilter<'_>)> {
        let is_changed = self.has_unsaved_changes();
        let saved = self.saved().filter(|_| version == Version::Saved || !is_changed);
        // While the two agree, the draft is the one that knows the evidence.
        let mut draft = match saved.filter(|_| is_changed) {
            Some(saved) => Draft::from_saved(saved.document.engagement().clone()),
            None => self.draft.clone(),
        };
        if draft.entries.is_empty() {
            return Err(Error::bad_input("There are no environments to show yet."));
        }
        let mut filter = PageFilter::of(self);
        if saved.is_none() || draft.entries.iter().any(DraftEntry::was_discovered) {
            filter.ensure_stand_ins_known()?;
        }

        let anonymizer = Anonymizer::new(&filter.settings.clients);
        draft.name = draft.name.as_deref().map(|name| anonymizer.name(name));
        for draft_entry in &mut draft.entries {
            draft_entry.entry = anonymizer.entry(&self.reported.checked(draft_entry).entry);
        }
        let engagement = draft.engagement();
        filter.made_from(&(&draft.name, &draft.owner, &draft.entries), &engagement)?;
        // The file's own words around a value can make it one that Save redacts.
        if let Some(file) = saved.map(|saved| &*saved.document).or(self.composed().ok()) {
            filter.redact_as_in(file.text());
        }
        Ok((draft, saved.is_some(), filter))
    }
}
