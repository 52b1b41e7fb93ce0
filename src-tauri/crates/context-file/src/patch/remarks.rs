//! Keeping a person's words when the value that they stood with goes. They become a comment on
//! the same line, which changes nothing of what is read.

use crate::inline::text_of;
use crate::layout::Spot;
use crate::outline::Item;
use crate::{Field, inline};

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
pub(super) fn lost_with<'a>(spot: &'a Spot, new: Option<&str>) -> Option<&'a str> {
    let typed = &spot.item.markdown[spot.value.clone()];
    let text = text_of(typed);
    let is_lost = match spot.field {
        Field::Url => {
            let remark = spot.item.markdown[spot.value.end..].trim_matches(['*', '_', ' ']);
            return Some(remark).filter(|remark| new.is_none() && !remark.is_empty());
        }
        _ if has_link(typed) => true,
        _ if inline::is_placeholder(typed) => {
            !typed.trim_end_matches(['*', '_', '`']).ends_with('>')
        }
        Field::LastReviewed => !text.is_empty(),
        Field::Stage => text.contains(' '),
        Field::Access => {
            let in_remits_words = crate::access::read(&text).map(|reach| reach.describe());
            text.contains(' ') && in_remits_words != Some(text.to_lowercase())
        }
        Field::Role if spot.item.lines.len() == 1 => false,
        Field::EngagementName | Field::Owner => false,
        _ => {
            let remark =
                [" (", ", ", " - ", " – ", " — "].iter().filter_map(|it| text.find(it)).min();
            let wrapped = text.rfind(' ').filter(|_| spot.item.lines.len() > 1);
            remark
                .or(wrapped)
                .is_some_and(|at| !text_of(new.unwrap_or_default()).contains(&text[at..]))
        }
    };
    is_lost.then_some(typed)
}
