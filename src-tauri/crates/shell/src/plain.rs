//! Reads a command only if it is so plain that nothing can hide in it.
//!
//! The other readers look for every call that a text might make, and pass over what they do not
//! know. This one does the reverse: it knows a small grammar, and gives up on anything else.
//!
//! ```text
//! APP=web; az webapp restart -n "$APP" 2>&1 | tail -5     plain
//! az webapp restart -n $(cat name)                        not plain: a substitution
//! az webapp restart -n web > log                          not plain: it writes a file
//! ```

use std::collections::HashMap;

const SEPARATORS: [&str; 5] = ["&&", "||", "|", ";", "\n"];
/// What cmd.exe reads in an argument, even one that PowerShell had in quotes. az, pac and gcloud
/// are `.cmd` files on Windows.
const READ_BY_CMD: &str = "\"&|<>^%!\n";
const TYPOGRAPHIC_QUOTES: &str = "‘’‚‛“”„";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Bash,
    PowerShell,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct PlainCommand {
    /// The names that it sets: for its program, or for the shell if it has no words.
    pub variables: Vec<String>,
    /// The program and its arguments, as the program gets them.
    pub words: Vec<String>,
}

/// `None` unless all of `text` is words, quotes, separators, comments, variables that it sets
/// itself, and redirections that write no file.
pub fn plain_commands(text: &str, dialect: Dialect) -> Option<Vec<PlainCommand>> {
    // Bash keeps a carriage return as part of a word.
    let text = if dialect == Dialect::Bash { text } else { &text.replace("\r\n", "\n") };
    if text.chars().any(|c| c.is_control() && !matches!(c, '\n' | '\t')) {
        return None;
    }
    let mut reader = Reader { rest: text, dialect, variables: HashMap::new() };
    let mut commands = Vec::new();
    while !reader.rest.is_empty() {
        commands.push(reader.command()?);
    }
    commands.retain(|command| *command != PlainCommand::default());
    Some(commands)
}

struct Reader<'a> {
    rest: &'a str,
    dialect: Dialect,
    variables: HashMap<&'a str, String>,
}

