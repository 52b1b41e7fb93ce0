//! The pieces that the file is made of: headings, bullets and lines of text.

use std::borrow::Cow;
use std::ops::Range;

use regex::regex;

use crate::inline::range_in;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Heading(usize),
    Bullet,
    Text,
}

/// One line, together with any lines that it was wrapped onto.
#[derive(Debug, Clone)]
pub(super) struct Item {
    /// The number of its first line, counted from 1.
    pub line: usize,
    /// The indices of all of its lines.
    pub lines: Range<usize>,
    pub kind: ItemKind,
    pub indent: usize,
    /// Without its marker, and with any wrapped lines joined on.
    pub markdown: String,
    /// The indentation and marker, as typed.
    pub prefix: String,
    /// The comments that were taken out of `markdown`.
    pub comments: String,
}

impl Item {
    pub(super) fn of_line(index: usize, raw: &str) -> Self {
        let (line, comments) = without_comments(raw.trim());
        let (kind, markdown) = kind_of(line.trim());
        let marker = &line[..range_in(&line, markdown).start];
        Self {
            line: index + 1,
            lines: index..index + 1,
            kind,
            indent: indent_of(raw),
            markdown: markdown.to_owned(),
            prefix: format!("{}{marker}", leading_blanks(raw)),
            comments,
        }
    }

    pub(super) fn is_heading(&self) -> bool {
        matches!(self.kind, ItemKind::Heading(_))
    }

    /// A row ends with its line, and needs no pipes at its ends.
    pub(super) fn is_table_row(&self) -> bool {
        self.kind == ItemKind::Text && self.lines.len() == 1 && self.markdown.contains('|')
    }

    /// The `|---|---|` under a table's header.
    pub(super) fn is_delimiter_row(&self) -> bool {
        let row = &self.markdown;
        row.contains('|') && row.contains('-') && row.chars().all(|c| "|-: ".contains(c))
    }
}

/// A code fence or a comment that has been opened.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Enclosure {
    /// With its character, and how many of them close it.
    Fence(char, usize),
    Comment,
}

impl Enclosure {
    /// The one that this trimmed line leaves open.
    pub(super) fn opened_by(line: &str) -> Option<Self> {
        let (kind, after_marker) = kind_of(line);
        let start = if kind == ItemKind::Bullet { after_marker } else { line };
        for mark in ['`', '~'] {
            let info = start.trim_start_matches(mark);
            let length = start.len() - info.len();
            if length >= 3 && !info.contains(mark) {
                return Some(Self::Fence(mark, length));
            }
        }
        let (_, comments) = without_comments(line);
        (!comments.is_empty() && !comments.ends_with("-->")).then_some(Self::Comment)
    }

    pub(super) fn is_closed_by(self, line: &str) -> bool {
        match self {
            Self::Fence(mark, length) => {
                line.trim().len() >= length && line.trim().chars().all(|c| c == mark)
            }
            Self::Comment => line.contains("-->"),
        }
    }
}

/// A quotation, or a few words and a colon: `Note: Bob granted this`.
pub(super) fn is_note(line: &str) -> bool {
    let is_labelled = line.split_once(':').is_some_and(|(label, rest)| {
        let label = label.trim_matches(['*', '_']);
        label.chars().all(|c| c.is_alphanumeric() || " -".contains(c))
            && label.split(' ').nth(3).is_none()
            && rest.trim_start_matches(['*', '_']).starts_with(' ')
    });
    is_labelled || line.starts_with('>')
}

fn without_comments(line: &str) -> (Cow<'_, str>, String) {
    let mut comments = String::new();
    if !line.contains("<!--") {
        return (line.into(), comments);
    }
    // A code span comes first, so that a comment inside one is none.
    let code_or_comment = regex!(r"`[^`]*`|\s*<!--.*?(?:-->|$)");
    let kept = code_or_comment.replace_all(line, |found: &regex::Captures| {
        if found[0].starts_with('`') {
            return found[0].to_owned();
        }
        comments.push_str(&found[0]);
        String::new()
    });
    (kept, comments)
}

/// A horizontal rule, or the underline of a heading.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && ['-', '=', '*'].iter().any(|&c| line.trim_start_matches(c).is_empty())
}

/// For a trimmed line. Also gives what follows the marker.
pub(super) fn kind_of(line: &str) -> (ItemKind, &str) {
    let level = (line.len() - line.trim_start_matches('#').len()).min(6);
    if level > 0 {
        let title = line[level..].trim_start();
        let unclosed = title.trim_end_matches('#');
        let is_closed = unclosed.ends_with(char::is_whitespace);
        return (ItemKind::Heading(level), if is_closed { unclosed.trim_end() } else { title });
    }
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match line.len() - unnumbered.len() {
        0 => line.strip_prefix(['-', '*', '+', '•']),
        1..=9 => unnumbered.strip_prefix(['.', ')']),
        _ => None,
    };
    match rest.filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)) {
        Some(rest) => (ItemKind::Bullet, rest.trim_start()),
        None => (ItemKind::Text, line),
    }
}

pub(super) fn indent_of(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, c| if c == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

/// The items nested under `parent`, which `following` comes after.
pub(super) fn children<'a>(parent: &Item, following: &'a [Item]) -> &'a [Item] {
    let is_nested = |item: &&Item| match (parent.kind, item.kind) {
        (_, ItemKind::Heading(_)) => false,
        (ItemKind::Heading(_), kind) => kind == ItemKind::Bullet,
        (ItemKind::Text, ItemKind::Bullet) => item.indent >= parent.indent,
        _ => item.indent > parent.indent,
    };
    &following[..following.iter().take_while(is_nested).count()]
}

/// A table row's cells. It needs no pipes at its ends.
pub(super) fn cells(row: &str) -> Vec<&str> {
    let mut is_escaped = false;
    let cells = row.strip_prefix('|').unwrap_or(row).split(|c| {
        let is_border = c == '|' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_border
    });
    cells.map(str::trim).collect()
}

pub(super) fn leading_blanks(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
