//! What `task deploy ENV=prod` would run.

use std::collections::HashMap;

use serde_json::Value;

use super::{FILE_NAMES, steps};
use crate::run::{export, is_certain};
use crate::shell_text::UNKNOWN_VALUE;
use crate::{Plan, ProjectFiles, Run, entries, quoted, quoted_arguments, strings};

const LONGEST_TEXT: usize = 64 * 1024;
const MOST_VARIABLES: usize = 256;
/// A name that no template can use. It is set where the runner loads `.env` files.
const HAS_FILES: &str = " ";

/// Each value is shell text.
type Variables = HashMap<String, String>;

pub(crate) fn plan(files: &dyn ProjectFiles, path: &str, run: Run) -> Option<Plan> {
    let root = files.path_beside(path, ".")?;
    let given = run.words.iter().filter_map(|word| word.split_once('='));
    let mut given: Variables = given.map(|(name, value)| (name.into(), value.into())).collect();
    given.insert("CLI_ARGS".into(), quoted_arguments(run.passed).trim().into());
    given.insert("ROOT_DIR".into(), root.clone());
    let mut tasks = Tasks { files, run, given, plan: Plan::default() };
    let file = tasks.open(path, &Scope { folder: root, ..Scope::default() })?;
    let names = Vec::from_iter(run.words.iter().filter(|word| !word.contains('=')));
    for name in if names.is_empty() { vec![&"default"] } else { names } {
        tasks.add(&file, &file, name, &Variables::new(), 0);
    }
    Some(tasks.plan)
}

/// What a Taskfile gives its tasks, together with the files that include it.
#[derive(Clone, Default)]
struct Scope {
    path: String,
    folder: String,
    variables: Variables,
    exports: String,
    variable_files: Vec<String>,
}

struct Tasks<'a> {
    files: &'a dyn ProjectFiles,
    run: Run<'a>,
    /// These win over a file's own variables, but not over a task's.
    given: Variables,
    plan: Plan,
}

