//! From the file's text to an engagement, in every form that people type it.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::inline::{self, text_of};
use super::lists::{self, TypedList};
use super::outline::{self, Item, Kind};
use super::{FORMAT, Field, date, pattern, posture_sentence, write};
use crate::Result;
use crate::policy::classify;
use crate::posture::{Access, Certainty, Engagement, Entry, Named, Reach, Sign};

static FORMAT_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<!--\s*remit format ([0-9]+)\s*-->"));
static BOLD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\*\*((?:\\.|[^\\])+?)\*\*|__(.+?)__)(?:\s*\((.*?)\)(?::|\s+[-–—]\s.*)?$|(.*)$)")
});
static NAME_IN_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([^`]+) `([^`]+)`$"));
static SELF_SERVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^[*_]*self.serve checks[*_]*(?:\s*[*_]?\(optional.*|:.*)$"));
static SAYS_NO_WRITES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:reads?[ -]only|no writes)"));

#[derive(Debug, Default)]
pub struct Parsed {
    pub engagement: Engagement,
    /// What was left out or not understood, each with its line.
    pub warnings: Vec<String>,
    /// Written by a later Remit, which may mean things that this one cannot see.
    pub is_newer_format: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Top,
    Environments,
    Example,
    Summary,
    Other,
}

/// An environment's first line and its fields, before any value is interpreted.
struct Block<'a> {
    head: &'a Item,
    fields: HashMap<Field, (usize, &'a str)>,
    pre_authorized: TypedList,
    forbidden: TypedList,
}

pub fn parse(text: &str) -> Result<Parsed> {
    let items = outline::items(text)?;
    let mut reader = Reader::default();
    let mut section = Section::Top;
    let mut rest = &items[..];
    while let [item, following @ ..] = rest {
        let mut consumed = 0;
        match (item.kind, section) {
            (Kind::Heading(level), _) => section = reader.heading(item, level, section),
            (_, Section::Top) => reader.metadata(item),
            (_, Section::Environments) => consumed = reader.environment_item(item, following),
            (_, Section::Summary) => reader.summary_rows.push(item),
            (_, Section::Example | Section::Other) => {}
        }
        rest = &following[consumed..];
    }

    let format = FORMAT_COMMENT.captures(text).map(|found| found[1].parse().unwrap_or(u32::MAX));
    reader.finish(format > Some(FORMAT))
}

#[derive(Default)]
struct Reader<'a> {
    parsed: Parsed,
    blocks: Vec<Block<'a>>,
    summary_rows: Vec<&'a Item>,
    /// The heading level of "Active environments", once seen.
    environments_level: Option<usize>,
    saw_placeholder: bool,
}

impl<'a> Reader<'a> {
    fn warn(&mut self, line: usize, text: &str) {
        self.parsed.warnings.push(format!("Line {line}: {text}"));
    }

    fn heading(&mut self, item: &'a Item, level: usize, section: Section) -> Section {
        let title = text_of(&item.markdown).to_lowercase();
        let title = title.trim_matches(|c: char| !c.is_alphabetic());
        let within_environments = matches!(section, Section::Environments | Section::Example)
            && Some(level) > self.environments_level;
        if title.starts_with("example posture") {
            self.warn(
                item.line,
                "the template’s example section is still there. Its environments are left out.",
            );
            Section::Example
        } else if title.starts_with("active environments") || title == "environments" {
            self.environments_level = Some(level);
            Section::Environments
        } else if title.starts_with("default") && title.contains("assumption") {
            Section::Summary
        } else if title.starts_with("engagement")
            || title == "metadata"
            || title.starts_with("environment context")
        {
            Section::Top
        } else if within_environments {
            self.open_block(item);
            Section::Environments
        } else if level == 1 && section == Section::Top {
            Section::Top
        } else {
            Section::Other
        }
    }

    fn open_block(&mut self, head: &'a Item) {
        let (pre_authorized, forbidden) = Default::default();
        self.blocks.push(Block { head, fields: HashMap::new(), pre_authorized, forbidden });
    }

    /// `None` for an empty value, or one that is still the template's.
    fn filled_in(&mut self, markdown: &'a str) -> Option<&'a str> {
        let is_placeholder = inline::is_placeholder(markdown);
        self.saw_placeholder |= is_placeholder;
        Some(markdown).filter(|_| !is_placeholder && !markdown.is_empty())
    }

    fn metadata(&mut self, item: &'a Item) {
        let Some((field, value)) = Field::starting(&item.markdown) else { return };
        let Some(text) = self.filled_in(value).map(text_of) else { return };
        match field {
            Field::EngagementName => self.parsed.engagement.name = Some(text),
            Field::Owner => self.parsed.engagement.owner = Some(text),
            Field::LastReviewed => match date::parse(&text) {
                Ok(date) => self.parsed.engagement.last_reviewed = Some(date),
                Err(why) => self.warn(item.line, &why),
            },
            _ => {}
        }
    }

    /// Returns how many of the following items it has dealt with.
    fn environment_item(&mut self, item: &'a Item, following: &'a [Item]) -> usize {
        if let Some((field, value)) = Field::starting(&item.markdown) {
            return self.field(item, field, value, following);
        }
        let is_nested = self.blocks.last().is_some_and(|block| {
            block.head.kind == Kind::Bullet && item.indent > block.head.indent + 1
        });
        let children = outline::children(item, following);
        if SELF_SERVE.is_match(&item.markdown) {
            return children.len();
        }
        let is_field = |child: &Item| {
            Field::starting(&child.markdown).is_some_and(|(field, _)| !field.is_metadata())
        };
        let first_level = children.first().map(|child| child.indent);
        let has_fields =
            children.iter().any(|child| Some(child.indent) == first_level && is_field(child));
        let bold = BOLD_NAME.captures(&item.markdown);
        let is_bare_name = bold.as_ref().is_some_and(|found| {
            found.get(3).is_some() || (found[4].is_empty() && !item.markdown.contains(':'))
        });
        let is_head = match item.kind {
            Kind::Bullet => has_fields || is_bare_name,
            _ => is_bare_name,
        };
        if is_head && !is_nested {
            self.open_block(item);
            return 0;
        }
        // Whatever stands under a note is not this entry's policy.
        if item.kind == Kind::Bullet && is_nested { children.len() } else { 0 }
    }

    fn field(
        &mut self,
        item: &'a Item,
        field: Field,
        value: &'a str,
        following: &'a [Item],
    ) -> usize {
        let value = self.filled_in(value);
        let Some(block) = self.blocks.last_mut().filter(|_| !field.is_metadata()) else { return 0 };
        let is_repeat = block.fields.contains_key(&field);
        block.fields.entry(field).or_insert((item.line, value.unwrap_or_default()));
        let list = match field {
            // A second list may belong to an entry whose name was missed: it may narrow, not widen.
            Field::PreAuthorized if !is_repeat => Some(&mut block.pre_authorized),
            Field::Forbidden => Some(&mut block.forbidden),
            _ => None,
        };
        let Some(list) = list else {
            if is_repeat {
                self.warn(
                    item.line,
                    &format!(
                        "“{}” is given twice for one environment. The first is used.",
                        field.label()
                    ),
                );
            }
            return 0;
        };
        let nested = outline::children(item, following)
            .iter()
            .take_while(|child| Field::starting(&child.markdown).is_none());
        let nested: Vec<&Item> = nested.collect();
        // Anything deeper remarks on an action, and is no action itself.
        let is_action = |child: &&&Item| {
            child.indent <= nested[0].indent + 1 && !inline::is_placeholder(&child.markdown)
        };
        list.line = item.line;
        list.items.extend(lists::items_in(value.unwrap_or_default()));
        list.items.extend(nested.iter().filter(is_action).map(|child| text_of(&child.markdown)));
        list.items.retain(|item| !item.is_empty());
        nested.len()
    }

    fn finish(mut self, is_newer_format: bool) -> Result<Parsed> {
        let (mut entries, mut pre_authorized, mut forbidden) = (Vec::new(), Vec::new(), Vec::new());
        for block in std::mem::take(&mut self.blocks) {
            if let Some(entry) = self.entry(&block) {
                entries.push(entry);
                pre_authorized.push(block.pre_authorized);
                forbidden.push(block.forbidden);
            }
        }
        let warnings = &mut self.parsed.warnings;
        let pre_authorized =
            lists::resolve(&entries, &pre_authorized, Field::PreAuthorized, warnings)?;
        let forbidden = lists::resolve(&entries, &forbidden, Field::Forbidden, warnings)?;
        for (entry, lists) in entries.iter_mut().zip(pre_authorized.into_iter().zip(forbidden)) {
            (entry.pre_authorized, entry.forbidden) = lists;
        }
        self.check_summary(&entries);

        let whole_file = [
            (
                self.environments_level.is_none(),
                "There is no “Active environments” heading, so no environments were read.",
            ),
            (
                self.saw_placeholder,
                "The template’s <placeholders> are still there. They are left out.",
            ),
            (
                is_newer_format,
                "A newer version of Remit wrote this file, so some of it may not be shown.",
            ),
        ];
        let warnings =
            whole_file.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned());
        self.parsed.warnings.extend(warnings);
        self.parsed.engagement.entries = entries;
        Ok(Parsed { is_newer_format, ..self.parsed })
    }

    fn entry(&mut self, block: &Block<'a>) -> Option<Entry> {
        let (name, bracketed) = name_and_id(&block.head.markdown);
        // A heading or a bold line with nothing under it is a title or a note.
        if block.fields.is_empty() && (bracketed.is_none() || block.head.kind != Kind::Bullet) {
            return None;
        }
        let mut entry = Entry::named(text_of(self.filled_in(name)?));
        let value =
            |field| block.fields.get(&field).copied().filter(|(_, markdown)| !markdown.is_empty());
        let text = |field| value(field).map(|(_, markdown)| text_of(markdown));

        entry.url = text(Field::Url);
        match bracketed.and_then(|markdown| self.filled_in(markdown)).map(text_of) {
            Some(url) if url.contains("://") && entry.url.is_none() => entry.url = Some(url),
            id => entry.id = id,
        }
        entry.platform = text(Field::Platform);
        entry.role = text(Field::Role);
        entry.login = value(Field::Login).map(|(_, markdown)| named(markdown));
        entry.auth = value(Field::Auth).map(|(_, markdown)| named(markdown));
        entry.token_acquisition = text(Field::TokenAcquisition);
        entry.stage = match text(Field::Stage) {
            Some(stage) => classify(&[Sign::name(stage)]).stage,
            None => {
                classify(
                    &[&entry.name]
                        .into_iter()
                        .chain(&entry.id)
                        .chain(&entry.url)
                        .map(Sign::name)
                        .collect::<Vec<_>>(),
                )
                .stage
            }
        };
        if let Some((line, markdown)) = value(Field::Access) {
            match reach(&text_of(markdown)) {
                Some(reach) => entry.reach = reach,
                None => self.warn(
                    line,
                    "Access is not one of admin, write, read or none, so it is taken as unknown.",
                ),
            }
        }
        Some(entry)
    }

    fn check_summary(&mut self, entries: &[Entry]) {
        let by_name: HashMap<String, &Entry> =
            entries.iter().map(|entry| (entry.name.to_lowercase(), entry)).collect();
        for row in std::mem::take(&mut self.summary_rows) {
            let cells: Vec<String> =
                row.markdown.replace(r"\|", "&#124;").split('|').map(text_of).collect();
            let [_, name, says, ..] = &cells[..] else { continue };
            let Some(entry) = by_name.get(&name.to_lowercase()) else { continue };
            let outdated =
                write::POSTURES.contains(&says.as_str()) && says != posture_sentence(entry);
            if outdated
                || (SAYS_NO_WRITES.is_match(says) && entry.allowed().any(|action| action.writes))
            {
                self.warn(
                    row.line,
                    &format!("the summary for “{name}” does not agree with its entry."),
                );
            }
        }
    }
}

fn name_and_id(head: &str) -> (&str, Option<&str>) {
    let Some(bold) = BOLD_NAME.captures(head) else {
        return inline::split_brackets(head.trim_end_matches(':'));
    };
    let name = bold.get(1).or(bold.get(2)).map_or(head, |name| name.as_str());
    let name = if bold.get(4).is_some_and(|rest| rest.is_empty()) && !name.ends_with(r"\:") {
        name.trim_end_matches(':')
    } else {
        name
    };
    (name, bold.get(3).map(|id| id.as_str()))
}

fn named(markdown: &str) -> Named {
    match NAME_IN_CODE.captures(markdown) {
        Some(parts) => Named::new(&text_of(&parts[1]), &parts[2]),
        None => Named::unnamed(&text_of(markdown)),
    }
}

fn reach(text: &str) -> Option<Reach> {
    let text = text.to_lowercase();
    let parts = inline::split_list(text.trim_end_matches('.'));
    let (level, remark) = inline::split_brackets(parts.first()?);
    let level = if ["read-only", "read only"].contains(&level) { "read" } else { level };
    Some(Reach {
        access: Access::ALL.into_iter().find(|access| access.word() == level)?,
        certainty: Certainty::ALL.into_iter().find(|certainty| Some(certainty.word()) == remark),
        can_grant_access: parts.contains(&Reach::GRANTS),
        can_read_secrets: parts.contains(&Reach::READS_SECRETS),
    })
}
