//! Changing a list of actions. An action that stays keeps the words and markup it was typed in.

use super::Lines;
use crate::context::Field;
use crate::context::inline::{escape, escape_item};
use crate::context::layout::Spot;
use crate::context::lists::{Source, TypedList};
use crate::context::outline::Kind;
use crate::context::write::{fits_on_one_line, nested_prefix, words_for};
use crate::posture::{Action, Platform};

/// `labels` are the list's labelled lines, of which there is at least one.
pub(super) fn apply(
    lines: &mut Lines,
    labels: &[&Spot],
    typed: &TypedList,
    platform: &Platform,
    target: &[Action],
) {
    let field: Field = labels[0].field;
    // For each action of the target, where it stands already.
    let mut sources: Vec<Option<&Source>> = vec![None; target.len()];
    for item in &typed.items {
        let action = item.action(platform, field);
        match (target.iter().position(|wanted| Some(wanted) == action.as_ref()), &item.source) {
            (Some(at), source) if sources[at].is_none() => sources[at] = Some(source),
            (_, Source::Nested { lines: own, .. }) => lines.delete(own.clone()),
            (_, Source::OnTheLine { .. }) => {}
        }
    }
    let on_the_line = |label: &Spot, with_new: bool| -> Vec<String> {
        let markdown = |(action, source): (&Action, &Option<&Source>)| match source {
            Some(Source::OnTheLine { line, markdown }) if *line == label.item.line => {
                Some(markdown.clone())
            }
            None if with_new => Some(escape(&words_for(action))),
            _ => None,
        };
        target.iter().zip(&sources).filter_map(markdown).collect()
    };

    let (last, earlier) = labels.split_last().expect("at least one label");
    for label in earlier {
        set_line(lines, label, &on_the_line(label, false));
    }
    let nested_like = typed.items.iter().find_map(|item| match &item.source {
        Source::Nested { prefix, .. } => Some(prefix.clone()),
        Source::OnTheLine { .. } => None,
    });
    let new = || target.iter().zip(&sources).filter(|(_, source)| source.is_none());
    let takes_a_value =
        last.item.markdown.contains(':') && !matches!(last.item.kind, Kind::Heading(_));
    let all = on_the_line(last, true);
    if target.is_empty() && takes_a_value {
        set_line(lines, last, &["none".to_owned()]);
    } else if takes_a_value
        && nested_like.is_none()
        && !new().any(|(action, _)| action.label.contains(','))
        && fits_on_one_line(&all)
    {
        set_line(lines, last, &all);
    } else {
        set_line(lines, last, &on_the_line(last, false));
        let prefix = nested_like.unwrap_or_else(|| nested_prefix(&last.item.prefix));
        let mut after = last.item.lines.end;
        for (action, source) in target.iter().zip(&sources) {
            match source {
                Some(Source::Nested { lines: own, .. }) => after = own.end,
                Some(Source::OnTheLine { .. }) => {}
                None => {
                    lines.insert(after, [format!("{prefix}{}", escape_item(&words_for(action)))])
                }
            }
        }
    }
}

fn set_line(lines: &mut Lines, label: &Spot, items: &[String]) {
    let typed = &label.item.markdown[label.value.clone()];
    if crate::context::inline::split_list(typed) != items {
        let separator = if typed.contains(';') && !typed.contains(',') { "; " } else { ", " };
        super::set_value(lines, label, &items.join(separator));
    }
}
