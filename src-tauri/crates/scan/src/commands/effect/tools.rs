//! Judging one call of a well-known program, by the rules and by the project's settings for it.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::rules::{FLAGS, GOALS, GROUPS, Group, INERT};
use super::{Judge, Verdict, settings};
use crate::commands::{Effect, Purpose};

struct Rule {
    stack: &'static str,
    purpose: Option<Purpose>,
    effect: Effect,
    /// The pattern after the program.
    rest: &'static str,
}

type Index = HashMap<&'static str, Vec<Rule>>;

static BY_PROGRAM: LazyLock<Index> = LazyLock::new(|| index(GROUPS.iter().copied()));
static BY_GOAL: LazyLock<Index> = LazyLock::new(|| index(GOALS.iter().copied()));
static BY_FLAG: LazyLock<Index> =
    LazyLock::new(|| index(FLAGS.iter().map(|&(effect, patterns)| ("", None, effect, patterns))));

fn index(groups: impl Iterator<Item = Group>) -> Index {
    let mut index = Index::default();
    for (stack, purpose, effect, patterns) in groups {
        for pattern in patterns.split(',').map(str::trim) {
            let (programs, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
            for program in programs.split('|') {
                index.entry(program).or_default().push(Rule { stack, purpose, effect, rest });
            }
        }
    }
    index
}

pub(in crate::commands) fn is_known(program: &str) -> bool {
    BY_PROGRAM.contains_key(program) || BY_GOAL.contains_key(program)
}

fn is_inert(program: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| INERT.split_whitespace().collect());
    NAMES.contains(program)
}

impl Rule {
    /// The words that it matched, and how closely.
    fn fit(&self, arguments: &[&str], is_loose: bool) -> Option<(Vec<&'static str>, usize)> {
        let mut operands = arguments.iter().filter(|it| !it.starts_with(['-', '+']));
        let mut matched = Vec::new();
        let flags = || arguments.iter().filter(|it| it.starts_with('-'));
        if self.rest.starts_with('-') {
            flags().next()?;
        }
        for part in self.rest.split_terminator(' ').filter(|part| !part.is_empty()) {
            let mut choices = part.split('|');
            matched.push(if part.starts_with('-') {
                choices.find(|flag| flags().any(|it| is_flag(flag, it, is_loose)))?
            } else {
                let operand = operands.next()?;
                choices.find(|word| is_word(word, operand))?
            });
        }
        let closeness = matched.iter().map(|word| if word.ends_with('*') { 1 } else { 2 }).sum();
        Some((matched, closeness))
    }

    fn verdict(&self, program: &str, matched: &[&str]) -> Verdict {
        let cause = [&[program], matched].concat().join(" ").replace('*', "…");
        let mut verdict = Verdict::new(self.effect, &cause);
        verdict.covers.extend(
            (self.purpose.is_some() || self.effect == Effect::Check)
                .then_some((self.stack, self.purpose)),
        );
        verdict
    }
}

fn is_word(pattern: &str, word: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == word, |start| word.starts_with(start))
}

/// Loosely, `-i` is also in `-ni` and `-i.bak`.
fn is_flag(pattern: &str, argument: &str, is_loose: bool) -> bool {
    if pattern.len() > 2 && !argument.starts_with(pattern.trim_end_matches('*')) {
        return false;
    }
    if pattern.ends_with('*') && argument.ends_with("-dry-run") {
        return false;
    }
    let (name, value) = argument.split_once('=').unwrap_or((argument, ""));
    let cluster = name.strip_prefix('-').and_then(|it| it.split('.').next()).unwrap_or("-");
    let is_in_cluster = pattern.len() == 2
        && cluster.len() <= 3
        && !cluster.starts_with('-')
        && cluster.contains(&pattern[1..]);
    pattern == argument
        || (is_word(pattern, name) && !["false", "none", "0"].contains(&value))
        || (is_loose && is_in_cluster)
}

fn closest(index: &Index, program: &str, arguments: &[&str]) -> Option<Verdict> {
    let fitting =
        index.get(program)?.iter().filter_map(|rule| Some((rule, rule.fit(arguments, false)?)));
    let (rule, (matched, _)) = fitting
        .max_by_key(|(rule, (_, closeness))| (*closeness, rule.effect, rule.purpose.is_some()))?;
    Some(rule.verdict(program, &matched))
}

/// What the flags say, whatever the program does without them.
pub(super) fn by_flags(program: &str, arguments: &[&str]) -> Verdict {
    let names = [program, "*"]
        .into_iter()
        .take(if is_inert(program) || ["grep", "rg"].contains(&program) { 1 } else { 2 });
    let mut verdict = Verdict::default();
    for rule in names.filter_map(|name| BY_FLAG.get(name)).flatten() {
        if let Some((matched, _)) = rule.fit(arguments, true) {
            verdict.add(rule.verdict(program, &matched));
        }
    }
    verdict
}

impl Judge<'_> {
    /// `None` if the rules do not know the program with these subcommands.
    pub(super) fn tool(&self, folder: &str, program: &str, arguments: &[&str]) -> Option<Verdict> {
        let program = match program {
            "gradlew" => "gradle",
            "mvnw" => "mvn",
            "eslint_d" => "eslint",
            "dotnet-format" => {
                return self.tool(folder, "dotnet", &[&["format"], arguments].concat());
            }
            other => other,
        };
        let only_asks = matches!(arguments, ["--version" | "--help" | "-V" | "version"])
            && is_known(program)
            && !["npm", "pnpm", "yarn"].contains(&program);
        let mut verdict = if is_inert(program) || only_asks {
            Verdict::default()
        } else if BY_GOAL.contains_key(program) {
            goals(program, arguments)
        } else {
            closest(&BY_PROGRAM, program, arguments)?
        };
        verdict.add(by_flags(program, arguments));
        if verdict.effect == Effect::Check && !verdict.covers.is_empty() {
            verdict.add(settings::judge(self.repository, folder, program, arguments));
        }
        Some(verdict)
    }
}

fn goals(program: &str, arguments: &[&str]) -> Verdict {
    #[rustfmt::skip]
    const VALUED: &[&str] = &[
        "-pl", "-f", "-P", "-p", "-x", "-T", "-s", "-n", "--tests", "--projects", "--file",
    ];
    let mut verdict = Verdict::default();
    let mut words = arguments.iter();
    let mut has_goal = false;
    while let Some(&word) = words.next() {
        if VALUED.contains(&word) {
            words.next();
        } else if !(word.starts_with('-') || (has_goal && word.contains(['/', '=']))) {
            // Gradle's `:app:test`.
            let goal =
                if program == "gradle" { word.rsplit(':').next().unwrap_or(word) } else { word };
            let known = closest(&BY_GOAL, program, &[goal]);
            verdict.add(known.unwrap_or_else(|| Verdict::unknown(&format!("{program} {goal}"))));
            has_goal = true;
        }
    }
    if has_goal { verdict } else { Verdict::unknown(&format!("{program}'s default task")) }
}
