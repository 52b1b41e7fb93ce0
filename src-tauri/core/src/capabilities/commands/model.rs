use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::capabilities::Evidence;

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
