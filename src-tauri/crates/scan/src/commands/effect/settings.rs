//! Settings files that turn a checking tool into something else.

use std::sync::Arc;

use remit_model::is_one_of;
use remit_tasks::strings;

use super::{Assessment, Effect, rules, signs};
use crate::names::Marker;
use crate::paths::{below, folder_of, is_within, join, name_of, upward};
use crate::repository::Repository;

pub(super) fn assess(
    repository: &Repository,
    folder: &str,
    program: &str,
    arguments: &[&str],
) -> Assessment {
    let has = |flags: &str| arguments.iter().any(|argument| is_one_of(flags, argument));
    // Nearest first.
    let texts = |names: &'static [&'static str]| {
        let paths =
            upward(folder).flat_map(move |above| names.iter().map(move |it| below(above, it)));
        paths.filter_map(|path| repository.text(&path))
    };
    let mentions = |names, parts: &[&str]| texts(names).any(|text| holds_any(&text, parts));
    let has_line =
        |names, is_sign: fn(&str) -> bool| texts(names).any(|it| it.lines().any(is_sign));
    let nearest = |names| texts(names).next().unwrap_or_default();
    let writes = |cause: &str| Assessment::new(Effect::Writes, cause);
    let fixes = || writes(&format!("{program}, with fix in its settings"));
    // `spotless:check` runs one plugin's goal, and none that is bound to a phase.
    let runs_phases = || arguments.iter().any(|it| !it.starts_with('-') && !it.contains(':'));
    match program {
        "ruff" if has("check") && !has("--no-fix|--diff") && ruff_fixes(repository, folder) => {
            writes("ruff check, with fix = true in its settings")
        }
        "golangci-lint" if !has("--fix=false") && has_line(GOLANGCI, starts_with_fix) => fixes(),
        "markdownlint-cli2" if mentions(MARKDOWNLINT, &["fix: true", "\"fix\": true"]) => fixes(),
        "standardrb" if !has("--no-fix") && mentions(&[".standard.yml"], &["fix: true"]) => fixes(),
        "rubocop" => by_flags_in(program, &nearest(&[".rubocop"])),
        "pytest" => by_flags_in(program, &pytest_flags(repository, folder)),
        "tsc" | "tsgo" | "vue-tsc"
            if !has("--noEmit|--outDir|--outFile|--declarationDir")
                && emits_beside_sources(repository, folder, arguments) =>
        {
            writes("tsc, with neither noEmit nor outDir")
        }
        _ if is_one_of(BUNDLERS, program) && has_tracked_output(repository, folder) => {
            writes(&format!("{program}, whose output git does not ignore"))
        }
        "mvn" if runs_phases() && mentions(&["pom.xml"], MAVEN_FORMATTERS) => {
            writes("a formatter bound to the Maven build")
        }
        "gradle"
            if (texts(&["build.gradle", "build.gradle.kts"])
                .chain(manifests(repository, "java", folder)))
            .any(|text| text.lines().any(binds_gradle_formatter)) =>
        {
            writes("a formatter bound to the Gradle build")
        }
        "sqlfluff" if has_line(SQLFLUFF, |line| is_one_of("templater*=*dbt*", line)) => {
            Assessment::new(Effect::NeedsCredentials, "sqlfluff, whose dbt templater connects")
        }
        "dotnet"
            if names_tests_without_a_flag(arguments)
                && mentions(&["global.json"], &[NEW_TEST_RUNNER]) =>
        {
            Assessment::unknown(&format!("{NEW_TEST_RUNNER} without --solution or --project"))
        }
        "dotnet"
            if has("build|test")
                && arguments.iter().all(|it| !is_one_of("*.sln*|*proj|*/*", it))
                && dotnet_projects(repository, folder) > 1 =>
        {
            Assessment::unknown("dotnet, which will not choose among this folder's projects")
        }
        "dotnet" if has("test") && are_old_style(repository, folder, "*Test*proj") => {
            Assessment::unknown("old-style test projects, which need Visual Studio's test runner")
        }
        "dotnet" | "msbuild"
            if !has("format|restore") && has_risky_build_event(repository, folder) =>
        {
            Assessment::unknown("a build event that may deploy or rewrite files")
        }
        "go" | "gotestsum"
            if (program != "go" || has("test"))
                && holds_any(&nearest(&["go.mod"]), DEPLOYING_MODULES) =>
        {
            Assessment::new(Effect::NeedsCredentials, "tests that deploy infrastructure")
        }
        "rake" | "rails" => redefined_rake_task(&nearest(&["Rakefile"]), arguments),
        "playwright" => signs::secret_variables(&nearest(PLAYWRIGHT)),
        "cypress" => signs::secret_variables(&nearest(&["cypress.config.ts", "cypress.config.js"])),
        _ => Assessment::default(),
    }
}

