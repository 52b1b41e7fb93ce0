//! justfiles: recipes with their parameters, dependencies and attributes, aliases, imports, and
//! variables. It does not follow `mod` or heed `set shell`.

mod expression;
mod run;

use std::collections::HashMap;

pub(crate) use run::plan;

use crate::shell_text::{ARGUMENTS, UNKNOWN_VALUE, fill, unknown_with_flags};
use crate::{Caveat, ProjectFiles, Task, TaskList};

const MOST_IMPORTS: usize = 64;
/// In one expression, so that a value which is filled in many times stays short.
const MOST_LITERALS: usize = 16;

/// Every `name := value` line. A setting has that form too, so `set working-directory` is a name here.
type Variables = HashMap<String, String>;

/// A file and its imports, as they are written.
#[derive(Default)]
struct Justfile {
    /// Each with its expression.
    variables: Variables,
    exported: Vec<String>,
    /// Each with the recipe that it stands for.
    aliases: Vec<(String, String)>,
    recipes: Vec<Recipe>,
    /// A module, or an import that is not read, may hold more recipes.
    is_partial: bool,
}

struct Recipe {
    name: String,
    /// Its name and parameters.
    signature: String,
    dependencies: String,
    attributes: String,
    body: String,
    path: String,
    line: usize,
}

impl Justfile {
    fn read(files: &dyn ProjectFiles, path: &str) -> Option<Self> {
        let mut file = Self::default();
        let mut paths = vec![path.to_owned()];
        let mut imports = file.add(path, &files.text(path)?);
        while let Some((from, import)) = imports.pop() {
            let path = files.path_beside(&from, &import);
            let path = path.filter(|path| paths.len() < MOST_IMPORTS && !paths.contains(path));
            match path.and_then(|path| Some((files.text(&path)?, path))) {
                Some((text, path)) => {
                    imports.splice(0..0, file.add(&path, &text));
                    paths.push(path);
                }
                None => file.is_partial = true,
            }
        }
        Some(file)
    }

    /// Returns what it imports, last first, each with `path`.
    fn add(&mut self, path: &str, text: &str) -> Vec<(String, String)> {
        let mut lines = text.lines().enumerate().peekable();
        let (mut attributes, mut imports) = (String::new(), Vec::new());
        while let Some((index, line)) = lines.next() {
            if line.is_empty() || line.starts_with([' ', '\t', '#']) {
                continue;
            }
            let is_more =
                |(_, line): &(usize, &str)| line.is_empty() || line.starts_with([' ', '\t', '}']);
            let more: Vec<&str> = std::iter::from_fn(|| Some(lines.next_if(is_more)?.1)).collect();
            self.is_partial |= line.starts_with("mod ") || line.starts_with("mod? ");
            if line.starts_with('[') {
                attributes.push_str(line);
                continue;
            }
            let attributes = std::mem::take(&mut attributes);
            if let Some(import) = line.strip_prefix("import ").or(line.strip_prefix("import? "))
                && import.starts_with(['"', '\''])
            {
                imports.insert(
                    0,
                    (path.to_owned(), import.trim().trim_matches(['"', '\'']).to_owned()),
                );
            } else if let Some((signature, dependencies)) = split_header(line) {
                let name = signature.split_whitespace().next().unwrap_or_default();
                self.recipes.push(Recipe {
                    name: name.trim_start_matches('@').to_owned(),
                    signature: signature.to_owned(),
                    dependencies: dependencies.to_owned(),
                    attributes,
                    body: more.join("\n"),
                    path: path.to_owned(),
                    line: index + 1,
                });
            } else {
                // A bare `set export` is true.
                let (name, value) = line.split_once(":=").unwrap_or((line, "true"));
                let (name, value) =
                    (name.trim(), format!("{value} {}", more.join(" ")).trim().to_owned());
                if let Some(alias) = name.strip_prefix("alias ") {
                    self.aliases.push((alias.trim().to_owned(), value));
                } else {
                    let exported = name.strip_prefix("export ").map(str::trim);
                    self.exported.extend(exported.map(str::to_owned));
                    self.variables.insert(exported.unwrap_or(name).to_owned(), value);
                }
            }
        }
        imports
    }

    fn recipe(&self, name: &str) -> Option<&Recipe> {
        let name = self.aliases.iter().find(|it| it.0 == name).map_or(name, |it| &it.1);
        self.recipes.iter().find(|recipe| recipe.name == name)
    }

    fn is_set(&self, setting: &str) -> bool {
        self.variables.get(&format!("set {setting}")).is_some_and(|value| value == "true")
    }
}

/// Fills `list` from the file at `list.path`, or gives `None` if that cannot be read.
pub(crate) fn read(files: &dyn ProjectFiles, list: &mut TaskList) -> Option<()> {
    add_recipes(&Justfile::read(files, &list.path)?, list);
    Some(())
}

fn add_recipes(file: &Justfile, list: &mut TaskList) {
    list.is_partial = file.is_partial;
    list.default.extend(file.recipes.first().map(|recipe| recipe.name.clone()));
    let variables: Variables =
        file.variables.iter().map(|(name, it)| (name.clone(), value_of(it))).collect();
    for recipe in &file.recipes {
        let signature = shlex::split(&recipe.signature).unwrap_or_default();
        let [_, parameters @ ..] = &signature[..] else { continue };
        let task = list.task(&recipe.name);
        (task.path, task.line) = (Some(recipe.path.clone()), Some(recipe.line));
        // A recipe with a required parameter cannot be offered as it stands.
        task.is_hidden = recipe.name.starts_with('_')
            || has_attribute(&recipe.attributes, "private")
            || parameters.iter().any(|it| is_required(it));
        add_dependencies(task, &recipe.dependencies);
        let parameters: Variables = parameters.iter().map(|it| name_and_value(it)).collect();
        let script = fill(&recipe.body, "{{", "}}", |name| {
            parameters.get(name).or(variables.get(name)).cloned().unwrap_or_else(|| value_of(name))
        });
        add_body(task, &script, &recipe.attributes, &variables);
    }
    file.aliases.iter().for_each(|(alias, name)| list.add_alias(alias, name));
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
        let mut file = Justfile::default();
        file.add("justfile", justfile);
        add_recipes(&file, &mut list);
        let (test, ask) = (&list.tasks["test"], &list.tasks["ask"]);
        assert_eq!((test.is_hidden, test.caveat), (false, None));
        assert_eq!(test.scripts, ["a", "b"]);
        assert!(ask.is_hidden && matches!(ask.caveat, Some(Caveat::Waits(_))));
    }
}
