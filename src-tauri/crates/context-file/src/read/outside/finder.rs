//! Collecting restrictions, and working out whom each is for by where it stands.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use remit_model::Entry;
use remit_model::wording::CROSSES;
use remit_model::wording::cues::Cues;

use super::passage::{Passage, abridged};
use super::phrases::{restricts, split_label, without_remark};
use super::scope::{NameIndex, Subject};
use crate::inline::{self, text_of};
use crate::item::ItemKind;
use crate::name_line::NameLine;
use crate::read::block::{EnvironmentBlock, FieldLine};
use crate::read::blocks::{FileBlocks, Section};
use crate::read::typed_list::is_unfilled;
use crate::{Field, summary};

/// How many of the lines that a line stands under are searched for a name.
const DEEPEST_TITLE: usize = 16;

pub(super) struct OutsideRule {
    pub words: String,
    pub subjects: Vec<Subject>,
    /// The entry in whose Forbidden or Never list it stands already.
    pub listed_in: Option<usize>,
}

/// What a line makes of those under it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParentKind {
    Plain,
    /// Each is something that is forbidden.
    Restrictions,
    Permissions,
    /// They are no policy.
    SelfServeChecks,
    /// They are about this entry.
    Entry(usize),
    /// They are about an environment that is no entry: a retired one, or an example.
    LeftOut,
}

/// A line that has been read as a part of an entry.
#[derive(Clone, Copy)]
pub(super) enum EntryLine<'a> {
    NameLine(usize),
    Field(usize, FieldLine<'a>),
    /// An item of a Forbidden or Never list, or a summary row in Remit's words.
    AlreadyRead,
}

pub(super) struct RestrictionFinder<'a> {
    pub blocks: &'a FileBlocks<'a>,
    /// One for each of the entries.
    pub entry_blocks: &'a [&'a EnvironmentBlock<'a>],
    pub entries: &'a [Entry],
    /// By the number of their line.
    pub entry_lines: HashMap<usize, EntryLine<'a>>,
    /// Built only for a file that needs it, which none that Remit writes does.
    names: OnceCell<NameIndex>,
    /// The lines that the current one stands under, outermost first.
    pub parents: Vec<(&'a Passage<'a>, ParentKind)>,
    /// The header of the table that is being read.
    pub columns: Vec<String>,
    pub rules: Vec<OutsideRule>,
    seen: HashSet<String>,
}

impl<'a> RestrictionFinder<'a> {
    pub(super) fn new(
        blocks: &'a FileBlocks<'a>,
        entry_blocks: &'a [&'a EnvironmentBlock<'a>],
        entries: &'a [Entry],
    ) -> Self {
        let mut entry_lines = HashMap::new();
        for (index, block) in entry_blocks.iter().enumerate() {
            entry_lines.insert(block.head.line, EntryLine::NameLine(index));
            for &line in &block.field_lines {
                entry_lines.insert(line.item.line, EntryLine::Field(index, line));
            }
            let items = block.forbidden.items.iter().chain(&block.never.items);
            let bullets = items.flat_map(|typed| &typed.bullets);
            entry_lines.extend(bullets.map(|item| (item.line, EntryLine::AlreadyRead)));
        }
        for item in blocks.summary.iter().filter(|item| summary::is_remits_own(item)) {
            entry_lines.insert(item.line, EntryLine::AlreadyRead);
        }
        let (names, parents, columns, rules, seen) = Default::default();
        Self { blocks, entry_blocks, entries, entry_lines, names, parents, columns, rules, seen }
    }

    pub(super) fn names(&self) -> &NameIndex {
        self.names.get_or_init(|| NameIndex::of(self.entries))
    }

    pub(super) fn is_under(&self, parent_kind: ParentKind) -> bool {
        self.parents.iter().any(|(_, own)| *own == parent_kind)
    }

    /// Adds a restriction for whom it names and where it stands. `named` is whom its label names.
    pub(super) fn add(&mut self, line: &Passage, words: &str, named: &[Subject]) {
        let mut named = named.to_vec();
        if !self.is_under(ParentKind::LeftOut) {
            named.extend(self.names().in_sentence(&Cues::of(words)));
        }
        self.push(words, self.subjects(line, named), None);
    }

    pub(super) fn read_list(&mut self, line: &Passage, value: &str, named: &[Subject]) {
        if is_unfilled(Field::Forbidden, value) {
            return;
        }
        for item in inline::list_items(value) {
            self.add(line, &text_of(&item), named);
        }
    }

