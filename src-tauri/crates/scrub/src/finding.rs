use serde::Serialize;
use ts_rs::TS;

use super::Kind;

pub(super) const CLIENT_ADVICE: &str = "Choose whether to keep the name or anonymize it.";
pub const ROTATE_ADVICE: &str = "Remove it. If it is real, have it rotated: it may have been seen.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum Handling {
    /// Nothing at all is written.
    Refuse,
    /// The run is replaced by [`REDACTED`].
    Redact,
    /// Nothing is written until the user has chosen to keep or anonymize the name.
    Ask,
}

/// What was found and where. Never the value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// Counted from 1.
    pub line: usize,
    /// Byte offsets into the whole text.
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
    pub action: Handling,
}

impl Finding {
    pub fn describe(&self) -> String {
        let advice = match self.action {
            Handling::Refuse => ROTATE_ADVICE,
            Handling::Redact => "Remit would redact it.",
            Handling::Ask => CLIENT_ADVICE,
        };
        format!("Line {} holds {}. {advice}", self.line, self.kind.description())
    }
}
