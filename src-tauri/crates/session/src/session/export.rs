//! The role map for other eyes: presented in the window, or exported.

use remit_model::{Error, Result, in_words};
use remit_scrub::Scrubbed;
use remit_store::today;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::private::Audience;
use super::row_view::row_view;
use super::{RowView, Session};
use crate::anonymizing::Anonymizer;
use crate::draft::{Draft, Row, without_addresses};
use crate::export;
use crate::export::{Sheet, Standing};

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
        let (draft, is_saved, mut audience) = self.for_an_audience(version)?;
        let rows: Vec<RowView> =
            draft.rows.iter().map(|row| row_view(row, &self.scrubber)).collect();
        let name = audience.json(&draft.name).as_str().map(str::to_owned);
        let rows = match audience.json(&rows) {
            Value::Array(rows) => rows,
            _ => Vec::new(),
        };
        audience.ensure_decided()?;
        Ok(Presentation { name, last_reviewed: draft.last_reviewed.map(in_words), is_saved, rows })
    }

    /// One self-contained HTML page. It holds only what the file does, and notes on those
    /// environments: no folder, person, other login or declined environment.
    pub fn export(&self, version: Version, standing: Standing) -> Result<Scrubbed> {
        let (draft, is_saved, mut audience) = self.for_an_audience(version)?;
        let sheet = Sheet {
            name: draft.name.clone().unwrap_or_else(|| "Unnamed engagement".to_owned()),
            owner: draft.owner.clone(),
            last_reviewed: draft.last_reviewed,
            is_stale: draft.engagement().is_stale(today()),
            exported: today(),
            not_checked: not_checked(&draft).iter().map(|line| without_addresses(line)).collect(),
            rows: draft.rows,
            standing,
            is_saved,
        };
        let page = audience.html(&export::page(&sheet))?;
        audience.ensure_decided()?;
        Ok(page)
    }

    /// The version as it would be saved, whether it is what the disk holds, and the last pass for
    /// whatever is made from it.
    fn for_an_audience(&self, version: Version) -> Result<(Draft, bool, Audience<'_>)> {
        let is_changed = self.has_unsaved_changes();
        let saved = self.saved().filter(|_| version == Version::Saved || !is_changed);
        // While the two agree, the draft is the one that knows the evidence.
        let mut draft = match saved.filter(|_| is_changed) {
            Some(saved) => Draft::from_saved(saved.document.engagement().clone()),
            None => self.draft().clone(),
        };
        if draft.rows.is_empty() {
            return Err(Error::bad_input("There are no environments to show yet."));
        }
        let mut audience = Audience::of(self);
        let has_findings = |row: &Row| row.evidence.is_some() || row.unrecorded.is_some();
        if saved.is_none() || draft.rows.iter().any(has_findings) {
            audience.ensure_stand_ins_known()?;
        }

        let anonymizer = Anonymizer::new(&audience.settings.clients);
        draft.name = draft.name.as_deref().map(|name| anonymizer.name(name));
        for row in &mut draft.rows {
            row.entry = anonymizer.entry(&self.reported.checked(row).entry);
        }
        let engagement = draft.engagement();
        audience.made_from(&(&draft.name, &draft.owner, &draft.rows), &engagement)?;
        // The file's own words around a value can make it one that Save redacts.
        if let Some(file) = saved.map(|saved| &*saved.document).or(self.composed().ok()) {
            audience.redact_as_in(file.text());
        }
        Ok((draft, saved.is_some(), audience))
    }
}

fn not_checked(draft: &Draft) -> Vec<String> {
    let is_as_recorded = |row: &&Row| row.evidence.is_none() && row.unrecorded.is_none();
    let recorded: Vec<&str> =
        draft.rows.iter().filter(is_as_recorded).map(|row| &row.entry.name[..]).collect();
    let mut lines = Vec::from_iter((!recorded.is_empty()).then(|| {
        format!("These are shown as the file records them, and were not checked again for this page: {}.", recorded.join(", "))
    }));
    for row in &draft.rows {
        let stage = row.check_stage.then(|| "its stage has not been confirmed.".to_owned());
        let notes = row.evidence.iter().flat_map(|found| found.notes.clone());
        lines.extend(
            stage.into_iter().chain(notes).map(|line| format!("{}: {line}", row.entry.name)),
        );
    }
    lines
}
