//! Settings files that turn a checking tool into something else.

use super::{Verdict, signs};
use crate::commands::Effect;
use crate::paths::{below, folder_of, join, upward};
use crate::repository::Repository;
use crate::text::strings;

pub(super) fn judge(
    repository: &Repository,
    folder: &str,
    program: &str,
    arguments: &[&str],
) -> Verdict {
    let has = |flags: &[&str]| arguments.iter().any(|argument| flags.contains(argument));
    let texts = |names: &'static [&'static str]| {
        let paths =
            upward(folder).flat_map(move |above| names.iter().map(move |it| below(above, it)));
        paths.filter_map(|path| repository.text(&path))
    };
    let writes_if = |is_so: bool, cause: &str| is_so.then(|| Verdict::new(Effect::Writes, cause));
    let found = match program {
        "ruff" if has(&["check"]) && !has(&["--no-fix", "--diff"]) => {
            writes_if(ruff_fixes(repository, folder), "ruff check, with fix = true in its settings")
        }
        "golangci-lint" if !has(&["--fix=false"]) => {
            let mut files = texts(&[".golangci.yml", ".golangci.yaml", ".golangci.toml"]);
            let is_on = |line: &str| {
                ["fix: true", "fix = true"].iter().any(|it| line.trim().starts_with(it))
            };
            writes_if(
                files.any(|text| text.lines().any(is_on)),
                "golangci-lint, with fix in its settings",
            )
        }
        "markdownlint-cli2" => {
            let mut files = texts(&[".markdownlint-cli2.jsonc", ".markdownlint-cli2.yaml"]);
            let is_on = |text: &str| text.contains("fix: true") || text.contains("\"fix\": true");
            writes_if(files.any(|text| is_on(&text)), "markdownlint-cli2, with fix in its settings")
        }
        "rubocop" => texts(&[".rubocop"]).next().map(|text| {
            super::tools::by_flags(program, &text.split_whitespace().collect::<Vec<_>>())
        }),
        "standardrb" if !has(&["--no-fix"]) => writes_if(
            texts(&[".standard.yml"]).any(|text| text.contains("fix: true")),
            "standardrb, with fix in its settings",
        ),
        "pytest" => Some(pytest_options(repository, folder)),
        "tsc" | "tsgo" | "vue-tsc"
            if !has(&["--noEmit", "--outDir", "--outFile", "--declarationDir"]) =>
        {
            writes_if(
                emits_beside_sources(repository, folder, arguments),
                "tsc, with neither noEmit nor outDir",
            )
        }
        "mvn" => {
            let rewrites = |text: &str| {
                ["apply", "format", "sort"]
                    .iter()
                    .any(|goal| text.contains(&format!("<goal>{goal}</goal>")))
            };
            let runs_phases = arguments.iter().any(|it| !it.starts_with('-') && !it.contains(':'));
            writes_if(
                runs_phases && texts(&["pom.xml"]).any(|text| rewrites(&text)),
                "a formatter bound to the Maven build",
            )
        }
        "gradle" => {
            let rewrites = |line: &str| {
                (line.contains("dependsOn") || line.contains("finalizedBy"))
                    && ["spotlessApply", "ktlintFormat", "ktfmtFormat"]
                        .iter()
                        .any(|it| line.contains(it))
            };
            let mut files = texts(&["build.gradle", "build.gradle.kts"]);
            writes_if(
                files.any(|text| text.lines().any(rewrites)),
                "a formatter bound to the Gradle build",
            )
        }
        "rake" | "rails" => {
            texts(&["Rakefile"]).next().and_then(|text| redefined(&text, arguments))
        }
        "playwright" => {
            texts(&["playwright.config.ts", "playwright.config.js", "playwright.config.mjs"])
                .next()
                .map(|it| signs::variables(&it))
        }
        "cypress" => texts(&["cypress.config.ts", "cypress.config.js"])
            .next()
            .map(|it| signs::variables(&it)),
        _ => None,
    };
    found.unwrap_or_default()
}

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

fn pytest_options(repository: &Repository, folder: &str) -> Verdict {
    let mut options = String::new();
    if let Some(project) = repository.document(&below(folder, "pyproject.toml")) {
        let pytest = &project["tool"]["pytest"];
        options = [&pytest["addopts"], &pytest["ini_options"]["addopts"]]
            .map(|it| strings(it).join(" "))
            .join(" ");
    }
    for text in ["pytest.ini", "tox.ini", "setup.cfg"]
        .iter()
        .filter_map(|name| repository.text(&below(folder, name)))
    {
        let mut lines = text.lines().skip_while(|line| !line.starts_with("addopts"));
        options.extend(lines.next().map(|line| format!(" {}", line.replacen('=', " ", 1))));
        options.extend(lines.take_while(|line| line.starts_with([' ', '\t'])));
    }
    super::tools::by_flags("pytest", &options.split_whitespace().collect::<Vec<_>>())
}

/// Without `noEmit` or a folder for its output, tsc puts a .js file beside every source file.
fn emits_beside_sources(repository: &Repository, folder: &str, arguments: &[&str]) -> bool {
    let named = arguments.iter().find(|it| !it.starts_with('-')).and_then(|it| join(folder, it));
    let mut path = match named {
        Some(path) if path.ends_with(".json") => path,
        named => below(named.as_deref().unwrap_or(folder), "tsconfig.json"),
    };
    for _ in 0..8 {
        let Some(text) = repository.text(&path) else { return false };
        let set = || text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let is_placed = |line: &str| {
            ["\"outDir\"", "\"outFile\"", "\"declarationDir\"", "\"references\""]
                .iter()
                .any(|key| line.contains(key))
                || line.split_once("\"noEmit\"").is_some_and(|(_, rest)| {
                    rest.trim_start_matches([':', ' ']).starts_with("true")
                })
        };
        if set().any(is_placed) {
            return false;
        }
        let parent = set()
            .find_map(|line| line.split_once("\"extends\""))
            .map(|(_, rest)| rest.split('"').nth(1));
        match parent {
            None => return true,
            Some(Some(parent)) if parent.starts_with('.') => {
                let parent = format!("{}.json", parent.trim_end_matches(".json"));
                path = join(folder_of(&path), &parent).unwrap_or_default();
            }
            // A package's, which is not in the repository.
            Some(_) => return false,
        }
    }
    false
}

/// A Rakefile may give a well-known task more to do.
fn redefined(rakefile: &str, goals: &[&str]) -> Option<Verdict> {
    let line = rakefile.lines().map(str::trim).find(|line| {
        let name = line
            .strip_prefix("task")
            .map(|rest| rest.trim_start_matches([' ', '(', ':', '"', '\'']));
        let name =
            name.and_then(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        name.is_some_and(|name| goals.contains(&name))
            || (line.contains("TestTask.new") || line.contains("RakeTask.new"))
                && line.contains("db:")
    })?;
    Some(match line.contains("db:") {
        true => Verdict::new(Effect::Writes, "a rake task that changes the database"),
        false => Verdict::unknown("a rake task written in Ruby"),
    })
}
