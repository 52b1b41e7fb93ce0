//! Where each thing that Remit models stands in the file. Positions are indices of lines.

use std::ops::Range;

use super::block::{EnvironmentBlock, FieldLine};
use super::blocks::{FileBlocks, Section};
use super::typed_list::TypedList;
use crate::Field;
use crate::inline::range_in;
use crate::item::{Enclosure, Item, ItemKind, indent_of, is_rule, kind_of};

pub(crate) struct Layout {
    pub title: Option<Item>,
    /// Those of the sections that Remit reads.
    pub known_headings: Vec<usize>,
    pub metadata: Vec<FieldLayout>,
    /// Where the first field would go under a heading "Engagement metadata" that has none.
    pub below_metadata_heading: Option<usize>,
    pub environments_heading: Option<usize>,
    /// Where a new entry goes, if there is a section for it.
    pub after_entries: Option<usize>,
    pub entries: Vec<EntryLayout>,
    pub summary_heading: Option<usize>,
    pub summary: Vec<Item>,
}

/// A labelled line.
pub(crate) struct FieldLayout {
    pub field: Field,
    pub item: Item,
    /// In the item's Markdown.
    pub value: Range<usize>,
    /// With whatever is nested under it.
    pub lines: Range<usize>,
}

pub(crate) struct EntryLayout {
    pub head: Item,
    /// Both in the head's Markdown.
    pub name: Range<usize>,
    pub bracketed: Option<Range<usize>>,
    /// Where brackets would go.
    pub after_name: usize,
    /// A name that starts like a label would be read as a name here.
    pub takes_any_name: bool,
    pub fields: Vec<FieldLayout>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    pub never: TypedList,
    /// With the notes that stand under it.
    pub lines: Range<usize>,
    /// Those of the notes that are not tied to it, and may be about anything.
    pub paragraphs: Vec<Range<usize>>,
}

impl FieldLayout {
    /// The Markdown of its value.
    pub(crate) fn typed_value(&self) -> &str {
        &self.item.markdown[self.value.clone()]
    }

    fn new(&FieldLine { field, item, value, nested }: &FieldLine) -> Self {
        let lines = item.lines.start..nested.last().unwrap_or(item).lines.end;
        Self { field, item: item.clone(), value: range_in(&item.markdown, value), lines }
    }
}

impl Layout {
    /// `entries` are the blocks that became entries.
    pub(super) fn of(blocks: &FileBlocks, entries: &[&EnvironmentBlock], lines: &[&str]) -> Self {
        let headings_of = |wanted: Section| {
            blocks.headings.iter().filter(move |it| it.1 == wanted).map(|&(item, _)| item)
        };
        let end_of = |block: &EnvironmentBlock| {
            let last_field = block.field_lines.last().map(|it| it.nested.last().unwrap_or(it.item));
            end_of_notes(block.head, last_field.unwrap_or(block.head).lines.end, lines, blocks)
        };
        let end_of_section = |it: &Item| end_of_notes(it, line_below(it, lines), lines, blocks);
        let is_known_heading = |&&(item, section): &&(&Item, Section)| {
            let as_name = blocks.environments.binary_search_by_key(&item.line, |it| it.head.line);
            section != Section::Other && item.kind != ItemKind::Text && as_name.is_err()
        };
        let known_headings = blocks.headings.iter().filter(is_known_heading);
        let metadata = blocks.metadata.iter().filter_map(|item| {
            let (field, value) = Field::starting(&item.markdown).filter(|it| it.0.is_metadata())?;
            Some(FieldLayout::new(&FieldLine { field, item, value, nested: &[] }))
        });
        let is_title = |item: &&Item| item.kind == ItemKind::Heading(1);
        let metadata_heading = headings_of(Section::Top).find(|item| !is_title(item));
        let environments_heading = headings_of(Section::Environments).next();
        let last_block = entries.last().copied().or(blocks.environments.last());
        Self {
            title: headings_of(Section::Top).find(is_title).cloned(),
            known_headings: known_headings.map(|(item, _)| item.lines.start).collect(),
            metadata: metadata.collect(),
            below_metadata_heading: metadata_heading.map(|it| line_below(it, lines)),
            environments_heading: environments_heading.map(|item| item.lines.start),
            after_entries: last_block.map(end_of).or(environments_heading.map(end_of_section)),
            entries: entries.iter().map(|it| EntryLayout::new(it, end_of(it), lines)).collect(),
            summary_heading: headings_of(Section::Summary).next().map(|item| item.lines.start),
            summary: blocks.summary.iter().copied().cloned().collect(),
        }
    }
}

