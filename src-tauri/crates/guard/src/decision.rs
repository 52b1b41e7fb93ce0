//! What was decided about one step, the sentence that says so, and how steps add up to a verdict.

use remit_model::common::ANY_WRITE;
use remit_model::{Stage, plain};
use remit_scrub::Scrubber;

use crate::verdict::{Answer, JudgedCall, Verdict};

const LONGEST_NAME: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Decision {
    pub tool: Option<&'static str>,
    /// The catalogue's label.
    pub action: Option<&'static str>,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    /// The target has an entry in the context file.
    Entry {
        name: String,
        stage: Stage,
        rule: EntryRule,
    },
    /// The target has no entry. `noun` is what its platform calls it, such as "subscription".
    NoEntry {
        platform: &'static str,
        noun: &'static str,
        name: String,
    },
    /// With the cause, as the end of a sentence.
    UnknownTarget(&'static str),
    /// The request changes a file that the guard rests on, which is described here.
    ProtectedFile(&'static str),
    /// With the cause, as a sentence.
    NotChecked(String),
    InternalError,
    /// With the platform's name.
    FreeRead(&'static str),
    /// A configuration read, which is harmless wherever it lands.
    ReadOfUnknownTarget,
    Local,
}

/// What an entry says of a step.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum EntryRule {
    /// With the label of what is forbidden.
    Forbidden(String),
    NotPreAuthorized,
    /// With the words of a restriction that Remit does not understand.
    UnclearRestriction(String),
    /// It would be pre-authorized, but the entry's Platform is none that Remit knows.
    UnknownPlatform,
    /// It would be pre-authorized, but names a bucket or the like that may be production's.
    ProductionResource,
    PreAuthorized,
}

impl From<Reason> for Decision {
    fn from(reason: Reason) -> Self {
        Self { tool: None, action: None, reason }
    }
}

/// The verdict gives the answer and the sentence of the decision that the user most needs to hear.
pub(crate) fn verdict_of(decisions: &[Decision]) -> Verdict {
    let calls: Vec<JudgedCall> = decisions.iter().map(Decision::judged).collect();
    let first = decisions.iter().zip(&calls).min_by_key(|(decision, _)| decision.rank());
    let (answer, reason) = match first {
        Some((_, call)) => (call.answer, call.rule.clone()),
        None => (Answer::Silent, "This calls no cloud CLI that Remit knows.".to_owned()),
    };
    Verdict { answer, reason, calls }
}

impl Decision {
    fn judged(&self) -> JudgedCall {
        let target = self.target();
        let rule = self.sentence(target.as_deref().unwrap_or_default());
        JudgedCall { cli: self.tool, target, action: self.action, answer: self.answer(), rule }
    }

    fn answer(&self) -> Answer {
        match self.reason {
            Reason::Entry { rule: EntryRule::PreAuthorized, .. }
            | Reason::FreeRead(_)
            | Reason::ReadOfUnknownTarget
            | Reason::Local => Answer::Silent,
            _ => Answer::Ask,
        }
    }

    /// Lower comes first. Every question ranks before every silence.
    fn rank(&self) -> u8 {
        match self.reason {
            Reason::ProtectedFile(_) => 0,
            Reason::Entry { rule: EntryRule::Forbidden(_), stage: Stage::Prod, .. } => 1,
            Reason::Entry { rule: EntryRule::Forbidden(_), .. } => 2,
            _ if self.answer() == Answer::Ask => 3,
            Reason::Entry { .. } => 4,
            _ => 5,
        }
    }

    fn target(&self) -> Option<String> {
        match &self.reason {
            Reason::Entry { name, stage, .. } => {
                Some(format!("{} ({})", fit_to_show(name), stage.label()))
            }
            Reason::NoEntry { name, .. } => Some(fit_to_show(name)),
            _ => None,
        }
    }

    fn sentence(&self, target: &str) -> String {
        let tool = self.tool.unwrap_or_default();
        let call = match self.action {
            None => format!("This {tool} call"),
            Some(action) if action == ANY_WRITE.label => {
                format!("This {tool} call counts as a write of unknown kind")
            }
            Some(action) => format!("This {tool} call counts as “{action}”"),
        };
        match &self.reason {
            Reason::Entry { rule, .. } => rule.sentence(&call, target),
            Reason::NoEntry { platform, noun, .. } => format!(
                "{call} in the {platform} {noun} “{target}”, which is not in the context file."
            ),
            Reason::UnknownTarget(cause) => {
                format!("{call}, and its environment cannot be told: {cause}.")
            }
            Reason::ProtectedFile(what) => {
                format!("This may change {what}, which only you should do.")
            }
            Reason::NotChecked(cause) => {
                let cause = Scrubber::default().mask(&plain(cause));
                let (first_letter, rest) = cause.split_at(cause.ceil_char_boundary(1));
                format!("This could not be checked: {}{rest}", first_letter.to_lowercase())
            }
            Reason::InternalError => "Remit met an internal error.".to_owned(),
            Reason::FreeRead(platform) => format!("{call}, and reads on {platform} need no entry."),
            Reason::ReadOfUnknownTarget => format!("{call}, and names no one environment."),
            Reason::Local => format!("{call} is help, or stays on this computer."),
        }
    }
}

impl EntryRule {
    fn sentence(&self, call: &str, target: &str) -> String {
        match self {
            Self::Forbidden(label) => format!("{call}, and {target} forbids “{label}”."),
            Self::NotPreAuthorized => format!("{call}, which is not pre-authorized in {target}."),
            Self::UnclearRestriction(words) => format!(
                "{call}, and {target} has a restriction (“{}”) that may cover it: every write asks until you say in Remit what that means.",
                fit_to_show(words)
            ),
            Self::UnknownPlatform => format!(
                "{call}, and the entry for {target} is on a platform that Remit does not know."
            ),
            Self::ProductionResource => format!(
                "{call} on something with a production name, which may lie outside {target}."
            ),
            Self::PreAuthorized => format!("{call}, which is pre-authorized in {target}."),
        }
    }
}

/// Words from the command or the context file, as one short line without secrets.
fn fit_to_show(words: &str) -> String {
    let masked = Scrubber::default().mask(&plain(words));
    match masked.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &masked[..end]),
        None => masked,
    }
}
