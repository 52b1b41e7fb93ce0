//! A command, as the scan reports it.

use remit_model::plain;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::effect::{LIVE_TESTS, Verdict};
use crate::Evidence;

/// From harmless to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "CommandEffect")]
pub enum Effect {
    /// It ends by itself and leaves nothing but build output, caches and reports.
    #[default]
    Check,
    Unknown,
    Writes,
    NeverEnds,
    NeedsCredentials,
}

impl Effect {
    pub fn word(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::Unknown => "unknown",
            Self::Writes => "writes",
            Self::NeverEnds => "never-ends",
            Self::NeedsCredentials => "needs-credentials",
        }
    }
}

/// In the order of running: the quickest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "CommandPurpose")]
pub enum Purpose {
    /// A formatter that rewrites files.
    Format,
    FormatCheck,
    Lint,
    Typecheck,
    Test,
    Build,
    Verify,
    #[serde(rename = "e2e")]
    EndToEnd,
    Smoke,
    Health,
    DevServer,
}

impl Purpose {
    pub fn word(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::FormatCheck => "format-check",
            Self::Lint => "lint",
            Self::Typecheck => "typecheck",
            Self::Test => "test",
            Self::Build => "build",
            Self::Verify => "verify",
            Self::EndToEnd => "e2e",
            Self::Smoke => "smoke",
            Self::Health => "health",
            Self::DevServer => "dev-server",
        }
    }

    /// The others are verification.
    pub fn is_quality(self) -> bool {
        self <= Self::Build
    }
}

/// The more a source knows of the project's habits, the earlier it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "CommandOrigin")]
pub enum Origin {
    User,
    Instructions,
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
    /// Why it is not a check, as a sentence.
    pub reason: Option<String>,
    /// As in `package.json:12`.
    pub source: String,
    pub origin: Origin,
    /// `None` for the user's own.
    pub evidence: Option<Evidence>,
    /// It is a step of the recommended workflow.
    pub recommended: bool,
    /// The stack and purpose of each tool that it runs.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) covers: Vec<(&'static str, Option<Purpose>)>,
    /// It is for one file, test or package.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) is_narrow: bool,
}

impl Command {
    pub(super) fn new(
        text: &str,
        purpose: Purpose,
        mut verdict: Verdict,
        origin: Origin,
        evidence: Option<Evidence>,
    ) -> Self {
        if matches!(purpose, Purpose::EndToEnd | Purpose::Smoke | Purpose::Health) {
            verdict.add(Verdict::unknown(LIVE_TESTS));
        } else if purpose == Purpose::DevServer {
            verdict.add(Verdict::new(Effect::NeverEnds, "a server"));
        }
        // Lint may be a mere grep. The other purposes take a tool.
        if !verdict
            .covers
            .iter()
            .any(|(_, tool)| tool.is_some() || matches!(purpose, Purpose::Lint | Purpose::Verify))
        {
            verdict.add(Verdict::unknown("it seems to check nothing"));
        }
        let rewrites = purpose == Purpose::FormatCheck
            && verdict.effect == Effect::Writes
            && origin != Origin::User;
        let purpose = if rewrites { Purpose::Format } else { purpose };
        // What is shown must be what was judged.
        if plain(text) != text.split_whitespace().collect::<Vec<_>>().join(" ") {
            verdict.add(Verdict::unknown("invisible characters"));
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
            effect: verdict.effect,
            reason: verdict.reason(),
            source,
            origin,
            evidence,
            recommended: false,
            covers: verdict.covers.into_iter().collect(),
            is_narrow: false,
        }
    }
}
