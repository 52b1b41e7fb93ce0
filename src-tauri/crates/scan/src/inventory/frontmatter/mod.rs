//! A Markdown file's YAML head, read as Claude Code reads it: strictly, then with values quoted.

mod shortcut;

use std::borrow::Cow;
use std::collections::HashMap;

use serde_saphyr::granit_parser::{ErrorKind, Event, Parser, ScalarStyle};

use super::json::DEEPEST;

const MOST_VALUES: u64 = 100_000;
const TOO_DEEP: Fault = Fault::PastLimit("Its frontmatter nests deeper than the limit of 64.");
const TOO_MANY: Fault =
    Fault::PastLimit("Its frontmatter and aliases come to more than the limit of 100,000 values.");

#[derive(Debug, Default, PartialEq)]
pub(super) struct Frontmatter {
    pub name: Option<String>,
    pub description: Option<String>,
    pub description_line: Option<usize>,
    /// YAML took the description's end for a comment.
    pub is_cut: bool,
    /// With a fault, Claude Code sees no field, and those above are only what the author meant.
    pub fault: Option<Fault>,
    /// The first line of text, where there is no description.
    pub opening: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Absent,
    NotFirst,
    Unclosed,
    Invalid { line: usize },
    PastLimit(&'static str),
}

impl Fault {
    pub(super) fn cause(self) -> String {
        match self {
            Self::Absent => "It has no frontmatter.".into(),
            Self::NotFirst => "Its frontmatter does not start on the first line.".into(),
            Self::Unclosed => "Its frontmatter has no closing “---”.".into(),
            Self::Invalid { line } => format!("Its frontmatter is not valid YAML at line {line}."),
            Self::PastLimit(limit) => limit.into(),
        }
    }
}

pub(super) fn read(text: &str) -> Frontmatter {
    let (mut frontmatter, body) = match split(text) {
        Ok((yaml, body)) => (parse_leniently(yaml), body),
        Err(Fault::Absent) => match split(text.trim_start()) {
            Ok((yaml, body)) => (as_meant(yaml, Fault::NotFirst), body),
            Err(_) => (as_meant("", Fault::Absent), text),
        },
        Err(fault) => (as_meant(text, fault), ""),
    };
    if frontmatter.description.is_none() {
        frontmatter.opening = opening(body).map(str::to_owned);
    }
    frontmatter
}

/// The YAML between the two `---` lines, and the text after them.
fn split(text: &str) -> Result<(&str, &str), Fault> {
    let mut lines = text.split_inclusive('\n');
    let start = lines.next().filter(|line| line.trim_end() == "---").ok_or(Fault::Absent)?.len();
    let mut end = start;
    for line in lines {
        if line.trim_end() == "---" {
            return Ok((&text[start..end], &text[end + line.len()..]));
        }
        end += line.len();
    }
    Err(Fault::Unclosed)
}

fn opening(body: &str) -> Option<&str> {
    body.lines().map(|line| line.trim().trim_start_matches('#').trim()).find(|it| !it.is_empty())
}

fn parse_leniently(yaml: &str) -> Frontmatter {
    let strict = shortcut::read(yaml).map_or_else(|| parse(yaml), Ok);
    let retried = strict.or_else(|fault| match fault {
        Fault::Invalid { .. } => parse(&yaml.lines().map(repair).collect::<Vec<_>>().join("\n")),
        _ => Err(fault),
    });
    retried.unwrap_or_else(|fault| as_meant(yaml, fault))
}

/// Quotes a one-line value that holds YAML's own signs, and indents with spaces.
fn repair(line: &str) -> Cow<'_, str> {
    let untabbed = line.trim_start_matches('\t');
    if untabbed.len() < line.len() {
        return format!("{}{untabbed}", "  ".repeat(line.len() - untabbed.len())).into();
    }
    let Some((key, value)) = line.split_once(": ") else { return line.into() };
    let value = value.trim();
    let is_key = key.chars().all(|c| c.is_ascii_alphabetic() || matches!(c, '_' | '-'));
    let is_quoted = ['"', '\''].iter().any(|&q| value.starts_with(q) && value.ends_with(q));
    let has_signs = value.contains(": ") || value.contains(|c| "{}[]*&#!|>%@`".contains(c));
    if is_key && has_signs && !is_quoted {
        return format!("{key}: '{}'", value.replace('\'', "''")).into();
    }
    line.into()
}

