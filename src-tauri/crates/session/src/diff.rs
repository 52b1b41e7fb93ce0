//! Comparing and combining two versions of a text, line by line.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

/// The cost of a diff grows with the square of this, and nobody reads one that long.
const MOST_CHANGED_LINES: usize = 1_000;

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DiffLine {
    pub kind: DiffKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum DiffKind {
    Same,
    Removed,
    Added,
    /// Stands for unchanged lines that are left out.
    Gap,
}

pub(crate) fn difference(old: &str, new: &str) -> Vec<DiffLine> {
    let line =
        |kind, text: &str| DiffLine { kind, text: text.trim_end_matches(['\r', '\n']).to_owned() };
    if is_rewritten(old, new) {
        let removed = old.lines().map(|text| line(DiffKind::Removed, text));
        return removed.chain(new.lines().map(|text| line(DiffKind::Added, text))).collect();
    }
    let mut lines = Vec::new();
    for hunk in diffy::create_patch(old, new).hunks() {
        if !lines.is_empty() {
            lines.push(line(DiffKind::Gap, ""));
        }
        lines.extend(hunk.lines().iter().map(|changed| match *changed {
            diffy::Line::Context(text) => line(DiffKind::Same, text),
            diffy::Line::Delete(text) => line(DiffKind::Removed, text),
            diffy::Line::Insert(text) => line(DiffKind::Added, text),
        }));
    }
    lines
}

/// `None` where the two changed the same lines.
pub(crate) fn merge(ancestor: &str, ours: &str, theirs: &str) -> Option<String> {
    let is_hopeless = is_rewritten(ancestor, ours) || is_rewritten(ancestor, theirs);
    if is_hopeless { None } else { diffy::merge(ancestor, ours, theirs).ok() }
}

fn is_rewritten(old: &str, new: &str) -> bool {
    let mut surplus: HashMap<&str, isize> = HashMap::new();
    for (text, step) in [(old, 1), (new, -1)] {
        text.split_inclusive('\n').for_each(|line| *surplus.entry(line).or_default() += step);
    }
    surplus.values().map(|count| count.unsigned_abs()).sum::<usize>() > MOST_CHANGED_LINES
}
