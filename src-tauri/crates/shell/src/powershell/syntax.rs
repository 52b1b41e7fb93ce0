//! PowerShell text as the parser leaves it.

use remit_model::is_one_of;

/// Keeps the checks that are made of each word short.
const LONGEST_NAME: usize = 128;

/// What stands between two separators, such as `;` and `|`.
#[derive(Default)]
pub(super) struct Command {
    /// What stands before each `=`. Anything more, as in `$a +=` or `$a, $b =`, is in the same token.
    pub assigned: Vec<Token>,
    pub tokens: Vec<Token>,
    /// The files after `>`.
    pub outputs: Vec<Token>,
    /// It follows `&`, so even a string or a variable names a program.
    pub is_invoked: bool,
    /// Its result goes on to another command.
    pub is_piped: bool,
    /// It follows `&&` or `||`.
    pub is_conditional: bool,
    /// For an entry of a hash table.
    pub key: Option<Token>,
    /// For a parameter: what is written up to its name, in lower case and without blanks.
    pub attributes: String,
}

/// One written word.
#[derive(Default)]
pub(super) struct Token {
    pub parts: Vec<Part>,
    pub is_quoted: bool,
    /// A comma follows, which makes it an item of a list.
    pub has_comma: bool,
    /// More follows its closing quote, as in `'a'.Length` and `'a'+$b`.
    pub has_sign_after_quote: bool,
}

pub(super) enum Part {
    Text(String),
    /// In lower case and with its scope, such as `env:path`.
    Variable(String),
    /// `$name.a[$b]`, with each key. A method's arguments are the next part.
    Member(String, Vec<Token>),
    /// `@name`
    Splat(String),
    Unknown,
    /// `( )`
    Group(Vec<Command>),
    /// `$( )`
    Subexpression(Vec<Command>),
    /// `@( )`
    Array(Vec<Command>),
    /// `@{ }`
    Table(Vec<Command>),
    /// The brackets after `param` or a function's name, with a command for each parameter.
    Parameters(Vec<Command>),
    /// `{ }`, which may run later or again.
    Block(Vec<Command>),
}

impl Part {
    /// What it holds, if it is a bracket.
    pub(super) fn commands(&self) -> Option<&[Command]> {
        match self {
            Self::Group(commands)
            | Self::Subexpression(commands)
            | Self::Array(commands)
            | Self::Table(commands)
            | Self::Parameters(commands)
            | Self::Block(commands) => Some(commands),
            _ => None,
        }
    }
}

/// Every command, however deep in brackets.
pub(super) fn visit<'c>(commands: &'c [Command], visitor: &mut impl FnMut(&'c Command)) {
    for command in commands {
        visitor(command);
        let tokens = [&command.assigned, &command.tokens, &command.outputs].into_iter().flatten();
        let parts = tokens.chain(&command.key).flat_map(|token| &token.parts);
        parts.filter_map(Part::commands).for_each(|inner| visit(inner, visitor));
    }
}

impl Command {
    pub(super) fn is_empty(&self) -> bool {
        self.tokens.is_empty() && self.assigned.is_empty()
    }

    /// Its first word in lower case, up to any bracket. Empty if that is no bare word.
    pub(super) fn keyword(&self) -> String {
        let first = self.tokens.first().filter(|it| !it.is_quoted && !self.is_invoked);
        match first.and_then(|token| token.parts.first()) {
            Some(Part::Text(text)) if text.len() <= LONGEST_NAME => text.to_lowercase(),
            _ => String::new(),
        }
    }

    /// Whether it is one `@{ }` or `@( )`.
    pub(super) fn is_literal_collection(&self) -> bool {
        let [only] = &self.tokens[..] else { return false };
        matches!(only.parts.last(), Some(Part::Table(_) | Part::Array(_)))
    }
}

impl Token {
    pub(super) fn push(&mut self, c: char) {
        match self.parts.last_mut() {
            Some(Part::Text(text)) => text.push(c),
            _ => self.parts.push(Part::Text(c.into())),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty() && !self.is_quoted
    }

    /// Whether it is one of these bare words, in any letter case.
    pub(super) fn is(&self, words: &str) -> bool {
        let text = self.bare_text();
        text.len() <= LONGEST_NAME && is_one_of(words, &text.to_lowercase())
    }

    /// As opposed to a command's name.
    pub(super) fn starts_expression(&self) -> bool {
        match self.parts.first() {
            Some(Part::Text(text)) if !self.is_quoted => {
                text.starts_with(['!', '[']) || self.is("-not")
            }
            _ => true,
        }
    }

    /// Whether it holds a variable or a bracket.
    pub(super) fn is_computed(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part, Part::Text(_)))
    }

    /// Its text if it has no quotes, variables or brackets, and otherwise nothing.
    pub(super) fn bare_text(&self) -> &str {
        match &self.parts[..] {
            [Part::Text(text)] if !self.is_quoted => text,
            _ => "",
        }
    }
}
