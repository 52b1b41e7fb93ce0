//! From an engagement to the file's text.

use remit_model::{Action, Engagement, Entry, Named};

use super::blocks::is_self_serve;
use super::head::{is_label_or_name, is_marked_as_name};
use super::inline::{code, escape, escape_item, id, split_list, text_of};
use super::lists::takes_back;
use super::outline::{Kind, indent_of, kind_of};
use super::{FORMAT, Field, summary};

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
    lines.extend(summary::rows(&entries).iter().map(ToString::to_string));
    lines.join("\n") + "\n"
}

/// A new text has no notes or other sections for a restriction to stand in.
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

/// The same for an entry's fields, other than its lists.
pub(super) fn entry_value(entry: &Entry, field: Field) -> Option<String> {
    match field {
        Field::Platform => entry.platform.as_deref().map(escape),
        Field::Url => entry.url.as_deref().filter(|_| entry.id.is_some()).map(code),
        Field::Login => entry.login.as_ref().map(named),
        Field::Stage => Some(entry.stage.label().to_owned()),
        Field::Role => entry.role.as_deref().map(escape),
        Field::Access => Some(escape(&entry.reach.describe())),
        Field::Auth => entry.auth.as_ref().map(named),
        Field::TokenAcquisition => entry.token_acquisition.as_deref().map(pointer),
        _ => None,
    }
}

/// Without the restrictions that stand elsewhere in the file.
pub(super) fn list_of(entry: &Entry, field: Field) -> Option<Vec<Action>> {
    let actions = match field {
        Field::PreAuthorized => &entry.pre_authorized,
        Field::Forbidden => &entry.forbidden,
        _ => return None,
    };
    Some(actions.iter().filter(|action| !action.is_outside_list).cloned().collect())
}

/// A prefix is the indentation and the marker.
pub(super) fn entry_lines(entry: &Entry, head_prefix: &str, field_prefix: &str) -> Vec<String> {
    let fields = Field::OF_ENTRY.into_iter().flat_map(|it| field_lines(entry, it, field_prefix));
    [head_line(entry, head_prefix, field_prefix)].into_iter().chain(fields).collect()
}

fn head_line(entry: &Entry, prefix: &str, field_prefix: &str) -> String {
    let bracketed = entry.id.as_ref().or(entry.url.as_ref()).map(|it| format!(" ({})", id(it)));
    let head = name(&entry.name, !prefix.contains('#')) + &bracketed.unwrap_or_default();
    let nests_fields =
        kind_of(prefix.trim()).0 == Kind::Bullet && indent_of(field_prefix) > indent_of(prefix) + 1;
    if reads_as_field(&head, nests_fields) {
        return format!("{prefix}{}", with_first_letter_encoded(&head));
    }
    format!("{prefix}{head}")
}

/// Bold or an id can make a label of a name that is none by itself.
pub(super) fn reads_as_field(head: &str, is_among_nested: bool) -> bool {
    Field::starting(head).is_some()
        && !(is_among_nested && is_label_or_name(head) && is_marked_as_name(head))
}

pub(super) fn field_lines(entry: &Entry, field: Field, prefix: &str) -> Vec<String> {
    match list_of(entry, field) {
        Some(actions) => list_lines(&actions, field, prefix),
        None => Vec::from_iter(entry_value(entry, field).map(|it| field_line(prefix, field, &it))),
    }
}

fn list_lines(actions: &[Action], field: Field, prefix: &str) -> Vec<String> {
    let items: Vec<String> = actions.iter().map(|action| escape(&words_for(action))).collect();
    if items.is_empty() {
        vec![field_line(prefix, field, "none")]
    } else if !items.iter().any(|item| item.contains(',')) && fits_on_one_line(&items) {
        vec![field_line(prefix, field, &items.join(", "))]
    } else {
        let nested = nested_prefix(prefix);
        let bullet = |action| format!("{nested}{}", escape_item(&words_for(action)));
        [field_line(prefix, field, "")].into_iter().chain(actions.iter().map(bullet)).collect()
    }
}

/// Whether these actions, as Markdown, read back one by one from a line with commas.
pub(super) fn fits_on_one_line(items: &[String]) -> bool {
    !items.iter().any(|item| takes_back(&text_of(item))) && split_list(&items.join(", ")) == items
}

pub(super) fn field_line(prefix: &str, field: Field, markdown: &str) -> String {
    format!("{prefix}**{}:** {markdown}", field.label()).trim_end().to_owned()
}

/// For a bullet under the line with this prefix.
pub(super) fn nested_prefix(prefix: &str) -> String {
    let marker = prefix.trim_start();
    let blanks = &prefix[..prefix.len() - marker.len()];
    match marker.chars().next() {
        Some(bullet @ ('-' | '*' | '+')) => format!("{blanks}  {bullet} "),
        Some('#') | None => format!("{blanks}- "),
        Some(_) => format!("{blanks}    - "),
    }
}

/// Bold where asked, or where brackets or a colon would otherwise be misread.
pub(super) fn name(text: &str, bold: bool) -> String {
    let name = bare_name(text);
    if bold || name.contains(['(', ')', ':']) { format!("**{name}**") } else { name }
}

/// An environment called "Forbidden" or "Role: x" must not read as a field of the one above.
pub(super) fn bare_name(text: &str) -> String {
    let escaped = escape(text).replace(':', r"\:");
    let is_label = Field::starting(&escaped).is_some() || is_self_serve(&escaped);
    if is_label { with_first_letter_encoded(&escaped) } else { escaped }
}

/// Looks the same in Markdown, and starts with no label.
pub(super) fn with_first_letter_encoded(markdown: &str) -> String {
    let Some(first) = markdown.chars().find(|c| c.is_alphabetic()) else { return markdown.into() };
    markdown.replacen(first, &format!("&#{};", u32::from(first)), 1)
}

pub(super) fn words_for(action: &Action) -> String {
    let mark = if action.id.is_none() && !action.writes { " (read-only)" } else { "" };
    format!("{}{mark}", action.label)
}

fn named(named: &Named) -> String {
    let name = named.name.as_deref().map(|name| format!(" {}", code(name)));
    escape(&named.kind) + &name.unwrap_or_default()
}

fn pointer(text: &str) -> String {
    match text.split_once("; see ") {
        Some((way, guide)) => format!("{}; see {}", escape(way), code(guide)),
        None => escape(text),
    }
}
