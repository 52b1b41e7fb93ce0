//! Programs whose job is to start another.

use crate::word::joined;
use crate::{Call, UNKNOWN, Word};

pub(super) enum Inner {
    Command(Vec<Word>),
    /// Text for a new shell, with its `$1`, `$2`, …
    Script(String, Vec<Word>),
    /// Text for this shell.
    Eval(String),
}

/// Names, the options that take a value, and how many operands stand before the command.
const WRAPPERS: &[(&str, &str, usize)] = &[
    ("builtin command nohup noglob nocorrect setsid winpty unbuffer chronic busybox", "", 0),
    ("env cross-env", "-u --unset -C --chdir -S --split-string -P -a --argv0", 0),
    (
        "sudo doas",
        "-u --user -g --group -h --host -p --prompt -C --close-from -D --chdir -R --chroot \
         -r --role -t --type -T --command-timeout -U --other-user",
        0,
    ),
    ("timeout gtimeout", "-k --kill-after -s --signal", 1),
    ("time gtime", "-f --format -o --output", 0),
    ("exec", "-a", 0),
    ("nice", "-n --adjustment", 0),
    ("ionice", "-c --class -n --classdata", 0),
    ("stdbuf", "-i --input -o --output -e --error", 0),
    ("caffeinate", "-t -w", 0),
    ("taskset chrt", "", 1),
    ("flock", "-w --timeout -E --conflict-exit-code", 1),
    ("watch", "-n --interval -q --equexit", 0),
    (
        "xargs gxargs",
        "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S -s --max-chars",
        0,
    ),
    ("parallel", "-a --arg-file -j --jobs -P -n -N -I --colsep --delay --timeout --retries", 0),
];

fn listed(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|item| item == name)
}

/// What `call` starts, if it is a wrapper. Its changes to variables and the folder go into `call`.
pub(super) fn open(program: &str, call: &mut Call, input: Option<&Word>) -> Vec<Inner> {
    let arguments = call.arguments();
    let inner = match program {
        "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" => shell(arguments, input),
        "eval" => Some(Inner::Eval(joined(arguments))),
        "source" | "." if arguments.first().is_some_and(|it| it.text == "/dev/stdin") => {
            input.map(|text| Inner::Eval(text.text.clone()))
        }
        "source" | "." if arguments.first().is_some_and(|it| it.text == UNKNOWN.to_string()) => {
            Some(Inner::Eval(UNKNOWN.to_string()))
        }
        "trap" => {
            let action = arguments.iter().find(|it| !it.text.starts_with('-')).cloned();
            // It runs later, with whatever has been set by then.
            call.state.forget_variables();
            action.map(|action| Inner::Script(action.text, Vec::new()))
        }
        "su" | "runuser" | "script" => {
            let at = arguments.iter().position(|it| listed("-c -lc -qc --command", &it.text));
            let text = at.and_then(|at| arguments.get(at + 1)).map(|it| it.text.clone());
            call.state.forget_variables();
            text.map(|text| Inner::Script(text, Vec::new()))
        }
        "find" => return find(arguments),
        _ => WRAPPERS
            .iter()
            .find(|(names, ..)| listed(names, program))
            .and_then(|(_, valued, operands)| wrapper(program, valued, *operands, call)),
    };
    inner.into_iter().collect()
}

/// The options before the first operand, each with its value if it takes one.
fn options<'w>(mut words: &'w [Word], valued: &str) -> (Vec<(String, Word)>, &'w [Word]) {
    let mut found = Vec::new();
    while let [word, rest @ ..] = words
        && word.text.starts_with('-')
    {
        words = rest;
        let mut take = |name: String, attached: &str| {
            let mut value = Word::new(attached);
            if let ([next, rest @ ..], true) = (words, attached.is_empty() && listed(valued, &name))
            {
                (value, words) = (next.clone(), rest);
            }
            found.push((name, value));
        };
        if word.text == "--" {
            break;
        } else if word.text.starts_with("--") || word.text == "-" {
            match word.text.split_once('=') {
                Some((name, value)) => found.push((name.to_owned(), Word::new(value))),
                None => take(word.text.clone(), ""),
            }
        } else {
            for (at, letter) in word.text.char_indices().skip(1) {
                let name = format!("-{letter}");
                if listed(valued, &name) {
                    take(name, &word.text[at + letter.len_utf8()..]);
                    break;
                }
                take(name, "");
            }
        }
    }
    (found, words)
}

