//! justfiles: recipes with their parameters, dependencies and attributes, aliases, imports, and
//! variables that hold a string. It does not follow `mod`, evaluate expressions or heed `set shell`.

use std::collections::HashMap;

use crate::shell_text::{ARGUMENTS, UNKNOWN_VALUE, fill, unknown_with_flags};
use crate::{Caveat, ProjectFiles, Task, TaskList};

const MOST_IMPORTS: usize = 64;
/// In one expression, so that a value which is filled in many times stays short.
const MOST_LITERALS: usize = 16;

/// Every `name := value` line. A setting has that form too, so `set working-directory` is a name here.
type Variables = HashMap<String, String>;

/// Fills `list` from the file at `list.path`, or gives `None` if that cannot be read. Imports and
/// variables come first, because a recipe may use those of any file.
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
                let imported = files.path_beside(&path, import.trim().trim_matches(['"', '\'']));
                let is_new = |file: &String| sources.iter().all(|(known, _)| known != file);
                let imported = imported.filter(|file| sources.len() < MOST_IMPORTS && is_new(file));
                // An import that is not read, for whatever reason, may hold more recipes.
                match imported.and_then(|file| Some((file.clone(), files.text(&file)?))) {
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
    // An alias has no line.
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
            attributes.clear();
        }
        let Some((signature, dependencies)) = split_header(line) else { continue };
        let signature = shlex::split(signature).unwrap_or_default();
        let [name, parameters @ ..] = &signature[..] else { continue };
        let is_body = |(_, line): &(usize, &str)| line.is_empty() || line.starts_with([' ', '\t']);
        let body: Vec<&str> = std::iter::from_fn(|| Some(lines.next_if(is_body)?.1)).collect();

        let name = name.trim_start_matches('@');
        let task = list.task(name);
        (task.path, task.line) = (Some(path.to_owned()), Some(index + 1));
        let attributes = std::mem::take(&mut attributes);
        // A recipe with a required parameter cannot be offered as it stands.
        task.is_hidden = name.starts_with('_')
            || has_attribute(&attributes, "private")
            || parameters.iter().any(|it| is_required(it));
        add_dependencies(task, dependencies);
        let parameters: Variables = parameters.iter().map(|it| name_and_value(it)).collect();
        let script = fill(&body.join("\n"), "{{", "}}", |name| {
            parameters.get(name).or(variables.get(name)).cloned().unwrap_or_else(|| value_of(name))
        });
        add_body(task, &script, &attributes, variables);
    }
}

/// `[private, group("confirm")]` has `private` and `group`.
fn has_attribute(attributes: &str, name: &str) -> bool {
    let without_strings: String = outside_strings(attributes).map(|(_, c)| c).collect();
    without_strings.split(['[', ']', ',', '(', ':']).any(|word| word.trim() == name)
}

/// Each character that is in no quotes or backticks, with its place.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    text.char_indices().filter(move |&(_, c)| {
        match quote {
            None if !"\"'`".contains(c) => return true,
            None => quote = Some(c),
            Some(open) if open == c => quote = None,
            Some(_) => {}
        }
        false
    })
}

fn is_required(parameter: &str) -> bool {
    !parameter.contains('=') && !parameter.starts_with('*')
}

/// Arguments are not matched to parameters by position. Each parameter gets its default followed by
/// all of them, so in `lint mode='-q'`, `just lint --fix` makes `{{mode}}` into `-q --fix`.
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

/// | The recipe has | Its body is |
/// |---|---|
/// | `[confirm]` | Not needed: the caveat alone keeps it from being recommended |
/// | `[script("python")]`, or a shebang with no `sh` in it | Not read |
/// | A working directory | Read, in a folder that is unknown |
/// | A shell's shebang, or a bare `[script]` | One script |
/// | None of these | A script for each line, since each runs in a shell of its own |
fn add_body(task: &mut Task, body: &str, attributes: &str, variables: &Variables) {
    let has = |name| has_attribute(attributes, name);
    let shebang = body.trim_start().lines().next().filter(|line| line.starts_with("#!"));
    let names_interpreter = has("script") && attributes.contains("script(");
    if has("confirm") {
        task.caveat = Some(Caveat::Waits("a recipe that asks first"));
    } else if names_interpreter || shebang.is_some_and(|it| !it.contains("sh")) {
        task.caveat = Some(Caveat::NotRead("a recipe in another language"));
    } else if has("working-directory") || variables.contains_key("set working-directory") {
        task.scripts.push(format!("cd {UNKNOWN_VALUE}\n{}", command_lines(body).join("\n")));
    } else if shebang.is_some() || has("script") {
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
    // A default may hold a colon, as in `serve url='http://a': build`.
    line.strip_prefix(|c: char| c.is_ascii_alphabetic() || "_@".contains(c))?;
    let (colon, _) = outside_strings(line).find(|(_, c)| *c == ':')?;
    let (signature, dependencies) = (&line[..colon], line[colon + 1..].split('#').next()?);
    let is_assignment = dependencies.starts_with('=');
    (!is_assignment).then_some((signature, dependencies))
}

/// Only a string literal and the default of `env("NAME", "default")` are understood. Of anything
/// else, the flags among its strings are kept.
fn value_of(expression: &str) -> String {
    let literals: Vec<&str> =
        expression.split(['"', '\'']).skip(1).step_by(2).take(MOST_LITERALS).collect();
    let is_plain = expression.starts_with(['"', '\'']) && !expression.contains(['+', '\\']);
    match literals[..] {
        [only] if is_plain => only.to_owned(),
        [_, default] if expression.starts_with("env") => default.to_owned(),
        _ => unknown_with_flags(literals),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attribute_counts_by_its_name_and_for_the_next_item_only() {
        let justfile = "[private]\nalias t := test\n\
            [doc(\"confirm the build\"), group('private scripts')]\n\
            test url='http://a':\n  a\n  b\n\
            [group: 'x']\n[confirm(\"Sure?\"), private]\nask:\n  c\n";
        let mut list = TaskList::default();
        add_recipes("justfile", justfile, &Variables::new(), &mut list);
        let (test, ask) = (&list.tasks["test"], &list.tasks["ask"]);
        assert_eq!((test.is_hidden, test.caveat), (false, None));
        assert_eq!(test.scripts, ["a", "b"]);
        assert!(ask.is_hidden && matches!(ask.caveat, Some(Caveat::Waits(_))));
    }
}
