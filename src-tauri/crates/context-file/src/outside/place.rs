//! Whom a line is about, by where it stands.

use remit_model::wording::cues::Cues;

use super::lines::{Line, abridged};
use super::scope::Subject;
use super::{Finder, Role, split_label, without_remark};
use crate::Field;
use crate::head::Head;
use crate::inline::text_of;
use crate::outline::Kind;

/// How many of the lines that a line stands under are searched for a name.
const DEEPEST_TITLE: usize = 16;

impl Finder<'_> {
    /// Whom a line is about: whom it names, whom its titles name, and the entry that it is in.
    pub(super) fn subjects(&self, line: &Line, mut named: Vec<Subject>) -> Vec<Subject> {
        if let Some((head, _)) = self.parents.iter().rfind(|(_, role)| *role == Role::LeftOut) {
            named.extend(self.same_environment(head));
            return named;
        }
        named.extend(self.titled());
        named.extend(self.owner(line).map(Subject::Entry));
        if named.is_empty() { vec![Subject::All] } else { named }
    }

    /// A line that is no entry, with an environment's own fields right under it.
    pub(super) fn heads_an_environment(&self, line: &Line, following: &[Line]) -> bool {
        let under = following.iter().take(Field::OF_ENTRY.len()).take_while(|it| it.is_under(line));
        let mut own = under
            .take_while(|it| !self.known.contains_key(&it.item.line))
            .take_while(|it| !matches!(it.kind, Kind::Heading(_)))
            .filter(|it| it.item.indent == following[0].item.indent)
            .filter_map(|it| Field::starting(&it.markdown));
        own.any(|(field, _)| {
            matches!(field, Field::Role | Field::Platform | Field::Auth | Field::PreAuthorized)
        }) && Field::starting(&line.markdown).is_none()
            && !Cues::of(Head::of(&line.markdown).name).names_a_group()
    }

    /// The entries for the environment that such a line names. Unless it is plainly another
    /// environment, that may be any of them.
    fn same_environment(&self, line: &Line) -> Vec<Subject> {
        let markdown = abridged(&line.markdown);
        let head = Head::of(&markdown);
        let is_other = line.is_code
            || line.markdown.starts_with('~')
            || head.id().is_some_and(|id| id.starts_with('`'))
            || self.blocks.is_not_in_effect(line.item);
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
    pub(super) fn titled(&self) -> Vec<Subject> {
        for &(parent, role) in self.parents.iter().rev().take(DEEPEST_TITLE) {
            let markdown = abridged(&parent.markdown);
            let label = split_label(&markdown).map_or(&*markdown, |(it, _)| it);
            if let Role::Entry(index) = role {
                // `### Production` with nothing but a Forbidden list is a title too.
                if !self.may_be_a_title(index) {
                    break;
                }
            }
            if parent.kind == Kind::Heading(1) {
                break;
            }
            let mut named = self.names().in_title(&Cues::of(without_remark(label)));
            if let Role::Entry(index) = role {
                named.retain(|it| *it != Subject::Entry(index));
                return named;
            }
            if !named.is_empty() {
                let under = self.entries_under(parent);
                named.push(Subject::Entries(under.start, under.end));
                return named;
            }
        }
        Vec::new()
    }

    pub(super) fn may_be_a_title(&self, index: usize) -> bool {
        let block = self.used[index];
        block.title.bracketed.is_none()
            && block.fields.keys().all(|field| *field == Field::Forbidden)
    }

    /// An entry that is named again in a list such as "Retired" or "Off limits".
    pub(super) fn read_listed_name(&mut self, line: &Line, has_items: bool) {
        let Some(&(parent, role)) = self.parents.last() else { return };
        if line.kind != Kind::Bullet || line.is_code || matches!(role, Role::Entry(_)) {
            return;
        }
        let title = text_of(without_remark(&abridged(&parent.markdown)));
        let cues = Cues::of(&title);
        // Under "Never", a name with items of its own only says whom they are for.
        let is_ban = role == Role::Restrictions || cues.has("read-only");
        if !(cues.has("retired") || (is_ban && !has_items)) || split_label(&line.markdown).is_some()
        {
            return;
        }
        let head = Head::of(&line.markdown);
        let mut named = self.names().in_title(&Cues::of(head.id().unwrap_or(head.name)));
        named.retain(|it| *it != Subject::All);
        if !named.is_empty() {
            self.push(&format!("Listed under “{}”", title.trim_end_matches(':')), named, None);
        }
    }

    fn entries_under(&self, title: &Line) -> std::ops::Range<usize> {
        let Kind::Heading(level) = title.kind else { return 0..0 };
        let before = |line: usize| self.used.partition_point(|block| block.head.line < line);
        let headings = &self.blocks.headings;
        let later = &headings[headings.partition_point(|(it, _)| it.line <= title.item.line)..];
        let next =
            later.iter().find(|(it, _)| matches!(it.kind, Kind::Heading(its) if its <= level));
        before(title.item.line)..next.map_or(self.used.len(), |(it, _)| before(it.line))
    }

    /// The entry that a line stands in.
    pub(super) fn owner(&self, line: &Line) -> Option<usize> {
        let before = self.used.partition_point(|block| block.head.line < line.item.line);
        let block = self.used[before.checked_sub(1)?];
        let needs_indent =
            block.has_nested_fields || (line.is_fenced && block.head.kind == Kind::Bullet);
        let is_hidden_heading = |(parent, _): &(&Line, Role)| {
            parent.is_fenced && matches!(parent.kind, Kind::Heading(_))
        };
        let is_within = line.item.line < self.blocks.end_of(block)
            && (!needs_indent || line.item.indent > block.head.indent)
            && !self.parents.iter().any(is_hidden_heading);
        is_within.then_some(before - 1)
    }
}
