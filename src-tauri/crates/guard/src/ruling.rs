//! What was decided, and the sentence that says so.

use remit_model::common::ANY_WRITE;
use remit_model::{is_guid, plain};
use remit_scrub::Scrubber;

use super::{Answer, JudgedCall, Verdict};

const LONGEST_NAME: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Environment {
    pub name: String,
    pub stage: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Why {
    /// With the rule's label.
    Forbidden(Environment, String),
    NotAuthorized(Environment),
    /// With the words of a restriction that is unclear.
    HeldBack(Environment, String),
    OtherPlatform(Environment),
    SoundsLikeProduction(Environment),
    Unlisted {
        platform: &'static str,
        noun: &'static str,
        name: String,
    },
    Untold(&'static str),
    Protected(&'static str),
    Trouble(String),
    Allowed(Environment),
    FreeRead(&'static str),
    UntoldRead,
    Local,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Ruling {
    pub cli: Option<&'static str>,
    pub action: Option<&'static str>,
    pub why: Why,
}

impl From<Why> for Ruling {
    fn from(why: Why) -> Self {
        Self { cli: None, action: None, why }
    }
}

impl Ruling {
    pub(crate) fn answer(&self) -> Answer {
        match self.why {
            Why::Allowed(_) | Why::FreeRead(_) | Why::UntoldRead | Why::Local => Answer::Silent,
            _ => Answer::Ask,
        }
    }

    fn target(&self) -> Option<String> {
        match &self.why {
            Why::Forbidden(at, _)
            | Why::NotAuthorized(at)
            | Why::HeldBack(at, _)
            | Why::OtherPlatform(at)
            | Why::SoundsLikeProduction(at)
            | Why::Allowed(at) => Some(format!("{} ({})", shown(&at.name), at.stage)),
            Why::Unlisted { name, .. } => Some(shown(name)),
            _ => None,
        }
    }

    pub(crate) fn sentence(&self) -> String {
        let target = self.target().unwrap_or_default();
        let call = match (self.cli.unwrap_or_default(), self.action.unwrap_or_default()) {
            (cli, action) if action == ANY_WRITE.label => {
                format!("This {cli} call counts as a write of unknown kind")
            }
            (cli, "") => format!("This {cli} call"),
            (cli, action) => format!("This {cli} call counts as “{action}”"),
        };
        match &self.why {
            Why::Forbidden(_, rule) => format!("{call}, and {target} forbids “{rule}”."),
            Why::NotAuthorized(_) => format!("{call}, which is not pre-authorized in {target}."),
            Why::HeldBack(_, words) => {
                // Other words would have to pass the scrubber, which is slow to start.
                let quoted =
                    if is_ordinary(words) { format!(" (“{words}”)") } else { String::new() };
                format!(
                    "{call}, and {target} has a restriction{quoted} that may cover it: every write asks until you say in Remit what that means."
                )
            }
            Why::OtherPlatform(_) => {
                format!(
                    "{call}, and the entry for {target} is on a platform that Remit does not know."
                )
            }
            Why::SoundsLikeProduction(_) => {
                format!(
                    "{call} on something with a production name, which may lie outside {target}."
                )
            }
            Why::Unlisted { platform, noun, .. } => {
                format!(
                    "{call} in the {platform} {noun} “{target}”, which is not in the context file."
                )
            }
            Why::Untold(cause) => format!("{call}, and its environment cannot be told: {cause}."),
            Why::Protected(what) => format!("This may change {what}, which only you should do."),
            Why::Trouble(cause) => {
                let cause = Scrubber::default().mask(&plain(cause));
                let (first, rest) = cause.split_at(cause.ceil_char_boundary(1));
                format!("This could not be checked: {}{rest}", first.to_lowercase())
            }
            Why::Allowed(_) => format!("{call}, which is pre-authorized in {target}."),
            Why::FreeRead(platform) => format!("{call}, and reads on {platform} need no entry."),
            Why::UntoldRead => format!("{call}, and names no one environment."),
            Why::Local => format!("{call} is help, or stays on this computer."),
        }
    }
}

/// The ruling that the user most needs to hear: a broken rule before any other question.
pub(super) fn weightiest(rulings: &[Ruling]) -> Option<&Ruling> {
    rulings.iter().min_by_key(|ruling| match (&ruling.why, ruling.answer()) {
        (Why::Protected(_), _) => 0,
        (Why::Forbidden(at, _), _) => 1 + u8::from(at.stage != "PROD"),
        (_, Answer::Ask) => 3,
        (Why::Allowed(_), _) => 4,
        _ => 5,
    })
}

pub(super) fn judgement(rulings: &[Ruling]) -> Verdict {
    let row = |ruling: &Ruling| JudgedCall {
        cli: ruling.cli,
        target: ruling.target(),
        action: ruling.action,
        answer: ruling.answer(),
        rule: ruling.sentence(),
    };
    let weightiest = weightiest(rulings);
    Verdict {
        answer: weightiest.map_or(Answer::Silent, Ruling::answer),
        reason: weightiest.map_or_else(
            || "This calls no cloud CLI that Remit knows.".to_owned(),
            Ruling::sentence,
        ),
        calls: rulings.iter().map(row).collect(),
    }
}

/// A name from the command or the file, fit to show.
fn shown(name: &str) -> String {
    if is_ordinary(name) {
        return name.to_owned();
    }
    let masked = Scrubber::default().mask(&plain(name));
    match masked.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &masked[..end]),
        None => masked,
    }
}

/// A name in which the scrubber can find nothing. Compiling its patterns takes longer than all
/// the rest of a verdict.
pub(super) fn is_ordinary(name: &str) -> bool {
    let is_word = |piece: &str| {
        let letters = piece.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_one_case = !letters.chars().skip(1).any(char::is_uppercase)
            || !letters.chars().any(char::is_lowercase);
        piece.len() <= 12 && is_one_case && letters.chars().all(char::is_alphabetic)
    };
    let labels = [
        "pass",
        "pw",
        "psw",
        "secret",
        "token",
        "credential",
        "key",
        "bearer",
        "auth",
        "basic",
        "login",
        "xox",
    ];
    let lower = name.to_ascii_lowercase();
    is_guid(name)
        || (name.len() < 32
            // A foreign word may be a label for what follows it.
            && (name.is_ascii() || !name.contains(|c: char| c.is_ascii_digit()))
            && name.split([' ', '-', '/']).all(is_word)
            && !labels.iter().any(|label| lower.contains(label)))
}
