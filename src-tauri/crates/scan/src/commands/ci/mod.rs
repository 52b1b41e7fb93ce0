//! The checks that the project's own CI runs: GitHub Actions, Azure Pipelines and GitLab.
//!
//! [`read`] needs nothing from the walk, and runs beside it: `files` finds the pipelines, `jobs`
//! gives the scripts of the jobs that neither deploy nor release, and `calls` parts each script
//! into commands. [`gather`] then assesses those, as it would any other command, and
//! `evidence` says what they show of the commands from other sources.

mod calls;
mod command;
mod evidence;
mod files;
mod gitlab;
mod isolation;
mod jobs;
mod table;
mod variables;

use std::collections::{BTreeSet, HashMap, HashSet};

pub(crate) use calls::CiCall;
use command::AssessedCall;
use remit_model::is_one_of;
use remit_store::Files;

use super::advice::{NARROWING, task_name};
use super::assessment::ToolUse;
use super::command::spelling;
use super::effect::Assessor;
use super::{Command, Effect, Purpose, purpose};

const MOST_CALLS: usize = 1000;

pub(crate) fn read(files: &Files) -> Vec<CiCall> {
    let calls = files::find(files).into_iter().enumerate().flat_map(|(number, pipeline)| {
        let is_for_pull_requests = pipeline.is_for_pull_requests();
        let scripts = jobs::scripts(files, pipeline).into_iter();
        scripts.flat_map(move |script| calls::of(&script, number, is_for_pull_requests))
    });
    calls.take(MOST_CALLS).collect()
}

#[derive(Default)]
pub(super) struct CiChecks {
    pub commands: Vec<Command>,
    /// What CI runs in a form that cannot be recommended, each with its folder, or else the top.
    other_tools: BTreeSet<(ToolUse, String)>,
    /// The same of the test runners with which CI reaches a live system.
    live_runners: BTreeSet<(ToolUse, String)>,
    /// By their spelling: the commands,
    spellings: HashSet<String>,
    /// those that are checks on CI's evidence,
    vouched_for: HashSet<String>,
    /// and the builds that CI runs before a check.
    first_builds: HashSet<String>,
    /// A change makes CI run something, whether or not Remit finds a check in it.
    has_calls: bool,
}

pub(super) fn gather(assessor: &Assessor, calls: &[CiCall]) -> CiChecks {
    let mut checks = CiChecks { has_calls: !calls.is_empty(), ..CiChecks::default() };
    let mut positions = HashMap::new();
    let mut for_pull_requests = 0;
    let (mut isolated, mut builds) = (HashSet::new(), HashMap::<_, Vec<String>>::new());
    for call in calls.iter().filter(|it| is_worth_assessing(it)) {
        let assessed = AssessedCall::of(assessor, call);
        checks.note_tools(&assessed, call);
        let subject = assessed.subject();
        let Some(command) = assessed.into_command(assessor.repository, call) else { continue };
        if call.is_for_pull_requests && call.is_isolated && !call.has_credentials {
            isolated.insert(command.command.clone());
        }
        let earlier_builds = builds.entry(call.job).or_default();
        match command.purpose {
            Purpose::Build => earlier_builds.push(spelling(&command.command)),
            _ if command.effect == Effect::Check || command.is_only_unfamiliar => {
                checks.first_builds.extend(earlier_builds.drain(..));
            }
            _ => {}
        }
        // What runs after a merge mostly repeats the pull request's checks with other flags.
        let repeats = |it: &Command| {
            it.effect == Effect::Check && it.is_near(&command.folder) && it.tools == command.tools
        };
        if !call.is_for_pull_requests && checks.commands[..for_pull_requests].iter().any(repeats) {
            continue;
        }
        // Of the commands that differ only in their flags, the first check is enough.
        let key = (command.purpose, command.folder.clone(), subject);
        let position = *positions.entry(key).or_insert(checks.commands.len());
        match checks.commands.get_mut(position) {
            None => checks.commands.push(command),
            Some(other) if other.effect != Effect::Check && command.effect == Effect::Check => {
                *other = command
            }
            Some(_) => {}
        }
        if call.is_for_pull_requests {
            for_pull_requests = checks.commands.len();
        }
    }
    let all = &checks.commands;
    checks.spellings = all.iter().map(|it| spelling(&it.command)).collect();
    let unfamiliar =
        all.iter().filter(|it| it.is_only_unfamiliar && isolated.contains(&it.command));
    let main = unfamiliar.filter(|it| is_main(it, all));
    checks.vouched_for = main.map(|it| spelling(&it.command)).collect();
    let extras: Vec<bool> = all.iter().map(|it| is_extra(it, all)).collect();
    checks.commands.iter_mut().zip(extras).for_each(|(it, is_extra)| it.is_spare = is_extra);
    checks
}

