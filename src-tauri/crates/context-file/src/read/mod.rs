//! From the file's text to an engagement, in every form that people type it.
//!
//! `outline` cuts the text into items, and `blocks` gives each item to a section and an
//! environment. `values` makes entries of the blocks, `outside` adds the restrictions that stand in
//! no list, and `same_as` fills in the lists. `layout` keeps where everything stood, for patching.

pub(crate) mod access;
mod block;
mod blocks;
pub(crate) mod date;
mod doubts;
pub(crate) mod layout;
mod legible;
mod outline;
mod outside;
mod same_as;
pub(crate) mod typed_list;
mod values;

pub use access::roles_in;
use block::EnvironmentBlock;
use blocks::FileBlocks;
use layout::Layout;
use regex::{Regex, regex};
use remit_model::{Engagement, Entry, Result};
use values::ValueReader;

use crate::write::FORMAT;
use crate::{Field, summary};

#[derive(Debug, Default)]
pub struct Parsed {
    pub engagement: Engagement,
    /// What was left out or not understood, each with its line.
    pub warnings: Vec<String>,
    /// Written by a later Remit, which may mean things that this one cannot see.
    pub is_newer_format: bool,
}

pub fn parse(text: &str) -> Result<Parsed> {
    parse_with_layout(text).map(|(parsed, _)| parsed)
}

pub(crate) fn parse_with_layout(text: &str) -> Result<(Parsed, Layout)> {
    let text = legible::legible(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let outline = outline::of(&text)?;
    let mut blocks = FileBlocks::of(&outline.items);
    let mut reader = ValueReader { warnings: outline.warnings.clone(), saw_placeholder: false };
    let mut engagement = reader.metadata(&blocks.metadata);
    reader.warnings.append(&mut blocks.warnings);

    let as_entry = |block| Some((reader.entry(block)?, block));
    let (mut entries, entry_blocks): (Vec<Entry>, Vec<&EnvironmentBlock>) =
        blocks.environments.iter().filter_map(as_entry).unzip();
    outside::add_restrictions(&outline, &blocks, &entry_blocks, &mut entries);
    let lines: Vec<&str> = text.lines().collect();
    let mut layout = Layout::of(&blocks, &entry_blocks, &lines);

    // First, because a Forbidden list that is `same as` another environment's includes its Never.
    let typed = layout.entries.iter_mut().map(|it| &mut it.never).collect();
    let never = same_as::resolve(&entries, typed, Field::Never, &mut reader.warnings)?;
    entries.iter_mut().zip(never).for_each(|(entry, never)| entry.never = never);
    let typed = layout.entries.iter_mut().map(|it| &mut it.pre_authorized).collect();
    let allowed = same_as::resolve(&entries, typed, Field::PreAuthorized, &mut reader.warnings)?;
    let typed = layout.entries.iter_mut().map(|it| &mut it.forbidden).collect();
    let forbidden = same_as::resolve(&entries, typed, Field::Forbidden, &mut reader.warnings)?;
    for ((entry, allowed), forbidden) in entries.iter_mut().zip(allowed).zip(forbidden) {
        entry.pre_authorized = allowed;
        entry.forbidden.splice(..0, forbidden);
    }
    for row in summary::contradictions(&blocks.summary, &entries) {
        let entry = &mut entries[row.entry];
        let warning = format!("the summary for “{}” does not agree with its entry.", entry.name);
        reader.warn(row.item.line, &warning);
        entry.forbidden.extend(row.as_restriction(entry));
    }
    engagement.entries = entries;

    let format = format_comment().captures(&text).map(|it| it[1].parse().unwrap_or(u32::MAX));
    let is_newer_format = format > Some(FORMAT);
    let mut warn = |text: &str| reader.warnings.push(text.to_owned());
    if blocks.environments_level.is_none() {
        warn("There is no “Active environments” heading, so no environments were read.");
    }
    if reader.saw_placeholder {
        warn("The template’s <placeholders> are still there. They are left out.");
    }
    if is_newer_format {
        warn("A newer version of Remit wrote this file, so some of it may not be shown.");
    }
    Ok((Parsed { engagement, warnings: reader.warnings, is_newer_format }, layout))
}

pub(crate) fn format_comment() -> &'static Regex {
    regex!(r"(?-u)<!--\s*remit format ([0-9]+)\s*-->")
}
