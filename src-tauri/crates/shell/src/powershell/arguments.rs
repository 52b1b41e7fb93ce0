//! From a command's tokens to the words that its program gets.

use remit_model::is_one_of;

use super::parse::FILE_CMDLETS;
use super::syntax::{Part, Token};
use super::values::Value;
use super::verb_and_noun;
use crate::{UNKNOWN, Word};

/// Keeps the check that is made at every argument short.
const LONGEST_PROGRAM: usize = 512;

/// A token with its variables filled in.
pub(super) struct Argument {
    pub word: Word,
    /// It is quoted, or comes from a variable that holds a string.
    pub is_string: bool,
}

impl Argument {
    pub(super) fn new(text: String, is_string: bool) -> Self {
        // An array becomes several arguments.
        let splits = !is_string && text.starts_with(UNKNOWN);
        Self { word: Word { splits, ..Word::new(text) }, is_string }
    }

    pub(super) fn is(&self, keywords: &str) -> bool {
        !self.is_string && is_one_of(keywords, &self.word.text.to_lowercase())
    }
}

/// Adds what a token with this value gives to the `arguments` before it. A program gets a word for
/// each item of a list. A cmdlet or a script gets one word, with commas between the items.
pub(super) fn push(
    arguments: &mut Vec<Argument>,
    token: &Token,
    value: Value,
    follows_comma: bool,
) {
    let first = arguments.first().map(|it| &it.word).filter(|it| it.text.len() <= LONGEST_PROGRAM);
    let name = first.and_then(Word::program).unwrap_or_default();
    let is_script = first.is_some_and(|it| it.text.to_lowercase().ends_with(".ps1"));
    let is_cmdlet = verb_and_noun(&name).is_some();
    let joins = is_script || (is_cmdlet && !is_one_of(FILE_CMDLETS, &name));
    let is_splat = matches!(token.parts[..], [Part::Splat(_)]);
    let one = |value: &Value| match value {
        Value::List(items) if joins => {
            Argument::new(Vec::from_iter(items.iter().map(Value::text)).join(","), true)
        }
        Value::Text(text) => Argument::new(text.clone(), true),
        other => Argument::new(other.text(), joins),
    };
    match value {
        Value::Table(entries) if is_splat => {
            for (key, value) in &entries {
                if (joins || is_cmdlet) && !matches!(value, Value::Bool(_)) {
                    arguments.extend([Argument::new(format!("-{key}"), false), one(value)]);
                } else {
                    arguments.push(Argument::new(format!("-{key}:{}", value.text()), false));
                }
            }
        }
        Value::List(items) if !arguments.is_empty() && (is_splat || !joins) => {
            arguments.extend(items.iter().filter(|item| **item != Value::Null).map(one));
        }
        _ if is_splat => arguments.push(Argument::new(UNKNOWN.to_string(), false)),
        Value::Null if !joins && !arguments.is_empty() => {}
        _ if follows_comma && joins => {
            let item = one(&value).word.text;
            arguments.last_mut().into_iter().for_each(|it| it.word.text += &format!(",{item}"));
        }
        Value::Text(text) => {
            let is_string = token.is_quoted || (token.is_computed() && !text.starts_with(UNKNOWN));
            arguments.push(Argument::new(text, is_string));
        }
        _ => arguments.push(one(&value)),
    }
}

pub(super) fn words(arguments: &[Argument]) -> Vec<Word> {
    arguments.iter().map(|argument| argument.word.clone()).collect()
}

/// The `Stop` in `Copy-Item a b -ErrorAction Stop` would pass for the destination.
pub(super) fn without_common_parameters(arguments: Vec<Argument>) -> Vec<Argument> {
    let (mut kept, mut rest) = (Vec::new(), arguments.into_iter());
    while let Some(argument) = rest.next() {
        if !kept.is_empty() && argument.is("-erroraction|-ea|-warningaction|-wa") {
            rest.next();
        } else {
            kept.push(argument);
        }
    }
    kept
}

/// The words of what `Start-Process` starts. It joins its arguments into one line, which the program
/// splits again: `-ArgumentList 'group list' -FilePath az` is `az group list`.
pub(super) fn started_words(parameters: &[Argument]) -> Vec<Word> {
    let own_flags = "-filepath|-argumentlist|-args|-wait|-nonewwindow|-passthru";
    let file_path = parameters.iter().position(|it| it.is("-filepath"));
    let (before, from_program) = parameters.split_at(file_path.unwrap_or(0));
    let mut given = from_program.iter().chain(before).filter(|it| !it.is(own_flags));
    let program = given.next().map(|it| it.word.clone());
    // Double quotes hold a word together, as in `Start-Process bash '-c "az group list"'`.
    let pieces = given.flat_map(|argument| {
        let mut is_in_quotes = false;
        argument.word.text.split(move |c: char| {
            is_in_quotes ^= c == '"';
            !is_in_quotes && (c.is_whitespace() || c == ',')
        })
    });
    let arguments = (pieces.filter(|piece| !piece.is_empty()))
        .map(|piece| Argument::new(piece.trim_matches('"').to_owned(), false).word);
    program.into_iter().chain(arguments).collect()
}
