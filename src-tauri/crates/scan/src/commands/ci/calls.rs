//! The single commands in a step's script, as a developer would type each.

use remit_model::is_one_of;
use remit_shell::{Call, UNKNOWN, Word};
use remit_tasks::quoted;

use super::jobs::Script;
use super::table;
use crate::commands::effect::{ROOT, is_known, is_secret_name, resolve};
use crate::commands::prose::may_be_a_command;
use crate::paths::name_of;

const LONGEST_SCRIPT: usize = 16 * 1024;
/// Known programs that never check anything.
const PLUMBING: &str = "cd|git|gh|grep|jq|rm|cp|mv|chmod|tar|tee|touch|apt|apt-get|brew";

pub(crate) struct CiCall {
    /// Each is as the program gets it, and may hold [`UNKNOWN`].
    pub words: Vec<Word>,
    /// `NAME=value` before them, as shell text.
    pub assignments: String,
    /// `None` if only running the pipeline would tell.
    pub folder: Option<String>,
    pub path: String,
    pub line: Option<usize>,
    pub has_credentials: bool,
    pub is_for_pull_requests: bool,
    pub has_services: bool,
    pub has_environment: bool,
    /// See [`Script::is_isolated`].
    pub is_isolated: bool,
    /// The pipeline's number, and the job's within it.
    pub job: (usize, usize),
}

pub(super) fn of(script: &Script, pipeline: usize, is_for_pull_requests: bool) -> Vec<CiCall> {
    let text = with_slashes(&script.text);
    let is_wanted = |start: &str| {
        let mut words = start
            .split_whitespace()
            .skip_while(|it| it.contains('=') || is_one_of("then|do|else|time|env", it));
        words.next().is_some_and(|it| {
            !is_one_of(PLUMBING, it)
                && (may_be_a_command(&it.replace(ROOT, ".")) || is_known(name_of(it)))
        })
    };
    if text.len() > LONGEST_SCRIPT || !text.split(['\n', '&', ';', '(']).any(is_wanted) {
        return Vec::new();
    }
    let calls =
        remit_shell::calls(&text).or_else(|_| remit_shell::powershell::calls(&text, &|_| false));
    let folder = resolve(Some(""), &script.folder).filter(|it| !it.contains('$'));
    let read = |call: &Call| {
        let is_fed = call.input.is_some()
            || call.wrappers.iter().any(|it| is_one_of("sudo|xargs|find|parallel", it));
        let first = call.words.first()?.text.replace(ROOT, ".");
        let program = call.program().filter(|it| {
            !is_fed && !is_one_of(PLUMBING, it) && (may_be_a_command(&first) || is_known(it))
        })?;
        let folder = match call.directory() {
            Some(to) => resolve(folder.as_deref(), &to.text),
            None => folder.clone(),
        };
        // From the command's own folder, the top is some way up.
        let top = folder
            .as_deref()
            .filter(|it| !it.is_empty())
            .map(|it| vec![".."; it.split('/').count()].join("/"));
        let words =
            call.words.iter().flat_map(|word| match table::changed_word(&program, &word.text) {
                Some(instead) => instead.split_whitespace().map(Word::new).collect(),
                _ => vec![Word {
                    text: word.text.replace(ROOT, top.as_deref().unwrap_or(".")),
                    ..word.clone()
                }],
            });
        let mut words = without_flags_for_ci(words);
        // CI does not mind that `dart format` rewrites what it finds fault with.
        let at = words.iter().position(|it| it.text == "--set-exit-if-changed");
        if let Some(at) =
            at.filter(|_| !words.iter().any(|it| is_one_of("-o*|--output*", &it.text)))
        {
            words.insert(at, Word::new("--output=none"));
        }
        // A developer's own PATH has the installed tools, but not a test's stand-ins for them.
        let finds_tools = |(name, value): &&(String, Word)| {
            name == "PATH"
                && is_one_of("*venv/bin:*|*node_modules/.bin:*|*vendor/bin:*", &value.text)
        };
        let assignments = call.assignments.iter().filter(|it| !finds_tools(it));
        let (secrets, others): (Vec<_>, Vec<_>) =
            assignments.partition(|(name, _)| is_secret_name(name));
        if others.iter().any(|(_, value)| value.text.contains(UNKNOWN) || value.text.contains(ROOT))
        {
            // So that the command counts as one that only a run would tell.
            words.push(Word::unknown());
        }
        let assignments =
            others.iter().map(|(name, value)| format!("{name}={} ", typed(value))).collect();
        let words_missing =
            |line: &str| call.words.iter().filter(|it| !line.contains(&it.text)).count();
        let own_line =
            text.trim_start().lines().enumerate().min_by_key(|(_, it)| words_missing(it));
        let line = script.line.zip(own_line).map(|(first, (index, _))| first + index);
        Some(CiCall {
            words,
            assignments,
            folder,
            path: script.path.clone(),
            line,
            has_credentials: script.has_credentials || !secrets.is_empty(),
            is_for_pull_requests,
            has_services: script.has_services,
            has_environment: script.has_environment,
            is_isolated: script.is_isolated,
            job: (pipeline, script.job),
        })
    };
    calls.unwrap_or_default().iter().filter_map(read).collect()
}

/// `jest --shard=1/4 --outputFile $REPORT --ci` is `jest --ci`.
fn without_flags_for_ci(words: impl Iterator<Item = Word>) -> Vec<Word> {
    let (mut kept, mut words) = (Vec::new(), words.peekable());
    // In `uv run pytest`, the flags are those of the last program named.
    let mut program = String::new();
    while let Some(word) = words.next() {
        if is_one_of("mvnw|gradlew|nx", name_of(&word.text)) || is_known(name_of(&word.text)) {
            program = name_of(&word.text).to_owned();
        }
        let has_value = word.text.contains(['=', ':']);
        let value = words.peek().filter(|it| !has_value && !it.text.starts_with('-'));
        if !table::drops_flag(&program, &word.text, is_resolved(value.unwrap_or(&word))) {
            kept.push(word);
        } else if value.is_some() {
            words.next();
        }
    }
    kept.pop_if(|last| last.text == "--");
    kept
}

/// False if only running the pipeline would tell its text.
pub(super) fn is_resolved(word: &Word) -> bool {
    word.known().is_some() && !word.text.contains(['$', '%'])
}

/// Windows' paths and PowerShell's continued lines, as Bash has them.
fn with_slashes(text: &str) -> String {
    let starts_a_name =
        |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || "._*".contains(c));
    let text = text.replace(" `\n", " \\\n");
    let mut parts = text.split('\\');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + if starts_a_name(part) { "/" } else { "\\" } + part)
}

/// As shell text, with no more quotes than it needs.
pub(super) fn typed(word: &Word) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-+=:,./@".contains(c) || (word.globs && c == '*');
    match word.text.as_str() {
        text if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        text => quoted(text),
    }
}
