//! A cautious reading of PowerShell: each command, at any depth, is rewritten as a plain shell
//! command. A variable is known only if it is set once, and a switch of account counts wherever it
//! stands.

mod rewrite;

use std::iter::Peekable;
use std::str::Chars;

use remit_model::{Error, Result, is_one_of};
use rewrite::Script;

use crate::{Call, MAX_BYTES, MAX_DEPTH, UNKNOWN};

/// For text that comes without a tool's name.
pub fn looks_like(text: &str) -> bool {
    let is_cmdlet = |word: &str| {
        is_one_of("Get-*|Set-*|Remove-*|ForEach-*|Where-*|Invoke-*|Convert*-*|Write-*|Out-*", word)
    };
    text.contains("$env:")
        || text.contains(" `\n")
        || text.split(['\n', '|', ';']).any(|it| is_cmdlet(it.trim()))
}

/// `names_a_tool` tells whether a text names a program that the caller cares about.
pub fn calls(text: &str, names_a_tool: fn(&str) -> bool) -> Result<Vec<Call>> {
    if text.len() > MAX_BYTES {
        return crate::calls(text);
    }
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
        .replace(['–', '—'], "-");
    let mut reader = Reader {
        rest: text.chars().peekable(),
        script: Script::new(&text, names_a_tool),
        depth: 0,
    };
    reader.block(None)?;
    let mut calls = crate::calls(&reader.script.finish())?;
    calls.iter_mut().for_each(|call| call.repeats = true);
    Ok(calls)
}

#[derive(Clone, Default)]
struct Token {
    text: String,
    is_quoted: bool,
    /// The variable that it starts with.
    variable: Option<String>,
}

