//! What `just deploy prod` would run.

use std::cell::RefCell;
use std::collections::HashMap;

use super::expression::{self, tokens};
use super::{Justfile, Recipe, command_lines, has_attribute, outside_strings};
use crate::run::export;
use crate::shell_text::{UNKNOWN_VALUE, fill};
use crate::{Plan, ProjectFiles, Run, quoted, quoted_arguments};

/// Of variables that name each other.
const MOST_VARIABLES: usize = 100;

pub(crate) fn plan(files: &dyn ProjectFiles, path: &str, run: Run) -> Option<Plan> {
    let file = Justfile::read(files, path)?;
    let words = [run.words, run.passed].concat();
    let overrides: Vec<(&str, &str)> = words.iter().map_while(|it| it.split_once('=')).collect();
    let mut words = Vec::from_iter(words[overrides.len()..].iter().map(|it| it.to_string()));
    if words.is_empty() {
        words.extend(file.recipes.first().map(|recipe| recipe.name.clone()));
    }
    let values = overrides.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    let folder = files.path_beside(path, ".")?;
    let just = Just { file: &file, run, folder, values: RefCell::new(values.collect()) };
    let (mut plan, mut rest) = (Plan::default(), &words[..]);
    while let [name, arguments @ ..] = rest {
        let Some(recipe) = file.recipe(name) else {
            plan.is_partial |= file.is_partial;
            break;
        };
        let parameters = parameters(&recipe.signature);
        let takes_all = parameters.iter().any(|parameter| parameter.is_list);
        let taken = if takes_all { arguments.len() } else { parameters.len().min(arguments.len()) };
        just.add(&mut plan, recipe, &arguments[..taken], 0);
        rest = &arguments[taken..];
    }
    Some(plan)
}

#[derive(Default)]
struct Parameter {
    name: String,
    /// An expression.
    default: Option<String>,
    is_list: bool,
    is_exported: bool,
}

/// Of `deploy $env=("a" + b) *flags`.
fn parameters(signature: &str) -> Vec<Parameter> {
    let (mut all, mut next) = (Vec::<Parameter>::new(), Parameter::default());
    let mut tokens = tokens(signature.trim_start_matches('@')).into_iter().skip(1).peekable();
    while let Some(token) = tokens.next() {
        match (token, all.last_mut()) {
            ("*" | "+", _) => next.is_list = true,
            ("$", _) => next.is_exported = true,
            ("=", Some(last)) => {
                let (mut default, mut open) = (String::new(), 0);
                while let Some(token) = tokens.next() {
                    default.extend([token, " "]);
                    open += i32::from(token == "(") - i32::from(token == ")");
                    if open <= 0 && tokens.peek() != Some(&"(") {
                        break;
                    }
                }
                last.default = Some(default);
            }
            _ => all.push(Parameter { name: token.to_owned(), ..std::mem::take(&mut next) }),
        }
    }
    all
}

struct Just<'a> {
    file: &'a Justfile,
    run: Run<'a>,
    folder: String,
    /// Of the variables that the command line sets, and those worked out so far.
    values: RefCell<HashMap<String, String>>,
}

