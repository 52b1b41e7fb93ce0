//! Taking an environment out, without the paragraphs that merely follow it.

use super::line_edits::LineEdits;
use crate::item::ItemKind;
use crate::read::layout::EntryLayout;

const KEPT_NOTES: &str = "Notes kept from a removed environment";

pub(super) fn apply(lines: &mut LineEdits, layout: &EntryLayout) {
    let start = layout.lines.start;
    let gap = start.checked_sub(1).filter(|&above| lines.is_blank(above));
    let mut from = gap.unwrap_or(start);
    if !layout.paragraphs.is_empty() {
        // In the name's place, so that they are not read as the previous entry's.
        let title = match layout.head.kind {
            ItemKind::Heading(level) => format!("{} {KEPT_NOTES}", "#".repeat(level)),
            _ => format!("{KEPT_NOTES}:"),
        };
        lines.insert(start, [title]);
        from = start;
    }
    for kept in &layout.paragraphs {
        lines.delete(from..kept.start);
        lines.insert(kept.start, [String::new()]);
        from = kept.end;
    }
    lines.delete(from..layout.lines.end);
}
