//! The commands that a project's own documents advise.

use std::collections::{HashMap, HashSet};

use remit_model::is_one_of;

use super::assessment::Assessment;
use super::command::{in_folder, spelling};
use super::effect::{Assessor, is_known};
use super::instructions::Document;
use super::prose::{Mention, Tone, has_placeholder};
use super::{Command, Effect, Origin, Purpose, purpose};
use crate::paths::{folder_of, join, upward};
use crate::stack::Stack;

const MOST_PER_FILE: usize = 500;
/// Followed by a task's name.
const RUNNERS: &str = "npm|pnpm|yarn|bun|make|just|task|poe|tox|nox|hatch|pdm|turbo|nx|composer|melos|rush|gulp|grunt";
/// Each picks some tests or packages only.
pub(super) const NARROWING: &str = "-k|-t|-E|-run|--filter|-F|-p|--package|--test|--tests|--grep|-g|\
    --project|-pl|--target|--manifest-path|--only|--select";
const MANIFESTS: &[&str] = &[
    "package.json",
    "Cargo.toml",
    "pyproject.toml",
    "go.mod",
    "Makefile",
    "composer.json",
    "pubspec.yaml",
    "pom.xml",
];

#[derive(Default)]
pub(super) struct Advice {
    pub commands: Vec<Command>,
    /// By their spelling. No other source may bring these back.
    pub prohibited: HashSet<String>,
    /// Prohibited at some times, each with the place that says so.
    pub limited: HashMap<String, String>,
}

pub(super) fn gather(assessor: &Assessor, stacks: &[Stack], documents: Vec<Document>) -> Advice {
    let mut advice = Advice::default();
    for document in documents {
        let likely =
            document.prose.mentions.iter().filter(|it| it.label.is_some() || it.starts_a_command());
        let mut likely: Vec<&Mention> = likely.take(MOST_PER_FILE).collect();
        // An order outranks a passing mention.
        likely.sort_by_key(|mention| mention.is_inline);
        for mention in likely {
            match mention.tone {
                Tone::Prohibited if document.origin != Origin::NestedInstructions => {
                    advice.prohibited.insert(spelling(&mention.text));
                }
                Tone::Limited if document.origin != Origin::NestedInstructions => {
                    let file = assessor.repository.files.show(&document.path);
                    advice
                        .limited
                        .insert(spelling(&mention.text), format!("{file}:{}", mention.line));
                }
                Tone::Advice if !has_placeholder(&mention.text) => {
                    advice.commands.extend(command(assessor, stacks, &document, mention));
                }
                _ => {}
            }
        }
    }
    advice
}

fn command(
    assessor: &Assessor,
    stacks: &[Stack],
    document: &Document,
    mention: &Mention,
) -> Option<Command> {
    let repository = assessor.repository;
    let words = shlex::split(&mention.text)?;
    // A package's own instructions mean that package's folder, if the command fits there.
    let is_nested = document.origin == Origin::NestedInstructions;
    let own_folder = Some(folder_of(&document.path)).filter(|folder| {
        is_nested
            && !mention.text.starts_with("cd ")
            && repository.first_of(folder, MANIFESTS).is_some()
    });
    let (text, mut assessment, folder) = own_folder.into_iter().chain([""]).find_map(|folder| {
        let text = in_folder(folder, &mention.text);
        let assessment = assessor.command(&text);
        let existing = |folder, path| join(folder, path).filter(|it| repository.has(it));
        let folder = match &words[..] {
            [cd, to, ..] if cd == "cd" => existing(folder, to)?,
            _ => folder.to_owned(),
        };
        let is_ours = !assessment.is_foreign
            && paths(&words).all(|path| existing(&folder, path).is_some())
            && suits(stacks, &assessment, &words, &folder);
        // A labelled line is meant for this project, even if what it names is missing.
        let is_wanted = if mention.label.is_some() && folder.is_empty() {
            mention.starts_a_command() || mention.looks_typed(&words)
        } else {
            mention.starts_a_command() && is_ours
        };
        is_wanted.then_some((text, assessment, folder))
    })?;

    let purpose = mention.label.or_else(|| purpose_of(&words, &assessment))?;
    if mention.needs_credentials {
        assessment.add(Assessment::new(Effect::NeedsCredentials, "the instructions say so"));
    }
    let is_file = |path: &str| {
        join(&folder, path).is_some_and(|it| repository.files.root().join(it).is_file())
    };
    let is_narrowing = |word: &String| is_one_of(NARROWING, word.split('=').next().unwrap_or(word));
    let picks_some = words.iter().any(is_narrowing) || paths(&words).any(is_file);
    let evidence = repository.files.evidence(&document.path, Some(mention.line));
    Some(Command {
        is_narrow: is_nested || (mention.label.is_none() && picks_some),
        is_bare: mention.label.is_none() && task_name(&words).is_none(),
        ..Command::new(&text, purpose, assessment, document.origin, Some(evidence))
    })
}

