//! The short advice that ends the report.

use serde::Serialize;
use ts_rs::TS;

use super::commands::{Command, Purpose};
use super::inventory::Item;

const CHECKLIST: &str = "No review agent is available. Use the built-in review checklist: correctness, tests, security, error handling and documentation.";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ScanWorkflow")]
pub struct Workflow {
    /// An agent that loads now.
    pub review_agent: Option<String>,
    /// What to do when there is none.
    pub review_fallback: Option<&'static str>,
    /// Checks only, in the order of running.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "WorkflowStep")]
pub struct Step {
    pub purpose: Purpose,
    pub command: String,
}

pub(super) fn recommend(agents: &[Item], commands: &[Command]) -> Workflow {
    let usable = agents.iter().filter(|agent| agent.state.is_usable());
    let ranked = usable.filter_map(|agent| Some((fitness(agent)?, agent.origin, &agent.name)));
    let review_agent = ranked.min().map(|(.., name)| name.clone());
    let recommended = commands.iter().filter(|command| command.recommended);
    let mut steps: Vec<Step> =
        recommended.map(|it| Step { purpose: it.purpose, command: it.command.clone() }).collect();
    steps.sort_by_key(|step| step.purpose);
    Workflow { review_fallback: review_agent.is_none().then_some(CHECKLIST), review_agent, steps }
}

/// Lower is better. `None` for an agent that does not review.
fn fitness(agent: &Item) -> Option<u8> {
    let name = agent.name.rsplit(':').next()?.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let reviews = words.iter().any(|word| word.starts_with("review"));
    let description = agent.description.to_lowercase();
    match () {
        () if reviews && (words.len() == 1 || words.contains(&"code")) => Some(0),
        () if ["code review", "reviews code", "review code"]
            .iter()
            .any(|it| description.contains(it)) =>
        {
            Some(if reviews { 1 } else { 3 })
        }
        () => reviews.then_some(2),
    }
}
