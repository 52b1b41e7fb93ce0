//! Passwords that only their place in a command gives away: `mysql -p…`, `curl -u ann:…`.
//!
//! The text is read word by word. A program's name starts a [`Command`] for each of its rules in
//! `programs.txt`, and the words up to the end of that command are offered to each. This is no
//! shell parser: commands stand in prose and tables, cut short or with their quotes unbalanced.

use remit_model::is_one_of;

use super::programs::PasswordSyntax::*;
use super::programs::{ProgramRule, RULES};
use crate::assess::Distance::{Adjacent, Assigned, Field, Near, Said};
use crate::assess::assess;
use crate::finding::{Hit, Kind};
use crate::labels::{self, Label, LabelKind};
use crate::text::vocabulary::is_glue;
use crate::text::{pieces, skip, text_after, text_before};
use crate::value::{Shape, Value};

/// How far after a program's name its arguments are looked for.
const REACH: usize = 1000;
const MOST_COMMANDS: usize = 8;

/// What stands between spaces.
#[derive(Clone, Copy, Default)]
struct Argument<'a> {
    text: &'a str,
    start: usize,
}

impl Argument<'_> {
    fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// A bullet is none, and nor is a path.
    fn is_option(self) -> bool {
        match self.text.as_bytes() {
            [b'-', _, ..] => true,
            [b'/', ..] => {
                let name = self.text[1..].split([':', '=']).next().unwrap_or_default();
                name.trim_end_matches(['`', '"', '.', ','])
                    .bytes()
                    .all(|it| it.is_ascii_alphanumeric() || it == b'-')
            }
            _ => false,
        }
    }
}

/// One rule, applied to the words after a program's name.
struct Command {
    rule: ProgramRule,
    /// Where in the text it stops applying.
    until: usize,
    /// How many arguments have gone by, not counting options.
    position: usize,
    /// Where the last of them ends, which may be some words on if it is quoted.
    counted_to: usize,
    /// Something in it so far is no plain word, so it is unlikely to be a sentence.
    has_syntax: bool,
}

pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    let mut commands: Vec<Command> = Vec::new();
    let (mut previous, mut before_previous) = (Argument::default(), Argument::default());
    let (mut at, mut read_to) = (0, 0);
    for piece in text.as_bytes().split_inclusive(|&it| it <= b' ') {
        let word = Argument { text: text[at..at + piece.len()].trim_ascii_end(), start: at };
        at += piece.len();
        if matches!(word.text, "\\" | "`" | "^") {
            continue;
        }
        if !word.text.is_empty() {
            commands.retain(|command| word.start < command.until);
            if matches!(word.text, "&&" | "||" | "|" | ";") {
                commands.clear();
            }
            if word.start >= read_to {
                let latest_first = commands.iter_mut().rev();
                let found = latest_first
                    .take_while(|command| !command.takes_no_secret_after(previous))
                    .filter_map(|command| command.read(text, previous, word));
                for hit in found.chain(before_host(text, word)) {
                    read_to = read_to.max(hit.0.end);
                    hits.push(hit);
                }
            }
            for rule in rules_for(previous, word) {
                if rule.syntax == Piped && previous.text == "|" {
                    hits.extend(quoted_before_pipe(text, before_previous));
                }
                commands.retain(|command| command.rule != rule);
                if commands.len() == MOST_COMMANDS {
                    commands.remove(0);
                }
                let has_syntax =
                    word.text.contains(['-', '_']) || previous.text.ends_with("-secrets");
                let until = at + REACH;
                commands.push(Command { rule, until, position: 0, counted_to: 0, has_syntax });
            }
            (before_previous, previous) = (previous, word);
        }
        if piece.ends_with(b"\n") {
            commands.clear();
            previous = Argument::default();
        }
    }
}

/// The rules for the program that this word names.
fn rules_for(previous: Argument, word: Argument) -> impl Iterator<Item = ProgramRule> {
    let rules = RULES.get(program_name(word.text).to_ascii_lowercase().as_str());
    // Neither `az login -u ssh -p …` nor `oc login host/ssh -p …` starts an ssh.
    let is_argument = previous.text == "-u" || (rules.is_some() && word.text.contains('/'));
    let fits = move |&&(first, rule): &&(&str, ProgramRule)| match first {
        "" if rule.syntax == NoSecret && is_argument => false,
        // `docker run --name mongo -p 27017` starts no mongo.
        "" => !previous.text.starts_with("--") || matches!(previous.text, "--" | "--rm"),
        _ => program_name(previous.text).eq_ignore_ascii_case(first),
    };
    rules.into_iter().flatten().filter(fits).map(|&(_, rule)| rule)
}