pub(super) fn purpose_of(words: &[String], assessment: &Assessment) -> Option<Purpose> {
    let name = task_name(words);
    let by_name = name.and_then(|name| {
        if name.contains(['/', '.']) { purpose::of_script(name) } else { purpose::of_task(name) }
    });
    let is_server = assessment.effect == Effect::NeverEnds
        && assessment.tools.is_empty()
        && words.iter().any(|it| purpose::of_task(it) == Some(Purpose::DevServer));
    assessment
        .purpose(by_name)
        .or(name.and_then(purpose::of_general_name))
        .or(is_server.then_some(Purpose::DevServer))
}

/// Whether the tools belong to this project's stack, and not to some other project's.
fn suits(stacks: &[Stack], assessment: &Assessment, words: &[String], folder: &str) -> bool {
    // cargo and go look for their manifest in the folder and above it.
    let needs_manifest = words.first().is_some_and(|it| it == "cargo" || it == "go")
        && !words.iter().any(|it| it.starts_with("--manifest-path"));
    let is_in_reach = |stack: &Stack| {
        !needs_manifest
            || stack.manifests.iter().any(|it| upward(folder).any(|above| above == folder_of(it)))
    };
    let has = |name: &str| {
        let names = match name {
            "node" => "node|typescript|deno",
            "dotnet" => "dotnet|power-platform",
            _ => name,
        };
        stacks.iter().any(|stack| is_one_of(names, stack.name) && is_in_reach(stack))
    };
    assessment.tools.is_empty() || assessment.tools.iter().any(|tool| tool.stack.is_none_or(has))
}

/// The arguments that name a file or folder, without a `::test_a` or Go's `...`.
pub(super) fn paths(words: &[String]) -> impl Iterator<Item = &str> {
    const ENDINGS: [&str; 11] =
        [".py", ".ts", ".tsx", ".js", ".rb", ".rs", ".go", ".cs", ".sh", ".sln", ".csproj"];
    let operands = words.array_windows().filter_map(|[before, word]| {
        let is_flags_value = before.starts_with('-') && before != "--" && !word.ends_with(".py");
        (before != "cd" && !is_flags_value).then_some(word)
    });
    let paths = operands.map(|it| it.split(':').next().unwrap_or(it).trim_end_matches("..."));
    paths.filter(|word| {
        let has_folder = word.trim_end_matches('/').trim_start_matches("./").contains('/');
        let is_something_else = word.contains(['*', '@', '=', ' ', '>'])
            || word.starts_with(['-', '/'])
            || word.contains(".com/")
            || word.contains("vendor/bin/")
            || word.strip_prefix("bin/").is_some_and(is_known);
        (has_folder || ENDINGS.iter().any(|it| word.ends_with(it))) && !is_something_else
    })
}

/// The task or script that a command names.
pub(super) fn task_name(words: &[String]) -> Option<&str> {
    let last = words.rsplit(|word| word == "&&").next()?;
    let mut words = last.iter().map(String::as_str).skip_while(|word| word.contains('='));
    match words.next()? {
        script if script.contains('/') && !is_known(script.rsplit('/').next()?) => Some(script),
        "bash" | "sh" | "node" | "python" | "python3" => words.next().filter(|it| it.contains('.')),
        runner if is_one_of(RUNNERS, runner) => {
            words.find(|it| !it.contains(['/', '@']) && purpose::has_one(it))
        }
        _ => None,
    }
}