impl CiChecks {
    fn note_tools(&mut self, assessed: &AssessedCall, call: &CiCall) {
        let AssessedCall { assessment, folder, can_be_run, .. } = assessed;
        let tools = assessment.tools.iter().map(|tool| (*tool, folder.clone()));
        if !can_be_run || assessment.effect != Effect::Check {
            self.other_tools.extend(tools.clone());
        }
        if call.has_credentials || assessment.has_live_tests {
            self.live_runners.extend(tools.filter(|(it, _)| it.purpose == Some(Purpose::Test)));
        }
    }
}

/// Whether no check that Remit knows does this job. An unfamiliar formatter may well rewrite.
fn is_main(command: &Command, all: &[Command]) -> bool {
    let does_its_job = |other: &Command| {
        let purposes = (other.purpose, command.purpose);
        other.effect == Effect::Check
            && other.is_near(&command.folder)
            && (purposes.0 == purposes.1 || purposes == (Purpose::Test, Purpose::Verify))
    };
    (Purpose::Lint..=Purpose::Verify).contains(&command.purpose) && !all.iter().any(does_its_job)
}

/// A part of what CI also runs whole, or a script beside the tests that is a check only by its name.
/// Either tends to need what its own job prepares.
fn is_extra(command: &Command, all: &[Command]) -> bool {
    let is_a_guess =
        command.purpose == Purpose::Verify && command.tools.iter().all(|it| it.stack.is_none());
    let mut checks = all.iter().filter(|it| it.effect == Effect::Check);
    if is_a_guess {
        return checks.any(|it| it.purpose == Purpose::Test);
    }
    picks_a_part(command)
        && checks.any(|it| {
            (it.purpose, &it.folder) == (command.purpose, &command.folder)
                && command.tools.iter().all(|tool| it.tools.contains(tool))
                && !picks_a_part(it)
        })
}

fn picks_a_part(command: &Command) -> bool {
    let mut words = command.command.split([' ', '=']);
    words.any(|word| is_one_of(NARROWING, word) || is_one_of("--projects|-P*", word))
}

/// Following a script or a workspace's tasks is most of what CI costs the scan. A script in Python
/// or JavaScript is a check only by a guess, and an end-to-end task is listed from its manifest.
fn is_worth_assessing(call: &CiCall) -> bool {
    let words: Vec<String> = call.words.iter().map(|word| word.text.clone()).collect();
    let is_source =
        |word: &str| is_one_of("*.py|*.js|*.mjs|*.ts", word) && !word.ends_with("manage.py");
    let runs_a_source = words.iter().any(|it| is_one_of("python*|node|tsx", it))
        && !words.iter().any(|it| it == "-m" || it == "--test")
        && words.iter().any(|it| is_source(it));
    let is_end_to_end = task_name(&words).and_then(purpose::of_task) == Some(Purpose::EndToEnd);
    !(runs_a_source || is_source(&words[0]) || is_end_to_end)
}