/// `signtool` in `"C:\Kits\SignTool.exe"`, in `$(signtool` and in `%SIGNTOOL%`.
fn program_name(word: &str) -> &str {
    if word.as_bytes().windows(3).any(|it| it == b"://") {
        return "";
    }
    let word = word.trim_end_matches(['"', '\'', '`', ',', '*', '%']);
    let name =
        word.rsplit(['/', '\\', '"', '\'', '`', '(', '>', '*', '$', '%']).next().unwrap_or(word);
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("exe") => stem,
        _ if name.ends_with(".deploy.cmd") => "deploy.cmd",
        _ => name,
    }
}

impl Command {
    fn takes_no_secret_after(&self, previous: Argument) -> bool {
        self.rule.syntax == NoSecret && is_one_of(self.rule.options, previous.text)
    }

    fn read(&mut self, text: &str, previous: Argument, word: Argument) -> Option<Hit> {
        let options = self.rule.options;
        let option_value = || value_of_option(text, options, previous, word);
        match self.rule.syntax {
            Password => after_password_option(option_value()?),
            Attached => {
                let bare = skip(word.text, "\"'`");
                let rest = options.split('|').find_map(|option| bare.strip_prefix(option))?;
                let rest = rest.strip_prefix('=').unwrap_or(rest);
                if !rest.contains(char::is_alphanumeric) {
                    return None;
                }
                after_password_option(Value::at(text, word.end() - rest.len()))
            }
            Key => assess(&option_value()?, LabelKind::Secret, Assigned),
            UserAndPassword => {
                let attached = word.text.strip_prefix("-u").or(word.text.strip_prefix("-U"));
                let value = option_value()
                    .or_else(|| Some(Value::at(text, word.end() - attached?.len())))?;
                after_user(value, word)
            }
            Perhaps => {
                let value = option_value()?;
                let is_argument = value.is_quoted && previous.is_option();
                assess(&value, LabelKind::Password, if is_argument { Field } else { Adjacent })
            }
            Position => self.read_position(text, previous, word),
            Anywhere if word.text.len() >= 6 && !word.is_option() => {
                assess(&Value::at(text, word.start), LabelKind::Password, Near)
            }
            AfterName if names_a_password(previous.text) && !word.is_option() => {
                positional(Value::at(text, word.start), self.has_syntax)
            }
            OracleLogin => {
                let from = word.start + word.text.find('/').filter(|&slash| slash > 0)? + 1;
                let end = word.text.rfind('@').map_or(word.end(), |at| word.start + at);
                if from >= end || word.text.starts_with('@') {
                    return None;
                }
                assess(&Value::exactly(text, from..end), LabelKind::Password, Field)
            }
            Printed if word.text.len() >= 6 => printed(Value::at(text, word.start)),
            _ => None,
        }
    }

    fn read_position(&mut self, text: &str, previous: Argument, word: Argument) -> Option<Hit> {
        let position: usize = self.rule.options.parse().expect("a position is a number");
        // `net use` may name a drive first.
        let is_drive = word.text.len() == 2 && word.text.ends_with(':');
        let is_any_drive = word.text == "*" && self.position == 0;
        if word.is_option() || is_drive || is_any_drive || word.start < self.counted_to {
            return None;
        }
        if self.position >= position || is_glue(word.text) {
            self.until = 0;
            return None;
        }
        let value = Value::at(text, word.start);
        (self.position, self.counted_to) = (self.position + 1, value.range.end);
        // In `smbclient //host/share -U ann`, the option has taken it.
        let is_taken = previous.text.starts_with('-') && position > 1;
        if self.position < position || is_taken {
            self.has_syntax |= !word.text.bytes().all(|it| it.is_ascii_alphabetic());
            return None;
        }
        positional(value, self.has_syntax)
    }
}

/// The value that this word gives to one of the options.
fn value_of_option<'a>(
    text: &'a str,
    options: &str,
    previous: Argument,
    word: Argument,
) -> Option<Value<'a>> {
    for option in options.split('|') {
        // As in `["sqlcmd", "-P", "…"]`
        let follows = matches!(after_option(previous.text, option), Some("" | "\"," | "',"));
        if follows && !(word.is_option() && word.text.len() < 16) {
            return Some(Value::at(text, word.start));
        }
        if let Some(rest) = after_option(word.text, option)
            && let Some(value) = rest.strip_prefix([':', '='])
        {
            return Some(Value::at(text, word.end() - value.len()));
        }
    }
    None
}

