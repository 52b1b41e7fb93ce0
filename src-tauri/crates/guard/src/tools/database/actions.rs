//! What one call would do, by its verb or by the SQL, Redis commands or JavaScript that it is given.

use remit_model::ActionId::{self, AnyWrite, Delete, ReadConfiguration, ReadData, WriteData};
use remit_model::is_one_of;
use remit_shell::UNKNOWN;

use super::invocation::Invocation;
use crate::tools::sql;
use crate::tools::table::ActionTable;

const ACTIONS: ActionTable = ActionTable(include_str!("actions.txt"));
/// After one of these verbs, a migration tool is a client.
const CLIENT_VERBS: &str =
    "execute|query|dbshell|dbconsole|execute-sql|dbal:run-sql|doctrine:query:sql";
/// Each is looked up in the table.
const MOST_COMMANDS: usize = 1_000;

/// Gives a file's text, if it can be read.
type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Empty if it reaches no database.
pub(super) fn of(call: &Invocation, read: Read) -> Vec<ActionId> {
    let mut actions = of_command(call, read);
    if call.has("deletes") && !actions.is_empty() {
        actions.push(Delete);
    }
    let is_dry_run = call.program.get("verbs").is_some() && call.is_switched_on("--dry-run");
    if (is_dry_run || call.has("reads")) && !actions.is_empty() {
        return vec![ReadConfiguration];
    }
    let mut distinct = Vec::new();
    actions.into_iter().for_each(|it| distinct.extend((!distinct.contains(&it)).then_some(it)));
    distinct
}

fn of_command(call: &Invocation, read: Read) -> Vec<ActionId> {
    let (name, operands) = (call.program.name.as_str(), &call.arguments.operands[..]);
    let language = call.program.get("language");
    let client_verb = operands.iter().take(2).position(|it| is_one_of(CLIENT_VERBS, it));
    let texts = match (call.program.get("verbs"), language, client_verb) {
        (Some(_), ..) if operands.is_empty() => return Vec::new(),
        (Some(_), Some(_), Some(verb)) => texts(call, &operands[verb + 1..], read),
        // rake's `NAME=value` is no task.
        (Some(each), ..) if is_one_of(each, operands[0]) => {
            let verbs = operands.iter().filter(|verb| !verb.contains('='));
            return of_each(name, verbs.map(|verb| vec![*verb]));
        }
        (Some(_), ..) | (None, None, _) => {
            return look_up(name, &[&call.values("verb"), operands].concat());
        }
        (None, Some("redis"), _) if !operands.is_empty() => return look_up(name, operands),
        (None, Some("redis"), _) if call.arguments.has("--scan|--*keys|--rdb") => {
            return vec![ReadData];
        }
        (None, Some("redis"), _) if call.arguments.has("--eval|--cluster") => None,
        // Invoke-Sqlcmd takes its query by position too.
        _ if name == "invoke-sqlcmd" => texts(call, &operands[..operands.len().min(1)], read),
        _ => texts(call, &[], read),
    };
    let of_text = |text: &String| match language {
        Some("redis") => of_each(name, text.lines().map(|line| line.split_whitespace().collect())),
        Some("mongo") => of_javascript(text),
        _ => sql::actions(text),
    };
    texts.map_or(vec![AnyWrite], |texts| texts.iter().flat_map(of_text).collect())
}

/// All that it is given to run. `None` if some cannot be read, or if it waits for typing.
fn texts(call: &Invocation, given: &[&str], read: Read) -> Option<Vec<String>> {
    let mut texts =
        Vec::from_iter(call.values("text").iter().chain(given).map(|it| it.to_string()));
    let mut files = Vec::from_iter(call.values("files").into_iter().flat_map(|it| it.split(',')));
    if call.program.lists("language", "mongo") {
        files.extend(call.arguments.operands.iter().filter(|it| it.ends_with("js")));
    }
    if files.contains(&"-") || (texts.is_empty() && files.is_empty()) {
        let input = call.input?;
        match &input.file {
            Some(file) => files.push(file),
            None => texts.push(input.text.clone()),
        }
    }
    for file in files.into_iter().filter(|file| *file != "-") {
        texts.push(read(file)?);
    }
    Some(texts)
}

fn of_each<'a>(program: &str, commands: impl Iterator<Item = Vec<&'a str>>) -> Vec<ActionId> {
    let mut commands = commands.filter(|words| !words.is_empty());
    let first = commands.by_ref().take(MOST_COMMANDS);
    let mut actions = Vec::from_iter(first.flat_map(|words| look_up(program, &words)));
    actions.extend(commands.next().map(|_| AnyWrite));
    actions
}

/// The longest start that is listed, since `migrate shop zero` undoes what `migrate` does.
fn look_up(program: &str, operands: &[&str]) -> Vec<ActionId> {
    // A computed word still matches `*`.
    let operands = operands.iter().take(4).map(|it| it.to_lowercase().replace(UNKNOWN, "?"));
    let words = Vec::from_iter([program.to_owned()].into_iter().chain(operands));
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let starts = (1..=words.len()).rev().map(|length| ACTIONS.look_up(&words[..length]).actions);
    starts.into_iter().find(|actions| *actions != [AnyWrite]).unwrap_or(vec![AnyWrite])
}

/// By the methods that it calls. It does not parse the language, so text in a string counts too.
fn of_javascript(code: &str) -> Vec<ActionId> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == UNKNOWN;
    // Of all that `runCommand` can do, only this is known.
    let code = code.replace("{ ping:", "{ping:").replace("Command({ping:", "Ping(");
    let mut actions = vec![ReadConfiguration];
    let mut methods = Vec::new();
    for before in code.split_inclusive('(').filter_map(|it| it.strip_suffix('(')).map(str::trim_end)
    {
        let (start, name) = before.split_at(before.trim_end_matches(is_in_name).len());
        if start.ends_with('.') {
            methods.push(vec![name]);
        } else if before.ends_with(']') || is_one_of("load|require|eval|connect|Mongo", name) {
            actions.push(AnyWrite);
        }
    }
    actions.extend(of_each("mongosh", methods.into_iter()));
    actions.extend((code.contains("$out") || code.contains("$merge")).then_some(WriteData));
    actions.extend(code.lines().any(|line| line.trim().starts_with(UNKNOWN)).then_some(AnyWrite));
    actions
}
