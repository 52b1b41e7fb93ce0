//! Where each thing that Remit models stands in the file. Positions are indices of lines.

use std::ops::Range;

use super::Field;
use super::blocks::{Block, Blocks, Section};
use super::inline::range_in;
use super::lists::TypedList;
use super::outline::{self, Item, Kind};

pub(super) struct Layout {
    pub title: Option<Item>,
    /// Those of the sections that Remit reads.
    pub known_headings: Vec<usize>,
    pub metadata: Vec<Spot>,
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
pub(super) struct Spot {
    pub field: Field,
    pub item: Item,
    /// In the item's Markdown.
    pub value: Range<usize>,
    /// With whatever is nested under it.
    pub lines: Range<usize>,
}

pub(super) struct EntryLayout {
    pub head: Item,
    /// Both in the head's Markdown.
    pub name: Range<usize>,
    pub bracketed: Option<Range<usize>>,
    pub fields: Vec<Spot>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    /// With the notes that stand under it.
    pub lines: Range<usize>,
}

impl Spot {
    fn new(field: Field, item: &Item, value: &str, nested: &[Item]) -> Self {
        let lines = item.lines.start..nested.last().unwrap_or(item).lines.end;
        Self { field, item: item.clone(), value: range_in(&item.markdown, value), lines }
    }
}

impl Layout {
    /// `used` are the blocks that became entries.
    pub(super) fn of(blocks: &Blocks, used: &[&Block], lines: &[&str]) -> Self {
        let heading_of = |wanted: Section| {
            let of_section = blocks.headings.iter().filter(move |(_, section)| *section == wanted);
            of_section.map(|&(item, _)| item)
        };
        let heads = blocks.environments.iter().map(|block| block.head);
        let mut boundaries: Vec<usize> = (blocks.headings.iter().map(|&(item, _)| item))
            .chain(heads)
            .map(|item| item.lines.start)
            .collect();
        boundaries.sort_unstable();
        let limit_after = |item: &Item| {
            let next = boundaries.partition_point(|&start| start <= item.lines.start);
            boundaries.get(next).copied().unwrap_or(lines.len())
        };
        let end_of = |block: &Block| {
            let last_field =
                block.spots.last().map(|&(_, item, _, nested)| nested.last().unwrap_or(item));
            let from = last_field.unwrap_or(block.head).lines.end;
            extend(block.head, from..limit_after(block.head), lines)
        };
        let end_of_section =
            |heading: &Item| extend(heading, below(heading, lines)..limit_after(heading), lines);

        let is_head = |item: &Item| {
            blocks.environments.binary_search_by_key(&item.line, |block| block.head.line).is_ok()
        };
        let environments_heading = heading_of(Section::Environments).next();
        let labelled = blocks.metadata.iter().filter_map(|item| {
            let (field, value) = Field::starting(&item.markdown)?;
            field.is_metadata().then(|| Spot::new(field, item, value, &[]))
        });
        Self {
            title: heading_of(Section::Top).find(|item| item.kind == Kind::Heading(1)).cloned(),
            known_headings: (blocks.headings.iter())
                .filter(|&&(item, section)| section != Section::Other && !is_head(item))
                .map(|(item, _)| item.lines.start)
                .collect(),
            metadata: labelled.collect(),
            below_metadata_heading: heading_of(Section::Top)
                .find(|item| item.kind != Kind::Heading(1))
                .map(|heading| below(heading, lines)),
            environments_heading: environments_heading.map(|item| item.lines.start),
            after_entries: (used.last().copied().or(blocks.environments.last()).map(end_of))
                .or(environments_heading.map(end_of_section)),
            entries: used.iter().map(|block| EntryLayout::new(block, end_of(block))).collect(),
            summary_heading: heading_of(Section::Summary).next().map(|item| item.lines.start),
            summary: blocks.summary.iter().copied().cloned().collect(),
        }
    }
}

impl EntryLayout {
    fn new(block: &Block, end: usize) -> Self {
        let (name, bracketed) = block.name_and_id();
        let within_head = |part| range_in(&block.head.markdown, part);
        let spots = block.spots.iter();
        Self {
            head: block.head.clone(),
            name: within_head(name),
            bracketed: bracketed.map(within_head),
            fields: spots
                .map(|&(field, item, value, nested)| Spot::new(field, item, value, nested))
                .collect(),
            pre_authorized: block.pre_authorized.clone(),
            forbidden: block.forbidden.clone(),
            lines: block.head.lines.start..end,
        }
    }
}

/// The line after a heading, and after its underline if it has one.
fn below(heading: &Item, lines: &[&str]) -> usize {
    let end = heading.lines.end;
    let is_underlined =
        !heading.prefix.contains('#') && lines.get(end).is_some_and(|next| outline::is_rule(next));
    end + usize::from(is_underlined)
}

/// The end of what still stands under `head` among these lines, without trailing blank ones.
fn extend(head: &Item, among: Range<usize>, lines: &[&str]) -> usize {
    let belongs = |line: &str| {
        let indent = outline::indent_of(line);
        let is_bullet = || outline::kind_of(line.trim()).0 == Kind::Bullet;
        match head.kind {
            Kind::Heading(_) => !outline::is_rule(line),
            Kind::Bullet => indent > head.indent,
            Kind::Text => indent > head.indent || is_bullet(),
        }
    };
    let start = among.start;
    let filled = among.filter(|&index| !lines[index].trim().is_empty());
    filled.take_while(|&index| belongs(lines[index])).last().map_or(start, |last| last + 1)
}
