//! Everything the user can do to one environment.

use remit_model::{Access, Action, ActionId, Entry, Error, Reach, Result, Stage};
use serde::Deserialize;
use ts_rs::TS;

use super::hosts::{has_no_probe, required_id};
use super::proposal::drafted_lists;
use super::typed_values::{no_longer_there, optional, required, set_address};
use super::{Area, DraftEntry, List, claims_more, list_edit};

#[derive(Clone, Deserialize, TS)]
#[cfg_attr(test, derive(Debug))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub enum EntryEdit {
    /// An empty name is refused.
    Rename { text: String },
    /// A role that is typed has no certainty.
    SetRole { text: String },
    /// Lists that are still as drafted follow the stage. The user's own stay, and get warnings.
    SetStage { stage: Stage },
    /// The lists are then read by that platform's catalogue.
    SetPlatform { platform: Option<String> },
    /// An id or a URL.
    SetId { text: String },
    /// As the user states it, so with no certainty.
    SetAccess { access: Access },
    /// Says whether an action in the user's own words writes.
    SetWrites { label: String, writes: bool },
    /// `words` is a catalogue label or the user's own.
    Add { list: List, words: String, read_only: bool },
    /// Says which catalogue action a restriction in the user's own words means, by its id. `None`
    /// marks it as advice. It is added if the environment does not have it yet: under Never if
    /// `is_never`, and otherwise under Forbidden.
    Settle { words: String, means: Option<ActionId>, is_never: bool },
    /// Puts every action of a kind in this list.
    SetArea { area: Area, list: List },
    /// From `list` to another.
    Move { list: List, index: usize, to: List },
    /// A restriction that stands outside the list cannot be removed here.
    Remove { list: List, index: usize },
}