impl<'a> Reader<'a> {
    /// Reads up to and including the next separator.
    fn command(&mut self) -> Option<PlainCommand> {
        let mut assignments = Vec::new();
        let mut words = Vec::new();
        loop {
            self.skip_blanks_and_comment()?;
            if self.rest.is_empty() || SEPARATORS.iter().any(|separator| self.take(separator)) {
                break;
            }
            if self.take_harmless_redirection() {
                continue;
            }
            match self.assigned_name().filter(|_| words.is_empty()) {
                Some(name) => {
                    self.rest = &self.rest[name.len() + 1..];
                    // Shells split a value with spaces differently, and Bash runs `a[$(b)]` where it
                    // wants a number.
                    let value = self.word().filter(|it| it.chars().all(|c| self.is_bare(c)))?;
                    assignments.push((name, value));
                }
                None => words.push(self.word()?),
            }
        }
        let variables = assignments.iter().map(|(name, _)| (*name).to_owned()).collect();
        if words.is_empty() {
            self.variables.extend(assignments);
        }
        Some(PlainCommand { variables, words })
    }

    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).inspect(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip_blanks_and_comment(&mut self) -> Option<()> {
        let line_continuation = if self.dialect == Dialect::Bash { "\\\n" } else { "`\n" };
        while self.take(" ") || self.take("\t") || self.take(line_continuation) {}
        // zsh at a terminal has no comments, and would run what follows a `;` in one.
        if self.take("# ") {
            self.take_while(|c| c.is_alphanumeric() || " .,:/_-".contains(c));
            return (self.rest.is_empty() || self.rest.starts_with('\n')).then_some(());
        }
        Some(())
    }

    fn take_harmless_redirection(&mut self) -> bool {
        let harmless: &[&str] = match self.dialect {
            Dialect::Bash => &["2>&1", ">/dev/null", "> /dev/null", "2>/dev/null", "2> /dev/null"],
            Dialect::PowerShell => &["2>&1", "2>$null"],
        };
        let rest = self.rest;
        let is_next = |it: &&&str| rest.strip_prefix(**it).is_some_and(starts_after_word);
        harmless.iter().find(is_next).is_some_and(|redirection| self.take(redirection))
    }

    fn assigned_name(&self) -> Option<&'a str> {
        let (name, rest) = self.rest.split_at(self.rest.find(|c| !is_in_name(c))?);
        let is_name = name.starts_with(|c: char| !c.is_ascii_digit());
        (self.dialect == Dialect::Bash && is_name && rest.starts_with('=')).then_some(name)
    }

    /// Whether it stands for itself outside quotes.
    fn is_bare(&self, c: char) -> bool {
        let own = if self.dialect == Dialect::Bash { ",@%" } else { "\\" };
        c.is_alphanumeric() || "-_./:=+".contains(c) || own.contains(c)
    }

    fn word(&mut self) -> Option<String> {
        let mut word = self.part()?;
        // In PowerShell, `"a"b` is two arguments.
        while self.dialect == Dialect::Bash && !starts_after_word(self.rest) {
            word += &self.part()?;
        }
        let is_changed_on_the_way = self.dialect == Dialect::PowerShell
            && (word.ends_with('\\')
                || word.contains(|c| READ_BY_CMD.contains(c) || TYPOGRAPHIC_QUOTES.contains(c)));
        // Windows PowerShell drops an empty argument, and zsh looks up `=name` as a program.
        let is_special = word.is_empty() || word.starts_with('=');
        (starts_after_word(self.rest) && !is_changed_on_the_way && !is_special).then_some(word)
    }

    fn part(&mut self) -> Option<String> {
        if self.take("'") {
            let text = self.take_while(|c| c != '\'');
            return self.take("'").then(|| text.to_owned());
        }
        if self.dialect == Dialect::Bash && self.take("\"$(cat <<'") {
            return self.here_document();
        }
        if self.take("\"") {
            let mut text = String::new();
            loop {
                text += self.take_while(|c| !"\"$`\\!".contains(c));
                if self.take("\"") {
                    return Some(text);
                }
                text += &self.variable()?;
            }
        }
        let length = self.rest.find(|c| !self.is_bare(c)).unwrap_or(self.rest.len());
        let (bare, rest) = self.rest.split_at(length);
        self.rest = rest;
        if bare.is_empty() { self.variable() } else { Some(bare.to_owned()) }
    }

    /// `$NAME` or `${NAME}`, if the text has set it.
    fn variable(&mut self) -> Option<String> {
        let has_braces = self.take("${");
        if !has_braces && !self.take("$") {
            return None;
        }
        let name = self.take_while(is_in_name);
        // zsh reads `$A:h` and `$A[1]` as parts of the value.
        let is_whole = if has_braces { self.take("}") } else { !self.rest.starts_with([':', '[']) };
        self.variables.get(name).filter(|_| is_whole).cloned()
    }

    /// The rest of this, which is how agents hand over a pull request's description:
    ///
    /// ```text
    /// "$(cat <<'EOF'
    /// Any text
    /// EOF
    /// )"
    /// ```
    fn here_document(&mut self) -> Option<String> {
        let delimiter = self.take_while(is_in_name);
        let (body, rest) = self.rest.strip_prefix("'\n")?.split_once(&format!("\n{delimiter}"))?;
        self.rest = rest.strip_prefix('\n')?.trim_start_matches(' ').strip_prefix(")\"")?;
        let is_text = !body.starts_with(delimiter) && closes_only_its_own_brackets(body);
        is_text.then(|| body.trim_end_matches('\n').to_owned())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn starts_after_word(text: &str) -> bool {
    text.is_empty() || text.starts_with([' ', '\t', '\n', ';', '|', '&'])
}

/// macOS's Bash 3.2 ends `$(…)` at a stray `)`, even inside a here-document, and runs what follows.
fn closes_only_its_own_brackets(body: &str) -> bool {
    let mut before_each_bracket = body.rsplit(')').skip(1);
    !body.contains("\\\n")
        && before_each_bracket.all(|text| {
            text.rsplit_once('(').is_some_and(|(before, inside)| {
                !before.ends_with('\\') && !inside.contains(['\'', '"', '`', '\n'])
            })
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, dialect: Dialect) -> Option<String> {
        let commands = plain_commands(text, dialect)?;
        let commands = commands.into_iter().map(|it| [it.variables, it.words].concat().join("·"));
        Some(commands.collect::<Vec<_>>().join(" ¦ "))
    }

    #[test]
    fn plain_text_gives_the_words_that_programs_get() {
        for (text, expected) in [
            ("az vm stop \\\n  -n 'a b' 2>&1 | tail -5\n", "az·vm·stop·-n·a b ¦ tail·-5"),
            ("# Restart it\nA=web; az -n \"x-$A\" ${A}2 >/dev/null", "A ¦ az·-n·x-web·web2"),
            ("P=dev aws s3 ls a=b && echo ok", "P·aws·s3·ls·a=b ¦ echo·ok"),
            ("gh -b \"$(cat <<'EOF'\nIt's `a` (b) $c\nEOF\n)\" -d", "gh·-b·It's `a` (b) $c·-d"),
        ] {
            assert_eq!(shown(text, Dialect::Bash).as_deref(), Some(expected));
        }
        let text = "pac -p out\\a.zip `\r\n -e 'Fab Dev' 2>$null";
        assert_eq!(shown(text, Dialect::PowerShell).unwrap(), "pac·-p·out\\a.zip·-e·Fab Dev");
    }

    #[test]
    fn anything_else_is_not_plain() {
        let in_both = "a > b¦a >/dev/null2¦a < b¦a & b¦a $B¦a \"$B\"¦a $(b)¦a `b`¦(a)¦{ a; }¦a *¦a ~¦a 'b¦a ''¦a\rb¦a #b¦# a; b¦a 2>&12¦a |& b";
        let in_bash = "a\r\nb¦a\\ b¦B=c a $B¦B='c d'¦B='c[$(d)]'¦B=c; a $B:h¦B=c; a ${B:=d}¦a \"$(cat <<EOF\nb\nEOF\n)\"¦a \"$(cat <<'EOF'\nb) `c`\nEOF\n)\"¦a \"$(cat <<'EOF'\n'(' )\nEOF\n)\"¦a \"$(cat <<'EOF'\nEOF\nb\nEOF\n)\"¦a \"$(cat <<'EOF'\nb\nEOF\nc\n)\"";
        let in_powershell =
            "a 'b&c'¦a \"b\"c¦a @b¦a b,c¦a --% b¦a 'b’; c ‘'¦$a = 'b'¦a 'b\"'¦a 'b\nc'";
        for (dialect, own) in [(Dialect::Bash, in_bash), (Dialect::PowerShell, in_powershell)] {
            for text in in_both.split('¦').chain(own.split('¦')) {
                assert_eq!(shown(text, dialect), None, "{text} in {dialect:?}");
            }
        }
    }
}
