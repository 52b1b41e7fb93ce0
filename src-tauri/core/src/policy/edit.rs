//! Everything the user can do to a draft.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lists::drafted_lists;
use super::{Area, Draft, Row, classify, spread};
use crate::context::{self, MOST_ACTIONS};
use crate::posture::{Access, Action, Entry, Sign, Stage, common, plain};
use crate::{Error, ErrorKind, Result, probes};

const LONGEST_TEXT: usize = 64 * 1024;

/// Has no `Debug`: what the user pasted may be a secret.
#[derive(Clone, Deserialize, TS)]
#[cfg_attr(test, derive(Debug))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub enum Edit {
    SetName {
        text: String,
    },
    SetOwner {
        text: String,
    },
    ConfirmReview,
    AddEnvironment {
        name: String,
        id: String,
        cli: Option<String>,
    },
    RemoveEnvironment {
        key: u32,
    },
    Row {
        key: u32,
        edit: RowEdit,
    },
    /// Gives every other environment of this one's stage its choices.
    ApplyToStage {
        key: u32,
    },
    /// Accepts or declines changes that discovery found. `None` opens them again.
    Decide {
        changes: Vec<u32>,
        accept: Option<bool>,
    },
}

#[derive(Clone, Deserialize, TS)]
#[cfg_attr(test, derive(Debug))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub enum RowEdit {
    Rename {
        text: String,
    },
    SetRole {
        text: String,
    },
    SetStage {
        stage: Stage,
    },
    /// `words` is a catalogue label or the user's own.
    Add {
        list: List,
        words: String,
        read_only: bool,
    },
    /// Allows or forbids every action of a kind.
    SetArea {
        area: Area,
        allow: bool,
    },
    /// From `list` to the other one.
    Move {
        list: List,
        index: usize,
    },
    Remove {
        list: List,
        index: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum List {
    PreAuthorized,
    Forbidden,
}

impl List {
    fn other(self) -> Self {
        match self {
            Self::PreAuthorized => Self::Forbidden,
            Self::Forbidden => Self::PreAuthorized,
        }
    }

    fn of(self, entry: &mut Entry) -> &mut Vec<Action> {
        match self {
            Self::PreAuthorized => &mut entry.pre_authorized,
            Self::Forbidden => &mut entry.forbidden,
        }
    }
}

impl Draft {
    /// The draft after one edit. A refused edit leaves `self` as it was.
    pub fn edited(&self, edit: Edit, today: Date) -> Result<Self> {
        let mut draft = self.clone();
        match edit {
            Edit::SetName { text } => draft.name = optional(&text)?,
            Edit::SetOwner { text } => draft.owner = optional(&text)?,
            Edit::ConfirmReview => draft.last_reviewed = Some(today),
            Edit::AddEnvironment { name, id, cli } => {
                draft.add_by_hand(&name, &id, cli.as_deref())?
            }
            Edit::RemoveEnvironment { key } => draft.rows.retain(|row| row.key != key),
            Edit::Row { key, edit } => {
                let row =
                    draft.rows.iter_mut().find(|row| row.key == key).ok_or_else(no_longer_there)?;
                row.apply(edit)?;
                row.kept = true;
            }
            Edit::ApplyToStage { key } => {
                let source =
                    self.rows.iter().find(|row| row.key == key).ok_or_else(no_longer_there)?;
                for row in draft.rows.iter_mut().filter(|row| row.entry.stage == source.entry.stage)
                {
                    if row.key != key {
                        spread::copy_lists(&source.entry, &mut row.entry);
                    }
                    row.kept = true;
                }
            }
            Edit::Decide { changes, accept } => draft.decide(&changes, accept, today),
        }
        Ok(draft)
    }

    fn add_by_hand(&mut self, name: &str, id: &str, cli: Option<&str>) -> Result<()> {
        let platform = probes::platform(cli);
        let mut entry = Entry::named(required(name, "An environment needs a name.")?);
        match optional(id)? {
            Some(url) if url.contains("://") => entry.url = Some(url),
            id => entry.id = id,
        }
        if let Some(twin) = self.rows.iter().find(|row| row.entry.is_same_environment(&entry)) {
            return Err(Error::bad_input(format!("“{}” already has this id.", twin.entry.name)));
        }
        let signs: Vec<Sign> =
            [&entry.name].into_iter().chain(&entry.id).chain(&entry.url).map(Sign::name).collect();
        let verdict = classify(&signs);
        entry.platform = platform.cli.map(|_| platform.name.to_owned());
        entry.stage = verdict.stage;
        (entry.pre_authorized, entry.forbidden) =
            drafted_lists(platform, &verdict, Access::Unknown, None);
        self.push(entry, &verdict.reason).check_stage = verdict.check;
        Ok(())
    }
}

impl Row {
    fn apply(&mut self, edit: RowEdit) -> Result<()> {
        match edit {
            RowEdit::Rename { text } => {
                self.entry.name = required(&text, "An environment needs a name.")?
            }
            RowEdit::SetRole { text } => self.entry.role = optional(&text)?,
            RowEdit::SetStage { stage } => self.set_stage(stage),
            RowEdit::Add { list, words, read_only } => {
                let words = required(&words, "Say what the action is.")?;
                let action = self.platform().action_from_words(&words, read_only);
                if context::is_list_keyword(&action) {
                    return Err(Error::bad_input("That is not an action.")
                        .hint("Name one thing the agent does, such as “restart the web app”."));
                }
                self.add(list, action)?;
            }
            RowEdit::SetArea { area, allow } => {
                for action in area.actions(&self.entry) {
                    if self.entry.allowed().any(|it| it.same_as(&action)) != allow {
                        self.add(
                            if allow { List::PreAuthorized } else { List::Forbidden },
                            action,
                        )?;
                    }
                }
            }
            RowEdit::Move { list, index } => {
                let action = self.take(list, index)?;
                self.add(list.other(), action)?;
            }
            RowEdit::Remove { list, index } => drop(self.take(list, index)?),
        }
        Ok(())
    }

    /// Lists that are still as drafted follow the stage. The user's own stay, and get warnings.
    fn set_stage(&mut self, stage: Stage) {
        let drafted = |row: &Self| {
            drafted_lists(
                row.platform(),
                &row.verdict(),
                row.entry.reach.access,
                row.evidence.as_ref(),
            )
        };
        let untouched =
            drafted(self) == (self.entry.pre_authorized.clone(), self.entry.forbidden.clone());
        self.entry.stage = stage;
        self.stage_reason = "You chose this stage.".to_owned();
        self.check_stage = false;
        if untouched {
            (self.entry.pre_authorized, self.entry.forbidden) = drafted(self);
        }
    }

    fn take(&mut self, list: List, index: usize) -> Result<Action> {
        let actions = list.of(&mut self.entry);
        (index < actions.len()).then(|| actions.remove(index)).ok_or_else(no_longer_there)
    }

    fn add(&mut self, list: List, action: Action) -> Result<()> {
        if list == List::PreAuthorized && action.is(&common::ANY_WRITE) {
            return Err(Error::bad_input("“any write” can only be forbidden.")
                .hint("Pre-authorize the writes you mean, one by one."));
        }
        if list == List::PreAuthorized && action.writes {
            self.spell_out_any_write();
        }
        list.other().of(&mut self.entry).retain(|listed| !listed.same_as(&action));
        let actions = list.of(&mut self.entry);
        match actions.iter().position(|listed| listed.same_as(&action)) {
            Some(at) => actions[at] = action,
            None if actions.len() < MOST_ACTIONS => actions.push(action),
            None => {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("A list holds at most {MOST_ACTIONS} actions."),
                ));
            }
        }
        Ok(())
    }

    /// "any write" would overrule the one write being allowed, so it gives way to every write
    /// that it covered. That includes pre-authorized ones, which must not come alive unnoticed.
    fn spell_out_any_write(&mut self) {
        let Some(at) = self.entry.forbidden.iter().position(|rule| rule.is(&common::ANY_WRITE))
        else {
            return;
        };
        let overruled: Vec<Action> =
            self.entry.pre_authorized.extract_if(.., |action| action.writes).collect();
        let catalogue = self
            .platform()
            .catalogue
            .iter()
            .filter(|known| known.writes && known.id != common::ANY_WRITE.id)
            .map(|known| known.action());
        let mut remaining: Vec<Action> = Vec::new();
        for action in catalogue.chain(overruled) {
            if !self.entry.forbidden.iter().chain(&remaining).any(|rule| rule.same_as(&action)) {
                remaining.push(action);
            }
        }
        self.entry.forbidden.splice(at..=at, remaining);
        self.entry.forbidden.retain(|rule| !rule.is(&common::ANY_WRITE));
    }
}

fn optional(text: &str) -> Result<Option<String>> {
    if text.len() > LONGEST_TEXT {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "That text is longer than the limit of 64 KiB.",
        ));
    }
    Ok(Some(plain(text)).filter(|text| !text.is_empty()))
}

fn required(text: &str, complaint: &str) -> Result<String> {
    optional(text)?.ok_or_else(|| Error::bad_input(complaint))
}

fn no_longer_there() -> Error {
    Error::bad_input("That item is no longer in the draft.")
}
