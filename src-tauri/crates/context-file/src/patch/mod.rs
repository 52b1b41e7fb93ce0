//! The line edits that turn a file's engagement into another.

mod lines;
mod list;
mod remarks;
mod removal;
mod table;

use std::ops::Range;

pub(super) use lines::Lines;
use remit_model::{Action, Engagement, Entry};

use super::inline::{code, id, is_placeholder};
use super::layout::{EntryLayout, Layout, Spot};
use super::outline::{Item, Kind};
use super::write::{self, ENVIRONMENTS_HEADING, METADATA_HEADING};
use super::{Field, date};

pub(super) fn apply(
    lines: &mut Lines,
    layout: &Layout,
    old: &Engagement,
    new: &Engagement,
    origins: &[Option<usize>],
) {
    metadata(lines, layout, old, new);
    let mut successors: Vec<Option<usize>> = vec![None; old.entries.len()];
    let mut added = Vec::new();
    for (index, origin) in origins.iter().enumerate().take(new.entries.len()) {
        match origin.and_then(|origin| successors.get_mut(origin)) {
            Some(successor) => *successor = Some(index),
            None => added.push(index),
        }
    }
    for ((place, was), successor) in layout.entries.iter().zip(&old.entries).zip(&successors) {
        match successor.map(|index| &new.entries[index]) {
            Some(is) if says_the_same(was, is) => {}
            Some(is) => entry(lines, place, was, is),
            None => removal::apply(lines, place),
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
        ..entry.clone()
    };
    a == b
        || (without_lists(a) == without_lists(b)
            && same_actions(&a.pre_authorized, &b.pre_authorized)
            && same_actions(&a.forbidden, &b.forbidden))
}

fn same_actions(a: &[Action], b: &[Action]) -> bool {
    let is_in = |list: &[Action], action: &Action| action.is_outside_list || list.contains(action);
    a.iter().all(|action| is_in(b, action)) && b.iter().all(|action| is_in(a, action))
}

fn metadata(lines: &mut Lines, layout: &Layout, old: &Engagement, new: &Engagement) {
    if let Some(title) = layout.title.as_ref().filter(|title| title.markdown == write::title(old)) {
        lines.rewrite(title, &[(0..title.markdown.len(), &write::title(new))]);
    }
    let mut homeless = Vec::new();
    for field in Field::OF_ENGAGEMENT {
        let value = write::engagement_value(new, field);
        if value == write::engagement_value(old, field) {
            continue;
        }
        let spots = || layout.metadata.iter().filter(|spot| spot.field == field);
        match (spots().next_back(), value) {
            (Some(spot), Some(value)) => {
                // A remark beside the date is the user's.
                let typed = &spot.item.markdown[spot.value.clone()];
                match date::find(typed).filter(|_| field == Field::LastReviewed) {
                    Some(at) => replace_value(
                        lines,
                        &spot.item,
                        spot.value.clone(),
                        &[&typed[..at.start], &value, &typed[at.end..]].concat(),
                    ),
                    None => set_value(lines, spot, &value),
                }
            }
            (Some(_), None) => clear_repeated(lines, spots()),
            (None, Some(value)) => match gap_for(field, &Field::OF_ENGAGEMENT, &layout.metadata) {
                Some((before, prefix)) => {
                    lines.insert(before, [write::field_line(&prefix, field, &value)])
                }
                None => homeless.push(write::field_line("- ", field, &value)),
            },
            (None, None) => {}
        }
    }
    match layout.below_metadata_heading {
        _ if homeless.is_empty() => {}
        Some(below) => lines.insert(below, [String::new()].into_iter().chain(homeless)),
        None => {
            let before = layout.environments_heading.or(layout.summary_heading);
            section(lines, before, METADATA_HEADING, [vec![String::new()], homeless].concat());
        }
    }
}

/// The last value is the one that is read. An earlier one would take its place, and becomes a
/// comment, as the window never showed it.
fn clear_repeated<'a>(lines: &mut Lines, spots: impl DoubleEndedIterator<Item = &'a Spot>) {
    let mut is_hidden = false;
    for spot in spots.rev() {
        let typed = &spot.item.markdown[spot.value.clone()];
        let is_value = !typed.is_empty() && !is_placeholder(typed);
        match is_hidden && is_value {
            true => lines.delete_item(&remarks::keeping(&spot.item, [typed])),
            false => delete_field(lines, spot),
        }
        is_hidden |= is_value;
    }
}

