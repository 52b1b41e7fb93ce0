//! The counts, and the sentences for what was not found.

use serde::Serialize;
use ts_rs::TS;

use super::inventory::Flow;
use super::{Effect, Scan, lsp};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ScanCounts")]
pub struct Counts {
    pub agents: usize,
    pub skills: usize,
    pub commands: usize,
    pub quality_commands: usize,
    pub tech_stack: usize,
    /// With the tools that are available.
    pub verification: usize,
    /// The features that are available.
    pub lsp: usize,
}

/// For each section, what to say beside its rows or in their place.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ScanNotes")]
pub struct Notes {
    pub agents: Option<&'static str>,
    pub skills: Option<&'static str>,
    pub commands: Option<&'static str>,
    pub flow: Option<&'static str>,
    pub quality_commands: Option<&'static str>,
    pub tech_stack: Option<&'static str>,
    pub verification: Option<&'static str>,
    pub lsp: Option<&'static str>,
}

pub(super) fn counts(scan: &Scan) -> Counts {
    let tools = scan.tools.iter().filter(|tool| tool.source.is_some()).count();
    Counts {
        agents: scan.inventory.agents.len(),
        skills: scan.inventory.skills.len(),
        commands: scan.inventory.commands.len(),
        quality_commands: scan.quality_commands.len(),
        tech_stack: scan.tech_stack.len(),
        verification: scan.verification.len() + tools,
        lsp: scan.lsp.iter().filter(|row| row.status == lsp::Status::Available).count(),
    }
}

pub(super) fn notes(scan: &Scan) -> Notes {
    let counts = counts(scan);
    let if_markdown = |so, otherwise| if scan.markdown_only { so } else { otherwise };
    let has_check = scan.quality_commands.iter().any(|command| command.effect == Effect::Check);
    Notes {
        agents: (counts.agents == 0).then_some("No agents found. Use the built-in review checklist."),
        skills: (counts.skills == 0).then_some("No skills found."),
        commands: (counts.commands == 0).then_some("No slash commands found."),
        flow: (scan.inventory.flow == Flow::Unavailable).then_some("The flow plugin was not found, so its agents, skills and commands are unavailable."),
        quality_commands: (!has_check).then_some(match counts.quality_commands {
            0 => if_markdown(
                "No code-related quality commands applicable.",
                "No quality commands found. Enter them in Remit, or add lines such as “test: …” to CLAUDE.md.",
            ),
            _ => "No command found is known to be only a check.",
        }),
        tech_stack: (counts.tech_stack == 0).then_some(if_markdown("Markdown-only project.", "No stack detected.")),
        verification: scan.verification.is_empty().then_some(if_markdown(
            "Not probed: there is no code to verify.",
            "No verify script, end-to-end tests, dev server, smoke or health check found.",
        )),
        lsp: (counts.lsp == 0).then_some("No language server is in use, so analysis is CLI-only."),
    }
}
