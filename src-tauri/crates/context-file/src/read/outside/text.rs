//! Restrictions in headings, bullets and paragraphs that are no part of an entry's fields.

use remit_model::wording::Meaning;
use remit_model::wording::cues::{Cues, Setting};

use super::finder::{ParentKind, RestrictionFinder};
use super::passage::{Passage, abridged};
use super::phrases::{sentences, split_label, without_remark};
use super::scope::Subject;
use crate::inline::{range_in, text_of};
use crate::item::ItemKind;
use crate::name_line::NameLine;
use crate::read::blocks::Section;
use crate::{Field, list_words};

impl RestrictionFinder<'_> {
    /// `has_items`: other lines stand under this one.
    pub(super) fn read_text(&mut self, line: &Passage, has_items: bool) -> ParentKind {
        let (field, value) = Field::starting(&line.markdown).unzip();
        let is_title = line.kind == ItemKind::Heading(1)
            && line.markdown.to_lowercase().starts_with("environment context");
        if is_title || field.is_some_and(Field::is_metadata) {
            return ParentKind::Plain;
        }
        let (label, value) = match value {
            Some(value) => (&line.markdown[..range_in(&line.markdown, value).start], value),
            None => split_label(&line.markdown).unwrap_or((&line.markdown, "")),
        };
        let title = Cues::of(without_remark(label));
        let is_label = !value.is_empty()
            || line.leads_in()
            || line.item.is_heading()
            || title.names_a_group()
            || (NameLine::of(label).is_bold && NameLine::of(label).rest.is_empty());

        if field == Some(Field::Forbidden) || (is_label && title.heads_restrictions()) {
            let named = self.names().in_title(&title);
            let list = if value.is_empty() { items_in_remark(line, label) } else { value };
            self.read_list(line, list, &named);
            return ParentKind::Restrictions;
        }
        let heads_permissions =
            title.has("permission") && title.has_only(&["permission", "neutral"]);
        if field == Some(Field::PreAuthorized) || (is_label && heads_permissions) {
            return ParentKind::Permissions;
        }
        let list = self.parents.iter().map(|it| it.1).rfind(|it| *it != ParentKind::Plain);
        // A paragraph above a list only introduces it.
        let is_item = || match line.kind {
            ItemKind::Heading(_) => false,
            ItemKind::Bullet => true,
            ItemKind::Text => !has_items || line.is_code || Cues::of(&line.markdown).has("action"),
        };
        match list {
            Some(ParentKind::Restrictions) if is_item() => {
                // `PROD: deploy code`, or `PROD` above its own items.
                let named = self.names().in_title(&title);
                // `PROD — delete` and `e-mail anyone from any environment` have no label.
                let is_more_than_a_name = !items_in_remark(line, label).is_empty()
                    || (title.has("everywhere") && !title.names_a_group());
                if named.is_empty() || (value.is_empty() && is_more_than_a_name) {
                    self.add(line, &text_of(&line.markdown), &named);
                } else {
                    self.read_list(line, value, &named);
                }
            }
            Some(ParentKind::Permissions) if line.kind == ItemKind::Bullet => {
                let text = text_of(&line.markdown);
                if !list_words::is_none(&text) && Cues::of(&text).limits_a_permission() {
                    self.add(line, &text, &[]);
                }
            }
            _ if self.enclosing_entry(line).is_some() && may_forbid(line, label, value) => {
                self.add(line, &text_of(&line.markdown), &[]);
            }
            _ => self.read_prose(line, is_label.then_some(&title)),
        }
        ParentKind::Plain
    }

    fn read_prose(&mut self, line: &Passage, title: Option<&Cues>) {
        if !Cues::of(&line.markdown).restricts(Setting::Cell) {
            return;
        }
        let named = title.map(|it| self.names().in_title(it)).unwrap_or_default();
        let is_about_environments = !named.is_empty()
            || self.enclosing_entry(line).is_some()
            || self.is_under(ParentKind::Restrictions)
            || !self.named_by_title().is_empty()
            || self.blocks.section_of(line.item) == Some(Section::Environments);
        let setting =
            if is_about_environments && !line.is_code { Setting::Policy } else { Setting::Prose };
        for sentence in sentences(&text_of(&line.markdown)) {
            let cues = Cues::of(sentence);
            let is_ban = cues.has("forbids") || cues.has("read-only");
            let is_retired = cues.has("retired") && !is_ban;
            // "PROD is off limits" needs no verb.
            let bans_a_name = (is_ban || is_retired) && !self.names().in_sentence(&cues).is_empty();
            // A title such as "Retired" is about what stands under it.
            let is_its_own = !is_retired || self.enclosing_entry(line).is_some();
            if bans_a_name || (is_its_own && cues.restricts(setting)) {
                self.add(line, sentence, &named);
            }
        }
    }

    /// A line that is no entry, with an environment's own fields right under it.
    pub(super) fn heads_an_environment(&self, line: &Passage, following: &[Passage]) -> bool {
        let under = following.iter().take(Field::OF_ENTRY.len()).take_while(|it| it.is_under(line));
        let mut own = under
            .take_while(|it| !self.entry_lines.contains_key(&it.item.line))
            .take_while(|it| !it.item.is_heading())
            .filter(|it| it.item.indent == following[0].item.indent)
            .filter_map(|it| Field::starting(&it.markdown));
        let telling = [Field::Role, Field::Platform, Field::Auth, Field::PreAuthorized];
        own.any(|(field, _)| telling.contains(&field))
            && Field::starting(&line.markdown).is_none()
            && !Cues::of(NameLine::of(&line.markdown).name).names_a_group()
    }

    /// An entry that is named again in a list such as "Retired" or "Off limits".
    pub(super) fn read_listed_name(&mut self, line: &Passage, has_items: bool) {
        let Some(&(parent, parent_kind)) = self.parents.last() else { return };
        let is_in_entry = matches!(parent_kind, ParentKind::Entry(_));
        if line.kind != ItemKind::Bullet || line.is_code || is_in_entry {
            return;
        }
        let title = text_of(without_remark(&abridged(&parent.markdown)));
        let cues = Cues::of(&title);
        // Under "Never", a name with items of its own only says whom they are for.
        let is_ban = parent_kind == ParentKind::Restrictions || cues.has("read-only");
        let closes_it = cues.has("retired") || (is_ban && !has_items);
        if !closes_it || split_label(&line.markdown).is_some() {
            return;
        }
        let head = NameLine::of(&line.markdown);
        let mut named = self.names().in_title(&Cues::of(head.id().unwrap_or(head.name)));
        named.retain(|it| *it != Subject::All);
        if !named.is_empty() {
            self.push(&format!("Listed under “{}”", title.trim_end_matches(':')), named, None);
        }
    }
}

