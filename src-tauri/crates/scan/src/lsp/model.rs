//! What a probe is given, and what it reports.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

/// One stack to probe. A stack that has no language server, such as `makefile`, is passed over.
#[derive(Debug, Clone)]
pub struct Target {
    pub stack: &'static str,
    /// The stack's folder. Like the candidates, it is absolute or counts from the project.
    pub root: PathBuf,
    /// Source files, of which one is asked about.
    pub candidates: Vec<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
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
    pub const ALL: [Self; 6] = [
        Self::DocumentSymbol,
        Self::Hover,
        Self::GoToDefinition,
        Self::FindReferences,
        Self::GoToImplementation,
        Self::Diagnostics,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::DocumentSymbol => "documentSymbol",
            Self::Hover => "hover",
            Self::GoToDefinition => "goToDefinition",
            Self::FindReferences => "findReferences",
            Self::GoToImplementation => "goToImplementation",
            Self::Diagnostics => "diagnostics",
        }
    }

    pub fn use_case(self) -> &'static str {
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "LspStatus")]
pub enum Status {
    Available,
    Unavailable,
    Disabled,
}

impl Status {
    /// As the report's table has it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Available => "Available",
            Self::Unavailable => "Unavailable",
            Self::Disabled => "Disabled",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspReport")]
pub struct Report {
    /// One for each of [`Feature::ALL`].
    pub features: Vec<Row>,
    pub stacks: Vec<StackReport>,
}

impl Report {
    /// `without_stacks` is every row's reason if there is no stack.
    pub(super) fn of(stacks: Vec<StackReport>, without_stacks: &str) -> Self {
        let row = |(index, feature): (usize, Feature)| {
            let answers = Vec::from_iter(stacks.iter().map(|it| (it.stack, &it.features[index])));
            let having = answers.iter().filter(|(_, answer)| answer.status == Status::Available);
            let having = Vec::from_iter(having.map(|&(stack, _)| stack));
            let reason = match answers.first() {
                None => Some(without_stacks.to_owned()),
                Some((_, first)) if answers.iter().all(|(_, it)| it.reason == first.reason) => {
                    first.reason.clone()
                }
                Some(_) => {
                    let each = answers.iter().filter_map(|(stack, answer)| {
                        Some(format!("{stack}: {}", answer.reason.as_ref()?))
                    });
                    Some(Vec::from_iter(each).join("; "))
                }
            };
            let status = if having.is_empty() { Status::Unavailable } else { Status::Available };
            Row { feature, status, use_case: feature.use_case(), reason, stacks: having }
        };
        Self { features: Feature::ALL.into_iter().enumerate().map(row).collect(), stacks }
    }
}

/// A feature over all stacks. It is available if any stack has it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspRow")]
pub struct Row {
    pub feature: Feature,
    pub status: Status,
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
    /// One for each of [`Feature::ALL`].
    pub features: Vec<Answer>,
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
            features: Feature::ALL.map(|feature| Answer::unavailable(feature, reason)).into(),
            plugin: None,
            usable_by_agent: None,
            agent_note: String::new(),
            warnings: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "LspAnswer")]
pub struct Answer {
    pub feature: Feature,
    pub status: Status,
    pub reason: Option<String>,
    /// How long the warm server took, if it was asked.
    pub ms: Option<u32>,
}

impl Answer {
    pub(super) fn unavailable(feature: Feature, reason: &str) -> Self {
        Self { feature, status: Status::Unavailable, reason: Some(reason.to_owned()), ms: None }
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