impl DraftEntry {
    /// An area that is switched back leaves the lists as they were in `original`. Only that tells
    /// an action that was forbidden from one that was not listed.
    pub(super) fn apply(&mut self, edit: EntryEdit, original: &Entry) -> Result<()> {
        let before = self.entry.clone();
        match edit {
            EntryEdit::Rename { text } => {
                self.entry.name = required(&text, "An environment needs a name.")?
            }
            EntryEdit::SetRole { text } => self.entry.role = optional(&text)?,
            EntryEdit::SetPlatform { platform } => {
                self.entry.platform = remit_model::platform(platform.as_deref()).field_text();
                let address = self.entry.id.as_ref().or(self.entry.url.as_ref());
                let host = address.and_then(|it| required_id(self.platform(), it).ok());
                if host.is_some() && has_no_probe(self.platform()) {
                    (self.entry.id, self.entry.url) = (host, None);
                }
                remit_context_file::reread_actions(&mut self.entry);
            }
            EntryEdit::SetId { text } => set_address(&mut self.entry, optional(&text)?)?,
            EntryEdit::SetAccess { access } => {
                let can_grant_access = access == Access::Admin;
                self.entry.reach =
                    Reach { access, certainty: None, can_grant_access, ..self.entry.reach.clone() };
            }
            EntryEdit::SetWrites { label, writes } => {
                let Entry { pre_authorized, forbidden, never, .. } = &mut self.entry;
                let listed = [pre_authorized, forbidden, never].into_iter().flatten();
                let own = listed.filter(|it| it.id.is_none() && !it.is_outside_list);
                own.filter(|it| it.label == label).for_each(|action| action.writes = writes);
                remit_context_file::reread_actions(&mut self.entry);
            }
            EntryEdit::SetStage { stage } => self.set_stage(stage),
            EntryEdit::Add { list, words, read_only } => {
                let words = required(&words, "Say what the action is.")?;
                let action = self.platform().action_from_words(&words, read_only);
                ensure_is_action(&action)?;
                list_edit::add(&mut self.entry, list, action.clone())?;
                // Never leaves a copy under Forbidden, which should not outlast it.
                if before.refuses(&action) && !self.entry.refuses(&action) {
                    list_edit::restore(&mut self.entry, original, &action);
                }
            }
            EntryEdit::Settle { words, means, is_never } => {
                let words = required(&words, "Say what the action is.")?;
                let platform = self.platform();
                let means = means.map(|id| platform.by_id(id).ok_or_else(no_longer_there));
                let settled = list_edit::settled(platform, &words, means.transpose()?);
                ensure_is_action(&settled)?;
                self.entry.forbidden.retain(|it| it.is_outside_list || it.label != words);
                self.entry.never.retain(|it| it.label != words);
                let is_never = is_never || self.entry.never != before.never;
                let list = if is_never { List::Never } else { List::Forbidden };
                list_edit::add(&mut self.entry, list, settled)?;
            }
            EntryEdit::SetArea { area, list } => {
                let mut flipped = area.actions(&before);
                for action in &flipped {
                    if list_edit::list_of(&self.entry, action) != list {
                        list_edit::add(&mut self.entry, list, action.clone())?;
                    }
                }
                flipped.retain(|it| list_edit::list_of(&before, it) != list);
                flipped.iter().for_each(|it| list_edit::restore(&mut self.entry, original, it));
            }
            EntryEdit::Move { list, to, .. } if list == to => {}
            EntryEdit::Move { list, index, to } => {
                let action = self.take(list, index)?;
                // It stays where it is, as Never's copy.
                if (list, to) == (List::Forbidden, List::Never) {
                    self.entry.forbidden.insert(index, action.clone());
                }
                list_edit::add(&mut self.entry, to, action)?;
            }
            EntryEdit::Remove { list, index } => {
                let action = self.take(list, index)?;
                let was_only_forbidden =
                    original.forbidden.contains(&action) && !original.never.contains(&action);
                if list == List::Never && !was_only_forbidden {
                    self.entry.forbidden.retain(|it| *it != action);
                }
            }
        }
        if self.entry.forbidden != before.forbidden && self.entry.forbidden != original.forbidden {
            list_edit::follow_never(&mut self.entry);
        }
        // No platform has confirmed a role that the user types, or moves to another place.
        if claims_more(&self.entry, &before) {
            self.entry.reach.certainty = None;
        }
        Ok(())
    }

    /// Never stays at any stage, and does not keep the other two lists from following.
    pub(super) fn set_stage(&mut self, stage: Stage) {
        let mut own = self.entry.clone();
        list_edit::follow_never(&mut own);
        let is_untouched = remit_context_file::says_the_same(&own, &self.with_drafted_lists());
        self.choose_stage(stage);
        if is_untouched {
            self.entry = self.with_drafted_lists();
        }
    }

    fn with_drafted_lists(&self) -> Entry {
        let (mut entry, stage) = (self.entry.clone(), self.classification());
        (entry.pre_authorized, entry.forbidden) =
            drafted_lists(self.platform(), &stage, entry.reach.access, self.evidence.as_ref());
        entry
            .forbidden
            .extend(self.entry.forbidden.iter().filter(|it| it.is_outside_list).cloned());
        list_edit::follow_never(&mut entry);
        entry
    }

    fn take(&mut self, list: List, index: usize) -> Result<Action> {
        let actions = match list {
            List::PreAuthorized => &mut self.entry.pre_authorized,
            List::Forbidden => &mut self.entry.forbidden,
            List::Never => &mut self.entry.never,
        };
        match actions.get(index) {
            None => Err(no_longer_there()),
            Some(rule) if rule.is_outside_list => Err(list_edit::stands_elsewhere(rule)),
            Some(_) => Ok(actions.remove(index)),
        }
    }
}

fn ensure_is_action(action: &Action) -> Result<()> {
    if remit_context_file::is_list_keyword(action) {
        return Err(Error::bad_input("That is not an action.")
            .hint("Name one thing the agent does, such as “restart the web app”."));
    }
    Ok(())
}
