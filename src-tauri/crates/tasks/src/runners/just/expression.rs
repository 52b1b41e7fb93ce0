//! just's expressions: strings, names, `+`, `/`, `if a == b { c } else { d }` and `env(…)`.

use crate::run::is_certain;
use crate::shell_text::UNKNOWN_VALUE;

const MOST_TOKENS: usize = 256;
const LONGEST_VALUE: usize = 4096;

/// Gives a name's value, or with arguments a function's.
pub(super) type Names<'a> = &'a dyn Fn(&str, Option<&[String]>) -> Option<String>;

/// The value of each expression in a row, as in `"prod" region`. A value is shell text.
pub(super) fn values(text: &str, names: Names) -> Vec<String> {
    let mut reader = Reader { tokens: tokens(text), names };
    reader.tokens.reverse();
    let mut values = Vec::new();
    while !reader.tokens.is_empty() {
        let Some(value) = reader.expression() else { return vec![UNKNOWN_VALUE.to_owned()] };
        values.push(value);
    }
    values
}

pub(super) fn value(text: &str, names: Names) -> String {
    <[String; 1]>::try_from(values(text, names)).map_or(UNKNOWN_VALUE.to_owned(), |[only]| only)
}

pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let mut tokens = Vec::new();
    while tokens.len() < MOST_TOKENS {
        text = text.trim_start();
        let length = match text.chars().next() {
            None | Some('#') => break,
            Some(quote @ ('"' | '\'' | '`')) => {
                text[1..].find(quote).map_or(text.len(), |at| at + 2)
            }
            Some(c) if is_in_name(c) => text.find(|c| !is_in_name(c)).unwrap_or(text.len()),
            Some(_) if text.starts_with("==") || text.starts_with("!=") => 2,
            Some(c) => c.len_utf8(),
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
    tokens
}

struct Reader<'a> {
    /// The next is last.
    tokens: Vec<&'a str>,
    names: Names<'a>,
}

impl Reader<'_> {
    fn take(&mut self, token: &str) -> Option<()> {
        self.tokens.pop_if(|next| *next == token).map(drop)
    }

    fn expression(&mut self) -> Option<String> {
        let mut value = self.term()?;
        while let Some(operator) = self.tokens.pop_if(|next| matches!(*next, "+" | "/")) {
            value.extend([operator.trim_matches('+'), &self.term()?]);
        }
        (value.len() <= LONGEST_VALUE).then_some(value)
    }

    fn between(&mut self, open: &str, close: &str) -> Option<String> {
        self.take(open)?;
        let value = self.expression()?;
        self.take(close).map(|()| value)
    }

    fn term(&mut self) -> Option<String> {
        if self.tokens.last() == Some(&"(") {
            return self.between("(", ")");
        }
        let token = self.tokens.pop()?;
        Some(match token.chars().next()? {
            '"' | '\'' => token.get(1..token.len() - 1)?.to_owned(),
            '`' => format!("$( {} )", token.get(1..token.len() - 1)?),
            _ if token == "if" => self.choice()?,
            _ if self.take("(").is_some() => {
                let mut arguments = Vec::new();
                while self.take(")").is_none() {
                    arguments.push(self.expression()?);
                    self.take(",");
                }
                (self.names)(token, Some(&arguments)).unwrap_or(UNKNOWN_VALUE.to_owned())
            }
            _ => (self.names)(token, None)?,
        })
    }

    fn choice(&mut self) -> Option<String> {
        let (left, operator, right) = (self.expression()?, self.tokens.pop()?, self.expression()?);
        let then = self.between("{", "}")?;
        self.take("else")?;
        let otherwise =
            if self.take("if").is_some() { self.choice() } else { self.between("{", "}") };
        let is_decided = is_certain(&left) && is_certain(&right) && matches!(operator, "==" | "!=");
        is_decided.then_some(if (left == right) == (operator == "==") { then } else { otherwise? })
    }
}