const BUNDLERS: &str = "vite|webpack|rspack|rollup|rolldown|esbuild|ncc|tsup|tsdown|encore";
const SQLFLUFF: &[&str] = &[".sqlfluff", "tox.ini", "setup.cfg", "pyproject.toml"];
const GOLANGCI: &[&str] = &[".golangci.yml", ".golangci.yaml", ".golangci.toml"];
const MARKDOWNLINT: &[&str] = &[".markdownlint-cli2.jsonc", ".markdownlint-cli2.yaml"];
const MAVEN_FORMATTERS: &[&str] =
    &["<goal>apply</goal>", "<goal>format</goal>", "<goal>sort</goal>"];
const PLAYWRIGHT: &[&str] =
    &["playwright.config.ts", "playwright.config.js", "playwright.config.mjs"];
const NEW_TEST_RUNNER: &str = "Microsoft.Testing.Platform";
/// Go libraries whose tests create real resources in a cloud.
const DEPLOYING_MODULES: &[&str] = &["gruntwork-io/terratest", "infra/blueprint-test"];

/// As in `dotnet test Shop.sln`.
fn names_tests_without_a_flag(arguments: &[&str]) -> bool {
    arguments.first() == Some(&"test")
        && arguments.array_windows().any(|[before, word]| {
            is_one_of("*.sln*|*proj", word) && !is_one_of("--solution|--project", before)
        })
}

/// Whether the projects with such `names` are all from before the .NET SDK, as those of Dataverse
/// plug-ins often are.
pub(in crate::commands) fn are_old_style(
    repository: &Repository,
    folder: &str,
    names: &str,
) -> bool {
    let projects = repository.tree.own(Marker::Manifest("dotnet"));
    let is_meant = |path: &&str| is_within(path, folder) && is_one_of(names, name_of(path));
    let is_old_style = |path| {
        repository.text(path).is_some_and(|it| it.contains("ToolsVersion=") && !it.contains("Sdk="))
    };
    let mut meant = projects.filter(is_meant).peekable();
    meant.peek().is_some() && meant.all(is_old_style)
}

/// As in a GitHub action, or a site that is deployed without a build.
fn has_tracked_output(repository: &Repository, folder: &str) -> bool {
    let mut outputs = ["dist", "public/build"].into_iter().map(|it| below(folder, it));
    repository.has(".gitignore")
        && outputs.any(|it| repository.has(&it) && !repository.tree.ignores(&it))
}

/// The solutions and projects in this very folder.
pub(in crate::commands) fn dotnet_projects(repository: &Repository, folder: &str) -> usize {
    let files = repository.files.list(folder);
    let extensions = files.iter().filter_map(|it| it.extension()?.to_str());
    extensions.filter(|it| it.starts_with("sln") || it.ends_with("proj")).count()
}

/// As in `<Exec Command="pac plugin push" />`, which MSBuild runs as a part of the build.
fn has_risky_build_event(repository: &Repository, folder: &str) -> bool {
    const SIGNS: &[&str] =
        &["pac ", "spkl", "nuget push", "git commit", "git push", "az ", "assemblyversion.exe"];
    let is_risky = |text: &str| {
        let starts = ["<Exec ", "BuildEvent>"].into_iter().flat_map(|it| text.split(it).skip(1));
        let mut commands = starts.map(|rest| rest.split('<').next().unwrap_or(rest).to_lowercase());
        commands.any(|command| holds_any(&command, SIGNS))
    };
    manifests(repository, "dotnet", folder).any(|text| is_risky(&text))
}

/// The texts of a stack's manifests in `folder` and below, which one build takes in.
fn manifests(
    repository: &Repository,
    stack: &'static str,
    folder: &str,
) -> impl Iterator<Item = Arc<str>> {
    const MOST_PROJECTS: usize = 100;
    let paths = repository.tree.own(Marker::Manifest(stack));
    let paths = paths.filter(move |path| is_within(path, folder)).take(MOST_PROJECTS);
    paths.filter_map(|path| repository.text(path))
}

fn holds_any(line: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| line.contains(part))
}

