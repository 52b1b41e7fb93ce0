//! The short advice that ends the report.

use itertools::Itertools;
use remit_model::is_one_of;
use serde::Serialize;
use ts_rs::TS;

use super::commands::{Command, Effect, Purpose};
use super::inventory::InventoryItem;

const MOST_LEFT_OUT: usize = 5;
const NEEDS_INIT: &str = "Initialize the folder once before it, with init -backend=false.";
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
    /// What the steps lack, so that nobody takes the steps for all that CI runs.
    pub left_out: Vec<WorkflowStep>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct WorkflowStep {
    pub purpose: Purpose,
    pub command: String,
    /// Why it is left out, or what to know before running it.
    pub note: Option<String>,
}

pub(super) fn recommend(agents: &[InventoryItem], commands: &[Command]) -> ScanWorkflow {
    let usable = agents.iter().filter(|agent| agent.state.is_usable());
    let ranked = usable.filter_map(|agent| Some((fitness(agent)?, agent.origin, &agent.name)));
    let review_agent = ranked.min().map(|(.., name)| name.clone());
    let mut recommended: Vec<&Command> = commands.iter().filter(|it| it.recommended).collect();
    recommended.sort_by_key(|it| (!it.runs_first, it.purpose));
    let note = |it: &Command| {
        let needs_init = is_one_of("*terraform validate*|*tofu validate*", &it.command);
        it.reason.clone().or(needs_init.then(|| NEEDS_INIT.to_owned()))
    };
    let steps = recommended.into_iter().map(|it| step(it, note(it))).collect();
    ScanWorkflow {
        review_fallback: review_agent.is_none().then_some(CHECKLIST),
        review_agent,
        steps,
        left_out: left_out(commands),
    }
}

fn step(command: &Command, note: Option<String>) -> WorkflowStep {
    WorkflowStep { purpose: command.purpose, command: command.command.clone(), note }
}

/// What is no check, and would be missed: CI's tests, the builds that its checks need, its other
/// checks where no step does their job, and tests that need a live system. One for each cause.
fn left_out(commands: &[Command]) -> Vec<WorkflowStep> {
    let has_test = commands.iter().any(|it| it.purpose == Purpose::Test && it.recommended);
    let noted = |it: &Command| {
        let is_done_by = |is_meant: fn(&Command) -> bool| {
            commands.iter().any(|other| is_meant(other) && other.does_the_job_of(it))
        };
        let start = match it.purpose {
            _ if it.runs_first => "CI runs it before its checks, which may fail without it. ",
            Purpose::Test if it.runs_in_ci => "CI runs it. ",
            Purpose::Verify if it.runs_in_ci && !has_test => "CI runs it. ",
            Purpose::Lint | Purpose::Typecheck
                if it.runs_in_ci && !is_done_by(|other| other.recommended) =>
            {
                "CI runs it. "
            }
            Purpose::Test
                if it.effect == Effect::NeedsCredentials
                    && !is_done_by(|other| other.recommended || other.runs_in_ci) =>
            {
                ""
            }
            _ => return None,
        };
        Some(step(it, Some(format!("{start}{}", it.reason.as_ref()?))))
    };
    let others = commands.iter().filter(|it| it.effect != Effect::Check);
    // A matrix makes many commands of one line.
    let others = others.unique_by(|it| (it.purpose, it.effect.word(), &it.source));
    let all = others.filter_map(noted).unique_by(|it| (it.purpose, it.note.clone()));
    all.sorted_by_key(|it| it.purpose < Purpose::Test).take(MOST_LEFT_OUT).collect()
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
