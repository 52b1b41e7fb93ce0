//! Keeping a hook's file out of git, through the repository's own `info/exclude`.
//!
//! ```text
//! # Remit: this file holds paths of this computer
//! /app/.codex/hooks.json
//! ```
//!
//! The two lines go at the top, where they depend on nothing in the user's text. Worktrees share
//! the list, so each has its own two lines, whose comment names it.

use std::ops::Range;
use std::path::Path;

use remit_model::{Error, Result};
use remit_store::git::Repository;

use super::edit::{Edit, Splice};

const LIST: &str = "info/exclude";
const COMMENT: &str = "# Remit: this file holds paths of this computer";
/// End the comment, so that the last of Remit's lines takes along what the first had to make.
const MADE_FILE: &str = " (new list)";
const MADE_FOLDER: &str = " (new folder)";

pub(super) struct ExcludeList<'a> {
    pub edit: Edit,
    repository: &'a Repository,
}

impl<'a> ExcludeList<'a> {
    pub(super) fn read(repository: &'a Repository, project: &Path) -> Result<Self> {
        let folder = repository.git_folder().ok_or_else(|| {
            Error::bad_input(format!(
                "{} leads to no repository.",
                repository.root().join(".git").display()
            ))
            .hint("Repair the repository, then try again.")
        })?;
        let shown = match folder.strip_prefix(project) {
            Ok(inside) => format!("{}/{LIST}", inside.display()),
            Err(_) => folder.join(LIST).display().to_string(),
        };
        Ok(Self { edit: Edit::inside(&folder, LIST, shown)?, repository })
    }

    /// Adds nothing if the user's own rules cover `file`.
    pub(super) fn add(&mut self, file: &Path) {
        let mut users_rules = self.edit.text().to_owned();
        for lines in self.remits_lines().into_iter().rev() {
            users_rules.replace_range(lines, "");
        }
        if self.find(file).is_some() || self.repository.ignores_with(file, &users_rules) {
            return;
        }
        let made = match &self.edit.text {
            Some(_) => self.remits_lines().first().map_or("", |lines| self.made_for(lines)),
            None if self.edit.path.parent().is_some_and(Path::exists) => MADE_FILE,
            None => MADE_FOLDER,
        };
        let added = format!("{}{made}\n{}\n", self.comment(), self.repository.pattern_for(file));
        let start = self.start();
        self.edit.splice(Splice { range: start..start, added });
        self.note_folder(made);
    }

    pub(super) fn remove(&mut self, file: &Path) {
        let Some(range) = self.find(file) else { return };
        let made = self.made_for(&range);
        self.edit.splice(Splice { range, added: String::new() });
        if self.edit.text().is_empty() && !made.is_empty() {
            self.edit.delete();
            self.note_folder(made);
        }
    }

    pub(super) fn ignores(&self, file: &Path) -> bool {
        self.repository.ignores_with(file, self.edit.text())
    }

    fn find(&self, file: &Path) -> Option<Range<usize>> {
        let (comment, pattern) = (self.comment(), self.repository.pattern_for(file));
        self.remits_lines().into_iter().find(|range| {
            let first = format!("{comment}{}", self.made_for(range));
            self.edit.text()[range.clone()].lines().eq([&first, &pattern])
        })
    }

    /// Each comment of Remit's, with the line after it.
    fn remits_lines(&self) -> Vec<Range<usize>> {
        let mut at = self.start();
        let mut lines = self.edit.text()[at..].split_inclusive('\n');
        let mut found = Vec::new();
        while let Some(line) = lines.next() {
            let start = at;
            at += line.len();
            if line.starts_with(COMMENT) {
                at += lines.next().map_or(0, str::len);
                found.push(start..at);
            }
        }
        found
    }

    fn comment(&self) -> String {
        let worktree = self.repository.worktree_name().map(|name| format!(", in {name:?}"));
        format!("{COMMENT}{}", worktree.unwrap_or_default())
    }

    fn made_for(&self, lines: &Range<usize>) -> &'static str {
        let comment = self.edit.text()[lines.clone()].lines().next().unwrap_or_default();
        [MADE_FILE, MADE_FOLDER].into_iter().find(|it| comment.ends_with(it)).unwrap_or_default()
    }

    fn note_folder(&mut self, made: &str) {
        let folder = self.edit.path.parent().filter(|_| made == MADE_FOLDER);
        self.edit.made_folders = folder.map(Path::to_owned).into_iter().collect();
    }

    /// After any byte-order mark.
    fn start(&self) -> usize {
        let text = self.edit.text();
        text.len() - text.trim_start_matches('\u{feff}').len()
    }
}
