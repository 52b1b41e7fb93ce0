//! justfiles.

use std::collections::HashMap;

use super::{ARGUMENTS, Runner, UNKNOWN_VALUE, fill, quoted};
use crate::commands::Effect;
use crate::paths::{folder_of, join};
use crate::repository::Repository;
use crate::text;

const MOST_IMPORTS: usize = 64;

pub(super) fn read(repository: &Repository, runner: &mut Runner) -> Option<()> {
    let mut files = vec![(runner.path.clone(), repository.text(&runner.path)?)];
    let mut variables = HashMap::new();
    let mut next = 0;
    while let Some((path, text)) = files.get(next).cloned() {
        next += 1;
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
            if let Some((name, value)) = line.split_once(":=") {
                let name = name.trim().trim_start_matches("export ").trim();
                variables.insert(name.to_owned(), value_of(value.trim()));
            } else if let Some(rest) =
                line.strip_prefix("import ").or(line.strip_prefix("import? "))
            {
                let path = join(folder_of(&path), rest.trim().trim_matches(['"', '\'']));
                let path = path.filter(|path| {
                    files.len() < MOST_IMPORTS && files.iter().all(|it| it.0 != *path)
                });
                match path.and_then(|path| Some((path.clone(), repository.text(&path)?))) {
                    Some(file) => files.push(file),
                    None => runner.is_partial = true,
                }
            }
            runner.is_partial |= line.starts_with("mod ") || line.starts_with("mod? ");
        }
    }
    for (path, text) in &files {
        recipes(path, text, &variables, runner);
    }
    runner.default.extend(runner.names.iter().find(|it| runner.tasks[*it].line.is_some()).cloned());
    Some(())
}

fn recipes(path: &str, text: &str, variables: &HashMap<String, String>, runner: &mut Runner) {
    let mut lines = text.lines().enumerate().peekable();
    let mut attributes = String::new();
    while let Some((index, line)) = lines.next() {
        if line.starts_with('[') {
            attributes.push_str(line);
            continue;
        }
        if let Some((alias, name)) = line.strip_prefix("alias ").and_then(|it| it.split_once(":="))
        {
            let task = runner.task(alias.trim());
            task.is_hidden = true;
            task.needs.push(name.trim().to_owned());
        }
        let Some((head, needs)) = header(line) else { continue };
        let mut words = shlex::split(head).unwrap_or_default().into_iter();
        let Some(name) = words.next().map(|name| name.trim_start_matches('@').to_owned()) else {
            continue;
        };
        let mut body = Vec::new();
        while let Some((_, line)) =
            lines.next_if(|(_, it)| it.is_empty() || it.starts_with([' ', '\t']))
        {
            body.push(line);
        }
        let attributes = std::mem::take(&mut attributes);
        let task = runner.task(&name);
        (task.path, task.line) = (Some(path.to_owned()), Some(index + 1));
        task.is_hidden = name.starts_with('_') || attributes.contains("private");

        let mut parameters = HashMap::new();
        for word in words {
            let (name, default) = word.split_once('=').unzip();
            let is_required = default.is_none() && !word.starts_with('*');
            task.is_hidden |= is_required;
            let value = if is_required { UNKNOWN_VALUE } else { default.unwrap_or_default() };
            let name = name.unwrap_or(&word).trim_start_matches(['*', '+', '$']);
            parameters.insert(name.to_owned(), format!("{value}{ARGUMENTS}"));
        }
        for (index, part) in needs.split(['(', ')']).enumerate() {
            let mut words = part.split_whitespace().filter(|word| *word != "&&");
            if index % 2 == 0 {
                task.needs.extend(words.map(str::to_owned));
            } else {
                task.needs.extend(words.next().map(str::to_owned));
                let arguments =
                    words.map(|it| it.trim_matches(['"', '\''])).collect::<Vec<_>>().join(" ");
                task.scripts.push(format!("arguments={}", quoted(&arguments)));
            }
        }
        let script = fill(&body.join("\n"), "{{", "}}", |name| {
            let known = parameters.get(name).or(variables.get(name));
            known.cloned().unwrap_or_else(|| value_of(name))
        });
        let first = script.trim_start().lines().next().unwrap_or_default();
        if attributes.contains("confirm") {
            task.declared = Some((Effect::NeverEnds, "a recipe that asks first"));
        } else if attributes.contains("script(")
            || (first.starts_with("#!") && !first.contains("sh"))
        {
            task.declared = Some((Effect::Unknown, "a recipe in another language"));
        } else if attributes.contains("working-directory")
            || variables.contains_key("set working-directory")
        {
            task.scripts
                .push(format!("cd {UNKNOWN_VALUE}\n{}", without_prefixes(&script).join("\n")));
        } else if first.starts_with("#!") || attributes.contains("script") {
            task.scripts.push(script.lines().map(str::trim_start).collect::<Vec<_>>().join("\n"));
        } else {
            task.scripts.extend(without_prefixes(&script));
        }
    }
}

fn without_prefixes(script: &str) -> Vec<String> {
    let joined = script.replace("\\\n", " ");
    let lines = joined.lines().map(|line| line.trim_start().trim_start_matches(['@', '-']));
    lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// A recipe's name with its parameters, and its dependencies.
fn header(line: &str) -> Option<(&str, &str)> {
    let mut quote = None;
    let (at, _) = line.char_indices().find(|&(_, c)| {
        match quote {
            None if "\"'`".contains(c) => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
        quote.is_none() && c == ':'
    })?;
    let is_recipe = line.starts_with(|c: char| c.is_ascii_alphabetic() || "_@".contains(c));
    let needs = line[at + 1..].split('#').next()?;
    (is_recipe && !needs.starts_with('=')).then_some((&line[..at], needs))
}

/// A literal, or an environment variable's default. Of anything else, only the flags that it may
/// hold are kept.
fn value_of(expression: &str) -> String {
    let literals: Vec<&str> = text::literals(expression).take(16).collect();
    match literals[..] {
        [only] if expression.starts_with(['"', '\'']) && !expression.contains(['+', '\\']) => {
            only.to_owned()
        }
        [_, default] if expression.starts_with("env") => default.to_owned(),
        _ => {
            let flags = literals.iter().filter(|literal| literal.starts_with('-'));
            flags.fold(UNKNOWN_VALUE.to_owned(), |all, flag| format!("{all} {flag}"))
        }
    }
}
