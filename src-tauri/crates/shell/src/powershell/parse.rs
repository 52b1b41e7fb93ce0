//! From text to commands, in one pass.

use remit_model::{Error, Result, is_one_of};

use super::syntax::{Command, Part, Token};
use crate::UNKNOWN;
use crate::limits::{MAX_DEPTH, check_size, too_deep};

const COMMAND_ENDS: [char; 6] = [';', '\n', '|', '&', ')', '}'];
/// These take `a,b` as a list and `-Path:a` as two words, where a program gets one word.
const CMDLETS: &str = "*-item|*-content|*-location|out-file|start-process|rm|del|ri";
/// These two keep the checks that are made at every comma and every `=` short.
const LONGEST_CMDLET: usize = 128;
const MOST_ASSIGNED_TOKENS: usize = 8;

pub(super) fn parse(text: &str) -> Result<Vec<Command>> {
    check_size(text)?;
    // PowerShell takes typographic quotes and dashes for plain ones.
    let text = (text.replace("\r\n", "\n").replace('\r', "\n"))
        .replace(['‘', '’', '‚', '‛'], "'")
        .replace(['“', '”', '„'], "\"")
        .replace(['–', '—', '―'], "-");
    Parser { rest: &text, depth: 0 }.commands(None)
}

fn unclosed() -> Error {
    Error::bad_input("The command has a quote or a bracket that is not closed.")
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let taken;
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    fn take_until(&mut self, closer: &str) -> Result<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(closer).ok_or_else(unclosed)?;
        Ok(taken)
    }

    /// Reads up to `closer`, or without one to the end. Any other closing bracket only ends a
    /// command, as it does after a pattern in Bash's `case`.
    fn commands(&mut self, closer: Option<char>) -> Result<Vec<Command>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let (mut commands, mut is_invoked) = (Vec::new(), false);
        loop {
            let command = self.command(is_invoked, closer == Some('}'))?;
            let end = self.next();
            commands.push(Command { is_piped: end == Some('|'), ..command });
            is_invoked = end == Some('&') && !self.skip("&");
            if end == closer {
                self.depth -= 1;
                return Ok(commands);
            } else if end.is_none() {
                return Err(unclosed());
            }
        }
    }

    fn command(&mut self, is_invoked: bool, is_in_braces: bool) -> Result<Command> {
        let mut command = Command { is_invoked, ..Command::default() };
        loop {
            self.skip_blanks_and_comments()?;
            if self.rest.is_empty() || self.rest.starts_with(COMMAND_ENDS) {
                return Ok(command);
            }
            let after_stream = self.rest.strip_prefix(['1', '2', '3', '4', '5', '6', '*']);
            if let Some(rest) = after_stream.unwrap_or(self.rest).strip_prefix('>') {
                self.rest = rest;
                command.outputs.extend(self.output()?);
                continue;
            }
            let token = self.token(&command, is_in_braces)?;
            let is_loop_variable = matches!(&command.tokens[..], [only] if only.is_computed())
                && token.bare_text().eq_ignore_ascii_case("in");
            if token.bare_text() == "--%" {
                command.tokens.extend(self.verbatim_tokens());
            } else if !token.is_empty() {
                command.tokens.push(token);
            }
            // A token stops at one of these three signs only where the sign has a meaning.
            if self.skip("=") || is_loop_variable {
                let parts = command.tokens.drain(..).flat_map(|token| token.parts).collect();
                command.assigned.push(Token { parts, is_quoted: false });
            } else if self.rest.starts_with([',', ':']) {
                self.next();
            }
        }
    }

    fn skip_blanks_and_comments(&mut self) -> Result<()> {
        loop {
            self.take_while(is_blank);
            if self.skip("<#") {
                self.take_until("#>")?;
            } else if self.skip("#") {
                self.take_while(|c| c != '\n');
            } else if !self.skip("`\n") {
                return Ok(());
            }
        }
    }

    /// The file after `>` or `>>`. There is none in `2>&1`.
    fn output(&mut self) -> Result<Option<Token>> {
        self.skip(">");
        if self.skip("&") {
            self.take_while(|c| c.is_ascii_digit() || c == '-');
            return Ok(None);
        }
        self.skip_blanks_and_comments()?;
        let file = self.token(&Command::default(), false)?;
        if file.is_empty() {
            return Err(Error::bad_input("The command is not valid shell syntax."));
        }
        Ok(Some(file))
    }

    /// After `--%`, only double quotes and `%NAME%` mean anything. `&` and `>` still end it, because
    /// on Windows a program such as `az.cmd` hands its arguments to cmd, which acts on them.
    fn verbatim_tokens(&mut self) -> Vec<Token> {
        let (mut tokens, mut is_in_quotes) = (Vec::new(), false);
        loop {
            self.take_while(is_blank);
            let written = self.take_while(|c| {
                is_in_quotes ^= c == '"';
                c != '\n' && (is_in_quotes || !(is_blank(c) || "|&>".contains(c)))
            });
            if written.is_empty() {
                return tokens;
            }
            let mut text = written.replace('"', "");
            if let (Some(first), Some(last)) = (text.find('%'), text.rfind('%')) {
                text.replace_range(first..=last, &UNKNOWN.to_string());
            }
            tokens.push(Token { parts: vec![Part::Text(text)], is_quoted: false });
        }
    }

    /// The next token of `command`, which is empty if a sign comes first.
    fn token(&mut self, command: &Command, is_in_braces: bool) -> Result<Token> {
        let mut token = Token::default();
        while let Some(c) = self.rest.chars().next() {
            let is_end = match c {
                '=' => is_assignable(command, &token, is_in_braces),
                ',' => token.is_quoted || is_cmdlet(command),
                ':' => token.bare_text().starts_with('-') && is_cmdlet(command),
                '`' => self.rest.starts_with("`\n"),
                _ => c == '>' || is_blank(c) || COMMAND_ENDS.contains(&c),
            };
            if is_end {
                break;
            }
            self.next();
            self.part(c, &mut token)?;
        }
        Ok(token)
    }

    fn part(&mut self, first: char, token: &mut Token) -> Result<()> {
        match first {
            '\'' => self.literal_string("'", token)?,
            '"' => self.expandable_string("\"", token)?,
            '@' if self.skip("'") => self.literal_string("\n'@", token)?,
            '@' if self.skip("\"") => self.expandable_string("\n\"@", token)?,
            '@' if self.rest.starts_with(['{', '(']) => {}
            '@' if token.parts.is_empty() => {
                self.take_while(is_in_name);
                token.parts.push(Part::Unknown);
            }
            '$' => self.variable(token)?,
            '(' => token.parts.push(Part::Group(self.commands(Some(')'))?)),
            '{' => token.parts.push(Part::Block(self.commands(Some('}'))?)),
            '`' => token.push(self.next().unwrap_or('`')),
            c => token.push(c),
        }
        Ok(())
    }

    fn literal_string(&mut self, closer: &str, token: &mut Token) -> Result<()> {
        self.open_string(closer, token);
        self.take_until(closer)?.chars().for_each(|c| token.push(c));
        // `''` is one quote. The second half opens the rest of the string.
        if self.rest.starts_with('\'') {
            token.push('\'');
        }
        Ok(())
    }

    fn expandable_string(&mut self, closer: &str, token: &mut Token) -> Result<()> {
        self.open_string(closer, token);
        while !self.skip(closer) {
            match self.next().ok_or_else(unclosed)? {
                '`' => token.push(match self.next().ok_or_else(unclosed)? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    c => c,
                }),
                '$' => self.variable(token)?,
                c => token.push(c),
            }
        }
        if self.rest.starts_with('"') {
            token.push('"');
        }
        Ok(())
    }

    /// A here-string's text starts on the next line, unless that line closes it.
    fn open_string(&mut self, closer: &str, token: &mut Token) {
        token.is_quoted = true;
        if closer.starts_with('\n') && !self.rest.starts_with(closer) {
            self.skip("\n");
        }
    }

    /// What follows a `$`.
    fn variable(&mut self, token: &mut Token) -> Result<()> {
        if self.skip("(") {
            token.parts.push(Part::Group(self.commands(Some(')'))?));
            return Ok(());
        }
        let name = if self.skip("{") { self.take_until("}")? } else { self.take_while(is_in_name) };
        // `$a.b` is a member of `$a`, but in `x$a.b` or `"$a.b"` the `.b` is only text.
        let starts_token = !token.is_quoted && token.parts.is_empty();
        let has_member = starts_token && self.rest.starts_with(['.', '[']);
        let part = if has_member { Part::Unknown } else { Part::Variable(name.to_lowercase()) };
        token.parts.push(part);
        Ok(())
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | ':')
}

