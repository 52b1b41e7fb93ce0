//! Everything the user can do to a draft.

use jiff::civil::Date;
use serde::Deserialize;
use ts_rs::TS;

use super::lists::drafted_lists;
use super::{Draft, RowEdit, classify, spread};
use crate::discovery::are_one_environment;
use crate::posture::{Access, Entry, Sign, plain};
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
        entry.platform = platform.cli.map(|_| platform.name.to_owned());
        set_address(&mut entry, optional(id)?);
        if let Some(twin) = self.rows.iter().find(|row| are_one_environment(&row.entry, &entry)) {
            return Err(Error::bad_input(format!("“{}” already has this id.", twin.entry.name)));
        }
        let signs: Vec<Sign> =
            [&entry.name].into_iter().chain(&entry.id).chain(&entry.url).map(Sign::name).collect();
        let verdict = classify(&signs);
        entry.stage = verdict.stage;
        (entry.pre_authorized, entry.forbidden) =
            drafted_lists(platform, &verdict, Access::Unknown, None);
        self.push(entry, &verdict.reason).check_stage = verdict.check;
        Ok(())
    }
}

/// Replaces what stands in the entry's brackets.
pub(super) fn set_address(entry: &mut Entry, text: Option<String>) {
    let url_beside_id = entry.url.take().filter(|_| entry.id.is_some());
    (entry.id, entry.url) = match text {
        Some(url) if url.contains("://") => (None, Some(url)),
        id => (id, url_beside_id),
    };
}

pub(super) fn optional(text: &str) -> Result<Option<String>> {
    if text.len() > LONGEST_TEXT {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "That text is longer than the limit of 64 KiB.",
        ));
    }
    Ok(Some(plain(text)).filter(|text| !text.is_empty()))
}

pub(super) fn required(text: &str, complaint: &str) -> Result<String> {
    optional(text)?.ok_or_else(|| Error::bad_input(complaint))
}

pub(super) fn no_longer_there() -> Error {
    Error::bad_input("That item is no longer in the draft.")
}
