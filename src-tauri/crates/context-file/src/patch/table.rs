//! Keeping the summary table in step with the entries.

use std::collections::HashSet;

use remit_model::{Engagement, Entry};

use super::line_edits::LineEdits;
use crate::inline::range_in;
use crate::item::Item;
use crate::read::layout::Layout;
use crate::summary;

/// Rows in Remit's words follow every change. Of one in the user's, only the name does.
pub(super) fn apply(
    lines: &mut LineEdits,
    layout: &Layout,
    old: &Engagement,
    new: &Engagement,
    successors: &[Option<usize>],
    added: &[usize],
) {
    let (were, are) = (summary::rows(&old.entries), summary::rows(&new.entries));
    let mut taken = HashSet::new();
    for row in summary::typed_rows(&layout.summary, &old.entries) {
        taken.insert(row.item.line);
        let Some(is) = successors[row.entry].map(|index| &are[index]) else {
            lines.delete_item(row.item);
            continue;
        };
        let was = &were[row.entry];
        let name = if was.name == is.name { row.name } else { &is.name };
        let is_outdated = row.is_in_remits_words() && was.sentence != is.sentence;
        let says = if is_outdated { is.sentence } else { row.says };
        let within = |cell| range_in(&row.item.markdown, cell);
        lines.rewrite(row.item, &[(within(row.name), name), (within(row.says), says)]);
    }

    // A new entry takes over a row that has its name already.
    let newcomers: Vec<Entry> = added.iter().map(|&index| new.entries[index].clone()).collect();
    let mut missing: Vec<_> = added.iter().map(|&index| Some(&are[index])).collect();
    let free = layout.summary.iter().filter(|item| !taken.contains(&item.line));
    for row in summary::typed_rows(free, &newcomers) {
        let is_boilerplate = row.is_in_remits_words() || row.is_the_templates();
        if let Some(is) = missing[row.entry].take().filter(|_| is_boilerplate) {
            lines.rewrite(row.item, &[(range_in(&row.item.markdown, row.says), is.sentence)]);
        }
    }
    if let Some(end) = end_of_table(&layout.summary) {
        lines.insert(end, missing.into_iter().flatten().map(summary::SummaryRow::line));
    }
}

/// A note that is indented under a row stays under it.
fn end_of_table(items: &[Item]) -> Option<usize> {
    let mut items = items.iter().skip_while(|item| !item.is_delimiter_row());
    let delimiter = items.next()?;
    let mut end = delimiter.lines.end;
    for item in items {
        let is_note = item.indent > delimiter.indent && item.lines.start == end;
        if !is_note && !item.markdown.contains('|') {
            break;
        }
        end = item.lines.end;
    }
    Some(end)
}
