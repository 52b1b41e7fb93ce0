//! A program's lines in `programs.txt`, and one call read by them. No I/O.

use remit_model::{is_one_of, table};
use remit_shell::{Arguments, ListedSyntax, Word};

const PROGRAMS: &str = include_str!("programs.txt");
/// The lines whose flags take a value.
const WITH_VALUES: &str = "valued|host|environment|folder|saved|text|files|verb";

pub(super) struct Program {
    pub name: String,
    /// Each line's first word, and the rest.
    lines: Vec<(&'static str, &'static str)>,
}

impl Program {
    /// The program that a command starts with, and its arguments in the form that the table has.
    pub(super) fn called_by(command: &[Word]) -> Option<(Self, Vec<String>)> {
        let (mut name, mut arguments) = (command.first()?.program()?, &command[1..]);
        if name == "dotnet" && arguments.first()?.text == "ef" {
            (name, arguments) = ("dotnet-ef".to_owned(), &arguments[1..]);
        }
        let own = table::lines(PROGRAMS).filter(|(programs, _)| is_one_of(programs, &name));
        let lines = Vec::from_iter(own.map(|(_, line)| line.split_once(' ').unwrap_or((line, ""))));
        let program = Self { name, lines };
        let texts = arguments.iter().map(|word| word.text.as_str());
        // What follows `--` is for the app, which may take its environment from there.
        let texts = texts.filter(|text| *text != "--" && !program.lists("ignored", text));
        let is_long = program.lists("style", "long");
        let words = texts.map(|it| if is_long { long_flag(it) } else { it.to_owned() }).collect();
        (!program.lines.is_empty()).then_some((program, words))
    }

    pub(super) fn lines(&self, keys: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.lines.iter().copied().filter(move |(key, _)| is_one_of(keys, key))
    }

    pub(super) fn get(&self, key: &str) -> Option<&'static str> {
        self.lines(key).next().map(|(_, rest)| rest)
    }

    pub(super) fn lists(&self, key: &str, word: &str) -> bool {
        self.lines(key).any(|(_, words)| is_one_of(words, word))
    }
}

/// `--URL=a` and `/Url:a` give `-url=a`.
fn long_flag(text: &str) -> String {
    let (name, value) = text.split_at(text.find([':', '=']).unwrap_or(text.len()));
    let bare = name.trim_start_matches(['-', '/']).to_lowercase();
    let is_flag = name.starts_with('-') || (name.starts_with('/') && value.starts_with(':'));
    match value.get(1..) {
        _ if !is_flag || bare.contains(' ') => text.to_owned(),
        Some(value) => format!("-{bare}={value}"),
        None => format!("-{bare}"),
    }
}

pub(super) struct Invocation<'a> {
    pub program: &'a Program,
    pub arguments: Arguments<'a>,
    pub input: Option<&'a Word>,
}

impl<'a> Invocation<'a> {
    pub(super) fn new(program: &'a Program, words: &'a [String], input: Option<&'a Word>) -> Self {
        let named = program.lines(WITH_VALUES).flat_map(|(_, rest)| rest.split([' ', ':', '|']));
        let syntax = ListedSyntax {
            valued_flags: &Vec::from_iter(named.filter(|word| word.starts_with('-'))).join("|"),
            long_with_one_dash: program.lists("style", "long"),
            stops_at_operand: program.lists("language", "redis"),
        };
        // A password may be left out, and the next flag is then not its value.
        let mut texts: Vec<&str> = Vec::new();
        for word in words {
            let is_flag = word.starts_with('-') && word.contains(char::is_alphabetic);
            let is_flag =
                is_flag && !word.split('=').next().unwrap_or(word).contains(char::is_whitespace);
            let wants_value =
                |last: &&str| !last.contains('=') && is_one_of(syntax.valued_flags, last);
            texts.extend((is_flag && texts.last().is_some_and(wants_value)).then_some(""));
            texts.push(word);
        }
        let mut arguments = Arguments::parse_listed(&texts, &syntax);
        arguments.operands = arguments.command();
        Self { program, arguments, input }
    }

    pub(super) fn wants_help(&self) -> bool {
        let Arguments { flags, operands, .. } = &self.arguments;
        flags.iter().any(|flag| match flag.name.as_str() {
            "--help" | "-help" | "-?" => true,
            "-h" => flag.values.iter().all(|value| value.is_empty()),
            "--version" | "-version" | "-V" => flags.len() == 1 && operands.is_empty(),
            _ => false,
        })
    }

    /// The values of the flags on the lines with this key.
    pub(super) fn values(&self, key: &str) -> Vec<&'a str> {
        self.program.lines(key).flat_map(|(_, flags)| self.arguments.values(flags)).collect()
    }

    pub(super) fn is_switched_on(&self, flags: &str) -> bool {
        self.arguments.has(flags) && !self.arguments.values(flags).contains(&"false")
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.program.lines(key).any(|(_, flags)| self.is_switched_on(flags))
    }
}
