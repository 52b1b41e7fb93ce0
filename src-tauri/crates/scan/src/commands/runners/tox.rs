//! tox's environments, from tox.ini, tox.toml or pyproject.toml.

use serde_json::Value;

use super::python::with_arguments;
use super::{ARGUMENTS, Runner, Task, UNKNOWN_VALUE, exports, quoted};
use crate::repository::Repository;
use crate::text::{entries, strings};

/// Stands for the settings that an environment has unless it sets its own.
const BASE: &str = "py";
const COMMANDS: [&str; 3] = ["commands_pre", "commands", "commands_post"];

pub(super) fn read(repository: &Repository, runner: &mut Runner) -> Option<()> {
    let text = repository.text(&runner.path)?;
    let listed = if runner.path.ends_with(".ini") {
        read_ini(&text, runner)
    } else {
        let document = repository.document(&runner.path)?;
        let is_own_file = runner.path.ends_with("tox.toml");
        let tox = if is_own_file { &document } else { document["tool"].get("tox")? };
        read_toml(tox, runner)
    };
    runner.is_partial = true;
    let named = runner.names.iter().filter(|name| *name == BASE || listed.contains(*name));
    runner.default = named.cloned().collect();
    Some(())
}

/// Gives the list of environments that run by default, as text.
fn read_toml(tox: &Value, runner: &mut Runner) -> String {
    let base = &tox["env_run_base"];
    for (name, environment) in [(BASE, base)].into_iter().chain(entries(&tox["env"])) {
        let task = runner.task(name);
        let setting = |key: &str| environment.get(key).unwrap_or(&base[key]);
        task.scripts.push(exports(setting("set_env")));
        for command in COMMANDS.iter().filter_map(|key| setting(key).as_array()).flatten() {
            let word = |word: &Value| match word.as_str() {
                Some(text) if text.contains('{') => with_arguments(text).replace(ARGUMENTS, ""),
                Some(text) => quoted(text),
                None if word["replace"] == "posargs" => {
                    let default = strings(&word["default"]).into_iter().map(quoted);
                    default.chain([ARGUMENTS.to_owned()]).collect::<Vec<_>>().join(" ")
                }
                None => format!("; {UNKNOWN_VALUE}"),
            };
            let words = command.as_array().map(|words| words.iter().map(word).collect::<Vec<_>>());
            task.scripts.push(words.map_or(UNKNOWN_VALUE.to_owned(), |words| words.join(" ")));
        }
    }
    format!("{}{}", tox["env_list"], tox["envlist"])
}

fn read_ini(text: &str, runner: &mut Runner) -> String {
    let (mut listed, mut section, mut key) = (String::new(), None::<String>, "");
    let mut with_commands = Vec::new();
    let text = text.replace("\\\n", " ");
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        let mut value = line.trim();
        if line.starts_with('[') {
            let name = value.trim_matches(['[', ']']);
            section = name
                .strip_prefix("testenv:")
                .or((name == "testenv").then_some(BASE))
                .map(str::to_owned);
            if let Some(name) = &section {
                runner.task(name).is_hidden = name.contains(['{', '.']);
            }
            key = "";
            continue;
        } else if !line.starts_with([' ', '\t'])
            && let Some((name, rest)) = line.split_once('=')
        {
            (key, value) = (name.trim(), rest.trim());
        }
        match (&section, key) {
            (None, "envlist" | "env_list") => listed.push_str(value),
            (Some(name), _) if !value.is_empty() => {
                with_commands.extend((key == "commands").then(|| name.clone()));
                add_ini_value(runner.task(name), key, value);
            }
            _ => {}
        }
    }
    let with_commands: std::collections::HashSet<String> = with_commands.into_iter().collect();
    for name in runner.names.clone().iter().filter(|it| *it != BASE && !with_commands.contains(*it))
    {
        runner.task(name).needs.push(BASE.to_owned());
    }
    listed
}

fn add_ini_value(task: &mut Task, key: &str, value: &str) {
    // A line for some environments only, as in `lint: flake8`, counts for all.
    let value = value
        .split_once(": ")
        .filter(|(factors, _)| !factors.contains(' '))
        .map_or(value, |it| it.1);
    if COMMANDS.contains(&key) {
        task.scripts.push(with_arguments(value.trim_start_matches(['-', '!', ' '])));
    } else if ["setenv", "set_env", "passenv", "pass_env"].contains(&key) {
        task.scripts.push(format!(": {}", quoted(&value.replace(" = ", "="))));
    }
}
