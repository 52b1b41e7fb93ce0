//! What goes into an exported review.

use serde::Deserialize;
use ts_rs::TS;

use super::Review;
use crate::export::{self, Sheet, Standing};
use crate::policy::{Draft, Row, without_addresses};
use crate::scrub::{REDACTED, Scrubbed, Verdict};
use crate::{Error, ErrorKind, Result, today};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Version {
    Saved,
    Draft,
}

impl Review {
    /// One self-contained HTML page. It holds only what the file does, and notes on those
    /// environments: no folder, person, other login or declined environment.
    pub fn export(&self, version: Version, standing: Standing) -> Result<Scrubbed> {
        let of_saved =
            self.saved().map(|saved| Draft::from_saved(saved.document.engagement().clone()));
        let is_saved =
            of_saved.is_some() && (version == Version::Saved || !self.has_unsaved_changes());
        // While the two agree, the draft is the one that knows the evidence.
        let draft = of_saved
            .as_ref()
            .filter(|_| is_saved && self.has_unsaved_changes())
            .unwrap_or(&self.state.draft);
        if draft.rows.is_empty() {
            return Err(Error::bad_input("There are no environments to export yet."));
        }
        let anonymizer = &self.private.anonymizer;
        let engagement = anonymizer.engagement(&draft.engagement());
        // Checked as Markdown first, where a label still stands beside its value.
        let as_markdown = crate::context::write(&engagement).text;
        if let Some(found) =
            self.scrubber.findings(&as_markdown).iter().find(|it| it.action != Verdict::Redact)
        {
            let message =
                format!("Nothing was exported: the review holds {}.", found.kind.description());
            return Err(Error::new(ErrorKind::Secret, message)
                .hint("Settle that on the Review screen first."));
        }

        let shown = |(row, mut entry): (&Row, crate::posture::Entry)| {
            for id in [&mut entry.id, &mut entry.url] {
                id.take_if(|id| anonymizer.holds_a_name(id));
            }
            let mut row = row.clone();
            row.entry = entry;
            row.evidence
                .iter_mut()
                .for_each(|found| found.stage.reason = anonymizer.text(&found.stage.reason));
            row
        };
        let sheet = Sheet {
            name: engagement.name.clone().unwrap_or_else(|| "Unnamed engagement".to_owned()),
            owner: engagement.owner.clone(),
            last_reviewed: engagement.last_reviewed,
            is_stale: engagement.is_stale(today()),
            exported: today(),
            not_checked: not_checked(draft)
                .iter()
                .map(|line| anonymizer.text(&without_addresses(line)))
                .collect(),
            rows: draft.rows.iter().zip(engagement.entries).map(shown).collect(),
            standing,
            is_saved,
        };
        // The stand-in for a redacted run would read as a tag.
        let page = self.scrubber.scrub(&export::page(&sheet))?;
        self.scrubber
            .scrub(&page.as_str().replace(REDACTED, &maud::html! { (REDACTED) }.into_string()))
    }
}

fn not_checked(draft: &Draft) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &draft.rows {
        let unchecked = draft.refresh.iter().flat_map(|refresh| &refresh.unchecked);
        let skipped = unchecked
            .filter(|it| it.key == row.key)
            .map(|it| format!("not checked again. {}", it.reason));
        let stage = row.check_stage.then(|| "its stage has not been confirmed.".to_owned());
        let notes = row.evidence.iter().flat_map(|found| found.notes.clone());
        lines.extend(
            skipped.chain(stage).chain(notes).map(|line| format!("{}: {line}", row.entry.name)),
        );
    }
    lines
}
