//! Takes off wrappers such as `sudo`, `xargs` and `bash -c`, to reach what they start.

use remit_model::is_one_of;

use crate::launchers::LAUNCHERS;
use crate::word::joined;
use crate::{Arguments, Call, ListedSyntax, UNKNOWN, Word};

/// What a wrapper starts.
pub(super) enum Wrapped {
    Command(Vec<Word>),
    /// Text for a new shell, with its `$1`, `$2`, …
    Script(String, Vec<Word>),
    /// Text for this shell.
    Eval(String),
}

impl Wrapped {
    fn script(text: String) -> Self {
        Self::Script(text, Vec::new())
    }

    /// Where `text` is a file's contents, the call that runs that file: `bash < a.sh` is
    /// `bash a.sh`.
    fn file(program: &str, text: &Word, arguments: &[Word]) -> Option<Self> {
        let file = Word::new(text.file.as_deref().filter(|it| !is_one_of("-*|/dev/*", it))?);
        file.known()?;
        Some(Self::Command([&[Word::new(program), file], arguments].concat()))
    }
}

/// What `call` starts, if it is a wrapper. Its changes to variables and the folder go into `call`.
pub(super) fn open(program: &str, call: &mut Call, input: Option<&Word>) -> Vec<Wrapped> {
    let arguments = call.arguments();
    let wrapped = match program {
        "sh" | "bash" | "zsh" | "dash" | "ksh" | "ash" => open_shell(arguments, input),
        "eval" => match arguments {
            [text] => Some(sourced(text)),
            _ => Some(Wrapped::Eval(joined(arguments))),
        },
        "source" | "." => match arguments.first() {
            Some(file) if file.text == "/dev/stdin" => input.map(sourced),
            Some(file) if is_wholly_unknown(file) => Some(sourced(file)),
            _ => None,
        },
        "trap" => {
            let action = arguments.iter().find(|it| !it.text.starts_with('-')).cloned();
            // It runs later, with whatever has been set by then.
            call.state.forget_variables();
            action.map(|action| Wrapped::script(action.text))
        }
        "su" | "runuser" | "script" => {
            let flag = arguments.iter().position(|it| is_one_of("-c|-lc|-qc|--command", &it.text));
            let text = flag.and_then(|at| arguments.get(at + 1)).map(|it| it.text.clone());
            call.state.forget_variables();
            text.map(Wrapped::script)
        }
        "find" => return open_find(arguments),
        _ => open_listed(program, call),
    };
    wrapped.into_iter().collect()
}

fn sourced(text: &Word) -> Wrapped {
    Wrapped::file("source", text, &[]).unwrap_or_else(|| Wrapped::Eval(text.text.clone()))
}

fn is_wholly_unknown(word: &Word) -> bool {
    word.text == UNKNOWN.to_string()
}

/// The flags, and the words from the first operand on.
fn split_flags<'w>(words: &'w [Word], valued_flags: &str) -> (Arguments<'w>, &'w [Word]) {
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: true };
    let flags = Arguments::parse_listed(&texts, &syntax);
    let first_operand = words.len() - flags.command().len();
    (flags, &words[first_operand..])
}

/// A wrapper from the table of launchers.
fn open_listed(program: &str, call: &mut Call) -> Option<Wrapped> {
    let wrapper = LAUNCHERS.get(program)?;
    let own_operands = wrapper.own_operands?;
    let arguments = call.words.get(1..)?;
    let (flags, operands) = split_flags(arguments, &wrapper.valued_flags);
    let mut command = operands.get(own_operands..)?.to_vec();
    let value_of = |names| flags.values(names).first().copied();
    match program {
        "command" if flags.has("-v|-V") => return None,
        "env" | "cross-env" | "sudo" | "doas" => {
            let is_env = program.ends_with("env");
            if !is_env || flags.has("-|-i|--ignore-environment") {
                call.state.forget_variables();
            }
            if let Some(folder) = value_of(if is_env { "-C|--chdir" } else { "-D|--chdir" }) {
                // The word itself knows whether it is a pattern.
                let word = arguments.iter().find(|word| word.text == folder);
                call.state.change_directory(word.unwrap_or(&Word::new(folder)));
            }
            if is_env {
                for name in flags.values("-u|--unset") {
                    call.state.set(name, Vec::new(), false);
                }
                if let Some(text) = value_of("-S|--split-string") {
                    return Some(Wrapped::script(format!("{text} {}", joined(&command))));
                }
            }
            let assignments: Vec<_> = command.iter().map_while(Word::assignment).collect();
            command.drain(..assignments.len());
            for (name, value) in assignments {
                call.state.set(&name, vec![value.clone()], true);
                call.assignments.push((name, value));
            }
        }
        "flock" if command.first().is_some_and(|it| is_one_of("-c|--command", &it.text)) => {
            return Some(Wrapped::script(joined(&command[1..])));
        }
        "watch" if !flags.has("-x|--exec") && !command.is_empty() => {
            return Some(Wrapped::script(joined(&command)));
        }
        "xargs" | "gxargs" if !command.is_empty() => {
            const REPLACING: &str = "-I|-J|-i|--replace";
            if flags.has(REPLACING) {
                let placeholder = value_of(REPLACING).filter(|it| !it.is_empty());
                make_unknown(&mut command, placeholder.unwrap_or("{}"));
            } else {
                command.push(Word::several());
            }
        }
        "parallel" => {
            let inputs = command.iter().position(|it| it.text.starts_with(":::"));
            command.truncate(inputs.unwrap_or(command.len()));
            let placeholder = value_of("-I").unwrap_or("{}");
            if !command.iter().any(|it| it.text.contains(placeholder)) {
                command.push(Word::unknown());
            }
            make_unknown(&mut command, placeholder);
            return Some(Wrapped::script(joined(&command)));
        }
        _ => {}
    }
    (!command.is_empty()).then_some(Wrapped::Command(command))
}

fn make_unknown(words: &mut [Word], placeholder: &str) {
    for word in words {
        word.text = word.text.replace(placeholder, &UNKNOWN.to_string());
    }
}

/// A shell that is given a file stays an ordinary call.
fn open_shell(arguments: &[Word], input: Option<&Word>) -> Option<Wrapped> {
    let (flags, operands) = split_flags(arguments, "-o|-O|--rcfile|--init-file");
    let run = |text: &Word, arguments: &[Word]| {
        Wrapped::file("bash", text, arguments)
            .unwrap_or_else(|| Wrapped::Script(text.text.clone(), arguments.to_vec()))
    };
    match operands {
        _ if flags.has("-n|--version|--help") => None,
        // The first word after the text is `$0`.
        [text, rest @ ..] if flags.has("-c") => Some(run(text, rest.get(1..).unwrap_or_default())),
        [file, rest @ ..] if is_wholly_unknown(file) => Some(run(file, rest)),
        [file, ..] if !flags.has("-s") && file.text != "/dev/stdin" => None,
        _ => input.map(|text| run(text, operands)),
    }
}

fn open_find(arguments: &[Word]) -> Vec<Wrapped> {
    let actions = arguments.split(|it| is_one_of("-exec|-execdir|-ok|-okdir", &it.text)).skip(1);
    let command = |words: &[Word]| {
        let mut words: Vec<_> =
            words.iter().take_while(|it| !is_one_of(";|+", &it.text)).cloned().collect();
        make_unknown(&mut words, "{}");
        Wrapped::Command(words)
    };
    actions.map(command).collect()
}
