//! The line edits that turn a file's engagement into another.

mod line_edits;
mod list;
mod remarks;
mod removal;
mod table;

pub(super) use line_edits::LineEdits;
use remarks::{delete_field, replace_value, set_value};
use remit_model::{Action, Engagement, Entry};

use crate::Field;
use crate::inline::{code, id, is_placeholder};
use crate::item::ItemKind;
use crate::read::date;
use crate::read::layout::{EntryLayout, FieldLayout, Layout};
use crate::write::entry::{self, entry_value, field_line, field_lines, list_of, nested_prefix};
use crate::write::{self, ENVIRONMENTS_HEADING, METADATA_HEADING};

/// `origins[n]` is the entry of `old` that the n-th of `new` stems from.
pub(super) fn apply(
    lines: &mut LineEdits,
    layout: &Layout,
    old: &Engagement,
    new: &Engagement,
    origins: &[Option<usize>],
) {
    change_metadata(lines, layout, old, new);
    // For each old entry, its index among the new ones.
    let mut successors: Vec<Option<usize>> = vec![None; old.entries.len()];
    let mut added = Vec::new();
    for (index, origin) in origins.iter().enumerate().take(new.entries.len()) {
        match origin.and_then(|origin| successors.get_mut(origin)) {
            Some(successor) => *successor = Some(index),
            None => added.push(index),
        }
    }
    for ((own, was), successor) in layout.entries.iter().zip(&old.entries).zip(&successors) {
        match successor.map(|index| &new.entries[index]) {
            Some(is) if says_the_same(was, is) => {}
            Some(is) => change_entry(lines, own, was, is),
            None => removal::apply(lines, own),
        }
    }
    append(lines, layout, added.iter().map(|&index| &new.entries[index]));
    table::apply(lines, layout, old, new, &successors, &added);
}

/// The order within a list means nothing, and a restriction outside the lists is never patched.
pub fn says_the_same(a: &Entry, b: &Entry) -> bool {
    let without_lists = |entry: &Entry| Entry {
        pre_authorized: Vec::new(),
        forbidden: Vec::new(),
        never: Vec::new(),
        ..entry.clone()
    };
    a == b
        || (without_lists(a) == without_lists(b)
            && same_actions(&a.pre_authorized, &b.pre_authorized)
            && same_actions(&a.forbidden, &b.forbidden)
            && same_actions(&a.never, &b.never))
}

fn same_actions(a: &[Action], b: &[Action]) -> bool {
    let is_in = |list: &[Action], action: &Action| action.is_outside_list || list.contains(action);
    a.iter().all(|action| is_in(b, action)) && b.iter().all(|action| is_in(a, action))
}

fn change_metadata(lines: &mut LineEdits, layout: &Layout, old: &Engagement, new: &Engagement) {
    if let Some(title) = layout.title.as_ref().filter(|title| title.markdown == write::title(old)) {
        lines.rewrite(title, &[(0..title.markdown.len(), &write::title(new))]);
    }
    let mut unplaced = Vec::new();
    for field in Field::OF_ENGAGEMENT {
        let value = write::engagement_value(new, field);
        if value == write::engagement_value(old, field) {
            continue;
        }
        match (layout.metadata.iter().rfind(|it| it.field == field), value) {
            (Some(labelled), Some(value)) => {
                // A remark beside the date is the user's.
                let typed = labelled.typed_value();
                match date::find(typed).filter(|_| field == Field::LastReviewed) {
                    Some(at) => {
                        let dated = [&typed[..at.start], &value, &typed[at.end..]].concat();
                        replace_value(lines, &labelled.item, labelled.value.clone(), &dated);
                    }
                    None => set_value(lines, labelled, &value),
                }
            }
            (Some(_), None) => clear_repeated(lines, &layout.metadata, field),
            (None, Some(value)) => match gap_for(field, &Field::OF_ENGAGEMENT, &layout.metadata) {
                Some((before, prefix)) => {
                    lines.insert(before, [field_line(&prefix, field, &value)])
                }
                None => unplaced.push(field_line("- ", field, &value)),
            },
            (None, None) => {}
        }
    }
    match layout.below_metadata_heading {
        _ if unplaced.is_empty() => {}
        Some(below) => lines.insert(below, [String::new()].into_iter().chain(unplaced)),
        None => {
            let before = layout.environments_heading.or(layout.summary_heading);
            add_section(lines, before, METADATA_HEADING, [vec![String::new()], unplaced].concat());
        }
    }
}

/// The last value is the one that is read. An earlier one would take its place, and becomes a
/// comment, as the window never showed it.
fn clear_repeated(lines: &mut LineEdits, metadata: &[FieldLayout], field: Field) {
    let mut is_hidden = false;
    for labelled in metadata.iter().rev().filter(|it| it.field == field) {
        let typed = labelled.typed_value();
        let is_value = !typed.is_empty() && !is_placeholder(typed);
        if is_hidden && is_value {
            lines.delete_item(&remarks::keeping(&labelled.item, [typed]));
        } else {
            delete_field(lines, labelled);
        }
        is_hidden |= is_value;
    }
}

