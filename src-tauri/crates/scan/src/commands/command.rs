//! A command, as the scan reports it.

use remit_model::plain;
use remit_tasks::quoted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::assessment::{Assessment, Effect, ToolUse};
use super::purpose::Purpose;
use crate::Evidence;
use crate::paths::{is_within, join};

/// The more a source knows of the project's habits, the earlier it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "CommandOrigin")]
pub enum Origin {
    User,
    Instructions,
    /// The project's pipelines.
    Ci,
    Manifest,
    Contributing,
    Default,
    NestedInstructions,
}

/// What the user entered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct OwnCommand {
    pub command: String,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ProjectCommand")]
pub struct Command {
    /// To be run in the project's folder.
    pub command: String,
    pub purpose: Purpose,
    pub effect: Effect,
    /// Why it is not a check, or what to know before running it, as a sentence.
    pub reason: Option<String>,
    /// As in `package.json:12`.
    pub source: String,
    pub origin: Origin,
    /// `None` for the user's own.
    pub evidence: Option<Evidence>,
    /// It is a step of the recommended workflow.
    pub recommended: bool,
    #[serde(skip)]
    #[ts(skip)]
    pub(super) tools: Vec<ToolUse>,
    /// It is for one file, test or package.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) is_narrow: bool,
    /// Prose names a tool and no more, as in "run `dotnet test`".
    #[serde(skip)]
    #[ts(skip)]
    pub(super) is_bare: bool,
    /// CI's command is for some of its folder's files or projects.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) names_a_path: bool,
    /// Where a leading `cd` takes it.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) folder: String,
    /// A mere suggestion that the project's CI does without, so it is listed and not recommended.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) is_spare: bool,
    /// It is unknown only for parts that show no sign of harm.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) is_only_unfamiliar: bool,
    /// CI runs it, whichever source it is listed from.
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) runs_in_ci: bool,
    /// A build that CI runs before a check.
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) runs_first: bool,
}

impl Command {
    pub(super) fn new(
        text: &str,
        purpose: Purpose,
        mut assessment: Assessment,
        origin: Origin,
        evidence: Option<Evidence>,
    ) -> Self {
        if matches!(purpose, Purpose::EndToEnd | Purpose::Smoke | Purpose::Health) {
            assessment.add(Assessment::live_tests());
        } else if purpose == Purpose::DevServer {
            assessment.add(Assessment::new(Effect::NeverEnds, "a server"));
        }
        // Lint may be a mere grep. The other purposes take a tool.
        let any_tool_serves = matches!(purpose, Purpose::Lint | Purpose::Verify);
        let has_tool = assessment.tools.iter().any(|it| any_tool_serves || it.purpose.is_some());
        if !has_tool && assessment.effect == Effect::Check {
            assessment.add(Assessment::unknown("it seems to check nothing"));
        }
        let rewrites = purpose == Purpose::FormatCheck
            && assessment.effect == Effect::Writes
            && origin != Origin::User;
        let purpose = if rewrites { Purpose::Format } else { purpose };
        // What is shown must be what was assessed.
        if plain(text) != text.split_whitespace().collect::<Vec<_>>().join(" ") {
            assessment.add(Assessment::unknown("invisible characters"));
        }
        let source = match (&evidence, origin) {
            (None, _) => "entered by you".to_owned(),
            (Some(Evidence { path, .. }), Origin::Default) => format!("default for {path}"),
            (Some(Evidence { path, line: Some(line) }), _) => format!("{path}:{line}"),
            (Some(Evidence { path, .. }), _) => path.clone(),
        };
        Self {
            command: plain(text),
            purpose,
            effect: assessment.effect,
            reason: assessment.reason(),
            source,
            origin,
            evidence,
            recommended: false,
            is_only_unfamiliar: assessment.is_only_unfamiliar(),
            runs_in_ci: false,
            runs_first: false,
            tools: assessment.tools.into_iter().collect(),
            is_narrow: false,
            is_bare: false,
            names_a_path: false,
            folder: leading_folder(text).unwrap_or_default(),
            is_spare: false,
        }
    }

    /// Whether both are for one purpose and, as far as their tools show, for one stack.
    pub(crate) fn does_the_job_of(&self, other: &Self) -> bool {
        let stacks = |it: &Self| {
            let tools = it.tools.iter().filter(|tool| tool.purpose == Some(other.purpose));
            Vec::from_iter(tools.filter_map(|tool| tool.stack))
        };
        let (own, needed) = (stacks(self), stacks(other));
        (self.purpose == other.purpose || !own.is_empty())
            && needed.iter().all(|stack| own.contains(stack))
    }

    /// False for projects side by side, of which each needs its own commands.
    pub(super) fn is_near(&self, folder: &str) -> bool {
        is_within(folder, &self.folder) || is_within(&self.folder, folder)
    }
}

fn leading_folder(command: &str) -> Option<String> {
    join("", &shlex::Shlex::new(command.strip_prefix("cd ")?).next()?)
}

/// A key that is the same for `npm test` and `npm run test`.
pub(super) fn spelling(command: &str) -> String {
    let mut words: Vec<&str> =
        command.split_whitespace().map(|word| word.trim_start_matches("./")).collect();
    let says_run = |pair: &[&str]| {
        matches!(pair, ["npm" | "pnpm" | "yarn" | "composer" | "melos", "run" | "run-script"])
    };
    if let Some(at) = words.windows(2).position(says_run) {
        words.remove(at + 1);
    }
    words.join(" ")
}

/// The text that runs `command` in `folder`, starting from the project's own.
pub(crate) fn in_folder(folder: &str, command: &str) -> String {
    if folder.is_empty() {
        return command.to_owned();
    }
    let prefix = if folder.starts_with('-') { "./" } else { "" };
    format!("cd {} && {command}", quoted(&format!("{prefix}{folder}")))
}
