//! What a command is for, by its name and by the tools that it runs.

use super::Effect;
use super::Purpose::{self, *};
use super::effect::Verdict;
use crate::paths::name_of;

/// The first group with a word in the name decides.
const BY_WORD: &[(Purpose, &str)] = &[
    (EndToEnd, "e2e playwright cypress acceptance"),
    (Smoke, "smoke smoketest"),
    (Health, "health healthcheck"),
    (Verify, "verify"),
    (Typecheck, "typecheck typechecks typing tsc mypy pyright"),
    (FormatCheck, "fmt format formatting prettier prettify rustfmt gofmt black fmtcheck"),
    (
        Lint,
        "lint linter linters linting globallint clippy vet eslint oxlint stylelint rubocop ruff flake8 pylint shellcheck knip staticcheck",
    ),
    (Test, "test tests spec specs unit nextest pytest jest vitest coverage testcov py"),
    (Build, "build compile"),
];
/// These say "a check" without saying which.
const GENERAL: &str = "check checks validate ci qa fix style";
const CHORES: &str = "install setup clean deploy publish release bump fetch docker";

pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn has_any(words: &[String], list: &str) -> bool {
    list.split(' ').any(|listed| words.iter().any(|word| word == listed))
}

pub(super) fn of_task(name: &str) -> Option<Purpose> {
    let words = words(name);
    let by_word =
        BY_WORD.iter().find(|(_, list)| has_any(&words, list)).map(|(purpose, _)| *purpose);
    match words.first()?.as_str() {
        _ if has_any(&words, CHORES) => None,
        "build" => Some(Build),
        "dev" | "start" | "serve" | "server" | "runserver" if by_word.is_none() => Some(DevServer),
        _ if has_any(&words, "type types") && has_any(&words, "check test tests lint") => {
            Some(Typecheck)
        }
        _ => by_word,
    }
}

pub(super) fn is_general(name: &str) -> bool {
    let words = words(name);
    has_any(&words, GENERAL) && !has_any(&words, CHORES)
}

/// As `build:desktop` is, and `test:ci` is not.
pub(super) fn is_for_a_part(name: &str) -> bool {
    const WHOLE: &str = "all run once type types js ts css go rust python code";
    let is_plain = |word: String| {
        let word = [word];
        [GENERAL, WHOLE]
            .into_iter()
            .chain(BY_WORD.iter().map(|it| it.1))
            .any(|list| has_any(&word, list))
    };
    let words = words(name);
    (has_any(&words, "build") && words.len() > 1 && !has_any(&words, "all"))
        || !words.into_iter().all(is_plain)
}

/// A general check counts as lint.
pub(super) fn of_script(path: &str) -> Option<Purpose> {
    let stem = name_of(path).split('.').next()?;
    let words = words(name_of(path));
    if has_any(&words, "apply update fix generate gen sync migrate seed reset")
        || has_any(&words, CHORES)
    {
        return None;
    }
    let purpose = of_task(stem).filter(|purpose| *purpose != DevServer);
    let is_test = words.iter().skip(1).any(|word| word == "test");
    purpose
        .or(is_test.then_some(Test))
        .or((is_general(stem) || has_any(&words, "audit")).then_some(Lint))
}

/// The label of a line such as `lint: …`.
pub(super) fn of_label(label: &str) -> Option<Purpose> {
    Some(match words(label).join(" ").trim_start_matches("run ").trim_end_matches(" command") {
        "lint" | "linter" | "linting" => Lint,
        "test" | "tests" | "unit tests" => Test,
        "typecheck" | "type check" | "type checking" => Typecheck,
        "format" | "format check" | "fmt" => FormatCheck,
        "build" => Build,
        "dev server" => DevServer,
        "verify" => Verify,
        "e2e" | "e2e tests" => EndToEnd,
        "smoke" | "smoke test" => Smoke,
        "health" | "health check" => Health,
        _ => return None,
    })
}

/// What the name says, unless the tools that it runs say otherwise.
pub(super) fn settle(named: Option<Purpose>, verdict: &Verdict) -> Option<Purpose> {
    let mut run: Vec<Purpose> = verdict.covers.iter().filter_map(|(_, purpose)| *purpose).collect();
    run.sort();
    let mut by_weight = [EndToEnd, Test, Lint, Typecheck].into_iter();
    let by_tools = by_weight.find(|it| run.contains(it)).or(run.first().copied());
    match named {
        Some(named)
            if named >= Build || run.contains(&named) || verdict.effect != Effect::Check =>
        {
            Some(named)
        }
        Some(named) if by_tools == Some(Build) => Some(named),
        _ => by_tools.or(named),
    }
}
