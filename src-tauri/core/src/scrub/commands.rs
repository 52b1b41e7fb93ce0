//! Passwords that only their place in a command gives away: `mysql -p…`, `curl -u ann:…`.

use super::Hit;
use super::judge::{Link, judge};
use super::labels::Class;
use super::nearby::skip;
use super::value::Value;

/// How far after a program's name its flags are looked for.
const REACH: usize = 400;

/// The words after which a program takes a secret.
fn flags_of(program: &str) -> Option<&'static [&'static str]> {
    Some(match program {
        "login" | "sshpass" | "mongo" | "mongosh" | "mongodump" | "mongorestore" | "cqlsh" => {
            &["-p"]
        }
        "mysql" | "mysqldump" | "mysqladmin" | "mariadb" | "7z" => &["-p…"],
        "sqlcmd" | "bcp" | "osql" | "isql" | "zip" | "unzip" | "mosquitto_pub" => &["-P"],
        "pac" => &["-p", "-cs"],
        "snyk" => &["auth"],
        "redis-cli" => &["-a", "AUTH"],
        "ldapsearch" | "ldapadd" | "ldapmodify" | "ldapwhoami" => &["-w"],
        "openssl" => &["-passin", "-passout", "-pass", "-password"],
        "ssh-keygen" => &["-N", "-P"],
        "curl" | "http" | "lftp" | "smbclient" => &["-u", "--user", "--proxy-user", "-a", "-U"],
        "secret" | "secretsmanager" | "put-parameter" => {
            &["--value", "--body", "-b", "--secret-string"]
        }
        "ConvertTo-SecureString" => &["", "-String"],
        "IDENTIFIED" | "identified" => &["BY", "by"],
        "sqlplus" | "expdp" | "impdp" | "htpasswd" | "net" | "echo" | "printf" | "cmdkey" => &["*"],
        _ => return None,
    })
}

pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    let (mut flags, mut program, mut until): (&[&str], _, _) = (&[], "", 0);
    let (mut last, mut at, mut read_to) = ("", 0, 0);
    for piece in text.as_bytes().split_inclusive(|&it| it <= b' ') {
        let start = at;
        at += piece.len();
        let piece = &text[start..at];
        let word = piece.trim_ascii_end();
        if start < until && start >= read_to && !word.is_empty() {
            let previous = if last == program { "" } else { last };
            if let Some((value, class, link)) =
                argument(text, start, word, previous, program, flags)
            {
                read_to = value.range.end;
                hits.extend(judge(text, &value, class, link));
            }
        }
        if word.len() > 16 && start >= read_to {
            hits.extend(before_host(text, start, word));
        }
        let name = skip(word, b"`($\"");
        if let Some(its_flags) = flags_of(name.strip_suffix(".exe").unwrap_or(name))
            && !last.starts_with('-')
        {
            (flags, program, until) = (its_flags, word, at + REACH);
        }
        let is_continued = matches!(word, "\\" | "`" | "^");
        if (piece.ends_with('\n') && !is_continued) || matches!(word, "&&" | "|" | ";") {
            until = 0;
        }
        if !word.is_empty() && !is_continued {
            last = word;
        }
    }
}

/// Addresses with no `://`: Oracle's `user/password@host` and MySQL's `user:password@tcp(host)`.
fn before_host(text: &str, start: usize, word: &str) -> Option<Hit> {
    let (account, host) = word.rsplit_once('@')?;
    let from = match account.find(":thin:") {
        Some(at) => at + account[at..].find('/')?,
        None if host.starts_with("tcp(") => account.rfind(':')?,
        None => return None,
    };
    let password = Value::exactly(text, start + from + 1..start + account.len());
    judge(text, &password, Class::Password, Link::Assigned)
}

fn argument<'a>(
    text: &'a str,
    start: usize,
    word: &str,
    previous: &str,
    program: &str,
    flags: &[&str],
) -> Option<(Value<'a>, Class, Link)> {
    if flags == ["*"] {
        return positional(text, start, word, previous, program);
    }
    if flags == ["-p…"] {
        let is_attached = word.len() > 2 && word.starts_with("-p");
        return is_attached.then(|| (Value::at(text, start + 2), Class::Password, Link::Assigned));
    }
    if !flags.contains(&previous) || word.starts_with('-') && word.len() < 16 {
        return None;
    }
    let value = Value::at(text, start);
    match previous {
        "-u" | "--user" | "--proxy-user" | "-U" | "-a" if flags.contains(&"-u") => {
            let Some((user, _)) = value.text.split_once([':', '%', ',']) else {
                // A key in the user's place, with an empty password.
                return word.ends_with(':').then_some((value, Class::Secret, Link::Assigned));
            };
            let password = value.range.start + user.len() + 1..value.range.end;
            Some((Value::exactly(text, password), Class::Password, Link::Assigned))
        }
        _ if word.starts_with("pass:") => {
            Some((Value::at(text, start + 5), Class::Password, Link::Assigned))
        }
        // These stand in sentences too, or take values that are not secret.
        "" | "by" | "--value" | "--body" | "-b" => {
            let link =
                if value.is_quoted && previous != "by" { Link::Field } else { Link::Adjacent };
            Some((value, Class::Password, link))
        }
        _ => Some((value, Class::Password, Link::Field)),
    }
}

fn positional<'a>(
    text: &'a str,
    start: usize,
    word: &str,
    previous: &str,
    program: &str,
) -> Option<(Value<'a>, Class, Link)> {
    if word.len() < 6 {
        return None;
    }
    if program.ends_with("sqlplus") || program.ends_with("pdp") {
        let from = start + word.find('/')? + 1;
        let end = word.rfind('@').map_or(start + word.len(), |at| start + at);
        return (from < end)
            .then(|| (Value::exactly(text, from..end), Class::Password, Link::Field));
    }
    let value = Value::at(text, start);
    if program.ends_with("echo") || program.ends_with("printf") {
        let rest = &text[value.range.end..text.floor_char_boundary(value.range.end + 100)];
        let piped = rest.trim_start_matches(['"', '\'', ' ']).strip_prefix('|')?.lines().next()?;
        let takes_secret =
            ["login", "passw", "secret", "sudo -S"].iter().any(|it| piped.contains(it));
        let name = value.text.find(':').map_or(0, |colon| colon + 1);
        let password = Value::exactly(text, value.range.start + name..value.range.end);
        return takes_secret.then_some((password, Class::Password, Link::Said));
    }
    (!previous.is_empty()).then_some((value, Class::Password, Link::Near))
}