impl Just<'_> {
    fn add(&self, plan: &mut Plan, recipe: &Recipe, arguments: &[String], depth: usize) {
        if !plan.starts(format!("{} {arguments:?}", recipe.name), depth) {
            return;
        }
        let exports_all = self.file.is_set("export");
        let variables = self.file.variables.keys().filter(|name| !name.starts_with("set "));
        let exported = variables.filter(|name| exports_all || self.file.exported.contains(name));
        let mut setup: String =
            exported.filter_map(|name| Some(export(name, &self.variable(name)?))).collect();
        let mut own: Vec<(String, String)> = Vec::new();
        for (at, parameter) in parameters(&recipe.signature).into_iter().enumerate() {
            let value = match (arguments.get(at), &parameter.default) {
                (Some(_), _) if parameter.is_list => arguments[at..].join(" "),
                (Some(given), _) => given.clone(),
                (None, Some(default)) => self.value(default, &own),
                (None, None) => String::new(),
            };
            if exports_all || parameter.is_exported {
                setup += &export(&parameter.name, &value);
            }
            own.push((parameter.name, value));
        }
        if self.file.is_set("positional-arguments") || recipe.attributes.contains("positional") {
            let defaults =
                own.iter().skip(arguments.len()).map(|it| &it.1).filter(|it| !it.is_empty());
            let given = Vec::from_iter(arguments.iter().chain(defaults).map(String::as_str));
            setup += &format!("set --{}\n", quoted_arguments(&given));
        }
        let own_folder = recipe.attributes.split_once("working-directory").map(|it| tokens(it.1));
        let shared_folder = self.file.variables.get("set working-directory").map(String::as_str);
        for folder in shared_folder.into_iter().chain(own_folder.and_then(|it| it.get(1).copied()))
        {
            setup += &format!("cd {}\n", quoted(&self.value(folder, &[])));
        }

        let (before, after) =
            recipe.dependencies.split_once("&&").unwrap_or((&recipe.dependencies, ""));
        self.add_dependencies(plan, before, &own, depth);
        let body = fill(&recipe.body, "{{", "}}", |inside| self.value(inside, &own));
        let shebang = body.trim_start().lines().next().filter(|line| line.starts_with("#!"));
        let commands = if shebang.is_some_and(|it| !it.contains("sh"))
            || recipe.attributes.contains("script(")
        {
            // Code in another language, whichever it is.
            vec![format!("python -c {}", quoted(&body))]
        } else if shebang.is_some() || has_attribute(&recipe.attributes, "script") {
            vec![body.lines().map(str::trim_start).collect::<Vec<_>>().join("\n")]
        } else {
            command_lines(&body)
        };
        plan.add(&recipe.name, &setup, &commands, &Vec::from_iter(self.variable_file()));
        self.add_dependencies(plan, after, &own, depth);
    }

    /// As in `build (deploy "prod")`.
    fn add_dependencies(
        &self,
        plan: &mut Plan,
        text: &str,
        own: &[(String, String)],
        depth: usize,
    ) {
        let (mut start, mut open) = (0, 0);
        for (at, c) in outside_strings(text).chain([(text.len(), ' ')]) {
            open += i32::from(c == '(') - i32::from(c == ')');
            if open > 0 || !c.is_whitespace() {
                continue;
            }
            let call = text[std::mem::replace(&mut start, at)..at].trim();
            let call = call.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(call);
            let (name, arguments) = call.split_once(' ').unwrap_or((call, ""));
            if let Some(recipe) = self.file.recipe(name) {
                let arguments =
                    expression::values(arguments, &|name, it| self.named(name, it, own));
                self.add(plan, recipe, &arguments, depth + 1);
            }
        }
    }

    fn variable_file(&self) -> Option<String> {
        let setting = |name| self.file.variables.get(name).map(|it| self.value(it, &[]));
        let usual = || self.file.is_set("dotenv-load").then(|| ".env".to_owned());
        setting("set dotenv-path").or_else(|| setting("set dotenv-filename")).or_else(usual)
    }

    fn value(&self, text: &str, own: &[(String, String)]) -> String {
        expression::value(text, &|name, arguments| self.named(name, arguments, own))
    }

    fn named(
        &self,
        name: &str,
        arguments: Option<&[String]>,
        own: &[(String, String)],
    ) -> Option<String> {
        match (name, arguments) {
            (_, None) => own
                .iter()
                .find(|it| it.0 == name)
                .map(|it| it.1.clone())
                .or_else(|| self.variable(name)),
            ("env" | "env_var" | "env_var_or_default", Some([name, default @ ..])) => {
                let may_be_in_file =
                    self.file.variables.keys().any(|it| it.starts_with("set dotenv"));
                (self.run.environment)(name).or_else(|| match default {
                    [default] if may_be_in_file => Some(format!("${{{name}:-{default}}}")),
                    [default] => Some(default.clone()),
                    _ => Some(format!("${{{name}}}")),
                })
            }
            ("quote", Some([text])) => Some(quoted(text)),
            ("justfile_directory" | "justfile_dir", _) => Some(self.folder.clone()),
            ("just_executable", _) => Some("just".to_owned()),
            _ => None,
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        if let Some(value) = self.values.borrow().get(name) {
            return Some(value.clone());
        }
        let has_room = self.values.borrow().len() < MOST_VARIABLES;
        let expression = self.file.variables.get(name).filter(|_| has_room)?;
        // Meanwhile it is unknown, in case it names itself.
        self.values.borrow_mut().insert(name.to_owned(), UNKNOWN_VALUE.to_owned());
        let value = self.value(expression, &[]);
        self.values.borrow_mut().insert(name.to_owned(), value.clone());
        Some(value)
    }
}
