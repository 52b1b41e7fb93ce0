//! From the file's text to an engagement, in every form that people type it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use remit_model::wording::cues::Cues;
use remit_model::{Engagement, Entry, Named, Result, Sign, Stage, classify, plain};

use super::blocks::{Block, Blocks};
use super::inline::{self, text_of};
use super::legible::legible;
use super::outline::{self, Item, Kind};
use super::{FORMAT, Field, access, date, lists, outside, pattern, summary};

pub(super) static FORMAT_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u)<!--\s*remit format ([0-9]+)\s*-->"));

#[derive(Debug, Default)]
pub struct Parsed {
    pub engagement: Engagement,
    /// What was left out or not understood, each with its line.
    pub warnings: Vec<String>,
    /// Written by a later Remit, which may mean things that this one cannot see.
    pub is_newer_format: bool,
}

pub fn parse(text: &str) -> Result<Parsed> {
    parse_and(text, |_, _| ()).map(|(parsed, ())| parsed)
}

/// `look` gets the file's blocks, and those of them that became entries.
pub(super) fn parse_and<T>(
    text: &str,
    look: impl FnOnce(&Blocks, &[&Block]) -> T,
) -> Result<(Parsed, T)> {
    let with_line_feeds: Cow<str> = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    };
    let text = legible(&with_line_feeds);
    let outline = outline::of(&text)?;
    let mut blocks = Blocks::of(&outline.items);
    let mut reader = Reader::default();
    reader.parsed.warnings.clone_from(&outline.warnings);
    blocks.metadata.iter().for_each(|item| reader.metadata(item));
    reader.parsed.warnings.append(&mut blocks.warnings);
    let (mut entries, heads): (Vec<Entry>, Vec<usize>) = (blocks.environments.iter())
        .filter_map(|block| Some((reader.entry(block)?, block.head.line)))
        .unzip();
    let is_used = |block: &Block| heads.binary_search(&block.head.line).is_ok();

    let used: Vec<&Block> = blocks.environments.iter().filter(|it| is_used(it)).collect();
    let rules = outside::rules(&outline, &blocks, &used, &entries);
    for (index, entry) in entries.iter_mut().enumerate() {
        outside::apply(&rules, entry, index);
    }
    reader
        .lists(&mut entries, blocks.environments.iter_mut().filter(|it| is_used(it)).collect())?;

    let used: Vec<&Block> = blocks.environments.iter().filter(|it| is_used(it)).collect();
    let format = FORMAT_COMMENT.captures(&text).map(|found| found[1].parse().unwrap_or(u32::MAX));
    let parsed = reader.finish(entries, &blocks, format > Some(FORMAT));
    Ok((parsed, look(&blocks, &used)))
}

#[derive(Default)]
struct Reader {
    parsed: Parsed,
    saw_placeholder: bool,
}

impl Reader {
    fn warn(&mut self, line: usize, text: &str) {
        self.parsed.warnings.push(format!("Line {line}: {text}"));
    }

    /// `None` for an empty value, or one that is still the template's.
    fn filled_in<'a>(&mut self, markdown: &'a str) -> Option<&'a str> {
        let is_placeholder = inline::is_placeholder(markdown);
        self.saw_placeholder |= is_placeholder;
        Some(markdown).filter(|_| !is_placeholder && !markdown.is_empty())
    }

    fn metadata(&mut self, item: &Item) {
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

    fn lists(&mut self, entries: &mut [Entry], used: Vec<&mut Block>) -> Result<()> {
        let (pre_authorized, forbidden): (Vec<_>, Vec<_>) =
            used.into_iter().map(|block| (&mut block.pre_authorized, &mut block.forbidden)).unzip();
        let warnings = &mut self.parsed.warnings;
        let pre_authorized =
            lists::resolve(entries, pre_authorized, Field::PreAuthorized, warnings)?;
        let forbidden = lists::resolve(entries, forbidden, Field::Forbidden, warnings)?;
        for (entry, lists) in entries.iter_mut().zip(pre_authorized.into_iter().zip(forbidden)) {
            entry.pre_authorized = lists.0;
            entry.forbidden.splice(..0, lists.1);
        }
        Ok(())
    }

    fn finish(mut self, mut entries: Vec<Entry>, blocks: &Blocks, is_newer_format: bool) -> Parsed {
        for row in summary::contradictions(&blocks.summary, &entries) {
            let entry = &mut entries[row.entry];
            let name = &entry.name;
            self.warn(
                row.item.line,
                &format!("the summary for “{name}” does not agree with its entry."),
            );
            let restriction = row.as_restriction(entry);
            entry.forbidden.extend(restriction);
        }

        let whole_file = [
            (
                blocks.environments_level.is_none(),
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
        Parsed { is_newer_format, ..self.parsed }
    }

    fn entry(&mut self, block: &Block) -> Option<Entry> {
        let (name, bracketed) = (block.title.name, block.title.id());
        // A heading or a bold line with nothing under it is a title or a note.
        if block.fields.is_empty() && (bracketed.is_none() || block.head.kind != Kind::Bullet) {
            return None;
        }
        let has_only_lists = block.fields.keys().all(|field| field.is_list());
        let has_id = bracketed.is_some_and(|id| id.starts_with('`') || !id.contains(' '));
        if has_only_lists && !has_id && Cues::of(name).names_a_group() {
            if let Some((line, _)) = block.fields.get(&Field::PreAuthorized) {
                self.warn(
                    *line,
                    "only an environment’s own list can pre-authorize, so this one is left out.",
                );
            }
            return None;
        }
        if ["~", "<s>", "<del>", "<strike>"].iter().any(|mark| name.starts_with(mark)) {
            self.warn(block.head.line, "this environment is struck out, so it is left out.");
            return None;
        }
        let mut entry = Entry::named(text_of(self.filled_in(name)?));
        let mut fields = block.fields.clone();
        fields.retain(|_, (_, markdown)| self.filled_in(markdown).is_some());
        let value = |field| fields.get(&field).copied();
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
            Some(stage) => [Stage::Dev, Stage::Test, Stage::Prod]
                .into_iter()
                .find(|known| known.label() == stage)
                .unwrap_or_else(|| classify(&[Sign::name(stage)]).stage),
            None => {
                // A remark beside the id may say that this is production.
                let remark =
                    block.title.bracketed.filter(|all| Some(*all) != bracketed).map(text_of);
                let names = [&entry.name].into_iter().chain(&entry.id).chain(&entry.url);
                classify(&names.chain(&remark).map(Sign::name).collect::<Vec<_>>()).settled()
            }
        };
        if let Some((line, markdown)) = value(Field::Access) {
            match access::read(&text_of(markdown)) {
                Some(reach) => entry.reach = reach,
                None => self.warn(
                    line,
                    "Access is not plainly admin, write, read or none, so it is taken as unknown.",
                ),
            }
        }
        Some(entry)
    }
}

fn named(markdown: &str) -> Named {
    let parts = markdown.strip_suffix('`').and_then(|open| open.split_once(" `"));
    let is_whole = |part: &str| !part.is_empty() && !part.contains('`');
    match parts.filter(|(kind, name)| is_whole(kind) && is_whole(name)) {
        Some((kind, name)) => Named { kind: text_of(kind), name: Some(plain(name)) },
        None => Named::unnamed(&text_of(markdown)),
    }
}
