//! Restrictions in a table, such as a summary row in a person's own words.

use remit_model::wording::cues::{Cues, Setting};

use super::finder::RestrictionFinder;
use super::passage::{Passage, abridged};
use super::phrases::sentences;
use super::scope::Subject;
use crate::inline::text_of;
use crate::item::cells;
use crate::name_line::stage_in;
use crate::read::blocks::Section;

impl RestrictionFinder<'_> {
    /// False for a line that only has a `|` in it.
    pub(super) fn read_row(&mut self, line: &Passage, following: &[Passage]) -> bool {
        let row = cells(&line.markdown);
        if following.first().is_some_and(|next| next.item.is_delimiter_row()) {
            self.columns = row.into_iter().map(|cell| text_of(&abridged(cell))).collect();
            return true;
        }
        if line.item.is_delimiter_row() {
            return true;
        }
        let is_row = !self.columns.is_empty() || line.markdown.starts_with('|');
        let Some((first, others)) = row.split_first().filter(|_| is_row) else { return false };
        let name = text_of(first);
        let first = Cues::of(&name);
        if first.heads_restrictions() {
            // `| Forbidden | delete |`, perhaps with a column for each environment.
            for (at, cell) in others.iter().enumerate() {
                let named = self.names().in_title(&Cues::of(&self.column(at + 1)));
                self.read_list(line, cell, &named);
            }
            return true;
        }
        let named = self.row_subjects(&name, &first);
        for (at, cell) in others.iter().enumerate() {
            self.read_cell(line, cell, at + 1, &abridged(&name), &named);
        }
        if named.is_empty() && first.restricts(Setting::Prose) {
            self.add(line, &name, &[]);
        }
        true
    }

    fn column(&self, at: usize) -> String {
        self.columns.get(at).cloned().unwrap_or_default()
    }

    fn row_subjects(&self, name: &str, first: &Cues) -> Vec<Subject> {
        // `| delete test data | never |` is about an action, and not about a stage.
        if first.has("action") {
            return self.names().in_title(first);
        }
        let mut named = self.names().in_name(first);
        if named.is_empty() && Cues::of(&self.column(0)).has("place") {
            named.extend(stage_in(name).map(Subject::Stage));
        }
        named
    }

    /// `name` is the row's first cell, and `named` whom that names.
    fn read_cell(&mut self, line: &Passage, cell: &str, at: usize, name: &str, named: &[Subject]) {
        let (column, text) = (self.column(at), text_of(cell));
        let (header, first) = (Cues::of(&column), Cues::of(name));
        let in_column = self.names().in_title(&header);
        let is_about_environments = !named.is_empty() || !in_column.is_empty();
        // "Everything else: ask" is so anyway, and a column of permissions restricts nothing.
        let is_for_the_unlisted =
            first.words.iter().any(|it| remit_model::is_one_of("else|other|others|unlisted", it));
        let lists_permissions =
            header.has("permission") && !header.has("heading") && !first.has("action");
        if is_for_the_unlisted || lists_permissions {
            return;
        }
        let says_no = Cues::of(&text).restricts(Setting::Cell);
        if first.has("action") && named.is_empty() {
            // `| delete | never |`
            if says_no || (header.heads_restrictions() && !text.is_empty()) {
                self.add(line, name, &in_column);
            }
        } else if header.heads_restrictions() {
            self.read_list(line, cell, named);
        } else if header.has("action") && is_about_environments {
            // `| PROD | no |` under `Deploy`.
            if says_no {
                self.add(line, &column, named);
            }
        } else {
            let is_in_summary = self.blocks.section_of(line.item) == Some(Section::Summary);
            let setting = if is_in_summary || (header.has("neutral") && is_about_environments) {
                Setting::Cell
            } else if is_about_environments || self.enclosing_entry(line).is_some() {
                Setting::Policy
            } else {
                Setting::Prose
            };
            let restricts = |sentence: &&str| Cues::of(sentence).restricts(setting);
            for sentence in sentences(&text).into_iter().filter(restricts) {
                if is_about_environments {
                    self.add(line, sentence, &[named, &in_column].concat());
                } else {
                    // Nobody knows whom this row is about, so the user is asked.
                    self.add(line, &format!("{name}: {sentence}"), &[]);
                }
            }
        }
    }
}
