//! One of CI's calls, as a command that a developer could run.

use remit_model::is_one_of;
use remit_shell::Word;
use wildmatch::WildMatch;

use super::calls::{self, CiCall};
use crate::commands::advice::{NARROWING, paths, purpose_of, task_name};
use crate::commands::assessment::Assessment;
use crate::commands::command::{in_folder, spelling};
use crate::commands::effect::Assessor;
use crate::commands::{Command, Effect, Origin, Purpose, purpose};
use crate::names::Marker;
use crate::paths::join;
use crate::repository::Repository;

const DOTNET_PROJECTS: &str = "*proj|*.sln*";
const WITH_SERVICES: &str =
    "CI starts a service for it, such as a database, which it may need here too.";

pub(super) struct AssessedCall {
    text: String,
    words: Vec<String>,
    /// The top, if the call's own is not known.
    pub folder: String,
    pub assessment: Assessment,
    /// As it stands, and outside CI.
    pub can_be_run: bool,
}

impl AssessedCall {
    pub(super) fn of(assessor: &Assessor, call: &CiCall) -> Self {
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
        let is_test = assessment.runs(Purpose::Test);
        if call.has_credentials && is_test {
            assessment.add(Assessment::new(Effect::NeedsCredentials, "CI gives it credentials"));
        }

        let is_resolved = words.iter().all(calls::is_resolved);
        let words: Vec<String> = words.into_iter().map(|word| word.text).collect();
        let can_be_run = is_resolved
            && !assessment.is_foreign
            && (is_test || !call.has_environment)
            && folder.is_some_and(|folder| has_all_that_it_names(repository, folder, &words));
        Self { text, words, folder: folder.unwrap_or_default().to_owned(), assessment, can_be_run }
    }

    /// `None` if it has no purpose, or cannot be run.
    pub(super) fn into_command(self, repository: &Repository, call: &CiCall) -> Option<Command> {
        let purpose = self.purpose().filter(|it| self.can_be_run && *it != Purpose::DevServer)?;
        let evidence = Some(repository.files.evidence(&call.path, call.line));
        let mut command = Command::new(&self.text, purpose, self.assessment, Origin::Ci, evidence);
        if call.has_services && purpose == Purpose::Test {
            command.reason.get_or_insert_with(|| WITH_SERVICES.to_owned());
        }
        let is_part = |word: &String| {
            let path = join(&self.folder, word).filter(|path| *path != self.folder);
            !is_one_of("*.sln*", word) && path.is_some_and(|path| repository.has(&path))
        };
        command.names_a_path = self.words.iter().skip(1).filter(|it| *it != "test").any(is_part);
        Some(command)
    }

    fn purpose(&self) -> Option<Purpose> {
        let task = task_name(&self.words);
        let has_tool = self.assessment.tools.iter().any(|tool| tool.purpose.is_some());
        if has_tool || task.and_then(purpose::of_task).is_some() {
            return purpose_of(&self.words, &self.assessment);
        }
        // `npm run ci` says that it checks, and not what. `npm ci` installs.
        let is_general = task.and_then(purpose::of_general_name).is_some();
        (is_general && self.assessment.is_only_unfamiliar()).then_some(Purpose::Verify)
    }

    /// The command without its flags, other than those that pick a part: `cargo test -p a`, of
    /// `cargo test --locked -p a`.
    pub(super) fn subject(&self) -> String {
        let words = &self.words;
        let head = &words[..words.iter().take_while(|word| !word.starts_with('-')).count()];
        // In `npm run -s lint` and `pytest -q tests`, the flags come before what is run.
        let has_more_to_name = head.len() == 1 || head.last().is_some_and(|it| it == "run");
        let picks = |[before, word]: &&[String; 2]| {
            is_one_of(NARROWING, before)
                || word.split_once('=').is_some_and(|(flag, _)| is_one_of(NARROWING, flag))
                || is_one_of(DOTNET_PROJECTS, word)
                || (has_more_to_name && !word.starts_with('-'))
        };
        let picked = words.array_windows().skip(head.len().saturating_sub(1)).filter(picks);
        let kept = head.iter().chain(picked.map(|[_, word]| word));
        spelling(&kept.map(String::as_str).collect::<Vec<_>>().join(" "))
    }
}

fn has_all_that_it_names(repository: &Repository, folder: &str, words: &[String]) -> bool {
    let exists = |path: &str| join(folder, path).is_some_and(|it| repository.has(&it));
    let names_no_project =
        words.iter().any(|it| it.contains('*') && is_one_of(DOTNET_PROJECTS, it));
    // An earlier step has downloaded it, unless Composer installs there.
    let lacks_its_program = is_one_of("bin/*|./bin/*|tools/*|./tools/*", &words[0])
        && !exists(&words[0])
        && !repository.mentions("composer.json", "bin-dir");
    !names_no_project && !lacks_its_program && paths(words).all(exists)
}

/// Azure's tasks take `**/*.sln` for the solution. It stays unless just one file fits.
fn with_project(repository: &Repository, folder: Option<&str>, word: &Word) -> Word {
    if folder != Some("") || !word.text.contains('*') || !is_one_of(DOTNET_PROJECTS, &word.text) {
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