impl EntryLayout {
    /// Those of its name and its fields, without the notes under them.
    pub(crate) fn modelled_lines(&self) -> impl Iterator<Item = usize> {
        let own_lines =
            |it: &FieldLayout| if it.field.is_list() { &it.lines } else { &it.item.lines }.clone();
        self.fields.iter().flat_map(own_lines).chain(self.head.lines.clone())
    }

    fn new(block: &EnvironmentBlock, end: usize, lines: &[&str]) -> Self {
        let (name, bracketed) = (block.name_line.name, block.name_line.id());
        let within_head = |part| range_in(&block.head.markdown, part);
        let fields: Vec<FieldLayout> = block.field_lines.iter().map(FieldLayout::new).collect();
        Self {
            head: block.head.clone(),
            name: within_head(name),
            bracketed: bracketed.map(within_head),
            after_name: block.name_line.after_name,
            takes_any_name: block.stands_apart && block.has_nested_fields,
            paragraphs: paragraphs(block.head, &fields, &lines[..end]),
            fields,
            pre_authorized: block.pre_authorized.clone(),
            forbidden: block.forbidden.clone(),
            never: block.never.clone(),
            lines: block.head.lines.start..end,
        }
    }
}

/// The line after a heading, and after its underline if it has one.
fn line_below(heading: &Item, lines: &[&str]) -> usize {
    let end = heading.lines.end;
    let is_underlined =
        !heading.prefix.contains('#') && lines.get(end).is_some_and(|next| is_rule(next));
    end + usize::from(is_underlined)
}

/// The end of what still stands under `head` from line `start` on, without trailing blank lines.
fn end_of_notes(head: &Item, start: usize, lines: &[&str], blocks: &FileBlocks) -> usize {
    let belongs = |line: &str| {
        let indent = indent_of(line);
        let is_bullet = || kind_of(line.trim()).0 == ItemKind::Bullet;
        match head.kind {
            ItemKind::Heading(_) => !is_rule(line),
            ItemKind::Bullet => indent > head.indent,
            ItemKind::Text => indent > head.indent || is_bullet(),
        }
    };
    let limit = blocks.next_boundary(head).unwrap_or(lines.len());
    let (mut end, mut open) = (start, None::<Enclosure>);
    for index in (start..limit).filter(|&index| !lines[index].trim().is_empty()) {
        // A comment or a code fence is never cut in two.
        let line = lines[index];
        open = match open {
            Some(enclosure) => (!enclosure.is_closed_by(line)).then_some(enclosure),
            None if belongs(line) || blocks.is_wrapped(index) => Enclosure::opened_by(line.trim()),
            None => break,
        };
        end = index + 1;
    }
    end
}

/// The notes between and after an entry's fields that are not indented under one. In each gap,
/// they run from its first line that is neither a bullet nor a part of one.
fn paragraphs(head: &Item, fields: &[FieldLayout], lines: &[&str]) -> Vec<Range<usize>> {
    if head.kind == ItemKind::Bullet {
        return Vec::new();
    }
    let starts = [head.lines.end].into_iter().chain(fields.iter().map(|it| it.lines.end));
    let ends = fields.iter().map(|it| it.lines.start).chain([lines.len()]);
    let kind = |index: usize| kind_of(lines[index].trim()).0;
    let free = |(start, end): (usize, usize)| {
        let mut filled = (start..end).filter(|&index| !lines[index].trim().is_empty());
        let first = filled.clone().find(|&index| {
            let is_tied = indent_of(lines[index]) > head.indent + 1;
            !is_tied && kind(index) != ItemKind::Bullet && !is_rule(lines[index])
        })?;
        // A last subheading is that of the fields below it.
        let last = filled.rfind(|&index| !matches!(kind(index), ItemKind::Heading(_)))?;
        (first <= last).then_some(first..last + 1)
    };
    starts.zip(ends).filter_map(free).collect()
}
