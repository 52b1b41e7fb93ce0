//! What the guard says of a whole request. Every text in it has passed the scrubber.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "GuardAnswer")]
pub enum Answer {
    Ask,
    /// The agent's own permissions apply.
    Silent,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Verdict {
    pub answer: Answer,
    /// One sentence.
    pub reason: String,
    /// A call with several actions or targets is listed once for each.
    pub calls: Vec<JudgedCall>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct JudgedCall {
    /// The tool's name.
    pub cli: Option<&'static str>,
    /// `None` if there is none, or it is unknown.
    pub target: Option<String>,
    /// The catalogue's label. `None` for a call that reaches no cloud.
    pub action: Option<&'static str>,
    pub answer: Answer,
    /// Why, in one sentence.
    pub rule: String,
}
