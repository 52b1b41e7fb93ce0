//! The task runners that live in pyproject.toml, and nox.

use serde_json::Value;

use super::{ARGUMENTS, Kind, Runner, Task, UNKNOWN_VALUE, exports, fill, quoted};
use crate::commands::Effect;
use crate::text::{entries, strings};

pub(super) fn read(kind: Kind, project: &Value, runner: &mut Runner) -> Option<()> {
    let tool = &project["tool"];
    let table = match kind {
        Kind::Poe => &tool["poe"]["tasks"],
        Kind::Pdm => &tool["pdm"]["scripts"],
        Kind::Taskipy => &tool["taskipy"]["tasks"],
        _ => &tool["hatch"]["envs"],
    };
    table.as_object()?;
    runner.is_partial = kind == Kind::Poe && !tool["poe"]["include"].is_null();
    if kind == Kind::Hatch {
        entries(table).for_each(|(name, environment)| read_hatch(name, environment, runner));
        return Some(());
    }
    for (name, definition) in entries(table) {
        let task = runner.task(name);
        task.is_hidden = name.starts_with('_');
        add_step(task, definition, table);
    }
    runner.add_hooks("_");
    Some(())
}

fn add_step(task: &mut Task, step: &Value, table: &Value) {
    let variables = exports(&step["env"]);
    task.scripts.push(variables);
    let command = [step, &step["cmd"], &step["shell"]].into_iter().find(|it| it.is_string());
    if let Some(text) = command.and_then(Value::as_str) {
        task.scripts.push(with_arguments(text));
    } else if step["cmd"].is_array() {
        let words: Vec<String> = strings(&step["cmd"]).into_iter().map(quoted).collect();
        task.scripts.push(format!("{} {ARGUMENTS}", words.join(" ")));
    } else if ["script", "call", "expr", "switch"].iter().any(|key| !step[key].is_null()) {
        task.declared = Some((Effect::Unknown, "a task written in Python"));
    }
    let lists = [step, &step["sequence"], &step["parallel"], &step["composite"], &step["deps"]];
    let items = lists.into_iter().filter_map(Value::as_array).flatten();
    for item in items.chain(step.get("ref")) {
        let text = item.as_str().unwrap_or_default().trim();
        let (name, arguments) = text.split_once(' ').unwrap_or((text, ""));
        if table.get(name).is_some() {
            task.needs.push(name.to_owned());
            task.scripts.push(format!("arguments={}", quoted(arguments)));
        } else {
            add_step(task, item, table);
        }
    }
}

fn read_hatch(environment: &str, settings: &Value, runner: &mut Runner) {
    let scripts = &settings["scripts"];
    let full = |name: &str| match environment {
        "default" => name.to_owned(),
        _ => format!("{environment}:{name}"),
    };
    for (name, commands) in entries(scripts) {
        let task = runner.task(&full(name));
        for command in strings(commands).into_iter().map(|it| it.trim_start_matches("- ")) {
            let (first, arguments) = command.split_once(' ').unwrap_or((command, ""));
            if first != name && scripts.get(first).is_some() {
                task.needs.push(full(first));
                task.scripts.push(format!("arguments={}", quoted(arguments)));
            } else {
                task.scripts.push(with_arguments(command));
            }
        }
    }
}

/// `{args}` and `{posargs:default}` take the arguments. Without one, they go last.
pub(super) fn with_arguments(command: &str) -> String {
    let filled = fill(&command.trim().replace("${", "\u{e001}"), "{", "}", |inside| {
        match inside.split_once(':').unwrap_or((inside, "")) {
            ("args" | "posargs", default) => format!("{default} {ARGUMENTS}"),
            ("envpython" | "env_python", _) => "python".to_owned(),
            ("toxinidir" | "tox_root" | "root", _) => ".".to_owned(),
            ("/", _) => "/".to_owned(),
            // Another section's commands.
            _ if inside.starts_with('[') => format!("; {UNKNOWN_VALUE}"),
            _ => UNKNOWN_VALUE.to_owned(),
        }
    });
    let filled = filled.replace('\u{e001}', "${");
    if filled.contains(ARGUMENTS) { filled } else { format!("{filled} {ARGUMENTS}") }
}

/// A session is Python, so only one that does nothing but install and run is understood.
pub(super) fn read_nox(text: &str, runner: &mut Runner) {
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
        let named =
            decorator.split_once("name=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        let name = named.unwrap_or(function);
        runner.default.push(name.to_owned());
        let task = runner.task(name);
        task.line = Some(index + 1);
        let code: String = body.split("\"\"\"").step_by(2).collect();
        for statement in statements(&code) {
            if let Some(arguments) = statement.strip_prefix("session.run(") {
                task.scripts.push(command_of(arguments.trim_end_matches(')')));
            } else if !["session.install(", "session.log("]
                .iter()
                .any(|it| statement.starts_with(it))
            {
                task.declared = Some((Effect::Unknown, "a session with Python of its own"));
            }
        }
    }
}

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

fn command_of(arguments: &str) -> String {
    let word = |argument: &str| match argument {
        "*session.posargs" => ARGUMENTS.to_owned(),
        _ if argument.starts_with(['"', '\'']) => quoted(argument.trim_matches(['"', '\''])),
        _ if argument.starts_with("external=") || argument.starts_with("silent=") => String::new(),
        _ => format!("; {UNKNOWN_VALUE}"),
    };
    let arguments = arguments.split(',').map(str::trim).filter(|it| !it.is_empty());
    arguments.map(word).collect::<Vec<_>>().join(" ")
}