fn entry(lines: &mut Lines, place: &EntryLayout, old: &Entry, new: &Entry) {
    let spot_of = |field| place.fields.iter().find(|spot| spot.field == field);
    // A URL that was typed as a field stays one.
    let url_is_a_field = new.id.is_some() || spot_of(Field::Url).is_some();
    head(lines, place, old, new, url_is_a_field);

    for field in Field::OF_ENTRY {
        let insert = |lines: &mut Lines| {
            let (before, prefix) =
                gap_for(field, &Field::OF_ENTRY, &place.fields).unwrap_or_else(|| {
                    (place.head.lines.end, write::nested_prefix(&place.head.prefix))
                });
            lines.insert(before, write::field_lines(new, field, &prefix));
        };
        if let (Some(was), Some(is)) = (write::list_of(old, field), write::list_of(new, field)) {
            let labels: Vec<&Spot> =
                place.fields.iter().filter(|spot| spot.field == field).collect();
            let typed =
                if field == Field::Forbidden { &place.forbidden } else { &place.pre_authorized };
            match labels[..] {
                _ if same_actions(&was, &is) => {}
                [] => insert(lines),
                _ => list::apply(
                    lines,
                    &labels,
                    typed,
                    remit_model::platform(new.platform.as_deref()),
                    &is,
                ),
            }
            continue;
        }
        let (was, is) = match field {
            Field::Url => (
                spot_of(field).and(old.url.as_deref()).map(code),
                new.url.as_deref().filter(|_| url_is_a_field).map(code),
            ),
            _ => (write::entry_value(old, field), write::entry_value(new, field)),
        };
        match (spot_of(field), is) {
            (_, is) if is == was => {}
            (Some(spot), Some(value)) => set_value(lines, spot, &value),
            (Some(spot), None) => delete_field(lines, spot),
            (None, _) => insert(lines),
        }
    }
}

fn head(lines: &mut Lines, place: &EntryLayout, old: &Entry, new: &Entry, url_is_a_field: bool) {
    let markdown = &place.head.markdown;
    let is_bold = place.name.start > 0;
    let mut name = if old.name == new.name {
        markdown[place.name.clone()].to_owned()
    } else if is_bold {
        write::bare_name(&new.name)
    } else {
        write::name(&new.name, !matches!(place.head.kind, Kind::Heading(_)))
    };
    let had_url_field = place.fields.iter().any(|spot| spot.field == Field::Url);
    let was = old.id.as_ref().or(old.url.as_ref().filter(|_| !had_url_field));
    let is = new.id.as_ref().or(new.url.as_ref().filter(|_| !url_is_a_field));
    let (at, bracketed) = match (place.bracketed.clone(), is) {
        _ if was == is => (markdown.len()..markdown.len(), String::new()),
        (Some(at), is) => (at, is.map(|it| id(it)).unwrap_or_default()),
        (None, is) => {
            let end = place.after_name;
            (end..end, is.map(|it| format!(" ({})", id(it))).unwrap_or_default())
        }
    };
    let (before, between) = (&markdown[..place.name.start], &markdown[place.name.end..at.start]);
    let line = [before, &name, between, &bracketed, &markdown[at.end..]].concat();
    if line != *markdown && write::reads_as_field(&line, place.takes_any_name) {
        name = write::with_first_letter_encoded(&name);
    }
    lines.rewrite(&place.head, &[(place.name.clone(), &name), (at, &bracketed)]);
}

fn set_value(lines: &mut Lines, spot: &Spot, value: &str) {
    let item = remarks::keeping(&spot.item, remarks::lost_with(spot, Some(value)));
    replace_value(lines, &item, spot.value.clone(), value);
}

fn delete_field(lines: &mut Lines, spot: &Spot) {
    lines.delete_item(&remarks::keeping(&spot.item, remarks::lost_with(spot, None)));
}

fn replace_value(lines: &mut Lines, item: &Item, at: Range<usize>, value: &str) {
    let space = if item.markdown[..at.start].ends_with(' ') || !at.is_empty() { "" } else { " " };
    lines.rewrite(item, &[(at, &format!("{space}{value}"))]);
}

/// Where a missing field goes among those that are there, and the prefix of its neighbour.
fn gap_for(field: Field, order: &[Field], spots: &[Spot]) -> Option<(usize, String)> {
    let is_line = |spot: &&Spot| !matches!(spot.item.kind, Kind::Heading(_));
    let mut earlier = order.iter().take_while(|&&other| other != field).collect::<Vec<_>>();
    earlier.reverse();
    let above = earlier
        .iter()
        .find_map(|&&other| spots.iter().filter(is_line).rfind(|spot| spot.field == other));
    let (before, neighbour) = match above {
        Some(spot) => (spot.lines.end, spot),
        None => spots.iter().find(is_line).map(|spot| (spot.lines.start, spot))?,
    };
    Some((before, neighbour.item.prefix.clone()))
}

/// New entries look like the last one that is there.
fn append<'a>(lines: &mut Lines, layout: &Layout, entries: impl Iterator<Item = &'a Entry>) {
    let last = layout.entries.last();
    let head_prefix = last.map_or("- ", |last| &last.head.prefix);
    let bullets = last.into_iter().flat_map(|last| &last.fields).map(|spot| &spot.item);
    let field_prefix = (bullets.filter(|item| item.kind == Kind::Bullet))
        .map(|item| item.prefix.clone())
        .next()
        .unwrap_or_else(|| write::nested_prefix(head_prefix));
    let mut new = Vec::new();
    for entry in entries {
        new.push(String::new());
        new.extend(write::entry_lines(entry, head_prefix, &field_prefix));
    }
    match layout.after_entries {
        _ if new.is_empty() => {}
        Some(after) => lines.insert(after, new),
        None => section(lines, layout.summary_heading, ENVIRONMENTS_HEADING, new),
    }
}

/// A new section before this line, or at the end.
fn section(lines: &mut Lines, before: Option<usize>, heading: &str, mut body: Vec<String>) {
    body.insert(0, heading.to_owned());
    body.insert(if before.is_some() { body.len() } else { 0 }, String::new());
    lines.insert(before.unwrap_or(lines.count()), body);
}