fn is_cmdlet(command: &Command) -> bool {
    let name = command.tokens.first().map_or("", Token::bare_text);
    name.len() <= LONGEST_CMDLET && is_one_of(CMDLETS, &name.to_lowercase())
}

/// Whether a `=` after these tokens assigns, as in `$a =`, `[int] $a +=`, `$a, $b =` or, in braces,
/// `key =`. In `az --name=a` and `& $program $key=a` it does not.
fn is_assignable(command: &Command, last: &Token, is_in_braces: bool) -> bool {
    if command.tokens.len() > MOST_ASSIGNED_TOKENS {
        return false;
    }
    let is_left_side =
        |it: &&Token| !it.is_empty() && !it.bare_text().eq_ignore_ascii_case("return");
    let tokens = || command.tokens.iter().chain([last]).filter(is_left_side);
    let is_type_or_operator = |text: &str| {
        (text.starts_with('[') && text.ends_with(']'))
            || [",", "+", "-", "*", "/", "%", "??"].contains(&text)
    };
    let is_key = is_in_braces && tokens().count() == 1;
    let are_variables = tokens().any(Token::is_computed)
        && tokens().all(|token| token.is_computed() || is_type_or_operator(token.bare_text()));
    let is_argument = command.is_invoked && tokens().count() > 1;
    is_key || (are_variables && !is_argument)
}
