//! PowerShell text as the parser leaves it.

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
}

/// One written word.
#[derive(Default)]
pub(super) struct Token {
    pub parts: Vec<Part>,
    pub is_quoted: bool,
}

pub(super) enum Part {
    Text(String),
    /// In lower case and with its scope, such as `env:path`.
    Variable(String),
    /// `@name`, or a variable whose member or item is taken.
    Unknown,
    /// `( )`, `$( )` or `@( )`, which runs at once.
    Group(Vec<Command>),
    /// `{ }`, which may run later or again. A hash table is read as one too.
    Block(Vec<Command>),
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
