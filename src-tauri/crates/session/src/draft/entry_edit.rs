//! Everything the user can do to one environment.

use remit_model::{Access, Action, ActionId, Entry, Error, Reach, Result, Stage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::proposal::drafted_lists;
use super::typed_values::{no_longer_there, optional, required, set_address};
use super::{Area, DraftEntry, claims_more, list_edit};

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
    /// Both lists are then read by that platform's catalogue.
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
    /// marks it as advice. It is added if the environment does not have it yet.
    Settle { words: String, means: Option<ActionId> },
    /// Allows or forbids every action of a kind.
    SetArea { area: Area, allow: bool },
    /// From `list` to the other one.
    Move { list: List, index: usize },
    /// A restriction that stands outside the list cannot be removed here.
    Remove { list: List, index: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum List {
    PreAuthorized,
    Forbidden,
}

impl DraftEntry {
    /// An area that is switched back leaves both lists as they were in `original`. Only that tells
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
                remit_context_file::reread_actions(&mut self.entry);
            }
            EntryEdit::SetId { text } => set_address(&mut self.entry, optional(&text)?),
            EntryEdit::SetAccess { access } => {
                let can_grant_access = access == Access::Admin;
                self.entry.reach =
                    Reach { access, certainty: None, can_grant_access, ..self.entry.reach.clone() };
            }
            EntryEdit::SetWrites { label, writes } => {
                let listed = self.entry.pre_authorized.iter_mut().chain(&mut self.entry.forbidden);
                let own = listed.filter(|it| it.id.is_none() && !it.is_outside_list);
                own.filter(|it| it.label == label).for_each(|action| action.writes = writes);
                remit_context_file::reread_actions(&mut self.entry);
            }
            EntryEdit::SetStage { stage } => self.set_stage(stage),
            EntryEdit::Add { list, words, read_only } => {
                let words = required(&words, "Say what the action is.")?;
                let action = self.platform().action_from_words(&words, read_only);
                ensure_is_action(&action)?;
                self.add(list, action)?;
            }
            EntryEdit::Settle { words, means } => {
                let words = required(&words, "Say what the action is.")?;
                let platform = self.platform();
                let means = means.map(|id| platform.by_id(id).ok_or_else(no_longer_there));
                let settled = list_edit::settled(platform, &words, means.transpose()?);
                ensure_is_action(&settled)?;
                self.entry.forbidden.retain(|it| it.is_outside_list || it.label != words);
                self.add(List::Forbidden, settled)?;
            }
            EntryEdit::SetArea { area, allow } => {
                let list = if allow { List::PreAuthorized } else { List::Forbidden };
                let mut flipped = area.actions(&before);
                for action in &flipped {
                    if list_edit::is_allowed(&self.entry, action) != allow {
                        self.add(list, action.clone())?;
                    }
                }
                flipped.retain(|it| list_edit::is_allowed(&before, it) != allow);
                flipped.iter().for_each(|it| list_edit::restore(&mut self.entry, original, it));
            }
            EntryEdit::Move { list, index } => {
                let action = self.take(list, index)?;
                let other =
                    if list == List::Forbidden { List::PreAuthorized } else { List::Forbidden };
                self.add(other, action)?;
            }
            EntryEdit::Remove { list, index } => drop(self.take(list, index)?),
        }
        // No platform has confirmed a role that the user types, or moves to another place.
        if claims_more(&self.entry, &before) {
            self.entry.reach.certainty = None;
        }
        Ok(())
    }

    fn set_stage(&mut self, stage: Stage) {
        let drafted = |it: &Self| {
            let access = it.entry.reach.access;
            drafted_lists(it.platform(), &it.classification(), access, it.evidence.as_ref())
        };
        let (outside, listed): (Vec<Action>, Vec<Action>) =
            self.entry.forbidden.iter().cloned().partition(|rule| rule.is_outside_list);
        let untouched = drafted(self) == (self.entry.pre_authorized.clone(), listed);
        self.choose_stage(stage);
        if untouched {
            (self.entry.pre_authorized, self.entry.forbidden) = drafted(self);
            self.entry.forbidden.extend(outside);
        }
    }

    fn take(&mut self, list: List, index: usize) -> Result<Action> {
        let actions = match list {
            List::PreAuthorized => &mut self.entry.pre_authorized,
            List::Forbidden => &mut self.entry.forbidden,
        };
        match actions.get(index) {
            None => Err(no_longer_there()),
            Some(rule) if rule.is_outside_list => Err(list_edit::stands_elsewhere(rule)),
            Some(_) => Ok(actions.remove(index)),
        }
    }

    fn add(&mut self, list: List, action: Action) -> Result<()> {
        match list {
            List::PreAuthorized => list_edit::allow(&mut self.entry, action),
            List::Forbidden => list_edit::forbid(&mut self.entry, action),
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
