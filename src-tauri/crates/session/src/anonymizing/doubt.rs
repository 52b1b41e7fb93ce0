//! The places that only the user can decide.

use serde::{Deserialize, Serialize};
use strum::Display;
use ts_rs::TS;

use super::ClientChoice;

/// One question, however often its text stands in the file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Doubt {
    pub kind: DoubtKind,
    pub text: String,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[ts(export)]
pub enum DoubtKind {
    /// It may or may not be the name: `acmeprod`, `Intelligence`.
    Word,
    /// A path, URL, mail address or code, which stops working if it is changed.
    Address,
    /// An entry's URL beside its id. It can be left out, and then the guard does not know it.
    EntryUrl,
    /// The name of an entry that has no id. The guard knows it by no other, so it can only be kept.
    EntryName,
    /// A word that may be the name, in an address on a page. It is left out there unless it is
    /// kept.
    HiddenWord,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    /// For the user to see again. Anything like a secret is masked in it.
    #[serde(flatten)]
    pub doubt: Doubt,
    pub choice: ClientChoice,
}

impl Doubt {
    pub(super) fn new(kind: DoubtKind, text: &str) -> Self {
        Self { kind, text: text.to_owned() }
    }

    /// The same in any letter case. Settings store it, so it must never change.
    pub fn id(&self) -> String {
        remit_scrub::fingerprint(&format!("{} {}", self.kind, self.text.to_lowercase()))
    }
}
