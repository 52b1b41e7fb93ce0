//! Cloud calls behind programs that the shell reader does not take off, such as `docker run`,
//! `ssh` or a script's `retry`. Their variables and logins may differ, so their default is unknown.

use std::collections::HashSet;

use remit_model::Result;
use remit_shell::{Call, UNKNOWN, Word};

use super::{Reading, has_one_of, is_one_of, powershell, protected, switches};
use crate::Tool;
use crate::tools::TOOLS;

/// They never run their arguments.
const MENTIONERS: &str = "echo|printf|grep|egrep|fgrep|rg|ag|git|man|which|type|whereis|command|cat|ls|mkdir|touch|cp|mv|rm|diff|test|[|sed|awk|jq|find|remit|write-*|select-string|sls|get-*";
/// What follows one of these is a list of packages or tests.
const TAKE_NAMES: &str = "install|add|uninstall|remove|upgrade|test|pytest|jest|vitest";
/// Any program may run the text that follows one of these.
const COMMAND_FLAGS: &str = "--command|--cmd|--exec|--run";
/// How code in another language starts a program.
const STARTERS: [&str; 5] = ["subprocess", "system(", "popen(", "child_process", "execSync("];
/// Each is parsed on its own.
const MOST_TEXTS: usize = 100;

pub(super) fn cli_called(program: &str) -> Option<&'static Tool> {
    TOOLS.iter().copied().find(|cli| cli.name == program || cli.also_called.contains(&program))
}

/// How often a CLI's name stands in the text as a word of its own.
pub(super) fn mentions(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let short =
        words.map(|word| word.trim_end_matches('.')).filter(|word| (2..=32).contains(&word.len()));
    short.filter_map(|word| cli_called(&Word::new(word.trim_start_matches('-')).program()?)).count()
}

pub(super) fn with_launched(
    calls: Vec<Call>,
    read: &dyn Fn(&Tool, &Call) -> Reading,
) -> Result<Vec<Call>> {
    let mut all = Vec::new();
    let mut pending: Vec<(Call, u8)> = calls.into_iter().rev().map(|call| (call, 0)).collect();
    let mut texts_left = MOST_TEXTS;
    while let Some((call, depth)) = pending.pop() {
        let inner = launched(&call, read, &mut texts_left)?;
        if depth > 8 && !inner.is_empty() {
            return Err(remit_model::Error::bad_input("The command is nested too deeply."));
        }
        pending.extend(inner.into_iter().rev().map(|call| (call, depth + 1)));
        all.push(call);
    }
    Ok(all)
}

/// Whether a program is computed, or is a script that the same command writes.
pub(super) fn runs_unread_text(calls: &[Call]) -> bool {
    let mut written = HashSet::new();
    calls.iter().any(|call| {
        let program = call.program();
        let by_tee = call.arguments().iter().filter(|_| program.as_deref() == Some("tee"));
        written.extend(call.outputs.iter().chain(by_tee).filter_map(Word::program));
        let runs_files = program.as_ref().is_some_and(|it| is_one_of("*sh|source|.", it));
        let mut run = call.words.iter().take(if runs_files { usize::MAX } else { 1 });
        (program.is_none() && !call.words.is_empty())
            || run.any(|word| word.program().is_some_and(|name| written.contains(&name)))
    })
}

fn launched(
    call: &Call,
    read: &dyn Fn(&Tool, &Call) -> Reading,
    texts_left: &mut usize,
) -> Result<Vec<Call>> {
    let program = call.program().unwrap_or_default();
    let has = |these| has_one_of(call.arguments(), these);
    let is_git_running =
        program == "git" && (has("foreach|--exec|bisect") || (has("rebase") && has("-x")));
    let is_launcher = is_git_running || remit_shell::is_launcher(&program);
    if cli_called(&program).is_some() {
        return Ok(Vec::new());
    }
    let is_interpreter = protected::is_interpreter(&program);
    let mut found = if is_interpreter { in_code(call) } else { Vec::new() };
    if is_launcher || !is_one_of(MENTIONERS, &program) {
        found.extend(among_arguments(call, is_launcher, read));
        for text in command_texts(call, is_launcher).into_iter().filter(|_| !is_interpreter) {
            *texts_left = texts_left.checked_sub(1).ok_or_else(|| {
                remit_model::Error::bad_input(
                    "The command hands more than 100 scripts to other programs.",
                )
            })?;
            // The cautious reading suits any shell's syntax.
            let calls = powershell::calls(&text.replace("\\\n", " "), |text| mentions(text) > 0)?;
            found.extend(calls.iter().map(|inner| inner.inner(0)));
        }
    }
    Ok(found)
}

