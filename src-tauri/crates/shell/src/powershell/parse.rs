//! From text to commands, in one pass.

use remit_model::{Error, Result, is_one_of};

use super::syntax::{Command, Part, Token};
use crate::UNKNOWN;
use crate::limits::{MAX_DEPTH, check_size, too_deep};

const COMMAND_ENDS: [char; 6] = [';', '\n', '|', '&', ')', '}'];
/// These take `a,b` as a list and `-Path:a` as two words, where a program gets one word.
pub(super) const FILE_CMDLETS: &str =
    "*-item|*-content|*-location|out-file|start-process|rm|del|ri";
/// Their blocks may start on the next line.
const STATEMENTS: &str = "if|switch|try|foreach|for|while|function|filter";
const CLAUSES: &str = "else|elseif|catch|finally";
/// These two keep the checks that are made at every `[` and every `=` short.
const LONGEST_INDEX: usize = 128;
const MOST_ASSIGNED_TOKENS: usize = 8;

pub(super) fn parse(text: &str) -> Result<Vec<Command>> {
    check_size(text)?;
    // PowerShell takes typographic quotes and dashes for plain ones.
    let text = (text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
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
        let (mut commands, mut is_invoked, mut is_conditional) = (Vec::new(), false, false);
        loop {
            let command = self.command(is_invoked, closer == Some('}'))?;
            let end = self.next();
            let is_chain = matches!(end, Some(sign @ ('&' | '|')) if self.rest.starts_with(sign));
            // A chain goes on over a pipe, a line break and the `&` that invokes a command.
            let goes_on = is_conditional && (command.is_empty() || end == Some('|'));
            commands.push(Command { is_piped: end == Some('|'), is_conditional, ..command });
            is_conditional = is_chain || goes_on;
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
            if self.rest.starts_with('\n') {
                self.skip_to_continuation(&command)?;
            }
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
                command.assigned.push(Token { parts, ..Token::default() });
            } else if self.skip(",") {
                command.tokens.last_mut().into_iter().for_each(|last| last.has_comma = true);
            } else {
                self.skip(":");
            }
        }
    }

    /// Skips the line breaks before a statement's next block or clause, or a list's next item.
    fn skip_to_continuation(&mut self, command: &Command) -> Result<()> {
        let Some(last) = command.tokens.last() else { return Ok(()) };
        let is_list = last.has_comma && command.tokens[0].starts_expression();
        let keyword = command.keyword();
        if !is_list && !is_one_of(STATEMENTS, &keyword) && !last.is("param") {
            return Ok(());
        }
        let line_end = self.rest;
        self.skip_lines()?;
        let word = self.rest.split(|c: char| !is_in_name(c) && c != '-').next().unwrap_or_default();
        let goes_on = match last.parts.last() {
            _ if is_list => self.rest.starts_with(['\'', '"', '$', '@', '(']),
            Some(Part::Block(_)) => is_one_of(CLAUSES, &word.to_lowercase()),
            _ => self.rest.starts_with(if last.is("param") { '(' } else { '{' }),
        };
        if !goes_on {
            self.rest = line_end;
        }
        Ok(())
    }

    fn skip_lines(&mut self) -> Result<()> {
        self.skip_blanks_and_comments()?;
        while self.skip("\n") {
            self.skip_blanks_and_comments()?;
        }
        Ok(())
    }

    /// What follows `param(`. Each parameter is read as an assignment of its default.
    fn parameters(&mut self) -> Result<Vec<Command>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let (mut all, mut tokens, mut start) = (Vec::new(), vec![Token::default()], self.rest);
        let mut command = Command::default();
        loop {
            let before = self.rest.len();
            self.skip_lines()?;
            if self.rest.len() < before {
                tokens.push(Token::default());
            }
            let written = &start[..start.len() - self.rest.len()];
            let c = self.next().ok_or_else(unclosed)?;
            if !matches!(c, '=' | ',' | ')') {
                let mut token = tokens.pop().unwrap_or_default();
                self.part(c, &mut token)?;
                tokens.push(token);
                continue;
            }
            let ended = std::mem::take(&mut tokens).into_iter().filter(|it| !it.is_empty());
            if command.assigned.is_empty() {
                let parts = ended.flat_map(|token| token.parts).collect();
                command.assigned.push(Token { parts, ..Token::default() });
                let code = written.lines().filter(|line| !line.trim_start().starts_with('#'));
                command.attributes = code.flat_map(str::split_whitespace).collect();
                command.attributes.make_ascii_lowercase();
            } else {
                command.tokens.extend(ended);
            }
            if c != '=' {
                all.push(std::mem::take(&mut command));
                start = self.rest;
            }
            if c == ')' {
                self.depth -= 1;
                return Ok(all);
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
            tokens.push(Token { parts: vec![Part::Text(text)], ..Token::default() });
        }
    }

    /// The next token of `command`, which is empty if a sign comes first.
    fn token(&mut self, command: &Command, is_in_braces: bool) -> Result<Token> {
        let mut token = Token::default();
        while let Some(c) = self.rest.chars().next() {
            let is_end = match c {
                '=' => is_assignable(command, &token, is_in_braces),
                ',' => token.is_quoted || is_cmdlet(command) || is_expression(command, &token),
                ':' => token.bare_text().starts_with('-') && is_cmdlet(command),
                '`' => self.rest.starts_with("`\n"),
                _ => c == '>' || is_blank(c) || COMMAND_ENDS.contains(&c),
            };
            if is_end {
                break;
            }
            self.next();
            if c == '(' && declares_parameters(command, &token) {
                token.parts.push(Part::Parameters(self.parameters()?));
            } else {
                self.part(c, &mut token)?;
            }
        }
        Ok(token)
    }

    fn part(&mut self, first: char, token: &mut Token) -> Result<()> {
        token.has_sign_after_quote |= token.is_quoted && !matches!(first, '\'' | '"');
        match first {
            '\'' => self.literal_string("'", token)?,
            '"' => self.expandable_string("\"", token)?,
            '@' if self.skip("'") => self.literal_string("\n'@", token)?,
            '@' if self.skip("\"") => self.expandable_string("\n\"@", token)?,
            '@' if self.skip("(") => token.parts.push(Part::Array(self.commands(Some(')'))?)),
            '@' if self.skip("{") => {
                let mut entries = self.commands(Some('}'))?;
                for entry in entries.iter_mut().filter(|entry| !entry.assigned.is_empty()) {
                    entry.key = Some(entry.assigned.remove(0));
                }
                token.parts.push(Part::Table(entries));
            }
            '@' if token.parts.is_empty() => {
                token.parts.push(Part::Splat(self.take_while(is_in_name).to_lowercase()));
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
            token.parts.push(Part::Subexpression(self.commands(Some(')'))?));
            return Ok(());
        }
        let name = if self.skip("{") { self.take_until("}")? } else { self.take_while(is_in_name) };
        // `$a.b` is a member of `$a`, but in `x$a.b` or `"$a.b"` the `.b` is only text.
        let starts_token = !token.is_quoted && token.parts.is_empty();
        let has_member = starts_token && self.rest.starts_with(['.', '[']);
        let name = name.to_lowercase();
        let part = if has_member { Part::Member(name, self.keys()) } else { Part::Variable(name) };
        token.parts.push(part);
        Ok(())
    }

    /// Each `.name`, `.$name` and simple `[index]`. Any other is left as text, after an unknown key.
    fn keys(&mut self) -> Vec<Token> {
        let key = |part| Token { parts: vec![part], ..Token::default() };
        let mut keys = Vec::new();
        while self.rest.starts_with(['.', '[']) {
            let start = self.rest;
            let next = if self.skip(".$") {
                Some(key(Part::Variable(self.take_while(is_in_name).to_lowercase())))
            } else if self.skip(".") {
                let name = self.take_while(is_in_name);
                (!name.is_empty()).then(|| key(Part::Text(name.to_owned())))
            } else {
                self.index()
            };
            let Some(next) = next else {
                self.rest = start;
                keys.push(key(Part::Unknown));
                break;
            };
            keys.push(next);
        }
        keys
    }

    /// One word in square brackets that makes no call.
    fn index(&mut self) -> Option<Token> {
        let end = self.rest.bytes().take(LONGEST_INDEX).position(|byte| byte == b']')?;
        let text = self.rest[1..end].trim();
        if !text.replace("()", "").chars().all(|c| is_in_name(c) || "$'\".-".contains(c)) {
            return None;
        }
        let mut inside = Parser { rest: text, depth: self.depth };
        let index = inside.token(&Command::default(), false).ok()?;
        self.rest = &self.rest[end + 1..];
        Some(index)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | ':')
}

fn is_cmdlet(command: &Command) -> bool {
    command.tokens.first().is_some_and(|name| name.is(FILE_CMDLETS))
}

/// `last` is the token that is being read.
fn is_expression(command: &Command, last: &Token) -> bool {
    let first = command.tokens.first().unwrap_or(last);
    !command.is_invoked && !first.is_empty() && first.starts_expression()
}

/// Whether a `(` after these tokens opens a list of parameters.
fn declares_parameters(command: &Command, last: &Token) -> bool {
    if command.tokens.len() > MOST_ASSIGNED_TOKENS {
        return false;
    }
    let tokens = Vec::from_iter(command.tokens.iter().chain([last]).filter(|it| !it.is_empty()));
    let is_attribute = |token: &&Token| !token.is_quoted && token.starts_expression();
    match &tokens[..] {
        [keyword, name] if keyword.is("function|filter") => !name.is_computed(),
        [attributes @ .., keyword] => keyword.is("param") && attributes.iter().all(is_attribute),
        [] => false,
    }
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
