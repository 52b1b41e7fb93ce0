//! Restrictions that stand outside an environment's own lists: under another label, in a
//! note, in a section for several environments, in a table or in a fence.
//!
//! Nothing here can grant anything, and no edit in the window changes these lines.

mod entry;
mod finder;
mod passage;
mod phrases;
mod scope;
mod table;
mod text;

use finder::{EntryLine, OutsideRule, ParentKind, RestrictionFinder};
use passage::Passage;
use remit_model::wording::cues::Cues;
use remit_model::{Action, Entry};

use super::block::EnvironmentBlock;
use super::blocks::FileBlocks;
use super::outline::Outline;
use crate::name_line::is_self_serve;
use crate::{Field, list_words};

/// For one environment. A file with more is taken to forbid everything there.
const MOST_RULES: usize = 50;
const TOO_MANY: &str = "everything (the file has more rules than Remit reads)";

/// `entry_blocks[n]` is the block of `entries[n]`.
pub(super) fn add_restrictions(
    outline: &Outline,
    blocks: &FileBlocks,
    entry_blocks: &[&EnvironmentBlock],
    entries: &mut [Entry],
) {
    let mut finder = RestrictionFinder::new(blocks, entry_blocks, entries);
    let lines = passage::of(outline, |item| finder.entry_lines.contains_key(&item.line));
    for (at, line) in lines.iter().enumerate() {
        while finder.parents.pop_if(|(parent, _)| !line.is_under(parent)).is_some() {}
        let parent_kind = read(&mut finder, line, &lines[at + 1..]);
        finder.parents.push((line, parent_kind));
    }
    let rules = finder.rules;
    entries.iter_mut().enumerate().for_each(|(index, entry)| apply(&rules, entry, index));
}

fn read(finder: &mut RestrictionFinder, line: &Passage, following: &[Passage]) -> ParentKind {
    match finder.entry_lines.get(&line.item.line).copied() {
        Some(EntryLine::NameLine(index)) => return finder.read_name_line(index),
        Some(EntryLine::Field(index, field)) => return finder.read_field(line, index, field),
        Some(EntryLine::AlreadyRead) => return ParentKind::Plain,
        None => {}
    }
    // A label for restrictions counts even among the self-serve checks.
    let has_label_for_restrictions = || {
        phrases::split_label(&line.markdown)
            .is_some_and(|(it, _)| Cues::of(it).heads_restrictions())
    };
    let is_a_check = finder.is_under(ParentKind::SelfServeChecks) && !has_label_for_restrictions();
    if is_a_check || is_self_serve(&line.markdown) {
        return ParentKind::SelfServeChecks;
    }
    if line.item.is_table_row() && finder.read_row(line, following) {
        return ParentKind::Plain;
    }
    finder.columns.clear();
    let has_items = following.first().is_some_and(|next| next.is_under(line));
    finder.read_listed_name(line, has_items);
    if finder.heads_an_environment(line, following) {
        return ParentKind::LeftOut;
    }
    finder.read_text(line, has_items)
}

/// Gives the file's entry with this index the rules that are for it.
fn apply(rules: &[OutsideRule], entry: &mut Entry, index: usize) {
    let is_for_it = |rule: &&OutsideRule| {
        rule.listed_in != Some(index) && rule.subjects.iter().any(|it| it.includes(entry, index))
    };
    let own: Vec<&OutsideRule> = rules.iter().filter(is_for_it).take(MOST_RULES + 1).collect();
    let platform = entry.known_platform();
    for (count, rule) in own.into_iter().enumerate() {
        let words = if count == MOST_RULES { TOO_MANY } else { &rule.words };
        let action = Action {
            is_outside_list: true,
            ..list_words::action_in(platform, Field::Forbidden, words)
        };
        if !entry.forbidden.contains(&action) {
            entry.forbidden.push(action);
        }
    }
}
