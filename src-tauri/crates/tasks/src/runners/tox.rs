//! tox's environments, from tox.ini, tox.toml or pyproject.toml.

use std::collections::HashSet;

use serde_json::Value;

use super::pyproject::fill_placeholders;
use crate::shell_text::{ARGUMENTS, UNKNOWN_COMMAND, UNKNOWN_VALUE, exports};
use crate::{ProjectFiles, Task, TaskList, entries, quoted, strings};

/// The task that holds the settings that an environment has unless it sets its own.
const BASE: &str = "py";
const COMMAND_KEYS: [&str; 3] = ["commands_pre", "commands", "commands_post"];

pub(crate) fn read(files: &dyn ProjectFiles, list: &mut TaskList) -> Option<()> {
    let env_list = if list.path.ends_with(".ini") {
        read_ini(&files.text(&list.path)?, list)
    } else {
        let document = files.document(&list.path)?;
        let is_own_file = list.path.ends_with("tox.toml");
        read_toml(if is_own_file { &document } else { document["tool"].get("tox")? }, list)
    };
    // Names such as `py312-django5` are generated from patterns.
    list.is_partial = true;
    let default = list.names.iter().filter(|name| *name == BASE || env_list.contains(*name));
    list.default = default.cloned().collect();
    Some(())
}

/// Gives the text of `env_list`, which names the environments that run by default.
fn read_toml(tox: &Value, list: &mut TaskList) -> String {
    let base = &tox["env_run_base"];
    for (name, environment) in [(BASE, base)].into_iter().chain(entries(&tox["env"])) {
        let task = list.task(name);
        let setting = |key: &str| environment.get(key).unwrap_or(&base[key]);
        task.scripts.push(exports(setting("set_env")));
        for command in COMMAND_KEYS.iter().filter_map(|key| setting(key).as_array()).flatten() {
            task.scripts.push(match command.as_array() {
                Some(words) => words.iter().map(toml_word).collect::<Vec<_>>().join(" "),
                None => UNKNOWN_VALUE.to_owned(),
            });
        }
    }
    format!("{}{}", tox["env_list"], tox["envlist"])
}

fn toml_word(word: &Value) -> String {
    match word.as_str() {
        Some(text) if text.contains('{') => fill_placeholders(text).replace(ARGUMENTS, ""),
        Some(text) => quoted(text),
        None if word["replace"] == "posargs" => {
            let default = strings(&word["default"]).into_iter().map(quoted);
            default.chain([ARGUMENTS.to_owned()]).collect::<Vec<_>>().join(" ")
        }
        None => UNKNOWN_COMMAND.to_owned(),
    }
}

/// Gives the text of `env_list`.
fn read_ini(text: &str, list: &mut TaskList) -> String {
    let (mut env_list, mut environment, mut key) = (String::new(), None, "");
    let mut with_own_commands = HashSet::from([BASE]);
    let text = text.replace("\\\n", " ");
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        let mut value = line.trim();
        if line.starts_with('[') {
            let section = value.trim_matches(['[', ']']);
            environment =
                if section == "testenv" { Some(BASE) } else { section.strip_prefix("testenv:") };
            if let Some(name) = environment {
                list.task(name).is_hidden = name.contains(['{', '.']);
            }
            key = "";
            continue;
        } else if !line.starts_with([' ', '\t'])
            && let Some((name, rest)) = line.split_once('=')
        {
            (key, value) = (name.trim(), rest.trim());
        }
        match (environment, key) {
            (None, "envlist" | "env_list") => env_list.push_str(value),
            (Some(name), _) if !value.is_empty() => {
                if key == "commands" {
                    with_own_commands.insert(name);
                }
                add_ini_value(list.task(name), key, value);
            }
            _ => {}
        }
    }
    for (name, task) in &mut list.tasks {
        if !with_own_commands.contains(name.as_str()) {
            task.needs.push(BASE.to_owned());
        }
    }
    env_list
}

fn add_ini_value(task: &mut Task, key: &str, value: &str) {
    // A line for some environments only, as in `lint: flake8`, counts for all.
    let value = match value.split_once(": ") {
        Some((environments, rest)) if !environments.contains(' ') => rest,
        _ => value,
    };
    if COMMAND_KEYS.contains(&key) {
        task.scripts.push(fill_placeholders(value.trim_start_matches(['-', '!', ' '])));
    } else if ["setenv", "set_env", "passenv", "pass_env"].contains(&key) {
        // A command that does nothing, but shows the variables' names.
        task.scripts.push(format!(": {}", quoted(&value.replace(" = ", "="))));
    }
}
