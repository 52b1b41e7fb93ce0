//! The lines of one entry, written so that they read back as the same entry.

use remit_model::{Action, Entry, Named};

use crate::Field;
use crate::inline::{code, escape, escape_item, id, split_list, text_of};
use crate::item::{ItemKind, indent_of, kind_of, leading_blanks};
use crate::list_words::{takes_back, words_for};
use crate::name_line::{is_label_or_name, is_marked_as_name, is_self_serve};

/// A field's Markdown. `None` for a list, and for a field that is left out.
pub(crate) fn entry_value(entry: &Entry, field: Field) -> Option<String> {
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
pub(crate) fn list_of(entry: &Entry, field: Field) -> Option<Vec<Action>> {
    let actions = match field {
        Field::PreAuthorized => &entry.pre_authorized,
        Field::Forbidden => &entry.forbidden,
        Field::Never => &entry.never,
        _ => return None,
    };
    Some(actions.iter().filter(|action| !action.is_outside_list).cloned().collect())
}

/// A prefix is the indentation and the marker.
pub(crate) fn entry_lines(entry: &Entry, head_prefix: &str, field_prefix: &str) -> Vec<String> {
    let fields = Field::OF_ENTRY.into_iter().flat_map(|it| field_lines(entry, it, field_prefix));
    [head_line(entry, head_prefix, field_prefix)].into_iter().chain(fields).collect()
}

fn head_line(entry: &Entry, prefix: &str, field_prefix: &str) -> String {
    let bracketed = entry.id.as_ref().or(entry.url.as_ref()).map(|it| format!(" ({})", id(it)));
    let head = name(&entry.name, !prefix.contains('#')) + &bracketed.unwrap_or_default();
    let nests_fields = kind_of(prefix.trim()).0 == ItemKind::Bullet
        && indent_of(field_prefix) > indent_of(prefix) + 1;
    if reads_as_field(&head, nests_fields) {
        return format!("{prefix}{}", with_first_letter_encoded(&head));
    }
    format!("{prefix}{head}")
}

/// Whether an entry's first line would be taken for a field, as `**Auth - Prod**` would. It is
/// safe where every entry's fields are nested under its bullet.
pub(crate) fn reads_as_field(head: &str, is_among_nested: bool) -> bool {
    Field::starting(head).is_some()
        && !(is_among_nested && is_label_or_name(head) && is_marked_as_name(head))
}

pub(crate) fn field_lines(entry: &Entry, field: Field, prefix: &str) -> Vec<String> {
    match list_of(entry, field) {
        Some(actions) if actions.is_empty() && field == Field::Never => Vec::new(),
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
pub(crate) fn fits_on_one_line(items: &[String]) -> bool {
    !items.iter().any(|item| takes_back(&text_of(item))) && split_list(&items.join(", ")) == items
}

pub(crate) fn field_line(prefix: &str, field: Field, markdown: &str) -> String {
    format!("{prefix}**{}:** {markdown}", field.label()).trim_end().to_owned()
}

/// For a bullet under the line with this prefix.
pub(crate) fn nested_prefix(prefix: &str) -> String {
    let blanks = leading_blanks(prefix);
    match prefix.trim_start().chars().next() {
        Some(bullet @ ('-' | '*' | '+')) => format!("{blanks}  {bullet} "),
        Some('#') | None => format!("{blanks}- "),
        Some(_) => format!("{blanks}    - "),
    }
}

/// Bold where asked, or where brackets or a colon would otherwise be misread.
pub(crate) fn name(text: &str, bold: bool) -> String {
    let name = bare_name(text);
    if bold || name.contains(['(', ')', ':']) { format!("**{name}**") } else { name }
}

/// An environment called "Forbidden" or "Role: x" must not read as a field of the one above.
pub(crate) fn bare_name(text: &str) -> String {
    let escaped = escape(text).replace(':', r"\:");
    let is_label = Field::starting(&escaped).is_some()
        || Field::never_starting(&escaped).is_some()
        || is_self_serve(&escaped);
    if is_label { with_first_letter_encoded(&escaped) } else { escaped }
}

/// Looks the same in Markdown, and starts with no label.
pub(crate) fn with_first_letter_encoded(markdown: &str) -> String {
    let Some(first) = markdown.chars().find(|c| c.is_alphabetic()) else { return markdown.into() };
    markdown.replacen(first, &format!("&#{};", u32::from(first)), 1)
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