    pub(super) fn push(&mut self, words: &str, subjects: Vec<Subject>, listed_in: Option<usize>) {
        let is_mark = |c: char| " —–-:,;".contains(c) || CROSSES.contains(&c);
        let words = words.trim_matches(is_mark);
        if restricts(words) && self.seen.insert(format!("{subjects:?}{listed_in:?}{words}")) {
            self.rules.push(OutsideRule { words: words.to_owned(), subjects, listed_in });
        }
    }

    /// Whom a line is about: whom it names, whom its titles name, and the entry that it is in.
    pub(super) fn subjects(&self, line: &Passage, mut named: Vec<Subject>) -> Vec<Subject> {
        if let Some((head, _)) = self.parents.iter().rfind(|it| it.1 == ParentKind::LeftOut) {
            named.extend(self.same_environment(head));
            return named;
        }
        named.extend(self.named_by_title());
        named.extend(self.enclosing_entry(line).map(Subject::Entry));
        if named.is_empty() { vec![Subject::All] } else { named }
    }

    /// The entries for the environment that such a line names. Unless it is plainly another
    /// environment, that may be any of them.
    fn same_environment(&self, line: &Passage) -> Vec<Subject> {
        let markdown = abridged(&line.markdown);
        let head = NameLine::of(&markdown);
        let is_other = line.is_code
            || line.markdown.starts_with('~')
            || head.id().is_some_and(|id| id.starts_with('`'))
            || self.blocks.section_of(line.item) == Some(Section::NotInEffect);
        match head.id() {
            Some(id) if is_other => {
                let id = text_of(id);
                let same = (0..self.entries.len()).filter(|&at| self.entries[at].answers_to(&id));
                same.map(Subject::Entry).collect()
            }
            _ => {
                let named = self.names().in_name(&Cues::of(&markdown));
                if named.is_empty() && !is_other { vec![Subject::All] } else { named }
            }
        }
    }

    /// Whom the nearest title above the current line names.
    pub(super) fn named_by_title(&self) -> Vec<Subject> {
        for &(parent, parent_kind) in self.parents.iter().rev().take(DEEPEST_TITLE) {
            let markdown = abridged(&parent.markdown);
            let label = split_label(&markdown).map_or(&*markdown, |(it, _)| it);
            // `### Production` with nothing but a Forbidden list is a title too.
            let is_surely_an_entry =
                matches!(parent_kind, ParentKind::Entry(index) if !self.may_be_a_title(index));
            if is_surely_an_entry || parent.kind == ItemKind::Heading(1) {
                break;
            }
            let mut named = self.names().in_title(&Cues::of(without_remark(label)));
            if let ParentKind::Entry(index) = parent_kind {
                named.retain(|it| *it != Subject::Entry(index));
                return named;
            }
            if !named.is_empty() {
                named.push(self.entries_under(parent));
                return named;
            }
        }
        Vec::new()
    }

    /// It has no id and no field but Forbidden, like `### House rules`.
    pub(super) fn may_be_a_title(&self, index: usize) -> bool {
        let block = self.entry_blocks[index];
        block.name_line.bracketed.is_none()
            && block.fields.keys().all(|field| *field == Field::Forbidden)
    }

    fn entries_under(&self, title: &Passage) -> Subject {
        let ItemKind::Heading(level) = title.kind else { return Subject::Entries(0, 0) };
        let before = |line| self.entry_blocks.partition_point(|it| it.head.line < line);
        let headings = &self.blocks.headings;
        let later = &headings[headings.partition_point(|(it, _)| it.line <= title.item.line)..];
        let next =
            later.iter().find(|(it, _)| matches!(it.kind, ItemKind::Heading(its) if its <= level));
        let end = next.map_or(self.entry_blocks.len(), |(it, _)| before(it.line));
        Subject::Entries(before(title.item.line), end)
    }

    /// The entry that a line stands in.
    pub(super) fn enclosing_entry(&self, line: &Passage) -> Option<usize> {
        let before = self.entry_blocks.partition_point(|block| block.head.line < line.item.line);
        let block = self.entry_blocks[before.checked_sub(1)?];
        let needs_indent =
            block.has_nested_fields || (line.is_fenced && block.head.kind == ItemKind::Bullet);

        // Under a heading in a fence, it belongs to what that heading names.
        let is_within =
            self.blocks.next_boundary(block.head).is_none_or(|end| line.item.lines.start < end)
                && (!needs_indent || line.item.indent > block.head.indent)
                && !self.parents.iter().any(|(it, _)| it.is_fenced && it.item.is_heading());
        is_within.then_some(before - 1)
    }
}
