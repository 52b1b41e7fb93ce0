//! Changing a list of actions. An action that stays keeps the words and markup it was typed in.

use remit_model::wording::marks;
use remit_model::{Action, Platform, common};

use super::line_edits::LineEdits;
use super::remarks::{has_link, keeping, replace_value};
use crate::Field;
use crate::inline::{escape, escape_item, split_list};
use crate::item::ItemKind;
use crate::list_words::{forbids_none, is_none, words_for};
use crate::read::layout::FieldLayout;
use crate::read::typed_list::{ItemStatus, ListItem, TypedList};
use crate::write::entry::{fits_on_one_line, nested_prefix};

/// After a `same as`, this makes it name no environment.
const NOT_IN_EFFECT: &str = " (not in effect)";

/// An item of the list as it will be.
enum Planned<'a> {
    Kept(&'a ListItem),
    New(&'a Action),
}

/// `labels` are the list's labelled lines, of which there is at least one. New actions join the
/// last: on its line if they read back from there, and otherwise as bullets under it.
pub(super) fn apply(
    lines: &mut LineEdits,
    labels: &[&FieldLayout],
    typed: &TypedList,
    platform: &Platform,
    wanted: &[Action],
) {
    // For each action that is wanted, where it stands already.
    let mut sources: Vec<Option<&ListItem>> = vec![None; wanted.len()];
    let (mut staying, mut remarks): (Vec<&ListItem>, Vec<&ListItem>) = Default::default();
    for item in &typed.items {
        let action = item.action(platform, labels[0].field);
        match wanted.iter().position(|wanted| Some(wanted) == action.as_ref()) {
            Some(at) if sources[at].is_none() => sources[at] = Some(item),
            // It authorizes nothing, so the window does not show it and nobody asked for it to go.
            _ if action.is_none() && item.status != ItemStatus::Plain => {}
            _ => {
                let has_remark = has_remark(item, action.as_ref(), wanted);
                remove_bullets(lines, item, has_remark, action.is_some());
                if has_remark || has_link(&item.markdown) {
                    remarks.push(item);
                }
                continue;
            }
        }
        if let (ItemStatus::NewlyResolved, Some(own)) = (item.status, item.bullets.first()) {
            lines.rewrite(own, &[(0..own.markdown.len(), &markdown_of(item))]);
        }
        staying.push(item);
    }
    // A struck-out run must stay in one piece, so then the order is the file's.
    let in_wanted_order = staying.len() == sources.iter().flatten().count();
    let new = || wanted.iter().zip(&sources).filter(|(_, it)| it.is_none()).map(|(it, _)| it);
    let order: Vec<Planned> = if in_wanted_order {
        let planned = sources.iter().zip(wanted);
        planned.map(|(source, action)| source.map_or(Planned::New(action), Planned::Kept)).collect()
    } else {
        staying.iter().copied().map(Planned::Kept).chain(new().map(Planned::New)).collect()
    };
    let on_the_line = |label: &FieldLayout, with_new: bool| -> Vec<String> {
        let markdown = |planned: &Planned| match planned {
            Planned::Kept(item) => (item.line == label.item.line).then(|| markdown_of(item)),
            Planned::New(action) => with_new.then(|| escape(&words_for(action))),
        };
        order.iter().filter_map(markdown).collect()
    };

    let (last, earlier) = labels.split_last().expect("at least one label");
    for label in earlier {
        set_line(lines, label, &on_the_line(label, false), &remarks);
    }
    let mut nested = typed.items.iter().filter_map(|item| item.bullets.first());
    let nested_like = nested.find(|it| it.kind == ItemKind::Bullet).map(|it| it.prefix.clone());
    let takes_a_value =
        (last.item.markdown.contains(':') || !last.value.is_empty()) && !last.item.is_heading();
    let all = on_the_line(last, true);
    if order.is_empty() && last.field == Field::Never {
        // Unlike the other two, this list is written only where it has items.
        let remarks = remarks.iter().filter(|item| item.line == last.item.line);
        lines.delete_item(&keeping(&last.item, remarks.map(|item| item.markdown.as_str())));
    } else if order.is_empty() && takes_a_value {
        set_line(lines, last, &["none".to_owned()], &remarks);
    } else if takes_a_value
        && nested_like.is_none()
        && !new().any(|action| action.label.contains(','))
        && fits_on_one_line(&all)
    {
        set_line(lines, last, &all, &remarks);
    } else {
        set_line(lines, last, &on_the_line(last, false), &remarks);
        let prefix = nested_like.unwrap_or_else(|| nested_prefix(&last.item.prefix));
        let mut after = last.item.lines.end;
        for planned in order {
            match planned {
                Planned::Kept(item) => after = item.bullets.last().map_or(after, |it| it.lines.end),
                Planned::New(action) => {
                    lines.insert(after, [format!("{prefix}{}", escape_item(&words_for(action)))])
                }
            }
        }
    }
}

fn unmarked(action: &Action) -> &str {
    marks::settled(&action.label).unwrap_or(marks::exceptions(&action.label).0)
}

fn markdown_of(item: &ListItem) -> String {
    let mark = if item.status == ItemStatus::NewlyResolved { NOT_IN_EFFECT } else { "" };
    format!("{}{mark}", item.markdown)
}

/// Whether an item that goes has words of a person's, which would be lost with it.
fn has_remark(item: &ListItem, action: Option<&Action>, wanted: &[Action]) -> bool {
    match action {
        // With a mark added or taken off, its words stay.
        Some(old) if wanted.iter().any(|new| unmarked(new) == unmarked(old)) => false,
        Some(old) => old.is(&common::ANY_WRITE) && old.label.split(' ').nth(2).is_some(),
        None => (is_none(&item.text) || forbids_none(&item.text)) && item.markdown.contains(' '),
    }
}

fn remove_bullets(lines: &mut LineEdits, item: &ListItem, has_remark: bool, is_action: bool) {
    for (depth, line) in item.bullets.iter().enumerate() {
        // Without an action to show it, a deeper bullet was never in the window.
        let was_hidden = !line.comments.is_empty() || (depth > 0 && !is_action);
        let is_kept = has_remark || was_hidden || has_link(&line.markdown);
        lines.delete_item(&keeping(line, is_kept.then_some(line.markdown.as_str())));
    }
}

fn set_line(lines: &mut LineEdits, label: &FieldLayout, items: &[String], remarks: &[&ListItem]) {
    let typed = label.typed_value();
    if split_list(typed) != items {
        let separator = if typed.contains(';') && !typed.contains(',') { "; " } else { ", " };
        let remarks = remarks.iter().filter(|item| item.line == label.item.line);
        let item = keeping(&label.item, remarks.map(|item| item.markdown.as_str()));
        replace_value(lines, &item, label.value.clone(), &items.join(separator));
    }
}
