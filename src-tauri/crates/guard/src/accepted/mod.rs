//! The copy of the context file that the user last accepted, kept in their own settings.
//!
//! The file lies in the project, where a `git pull` or an editor can widen it unseen. So the guard
//! applies the narrower of the two, and allows nothing until there is a copy.

mod held_back;
mod stored;

use std::path::Path;

pub use held_back::HeldBack;
use held_back::held_back;
use remit_context_file::rules::{Widening, widenings};
use remit_model::{Engagement, Entry, Error, ErrorKind, Result};
use remit_scrub::{Handling, Scrubber, fingerprint};
use remit_store::{Project, Settings};
use serde::{Deserialize, Serialize};
pub(crate) use stored::exists;
use stored::{Origin, change};
use ts_rs::TS;

#[derive(Serialize, Deserialize)]
pub(crate) struct AcceptedCopy {
    /// Of the file's whole text. Empty if nothing is accepted yet.
    pub fingerprint: String,
    /// With any secret hidden.
    pub text: String,
    pub go_ahead: bool,
    /// Without it, the copy belongs to its path.
    origin: Option<Origin>,
}

/// How the context file stands to the accepted copy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Acceptance {
    pub state: AcceptanceState,
    /// Of the file as it was compared, for [`accept`].
    pub fingerprint: String,
    /// Production comes first. A changed file may have none.
    pub widenings: Vec<Widening>,
    /// The same, action by action.
    pub held_back: Vec<HeldBack>,
    /// Whether the guard may approve what is Go ahead, once the file is accepted.
    pub go_ahead: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum AcceptanceState {
    NoFile,
    /// There is no copy, or it is damaged.
    NotAccepted,
    Accepted,
    Changed,
}

impl Default for AcceptedCopy {
    fn default() -> Self {
        Self { fingerprint: String::new(), text: String::new(), go_ahead: true, origin: None }
    }
}

impl AcceptedCopy {
    pub(crate) fn read(settings: &Settings, folder: &Path) -> Result<Option<Self>> {
        Ok(stored::read(settings, folder)?.filter(|copy| !copy.fingerprint.is_empty()))
    }
}

/// Fails if the context file cannot be used.
pub fn review(settings: &Settings, project: &Project) -> Result<Acceptance> {
    let copy = stored::read(settings, project.folder()).ok().flatten().unwrap_or_default();
    let go_ahead = copy.go_ahead;
    let Some(stored) = project.read()? else {
        let (fingerprint, widenings, held_back) = Default::default();
        return Ok(Acceptance {
            state: AcceptanceState::NoFile,
            fingerprint,
            widenings,
            held_back,
            go_ahead,
        });
    };
    let text = stored.text()?;
    let (file, fingerprint) = (parse(&text)?, fingerprint(&text));
    let (state, (widenings, held_back)) = if copy.fingerprint == fingerprint {
        (AcceptanceState::Accepted, Default::default())
    } else {
        match parse(&copy.text).ok().filter(|_| !copy.fingerprint.is_empty()) {
            Some(accepted) => (
                AcceptanceState::Changed,
                (widenings(&accepted, &file), held_back(&accepted, &file)),
            ),
            None => (AcceptanceState::NotAccepted, Default::default()),
        }
    };
    Ok(Acceptance { state, fingerprint, widenings, held_back, go_ahead })
}

/// What the accepted copy says, if there is one.
pub fn engagement(settings: &Settings, project: &Project) -> Result<Option<Engagement>> {
    AcceptedCopy::read(settings, project.folder())?.map(|copy| parse(&copy.text)).transpose()
}

/// The entries of every other project whose file was accepted on this computer.
pub fn entries_elsewhere(settings: &Settings, project: &Project) -> Vec<Entry> {
    let own = AcceptedCopy::read(settings, project.folder()).ok().flatten();
    let copies = stored::all(settings).map(|(_, copy)| copy);
    let others = copies.filter(|copy| own.as_ref().is_none_or(|own| own.text != copy.text));
    others.flat_map(|copy| parse(&copy.text).unwrap_or_default().entries).collect()
}

/// Accepts the file only if it is still the one that [`review`] compared.
pub fn accept(settings: &Settings, project: &Project, reviewed: &str) -> Result<()> {
    let text = project.read()?.map(|stored| stored.text()).transpose()?;
    let text = text.filter(|text| fingerprint(text) == reviewed).ok_or_else(|| {
        Error::new(ErrorKind::ChangedOnDisk, "The context file has changed again just now.")
            .hint("Nothing was accepted. Look at it once more.")
    })?;
    accept_saved(settings, project, &text)
}

/// `text` is what Remit has just saved. It is not read back, since the disk may have changed again.
pub fn accept_saved(settings: &Settings, project: &Project, text: &str) -> Result<()> {
    parse(text)?;
    change(settings, project, |copy| {
        copy.fingerprint = fingerprint(text);
        copy.text = Scrubber::default().mask_only(text, &[Handling::Refuse]);
    })
}

pub fn set_go_ahead(settings: &Settings, project: &Project, on: bool) -> Result<()> {
    change(settings, project, |copy| copy.go_ahead = on)
}

pub(crate) fn parse(text: &str) -> Result<Engagement> {
    let parsed = remit_context_file::parse(text).map_err(unreadable)?;
    if parsed.is_newer_format {
        return Err(Error::bad_input("A newer version of Remit wrote the context file."));
    }
    Ok(parsed.engagement)
}

pub(crate) fn unreadable(error: Error) -> Error {
    Error::bad_input(format!("The context file is unreadable: {error}"))
}