/// `brew install gh jq` is no call, but `./retry gh pr merge` is.
fn among_arguments(
    call: &Call,
    is_launcher: bool,
    read: &dyn Fn(&Tool, &Call) -> Reading,
) -> Vec<Call> {
    // A container image may have a tag.
    let named = |word: &Word| {
        cli_called(word.program()?.split([':', '@']).next()?)
            .filter(|_| !word.text.contains(' ') || word.text.contains('\\'))
    };
    let candidates =
        call.words.iter().enumerate().skip(1).filter_map(|(at, word)| Some((at, named(word)?)));
    let as_call = |(at, cli): (usize, &Tool)| {
        let mut inner = call.inner(at);
        inner.words[0] = Word::new(cli.name);
        let reading = read(cli, &inner);
        let is_listed =
            reading.switches || reading.steps.iter().any(|(action, _)| *action != "any-write");
        let is_listing = has_one_of(&call.words[..at], TAKE_NAMES);
        let is_computed = inner.arguments().iter().take(2).any(|it| it.text.starts_with(UNKNOWN));
        let may_be = is_like_a_command(inner.arguments()) || (is_launcher && is_computed);
        (is_listed || (may_be && !is_listing)).then_some(inner)
    };
    candidates.take(8).filter_map(as_call).collect()
}

/// A group and a verb, perhaps after flags, as opposed to paths or a list of tools.
fn is_like_a_command(arguments: &[Word]) -> bool {
    let is_name = |word: &Word| {
        word.text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && word.text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
            && cli_called(&word.text).is_none()
    };
    arguments.first().is_some_and(|first| is_name(first) || first.text.starts_with('-'))
        && arguments.windows(2).any(|pair| pair.iter().all(is_name))
}

/// Texts that a program may run, and that name something guarded.
fn command_texts(call: &Call, is_launcher: bool) -> Vec<&str> {
    let is_alias = call.program().is_some_and(|it| it == "alias");
    let runs_a_shell = has_one_of(call.arguments(), "sh|bash|zsh|*/sh|*/bash");
    let is_script = switches::script(call).is_some();
    let mut texts = Vec::new();
    for (before, word) in call.words.iter().zip(call.arguments()) {
        let starts_with_cli = word.text.split(' ').next().and_then(cli_called).is_some();
        match word.text.split_once('=') {
            Some((name, text)) if is_alias || is_one_of(COMMAND_FLAGS, name) => texts.push(text),
            _ if is_launcher
                || is_one_of(COMMAND_FLAGS, &before.text)
                || (runs_a_shell && is_one_of("-*c", &before.text))
                || (is_script && starts_with_cli) =>
            {
                texts.push(word.text.as_str())
            }
            _ => {}
        }
    }
    texts.extend(call.input.iter().filter(|_| is_launcher).map(|it| it.text.as_str()));
    texts.retain(|it| it.contains(' ') && (mentions(it) > 0 || protected::is_mentioned(it)));
    texts
}

/// Such as `subprocess.run(["az", "group", "delete"])` in code that is part of the command.
fn in_code(call: &Call) -> Vec<Call> {
    const MOST_WORDS: usize = 32;
    let code = call.arguments().iter().chain(&call.input).map(|word| word.text.as_str());
    let mut found = Vec::new();
    for code in code.filter(|code| STARTERS.iter().any(|it| code.contains(it))) {
        for (at, _) in code.match_indices(['"', '\'', '`']) {
            let rest = &code[at + 1..code.floor_char_boundary(at + 512)];
            let list = rest.split([']', ')', ';']).next().unwrap_or(rest);
            let pieces = list.split(|c: char| c.is_whitespace() || "\"'`,[".contains(c));
            let is_printed = ["print(", "log(", "exit("].iter().any(|it| code[..at].ends_with(it));
            if is_printed || pieces.clone().next().and_then(cli_called).is_none() {
                continue;
            }
            let words: Vec<Word> =
                pieces.filter(|it| !it.is_empty()).take(MOST_WORDS).map(Word::new).collect();
            if is_like_a_command(&words[1..]) {
                found.push(call.starting(words));
            }
        }
    }
    found
}
