//! What the command line and the environment of one call of make tell of its variables.

use std::collections::{BTreeSet, HashMap};

use super::{Variables, is_shell_name, split_assignment, split_outside_brackets};
use crate::ProjectFiles;
use crate::run::{export, is_certain};
use crate::shell_text::UNKNOWN_VALUE;

const MOST_EXPORTS: usize = 500;

type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What is known of one call of make.
pub(crate) struct Given<'a> {
    files: &'a dyn ProjectFiles,
    path: &'a str,
    environment: Environment<'a>,
    /// Those from the command line, which the file cannot change.
    fixed: BTreeSet<String>,
}

impl<'a> Given<'a> {
    pub(crate) fn new(
        files: &'a dyn ProjectFiles,
        path: &'a str,
        environment: Environment<'a>,
    ) -> Self {
        Self { files, path, environment, fixed: BTreeSet::new() }
    }
}

impl<'a> Variables<'a> {
    pub(crate) fn given(given: Given<'a>) -> Self {
        Self { given: Some(given), ..Self::default() }
    }

    pub(crate) fn set(&mut self, name: &str, operator: &str, value: &str, is_conditional: bool) {
        let mut value = value.to_owned();
        if let Some(given) = &self.given {
            if given.fixed.contains(name) {
                return;
            }
            if !self.values.contains_key(name) {
                let inherited = (given.environment)(name).map(|it| it.replace('$', "$$"));
                self.exported.extend(inherited.as_ref().map(|_| name.to_owned()));
                let so_far =
                    inherited.or_else(|| (is_conditional && operator != "?=").then(String::new));
                self.values.insert(name.to_owned(), Vec::from_iter(so_far));
            }
            if operator.starts_with(':')
                && let [now] = &self.every_expansion(&value)[..]
            {
                value = now.replace('$', "$$");
            }
        }
        self.add_value(name, operator, &value, is_conditional);
    }

    /// As the command line and `override` do.
    pub(crate) fn set_for_good(&mut self, name: &str, value: &str) {
        self.add_value(name, "=", value, false);
        self.exported.insert(name.to_owned());
        self.given.iter_mut().for_each(|given| _ = given.fixed.insert(name.to_owned()));
    }

    /// Heeds `export`, `export A B`, `export A = 1` and `.EXPORT_ALL_VARIABLES:`.
    pub(crate) fn note_exports(&mut self, line: &str) {
        let names =
            line.strip_prefix("export ").and_then(|it| it.split(['=', ':', '?', '+']).next());
        self.exports_all |= line == "export"
            || line.starts_with(".EXPORT_ALL_VARIABLES")
            || names.is_some_and(|names| names.contains('$'));
        self.exported.extend(names.unwrap_or_default().split_whitespace().map(str::to_owned));
    }

    /// The lines that give a recipe its variables.
    pub(crate) fn exports(&mut self) -> String {
        let names = self.values.keys().filter(|it| self.exports_all || self.exported.contains(*it));
        let names = Vec::from_iter(names.take(MOST_EXPORTS).cloned());
        let line = |name: String| match &self.every_expansion(&format!("$({name})"))[..] {
            [only] => export(&name, only),
            _ => export(&name, UNKNOWN_VALUE),
        };
        names.into_iter().map(line).collect()
    }

    pub(crate) fn snapshot(&mut self) -> HashMap<String, Vec<String>> {
        self.spent += 16 * self.values.len();
        self.values.clone()
    }

    pub(crate) fn restore(&mut self, snapshot: HashMap<String, Vec<String>>) {
        self.values = snapshot;
    }

    /// Whether a line such as `ifeq ($(ENV),prod)` or `ifndef TAG` holds.
    pub(crate) fn decide(&mut self, line: &str) -> Option<bool> {
        self.given.as_ref()?;
        let (keyword, rest) = line.split_at(line.find([' ', '\t', '('])?);
        let (left, right) = match rest.trim().strip_prefix('(') {
            _ if keyword.ends_with("def") => (&*format!("$({})", rest.trim()), ""),
            Some(pair) => split_outside_brackets(pair.strip_suffix(')')?, ',')?,
            None => rest.trim().trim_matches(['"', '\'']).split_once(['"', '\''])?,
        };
        let right =
            if rest.contains(',') { right } else { right.trim_start_matches([' ', '"', '\'']) };
        let are_equal = self.certain(left)? == self.certain(right)?;
        Some(are_equal == matches!(keyword, "ifeq" | "ifndef"))
    }

    /// Its value, if it has just one and that is known.
    fn certain(&mut self, text: &str) -> Option<String> {
        let outer = std::mem::replace(&mut self.most_choices, 1);
        let value = self.expand(text, 0);
        let has_one = std::mem::replace(&mut self.most_choices, outer) == 1;
        (has_one && is_certain(&value)).then(|| value.trim().to_owned())
    }

    /// The names and functions whose value only a [`Given`] call tells.
    pub(super) fn given_reference(
        &mut self,
        function: &str,
        arguments: &str,
        choice: usize,
    ) -> Option<String> {
        let Given { files, path, environment, .. } = *self.given.as_ref()?;
        let (first, others) = split_outside_brackets(arguments, ',').unwrap_or((arguments, ""));
        let (second, third) = split_outside_brackets(others, ',').unwrap_or((others, ""));
        Some(match function {
            "CURDIR" | "PWD" => files.path_beside(path, ".")?,
            "MAKE" | "RM" | "CC" | "CXX" | "SHELL" | "MAKEFILE_LIST" => return None,
            // As in `$(HOST_$(ENV))`.
            _ if arguments.is_empty() && function.len() > 1 && function.contains('$') => {
                let name = self.certain(function).filter(|name| !name.contains(' '))?;
                self.reference(&name, choice)
            }
            name if arguments.is_empty() && is_shell_name(name) => {
                environment(name).or_else(|| (!self.may_lack_some).then(String::new))?
            }
            "if" => {
                let holds = !self.certain(first)?.is_empty();
                self.expand(if holds { second } else { third }, choice)
            }
            "or" => Some(self.certain(first)?).filter(|value| !value.is_empty())?,
            "filter" | "filter-out" => {
                let (wanted, words) = (self.certain(first)?, self.certain(others)?);
                let wanted = Vec::from_iter(wanted.split_whitespace().take(MOST_EXPORTS));
                let is_kept = |word: &&str| wanted.contains(word) == (function == "filter");
                let kept = Vec::from_iter(words.split_whitespace().filter(is_kept)).join(" ");
                (!wanted.concat().contains('%')).then_some(kept)?
            }
            "wildcard" => {
                let name = self.certain(arguments).filter(|it| !it.contains(['*', '?', ' ']))?;
                if files.has(&files.path_beside(path, &name)?) { name } else { String::new() }
            }
            "foreach" => {
                let items = self.certain(second)?;
                let body = |item| {
                    self.add_value(first.trim(), "=", item, false);
                    self.expand(third, choice) + " "
                };
                items.split_whitespace().map(body).collect()
            }
            // `$(eval HOST := …)` in a recipe.
            "eval" => {
                let (name, operator, value) = split_assignment(arguments)?;
                self.set(name, operator, value, false);
                String::new()
            }
            _ => return None,
        })
    }
}