impl Token {
    fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

/// A cmdlet takes `a,b` as a list and `-Path:a` as two words, where a program gets one word.
fn is_cmdlet(tokens: &[Token]) -> bool {
    let names = "*-item|*-content|*-location|out-file|start-process|rm|del|ri";
    // This is asked at every comma, so a long word is not read again.
    tokens
        .first()
        .is_some_and(|it| it.text.len() <= 128 && is_one_of(names, &it.text.to_lowercase()))
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    script: Script,
    depth: usize,
}

fn unclosed() -> Error {
    Error::bad_input("The command has a quote or a bracket that is not closed.")
}

impl Reader<'_> {
    fn block(&mut self, end: Option<char>) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::bad_input(format!(
                "The command is nested more than {MAX_DEPTH} deep."
            )));
        }
        let (mut tokens, mut open) = (Vec::new(), None::<Token>);
        loop {
            let next = self.rest.next();
            match next {
                None | Some(';' | '\n' | '|' | ')' | '}') => {
                    tokens.extend(open.take());
                    self.command(&std::mem::take(&mut tokens));
                    if next == end {
                        break;
                    } else if next.is_none() {
                        return Err(unclosed());
                    }
                }
                Some('&') if open.as_ref().is_some_and(|it| it.text == ">") => {
                    drop((self.rest.next(), open.take()))
                }
                Some('&') => {
                    tokens.extend(open.take());
                    self.command(&std::mem::take(&mut tokens));
                    if self.rest.next_if_eq(&'&').is_none() {
                        tokens.push(Token::plain("&"));
                    }
                }
                Some('#') if open.is_none() => while self.rest.next_if(|c| *c != '\n').is_some() {},
                Some('<') if self.rest.next_if_eq(&'#').is_some() => drop(self.until("#>")?),
                Some('`') => match self.rest.next() {
                    Some('\n') | None => tokens.extend(open.take()),
                    Some(c) => open.get_or_insert_default().text.push(c),
                },
                Some('>') => {
                    tokens.extend(
                        open.take()
                            .filter(|it| !is_one_of("1|2|3|4|5|6", &it.text) && it.text != "*"),
                    );
                    self.rest.next_if_eq(&'>');
                    let token = Token::plain(">");
                    if self.rest.peek() == Some(&'&') {
                        open = Some(token)
                    } else {
                        tokens.push(token)
                    }
                }
                Some('=')
                    if tokens.len() + usize::from(open.is_some()) == 1
                        && open.iter().chain(&tokens).all(|it| {
                            !it.is_quoted && (it.text.contains(UNKNOWN) || end == Some('}'))
                        }) =>
                {
                    tokens.extend(open.take());
                    tokens.push(Token::plain("="));
                }
                Some(',') if is_cmdlet(&tokens) || open.as_ref().is_some_and(|it| it.is_quoted) => {
                    tokens.extend(open.take())
                }
                Some(':')
                    if is_cmdlet(&tokens)
                        && open.as_ref().is_some_and(|it| it.text.starts_with('-')) =>
                {
                    tokens.extend(open.take())
                }
                Some(c) if c.is_whitespace() => tokens.extend(open.take()),
                Some(c) => self.part(c, open.get_or_insert_default())?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn part(&mut self, first: char, token: &mut Token) -> Result<()> {
        match first {
            '\'' => {
                token.is_quoted = true;
                token.text += &self.until("'")?;
                token.text.extend(self.rest.peek().filter(|c| **c == '\''));
            }
            '"' => self.expandable("\"", token)?,
            '@' if self.rest.next_if_eq(&'\'').is_some() => {
                token.is_quoted = true;
                token.text += &self.until("\n'@")?;
            }
            '@' if self.rest.next_if_eq(&'"').is_some() => self.expandable("\n\"@", token)?,
            // A hash table's values are commands too.
            '@' if self.rest.peek() == Some(&'{') => {}
            '@' if token.text.is_empty() => self.variable(token)?,
            '$' => self.variable(token)?,
            '(' | '{' => {
                let start = self.script.text.len();
                self.block(Some(if first == '(' { ')' } else { '}' }))?;
                if first == '{' && (self.script.names_a_tool)(&self.script.text[start..]) {
                    self.script.blocks.push(start);
                }
                token.text.push(UNKNOWN);
            }
            c => token.text.push(c),
        }
        Ok(())
    }

    fn until(&mut self, end: &str) -> Result<String> {
        let mut text = String::new();
        while !text.ends_with(end) {
            text.push(self.rest.next().ok_or_else(unclosed)?);
        }
        text.truncate(text.len() - end.len());
        Ok(text)
    }

    fn expandable(&mut self, end: &str, token: &mut Token) -> Result<()> {
        token.is_quoted = true;
        let start = token.text.len();
        loop {
            match self.rest.next().ok_or_else(unclosed)? {
                '`' => token.text.extend(self.rest.next()),
                '$' => self.variable(token)?,
                c => {
                    token.text.push(c);
                    if token.text[start..].ends_with(end) {
                        token.text.truncate(token.text.len() - end.len());
                        return Ok(());
                    }
                }
            }
        }
    }

    fn variable(&mut self, token: &mut Token) -> Result<()> {
        let mut name = String::new();
        if self.rest.next_if_eq(&'(').is_some() {
            self.block(Some(')'))?;
        } else if self.rest.next_if_eq(&'{').is_some() {
            name = self.until("}")?;
        }
        while let Some(c) = self.rest.next_if(|c| c.is_alphanumeric() || matches!(c, '_' | ':')) {
            name.push(c);
        }
        let has_member = matches!(self.rest.peek(), Some('.' | '[')) && !token.is_quoted;
        if let Some(value) = self.script.value(&name).filter(|_| !has_member) {
            token.text += value;
            token.is_quoted = true;
            return Ok(());
        }
        if token.text.is_empty() && !token.is_quoted {
            token.variable = Some(name);
        }
        token.text.push(UNKNOWN);
        Ok(())
    }

    fn command(&mut self, tokens: &[Token]) {
        self.script.add(tokens, self.depth == 1);
    }
}
