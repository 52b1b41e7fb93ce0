//! The file's lines as a reader takes them in: with those in fences, and a paragraph as one.

use std::borrow::Cow;

use crate::item::{Item, ItemKind, is_note, kind_of};
use crate::read::outline::Outline;
use crate::{Field, inline};

/// In bytes.
const LONGEST_TITLE: usize = 300;

/// A title is read again for each line or cell under it, so a long one is cut. The added words
/// leave it unclear as a restriction.
pub(super) fn abridged(title: &str) -> Cow<'_, str> {
    if title.len() <= LONGEST_TITLE {
        return title.into();
    }
    format!("{} (and more)", &title[..title.ceil_char_boundary(LONGEST_TITLE)]).into()
}

/// An item, or a paragraph that starts with it.
pub(super) struct Passage<'a> {
    pub item: &'a Item,
    pub kind: ItemKind,
    /// Without the marks of a quotation.
    pub markdown: String,
    pub is_fenced: bool,
    /// In a fence that was meant to hold it.
    pub is_code: bool,
}

impl Passage<'_> {
    pub(super) fn is_under(&self, parent: &Self) -> bool {
        let (own, theirs) = (self.item.indent, parent.item.indent);
        if self.is_fenced != parent.is_fenced {
            let holds_fence = matches!(parent.kind, ItemKind::Heading(_)) || parent.leads_in();
            return self.is_fenced && (holds_fence || own > theirs);
        }
        match (parent.kind, self.kind) {
            (ItemKind::Heading(above), ItemKind::Heading(level)) => level > above,
            (ItemKind::Heading(_), _) => true,
            (_, ItemKind::Heading(_)) => false,
            (ItemKind::Text, ItemKind::Bullet) => own >= theirs,
            (ItemKind::Text, ItemKind::Text) if parent.leads_in() && self.item.is_table_row() => {
                true
            }
            _ => own > theirs,
        }
    }

    pub(super) fn leads_in(&self) -> bool {
        inline::ends_with_colon(&self.markdown)
    }
}

/// `stands_alone` says which items are never a part of a paragraph.
pub(super) fn of(outline: &Outline, stands_alone: impl Fn(&Item) -> bool) -> Vec<Passage<'_>> {
    let mut items: Vec<(&Item, bool)> = outline.items.iter().map(|item| (item, false)).collect();
    items.extend(outline.fenced.iter().map(|item| (item, true)));
    items.sort_by_key(|(item, _)| item.line);

    let mut lines: Vec<Passage> = Vec::new();
    // The index of the line that would go on with the last paragraph.
    let mut open_at = None;
    for (item, is_fenced) in items {
        let (kind, markdown) = match item.markdown.strip_prefix('>') {
            Some(quoted) if item.kind == ItemKind::Text => {
                let (kind, markdown) = kind_of(quoted.trim_start_matches(['>', ' ']));
                (if kind == ItemKind::Bullet { kind } else { ItemKind::Text }, markdown)
            }
            _ => (item.kind, item.markdown.as_str()),
        };
        let is_code = is_fenced && outline.unclosed.is_none_or(|line| item.line < line);
        let is_prose =
            kind == ItemKind::Text && !is_code && !item.is_table_row() && !stands_alone(item);
        let goes_on = is_prose
            && lines.last().is_some_and(|last| last.is_fenced == is_fenced)
            && open_at == Some(item.lines.start)
            && !is_note(markdown)
            && !markdown.starts_with("**")
            && Field::starting(markdown).is_none();
        open_at = (is_prose && !markdown.is_empty()).then_some(item.lines.end);
        let markdown = markdown.to_owned();
        match lines.last_mut().filter(|_| goes_on) {
            Some(paragraph) => paragraph.markdown.extend([" ", &markdown]),
            None => lines.push(Passage { item, kind, markdown, is_fenced, is_code }),
        }
    }
    lines
}
