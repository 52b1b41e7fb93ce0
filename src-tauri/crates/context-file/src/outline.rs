//! The file as headings and indented items.
//!
//! People indent by eye, and strict Markdown would read their four-space bullet as code or their
//! unbulleted `Role:` line as part of the paragraph above. So blocks are found line by line, and
//! only the text within a line goes to the Markdown parser.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use remit_model::wording::cues::Cues;
use remit_model::{Error, Result};

use super::inline::range_in;
use super::lists::takes_back;
use super::summary::is_delimiter_row;
use super::{Field, pattern};

/// A code span comes first, so that a comment inside one is none.
static CODE_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`]*`|\s*<!--.*?(?:-->|$)"));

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

impl Item {
    /// A row ends with its line, and needs no pipes at its ends.
    pub(super) fn is_table_row(&self) -> bool {
        self.kind == Kind::Text && self.lines.len() == 1 && self.markdown.contains('|')
    }
}

/// A code fence or a comment that has been opened.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Open {
    /// With its character, and how many of them close it.
    Fence(char, usize),
    Comment,
}

impl Open {
    /// The one that this trimmed line leaves open.
    pub(super) fn by(line: &str) -> Option<Self> {
        let (kind, after_marker) = kind_of(line);
        let start = if kind == Kind::Bullet { after_marker } else { line };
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

#[derive(Default)]
pub(super) struct Outline {
    pub items: Vec<Item>,
    /// The lines of code fences, and of a comment that lacks its end. They can only restrict.
    pub fenced: Vec<Item>,
    pub warnings: Vec<String>,
    /// The line of the first fence or comment that is not closed.
    pub unclosed: Option<usize>,
}

impl Outline {
    fn warn_of(&mut self, open: Open, line: usize) {
        let what = if open == Open::Comment { "comment" } else { "code fence" };
        self.unclosed.get_or_insert(line);
        self.warnings.push(format!(
            "Line {line}: this {what} is not closed, so nothing in it is pre-authorized. What it forbids still counts."
        ));
    }

    fn push_fenced(&mut self, index: usize, raw: &str) {
        let (line, _) = without_comments(raw.trim());
        let (kind, markdown) = kind_of(line.trim());
        if !markdown.is_empty() {
            self.fenced.push(Item {
                line: index + 1,
                lines: index..index + 1,
                kind,
                indent: indent_of(raw),
                markdown: markdown.to_owned(),
                prefix: String::new(),
                comments: String::new(),
            });
        }
    }
}

pub(super) fn of(text: &str) -> Result<Outline> {
    let mut outline = Outline::default();
    let mut items: Vec<Item> = Vec::new();
    // With the line that opened it, and how many fenced lines there were then.
    let mut open: Option<(Open, usize, usize)> = None;
    let mut follows_item = false;
    let mut only_blanks_since_item = false;
    // A table has begun since the last heading.
    let mut is_below_delimiter = false;
    for (index, raw) in text.lines().enumerate() {
        let line = raw.trim();
        if ["<<<<<<<", ">>>>>>>"]
            .iter()
            .any(|marker| raw.starts_with(marker) && raw.split(' ').next() == Some(marker))
        {
            return Err(Error::bad_input(format!(
                "Line {} is a conflict marker left by git.",
                index + 1
            ))
            .hint("Settle the merge conflict in a text editor, then open the folder again."));
        }
        let may_continue = std::mem::take(&mut follows_item);
        if let Some((what, opened_at, fenced_before)) = open {
            let is_comment = what == Open::Comment;
            if is_comment && line.contains("<!--") {
                // The next `-->` is this second comment's.
                outline.warn_of(what, opened_at);
                outline.push_fenced(index, raw);
                open = Open::by(line).map(|it| (it, index + 1, outline.fenced.len()));
            } else if !what.is_closed_by(line) {
                outline.push_fenced(index, raw);
            } else {
                open = None;
                if let Some((_, after)) = line.split_once("-->").filter(|_| is_comment) {
                    outline.fenced.truncate(fenced_before);
                    outline.push_fenced(index, after);
                }
            }
            continue;
        }
        let follows_blank = std::mem::take(&mut only_blanks_since_item);
        only_blanks_since_item = follows_blank && line.is_empty();
        open = Open::by(line).map(|it| (it, index + 1, outline.fenced.len()));
        if matches!(open, Some((Open::Fence(..), ..))) {
            continue;
        }
        if ["```", "~~~", "<!--"].iter().any(|start| line.starts_with(start)) {
            outline.push_fenced(index, raw);
            open = open.map(|(what, line, _)| (what, line, outline.fenced.len()));
            continue;
        }
        let (line, comments) = without_comments(line);
        let line = line.trim_end();
        if line.is_empty() {
            continue;
        }

        if is_rule(line) {
            if let Some(underlined) = items
                .last_mut()
                .filter(|_| may_continue)
                .filter(|item| item.kind == Kind::Text && Field::starting(&item.markdown).is_none())
            {
                underlined.kind = Kind::Heading(if line.starts_with('=') { 1 } else { 2 });
            }
            continue;
        }
        let (kind, markdown) = kind_of(line);
        follows_item = !matches!(kind, Kind::Heading(_));
        let indent = indent_of(raw);
        only_blanks_since_item = true;
        is_below_delimiter &= follows_item;
        let joint = items.last().and_then(|above| match above.kind {
            _ if is_below_delimiter
                && above.is_table_row()
                && Field::starting(&above.markdown).is_none() =>
            {
                None
            }
            Kind::Heading(level) if level >= 4 && follows_blank => {
                under_label(above, kind, markdown)
            }
            _ if may_continue && kind == Kind::Text => wrapping(above, line, indent),
            _ => None,
        });
        match items.last_mut().zip(joint) {
            Some((wrapped, joint)) => {
                wrapped.markdown.push_str(joint);
                wrapped.markdown.push_str(markdown);
                wrapped.comments.push_str(&comments);
                wrapped.lines.end = index + 1;
            }
            None => {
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
                is_below_delimiter |= items.last().is_some_and(is_delimiter_row);
            }
        }
    }
    if let Some((what, opened_at, _)) = open {
        outline.warn_of(what, opened_at);
    }
    Ok(Outline { items, ..outline })
}

/// What joins this line to the item above it, if it is the rest of that item.
fn wrapping(above: &Item, line: &str, indent: usize) -> Option<&'static str> {
    // Looking again at an ever longer item would take quadratic time.
    const LONGEST_FIELD: usize = 64;
    let field =
        (above.lines.len() < LONGEST_FIELD).then(|| Field::starting(&above.markdown)).flatten();
    let awaits_value =
        field.is_some_and(|(_, value)| value.is_empty()) && above.markdown.contains(':');
    let is_within = above.kind != Kind::Text || indent > above.indent || awaits_value;
    let starts_afresh = Field::starting(line).is_some()
        || line.starts_with('|')
        || (line.starts_with("**") && indent <= above.indent);
    match field {
        _ if starts_afresh || !is_within => None,
        // `Never: delete` under another field is not the rest of that field's value.
        _ if is_note(line)
            && Cues::of(line.split(':').next().unwrap_or(line)).heads_restrictions() =>
        {
            None
        }
        Some((field, value))
            if is_note(line) && !value.is_empty() && !value.ends_with([',', ';']) =>
        {
            // A note that limits a permission is a part of it.
            (field == Field::PreAuthorized && takes_back(line)).then_some("; ")
        }
        _ => Some(" "),
    }
}

/// Whether this line, put directly under a bullet, could be read as the rest of that bullet.
pub(super) fn may_wrap(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty()
        && kind_of(line).0 == Kind::Text
        && Field::starting(line).is_none()
        && !line.starts_with(['|', '<'])
        && !is_rule(line)
}

/// What joins a value to the subheading above it, if that is only a label: `#### Role`.
fn under_label(heading: &Item, kind: Kind, markdown: &str) -> Option<&'static str> {
    let (field, label) = Field::label_in(&heading.markdown)?;
    let is_value = match kind {
        Kind::Text => field == Field::Forbidden || !markdown.ends_with('.'),
        Kind::Bullet => !field.is_list(),
        Kind::Heading(_) => false,
    };
    let is_other = Field::starting(markdown).is_some()
        || markdown.ends_with(':')
        || markdown.starts_with(['|', '>']);
    (is_value && !is_other && !field.is_metadata() && label == heading.markdown).then_some(": ")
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
    let line = line.trim();
    line.len() >= 3 && ['-', '=', '*'].iter().any(|&c| line.trim_start_matches(c).is_empty())
}

/// For a trimmed line. Also gives what follows the marker.
pub(super) fn kind_of(line: &str) -> (Kind, &str) {
    let level = (line.len() - line.trim_start_matches('#').len()).min(6);
    if level > 0 {
        let title = line[level..].trim_start();
        let unclosed = title.trim_end_matches('#');
        let is_closed = unclosed.ends_with(char::is_whitespace);
        return (Kind::Heading(level), if is_closed { unclosed.trim_end() } else { title });
    }
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match line.len() - unnumbered.len() {
        0 => line.strip_prefix(['-', '*', '+', '•']),
        1..=9 => unnumbered.strip_prefix(['.', ')']),
        _ => None,
    };
    match rest.filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)) {
        Some(rest) => (Kind::Bullet, rest.trim_start()),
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