fn starts_with_fix(line: &str) -> bool {
    is_one_of("fix: true*|fix = true*", line.trim())
}

fn binds_gradle_formatter(line: &str) -> bool {
    let formatters = "*spotless*Apply*|*ktlintFormat*|*ktfmtFormat*|*licenseFormat*";
    holds_any(line, &["dependsOn", "finalizedBy"]) && is_one_of(formatters, line.trim())
}

fn by_flags_in(program: &str, text: &str) -> Assessment {
    rules::by_flags(program, &text.split_whitespace().collect::<Vec<_>>())
}

/// The nearest settings decide.
fn ruff_fixes(repository: &Repository, folder: &str) -> bool {
    let places = [(".ruff.toml", ""), ("ruff.toml", ""), ("pyproject.toml", "/tool/ruff")];
    let mut nearest =
        upward(folder).flat_map(|above| places.map(|(name, table)| (below(above, name), table)));
    let fixes = nearest.find_map(|(path, table)| {
        let document = repository.document(&path)?;
        document.pointer(table).map(|it| it["fix"] == true || it["fix-only"] == true)
    });
    fixes.unwrap_or(false)
}

/// Its `addopts`.
fn pytest_flags(repository: &Repository, folder: &str) -> String {
    let project = repository.document(&below(folder, "pyproject.toml")).unwrap_or_default();
    let pytest = &project["tool"]["pytest"];
    let mut flags =
        [&pytest["addopts"], &pytest["ini_options"]["addopts"]].map(strings).concat().join(" ");
    for name in ["pytest.ini", "tox.ini", "setup.cfg"] {
        let text = repository.text(&below(folder, name)).unwrap_or_default();
        let mut lines = text.lines().skip_while(|line| !line.starts_with("addopts"));
        flags.extend(lines.next().map(|line| format!(" {}", line.replacen('=', " ", 1))));
        flags.extend(lines.take_while(|line| line.starts_with([' ', '\t'])));
    }
    flags
}

/// Without `noEmit` or a folder for its output, tsc puts a .js file beside every source file. The
/// settings are followed through `extends`, but not into a package.
fn emits_beside_sources(repository: &Repository, folder: &str, arguments: &[&str]) -> bool {
    const MOST_PARENTS: usize = 8;
    const OUTPUT_KEYS: &[&str] =
        &["\"outDir\"", "\"outFile\"", "\"declarationDir\"", "\"references\""];
    let named = arguments.iter().find(|it| !it.starts_with('-')).and_then(|it| join(folder, it));
    let mut path = match named {
        Some(path) if path.ends_with(".json") => path,
        named => below(named.as_deref().unwrap_or(folder), "tsconfig.json"),
    };
    let emits_elsewhere = |line: &str| {
        let no_emit = line.split_once("\"noEmit\"").map(|it| it.1.trim_start_matches([':', ' ']));
        no_emit.is_some_and(|value| value.starts_with("true")) || holds_any(line, OUTPUT_KEYS)
    };
    for _ in 0..MOST_PARENTS {
        let Some(text) = repository.text(&path) else { return false };
        let lines = || text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        if lines().any(emits_elsewhere) {
            return false;
        }
        let Some((_, extends)) = lines().find_map(|line| line.split_once("\"extends\"")) else {
            return true;
        };
        let Some(parent) = extends.split('"').nth(1).filter(|it| it.starts_with('.')) else {
            return false;
        };
        let parent = format!("{}.json", parent.trim_end_matches(".json"));
        path = join(folder_of(&path), &parent).unwrap_or_default();
    }
    false
}

/// A Rakefile may give a well-known task more to do, as in `task test: "db:reset"`.
fn redefined_rake_task(rakefile: &str, goals: &[&str]) -> Assessment {
    let defines_goal = |line: &str| {
        let rest =
            line.strip_prefix("task").map(|it| it.trim_start_matches([' ', '(', ':', '"', '\'']));
        let name = rest.and_then(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        name.is_some_and(|name| goals.contains(&name))
    };
    let prepares_database =
        |line: &str| holds_any(line, &["TestTask.new", "RakeTask.new"]) && line.contains("db:");
    match rakefile.lines().map(str::trim).find(|it| defines_goal(it) || prepares_database(it)) {
        Some(line) if line.contains("db:") => {
            Assessment::new(Effect::Writes, "a rake task that changes the database")
        }
        Some(_) => Assessment::unknown("a rake task written in Ruby"),
        None => Assessment::default(),
    }
}
