//! The commands that a project's own documents advise.

use std::collections::{HashMap, HashSet};

use super::effect::{Judge, Verdict, is_known};
use super::instructions::Document;
use super::prose::{Mention, Tone};
use super::{Command, Effect, Origin, Purpose, in_folder, purpose, spelling};
use crate::paths::{folder_of, join, upward};
use crate::stack::Stack;

const MOST_PER_FILE: usize = 500;
/// What starts a command, besides the programs that the rules know.
const STARTERS: &str = "make just task poe tox nox npx bunx pnpx uvx turbo nx lerna python python3 py bash sh cd cross-env dotenv gradlew mvnw";
/// Followed by a task's name.
const RUNNERS: &str = "npm pnpm yarn bun make just task poe tox nox hatch pdm turbo nx";
/// These are a whole command by themselves.
const COMPLETE: &str = "pytest rspec rubocop standardrb mypy pyright tox nox phpunit flake8 jest vitest tsc oxlint tflint make";
#[rustfmt::skip]
const STAND_INS: &[&str] = &[
    "path/to", "test_name", "testname", "testmethod", "methodname", "classname", "test-name",
    "test name", "your", "my_", "my-", "mytest", "myclass", "foo", "some_", "some-", "xxx", "xyz",
    "specific", "filename", "pattern", "package-name", "package_name", "…",
];
/// Each picks some tests or packages only.
#[rustfmt::skip]
const NARROWING: &[&str] = &[
    "-k", "-t", "-E", "-run", "--filter", "-F", "-p", "--package", "--test", "--tests", "--grep",
    "-g", "--project", "-pl", "--target", "--manifest-path", "--only", "--select",
];

#[derive(Default)]
pub(super) struct Advice {
    pub commands: Vec<Command>,
    /// By their spelling. No other source may bring these back.
    pub prohibited: HashSet<String>,
    /// Prohibited at some times, each with the place that says so.
    pub limited: HashMap<String, String>,
}

