//! Taskfiles.

use serde_json::Value;

use super::{ARGUMENTS, Runner, UNKNOWN_VALUE, exports, fill, quoted};
use crate::commands::Effect;
use crate::repository::Repository;
use crate::text::{entries, strings};

pub(super) fn read(repository: &Repository, runner: &mut Runner) -> Option<()> {
    let file = repository.document(&runner.path)?;
    runner.is_partial = file["includes"].is_object();
    runner.default.push("default".to_owned());
    let shared = exports(&file["env"]);
    // Every script repeats it.
    let shared = if shared.len() > 4096 { UNKNOWN_VALUE.to_owned() + "\n" } else { shared };
    for (name, definition) in entries(&file["tasks"]) {
        let render = |text: &str| render(text, [&definition["vars"], &file["vars"]], 0);
        let task = runner.task(name);
        task.is_hidden = definition["internal"] == true || !definition["requires"].is_null();
        if definition["watch"] == true || !definition["prompt"].is_null() {
            task.declared = Some((Effect::NeverEnds, "a task that watches or asks first"));
        }
        let folder = definition["dir"].as_str().map(|it| format!("cd {}\n", render(it)));
        let mut script =
            format!("{shared}{}{}", exports(&definition["env"]), folder.unwrap_or_default());

        let own = ["cmds", "cmd", "status", "preconditions"].map(|key| &definition[key]);
        let steps = own.into_iter().chain([definition]).flat_map(|value| match value {
            Value::Array(steps) => steps.iter().collect(),
            Value::String(_) => vec![value],
            _ => Vec::new(),
        });
        let needs = definition["deps"].as_array().into_iter().flatten();
        for (step, is_need) in steps.map(|it| (it, false)).chain(needs.map(|it| (it, true))) {
            let step = if step["defer"].is_null() { step } else { &step["defer"] };
            if let Some(other) = step["task"].as_str().or(step.as_str().filter(|_| is_need)) {
                task.needs.push(other.to_owned());
                let given = entries(&step["vars"]).filter_map(|(_, value)| value.as_str());
                script.extend(given.map(|value| format!("given={}\n", quoted(value))));
            } else if let Some(text) =
                [step, &step["cmd"], &step["sh"]].iter().find_map(|it| it.as_str())
            {
                script.push_str(&format!("(\n{}\n:\n)\n", render(text)));
            }
        }
        task.scripts.push(script);
        for alias in strings(&definition["aliases"]) {
            let alias = runner.task(alias);
            alias.is_hidden = true;
            alias.needs.push(name.to_owned());
        }
    }
    Some(())
}

/// Both sides of a condition are kept.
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
            // What a filter such as `default "--fix"` may give.
            _ => inside
                .split('"')
                .skip(1)
                .step_by(2)
                .filter(|it| it.starts_with('-'))
                .fold(UNKNOWN_VALUE.to_owned(), |all, flag| format!("{all} {flag}")),
        }
    })
}
