//! Where each thing that Remit models stands in the file. Positions are indices of lines.

use std::ops::Range;

use super::Field;
use super::blocks::{Block, Blocks, Section};
use super::inline::range_in;
use super::outline::{self, Item, Kind, Open};
use super::typed_list::TypedList;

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
    /// Where brackets would go.
    pub after_name: usize,
    /// A name that starts like a label would be read as a name here.
    pub takes_any_name: bool,
    pub fields: Vec<Spot>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    /// With the notes that stand under it.
    pub lines: Range<usize>,
    /// Those of the notes that are not tied to it, and may be about anything.
    pub paragraphs: Vec<Range<usize>>,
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
            extend(block.head, from..limit_after(block.head), lines, blocks)
        };
        let end_of_section = |heading: &Item| {
            extend(heading, below(heading, lines)..limit_after(heading), lines, blocks)
        };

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
                .filter(|&&(item, section)| {
                    section != Section::Other && item.kind != Kind::Text && !is_head(item)
                })
                .map(|(item, _)| item.lines.start)
                .collect(),
            metadata: labelled.collect(),
            below_metadata_heading: heading_of(Section::Top)
                .find(|item| item.kind != Kind::Heading(1))
                .map(|heading| below(heading, lines)),
            environments_heading: environments_heading.map(|item| item.lines.start),
            after_entries: (used.last().copied().or(blocks.environments.last()).map(end_of))
                .or(environments_heading.map(end_of_section)),
            entries: used
                .iter()
                .map(|block| EntryLayout::new(block, end_of(block), lines))
                .collect(),
            summary_heading: heading_of(Section::Summary).next().map(|item| item.lines.start),
            summary: blocks.summary.iter().copied().cloned().collect(),
        }
    }
}

impl EntryLayout {
    /// Those of its name and its fields, without the notes under them.
    pub(super) fn modelled_lines(&self) -> impl Iterator<Item = usize> {
        let own_lines = |spot: &Spot| {
            if spot.field.is_list() { spot.lines.clone() } else { spot.item.lines.clone() }
        };
        self.fields.iter().flat_map(own_lines).chain(self.head.lines.clone())
    }

    fn new(block: &Block, end: usize, lines: &[&str]) -> Self {
        let (name, bracketed) = (block.title.name, block.title.id());
        let within_head = |part| range_in(&block.head.markdown, part);
        let spots = block.spots.iter();
        let fields: Vec<Spot> = spots
            .map(|&(field, item, value, nested)| Spot::new(field, item, value, nested))
            .collect();
        Self {
            head: block.head.clone(),
            name: within_head(name),
            bracketed: bracketed.map(within_head),
            after_name: block.title.after_name,
            takes_any_name: block.stands_apart && block.has_nested_fields,
            paragraphs: paragraphs(block.head, &fields, end, lines),
            fields,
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
fn extend(head: &Item, among: Range<usize>, lines: &[&str], blocks: &Blocks) -> usize {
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
    let (mut end, mut open) = (start, None);
    for index in among.filter(|&index| !lines[index].trim().is_empty()) {
        // A comment or a code fence is never cut in two.
        open = match open {
            Some(open) => Some(open).filter(|it| !Open::is_closed_by(*it, lines[index])),
            None if belongs(lines[index]) || blocks.is_wrapped(index) => {
                Open::by(lines[index].trim())
            }
            None => break,
        };
        end = index + 1;
    }
    end
}

/// In each gap between an entry's fields: all from its first line that is no bullet or part of one.
fn paragraphs(head: &Item, fields: &[Spot], end: usize, lines: &[&str]) -> Vec<Range<usize>> {
    if head.kind == Kind::Bullet {
        return Vec::new();
    }
    let starts = [head.lines.end].into_iter().chain(fields.iter().map(|spot| spot.lines.end));
    let ends = fields.iter().map(|spot| spot.lines.start).chain([end]);
    let kind = |index: usize| outline::kind_of(lines[index].trim()).0;
    let free = |(start, end): (usize, usize)| {
        let mut filled = (start..end).filter(|&index| !lines[index].trim().is_empty());
        let first = filled.clone().find(|&index| {
            let is_tied = outline::indent_of(lines[index]) > head.indent + 1;
            !is_tied && kind(index) != Kind::Bullet && !outline::is_rule(lines[index])
        })?;
        // A last subheading is that of the fields below it.
        let last = filled.rfind(|&index| !matches!(kind(index), Kind::Heading(_)))?;
        (first <= last).then_some(first..last + 1)
    };
    starts.zip(ends).filter_map(free).collect()
}
