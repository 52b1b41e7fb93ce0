//! Each stack's usual commands, for what the project itself does not say.

use remit_model::table;
use remit_tasks::quoted;

use super::Purpose::{DevServer, EndToEnd, FormatCheck, Lint, Test, Typecheck};
use super::command::in_folder;
use super::effect::Assessor;
use super::manifests::{python_prefix, shallow_manifests};
use super::{Command, Effect, Origin, Purpose};
use crate::names::Marker;
use crate::paths::{below, folder_of, name_of};
use crate::repository::Repository;
use crate::stack::Stack;

const MOST_FOLDERS: usize = 8;

const END_TO_END: [(&str, &str); 3] =
    [("playwright", "playwright test"), ("cypress", "cypress run"), ("webdriverio", "wdio")];

type Defaults = Vec<(Purpose, String)>;

pub(super) fn gather(assessor: &Assessor, stacks: &[Stack], found: &[Command]) -> Vec<Command> {
    let repository = assessor.repository;
    let new = |text: &str, purpose, manifest: &str| {
        let evidence = repository.files.evidence(manifest, None);
        Command::new(text, purpose, assessor.command(text), Origin::Default, Some(evidence))
    };
    let mut all = Vec::new();
    for stack in stacks {
        for manifest in shallow_manifests(stack).take(MOST_FOLDERS) {
            for (purpose, text) in of_stack(repository, stack, manifest) {
                let command = new(&in_folder(folder_of(manifest), &text), purpose, manifest);
                if !found.iter().any(|other| takes_the_place_of(other, &command)) {
                    all.push(command);
                }
            }
        }
    }
    for (framework, text) in END_TO_END {
        for path in repository.tree.own(Marker::EndToEnd(framework)).take(MOST_FOLDERS) {
            let text = format!("{} {text}", node_prefix(repository, ""));
            all.push(new(&in_folder(folder_of(path), &text), EndToEnd, path));
        }
    }
    all
}

/// The bare tool needs the same credentials or services as the project's own way of running it.
fn takes_the_place_of(found: &Command, default: &Command) -> bool {
    let is_same_job = default.tools.iter().all(|tool| found.tools.contains(tool));
    let is_whole = !found.is_narrow && is_same_job;
    match found.effect {
        _ if default.tools.is_empty() => found.purpose == default.purpose,
        Effect::Check => is_whole && (found.purpose == default.purpose || found.purpose == Lint),
        Effect::NeedsCredentials => is_whole && found.purpose == default.purpose,
        _ => false,
    }
}

fn of_stack(repository: &Repository, stack: &Stack, manifest: &str) -> Defaults {
    let folder = folder_of(manifest);
    let named = || format!(" {}", quoted(name_of(manifest)));
    let (heading, scope) = match stack.name {
        "node" if stack.workspaces.is_empty() => return node(repository, manifest),
        "python" => return python(repository, stack, manifest),
        "rust" if !stack.workspaces.is_empty() => ("rust", " --workspace".to_owned()),
        // dotnet refuses to choose among several.
        "dotnet" if !has_one_dotnet_project(repository, folder) => ("dotnet", named()),
        "bicep" => ("bicep", named()),
        "java" if manifest.ends_with("pom.xml") => ("maven", String::new()),
        "java" => ("gradle", String::new()),
        name => (name, String::new()),
    };
    let lines = table::lines(include_str!("defaults.txt")).filter(|(above, _)| *above == heading);
    let applying = lines.filter_map(|(_, line)| {
        let (purpose, rest) = line.split_once(' ')?;
        let (command, conditions) = rest.split_once(" if ").unwrap_or((rest, ""));
        let applies = conditions.split_terminator(" and ").all(|it| holds(repository, folder, it));
        applies.then(|| (purpose.parse().expect("a purpose"), command.replace("{scope}", &scope)))
    });
    applying.collect()
}

/// One condition of defaults.txt.
fn holds(repository: &Repository, folder: &str, condition: &str) -> bool {
    if let Some(opposite) = condition.strip_prefix("no ") {
        return !holds(repository, folder, opposite);
    }
    condition.split('|').any(|alternative| match alternative.split_once(':') {
        Some((file, word)) => repository.mentions(&below(folder, file), word),
        None => repository.has(&below(folder, alternative)),
    })
}

fn has_one_dotnet_project(repository: &Repository, folder: &str) -> bool {
    let files = repository.files.list(folder);
    let extensions = files.iter().filter_map(|it| it.extension()?.to_str());
    extensions.filter(|it| it.starts_with("sln") || it.ends_with("proj")).count() == 1
}

