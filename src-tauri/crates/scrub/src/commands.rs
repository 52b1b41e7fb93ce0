//! Passwords that only their place in a command gives away: `mysql -p…`, `curl -u ann:…`.
//!
//! The text is read word by word. A program's name starts a [`Command`] for each of its rows in
//! [`TOOLS`], and the words up to the end of that command are offered to each.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::judge::{Link, judge};
use super::labels::{self, Class};
use super::nearby::{shortly_after, skip};
use super::tools::{Form, TOOLS};
use super::value::{Shape, Value};
use super::vocabulary::{Role, pieces, role};
use super::{Hit, Kind};

/// How far after a program's name its arguments are looked for.
const REACH: usize = 1000;
const MOST_COMMANDS: usize = 8;
const LONGEST_NAME: usize = 24;

/// The word that must stand before a program's name, if any, and its index in [`TOOLS`].
type Row = (&'static str, usize);

/// By the last word of a program's name.
static ROWS: LazyLock<FxHashMap<&[u8], Vec<Row>>> = LazyLock::new(|| {
    let mut rows = FxHashMap::<_, Vec<_>>::default();
    for (row, (programs, _)) in TOOLS.iter().enumerate() {
        for program in programs.split(',') {
            let (first, last) = program.split_once(' ').unwrap_or(("", program));
            rows.entry(last.as_bytes()).or_default().push((first, row));
        }
    }
    rows
});

#[derive(Clone, Copy, Default)]
struct Word<'a> {
    text: &'a str,
    start: usize,
}

impl Word<'_> {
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

struct Command {
    row: usize,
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
    let (mut previous, mut before_previous) = (Word::default(), Word::default());
    let (mut at, mut read_to) = (0, 0);
    for piece in text.as_bytes().split_inclusive(|&it| it <= b' ') {
        let word = Word { text: text[at..at + piece.len()].trim_ascii_end(), start: at };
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
            for row in rows_for(previous, word) {
                if matches!(TOOLS[row].1, Form::Piped) && previous.text == "|" {
                    hits.extend(quoted_before_pipe(text, before_previous));
                }
                commands.retain(|command| command.row != row);
                if commands.len() == MOST_COMMANDS {
                    commands.remove(0);
                }
                let has_syntax =
                    word.text.contains(['-', '_']) || previous.text.ends_with("-secrets");
                commands.push(Command {
                    row,
                    until: at + REACH,
                    position: 0,
                    counted_to: 0,
                    has_syntax,
                });
            }
            (before_previous, previous) = (previous, word);
        }
        if piece.ends_with(b"\n") {
            commands.clear();
            previous = Word::default();
        }
    }
}

/// The rows of [`TOOLS`] for the program that this word names.
fn rows_for(previous: Word, word: Word) -> impl Iterator<Item = usize> {
    let (name, mut buffer) = (program_name(word.text), [0; LONGEST_NAME]);
    let rows = buffer.get_mut(..name.len()).and_then(|lower| {
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        ROWS.get(&*lower)
    });
    // Neither `az login -u ssh -p …` nor `oc login host/ssh -p …` starts an ssh.
    let is_argument = previous.text == "-u" || (rows.is_some() && word.text.contains('/'));
    let fits = move |first: &str, row: usize| match first {
        "" if matches!(TOOLS[row].1, Form::NoSecret(_)) && is_argument => false,
        // `docker run --name mongo -p 27017` starts no mongo.
        "" => !previous.text.starts_with("--") || matches!(previous.text, "--" | "--rm"),
        _ => program_name(previous.text).eq_ignore_ascii_case(first),
    };
    rows.into_iter().flatten().filter(move |(first, row)| fits(first, *row)).map(|&(_, row)| row)
}

/// `signtool` in `"C:\Kits\SignTool.exe"`, in `$(signtool` and in `%SIGNTOOL%`.
fn program_name(word: &str) -> &str {
    if word.contains("://") {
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
    fn takes_no_secret_after(&self, previous: Word) -> bool {
        let Form::NoSecret(options) = TOOLS[self.row].1 else { return false };
        options.split(' ').any(|option| option == previous.text)
    }

    fn read(&mut self, text: &str, previous: Word, word: Word) -> Option<Hit> {
        match TOOLS[self.row].1 {
            Form::Password(options) => password(text, value_of(text, options, previous, word)?),
            Form::Attached(options) => {
                let bare = skip(word.text, b"\"'`");
                let rest = options.split(' ').find_map(|option| bare.strip_prefix(option))?;
                let rest = rest.strip_prefix('=').unwrap_or(rest);
                if !rest.contains(char::is_alphanumeric) {
                    return None;
                }
                password(text, Value::at(text, word.end() - rest.len()))
            }
            Form::Key(options) => {
                let value = value_of(text, options, previous, word)?;
                judge(text, &value, Class::Secret, Link::Assigned)
            }
            Form::UserAndPassword(options) => {
                let attached = word.text.strip_prefix("-u").or(word.text.strip_prefix("-U"));
                let value = value_of(text, options, previous, word)
                    .or_else(|| Some(Value::at(text, word.end() - attached?.len())))?;
                after_user(text, value, word)
            }
            Form::Perhaps(options) => {
                let value = value_of(text, options, previous, word)?;
                let is_argument = value.is_quoted && previous.is_option();
                judge(
                    text,
                    &value,
                    Class::Password,
                    if is_argument { Link::Field } else { Link::Adjacent },
                )
            }
            Form::Position(position) => {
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
                argument(text, value, self.has_syntax)
            }
            Form::Anywhere if word.text.len() >= 6 && !word.is_option() => {
                judge(text, &Value::at(text, word.start), Class::Password, Link::Near)
            }
            Form::AfterName if names_a_password(previous.text) && !word.is_option() => {
                argument(text, Value::at(text, word.start), self.has_syntax)
            }
            Form::OracleLogin => {
                let from = word.start + word.text.find('/').filter(|&slash| slash > 0)? + 1;
                let end = word.text.rfind('@').map_or(word.end(), |at| word.start + at);
                if from >= end || word.text.starts_with('@') {
                    return None;
                }
                judge(text, &Value::exactly(text, from..end), Class::Password, Link::Field)
            }
            Form::Printed if word.text.len() >= 6 => printed(text, Value::at(text, word.start)),
            _ => None,
        }
    }
}

/// The value that this word gives to one of the options.
fn value_of<'a>(text: &'a str, options: &str, previous: Word, word: Word) -> Option<Value<'a>> {
    for option in options.split(' ') {
        let follows = after_option(previous.text, option).is_some_and(|rest| {
            // As in `["sqlcmd", "-P", "…"]`
            matches!(rest, "" | "\"," | "',")
        });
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
    let (start, rest) = skip(word, b"\"'`").split_at_checked(option.len())?;
    let is_same = match option.as_bytes() {
        [b'/', b'a'..=b'z', ..] => {
            start.starts_with(['/', '-']) && start[1..].eq_ignore_ascii_case(&option[1..])
        }
        [b'-', b'A'..=b'Z', _, ..] => start.eq_ignore_ascii_case(option),
        _ => start == option,
    };
    is_same.then_some(rest)
}