fn change_entry(lines: &mut LineEdits, layout: &EntryLayout, old: &Entry, new: &Entry) {
    let line_of = |field| layout.fields.iter().find(|it| it.field == field);
    // A URL that was typed as a field stays one.
    let url_is_a_field = new.id.is_some() || line_of(Field::Url).is_some();
    change_name_line(lines, layout, old, new);

    for field in Field::OF_ENTRY {
        let insert = |lines: &mut LineEdits| {
            let below_name = (layout.head.lines.end, nested_prefix(&layout.head.prefix));
            let (before, prefix) =
                gap_for(field, &Field::OF_ENTRY, &layout.fields).unwrap_or(below_name);
            lines.insert(before, field_lines(new, field, &prefix));
        };
        if let (Some(was), Some(is)) = (list_of(old, field), list_of(new, field)) {
            let labels: Vec<&FieldLayout> =
                layout.fields.iter().filter(|it| it.field == field).collect();
            let typed = match field {
                Field::Forbidden => &layout.forbidden,
                Field::Never => &layout.never,
                _ => &layout.pre_authorized,
            };
            let platform = new.known_platform();
            match labels[..] {
                _ if same_actions(&was, &is) => {}
                [] => insert(lines),
                _ => list::apply(lines, &labels, typed, platform, &is),
            }
            continue;
        }
        let (was, is) = match field {
            Field::Url => (
                line_of(field).and(old.url.as_deref()).map(code),
                new.url.as_deref().filter(|_| url_is_a_field).map(code),
            ),
            _ => (entry_value(old, field), entry_value(new, field)),
        };
        match (line_of(field), is) {
            (_, is) if is == was => {}
            (Some(labelled), Some(value)) => set_value(lines, labelled, &value),
            (Some(labelled), None) => delete_field(lines, labelled),
            (None, _) => insert(lines),
        }
    }
}

/// Changes the name, and the id or URL in the brackets after it.
fn change_name_line(lines: &mut LineEdits, layout: &EntryLayout, old: &Entry, new: &Entry) {
    let markdown = &layout.head.markdown;
    let is_bold = layout.name.start > 0;
    let mut name = if old.name == new.name {
        markdown[layout.name.clone()].to_owned()
    } else if is_bold {
        entry::bare_name(&new.name)
    } else {
        entry::name(&new.name, !layout.head.is_heading())
    };
    let had_url_field = layout.fields.iter().any(|it| it.field == Field::Url);
    let was = old.id.as_ref().or(old.url.as_ref().filter(|_| !had_url_field));
    let is = new.id.as_ref().or(new.url.as_ref().filter(|_| !had_url_field));
    let (at, bracketed) = match (layout.bracketed.clone(), is.map(|it| id(it))) {
        (Some(at), text) if was != is => (at, text.unwrap_or_default()),
        (None, Some(text)) if was != is => {
            (layout.after_name..layout.after_name, format!(" ({text})"))
        }
        _ => (markdown.len()..markdown.len(), String::new()),
    };
    let (before, between) = (&markdown[..layout.name.start], &markdown[layout.name.end..at.start]);
    let line = [before, &name, between, &bracketed, &markdown[at.end..]].concat();
    if line != *markdown && entry::reads_as_field(&line, layout.takes_any_name) {
        name = entry::with_first_letter_encoded(&name);
    }
    lines.rewrite(&layout.head, &[(layout.name.clone(), &name), (at, &bracketed)]);
}

/// Where a missing field goes among those that are there, and the prefix of its neighbour.
fn gap_for(field: Field, order: &[Field], fields: &[FieldLayout]) -> Option<(usize, String)> {
    let on_lines = || fields.iter().filter(|it| !it.item.is_heading());
    let earlier = &order[..order.iter().position(|&other| other == field)?];
    let above = earlier.iter().rev().find_map(|&other| on_lines().rfind(|it| it.field == other));
    let (before, neighbour) = match above {
        Some(labelled) => (labelled.lines.end, labelled),
        None => on_lines().next().map(|it| (it.lines.start, it))?,
    };
    Some((before, neighbour.item.prefix.clone()))
}

/// New entries look like the last one that is there.
fn append<'a>(lines: &mut LineEdits, layout: &Layout, entries: impl Iterator<Item = &'a Entry>) {
    let last = layout.entries.last();
    let head_prefix = last.map_or("- ", |last| &last.head.prefix);
    let mut fields = last.into_iter().flat_map(|last| &last.fields).map(|it| &it.item);
    let bullet = fields.find(|item| item.kind == ItemKind::Bullet);
    let field_prefix = bullet.map_or(nested_prefix(head_prefix), |it| it.prefix.clone());
    let mut new = Vec::new();
    for entry in entries {
        new.push(String::new());
        new.extend(entry::entry_lines(entry, head_prefix, &field_prefix));
    }
    match layout.after_entries {
        _ if new.is_empty() => {}
        Some(after) => lines.insert(after, new),
        None => add_section(lines, layout.summary_heading, ENVIRONMENTS_HEADING, new),
    }
}

/// A new section before this line, or at the end.
fn add_section(lines: &mut LineEdits, before: Option<usize>, heading: &str, mut body: Vec<String>) {
    body.insert(0, heading.to_owned());
    body.insert(if before.is_some() { body.len() } else { 0 }, String::new());
    lines.insert(before.unwrap_or(lines.count()), body);
}
