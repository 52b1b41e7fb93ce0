//! From an engagement to the text of a new file.

pub(crate) mod entry;

use remit_model::{Action, Engagement, Entry};

use self::entry::{entry_lines, field_line};
use crate::inline::escape;
use crate::{Field, summary};

/// The number in `<!-- remit format N -->`.
pub(super) const FORMAT: u32 = 1;
pub(super) const METADATA_HEADING: &str = "## Engagement metadata";
pub(super) const ENVIRONMENTS_HEADING: &str = "## Active environments";

/// The text of a new file. It is not scrubbed yet, so the store will not take it as it is.
pub fn write(engagement: &Engagement) -> String {
    let mut lines = vec![format!("# {}\n", title(engagement))];
    lines.push(format!("<!-- remit format {FORMAT} -->\n\n{METADATA_HEADING}\n"));
    for field in Field::OF_ENGAGEMENT {
        lines.extend(engagement_value(engagement, field).map(|it| field_line("- ", field, &it)));
    }
    lines.push(format!("\n{ENVIRONMENTS_HEADING}\n"));
    let entries: Vec<Entry> = engagement.entries.iter().map(with_all_restrictions_listed).collect();
    for entry in &entries {
        lines.extend(entry_lines(entry, "- ", "  - "));
        lines.push(String::new());
    }
    lines.push(format!("## Default-assumption summary\n\n{}\n", summary::RULES));
    lines.push(format!("{}\n|---|---|", summary::HEADER));
    lines.extend(summary::rows(&entries).iter().map(summary::SummaryRow::line));
    lines.join("\n") + "\n"
}

/// A new text has no notes or other sections for a restriction to stand in. What is under Never
/// joins Forbidden too, for readers that do not know that field.
fn with_all_restrictions_listed(entry: &Entry) -> Entry {
    let listed = |rule: &Action| Action { is_outside_list: false, ..rule.clone() };
    Entry { forbidden: entry.restrictions_shown().map(listed).collect(), ..entry.clone() }
}

pub(super) fn title(engagement: &Engagement) -> String {
    let name = engagement.name.as_deref().map(|name| format!(" — {}", escape(name)));
    format!("Environment Context{}", name.unwrap_or_default())
}

/// A field's Markdown, or `None` if it is left out.
pub(super) fn engagement_value(engagement: &Engagement, field: Field) -> Option<String> {
    match field {
        Field::EngagementName => engagement.name.as_deref().map(escape),
        Field::LastReviewed => engagement.last_reviewed.map(|date| date.to_string()),
        Field::Owner => engagement.owner.as_deref().map(escape),
        _ => None,
    }
}
