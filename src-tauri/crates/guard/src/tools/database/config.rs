//! Finds where a project's file names its database. Such files are YAML, INI, HCL, XML or code, so
//! this goes by lines and keys and parses none of them. No I/O.
//!
//! | Line | Variables | Literals |
//! |---|---|---|
//! | `host: db.example.com` | | `db.example.com` |
//! | `url = env("DATABASE_URL")` | `DATABASE_URL` | |
//! | `'HOST': os.getenv('DB_HOST', 'localhost'),` | `DB_HOST` | `localhost` |
//! | `host: settings.host,` | | |

use remit_model::is_one_of;

const HOST_KEYS: &str = "host|hostname|server|db_host|database_host";
const CONNECTION_KEYS: &str = "url|uri|dsn|directurl|clienturl|connection|*connectionstring|*database_ur*|db_url|use_env_variable";
const ADDRESS_VARIABLES: &str = "*URL|*_URL_*|*URI|*HOST|*HOSTNAME|*DSN|*SERVER|*CONNECTION_STRING";
const DATABASE_VARIABLES: &str =
    "*DATABASE*|*DB_*|PG*|*POSTGRES*|*MYSQL*|*MONGO*|SQL*|RDS_*|DIRECT_URL";
const CONNECTIONS: &str = "postgres*://*|mysql*://*|mariadb*://*|mssql*://*|sqlserver://*|mongodb*://*|redis*://*|libsql://*|cockroach*://*|jdbc:*|sqlite*:*|server=*|host=*|data source=*";
const STAGES: &str = "development|dev|test|staging|production|prod";

/// One setting that names a database. With neither variables nor literals, it is computed.
#[derive(Default)]
pub(super) struct Setting<'a> {
    pub variables: Vec<&'a str>,
    /// They count unless a variable is set.
    pub literals: Vec<&'a str>,
}

/// In code, a value ends at a comma, and only what stands in quotes is text.
pub(super) fn is_code(file_name: &str) -> bool {
    !is_one_of("*.yml|*.yaml|*.ini|*.conf|*.properties|*.xml", file_name)
}

pub(super) fn is_connection(text: &str) -> bool {
    is_one_of(CONNECTIONS, &text.to_lowercase())
}

pub(super) fn is_database_variable(name: &str) -> bool {
    is_one_of(ADDRESS_VARIABLES, name) && is_one_of(DATABASE_VARIABLES, name)
}

/// Those of the section `name`. If that has none of its own, those of what it is built on: a YAML
/// anchor, or all that stands before the first stage. Without such a section, all of them.
pub(super) fn settings<'a>(text: &'a str, name: &str, is_code: bool) -> Vec<Setting<'a>> {
    let is_comment = |line: &&str| {
        ["#", "//", ";", "*", "/*"].iter().any(|it| line.trim_start().starts_with(it))
    };
    let lines = Vec::from_iter(text.lines().filter(|line| !is_comment(line)));
    let scan = |lines: &[&'a str]| Vec::from_iter(lines.iter().flat_map(|it| in_line(it, is_code)));
    let section = blocks(&lines, |line| !name.is_empty() && heading(line) == Some(name));
    if section.is_empty() {
        return scan(&lines);
    }
    let mut settings = scan(&section);
    if settings.iter().all(|it| it.variables.is_empty() && it.literals.is_empty()) {
        let anchor = section.iter().find_map(|line| Some(line.split_once(": *")?.1.trim()));
        let is_stage = |line: &&str| heading(line).is_some_and(|it| is_one_of(STAGES, it));
        settings.extend(scan(&match anchor {
            Some(anchor) => {
                blocks(&lines, |it| it.split_once('&').is_some_and(|it| it.1.trim() == anchor))
            }
            None => lines.iter().copied().take_while(|line| !is_stage(line)).collect(),
        }));
    }
    settings
}

