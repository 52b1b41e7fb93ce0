//! The checks that the project's own CI runs: GitHub Actions, Azure Pipelines and GitLab.
//!
//! [`read`] needs nothing from the walk, and runs beside it: `files` finds the pipelines, `jobs`
//! gives the scripts of the jobs that neither deploy nor release, and `calls` parts each script
//! into commands. [`gather`] then assesses those, as it would any other command, and
//! `evidence` says what they show of the commands from other sources.

mod calls;
mod evidence;
mod files;
mod gitlab;
mod isolation;
mod jobs;
mod table;
mod variables;

use std::collections::{BTreeSet, HashMap, HashSet};

pub(crate) use calls::CiCall;
use remit_model::is_one_of;
use remit_shell::Word;
use remit_store::Files;
use wildmatch::WildMatch;

use super::advice::{NARROWING, paths, purpose_of, task_name};
use super::assessment::ToolUse;
use super::command::{in_folder, spelling};
use super::effect::Assessor;
use super::{Command, Effect, Origin, Purpose, purpose};
use crate::names::Marker;
use crate::paths::join;
use crate::repository::Repository;

const MOST_CALLS: usize = 1000;
const WITH_SERVICES: &str =
    "CI starts a service for it, such as a database, which it may need here too.";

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
    /// The same of the tests that CI gives credentials.
    live_tests: BTreeSet<(ToolUse, String)>,
    /// By their spelling: the commands,
    spellings: HashSet<String>,
    /// those that are checks on CI's evidence,
    vouched_for: HashSet<String>,
    /// and the builds that CI runs before a check.
    first_builds: HashSet<String>,
    /// CI runs something that has a purpose, whether or not it can be recommended.
    is_read: bool,
}

pub(super) fn gather(assessor: &Assessor, calls: &[CiCall]) -> CiChecks {
    let mut checks = CiChecks::default();
    let mut positions = HashMap::new();
    let mut for_pull_requests = 0;
    let (mut isolated, mut builds) = (HashSet::new(), HashMap::<_, Vec<String>>::new());
    for call in calls.iter().filter(|it| is_worth_assessing(it)) {
        let Some((command, subject)) = checks.command(assessor, call) else { continue };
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
    let picks_a_part = |it: &Command| {
        let mut words = it.command.split([' ', '=']);
        words.any(|word| is_one_of(NARROWING, word) || is_one_of("--projects|-P*", word))
    };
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

impl CiChecks {
    /// With its [`subject`]. `None` if it has no purpose, or cannot be run as it stands.
    fn command(&mut self, assessor: &Assessor, call: &CiCall) -> Option<(Command, String)> {
        let repository = assessor.repository;
        let folder = call.folder.as_deref().filter(|it| repository.has(it));
        let words: Vec<Word> =
            call.words.iter().map(|it| with_project(repository, folder, it)).collect();
        let typed: Vec<String> = words.iter().map(calls::typed).collect();
        let assess = |start: &str| {
            let text = [start, &call.assignments, &typed.join(" ")].concat();
            let text = in_folder(folder.unwrap_or_default(), &text);
            (assessor.command(&text), text)
        };
        let (mut assessment, mut text) = assess("");
        // Every CI sets this variable, and some test runners watch for changes without it.
        if assessment.effect == Effect::NeverEnds
            && let with_variable = assess("CI=true ")
            && with_variable.0.effect <= Effect::Unknown
        {
            (assessment, text) = with_variable;
        }

        let with_folder = |tool: &ToolUse| (*tool, folder.unwrap_or_default().to_owned());
        if call.has_credentials && assessment.runs(Purpose::Test) {
            assessment.add(evidence::given_credentials());
            let runners = assessment.tools.iter().filter(|it| it.purpose == Some(Purpose::Test));
            self.live_tests.extend(runners.map(with_folder));
        }

        if call.has_environment && !assessment.runs(Purpose::Test) {
            return None;
        }

        let is_resolved = words.iter().all(calls::is_resolved);
        let words: Vec<String> = words.into_iter().map(|word| word.text).collect();
        let exists =
            |path: &str| folder.and_then(|it| join(it, path)).is_some_and(|it| repository.has(&it));
        let names_no_project =
            words.iter().any(|it| it.contains('*') && is_one_of("*proj|*.sln*", it));
        // Only a package manager is known to put a program into the project.
        let is_downloaded = is_one_of("bin/*|./bin/*|tools/*|./tools/*", &words[0])
            && !exists(&words[0])
            && !repository.has("composer.json");
        let can_be_run = is_resolved
            && !is_downloaded
            && folder.is_some()
            && !assessment.is_foreign
            && !names_no_project
            && paths(&words).all(exists);
        if !can_be_run || assessment.effect != Effect::Check {
            self.other_tools.extend(assessment.tools.iter().map(with_folder));
        }
        let is_named = task_name(&words).and_then(purpose::of_task).is_some();
        let has_tool = assessment.tools.iter().any(|tool| tool.purpose.is_some());
        let purpose = if is_named || has_tool {
            purpose_of(&words, &assessment)
        } else {
            // `npm run ci` says that it checks, and not what. `npm ci` installs.
            let is_general = task_name(&words).and_then(purpose::of_general_name).is_some();
            (is_general && assessment.is_only_unfamiliar()).then_some(Purpose::Verify)
        };
        self.is_read |= purpose.is_some();
        let purpose = purpose.filter(|it| can_be_run && *it != Purpose::DevServer)?;
        let evidence = repository.files.evidence(&call.path, call.line);
        let mut command = Command::new(&text, purpose, assessment, Origin::Ci, Some(evidence));
        if call.has_services && purpose == Purpose::Test {
            command.reason.get_or_insert_with(|| WITH_SERVICES.to_owned());
        }
        Some((command, subject(&words)))
    }
}

/// A command without its flags, other than those that pick a part: `cargo test -p a`, of
/// `cargo test --locked -p a`.
fn subject(words: &[String]) -> String {
    let head = words.iter().take_while(|word| !word.starts_with('-')).count();
    let picks = words.array_windows().skip(head.saturating_sub(1)).filter(|[before, word]| {
        is_one_of(NARROWING, before)
            || word.split_once('=').is_some_and(|(flag, _)| is_one_of(NARROWING, flag))
            || is_one_of("*proj|*.sln*", word)
            || ((head == 1 || words[head.saturating_sub(1)] == "run") && !word.starts_with('-'))
    });
    let kept = words[..head].iter().chain(picks.map(|[_, word]| word));
    spelling(&kept.map(String::as_str).collect::<Vec<_>>().join(" "))
}

/// Azure's tasks take `**/*.sln` for the solution. It stays unless just one file fits.
fn with_project(repository: &Repository, folder: Option<&str>, word: &Word) -> Word {
    if folder != Some("") || !word.text.contains('*') || !is_one_of("*proj|*.sln*", &word.text) {
        return word.clone();
    }
    let pattern = WildMatch::new(&word.text.trim_start_matches("./").replace("**/", "*"));
    let mut fitting =
        repository.tree.own(Marker::Manifest("dotnet")).filter(|it| pattern.matches(it));
    match (fitting.next(), fitting.next()) {
        (Some(only), None) => Word::new(only),
        _ => word.clone(),
    }
}