impl Tasks<'_> {
    fn open(&self, path: &str, outer: &Scope) -> Option<Scope> {
        let file = self.files.document(path)?;
        let mut scope = Scope { path: path.to_owned(), ..outer.clone() };
        scope.variables.insert("TASKFILE_DIR".into(), self.files.path_beside(path, ".")?);
        scope.variables.extend(self.given.clone());
        self.set(&mut scope.variables, &file["vars"], &self.given);
        self.add_environment(&mut scope, &file);
        Some(scope)
    }

    fn set(&self, variables: &mut Variables, table: &Value, fixed: &Variables) {
        for (name, value) in entries(table).take(MOST_VARIABLES) {
            if !fixed.contains_key(name) {
                variables.insert(name.to_owned(), self.value(value, variables));
            }
        }
    }

    fn value(&self, value: &Value, variables: &Variables) -> String {
        match value {
            Value::String(text) => self.render(text, variables),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            _ => match value["sh"].as_str() {
                Some(command) => format!("$( {} )", self.render(command.trim(), variables)),
                None => UNKNOWN_VALUE.to_owned(),
            },
        }
    }

    /// A variable that Task is started with keeps its value.
    fn add_environment(&self, scope: &mut Scope, definition: &Value) {
        for (name, value) in entries(&definition["env"]).take(MOST_VARIABLES) {
            if (self.run.environment)(name).is_none() {
                let value = self.value(value, &scope.variables);
                scope.exports += &export(name, &value);
                scope.variables.entry(name.to_owned()).or_insert(value);
            }
        }
        let files = strings(&definition["dotenv"]).into_iter();
        let files = Vec::from_iter(files.map(|it| self.render(it, &scope.variables)));
        if !files.is_empty() {
            scope.variables.insert(HAS_FILES.into(), String::new());
        }
        scope.variable_files.splice(0..0, files);
    }

    fn add(&mut self, root: &Scope, file: &Scope, name: &str, handed: &Variables, depth: usize) {
        let (file, name) = name.strip_prefix(':').map_or((file, name), |name| (root, name));
        let Some(document) = self.files.document(&file.path) else { return };
        let mut sorted = Vec::from_iter(handed);
        sorted.sort();
        if !self.plan.starts(format!("{} {name} {sorted:?} {}", file.path, file.folder), depth) {
            return;
        }
        let is_called = |(own, definition): &(&str, &Value)| {
            *own == name || strings(&definition["aliases"]).contains(&name)
        };
        let Some((_, definition)) = entries(&document["tasks"]).find(is_called) else {
            let (namespace, rest) = name.split_once(':').unwrap_or((name, "default"));
            match self.included(file, &document["includes"][namespace]) {
                Some(included) => self.add(root, &included, rest, handed, depth + 1),
                None => self.plan.is_partial = true,
            }
            return;
        };
        let mut scope = file.clone();
        scope.variables.extend(handed.clone());
        self.set(&mut scope.variables, &definition["vars"], &Variables::new());
        self.add_environment(&mut scope, definition);
        let mut setup = format!("{}cd {}\n", scope.exports, quoted(&scope.folder));
        if let Some(folder) = definition["dir"].as_str() {
            setup += &format!("cd \"{}\"\n", self.render(folder, &scope.variables));
        }
        let mut commands = Vec::new();
        for (step, other, command) in steps(definition) {
            let mut variables = scope.variables.clone();
            if !step["for"].is_null() {
                variables.insert(
                    step["for"]["as"].as_str().unwrap_or("ITEM").into(),
                    UNKNOWN_VALUE.into(),
                );
            }
            commands.extend(command.map(|command| self.render(command, &variables)));
            if let Some(other) = other {
                self.plan.add(name, &setup, &std::mem::take(&mut commands), &scope.variable_files);
                let handed = entries(&step["vars"]).take(MOST_VARIABLES);
                let handed =
                    handed.map(|(name, it)| (name.into(), self.value(it, &variables))).collect();
                self.add(root, file, &self.render(other, &variables), &handed, depth + 1);
            }
        }
        self.plan.add(name, &setup, &commands, &scope.variable_files);
    }

    fn included(&self, outer: &Scope, include: &Value) -> Option<Scope> {
        let beside =
            |text: &str| self.files.path_beside(&outer.path, &self.render(text, &outer.variables));
        let named = beside(include.as_str().or(include["taskfile"].as_str())?)?;
        let mut scope = outer.clone();
        if let Some(folder) = include["dir"].as_str() {
            scope.folder = beside(folder)?;
        }
        self.set(&mut scope.variables, &include["vars"], &Variables::new());
        let in_folder = FILE_NAMES.iter().map(|name| format!("{named}/{name}"));
        [named.clone()].into_iter().chain(in_folder).find_map(|path| self.open(&path, &scope))
    }

    /// Fills in a Go template. An `if` that cannot be decided leaves an unknown value and both sides.
    fn render(&self, text: &str, variables: &Variables) -> String {
        let (mut filled, mut rest) = (String::new(), text);
        // For each open block, whether the part being read is taken.
        let mut open: Vec<Option<bool>> = Vec::new();
        while let Some((before, after)) = rest.split_once("{{")
            && let Some((inside, after)) = after.split_once("}}")
        {
            let is_shown = !open.contains(&Some(false));
            let words = shlex::split(
                &inside.trim_matches(['-', ' ']).replace(['(', ')'], " ").replace('|', " | "),
            );
            let words = words.unwrap_or_default();
            let value = match words.split_first().map(|(first, rest)| (first.as_str(), rest)) {
                Some((keyword @ ("if" | "range" | "with"), condition)) => {
                    let value = self.evaluate(condition, variables);
                    let holds =
                        (keyword == "if" && is_certain(&value)).then_some(!value.is_empty());
                    open.push(holds);
                    holds.map_or(" ".to_owned(), |_| String::new())
                }
                Some(("else", condition)) => {
                    let holds = open.pop().flatten().filter(|was| *was || condition.is_empty());
                    open.push(holds.map(|was| !was));
                    holds.map_or(format!(" {UNKNOWN_VALUE} "), |_| String::new())
                }
                Some(("end", _)) => open.pop().flatten().map_or(UNKNOWN_VALUE, |_| "").to_owned(),
                _ => self.evaluate(&words, variables),
            };
            if is_shown {
                filled.extend([before, &value]);
            }
            if filled.len() > LONGEST_TEXT || open.len() > 16 {
                return UNKNOWN_VALUE.to_owned();
            }
            rest = after;
        }
        filled + rest
    }

    /// What is false is empty.
    fn evaluate(&self, words: &[String], variables: &Variables) -> String {
        let value = |word: &String| match word.strip_prefix('.') {
            Some(name) if name.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                let known = variables.get(name).cloned().or_else(|| (self.run.environment)(name));
                // It may still be in a `.env` file, which the shell's reader then has.
                known.unwrap_or_else(|| match name {
                    _ if name.contains('.') || name.ends_with("_DIR") => UNKNOWN_VALUE.to_owned(),
                    _ if variables.contains_key(HAS_FILES) => format!("${{{name}:-}}"),
                    _ => String::new(),
                })
            }
            _ if word.starts_with('$') => UNKNOWN_VALUE.to_owned(),
            _ => word.clone(),
        };
        let mut piped = None;
        for stage in words.split(|word| word == "|") {
            let operands = stage.iter().skip(1).map(value).chain(piped.take());
            piped = Some(match (stage.first(), &Vec::from_iter(operands)[..]) {
                (Some(only), []) if only == "exeExt" => String::new(),
                (Some(only), []) if !matches!(&**only, "OS" | "ARCH" | "now" | "uuid") => {
                    value(only)
                }
                (Some(function), operands) => apply(function, operands),
                (None, _) => UNKNOWN_VALUE.to_owned(),
            });
        }
        piped.unwrap_or_default()
    }
}

fn apply(function: &str, operands: &[String]) -> String {
    let truth = |holds: bool| if holds { "true" } else { "" }.to_owned();
    let are_certain = operands.iter().all(|operand| is_certain(operand));
    match (function, operands) {
        ("default", [default, value]) if value.is_empty() => default.clone(),
        ("default", [default, value]) if value.ends_with(":-}") => {
            format!("{}{default}}}", value.trim_end_matches('}'))
        }
        ("default", [_, value]) => value.clone(),
        ("eq", [left, right]) if are_certain => truth(left == right),
        ("ne", [left, right]) if are_certain => truth(left != right),
        ("not", [value]) if are_certain => truth(value.is_empty()),
        ("quote" | "shellQuote" | "q", [value]) if are_certain => quoted(value),
        _ => UNKNOWN_VALUE.to_owned(),
    }
}
