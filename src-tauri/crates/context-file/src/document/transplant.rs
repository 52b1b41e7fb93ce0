//! Keeping entries and their summary rows together across versions of a text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use remit_model::{Entry, Error, Result};

use super::Document;
use crate::summary;

/// An entry of an earlier version, to be put back as it was typed, notes and all.
pub struct Transplant {
    pub from: Arc<Document>,
    pub entry: usize,
    /// The entry that it follows. `None` puts it first.
    pub after: Option<usize>,
}

impl Document {
    /// `transplants` are in the order that they are to have.
    pub fn with_entries(&self, transplants: &[Transplant]) -> Result<Self> {
        let refusal = || {
            Error::bad_input("Remit cannot put an environment back into the edited text.")
                .hint("Undo that edit of the text first.")
        };
        let layout = &self.layout;
        let table_end = layout.summary.iter().rfind(|item| item.is_table_row());
        let mut inserted: Vec<(usize, Vec<&str>)> = Vec::new();
        let mut summaries = HashMap::new();
        for Transplant { from, entry, after } in transplants {
            let mut lines = from.lines_of_entry(*entry);
            let before = match (after, layout.entries.first()) {
                (None, Some(first)) => {
                    lines.push("");
                    first.lines.start
                }
                _ => {
                    lines.insert(0, "");
                    let end = after.map(|after| layout.entries[after].lines.end);
                    end.or(layout.after_entries).ok_or_else(refusal)?
                }
            };
            inserted.push((before, lines));
            if let Some(last_row) = table_end {
                let rows =
                    summaries.entry(Arc::as_ptr(from)).or_insert_with(|| from.summary_rows());
                inserted.push((last_row.lines.end, rows.remove(entry).unwrap_or_default()));
            }
        }
        inserted.sort_by_key(|(before, _)| *before);

        let (mut text, mut copied, ending) = (String::new(), 0, self.line_ending());
        for (before, lines) in inserted {
            let at = self.start_of_line(before);
            text += &self.text()[copied..at];
            if !text.is_empty() && !text.ends_with(['\n', '\r']) {
                text += ending;
            }
            lines.iter().for_each(|line| text.extend([line, ending]));
            copied = at;
        }
        let grown = Self::read(text + &self.text()[copied..])?;
        let expected = self.engagement().entries.len() + transplants.len();
        if grown.engagement().entries.len() == expected { Ok(grown) } else { Err(refusal()) }
    }

    /// Without the summary rows that Remit wrote for those of `earlier` that are no longer here.
    /// Such a row would still tell the agent to go ahead.
    pub fn without_summary_of_missing(self, earlier: &[Entry]) -> Result<Self> {
        let table = &self.layout.summary;
        let in_use = summary::typed_rows(table, &self.engagement().entries);
        let in_use: HashSet<usize> = in_use.iter().map(|row| row.item.line).collect();
        let (mut text, mut copied) = (String::new(), 0);
        for row in summary::typed_rows(table, earlier) {
            if row.is_in_remits_words() && !in_use.contains(&row.item.line) {
                text += &self.text()[copied..self.start_of_line(row.item.lines.start)];
                copied = self.start_of_line(row.item.lines.end);
            }
        }
        if copied == 0 { Ok(self) } else { Self::read(text + &self.text()[copied..]) }
    }

    /// Without the paragraphs that merely follow it: those stayed when it was taken out.
    fn lines_of_entry(&self, entry: usize) -> Vec<&str> {
        let layout = &self.layout.entries[entry];
        let is_own = |line: &usize| !layout.paragraphs.iter().any(|it| it.contains(line));
        layout.lines.clone().filter(is_own).map(|line| self.text_of_line(line)).collect()
    }

    /// The lines of each entry's row.
    fn summary_rows(&self) -> HashMap<usize, Vec<&str>> {
        let rows = summary::typed_rows(&self.layout.summary, &self.engagement().entries);
        let text = |lines: &Range<usize>| lines.clone().map(|it| self.text_of_line(it)).collect();
        rows.iter().map(|row| (row.entry, text(&row.item.lines))).collect()
    }

    fn start_of_line(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.text().len(), |line| line.start)
    }
}
