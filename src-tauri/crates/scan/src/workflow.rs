//! The short advice that ends the report.

use serde::Serialize;
use ts_rs::TS;

use super::commands::{Command, Purpose};
use super::inventory::InventoryItem;

const CHECKLIST: &str = "No review agent is available. Use the built-in review checklist: correctness, tests, security, error handling and documentation.";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScanWorkflow {
    /// An agent that loads now.
    pub review_agent: Option<String>,
    /// What to do when there is none.
    pub review_fallback: Option<&'static str>,
    /// Checks only, in the order of running.
    pub steps: Vec<WorkflowStep>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct WorkflowStep {
    pub purpose: Purpose,
    pub command: String,
}

pub(super) fn recommend(agents: &[InventoryItem], commands: &[Command]) -> ScanWorkflow {
    let usable = agents.iter().filter(|agent| agent.state.is_usable());
    let ranked = usable.filter_map(|agent| Some((fitness(agent)?, agent.origin, &agent.name)));
    let review_agent = ranked.min().map(|(.., name)| name.clone());
    let recommended = commands.iter().filter(|command| command.recommended);
    let mut steps: Vec<WorkflowStep> = recommended
        .map(|it| WorkflowStep { purpose: it.purpose, command: it.command.clone() })
        .collect();
    steps.sort_by_key(|step| step.purpose);
    ScanWorkflow {
        review_fallback: review_agent.is_none().then_some(CHECKLIST),
        review_agent,
        steps,
    }
}

/// Lower is better: `code-reviewer`, then `pr-reviewer` whose description speaks of code review,
/// then `design-reviewer`, then any agent with such a description. `None` for all others.
fn fitness(agent: &InventoryItem) -> Option<u8> {
    let name = agent.name.rsplit(':').next()?.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named_reviewer = words.iter().any(|word| word.starts_with("review"));
    let description = agent.description.to_lowercase();
    let phrases = ["code review", "reviews code", "review code"];
    if is_named_reviewer && (words.len() == 1 || words.contains(&"code")) {
        Some(0)
    } else if phrases.iter().any(|phrase| description.contains(phrase)) {
        Some(if is_named_reviewer { 1 } else { 3 })
    } else {
        is_named_reviewer.then_some(2)
    }
}
