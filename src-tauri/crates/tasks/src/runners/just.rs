//! justfiles.

use std::collections::HashMap;

use crate::shell_text::{ARGUMENTS, UNKNOWN_VALUE, fill, unknown_with_flags};
use crate::{Caveat, ProjectFiles, Task, TaskList};

const MOST_IMPORTS: usize = 64;

/// Settings are among them, under names such as `set working-directory`.
type Variables = HashMap<String, String>;

/// Imports and variables come first, because a recipe may use those of any file.
pub(crate) fn read(files: &dyn ProjectFiles, list: &mut TaskList) -> Option<()> {
    let mut sources = vec![(list.path.clone(), files.text(&list.path)?)];
    let mut variables = Variables::new();
    let mut next = 0;
    while let Some((path, text)) = sources.get(next).cloned() {
        next += 1;
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
            let import = line.strip_prefix("import ").or(line.strip_prefix("import? "));
            if let Some((name, value)) = line.split_once(":=") {
                let name = name.trim().trim_start_matches("export ").trim();
                variables.insert(name.to_owned(), value_of(value.trim()));
            } else if let Some(import) = import {
                let path = files.path_beside(&path, import.trim().trim_matches(['"', '\'']));
                let is_new = |path: &String| sources.iter().all(|(known, _)| known != path);
                let path = path.filter(|path| sources.len() < MOST_IMPORTS && is_new(path));
                match path.and_then(|path| Some((path.clone(), files.text(&path)?))) {
                    Some(source) => sources.push(source),
                    None => list.is_partial = true,
                }
            }
            list.is_partial |= line.starts_with("mod ") || line.starts_with("mod? ");
        }
    }
    for (path, text) in &sources {
        add_recipes(path, text, &variables, list);
    }
    let first_recipe = list.names.iter().find(|name| list.tasks[*name].line.is_some());
    list.default.extend(first_recipe.cloned());
    Some(())
}

fn add_recipes(path: &str, text: &str, variables: &Variables, list: &mut TaskList) {
    let mut lines = text.lines().enumerate().peekable();
    let mut attributes = String::new();
    while let Some((index, line)) = lines.next() {
        if line.starts_with('[') {
            attributes.push_str(line);
            continue;
        }
        if let Some((alias, name)) = line.strip_prefix("alias ").and_then(|it| it.split_once(":="))
        {
            list.add_alias(alias.trim(), name.trim());
        }
        let Some((signature, dependencies)) = split_header(line) else { continue };
        let signature = shlex::split(signature).unwrap_or_default();
        let [name, parameters @ ..] = &signature[..] else { continue };
        let is_body = |(_, line): &(usize, &str)| line.is_empty() || line.starts_with([' ', '\t']);
        let body: Vec<&str> = std::iter::from_fn(|| Some(lines.next_if(is_body)?.1)).collect();

        let name = name.trim_start_matches('@');
        let task = list.task(name);
        (task.path, task.line) = (Some(path.to_owned()), Some(index + 1));
        task.is_hidden = name.starts_with('_')
            || attributes.contains("private")
            || parameters.iter().any(|it| is_required(it));
        add_dependencies(task, dependencies);
        let parameters: Variables = parameters.iter().map(|it| name_and_value(it)).collect();
        let script = fill(&body.join("\n"), "{{", "}}", |name| {
            parameters.get(name).or(variables.get(name)).cloned().unwrap_or_else(|| value_of(name))
        });
        add_body(task, &script, &std::mem::take(&mut attributes), variables);
    }
}

fn is_required(parameter: &str) -> bool {
    !parameter.contains('=') && !parameter.starts_with('*')
}

/// Any parameter may receive the recipe's arguments, so each stands for its default and for those.
fn name_and_value(parameter: &str) -> (String, String) {
    let without_default = if is_required(parameter) { UNKNOWN_VALUE } else { "" };
    let (name, value) = parameter.split_once('=').unwrap_or((parameter, without_default));
    (name.trim_start_matches(['*', '+', '$']).to_owned(), format!("{value}{ARGUMENTS}"))
}

/// As in `build (lint "--fix") && report`.
fn add_dependencies(task: &mut Task, dependencies: &str) {
    for (index, part) in dependencies.split(['(', ')']).enumerate() {
        let mut words = part.split_whitespace().filter(|word| *word != "&&");
        let is_in_brackets = index % 2 == 1;
        if is_in_brackets {
            task.needs.extend(words.next().map(str::to_owned));
            let arguments: Vec<&str> = words.map(|it| it.trim_matches(['"', '\''])).collect();
            task.note_passed_arguments(&arguments.join(" "));
        } else {
            task.needs.extend(words.map(str::to_owned));
        }
    }
}

/// A body with a shebang is one script. Otherwise each line runs in a shell of its own.
fn add_body(task: &mut Task, body: &str, attributes: &str, variables: &Variables) {
    let shebang = body.trim_start().lines().next().filter(|line| line.starts_with("#!"));
    let changes_folder =
        attributes.contains("working-directory") || variables.contains_key("set working-directory");
    if attributes.contains("confirm") {
        task.caveat = Some(Caveat::Waits("a recipe that asks first"));
    } else if attributes.contains("script(") || shebang.is_some_and(|it| !it.contains("sh")) {
        task.caveat = Some(Caveat::NotRead("a recipe in another language"));
    } else if changes_folder {
        task.scripts.push(format!("cd {UNKNOWN_VALUE}\n{}", command_lines(body).join("\n")));
    } else if shebang.is_some() || attributes.contains("script") {
        task.scripts.push(body.lines().map(str::trim_start).collect::<Vec<_>>().join("\n"));
    } else {
        task.scripts.extend(command_lines(body));
    }
}

fn command_lines(body: &str) -> Vec<String> {
    let joined = body.replace("\\\n", " ");
    let lines = joined.lines().map(|line| line.trim_start().trim_start_matches(['@', '-']));
    lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// A recipe's name with its parameters, and its dependencies. `None` for any other line.
fn split_header(line: &str) -> Option<(&str, &str)> {
    let mut quote = None;
    let (colon, _) = line.char_indices().find(|&(_, c)| {
        match quote {
            None if "\"'`".contains(c) => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
        quote.is_none() && c == ':'
    })?;
    let starts_with_name = line.starts_with(|c: char| c.is_ascii_alphabetic() || "_@".contains(c));
    let dependencies = line[colon + 1..].split('#').next()?;
    (starts_with_name && !dependencies.starts_with('=')).then_some((&line[..colon], dependencies))
}

/// Only a string literal and the default of `env("NAME", "default")` are understood.
fn value_of(expression: &str) -> String {
    let literals: Vec<&str> = expression.split(['"', '\'']).skip(1).step_by(2).take(16).collect();
    let is_plain = expression.starts_with(['"', '\'']) && !expression.contains(['+', '\\']);
    match literals[..] {
        [only] if is_plain => only.to_owned(),
        [_, default] if expression.starts_with("env") => default.to_owned(),
        _ => unknown_with_flags(literals),
    }
}
