//! nox's sessions. They are Python, so only one that just installs and runs is understood.

use crate::shell_text::{ARGUMENTS, UNKNOWN_COMMAND};
use crate::{Caveat, TaskList, quoted};

const HARMLESS_STATEMENTS: [&str; 2] = ["session.install(", "session.log("];

pub(crate) fn read(text: &str, list: &mut TaskList) {
    let mut lines = text.lines().enumerate().peekable();
    let mut decorator = String::new();
    while let Some((index, line)) = lines.next() {
        let Some(function) = line.strip_prefix("def ").and_then(|it| it.split('(').next()) else {
            if line.starts_with('@') || !decorator.is_empty() {
                decorator.push_str(line);
            }
            continue;
        };
        let mut body = String::new();
        while let Some((_, line)) =
            lines.next_if(|(_, it)| it.is_empty() || it.starts_with([' ', '\t', ')']))
        {
            body.extend([line.split(" #").next().unwrap_or_default(), "\n"]);
        }
        let decorator = std::mem::take(&mut decorator);
        if !decorator.contains("session") {
            continue;
        }
        let given_name =
            decorator.split_once("name=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        let name = given_name.unwrap_or(function);
        list.default.push(name.to_owned());
        let task = list.task(name);
        task.line = Some(index + 1);
        let without_docstrings: String = body.split("\"\"\"").step_by(2).collect();
        for statement in statements(&without_docstrings) {
            if let Some(arguments) = statement.strip_prefix("session.run(") {
                task.scripts.push(command_of(arguments.trim_end_matches(')')));
            } else if !HARMLESS_STATEMENTS.iter().any(|it| statement.starts_with(it)) {
                task.caveat = Some(Caveat::NotRead("a session with Python of its own"));
            }
        }
    }
}

/// A statement goes on to the next line while a bracket is open.
fn statements(code: &str) -> Vec<String> {
    let (mut all, mut depth) = (Vec::<String>::new(), 0_usize);
    for line in code.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match all.last_mut().filter(|_| depth > 0) {
            Some(statement) => statement.push_str(line),
            None => all.push(line.to_owned()),
        }
        depth = (depth + line.matches('(').count()).saturating_sub(line.matches(')').count());
    }
    all
}

/// From the arguments of `session.run`, such as `"pytest", *session.posargs`.
fn command_of(arguments: &str) -> String {
    let word = |argument: &str| match argument {
        "*session.posargs" => ARGUMENTS.to_owned(),
        _ if argument.starts_with(['"', '\'']) => quoted(argument.trim_matches(['"', '\''])),
        _ if argument.starts_with("external=") || argument.starts_with("silent=") => String::new(),
        _ => UNKNOWN_COMMAND.to_owned(),
    };
    let arguments = arguments.split(',').map(str::trim).filter(|it| !it.is_empty());
    arguments.map(word).collect::<Vec<_>>().join(" ")
}
