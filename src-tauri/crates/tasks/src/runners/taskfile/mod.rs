//! Taskfiles, as go-task reads them.

mod run;

pub(crate) use run::plan;
use serde_json::Value;

use crate::shell_text::{ARGUMENTS, UNKNOWN_VALUE, exports, fill, unknown_with_flags};
use crate::{Caveat, TaskList, entries, quoted, strings};

#[rustfmt::skip]
pub(crate) const FILE_NAMES: &[&str] = &[
    "Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml",
    "Taskfile.dist.yaml",
];
/// Every task's script repeats the file's `env`, so a huge one would multiply.
const LONGEST_SHARED_EXPORTS: usize = 4096;

pub(crate) fn read(file: &Value, list: &mut TaskList) {
    list.is_partial = file["includes"].is_object();
    list.default.push("default".to_owned());
    let mut shared = exports(&file["env"]);
    if shared.len() > LONGEST_SHARED_EXPORTS {
        shared = format!("{UNKNOWN_VALUE}\n");
    }
    for (name, definition) in entries(&file["tasks"]) {
        let render = |text: &str| render(text, [&definition["vars"], &file["vars"]], 0);
        let task = list.task(name);
        task.is_hidden = definition["internal"] == true || !definition["requires"].is_null();
        if definition["watch"] == true || !definition["prompt"].is_null() {
            task.caveat = Some(Caveat::Waits("a task that watches or asks first"));
        }
        let mut script = shared.clone() + &exports(&definition["env"]);
        script.extend(definition["dir"].as_str().map(|it| format!("cd {}\n", render(it))));

        for (step, other, command) in steps(definition) {
            if let Some(other) = other {
                task.needs.push(other.to_owned());
                let given = entries(&step["vars"]).filter_map(|(_, value)| value.as_str());
                script.extend(given.map(|value| format!("given={}\n", quoted(value))));
            } else if let Some(command) = command {
                // A subshell for each step. The `:` keeps an empty one valid.
                script.push_str(&format!("(\n{}\n:\n)\n", render(command)));
            }
        }
        task.scripts.push(script);
        strings(&definition["aliases"]).into_iter().for_each(|alias| list.add_alias(alias, name));
    }
}

/// Each step of a task, with the other task that it names or else its command.
fn steps(definition: &Value) -> impl Iterator<Item = (&Value, Option<&str>, Option<&str>)> {
    // A task may also be just a command, or a list of them.
    let own = ["cmds", "cmd", "status", "preconditions"].map(|key| &definition[key]);
    let steps = own.into_iter().chain([definition]).flat_map(|value| match value {
        Value::Array(steps) => steps.iter().collect(),
        Value::String(_) => vec![value],
        _ => Vec::new(),
    });
    let needs = definition["deps"].as_array().into_iter().flatten();
    needs.map(|it| (it, true)).chain(steps.map(|it| (it, false))).map(|(step, is_need)| {
        let step = if step["defer"].is_null() { step } else { &step["defer"] };
        let other = step["task"].as_str().or(step.as_str().filter(|_| is_need));
        let command = [step, &step["cmd"], &step["sh"]].into_iter().find_map(Value::as_str);
        (step, other, command.filter(|_| other.is_none()))
    })
}

/// Fills in a Go template from the task's variables, then the file's. Both sides of an `if` stay.
fn render(text: &str, scopes: [&Value; 2], depth: usize) -> String {
    fill(text, "{{", "}}", |inside| {
        let inside = inside.trim_matches(['-', ' ']);
        let name = inside.split_whitespace().next().unwrap_or_default();
        let value =
            name.strip_prefix('.').and_then(|name| scopes.iter().find_map(|it| it.get(name)));
        match (name, value) {
            (".CLI_ARGS", _) => ARGUMENTS.to_owned(),
            (".ROOT_DIR" | ".TASKFILE_DIR", _) => ".".to_owned(),
            ("if" | "end" | "range" | "exeExt", _) => String::new(),
            ("else", _) => " ".to_owned(),
            (_, Some(Value::String(value))) if depth < 3 && value.len() < 256 => {
                render(value, scopes, depth + 1)
            }
            _ => unknown_with_flags(inside.split('"').skip(1).step_by(2)),
        }
    })
}