/// What the author meant by frontmatter that Claude Code does not accept, found line by line.
fn as_meant(yaml: &str, fault: Fault) -> Frontmatter {
    let field = |key: &str| {
        let value = yaml.lines().find_map(|line| line.strip_prefix(key))?.trim();
        (!value.is_empty() && !value.starts_with(['>', '|'])).then(|| value.to_owned())
    };
    let (name, description) = (field("name:"), field("description:"));
    Frontmatter { name, description, fault: Some(fault), ..Frontmatter::default() }
}

/// Takes `name` and `description` from the top level, and checks the rest without keeping it.
///
/// It goes by the parser's events, so that an alias is counted and never expanded: forty lines
/// such as `b: &b [*a, *a, *a]` would otherwise fill the memory.
fn parse(yaml: &str) -> Result<Frontmatter, Fault> {
    let mut frontmatter = Frontmatter::default();
    // Each open collection's anchor, and how many values came before it.
    let mut open: Vec<(usize, u64)> = Vec::new();
    // How many values each anchor stands for, and its text if it is a scalar.
    let mut anchored: HashMap<usize, (u64, Option<Cow<str>>)> = HashMap::new();
    let (mut values, mut is_mapping) = (0, false);
    // The top-level key whose value comes next.
    let mut key: Option<Cow<str>> = None;
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| match error.kind() {
            ErrorKind::RecursionLimitExceeded => TOO_DEEP,
            _ => Fault::Invalid { line: error.marker().line() + 1 },
        })?;
        let mut is_plain = false;
        let text = match event {
            Event::MappingStart { anchor_id, .. } | Event::SequenceStart { anchor_id, .. } => {
                is_mapping |= open.is_empty() && matches!(event, Event::MappingStart { .. });
                open.push((anchor_id, values));
                values += 1;
                if open.len() > DEEPEST {
                    return Err(TOO_DEEP);
                }
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                if let Some((anchor @ 1.., before)) = open.pop() {
                    anchored.insert(anchor, (values - before, None));
                }
                None
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                values += 1;
                is_plain = matches!(style, ScalarStyle::Plain { .. });
                let is_null = is_plain && matches!(&*value, "~" | "null" | "Null" | "NULL");
                let text = (!is_null).then_some(value);
                if anchor_id > 0 {
                    anchored.insert(anchor_id, (1, text.clone()));
                }
                text
            }
            Event::Alias { anchor_id, .. } => {
                let (size, text) = anchored.get(&anchor_id).unwrap_or(&(1, None));
                // Long text weighs more, so that copying it stays within the limit too.
                values += size + text.as_ref().map_or(0, |text| text.len() as u64 / 64);
                text.clone()
            }
            _ => continue,
        };
        if values > MOST_VALUES {
            return Err(TOO_MANY);
        }
        if !is_mapping || open.len() != 1 {
            continue;
        }
        let owned =
            |text: Option<Cow<str>>| text.filter(|it| !it.trim().is_empty()).map(Into::into);
        match key.take().as_deref() {
            None => key = Some(text.unwrap_or_default()),
            Some("name") => frontmatter.name = owned(text),
            Some("description") => {
                let rest = span.end.byte_offset().and_then(|end| yaml.get(end..));
                let rest = rest.unwrap_or_default().trim_start_matches([' ', '\t']);
                frontmatter.is_cut = is_plain && rest.starts_with('#');
                frontmatter.description = owned(text);
                frontmatter.description_line = Some(span.start.line() + 1);
            }
            Some(_) => {}
        }
    }
    Ok(frontmatter)
}
