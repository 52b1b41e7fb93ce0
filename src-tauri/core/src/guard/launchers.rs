//! Cloud calls behind programs that the shell reader does not take off, such as `docker run`,
//! `ssh` or a script's `retry`. Their variables and logins may differ, so their default is unknown.

use std::collections::HashSet;

use super::{Reading, is_one_of, powershell};
use crate::Result;
use crate::posture::common::ANY_WRITE;
use crate::probes::{CLIS, Cli};
use crate::shell::{Call, Word};

/// Whatever follows a CLI's name is its command, and so is any text that they are given.
const LAUNCHERS: &str = "docker|podman|nerdctl|kubectl|oc|ssh|wsl|cmd|pwsh|powershell|fish|nu|tmux|screen|npx|bunx|pnpx|uv|uvx|poetry|pipenv|pipx|conda|micromamba|mise|asdf|direnv|devbox|nix|nix-shell|dotenv|dotenvx|op|doppler|aws-vault|granted|assume|saml2aws|chamber|dotnet|strace|hyperfine|entr|concurrently|at|alias|start|iex|invoke-expression|start-process|saps|invoke-command";
/// They never run their arguments.
const MENTIONERS: &str = "echo|printf|grep|egrep|fgrep|rg|ag|git|man|which|type|whereis|command|cat|ls|test|[|sed|awk|jq|find|remit|write-*|select-string|sls|get-*";

pub(super) fn cli_called(program: &str) -> Option<&'static Cli> {
    CLIS.iter()
        .copied()
        .find(|cli| cli.program.name == program || cli.guard.also_called.contains(&program))
}

/// How often a CLI's name stands in the text as a word of its own.
pub(super) fn mentions(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let short =
        words.map(|word| word.trim_end_matches('.')).filter(|word| (2..=16).contains(&word.len()));
    short.filter_map(|word| cli_called(&Word::new(word.trim_start_matches('-')).program()?)).count()
}

pub(super) fn with_launched(
    calls: Vec<Call>,
    read: &dyn Fn(&Cli, &Call) -> Reading,
) -> Result<Vec<Call>> {
    let mut all = Vec::new();
    let mut pending: Vec<(Call, u8)> = calls.into_iter().rev().map(|call| (call, 0)).collect();
    while let Some((call, depth)) = pending.pop() {
        let inner = launched(&call, read)?;
        if depth > 8 && !inner.is_empty() {
            return Err(crate::Error::bad_input("The command is nested too deeply."));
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

fn launched(call: &Call, read: &dyn Fn(&Cli, &Call) -> Reading) -> Result<Vec<Call>> {
    let program = call.program().unwrap_or_default();
    let is_git_running = program == "git"
        && call.arguments().iter().any(|word| is_one_of("foreach|--exec|bisect", &word.text));
    let is_launcher = is_git_running || is_one_of(LAUNCHERS, &program);
    if cli_called(&program).is_some() || (!is_launcher && is_one_of(MENTIONERS, &program)) {
        return Ok(Vec::new());
    }
    // A container image may have a tag.
    let named = |word: &Word| {
        cli_called(word.program()?.split(':').next()?)
            .filter(|_| !word.text.contains(' ') || word.text.contains('\\'))
    };
    let mut found = Vec::new();
    let candidates =
        call.words.iter().enumerate().skip(1).filter_map(|(at, word)| Some((at, named(word)?)));
    for (at, cli) in candidates.take(4) {
        let mut inner = call.inner(at);
        inner.words[0] = Word::new(cli.program.name);
        // `brew install gh jq` is no call, but `./retry gh pr merge` is.
        let is_command = read(cli, &inner).steps.iter().any(|(action, _)| *action != ANY_WRITE.id);
        let installs = call.words[..at]
            .iter()
            .any(|word| is_one_of("install|add|uninstall|remove", &word.text));
        if is_command || (is_launcher && !installs) {
            found.push(inner);
            break;
        }
    }
    if is_launcher && found.is_empty() {
        let texts =
            call.arguments().iter().chain(&call.input).filter(|word| word.text.contains(' '));
        for text in texts
            .filter(|word| mentions(&word.text) > 0 || super::protected::is_mentioned(&word.text))
        {
            // The cautious reading suits any shell's syntax.
            let script = text
                .text
                .split_once('=')
                .filter(|_| program == "alias")
                .map_or(&*text.text, |it| it.1);
            found.extend(
                powershell::calls(&script.replace("\\\n", " "))?.iter().map(|inner| inner.inner(0)),
            );
        }
    }
    Ok(found)
}