pub(super) fn gather(judge: &Judge, stacks: &[Stack], documents: Vec<Document>) -> Advice {
    let mut advice = Advice::default();
    for document in documents {
        let likely =
            document.prose.mentions.iter().filter(|it| it.label.is_some() || starts_a_command(it));
        let mut likely: Vec<&Mention> = likely.take(MOST_PER_FILE).collect();
        // An order outranks a passing mention.
        likely.sort_by_key(|mention| mention.is_inline);
        for mention in likely {
            match mention.tone {
                Tone::Prohibited if document.origin != Origin::NestedInstructions => {
                    advice.prohibited.insert(spelling(&mention.text));
                }
                Tone::Limited if document.origin != Origin::NestedInstructions => {
                    let source =
                        format!("{}:{}", judge.repository.files.show(&document.path), mention.line);
                    advice.limited.insert(spelling(&mention.text), source);
                }
                Tone::Advice if !has_placeholder(&mention.text) => {
                    advice.commands.extend(command(judge, stacks, &document, mention));
                }
                _ => {}
            }
        }
    }
    advice
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// A quick first look, which most code spans fail.
pub(super) fn may_be_a_command(text: &str) -> bool {
    let first = text.split_whitespace().find(|word| !word.contains('=') && *word != "$");
    first.is_some_and(|it| is_script(it) || is_known(it) || listed(STARTERS, it))
}

fn is_script(word: &str) -> bool {
    ["./", "bin/", "script/", "scripts/"].iter().any(|it| word.starts_with(it))
        || (word.contains('/') && word.ends_with(".sh"))
}

fn starts_a_command(mention: &Mention) -> bool {
    let mut words = mention.text.split_whitespace().skip_while(|word| word.contains('='));
    let Some(first) = words.next() else { return false };
    let is_alone = words.next().is_none();
    match is_script(first) {
        // Alone in running text, a script's path is more often its name than an order.
        true => {
            !first.ends_with('/')
                && (!is_alone
                    || !mention.is_inline
                    || !first[1..].contains('.')
                    || first.starts_with("./"))
        }
        false if is_alone => {
            !mention.is_inline
                && (listed(COMPLETE, first) || mention.label.is_some() && is_known(first))
        }
        false => is_known(first) || listed(STARTERS, first),
    }
}

fn has_placeholder(text: &str) -> bool {
    let lower = text.to_lowercase().replace("/...", "");
    let is_bracketed = |open: char, close: char| {
        lower
            .split_once(open)
            .is_some_and(|(_, rest)| !rest.starts_with(' ') && rest.contains(close))
    };
    let is_capitals =
        |word: &str| word.len() > 2 && word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    // As in `ClassName`.
    let is_role = |word: &str| word.starts_with(char::is_uppercase) && word.ends_with("Name");
    is_bracketed('<', '>')
        || text.split(|c: char| !c.is_alphanumeric()).any(is_role)
        || is_bracketed('[', ']')
        || (is_bracketed('{', '}') && !lower.contains(','))
        || lower.contains("...")
        || lower.contains('$')
        || lower.ends_with([':', '*'])
        || STAND_INS.iter().any(|it| {
            lower.match_indices(it).any(|(at, _)| !lower[..at].ends_with(char::is_alphabetic))
        })
        || text.split_whitespace().skip(1).any(is_capitals)
}

fn command(
    judge: &Judge,
    stacks: &[Stack],
    document: &Document,
    mention: &Mention,
) -> Option<Command> {
    let repository = judge.repository;
    let is_nested = document.origin == Origin::NestedInstructions;
    let own_folder =
        Some(folder_of(&document.path)).filter(|_| is_nested && !mention.text.starts_with("cd "));
    let own_folder = own_folder.filter(|it| {
        repository
            .first_of(it, &["package.json", "Cargo.toml", "pyproject.toml", "go.mod", "Makefile"])
            .is_some()
    });
    let words = shlex::split(&mention.text)?;
    let (text, mut verdict, folder) = own_folder.into_iter().chain([""]).find_map(|folder| {
        let text = in_folder(folder, &mention.text);
        let verdict = judge.command(&text);
        let folder = match &words[..] {
            [cd, to, ..] if cd == "cd" => join(folder, to).filter(|it| repository.has(it))?,
            _ => folder.to_owned(),
        };
        let has_paths =
            paths(&words).all(|path| join(&folder, path).is_some_and(|it| repository.has(&it)));
        let is_ours = !verdict.is_foreign && has_paths && suits(stacks, &verdict, &words, &folder);
        // A labelled line is meant for this project, even if what it names is missing.
        let is_meant = mention.label.is_some()
            && folder.is_empty()
            && (starts_a_command(mention) || looks_typed(&words, mention));
        (is_ours && starts_a_command(mention) || is_meant).then_some((text, verdict, folder))
    })?;

    let named = task_name(&words);
    let by_name = named.and_then(|name| {
        if name.contains(['/', '.']) { purpose::of_script(name) } else { purpose::of_task(name) }
    });
    let general = named.filter(|name| purpose::is_general(name)).map(|_| Purpose::Lint);
    let is_server = verdict.effect == Effect::NeverEnds
        && verdict.covers.is_empty()
        && words.iter().any(|it| purpose::of_task(it) == Some(Purpose::DevServer));
    let purpose = mention
        .label
        .or(purpose::settle(by_name, &verdict))
        .or(general)
        .or(is_server.then_some(Purpose::DevServer))?;
    if mention.needs_credentials {
        verdict.add(Verdict::new(Effect::NeedsCredentials, "the instructions say so"));
    }
    let evidence = repository.files.evidence(&document.path, Some(mention.line));
    let is_file = |path: &str| {
        join(&folder, path).is_some_and(|it| repository.files.root().join(it).is_file())
    };
    let is_narrow = is_nested
        || (mention.label.is_none()
            && (words
                .iter()
                .any(|it| NARROWING.contains(&it.split('=').next().unwrap_or_default()))
                || paths(&words).any(is_file)));
    Some(Command {
        is_narrow,
        ..Command::new(&text, purpose, verdict, document.origin, Some(evidence))
    })
}

/// After a label may come a sentence or a folder, as in "Tests: `test/`".
fn looks_typed(words: &[String], mention: &Mention) -> bool {
    let is_plain = |word: &String| word.chars().all(|c| c.is_alphabetic() || ",()".contains(c));
    match words {
        [only] => !only.contains(['/', '.', '*']) && only.contains(['-', '_']),
        [first, ..] if first.contains('=') => true,
        [first, ..] => {
            first.starts_with(char::is_lowercase)
                && !first.ends_with([',', '/'])
                && !words.iter().all(is_plain)
                && !mention.text.trim_end_matches(" .").ends_with('.')
        }
        [] => false,
    }
}

/// Whether the tools belong to this project's stack, and not to some other project's.
fn suits(stacks: &[Stack], verdict: &Verdict, words: &[String], folder: &str) -> bool {
    let needs_manifest = words.first().is_some_and(|it| it == "cargo" || it == "go")
        && !words.iter().any(|it| it.starts_with("--manifest-path"));
    let is_in_reach = |stack: &Stack| {
        !needs_manifest
            || stack.manifests.iter().any(|it| upward(folder).any(|above| above == folder_of(it)))
    };
    let has = |name: &str| {
        let mut own = stacks.iter().filter(|it| {
            it.name == name || (name == "node" && ["typescript", "deno"].contains(&it.name))
        });
        own.any(is_in_reach)
    };
    verdict.covers.is_empty()
        || verdict.covers.iter().any(|(stack, _)| stack.is_empty() || has(stack))
}

/// The arguments that name a file or folder.
fn paths(words: &[String]) -> impl Iterator<Item = &str> {
    #[rustfmt::skip]
    const ENDINGS: &[&str] = &[
        ".py", ".ts", ".tsx", ".js", ".rb", ".rs", ".go", ".cs", ".sh", ".sln", ".csproj",
    ];
    let arguments = words.windows(2).filter(|pair| {
        pair[0] != "cd"
            && (!pair[0].starts_with('-') || pair[0] == "--" || pair[1].ends_with(".py"))
    });
    let paths =
        arguments.map(|pair| pair[1].split(':').next().unwrap_or_default().trim_end_matches("..."));
    paths.filter(|word| {
        (word.trim_end_matches('/').trim_start_matches("./").contains('/')
            || ENDINGS.iter().any(|it| word.ends_with(it)))
            && !word.contains(['*', '@', '=', ' ', '>'])
            && !word.starts_with(['-', '/'])
            && !word.contains(".com/")
    })
}

/// The task or script that a command names.
fn task_name(words: &[String]) -> Option<&str> {
    let last = words.rsplit(|word| word == "&&").next()?;
    let mut words = last.iter().map(String::as_str).skip_while(|word| word.contains('='));
    match words.next()? {
        script if script.contains('/') && !is_known(script.rsplit('/').next()?) => Some(script),
        "bash" | "sh" | "node" | "python" | "python3" => words.next().filter(|it| it.contains('.')),
        runner if listed(RUNNERS, runner) => words
            .filter(|it| !it.contains(['/', '@']))
            .find(|it| purpose::of_task(it).is_some() || purpose::is_general(it)),
        _ => None,
    }
}
