//! Collecting changes to single lines, and making them all at once.

use std::collections::HashMap;
use std::ops::Range;

use crate::Field;
use crate::item::{Item, ItemKind, is_rule, kind_of, leading_blanks};

/// Changes to a text by line index. Untouched lines keep every byte, their endings too.
pub(crate) struct LineEdits<'a> {
    text: &'a str,
    ranges: &'a [Range<usize>],
    ending: &'static str,
    /// What stands in place of a line: another one, or nothing.
    replaced: HashMap<usize, Vec<String>>,
    inserted_before: HashMap<usize, Vec<String>>,
}

impl<'a> LineEdits<'a> {
    pub(crate) fn new(text: &'a str, ranges: &'a [Range<usize>], ending: &'static str) -> Self {
        Self { text, ranges, ending, replaced: HashMap::new(), inserted_before: HashMap::new() }
    }

    pub(crate) fn count(&self) -> usize {
        self.ranges.len()
    }

    pub(crate) fn is_blank(&self, index: usize) -> bool {
        self.ranges.get(index).is_some_and(|line| self.text[line.clone()].trim().is_empty())
    }

    pub(crate) fn insert(&mut self, before: usize, lines: impl IntoIterator<Item = String>) {
        self.inserted_before.entry(before).or_default().extend(lines);
    }

    pub(crate) fn delete(&mut self, lines: Range<usize>) {
        self.replaced.extend(lines.map(|index| (index, Vec::new())));
    }

    /// Takes out an item's text, and leaves its comments.
    pub(crate) fn delete_item(&mut self, item: &Item) {
        self.delete(item.lines.clone());
        if !item.comments.is_empty() {
            let line = [leading_blanks(&item.prefix), item.comments.trim_start()].concat();
            self.replaced.insert(item.lines.start, vec![line]);
        }
    }

    /// Replaces parts of an item's Markdown, which are given from left to right.
    pub(crate) fn rewrite(&mut self, item: &Item, parts: &[(Range<usize>, &str)]) {
        let mut markdown = item.markdown.clone();
        parts.iter().rev().for_each(|(range, part)| markdown.replace_range(range.clone(), part));
        if markdown == item.markdown {
            return;
        }
        // Two spaces at the end are a line break in Markdown.
        let last = &self.text[self.ranges[item.lines.end - 1].clone()];
        let trailing = &last[last.trim_end().len()..];
        self.delete(item.lines.clone());
        let line = format!("{}{}{}{trailing}", item.prefix, markdown.trim_end(), item.comments);
        self.replaced.insert(item.lines.start, vec![line]);
    }

    pub(crate) fn finish(self) -> String {
        // Each line with its ending.
        let mut out: Vec<(&str, &str)> = Vec::new();
        for index in 0..=self.ranges.len() {
            let inserted = self.inserted_before.get(&index).map_or(&[][..], Vec::as_slice);
            out.extend(inserted.iter().map(|line| (line.as_str(), self.ending)));
            let is_prose = |line: &Range<usize>| {
                !self.replaced.contains_key(&index) && may_wrap(&self.text[line.clone()])
            };
            // A blank line keeps a paragraph from becoming a part of what is put above it.
            if inserted.last().is_some_and(|last| !last.is_empty())
                && self.ranges.get(index).is_some_and(is_prose)
            {
                out.push(("", self.ending));
            }
            let Some(range) = self.ranges.get(index) else { break };
            let next = self.ranges.get(index + 1).map_or(self.text.len(), |next| next.start);
            let ending = if next > range.end { &self.text[range.end..next] } else { self.ending };
            match self.replaced.get(&index) {
                None => out.push((&self.text[range.clone()], ending)),
                Some(lines) => out.extend(lines.iter().map(|line| (line.as_str(), ending))),
            }
        }
        let lacks_last_ending = !self.text.is_empty() && !self.text.ends_with(['\r', '\n']);
        if lacks_last_ending && let Some((_, ending)) = out.last_mut() {
            *ending = "";
        }
        out.into_iter().flat_map(|(line, ending)| [line, ending]).collect()
    }
}

/// Whether this line, put directly under a bullet, could be read as the rest of that bullet.
fn may_wrap(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty()
        && kind_of(line).0 == ItemKind::Text
        && Field::starting(line).is_none()
        && !line.starts_with(['|', '<'])
        && !is_rule(line)
}