fn wrapper(program: &str, valued: &str, operands: usize, call: &mut Call) -> Option<Inner> {
    let (options, rest) = options(call.arguments(), valued);
    let mut words = rest.get(operands..)?.to_vec();
    let option = |names| options.iter().find(|(name, _)| listed(names, name)).map(|it| &it.1);
    match program {
        "command" if option("-v -V").is_some() => return None,
        "env" | "cross-env" | "sudo" | "doas" => {
            let root = matches!(program, "sudo" | "doas");
            if root || option("- -i --ignore-environment").is_some() {
                call.state.forget_variables();
            }
            for (_, name) in options.iter().filter(|it| !root && listed("-u --unset", &it.0)) {
                call.state.set(&name.text, Vec::new(), false);
            }
            if let Some(to) = option(if root { "-D --chdir" } else { "-C --chdir" }) {
                call.state.change_directory(to);
            }
            if let Some(text) = option("-S --split-string").filter(|_| !root) {
                return Some(Inner::Script(
                    format!("{} {}", text.text, joined(&words)),
                    Vec::new(),
                ));
            }
            let assignments: Vec<_> = words.iter().map_while(Word::assignment).collect();
            words.drain(..assignments.len());
            for (name, value) in assignments {
                call.state.set(&name, vec![value.clone()], true);
                call.assignments.push((name, value));
            }
        }
        "flock" if words.first().is_some_and(|it| listed("-c --command", &it.text)) => {
            return Some(Inner::Script(joined(&words[1..]), Vec::new()));
        }
        "watch" if option("-x --exec").is_none() && !words.is_empty() => {
            return Some(Inner::Script(joined(&words), Vec::new()));
        }
        "xargs" | "gxargs" if !words.is_empty() => match option("-I -J -i --replace") {
            Some(mark) if mark.text.is_empty() => fill(&mut words, "{}"),
            Some(mark) => fill(&mut words, &mark.text),
            None => words.push(Word::several()),
        },
        "parallel" => {
            let end = words.iter().position(|it| it.text.starts_with(":::"));
            words.truncate(end.unwrap_or(words.len()));
            let mark = option("-I").map_or("{}", |mark| &mark.text);
            if !words.iter().any(|it| it.text.contains(mark)) {
                words.push(Word::unknown());
            }
            fill(&mut words, mark);
            return Some(Inner::Script(joined(&words), Vec::new()));
        }
        _ => {}
    }
    (!words.is_empty()).then_some(Inner::Command(words))
}

fn fill(words: &mut [Word], mark: &str) {
    for word in words {
        word.text = word.text.replace(mark, &UNKNOWN.to_string());
    }
}

/// A shell that is given a file stays an ordinary call.
fn shell(arguments: &[Word], input: Option<&Word>) -> Option<Inner> {
    let (options, rest) = options(arguments, "-o -O --rcfile --init-file");
    let has = |names| options.iter().any(|(name, _)| listed(names, name));
    match rest {
        _ if has("-n --version --help") => None,
        [text, rest @ ..] if has("-c") => {
            Some(Inner::Script(text.text.clone(), rest.get(1..).unwrap_or_default().to_vec()))
        }
        [file, ..] if file.text == UNKNOWN.to_string() => {
            Some(Inner::Script(file.text.clone(), Vec::new()))
        }
        [file, ..] if !has("-s") && file.text != "/dev/stdin" => None,
        _ => input.map(|text| Inner::Script(text.text.clone(), rest.to_vec())),
    }
}

fn find(arguments: &[Word]) -> Vec<Inner> {
    let commands = arguments.split(|it| listed("-exec -execdir -ok -okdir", &it.text)).skip(1);
    let command = |words: &[Word]| {
        let mut words: Vec<_> =
            words.iter().take_while(|it| !listed("; +", &it.text)).cloned().collect();
        fill(&mut words, "{}");
        Inner::Command(words)
    };
    commands.map(command).collect()
}
