//! What a probe of language servers reports.

use serde::Serialize;
use strum::{Display, EnumIter, IntoEnumIterator};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, Display, EnumIter)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
#[ts(export, rename = "LspFeature")]
pub enum Feature {
    DocumentSymbol,
    Hover,
    GoToDefinition,
    FindReferences,
    GoToImplementation,
    Diagnostics,
}

impl Feature {
    fn use_case(self) -> &'static str {
        match self {
            Self::DocumentSymbol => "Outline a file without reading all of it",
            Self::Hover => "Read a symbol's type and documentation",
            Self::GoToDefinition => "Trace a name to where it is defined",
            Self::FindReferences => "Find every use before changing something",
            Self::GoToImplementation => "Find what implements an interface",
            Self::Diagnostics => "See errors and warnings without a build",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, Display)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum LspStatus {
    Available,
    Unavailable,
    Disabled,
}

pub(crate) struct LspReport {
    /// One for each [`Feature`], in order.
    pub features: Vec<FeatureSummary>,
    pub stacks: Vec<StackReport>,
}

impl LspReport {
    /// `without_stacks` is every feature's reason if there is no stack.
    pub(super) fn of(stacks: Vec<StackReport>, without_stacks: &str) -> Self {
        let summary = |(index, feature): (usize, Feature)| {
            let results = Vec::from_iter(stacks.iter().map(|it| (it.stack, &it.features[index])));
            let available_in =
                results.iter().filter(|(_, result)| result.status == LspStatus::Available);
            let available_in = Vec::from_iter(available_in.map(|&(stack, _)| stack));
            let reason = match results.first() {
                None => Some(without_stacks.to_owned()),
                Some((_, first)) if results.iter().all(|(_, it)| it.reason == first.reason) => {
                    first.reason.clone()
                }
                Some(_) => {
                    let reasons = results.iter().filter_map(|(stack, result)| {
                        Some(format!("{stack}: {}", result.reason.as_ref()?))
                    });
                    Some(Vec::from_iter(reasons).join("; "))
                }
            };
            let status =
                if available_in.is_empty() { LspStatus::Unavailable } else { LspStatus::Available };
            FeatureSummary {
                feature,
                status,
                use_case: feature.use_case(),
                reason,
                stacks: available_in,
            }
        };
        Self { features: Feature::iter().enumerate().map(summary).collect(), stacks }
    }
}

/// A feature over all stacks. It is available if any stack has it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspRow")]
pub struct FeatureSummary {
    pub feature: Feature,
    pub status: LspStatus,
    pub use_case: &'static str,
    /// Why it is not available, or what to know although it is. A phrase, as in "not probed".
    pub reason: Option<String>,
    /// The stacks that have it.
    pub stacks: Vec<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspStack")]
pub struct StackReport {
    pub stack: &'static str,
    /// `None` before a probe, or if none is installed.
    pub server: Option<&'static str>,
    /// How to get a server, if none is installed or it did not start.
    pub install: Option<&'static str>,
    /// The file asked about, from the project's folder.
    pub file: Option<String>,
    /// Why the server was shown a copy of the file, and not the project.
    pub copied_because: Option<&'static str>,
    /// One for each [`Feature`], in order.
    pub features: Vec<FeatureResult>,
    /// The plugin that gives the agent a server for this stack, if one is enabled.
    pub plugin: Option<String>,
    /// Whether that plugin starts a server that answered. `None` if that is not known.
    pub usable_by_agent: Option<bool>,
    /// The same as a sentence.
    pub agent_note: String,
    pub warnings: Vec<String>,
}

impl StackReport {
    pub(super) fn unavailable(stack: &'static str, reason: &str) -> Self {
        Self {
            stack,
            server: None,
            install: None,
            file: None,
            copied_because: None,
            features: Feature::iter().map(|it| FeatureResult::unavailable(it, reason)).collect(),
            plugin: None,
            usable_by_agent: None,
            agent_note: String::new(),
            warnings: Vec::new(),
        }
    }
}

/// One feature of one stack's server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspAnswer")]
pub struct FeatureResult {
    pub feature: Feature,
    pub status: LspStatus,
    pub reason: Option<String>,
    /// How long the warm server took, if it was asked.
    pub ms: Option<u32>,
}

impl FeatureResult {
    pub(super) fn unavailable(feature: Feature, reason: &str) -> Self {
        Self { feature, status: LspStatus::Unavailable, reason: Some(reason.to_owned()), ms: None }
    }
}

/// What a probe of one stack would start, for the consent dialog.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspPlan")]
pub struct Plan {
    pub stack: &'static str,
    /// `None` if none is installed.
    pub server: Option<&'static str>,
    /// The program's full path, and its arguments.
    pub argv: Vec<String>,
    /// What keeps it from running or changing the project, as sentences.
    pub safeguards: Vec<&'static str>,
    /// How to get a server, if none is installed.
    pub install: Option<&'static str>,
}