fn is_glue(word: &str) -> bool {
    role(word) == Some(Role::Glue)
}

/// What stands after a password's option, unless that is a sentence about the option.
fn password(text: &str, value: Value) -> Option<Hit> {
    // OpenSSL's way to say that the password itself follows.
    if value.text.starts_with("pass:") {
        let value = Value::exactly(text, value.range.start + 5..value.range.end);
        return judge(text, &value, Class::Password, Link::Assigned);
    }
    if matches!(value.text, "flag" | "switch" | "argument") {
        return None;
    }
    let hit = judge(text, &value, Class::Password, Link::Assigned)?;
    let may_be_port = value.text.split(':').all(|number| number.parse::<u16>().is_ok());
    if may_be_port {
        return Some((hit.0, Kind::PossibleSecret));
    }
    if value.ends_clause(text) || !value.text.bytes().all(|it| it.is_ascii_lowercase()) {
        return Some(hit);
    }
    // "/p takes the password", or `/p sunshine app.dll`?
    let next = shortly_after(text, value.range.end).split_whitespace().next().unwrap_or_default();
    (!is_glue(next)).then_some((hit.0, Kind::PossibleSecret))
}

/// What stands in a password's place, where a sentence could have put any word.
fn argument(text: &str, value: Value, has_syntax: bool) -> Option<Hit> {
    if value.is_quoted || matches!(value.shape(), Shape::Symbols | Shape::Random | Shape::Guid) {
        return judge(text, &value, Class::Password, Link::Assigned);
    }
    let next = shortly_after(text, value.range.end).trim_start_matches(' ');
    let is_plain_word = value.text.chars().skip(1).all(char::is_lowercase);
    let is_in_command = if is_plain_word {
        has_syntax && value.ends_clause(text)
    } else {
        has_syntax || value.ends_clause(text)
    };
    if !is_in_command && !next.starts_with(['/', '-']) {
        return None;
    }
    let (range, _) = password(text, value)?;
    Some((range, Kind::PossibleSecret))
}

/// `DB_PASSWORD` or `"Db:Password"`, and not the plain word.
fn names_a_password(word: &str) -> bool {
    let name = word.trim_matches(['"', '\'']);
    let is_last = |label: labels::Label| label.class == Class::Password && label.end == name.len();
    name.len() < 64
        && !name.contains('=')
        && pieces(name).count() > 1
        && labels::find(name).any(is_last)
}

fn after_user(text: &str, value: Value, word: Word) -> Option<Hit> {
    let Some((user, _)) = value.text.split_once([':', '%', ',']) else {
        // A key in the user's place, with an empty password.
        let is_key = word.text.ends_with(':');
        return is_key.then(|| judge(text, &value, Class::Secret, Link::Assigned)).flatten();
    };
    let password = Value::exactly(text, value.range.start + user.len() + 1..value.range.end);
    judge(text, &password, Class::Password, Link::Assigned)
}

fn printed(text: &str, value: Value) -> Option<Hit> {
    let rest = &text[value.range.end..text.floor_char_boundary(value.range.end + 100)];
    let piped = rest.trim_start_matches(['"', '\'', ' ']).strip_prefix('|')?.lines().next()?;
    if !["login", "passw", "secret", "sudo -S", "kinit"].iter().any(|it| piped.contains(it)) {
        return None;
    }
    let name = value.text.find(':').map_or(0, |colon| colon + 1);
    let password = Value::exactly(text, value.range.start + name..value.range.end);
    judge(text, &password, Class::Password, Link::Said)
}

/// `last` is the last word of the quoted text.
fn quoted_before_pipe(text: &str, last: Word) -> Option<Hit> {
    let quote = last.text.chars().next_back().filter(|it| ['"', '\''].contains(it))?;
    let end = last.end() - 1;
    let from = text.ceil_char_boundary(end.saturating_sub(100));
    let start = from + text[from..end].rfind([quote, '\n'])? + 1;
    judge(text, &Value::exactly(text, start..end), Class::Password, Link::Assigned)
}

/// Addresses with no `://`: Oracle's `user/password@host` and MySQL's `user:password@tcp(host)`.
fn before_host(text: &str, word: Word) -> Option<Hit> {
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
    judge(text, &password, Class::Password, Link::Assigned)
}