/// The name in `live:`, `"live": {`, `env "live" {`, `[environments.live]` or `DATABASES = {`.
fn heading(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches("env \"").trim_start_matches("[environments.");
    let line = line.trim_start_matches(['"', '\'', '[']);
    let (name, rest) = line.split_at(line.find(|c| !is_in_word(c) && c != '-')?);
    rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '{', '=', '[', ']']).then_some(name)
}

/// Each line that starts one, with those below it that are indented more, or up to the next `[…]`.
fn blocks<'a>(lines: &[&'a str], is_start: impl Fn(&str) -> bool) -> Vec<&'a str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut start: Option<&str> = None;
    let is_inside = |line: &&'a str| {
        start = start.filter(|start| match start.starts_with('[') {
            true => !line.starts_with('['),
            false => line.trim().is_empty() || indent(line) > indent(start),
        });
        start = start.or(is_start(line).then_some(*line));
        start.is_some()
    };
    lines.iter().copied().filter(is_inside).collect()
}

fn in_line(line: &str, is_code: bool) -> Vec<Setting<'_>> {
    let mut settings = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(is_in_word) {
        let word;
        (word, rest) = rest[start..]
            .split_at(rest[start..].find(|c| !is_in_word(c)).unwrap_or(rest.len() - start));
        let key = word.to_lowercase();
        let is_host = is_one_of(HOST_KEYS, &key);
        if (is_host || is_one_of(CONNECTION_KEYS, &key))
            && let Some((value, after)) = value_after_key(rest, is_code)
        {
            settings.push(setting(value, is_host, is_code));
            rest = after;
        }
    }
    if settings.is_empty() {
        let variables = Vec::from_iter(words(line).filter(|word| is_database_variable(word)));
        let is_own = |text: &&str| is_connection(text) && !text.starts_with("redis");
        let literals = Vec::from_iter(strings(line).filter(is_own));
        let is_setting = !variables.is_empty() || !literals.is_empty();
        settings.extend(is_setting.then_some(Setting { variables, literals }));
    }
    settings
}

/// The value and what follows it. `None` if there is none, or it is an object with keys of its own.
fn value_after_key(text: &str, is_code: bool) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['"', '\'', ']', ' ', '\t']);
    let text = ["=>", ":", "=", ">"].iter().find_map(|sign| text.strip_prefix(sign))?.trim();
    if text.starts_with(['=', '/']) || (text.starts_with('{') && !text.starts_with("{{")) {
        return None;
    }
    if !is_code {
        let value = text.split(" #").next()?.split("</").next()?.trim();
        return (!value.is_empty()).then_some((value, ""));
    }
    let (mut depth, mut quote) = (0, None);
    let end = text.find(|c| {
        match (quote, c) {
            (None, '"' | '\'' | '`') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        depth < 0 || (depth == 0 && quote.is_none() && ",;".contains(c))
    });
    Some(text.split_at(end.unwrap_or(text.len())))
}

fn setting(value: &str, is_host: bool, is_code: bool) -> Setting<'_> {
    let variables = Vec::from_iter(words(value).filter(|it| is_one_of(ADDRESS_VARIABLES, it)));
    let whole = value.trim().trim_matches(['"', '\'']);
    let is_plain = (!is_code || whole.len() < value.trim().len())
        && !whole.contains(['"', '\'', '<', '{', '$', '%']);
    if is_plain && !variables.contains(&whole) {
        return Setting { variables: Vec::new(), literals: vec![whole] };
    }
    // Any other string in an expression may be a password, or the key of a secret.
    let is_default_host = |text: &str| {
        let is_like_a_host =
            text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || ".-".contains(c));
        is_host && !variables.is_empty() && !text.is_empty() && is_like_a_host
    };
    let literals = strings(value)
        .chain([whole])
        .filter(|it| is_connection(it) || is_default_host(it))
        .collect();
    Setting { variables, literals }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c))
}

/// What follows each quote, up to the next.
pub(super) fn strings(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'', '`']).skip(1)
}
