//! The file as headings and indented items.
//!
//! People indent by eye, and strict Markdown would read their four-space bullet as code or their
//! unbulleted `Role:` line as part of the paragraph above. So blocks are found line by line, and
//! only the text within a line goes to the Markdown parser.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::inline::range_in;
use super::{Field, pattern};
use crate::{Error, Result};

static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(#{1,6})\s*(.*?)(?:\s+#+)?$"));
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+•]|\d{1,9}[.)])(?:\s+|$)"));
/// A code span comes first, so that a comment inside one is none.
static CODE_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`]*`|\s*<!--.*?(?:-->|$)"));
static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:-{3,}|={3,}|\*{3,})$"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Heading(usize),
    Bullet,
    Text,
}

#[derive(Debug, Clone)]
pub(super) struct Item {
    /// Counted from 1.
    pub line: usize,
    /// Indices of its first line and any wrapped ones.
    pub lines: Range<usize>,
    pub kind: Kind,
    pub indent: usize,
    /// Without its marker, and with any wrapped lines joined on.
    pub markdown: String,
    /// The indentation and marker, as typed.
    pub prefix: String,
    /// The comments that were taken out of `markdown`.
    pub comments: String,
}

/// Code fences and comments hold no policy, so they are left out.
pub(super) fn items(text: &str) -> Result<Vec<Item>> {
    let mut items: Vec<Item> = Vec::new();
    let mut skip_until: Option<&str> = None;
    let mut follows_item = false;
    for (index, raw) in text.lines().enumerate() {
        let line = raw.trim();
        if ["<<<<<<<", ">>>>>>>"].iter().any(|marker| raw.split(' ').next() == Some(marker)) {
            return Err(Error::bad_input(format!(
                "Line {} is a conflict marker left by git.",
                index + 1
            ))
            .hint("Settle the merge conflict in a text editor, then open the folder again."));
        }
        let may_continue = std::mem::take(&mut follows_item);
        if let Some(end) = skip_until {
            skip_until = (!line.contains(end)).then_some(end);
            continue;
        }
        if let Some((start, end)) = [("```", "```"), ("~~~", "~~~"), ("<!--", "-->")]
            .into_iter()
            .find(|(start, _)| line.starts_with(start))
        {
            skip_until = (!line.trim_start_matches(start).contains(end)).then_some(end);
            continue;
        }
        let (line, comments) = without_comments(line);
        let line = line.trim_end();
        skip_until = (!comments.is_empty() && !comments.ends_with("-->")).then_some("-->");
        if line.is_empty() {
            continue;
        }

        let previous = items.last_mut().filter(|_| may_continue);
        if is_rule(line) {
            if let Some(underlined) = previous
                .filter(|item| item.kind == Kind::Text && Field::starting(&item.markdown).is_none())
            {
                underlined.kind = Kind::Heading(if line.starts_with('=') { 1 } else { 2 });
            }
            continue;
        }
        let (kind, markdown) = kind_of(line);
        follows_item = !matches!(kind, Kind::Heading(_));
        let indent = indent_of(raw);
        let starts_afresh = |previous: &Item| {
            Field::starting(line).is_some()
                || line.starts_with('|')
                || (line.starts_with("**") && indent <= previous.indent)
        };
        match previous {
            Some(wrapped)
                if kind == Kind::Text
                    && (wrapped.kind == Kind::Bullet || indent > wrapped.indent)
                    && !starts_afresh(wrapped) =>
            {
                wrapped.markdown.push(' ');
                wrapped.markdown.push_str(line);
                wrapped.comments.push_str(&comments);
                wrapped.lines.end = index + 1;
            }
            _ => {
                let blanks = &raw[..raw.len() - raw.trim_start().len()];
                let marker = &line[..range_in(line, markdown).start];
                items.push(Item {
                    line: index + 1,
                    lines: index..index + 1,
                    kind,
                    indent,
                    markdown: markdown.to_owned(),
                    prefix: format!("{blanks}{marker}"),
                    comments,
                });
            }
        }
    }
    Ok(items)
}

fn without_comments(line: &str) -> (Cow<'_, str>, String) {
    let mut comments = String::new();
    if !line.contains("<!--") {
        return (line.into(), comments);
    }
    let kept = CODE_OR_COMMENT.replace_all(line, |found: &regex::Captures| {
        if found[0].starts_with('`') {
            return found[0].to_owned();
        }
        comments.push_str(&found[0]);
        String::new()
    });
    (kept, comments)
}

pub(super) fn is_rule(line: &str) -> bool {
    RULE.is_match(line.trim())
}

pub(super) fn kind_of(line: &str) -> (Kind, &str) {
    if let Some(heading) = HEADING.captures(line) {
        let (_, [hashes, title]) = heading.extract();
        return (Kind::Heading(hashes.len()), title);
    }
    match BULLET.find(line) {
        Some(marker) => (Kind::Bullet, &line[marker.end()..]),
        None => (Kind::Text, line),
    }
}

pub(super) fn indent_of(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, c| if c == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

/// The items nested under `parent`, which `following` comes after.
pub(super) fn children<'a>(parent: &Item, following: &'a [Item]) -> &'a [Item] {
    let is_nested = |item: &&Item| match (parent.kind, item.kind) {
        (_, Kind::Heading(_)) => false,
        (Kind::Heading(_), kind) => kind == Kind::Bullet,
        (Kind::Text, Kind::Bullet) => item.indent >= parent.indent,
        _ => item.indent > parent.indent,
    };
    &following[..following.iter().take_while(is_nested).count()]
}
