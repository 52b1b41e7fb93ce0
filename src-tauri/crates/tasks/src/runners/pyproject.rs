//! The task runners that live in pyproject.toml: poe, pdm, taskipy and hatch.

use serde_json::Value;

use crate::shell_text::{ARGUMENTS, UNKNOWN_COMMAND, UNKNOWN_VALUE, exports, fill};
use crate::{Caveat, Task, TaskList, entries, quoted, strings};

pub(crate) fn read_poe(poe: &Value, list: &mut TaskList) -> Option<()> {
    list.is_partial = !poe["include"].is_null();
    read_tasks(&poe["tasks"], list)
}

/// poe, pdm and taskipy use different keys, but none that clash, so one reader serves all three.
pub(crate) fn read_tasks(table: &Value, list: &mut TaskList) -> Option<()> {
    for (name, definition) in table.as_object()? {
        let task = list.task(name);
        task.is_hidden = name.starts_with('_');
        add_step(task, definition, table);
    }
    list.add_hooks("_");
    Some(())
}

fn add_step(task: &mut Task, step: &Value, table: &Value) {
    task.scripts.push(exports(&step["env"]));
    if let Some(text) = [step, &step["cmd"], &step["shell"]].into_iter().find_map(Value::as_str) {
        task.scripts.push(fill_placeholders(text));
    } else if step["cmd"].is_array() {
        let words: Vec<String> = strings(&step["cmd"]).into_iter().map(quoted).collect();
        task.scripts.push(format!("{} {ARGUMENTS}", words.join(" ")));
    } else if ["script", "call", "expr", "switch"].iter().any(|key| !step[key].is_null()) {
        task.caveat = Some(Caveat::NotRead("a task written in Python"));
    }
    let lists = [step, &step["sequence"], &step["parallel"], &step["composite"], &step["deps"]];
    let items = lists.into_iter().filter_map(Value::as_array).flatten();
    for item in items.chain(step.get("ref")) {
        let text = item.as_str().unwrap_or_default().trim();
        let (name, arguments) = text.split_once(' ').unwrap_or((text, ""));
        if table.get(name).is_some() {
            task.needs.push(name.to_owned());
            task.note_passed_arguments(arguments);
        } else {
            add_step(task, item, table);
        }
    }
}

pub(crate) fn read_hatch(environments: &Value, list: &mut TaskList) -> Option<()> {
    for (environment, settings) in environments.as_object()? {
        let scripts = &settings["scripts"];
        let prefix = if environment == "default" { "" } else { &format!("{environment}:") };
        for (name, commands) in entries(scripts) {
            let task = list.task(&format!("{prefix}{name}"));
            for command in strings(commands).into_iter().map(|it| it.trim_start_matches("- ")) {
                let (first, arguments) = command.split_once(' ').unwrap_or((command, ""));
                if first != name && scripts.get(first).is_some() {
                    task.needs.push(format!("{prefix}{first}"));
                    task.note_passed_arguments(arguments);
                } else {
                    task.scripts.push(fill_placeholders(command));
                }
            }
        }
    }
    Some(())
}

/// `{args}` and `{posargs:default}` take the arguments. Without one, they go last.
pub(super) fn fill_placeholders(command: &str) -> String {
    // The shell's own `${NAME}` is no placeholder, so it is hidden meanwhile.
    const SHELL_BRACE: &str = "\u{e001}";
    let filled = fill(&command.trim().replace("${", SHELL_BRACE), "{", "}", |inside| {
        match inside.split_once(':').unwrap_or((inside, "")) {
            ("args" | "posargs", default) => format!("{default} {ARGUMENTS}"),
            ("envpython" | "env_python", _) => "python".to_owned(),
            ("toxinidir" | "tox_root" | "root", _) => ".".to_owned(),
            ("/", _) => "/".to_owned(),
            // Another section's commands.
            _ if inside.starts_with('[') => UNKNOWN_COMMAND.to_owned(),
            _ => UNKNOWN_VALUE.to_owned(),
        }
    });
    let filled = filled.replace(SHELL_BRACE, "${");
    if filled.contains(ARGUMENTS) { filled } else { format!("{filled} {ARGUMENTS}") }
}
