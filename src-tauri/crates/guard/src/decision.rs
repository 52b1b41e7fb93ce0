//! What was decided about one step, the sentence that says so, and how steps add up to a verdict.

use std::path::PathBuf;

use remit_activity::{Cause, EnvironmentName, Step};
use remit_model::common::ANY_WRITE;
use remit_model::{Stage, plain, plain_name};
use remit_scrub::Scrubber;

use crate::verdict::{Answer, Destination, JudgedCall, Verdict};

const LONGEST_NAME: usize = 80;
const NOT_SURE: &str =
    " Remit is not sure enough of the environment or the action to skip the prompt.";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Decision {
    pub tool: Option<&'static str>,
    /// The catalogue's label.
    pub action: Option<&'static str>,
    pub reason: Reason,
    /// The one whose context file gave the reason.
    pub project: Option<PathBuf>,
    /// The target is in another project's file, and so is not for this project's record.
    pub is_another_projects: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    /// The target has an entry in the context file.
    Entry {
        environment: EnvironmentName,
        stage: Stage,
        rule: EntryRule,
        /// It would ask even if the action were pre-authorized.
        is_in_doubt: bool,
    },
    /// The target has no entry. `noun` is what its platform calls it, such as "subscription".
    NoEntry {
        environment: EnvironmentName,
        noun: &'static str,
    },
    /// What the accepted copy says, where the context file has since become wider.
    NotAccepted(Box<Reason>),
    /// With the name of the script in which the call stands.
    InScript(Box<Reason>, String),
    /// A program that cannot be followed is handed the id of this entry, or runs code that names it.
    NamesProduction {
        program: String,
        environment: EnvironmentName,
        is_in_code: bool,
    },
    /// With the cause, as the end of a sentence.
    UnknownTarget(&'static str),
    /// The request changes a file that the guard rests on, which is described here.
    ProtectedFile(&'static str),
    /// With the cause, as a sentence.
    NotChecked(String),
    /// The context file is missing or cannot be used. With the cause, as a sentence.
    NoPolicy(String),
    InternalError,
    /// With the platform's name.
    FreeRead(&'static str),
    /// No entry is about its target, and nothing shows that it is one of the client's.
    NotListed,
    /// A configuration read, which is harmless wherever it lands.
    ReadOfUnknownTarget,
    PublicRead,
    TokenUsedAtOnce,
    Local,
}

/// What an entry says of a step.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum EntryRule {
    Never,
    /// With the label of what is forbidden.
    Forbidden(String),
    NotPreAuthorized,
    /// With the words of a restriction that Remit does not understand.
    UnclearRestriction(String),
    /// It would be pre-authorized, but the entry's Platform is none that Remit knows.
    UnknownPlatform,
    /// It would be pre-authorized, but names a bucket or the like that may be production's.
    ProductionResource,
    /// It is no guess, of the verb or the target, if `is_certain`.
    PreAuthorized {
        is_certain: bool,
        /// The lists would ask.
        by_exception: bool,
    },
}

impl Reason {
    /// Never `Allow`, which only a whole command can get.
    pub(crate) fn answer(&self) -> Answer {
        match self {
            Self::NotAccepted(inner) | Self::InScript(inner, _) => inner.answer(),
            Self::Entry { rule: EntryRule::Never, .. } => Answer::Deny,
            Self::Entry { rule: EntryRule::PreAuthorized { .. }, .. }
            | Self::FreeRead(_)
            | Self::NotListed
            | Self::ReadOfUnknownTarget
            | Self::PublicRead
            | Self::TokenUsedAtOnce
            | Self::Local => Answer::Silent,
            _ => Answer::Ask,
        }
    }

    fn without_script(&self) -> &Self {
        if let Self::InScript(inner, _) = self { inner } else { self }
    }

    pub(crate) fn is_certain_permission(&self) -> bool {
        matches!(self, Self::Entry { rule: EntryRule::PreAuthorized { is_certain: true, .. }, .. })
    }

    /// With its stage, if it is in the context file.
    fn environment(&self) -> Option<(&EnvironmentName, Option<Stage>)> {
        match self {
            Self::Entry { environment, stage, .. } => Some((environment, Some(*stage))),
            Self::NoEntry { environment, .. } => Some((environment, None)),
            Self::NamesProduction { environment, .. } => Some((environment, Some(Stage::Prod))),
            Self::NotAccepted(inner) | Self::InScript(inner, _) => inner.environment(),
            _ => None,
        }
    }

    fn destination(&self) -> Option<Destination> {
        let entry = |name: &str, stage| Destination::Entry { name: fit_to_show(name), stage };
        Some(match self {
            Self::Entry { environment, stage, .. } => entry(&environment.name, *stage),
            Self::NamesProduction { environment, .. } => entry(&environment.name, Stage::Prod),
            Self::NoEntry { environment, noun } => {
                Destination::Unlisted { platform: environment.platform.clone(), noun }
            }
            Self::UnknownTarget(cause) => Destination::Unknown(cause),
            Self::NotChecked(_) | Self::NoPolicy(_) => {
                Destination::Unknown("Remit cannot follow all of it")
            }
            Self::NotAccepted(inner) | Self::InScript(inner, _) => return inner.destination(),
            _ => return None,
        })
    }

    fn target(&self) -> Option<String> {
        let (environment, stage) = self.environment()?;
        let stage = stage.map(|stage| format!(" ({})", stage.label()));
        Some(fit_to_show(&environment.name) + &stage.unwrap_or_default())
    }

    /// `None` unless the step reaches or names an environment.
    fn cause(&self) -> Option<Cause> {
        match self {
            Self::Entry { rule, is_in_doubt, .. } => Some(match rule {
                EntryRule::PreAuthorized { by_exception: true, .. } => Cause::Exception,
                _ if *is_in_doubt => Cause::Other,
                _ => Cause::Lists,
            }),
            Self::NoEntry { .. } => Some(Cause::NotInFile),
            Self::NotAccepted(_) => Some(Cause::NotAccepted),
            Self::InScript(inner, _) => inner.cause(),
            Self::NamesProduction { .. }
            | Self::NoPolicy(_)
            | Self::UnknownTarget(_)
            | Self::FreeRead(_)
            | Self::ReadOfUnknownTarget => Some(Cause::Other),
            Self::ProtectedFile(_)
            | Self::NotChecked(_)
            | Self::InternalError
            | Self::NotListed
            | Self::PublicRead
            | Self::TokenUsedAtOnce
            | Self::Local => None,
        }
    }
}

impl From<Reason> for Decision {
    fn from(reason: Reason) -> Self {
        Self { tool: None, action: None, reason, project: None, is_another_projects: false }
    }
}

/// The verdict gives the answer and the sentence of the decision that the user most needs to hear.
pub(crate) fn verdict_of(decisions: &[Decision]) -> Verdict {
    let calls: Vec<JudgedCall> = decisions.iter().map(Decision::judged).collect();
    let is_in_doubt =
        decisions.iter().any(|it| matches!(it.reason.without_script(), Reason::UnknownTarget(_)));
    let first = decisions.iter().zip(&calls).min_by_key(|(it, _)| it.rank(is_in_doubt));
    let (answer, reason) = match first {
        Some((_, call)) => (call.answer, call.rule.clone()),
        None => (Answer::Silent, "This uses no tool that Remit knows.".to_owned()),
    };
    Verdict { answer, reason, calls, is_plain: false, reaching: Vec::new() }
}

impl Decision {
    /// Adds the script in which the call stands, if there is one.
    pub(crate) fn in_script(self, script: Option<&str>) -> Self {
        let Some(script) = script else { return self };
        Self { reason: Reason::InScript(self.reason.into(), script.to_owned()), ..self }
    }

    /// `None` if it is not recorded.
    pub(crate) fn cause(&self) -> Option<Cause> {
        // A missing file is reported wherever a tool is even named, which may be in local work.
        let is_local = matches!(self.reason, Reason::NoPolicy(_)) && self.tool.is_none();
        self.reason.cause().filter(|_| !is_local && !self.is_another_projects)
    }

    fn judged(&self) -> JudgedCall {
        let target = self.reason.target();
        let rule = self.sentence(&self.reason, target.as_deref().unwrap_or_default());
        let answer = self.reason.answer();
        let (environment, stage) = self.reason.environment().unzip();
        let step = self.cause().map(|cause| Step {
            environment: environment.cloned(),
            stage: stage.flatten(),
            action: self.action.map(str::to_owned),
            verdict: answer,
            cause,
        });
        let is_unchecked = matches!(self.reason, Reason::NotChecked(_) | Reason::InternalError);
        let (cli, action, project) = (self.tool, self.action, self.project.clone());
        let destination = self.reason.destination();
        JudgedCall { destination, cli, target, action, answer, rule, step, project, is_unchecked }
    }

    /// Lower comes first. Every refusal ranks before every question, and that before every silence.
    fn rank(&self, has_unknown_target: bool) -> u8 {
        match self.reason.without_script() {
            _ if self.reason.answer() == Answer::Deny => 0,
            Reason::ProtectedFile(_) => 1,
            Reason::Entry { rule: EntryRule::Forbidden(_), stage: Stage::Prod, .. } => 2,
            // An unknown target may be production, which a sentence about dev would hide.
            Reason::Entry { rule: EntryRule::Forbidden(_), .. } if has_unknown_target => 5,
            Reason::Entry { rule: EntryRule::Forbidden(_), .. } => 3,
            _ if self.reason.answer() == Answer::Ask => 4,
            Reason::Entry { .. } => 5,
            _ => 6,
        }
    }

    fn sentence(&self, reason: &Reason, target: &str) -> String {
        let tool = self.tool.unwrap_or_default();
        let call = match self.action {
            None => format!("This {tool} command"),
            Some(action) if action == ANY_WRITE.label => {
                format!("This {tool} command counts as a change of unknown kind")
            }
            Some(action) => format!("This {tool} command counts as “{}”", plain_name(action)),
        };
        match reason {
            Reason::Entry { rule, .. } => rule.sentence(&call, target),
            Reason::NotAccepted(earlier) => format!(
                "{} The context file now allows more, but that waits until you accept it in Remit.",
                self.sentence(earlier, target)
            ),
            Reason::InScript(inner, script) => {
                format!(
                    "{} The command is in {}.",
                    self.sentence(inner, target),
                    fit_to_show(script)
                )
            }
            Reason::NamesProduction { program, is_in_code, .. } => {
                let how = if *is_in_code {
                    "runs code that names"
                } else {
                    "is given the id, address or login of"
                };
                let program = fit_to_show(program);
                format!(
                    "This {program} command {how} {target}, and Remit cannot tell what it does there."
                )
            }
            Reason::NoEntry { environment: EnvironmentName { platform, .. }, noun } => format!(
                "{call} in the {platform} {noun} “{target}”, which is not in the context file."
            ),
            Reason::UnknownTarget(cause) => {
                format!("{call}, and Remit cannot tell which environment it would reach: {cause}.")
            }
            Reason::ProtectedFile(what) => {
                format!("This may change {what}, which only you should do.")
            }
            Reason::NotChecked(cause) | Reason::NoPolicy(cause) => {
                let cause = Scrubber::default().mask(&plain(cause));
                let (first_letter, rest) = cause.split_at(cause.ceil_char_boundary(1));
                format!("This could not be checked: {}{rest}", first_letter.to_lowercase())
            }
            Reason::InternalError => "Remit met an internal error.".to_owned(),
            Reason::FreeRead(platform) => {
                format!("{call}, and reading on {platform} needs no rule.")
            }
            Reason::ReadOfUnknownTarget => format!("{call}, and is about no single environment."),
            Reason::NotListed => {
                format!("{call}, and reaches nothing that is in the context file.")
            }
            Reason::PublicRead => format!("{call} only reads what anyone may read."),
            Reason::TokenUsedAtOnce => {
                format!("{call} fetches a sign-in token that is used at once and not shown.")
            }
            Reason::Local => format!("{call} only shows help, or works only on this computer."),
        }
    }
}

impl EntryRule {
    fn sentence(&self, call: &str, target: &str) -> String {
        match self {
            Self::Never => format!("{call}, which is Never in {target}."),
            Self::Forbidden(label) => {
                format!("{call}, and {target} is set to Ask for “{}”.", plain_name(label))
            }
            Self::NotPreAuthorized => format!("{call}, which is Ask in {target}."),
            Self::UnclearRestriction(words) => format!(
                "{call}, and {target} has a rule (“{}”) that may cover it. Every change there is Ask until you say in Remit what that rule means.",
                fit_to_show(words)
            ),
            Self::UnknownPlatform => {
                format!("{call}, and {target} is on a platform that Remit does not know.")
            }
            Self::ProductionResource => format!(
                "{call} on something with a production name, which may not belong to {target}."
            ),
            Self::PreAuthorized { is_certain, by_exception } => {
                let how = if *by_exception { " by a timed exception" } else { "" };
                let doubt = if *is_certain { "" } else { NOT_SURE };
                format!("{call}, which is Go ahead in {target}{how}.{doubt}")
            }
        }
    }
}

/// Words from the command or the context file, as one short line without secrets.
pub(crate) fn fit_to_show(words: &str) -> String {
    let masked = Scrubber::default().mask(&plain(words));
    match masked.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &masked[..end]),
        None => masked,
    }
}