/// `Taboo: delete`. The label is unknown, and what follows it reads like a Forbidden list.
fn may_forbid(line: &Passage, label: &str, value: &str) -> bool {
    if line.is_code || value.is_empty() {
        return false;
    }
    let (title, said) = (Cues::of(label), Cues::of(value));
    let is_known = ["permission", "describes", "action"].iter().any(|kind| title.has(kind));
    // With a cue, it is read as any other sentence.
    if is_known || !said.has("action") || said.restricts(Setting::Policy) {
        return false;
    }
    let meaning = Meaning::of_words(value);
    let starts_with_action = said.places(&["action"]).any(|at| at.start == 0);
    let is_list = starts_with_action && !meaning.forbids_nothing() && !meaning.is_unclear;
    // This is a guess, so the user must be able to settle it.
    is_list && Meaning::of_words(&line.markdown).is_unclear
}

/// What `Never — delete` and `Never (delete)` list. `Never (until May):` lists nothing.
fn items_in_remark<'a>(line: &Passage, label: &'a str) -> &'a str {
    let remark = label[without_remark(label).len()..].trim();
    let in_brackets = remark.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let items = in_brackets.unwrap_or(remark.trim_start_matches(['—', '–', '-', ' ']));
    let cues = Cues::of(items);
    let is_whole_rule = line.kind == ItemKind::Bullet && in_brackets.is_none();
    let lists_items = cues.has("action") || (is_whole_rule && !cues.has("everywhere"));
    if lists_items && !line.leads_in() { items } else { "" }
}
