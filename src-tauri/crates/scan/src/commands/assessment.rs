//! What running a command would do, and why.

use std::collections::BTreeSet;

use remit_model::plain;
use remit_shell::UNKNOWN;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use super::purpose::Purpose::{self, Build, EndToEnd, Lint, Test, Typecheck};

/// From harmless to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[derive(EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
        self.into()
    }
}

/// One kind of tool that a command runs, such as a Rust linter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ToolUse {
    /// `None` for a tool that suits any stack, as `shellcheck` does.
    pub stack: Option<&'static str>,
    /// `None` for one that may help in any check, as `grep` does.
    pub purpose: Option<Purpose>,
}

/// The worst that any part of a command does.
#[derive(Debug, Clone, Default)]
pub(super) struct Assessment {
    pub effect: Effect,
    /// The part that has this effect. It quotes no argument, which may be a secret.
    cause: String,
    pub tools: BTreeSet<ToolUse>,
    /// It names a task or a file that this project does not have, so it may be another project's.
    pub is_foreign: bool,
    /// It runs tests whose name speaks of a live system.
    pub has_live_tests: bool,
    /// Some part is worse than [unfamiliar](Self::unfamiliar).
    is_suspect: bool,
}

impl Assessment {
    pub(super) fn new(effect: Effect, cause: &str) -> Self {
        let cause = cause.replace(UNKNOWN, "…").chars().take(120).collect();
        Self { effect, cause, is_suspect: effect != Effect::Check, ..Self::default() }
    }

    pub(super) fn unknown(cause: &str) -> Self {
        Self::new(Effect::Unknown, cause)
    }

    /// Unknown, with no sign of harm. CI can vouch for such a part, and for no other.
    pub(super) fn unfamiliar(cause: &str) -> Self {
        Self { is_suspect: false, ..Self::unknown(cause) }
    }

    pub(super) fn is_only_unfamiliar(&self) -> bool {
        self.effect == Effect::Unknown && !self.is_suspect
    }

    pub(super) fn too_many_steps() -> Self {
        Self::unknown("more steps than Remit follows")
    }

    pub(super) fn live_tests() -> Self {
        let cause = "tests of a kind that may need running services or credentials";
        Self { has_live_tests: true, ..Self::unknown(cause) }
    }

    /// Tests whose name leaves open whether they stay on this computer.
    pub(super) fn broad_tests() -> Self {
        Self { is_suspect: false, has_live_tests: false, ..Self::live_tests() }
    }

    pub(super) fn folder_not_known(program: &str) -> Self {
        Self::unknown(&format!("{program} in a folder that cannot be told"))
    }

    pub(super) fn missing(what: &str) -> Self {
        Self { is_foreign: true, ..Self::unknown(&format!("{what}, which is not in the project")) }
    }

    /// Of two equal effects, the first one's cause stays.
    pub(super) fn add(&mut self, other: Self) {
        if other.effect > self.effect {
            (self.effect, self.cause) = (other.effect, other.cause);
        }
        self.tools.extend(other.tools);
        self.has_live_tests |= other.has_live_tests;
        self.is_foreign |= other.is_foreign;
        self.is_suspect |= other.is_suspect;
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    /// For a task or script that the project has: whatever is missing inside it, it is this
    /// project's command.
    pub(super) fn found_in_project(self) -> Self {
        Self { is_foreign: false, ..self }
    }

    pub(super) fn runs(&self, purpose: Purpose) -> bool {
        self.tools.iter().any(|tool| tool.purpose == Some(purpose))
    }

    /// What the command's name says, unless its tools say otherwise: a `lint` that runs only `tsc`
    /// is a type check. The name stands if the command is no check, is named for a build or for
    /// verification, or only builds.
    pub(super) fn purpose(&self, by_name: Option<Purpose>) -> Option<Purpose> {
        let weightiest = [EndToEnd, Test, Lint, Typecheck].into_iter().find(|it| self.runs(*it));
        let by_tools = weightiest.or(self.tools.iter().filter_map(|tool| tool.purpose).min());
        let name_stands = |name: &Purpose| {
            self.runs(*name)
                || self.effect != Effect::Check
                || *name >= Build
                || by_tools == Some(Build)
        };
        by_name.filter(name_stands).or(by_tools).or(by_name)
    }

    /// Why it is not a check.
    pub(super) fn reason(&self) -> Option<String> {
        let consequence = match self.effect {
            Effect::Check => return None,
            Effect::Unknown => "Remit cannot tell what this does",
            Effect::Writes => "It changes files or data",
            Effect::NeverEnds => "It keeps running or waits for input",
            Effect::NeedsCredentials => "It needs credentials or a live service",
        };
        Some(format!("{consequence}: {}.", plain(&self.cause)))
    }
}

impl FromIterator<Self> for Assessment {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}
