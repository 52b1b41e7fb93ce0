//! Restrictions in an entry's own lines: beside its name, or as a remark in a field.

use remit_model::Stage;
use remit_model::wording::cues::{Cues, Setting};
use remit_model::wording::known_action;

use super::finder::{ParentKind, RestrictionFinder};
use super::passage::{Passage, abridged};
use super::phrases::restricts;
use super::scope::Subject;
use crate::inline::{self, text_of};
use crate::read::block::{EnvironmentBlock, FieldLine};
use crate::read::typed_list::ListItem;
use crate::{Field, list_words};

impl RestrictionFinder<'_> {
    /// `**DEV** (id) — frozen until May`.
    pub(super) fn read_name_line(&mut self, index: usize) -> ParentKind {
        let title = self.entry_blocks[index].name_line;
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
        ParentKind::Entry(index)
    }

    pub(super) fn read_field(
        &mut self,
        line: &Passage,
        index: usize,
        field: FieldLine,
    ) -> ParentKind {
        let mut bans = Vec::new();
        match field.field {
            Field::Forbidden => self.share_list(line, index, field),
            Field::Never => {
                self.share_list(line, index, field);
                self.share_with_those_named(index, field);
                return ParentKind::Restrictions;
            }
            Field::PreAuthorized => {
                let items = self.entry_blocks[index].pre_authorized.items.iter();
                for ListItem { text, .. } in items.filter(|it| it.line == line.item.line) {
                    let is_own_words = known_action(text).is_none() && !list_words::is_none(text);
                    if is_own_words && Cues::of(text).limits_a_permission() {
                        self.push(text, vec![Subject::Entry(index)], None);
                    }
                }
                return ParentKind::Permissions;
            }
            // These two describe a login in Remit's words.
            Field::Access | Field::TokenAcquisition => bans.extend(ban_in(field.value)),
            other => {
                bans = remarks(field.value);
                bans.retain(|remark| {
                    let cues = Cues::of(remark);
                    let is_closed = cues.has("retired") || cues.has("read-only");
                    (other == Field::Stage && is_closed)
                        || (cues.has("forbids") && cues.has("action"))
                });
            }
        }
        for ban in bans {
            self.push(&text_of(ban), vec![Subject::Entry(index)], None);
        }
        ParentKind::Plain
    }

    /// An entry's list of restrictions can make others ask too: it stands under a title such as
    /// `## Production`, it says "in all environments", or the entry may itself be only a title.
    fn share_list(&mut self, line: &Passage, index: usize, field: FieldLine) {
        let mut subjects = self.subjects(line, Vec::new());
        if ["all ", "any", "every"].iter().any(|it| line.markdown.contains(it))
            && Cues::of(&line.markdown).has("everywhere")
        {
            subjects.push(Subject::All);
        }
        let is_for_others = subjects != [Subject::Entry(index)];
        // `### House rules` may be an environment or a title for all, so the user is asked.
        let entry = &self.entries[index];
        let may_be_for_all = self.may_be_a_title(index)
            && entry.stage == Stage::Unclassified
            && !entry.name.starts_with(|c: char| c.is_lowercase() || c.is_numeric());
        if !is_for_others && !may_be_for_all {
            return;
        }
        for item in items_under(self.entry_blocks[index], field) {
            if is_for_others {
                self.push(&item.text, subjects.clone(), Some(index));
            } else if restricts(&item.text) {
                let words = format!("Listed under “{}”: {}", abridged(&entry.name), item.text);
                self.push(&words, vec![Subject::All], Some(index));
            }
        }
    }

    /// `Never: deploy to PROD`, in DEV's entry, makes PROD ask.
    fn share_with_those_named(&mut self, index: usize, field: FieldLine) {
        for item in items_under(self.entry_blocks[index], field) {
            if known_action(&item.text).is_none() && list_words::same_as(&item.text).is_none() {
                let named = self.names().in_sentence(&Cues::of(&item.text));
                self.push(&item.text, named, Some(index));
            }
        }
    }
}

/// The items of one Forbidden or Never label. It may be repeated thousands of times, so they are
/// found by halving.
fn items_under<'a>(block: &'a EnvironmentBlock, label: FieldLine) -> &'a [ListItem] {
    let items = &if label.field == Field::Never { &block.never } else { &block.forbidden }.items;
    let last_line = label.nested.last().unwrap_or(label.item).line;
    let from_label = &items[items.partition_point(|it| it.line < label.item.line)..];
    &from_label[..from_label.partition_point(|it| it.line <= last_line)]
}

/// `Owner, never delete` gives `never delete`.
fn ban_in(value: &str) -> Option<&str> {
    let lower = value.to_ascii_lowercase();
    let starts = [" never ", " do not ", " don't ", " must not "];
    starts.iter().filter_map(|start| lower.find(start)).min().map(|at| &value[at + 1..])
}

/// What stands in a value's brackets, or after its dash, semicolon or full stop. Failing that, a
/// ban.
fn remarks(value: &str) -> Vec<&str> {
    let mut remarks: Vec<&str> =
        inline::bracket_groups(value).map(|at| &value[at.start + 1..at.end - 1]).collect();
    let marks = [" — ", " – ", " - ", "; ", ". ", ", but "];
    remarks.extend(
        marks.iter().filter_map(|mark| Some(value.split_once(mark)?.1)).max_by_key(|it| it.len()),
    );
    if remarks.is_empty() {
        remarks.extend(ban_in(value));
    }
    remarks
}
