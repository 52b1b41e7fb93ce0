//! From one PowerShell command's tokens to lines of plain shell.

use std::collections::HashMap;

use remit_model::is_one_of;

use super::Token;
use crate::UNKNOWN;

const FORGET_VARIABLES: &str = "source unknown\n";
/// Together these bound what following variables can add to a script.
const LONGEST_VALUE: usize = 512;
const LONGEST_FOLLOWED: usize = 32 * 1024;

pub(super) struct Script {
    pub names_a_tool: fn(&str) -> bool,
    pub text: String,
    /// Where each `{ }` that names a CLI starts. It may run later, or again.
    pub blocks: Vec<usize>,
    last_export: usize,
    last_move: usize,
    assignments: HashMap<String, usize>,
    known: HashMap<String, String>,
}

fn is(token: &Token, words: &str) -> bool {
    !token.is_quoted && is_one_of(words, &token.text.to_lowercase())
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// How often each variable may be given a value. Empty where that cannot be seen.
fn assignments(source: &str) -> HashMap<String, usize> {
    let (source, mut counts) = (source.to_lowercase(), HashMap::new());
    let hidden = ["param", "function ", "variable", "[ref]", ".ps1", "iex", "invoke-expression"];
    let source = source.replace("--param", "");
    if source.len() > LONGEST_FOLLOWED || hidden.iter().any(|word| source.contains(word)) {
        return counts;
    }
    for rest in source.split('$').skip(1) {
        let end = rest.find(|c: char| !c.is_alphanumeric() && !"_:{}".contains(c));
        let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
        let name = name.rsplit(':').next().unwrap_or(name).trim_matches(['{', '}']);
        if ["=", "+", "-=", "*=", ",", "in"].iter().any(|it| after.trim_start().starts_with(it)) {
            *counts.entry(name.to_owned()).or_default() += 1;
        }
    }
    counts
}

impl Script {
    pub(super) fn new(source: &str, names_a_tool: fn(&str) -> bool) -> Self {
        let (text, blocks, last_export, last_move, known) = Default::default();
        Self {
            names_a_tool,
            text,
            blocks,
            last_export,
            last_move,
            assignments: assignments(source),
            known,
        }
    }

    /// The text of a variable that is set once, outside any block.
    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.known.get(&name.to_lowercase()).map(String::as_str)
    }

    /// A block cannot rely on a variable or a folder that changes after it is written.
    pub(super) fn finish(mut self) -> String {
        self.blocks.sort_unstable();
        let (mut text, mut done) = (String::new(), 0);
        for start in self.blocks {
            text += &self.text[done..start];
            done = start;
            if start < self.last_export {
                text += FORGET_VARIABLES;
            }
            if start < self.last_move {
                text += &format!("cd {UNKNOWN}\n");
            }
        }
        text + &self.text[done..]
    }

    /// `is_certain` if it stands outside every block.
    pub(super) fn add(&mut self, mut tokens: &[Token], is_certain: bool) {
        let mut is_invoked = false;
        loop {
            match tokens {
                [] => return,
                [target, sign, value @ ..]
                    if is(sign, "=|+=|in") && target.text.contains(UNKNOWN) =>
                {
                    let is_plain = is_certain && sign.text == "=";
                    let text = match value {
                        [only] if is_plain && only.is_quoted => Some(&*only.text),
                        _ => None,
                    };
                    if self.assign(target, text) {
                        return;
                    }
                    tokens = value;
                }
                // A hash table's key.
                [_, sign, value @ ..] if is(sign, "=") && !is_certain => tokens = value,
                [first, rest @ ..] if is(first, "&|.|return") => {
                    (is_invoked, tokens) = (first.text != "return", rest)
                }
                _ => break,
            }
        }
        let program = tokens[0].text.to_lowercase();
        let tokens = without_common_parameters(tokens);
        if program.contains("setenvironmentvariable")
            || (program.ends_with(".ps1") && !(self.names_a_tool)(&program))
            || tokens.iter().any(|it| it.text.to_lowercase().starts_with("env:"))
        {
            self.text += FORGET_VARIABLES;
            self.last_export = self.text.len();
        }
        if is_one_of("cd|chdir|sl|set-location|push-location|pop-location|pushd|popd", &program) {
            let to = tokens[1..].last().filter(|_| is_certain).map(|it| it.text.replace('\\', "/"));
            self.text += &format!("cd {}\n", quoted(&to.unwrap_or_else(|| UNKNOWN.to_string())));
            self.last_move = self.text.len();
            return;
        }
        if is_one_of("set-alias|new-alias|sal|nal", &program)
            || (is_one_of("iex|invoke-expression", &program)
                && tokens.get(1).is_none_or(|it| it.text.contains(UNKNOWN)))
        {
            self.text += &format!("{UNKNOWN}\n");
        }
        if is(&tokens[0], "start-process|saps") {
            // It may run with other variables, or in another folder.
            self.text += "env -i ";
            return self.line(&started(&tokens[1..]));
        }
        // Without `&`, a string or a variable is a value and starts nothing.
        if !is_invoked && (tokens[0].is_quoted || program.contains(UNKNOWN)) {
            self.text += "value ";
        }
        self.line(&tokens);
    }

    /// Returns whether the value will be seen wherever the variable is used.
    fn assign(&mut self, target: &Token, text: Option<&str>) -> bool {
        let name = target.variable.as_deref().unwrap_or_default().to_lowercase();
        if let Some(name) = name.strip_prefix("env:") {
            let text = text.map_or_else(|| UNKNOWN.to_string(), str::to_owned);
            self.text +=
                &format!("export {}\n", quoted(&format!("{}={text}", name.to_uppercase())));
            self.last_export = self.text.len();
        } else if let Some(text) = text.filter(|it| it.len() <= LONGEST_VALUE)
            && target.text.chars().count() == 1
            && self.assignments.get(&name) == Some(&1)
        {
            self.known.insert(name, text.to_owned());
            return true;
        }
        false
    }

    fn line(&mut self, tokens: &[Token]) {
        for token in tokens.iter().filter(|token| !is(token, "--%")) {
            // An array becomes several arguments.
            self.text += &match token.text.strip_prefix(UNKNOWN) {
                _ if is(token, ">") => ">".to_owned(),
                Some(rest) if !token.is_quoted => format!("{UNKNOWN}{}", quoted(rest)),
                _ => quoted(&token.text),
            };
            self.text.push(' ');
        }
        self.text.push('\n');
    }
}

/// Their values would pass for operands.
fn without_common_parameters(tokens: &[Token]) -> Vec<Token> {
    let is_common = |at: usize| at > 0 && is(&tokens[at], "-erroraction|-ea|-warningaction|-wa");
    let kept = (0..tokens.len()).filter(|at| !is_common(*at) && !is_common(at.saturating_sub(1)));
    kept.map(|at| tokens[at].clone()).collect()
}

/// The command line that `Start-Process` puts together.
fn started(parameters: &[Token]) -> Vec<Token> {
    let own = "-filepath|-argumentlist|-args|-wait|-nonewwindow|-passthru";
    let named = parameters.iter().position(|it| is(it, "-filepath"));
    let (before, from) = parameters.split_at(named.unwrap_or(0));
    let mut given = from.iter().chain(before).filter(|it| !is(it, own));
    let mut words = Vec::from_iter(given.next().cloned());
    for token in given {
        let pieces = token.text.split(|c: char| c.is_whitespace() || c == ',');
        words.extend(
            pieces.filter(|it| !it.is_empty()).map(|it| Token::plain(it.trim_matches('"'))),
        );
    }
    words
}
