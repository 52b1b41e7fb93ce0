//! Each stack's usual commands, for what the project itself does not say. defaults.txt has them.

mod place;

use place::Place;
use remit_model::table;
use remit_tasks::quoted;

use super::command::in_folder;
use super::effect::Assessor;
use super::{Command, Effect, Origin, Purpose};
use crate::names::{self, Marker};
use crate::paths::{below, folder_of, name_of};
use crate::stack::Stack;

const MOST_FOLDERS: usize = 20;

pub(super) fn gather(assessor: &Assessor, stacks: &[Stack], found: &[Command]) -> Vec<Command> {
    let repository = assessor.repository;
    let mut all = Vec::new();
    for stack in stacks {
        // An end-to-end project has its turn below.
        let projects = stack.projects.iter().filter(|it| !names::is_end_to_end(folder_of(it)));
        for manifest in projects.take(MOST_FOLDERS) {
            all.extend(commands(
                assessor,
                stack.name,
                &Place::beside(repository, Some(stack), manifest),
            ));
        }
        for solution in &stack.solutions {
            let place = Place::beside(repository, Some(stack), &solution.manifest);
            let zip = format!("{}.zip", solution.name);
            let place = Place { folder: &solution.folder, zip: &zip, ..place };
            all.extend(commands(assessor, "solution", &place));
        }
    }
    // Those too are listed below, as what they are.
    all.retain(|it| it.purpose != Purpose::Test || !names::is_end_to_end(&it.folder));
    all.retain(|default| !found.iter().any(|other| takes_the_place_of(other, default)));

    let own = || repository.tree.markers.iter().filter(|it| !it.is_fixture);
    let settings = own().filter_map(|it| match it.marker {
        Marker::EndToEnd(framework) => Some((framework, &it.path)),
        _ => None,
    });
    for (framework, path) in settings.take(MOST_FOLDERS) {
        all.extend(commands(assessor, framework, &Place::beside(repository, None, path)));
    }
    let with_settings = all.len();
    for folder in repository.tree.own(Marker::EndToEndFolder).take(MOST_FOLDERS) {
        // Defaults for other such folders say nothing of this one.
        let runs_them = |it: &Command| it.purpose == Purpose::EndToEnd && it.is_near(folder);
        let is_run = found.iter().chain(&all[..with_settings]).any(runs_them);
        if !is_run && !names::is_end_to_end(folder_of(folder)) {
            let place = Place { folder, ..Place::beside(repository, None, folder) };
            all.extend(commands(assessor, "end-to-end folder", &place));
        }
    }
    all
}

/// The bare tool needs the same credentials or services as the project's own way of running it.
fn takes_the_place_of(found: &Command, default: &Command) -> bool {
    let is_same_job = default.tools.iter().all(|tool| found.tools.contains(tool));
    let is_whole = !found.is_narrow && is_same_job && found.is_near(&default.folder);
    match found.effect {
        _ if default.tools.is_empty() => found.purpose == default.purpose,
        Effect::Check => {
            is_whole && (found.purpose == default.purpose || found.purpose == Purpose::Lint)
        }
        Effect::NeedsCredentials => is_whole && found.purpose == default.purpose,
        _ => false,
    }
}

/// The lines under `heading` that apply.
fn commands(assessor: &Assessor, heading: &str, place: &Place) -> Vec<Command> {
    let lines = table::lines(include_str!("defaults.txt")).filter(|(above, _)| *above == heading);
    let (mut all, mut run, mut is_settled) = (Vec::new(), None::<String>, false);
    for (_, line) in lines {
        is_settled &= line.starts_with("else ");
        let (purpose, rest) = line.trim_start_matches("else ").split_once(' ').expect("a command");
        let (command, conditions) = rest.split_once(" if ").unwrap_or((rest, ""));
        if is_settled || !conditions.split_terminator(" and ").all(|it| place.meets(it)) {
            continue;
        }
        // Each folder to run it in, with the file that `{manifest}` stands for there.
        let (sites, command) = match command.split_once(' ') {
            Some(("at-top", command)) => (vec![("", place.name())], command),
            Some(("beside", rest)) => {
                let (pattern, command) = rest.split_once(' ').expect("a pattern and a command");
                let is_own = |file: &&str| !names::is_fixture(folder_of(file));
                let files = place.files_below(pattern).filter(is_own).take(MOST_FOLDERS);
                (files.map(|file| (folder_of(file), name_of(file))).collect(), command)
            }
            _ => (vec![(place.folder, place.name())], command),
        };
        is_settled = !sites.is_empty();
        for (folder, name) in sites {
            let command = filled(command, folder, name, run.as_deref(), place);
            if purpose == "run" {
                run = Some(command);
                continue;
            }
            let (text, purpose) =
                (in_folder(folder, &command), purpose.parse().expect("a purpose"));
            let evidence = Some(place.repository.files.evidence(place.path, None));
            all.push(Command::new(
                &text,
                purpose,
                assessor.command(&text),
                Origin::Default,
                evidence,
            ));
        }
    }
    all
}

fn filled(command: &str, folder: &str, manifest: &str, run: Option<&str>, place: &Place) -> String {
    let words = command.split(' ').map(|word| match word {
        "{manifest}" => quoted(manifest),
        "{folder}" => quoted(place.folder),
        "{assembly}" => quoted(&assembly(place, folder, manifest)),
        "{zip}" => quoted(place.zip),
        _ => match word.strip_prefix("{run}") {
            Some(tool) => run.map_or_else(|| place.starter(), str::to_owned) + tool,
            None => word.to_owned(),
        },
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The first configuration in a project file is the one that MSBuild takes by default.
fn assembly(place: &Place, folder: &str, project: &str) -> String {
    let text = place.repository.text(&below(folder, project)).unwrap_or_default();
    let value = |tag| text.split_once(tag)?.1.split('<').next().filter(|it| !it.contains('$'));
    let stem = project.rsplit_once('.').map_or(project, |it| it.0);
    let output = value("<OutputPath>").unwrap_or("bin/Debug").replace('\\', "/");
    format!("{}/{}.dll", output.trim_end_matches('/'), value("<AssemblyName>").unwrap_or(stem))
}