/// The rest of a word that starts with the option.
fn after_option<'a>(word: &'a str, option: &str) -> Option<&'a str> {
    let (start, rest) = skip(word, "\"'`").split_at_checked(option.len())?;
    let is_same = match option.as_bytes() {
        [b'/', b'a'..=b'z', ..] => {
            start.starts_with(['/', '-']) && start[1..].eq_ignore_ascii_case(&option[1..])
        }
        [b'-', b'A'..=b'Z', _, ..] => start.eq_ignore_ascii_case(option),
        _ => start == option,
    };
    is_same.then_some(rest)
}

/// What stands after a password's option, unless that is a sentence about the option.
fn after_password_option(value: Value) -> Option<Hit> {
    // OpenSSL's way to say that the password itself follows.
    if value.text.starts_with("pass:") {
        return assess(&value.without_first("pass:".len()), LabelKind::Password, Assigned);
    }
    if matches!(value.text, "flag" | "switch" | "argument") {
        return None;
    }
    let hit = assess(&value, LabelKind::Password, Assigned)?;
    let may_be_port = value.text.split(':').all(|number| number.parse::<u16>().is_ok());
    if may_be_port {
        return Some((hit.0, Kind::PossibleSecret));
    }
    if value.ends_clause() || !value.text.bytes().all(|it| it.is_ascii_lowercase()) {
        return Some(hit);
    }
    // "/p takes the password", or `/p sunshine app.dll`?
    let next = value.after().split_whitespace().next().unwrap_or_default();
    (!is_glue(next)).then_some((hit.0, Kind::PossibleSecret))
}

/// What stands in a password's place, where a sentence could have put any word.
fn positional(value: Value, has_syntax: bool) -> Option<Hit> {
    if value.is_quoted || matches!(value.shape(), Shape::Symbols | Shape::Random | Shape::Guid) {
        return assess(&value, LabelKind::Password, Assigned);
    }
    let next = value.after().trim_start_matches(' ');
    let is_plain_word = value.text.chars().skip(1).all(char::is_lowercase);
    let ends_clause = value.ends_clause();
    let is_in_command =
        if is_plain_word { has_syntax && ends_clause } else { has_syntax || ends_clause };
    if !is_in_command && !next.starts_with(['/', '-']) {
        return None;
    }
    let (range, _) = after_password_option(value)?;
    Some((range, Kind::PossibleSecret))
}

/// `DB_PASSWORD` or `"Db:Password"`, and not the plain word.
fn names_a_password(word: &str) -> bool {
    let name = word.trim_matches(['"', '\'']);
    let is_last = |label: Label| label.kind == LabelKind::Password && label.end == name.len();
    name.len() < 64
        && !name.contains('=')
        && pieces(name).count() > 1
        && labels::find(name).any(is_last)
}

/// The password in `ann:…`, `ann%…` or `ann,…`.
fn after_user(value: Value, word: Argument) -> Option<Hit> {
    let Some((user, _)) = value.text.split_once([':', '%', ',']) else {
        // A key in the user's place, with an empty password.
        let is_key = word.text.ends_with(':');
        return is_key.then(|| assess(&value, LabelKind::Secret, Assigned)).flatten();
    };
    assess(&value.without_first(user.len() + 1), LabelKind::Password, Assigned)
}

/// What `echo` pipes into something that takes a password.
fn printed(value: Value) -> Option<Hit> {
    let rest = text_after(value.source, value.range.end, 100);
    let piped = rest.trim_start_matches(['"', '\'', ' ']).strip_prefix('|')?.lines().next()?;
    if !["login", "passw", "secret", "sudo -S", "kinit"].iter().any(|it| piped.contains(it)) {
        return None;
    }
    let name = value.text.find(':').map_or(0, |colon| colon + 1);
    assess(&value.without_first(name), LabelKind::Password, Said)
}

/// `last` is the last word of the quoted text.
fn quoted_before_pipe(text: &str, last: Argument) -> Option<Hit> {
    let quote = last.text.chars().next_back().filter(|it| ['"', '\''].contains(it))?;
    let end = last.end() - 1;
    let (_, quoted) = text_before(text, end, 100).rsplit_once([quote, '\n'])?;
    assess(&Value::exactly(text, end - quoted.len()..end), LabelKind::Password, Assigned)
}

/// Addresses with no `://`: Oracle's `user/password@host` and MySQL's `user:password@tcp(host)`.
fn before_host(text: &str, word: Argument) -> Option<Hit> {
    if word.text.len() <= 16 {
        return None;
    }
    let (account, host) = word.text.rsplit_once('@')?;
    let from = match account.find(":thin:") {
        Some(at) => at + account[at..].find('/')?,
        None if host.starts_with("tcp(") => account.rfind(':')?,
        None => return None,
    };
    let password = Value::exactly(text, word.start + from + 1..word.start + account.len());
    assess(&password, LabelKind::Password, Assigned)
}
