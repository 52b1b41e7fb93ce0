//! Changing a field's value without losing a person's words. What stood with the old value becomes
//! a comment on the same line, which changes nothing of what is read.

use std::ops::Range;

use super::line_edits::LineEdits;
use crate::Field;
use crate::inline::{self, text_of};
use crate::item::Item;
use crate::read::access;
use crate::read::layout::FieldLayout;

pub(super) fn set_value(lines: &mut LineEdits, labelled: &FieldLayout, value: &str) {
    let item = keeping(&labelled.item, lost_with(labelled, Some(value)));
    replace_value(lines, &item, labelled.value.clone(), value);
}

pub(super) fn delete_field(lines: &mut LineEdits, labelled: &FieldLayout) {
    lines.delete_item(&keeping(&labelled.item, lost_with(labelled, None)));
}

pub(super) fn replace_value(lines: &mut LineEdits, item: &Item, at: Range<usize>, value: &str) {
    let space = if item.markdown[..at.start].ends_with(' ') || !at.is_empty() { "" } else { " " };
    lines.rewrite(item, &[(at, &format!("{space}{value}"))]);
}

/// The item, with a comment for each of these pieces of Markdown.
pub(super) fn keeping<'a>(item: &Item, words: impl IntoIterator<Item = &'a str>) -> Item {
    let comment = |words: &str| format!(" <!-- was: {} -->", words.replace("-->", "--&gt;"));
    let new: String =
        words.into_iter().map(comment).filter(|it| !item.comments.contains(it)).collect();
    Item { comments: new + &item.comments, ..item.clone() }
}

/// The window shows a link's text and never its address.
pub(super) fn has_link(markdown: &str) -> bool {
    markdown.match_indices("](").any(|(at, _)| !markdown[..at].ends_with('\\'))
}

/// What of a field's value must be kept when it becomes `new`, or goes. What the window shows in
/// an input is the user's to delete there: it may be a secret.
fn lost_with<'a>(labelled: &'a FieldLayout, new: Option<&str>) -> Option<&'a str> {
    let typed = labelled.typed_value();
    let text = text_of(typed);
    let is_lost = match labelled.field {
        Field::Url => {
            let remark = labelled.item.markdown[labelled.value.end..].trim_matches(['*', '_', ' ']);
            return Some(remark).filter(|remark| new.is_none() && !remark.is_empty());
        }
        _ if has_link(typed) => true,
        _ if inline::is_placeholder(typed) => {
            !typed.trim_end_matches(['*', '_', '`']).ends_with('>')
        }
        Field::LastReviewed => !text.is_empty(),
        Field::Stage => text.contains(' '),
        Field::Access => {
            let in_remits_words = access::read(&text).map(|reach| reach.describe());
            text.contains(' ') && in_remits_words != Some(text.to_lowercase())
        }
        Field::Role if labelled.item.lines.len() == 1 => false,
        Field::EngagementName | Field::Owner => false,
        _ => {
            // From its first remark on, or its last word if that was wrapped onto another line.
            let remark =
                [" (", ", ", " - ", " – ", " — "].iter().filter_map(|it| text.find(it)).min();
            let wrapped = text.rfind(' ').filter(|_| labelled.item.lines.len() > 1);
            remark
                .or(wrapped)
                .is_some_and(|at| !text_of(new.unwrap_or_default()).contains(&text[at..]))
        }
    };
    is_lost.then_some(typed)
}
