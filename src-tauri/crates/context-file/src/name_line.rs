//! The line that names an environment: `**DEV** (id) — a remark`.

use std::ops::Range;

use remit_model::{Sign, Stage, classify};

use crate::Field;
use crate::inline::{after_dash, bracket_groups, range_in, split_list, text_of};

/// The parts are Markdown, and slices of the line.
#[derive(Clone, Copy)]
pub(super) struct NameLine<'a> {
    pub name: &'a str,
    pub is_bold: bool,
    /// Where the name's markup ends.
    pub after_name: usize,
    pub bracketed: Option<&'a str>,
    /// What follows the name and the brackets.
    pub rest: &'a str,
}

impl<'a> NameLine<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let bold = bold_name(line);
        let (name, after_name, brackets) = match bold {
            Some(name) => {
                let end = name.len() + 4;
                let follows = |at: &Range<usize>| line[end..end + at.start].trim().is_empty();
                let brackets = bracket_groups(&line[end..]).next().filter(follows);
                (name, end, brackets.map(|at| end + at.start..end + at.end))
            }
            None => {
                let brackets = brackets_with_id(line);
                let name = line[..brackets.as_ref().map_or(line.len(), |at| at.start)].trim_end();
                (name, without_colon(name).len(), brackets)
            }
        };
        let rest = line[brackets.as_ref().map_or(after_name, |at| at.end)..].trim();
        let ends_line = bold.is_none() || (rest.is_empty() && brackets.is_none());
        let name = if ends_line { without_colon(name) } else { name };
        let bracketed = brackets.map(|at| line[at.start + 1..at.end - 1].trim());
        Self { name: link_text(name), is_bold: bold.is_some(), after_name, bracketed, rest }
    }

    /// The id among the remarks in the brackets. In ``(subscription `a`, EU)`` it is the code span,
    /// in `(0b1f6471-1bf0, EU)` the first word, and in `(the old one)` all of it.
    pub(super) fn id(&self) -> Option<&'a str> {
        let bracketed = self.bracketed?;
        let pieces: Vec<&str> = bracketed.split('`').collect();
        if let [before, code, others @ ..] = &pieces[..]
            && !others.is_empty()
            && !before.contains(['\\', '['])
            && (before.is_empty() || others.len() == 1)
        {
            let at = range_in(bracketed, code);
            return Some(&bracketed[at.start - 1..at.end + 1]);
        }
        let is_address = |word: &&str| {
            let has_digits = word.len() >= 12 && word.contains(|c: char| c.is_ascii_digit());
            (has_digits || word.contains("://")) && !word.contains(' ')
        };
        split_list(bracketed).first().copied().filter(is_address).or(Some(bracketed))
    }

    /// A bold name that needs nothing under it to be taken for an environment's.
    pub(super) fn is_bare_name(&self, line: &str) -> bool {
        let is_remark = self.rest == ":" || after_dash(self.rest).is_some();
        self.is_bold
            && match self.bracketed {
                Some(_) => self.rest.is_empty() || is_remark,
                None => self.rest.is_empty() && !line.replace(r"\:", "").contains(':'),
            }
    }
}

/// Starts with a label, but gives no value after a colon: `**Auth - Prod**`, `Stage:`.
pub(super) fn is_label_or_name(line: &str) -> bool {
    Field::starting(line).is_some_and(|(field, value)| {
        !field.is_list() && (value.is_empty() || !line[..range_in(line, value).start].contains(':'))
    })
}

/// Whether such a line is dressed as a name: `**Auth - Prod**` is, and `**Auth** - OAuth` is not.
/// An id before the value also makes it one, and so does a bare `Stage:`, as staging is often
/// called.
pub(super) fn is_marked_as_name(line: &str) -> bool {
    let Some((field, value)) = Field::starting(line) else { return false };
    let is_before_value =
        |id: &str| value.is_empty() || range_in(line, id).end < range_in(line, value).start;
    if NameLine::of(line).id().is_some_and(|id| id.starts_with('`') && is_before_value(id)) {
        return true;
    }
    if value.is_empty() && line.contains(':') {
        return field == Field::Stage;
    }
    Field::label_in(line)
        .is_some_and(|(_, label)| !line[range_in(line, label).end..].starts_with(['*', '_']))
}

/// The stage that these words name, if any.
pub(super) fn stage_in(markdown: &str) -> Option<Stage> {
    let stage = classify(&[Sign::name(text_of(markdown))]).stage;
    Some(stage).filter(|&stage| stage != Stage::Unclassified)
}

/// An escaped one is part of the name.
fn without_colon(name: &str) -> &str {
    if name.ends_with(r"\:") { name } else { name.trim_end_matches(':') }
}

fn bold_name(line: &str) -> Option<&str> {
    let mark = ["**", "__"].into_iter().find(|mark| line.starts_with(mark))?;
    let inner = &line[2..];
    let is_escaped = |at: usize| (at - inner[..at].trim_end_matches('\\').len()) % 2 == 1;
    let mut ends = inner.match_indices(&mark[..1]).map(|(at, _)| at);
    let end = ends.find(|&at| at > 0 && inner[at..].starts_with(mark) && !is_escaped(at))?;
    Some(&inner[..end])
}

/// Without bold to end the name, brackets hold the id if only a remark follows, or they hold code.
fn brackets_with_id(line: &str) -> Option<Range<usize>> {
    bracket_groups(line).filter(|at| at.start > 0).find(|at| {
        let rest = line[at.end..].trim_start();
        rest.is_empty()
            || rest.starts_with(':')
            || after_dash(rest).is_some()
            || line[at.start..].starts_with("(`")
    })
}

fn link_text(name: &str) -> &str {
    let link = name.strip_prefix('[').filter(|_| name.ends_with(')'));
    link.and_then(|link| link.split_once("](")).map_or(name, |(text, _)| text)
}

/// The template's "Self-serve checks", under which nothing is policy.
pub(super) fn is_self_serve(markdown: &str) -> bool {
    let start = markdown.trim_start_matches(['*', '_']).get(.."self-serve checks".len());
    start.is_some_and(|start| start.replace('-', " ").eq_ignore_ascii_case("self serve checks"))
}
