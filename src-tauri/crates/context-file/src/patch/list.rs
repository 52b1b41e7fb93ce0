//! Changing a list of actions. An action that stays keeps the words and markup it was typed in.

use remit_model::wording::marks;
use remit_model::{Action, Platform, common};

use super::Lines;
use super::remarks::{has_link, keeping};
use crate::inline::{escape, escape_item, split_list};
use crate::layout::Spot;
use crate::lists::{action_of, forbids_none, is_none};
use crate::outline::Kind;
use crate::typed_list::{Source, Standing, Typed, TypedList};
use crate::write::{fits_on_one_line, nested_prefix, words_for};

/// After a `same as`, this makes it name no environment.
const NOT_IN_EFFECT: &str = " (not in effect)";

/// `labels` are the list's labelled lines, of which there is at least one.
pub(super) fn apply(
    lines: &mut Lines,
    labels: &[&Spot],
    typed: &TypedList,
    platform: &Platform,
    target: &[Action],
) {
    // For each action of the target, where it stands already.
    let mut sources: Vec<Option<&Typed>> = vec![None; target.len()];
    let (mut staying, mut remarks): (Vec<&Typed>, Vec<&Typed>) = Default::default();
    for item in &typed.items {
        let action = action_of(item, platform, labels[0].field);
        match target.iter().position(|wanted| Some(wanted) == action.as_ref()) {
            Some(at) if sources[at].is_none() => sources[at] = Some(item),
            // It authorizes nothing, so the window does not show it and nobody asked for it to go.
            _ if action.is_none() && item.standing != Standing::Clear => {}
            _ => {
                // With a mark added or taken off, its words stay.
                let is_remarked = action
                    .as_ref()
                    .is_some_and(|old| target.iter().any(|new| unmarked(new) == unmarked(old)));
                remove(lines, item, action.as_ref(), is_remarked, &mut remarks);
                continue;
            }
        }
        if let (Standing::Awoken, Source::Nested(own)) = (item.standing, &item.source) {
            lines.rewrite(&own[0], &[(0..own[0].markdown.len(), &markdown_of(item))]);
        }
        staying.push(item);
    }
    // A struck-out run must stay in one piece, so then the order is the file's.
    let in_target_order = staying.len() == sources.iter().flatten().count();
    let new = || target.iter().zip(&sources).filter(|(_, it)| it.is_none()).map(|(it, _)| it);
    let order: Vec<Result<&Typed, &Action>> = if in_target_order {
        sources.iter().zip(target).map(|(source, action)| source.ok_or(action)).collect()
    } else {
        staying.iter().copied().map(Ok).chain(new().map(Err)).collect()
    };
    let on_the_line = |label: &Spot, with_new: bool| -> Vec<String> {
        let markdown = |place: &Result<&Typed, &Action>| match place {
            Ok(item) => is_on(item, label).then(|| markdown_of(item)),
            Err(action) => with_new.then(|| escape(&words_for(action))),
        };
        order.iter().filter_map(markdown).collect()
    };

    let (last, earlier) = labels.split_last().expect("at least one label");
    for label in earlier {
        set_line(lines, label, &on_the_line(label, false), &remarks);
    }
    let nested_like = typed.items.iter().find_map(|item| match &item.source {
        Source::Nested(own) if own[0].kind == Kind::Bullet => Some(own[0].prefix.clone()),
        _ => None,
    });
    let takes_a_value = (last.item.markdown.contains(':') || !last.value.is_empty())
        && !matches!(last.item.kind, Kind::Heading(_));
    let all = on_the_line(last, true);
    if order.is_empty() && takes_a_value {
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
        for place in order {
            match place.map(|item| &item.source) {
                Ok(Source::Nested(own)) => after = own[own.len() - 1].lines.end,
                Ok(Source::OnTheLine(_)) => {}
                Err(action) => {
                    lines.insert(after, [format!("{prefix}{}", escape_item(&words_for(action)))])
                }
            }
        }
    }
}

fn unmarked(action: &Action) -> &str {
    marks::settled(&action.label).unwrap_or(marks::exceptions(&action.label).0)
}

fn is_on(item: &Typed, label: &Spot) -> bool {
    matches!(item.source, Source::OnTheLine(line) if line == label.item.line)
}

fn markdown_of(item: &Typed) -> String {
    let mark = if item.standing == Standing::Awoken { NOT_IN_EFFECT } else { "" };
    format!("{}{mark}", item.markdown)
}

/// An item on a label's line that leaves words behind is added to `remarks`.
fn remove<'a>(
    lines: &mut Lines,
    item: &'a Typed,
    action: Option<&Action>,
    keeps_its_words: bool,
    remarks: &mut Vec<&'a Typed>,
) {
    let has_remark = match action {
        _ if keeps_its_words => false,
        Some(action) => action.is(&common::ANY_WRITE) && action.label.split(' ').nth(2).is_some(),
        None => (is_none(&item.text) || forbids_none(&item.text)) && item.markdown.contains(' '),
    };
    match &item.source {
        Source::OnTheLine(_) => {
            remarks.extend((has_remark || has_link(&item.markdown)).then_some(item))
        }
        Source::Nested(own) => {
            for (depth, line) in own.iter().enumerate() {
                // Without an action to show it, a deeper bullet was never in the window.
                let is_kept = has_remark
                    || has_link(&line.markdown)
                    || !line.comments.is_empty()
                    || (depth > 0 && action.is_none());
                lines.delete_item(&keeping(line, is_kept.then_some(line.markdown.as_str())));
            }
        }
    }
}

fn set_line(lines: &mut Lines, label: &Spot, items: &[String], remarks: &[&Typed]) {
    let typed = &label.item.markdown[label.value.clone()];
    if split_list(typed) != items {
        let separator = if typed.contains(';') && !typed.contains(',') { "; " } else { ", " };
        let remarks = remarks.iter().filter(|item| is_on(item, label));
        let item = keeping(&label.item, remarks.map(|item| item.markdown.as_str()));
        super::replace_value(lines, &item, label.value.clone(), &items.join(separator));
    }
}
