//! Restrictions in an entry's own lines: beside its name, or as a remark in a field.

use remit_model::Stage;
use remit_model::wording::cues::{Cues, Setting};
use remit_model::wording::known_action;

use super::lines::{Line, abridged};
use super::scope::Subject;
use super::{Finder, Role, restricts};
use crate::inline::text_of;
use crate::outline::Item;
use crate::typed_list::{Source, Typed};
use crate::{Field, inline, lists};

impl Finder<'_> {
    /// `**DEV** (id) — frozen until May`.
    pub(super) fn read_head(&mut self, index: usize) {
        let title = self.used[index].title;
        let beside_id = title.bracketed.filter(|it| !it.contains("://"));
        let beside_id = beside_id.into_iter().flat_map(|it| it.split('`').step_by(2));
        // Of a name, only a part that is set off can be a remark.
        let in_name = title.name.contains(['(', '[', '—', '–', ':']) || title.name.contains(" - ");
        let name = Some(title.name).filter(|_| in_name);
        for remark in beside_id.chain([title.rest]).chain(name).filter(|it| !it.is_empty()) {
            let (cues, is_name) = (Cues::of(remark), Some(remark) == name);
            // `(no-code-dev)` is an id.
            let is_slug =
                !remark.contains(' ') && !cues.has_only(&["retired", "forbids", "read-only"]);
            let restricts = if is_name {
                cues.has("retired") || cues.restricts(Setting::Prose)
            } else {
                let is_example = remark == title.rest && cues.is_plainly_not_in_effect();
                is_example || (!is_slug && cues.restricts(Setting::Policy))
            };
            if restricts {
                self.push(&text_of(remark), vec![Subject::Entry(index)], None);
            }
        }
    }

    pub(super) fn read_field(
        &mut self,
        line: &Line,
        index: usize,
        field: Field,
        value: &str,
        nested: &[Item],
    ) -> Role {
        let (block, own) = (self.used[index], vec![Subject::Entry(index)]);
        let is_on_line =
            |typed: &&Typed| matches!(typed.source, Source::OnTheLine(at) if at == line.item.line);
        match field {
            Field::Forbidden => {
                let is_nested = |typed: &&Typed| match &typed.source {
                    Source::Nested(own) => {
                        nested.binary_search_by_key(&own[0].line, |it| it.line).is_ok()
                    }
                    Source::OnTheLine(_) => false,
                };
                // It may stand under a title for more environments than this one.
                let mut subjects = self.subjects(line, Vec::new());
                if ["all ", "any", "every"].iter().any(|it| line.markdown.contains(it))
                    && Cues::of(&line.markdown).has("everywhere")
                {
                    subjects.push(Subject::All);
                }
                // `### House rules` may be an environment or a title for all, so the user is asked.
                let entry = &self.entries[index];
                let may_be_for_all = self.may_be_a_title(index)
                    && entry.stage == Stage::Unclassified
                    && !entry.name.starts_with(|c: char| c.is_lowercase() || c.is_numeric());
                if subjects == own && !may_be_for_all {
                    return Role::Plain;
                }
                let items = block.forbidden.items.iter();
                for typed in items.filter(|it| is_on_line(it) || is_nested(it)) {
                    if subjects != own {
                        self.push(&typed.text, subjects.clone(), Some(index));
                    } else if restricts(&typed.text) {
                        let words =
                            format!("Listed under “{}”: {}", abridged(&entry.name), typed.text);
                        self.push(&words, vec![Subject::All], Some(index));
                    }
                }
                Role::Plain
            }
            Field::PreAuthorized => {
                let in_own_words = |typed: &&Typed| known_action(&typed.text).is_none();
                for typed in
                    block.pre_authorized.items.iter().filter(is_on_line).filter(in_own_words)
                {
                    if !lists::is_none(&typed.text) && Cues::of(&typed.text).limits_a_permission() {
                        self.push(&typed.text, own.clone(), None);
                    }
                }
                Role::Permissions
            }
            // These two describe a login in Remit's words.
            Field::Access | Field::TokenAcquisition => {
                if let Some(ban) = ban_in(value) {
                    self.push(&text_of(ban), own, None);
                }
                Role::Plain
            }
            _ => {
                let mut remarks = remarks(value);
                if remarks.is_empty() {
                    remarks.extend(ban_in(value));
                }
                for remark in remarks {
                    let cues = Cues::of(remark);
                    let is_closed =
                        field == Field::Stage && (cues.has("retired") || cues.has("read-only"));
                    if is_closed || (cues.has("forbids") && cues.has("action")) {
                        self.push(&text_of(remark), own.clone(), None);
                    }
                }
                Role::Plain
            }
        }
    }
}

/// `Owner, never delete` gives `never delete`.
fn ban_in(value: &str) -> Option<&str> {
    let lower = value.to_ascii_lowercase();
    let starts = [" never ", " do not ", " don't ", " must not "];
    starts.iter().filter_map(|start| lower.find(start)).min().map(|at| &value[at + 1..])
}

/// What stands in a value's brackets, or after its dash, semicolon or full stop.
fn remarks(value: &str) -> Vec<&str> {
    let mut remarks: Vec<&str> =
        inline::bracket_groups(value).map(|at| &value[at.start + 1..at.end - 1]).collect();
    let marks = [" — ", " – ", " - ", "; ", ". ", ", but "];
    remarks.extend(
        marks.iter().filter_map(|mark| Some(value.split_once(mark)?.1)).max_by_key(|it| it.len()),
    );
    remarks
}