/// Each command comes with whether it applies to this project.
fn with_prefix(prefix: &str, commands: &[(bool, Purpose, &str)]) -> Defaults {
    let applying = commands.iter().filter(|(applies, ..)| *applies);
    applying.map(|(_, purpose, text)| (*purpose, format!("{prefix}{text}"))).collect()
}

fn node_prefix(repository: &Repository, folder: &str) -> &'static str {
    match repository.manager("node", &below(folder, "package.json")) {
        Some("pnpm") => "pnpm exec",
        Some("yarn") => "yarn",
        Some("bun") => "bunx",
        _ => "npx",
    }
}

fn node(repository: &Repository, manifest: &str) -> Defaults {
    let folder = folder_of(manifest);
    let package = repository.document(manifest).unwrap_or_default();
    let uses = |name: &str| {
        ["devDependencies", "dependencies"].iter().any(|key| package[key].get(name).is_some())
    };
    // With only references, tsc would check no file.
    let settings = repository.text(&below(folder, "tsconfig.json"));
    let checks_types = settings.is_some_and(|it| !it.contains("\"files\": []"));
    let commands = [
        (uses("prettier"), FormatCheck, "prettier --check ."),
        (uses("eslint"), Lint, "eslint ."),
        (uses("@biomejs/biome"), Lint, "biome check ."),
        // Without typescript, npx would fetch the unrelated package called tsc.
        (checks_types && uses("typescript"), Typecheck, "tsc --noEmit"),
        (uses("vitest"), Test, "vitest run"),
        (uses("jest"), Test, "jest"),
    ];
    with_prefix(&format!("{} ", node_prefix(repository, folder)), &commands)
}

fn python(repository: &Repository, stack: &Stack, manifest: &str) -> Defaults {
    let folder = folder_of(manifest);
    let has = |names: &[&str]| repository.first_of(folder, names).is_some();
    let files =
        ["pyproject.toml", "setup.cfg", "requirements.txt", "requirements-dev.txt", "Pipfile"];
    let texts: Vec<_> =
        files.iter().filter_map(|name| repository.text(&below(folder, name))).collect();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_prose = |it: &str| it.trim_start().starts_with('#') || it.starts_with("description");
    let uses = |tool: &str| {
        let lines = texts.iter().flat_map(|text| text.lines()).filter(|line| !is_prose(line));
        lines.flat_map(|line| line.split(|c| !is_word(c))).any(|word| word == tool)
    };
    let has_ruff = uses("ruff") || has(&["ruff.toml", ".ruff.toml"]);
    let has_black =
        texts.iter().any(|text| text.contains("[tool.black]")) || (uses("black") && !has_ruff);
    let has_pytest = uses("pytest") || has(&["pytest.ini", "conftest.py", "tests/conftest.py"]);
    let is_django = has(&["manage.py"]);
    let is_test = |path: &String| {
        name_of(path).starts_with("test_")
            && (path.starts_with(&below(folder, "tests/"))
                || folder_of(path) == below(folder, "test"))
    };
    let has_tests = repository.tree.sources_of(stack.name).iter().any(is_test);
    let mypy_names_files = texts.iter().any(|text| {
        let table = text.split("[tool.mypy]").nth(1).and_then(|it| it.split("\n[").next());
        table.is_some_and(|it| it.contains("\nfiles"))
    });
    let mypy = if mypy_names_files { "mypy" } else { "mypy ." };
    // The project's settings may make ruff fix what it finds.
    let plain_ruff = Assessor::new(repository).command(&in_folder(folder, "ruff check ."));
    let lint =
        if plain_ruff.effect == Effect::Check { "ruff check ." } else { "ruff check --no-fix ." };
    let commands = [
        (has_ruff && !has_black, FormatCheck, "ruff format --check ."),
        (has_black, FormatCheck, "black --check ."),
        (has_ruff, Lint, lint),
        (!has_ruff && (uses("flake8") || has(&[".flake8"])), Lint, "flake8"),
        (uses("mypy") || has(&["mypy.ini", ".mypy.ini"]), Typecheck, mypy),
        (uses("pyright") || has(&["pyrightconfig.json"]), Typecheck, "pyright"),
        (has_pytest || (has_tests && !is_django), Test, "pytest"),
        (is_django && !has_pytest, Test, "python manage.py test"),
        (is_django, DevServer, "python manage.py runserver"),
    ];
    with_prefix(&python_prefix(repository, folder), &commands)
}
