//! What the shell remembers from one command to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Word;

/// Longer than any system allows, so a loop of `cd` cannot grow a path without end.
const LONGEST_PATH: usize = 4096;

/// A variable as a program finds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value<'a> {
    /// The command leaves it as it was.
    Inherited,
    Unset,
    Known(&'a str),
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Variable {
    /// One for a plain variable, several for an array, none once it is unset.
    pub items: Arc<[Word]>,
    pub exported: bool,
}

/// Every call keeps a copy, so the variables are shared until one of them changes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct State {
    /// Those that the command has set or unset.
    pub variables: Arc<BTreeMap<Arc<str>, Variable>>,
    /// Variables that are not listed may have changed too, as after `source` or under `sudo`.
    pub has_unknown_variables: bool,
    /// After `set -a`.
    pub exports_all: bool,
    /// Where `cd` has led, from the folder in which the command starts.
    pub directory: Option<Word>,
}

impl State {
    /// A variable that was exported stays so.
    pub(crate) fn set(&mut self, name: &str, items: Vec<Word>, export: bool) {
        let exported = export || self.variables.get(name).is_some_and(|old| old.exported);
        let variable = Variable { items: items.into(), exported };
        Arc::make_mut(&mut self.variables).insert(name.into(), variable);
    }

    /// Gives one variable the value that it had `before`.
    pub(crate) fn restore(&mut self, name: &str, before: &Self) {
        let variables = Arc::make_mut(&mut self.variables);
        match before.variables.get(name) {
            Some(old) => variables.insert(name.into(), old.clone()),
            None => variables.remove(name),
        };
    }

    pub(crate) fn forget_variables(&mut self) {
        self.variables = Arc::default();
        self.has_unknown_variables = true;
    }

    /// For text that is not read and runs in this shell. A script keeps its name and arguments.
    pub(crate) fn forget_all_but_parameters(&mut self) {
        let before = self.clone();
        self.forget_variables();
        ["@", "0", "BASH_SOURCE"].iter().for_each(|name| self.restore(name, &before));
    }

    /// A child shell sees only what is exported. The rest is unknown and not unset, because the
    /// user's profile may have exported it.
    pub(crate) fn for_child(&self) -> Self {
        let mut child = Self { exports_all: false, ..self.clone() };
        let variables = Arc::make_mut(&mut child.variables);
        for variable in variables.values_mut().filter(|variable| !variable.exported) {
            variable.items = [Word::unknown()].into();
        }
        child
    }

    pub(crate) fn exported(&self, name: &str) -> Value<'_> {
        match self.variables.get(name) {
            None if self.has_unknown_variables => Value::Unknown,
            None => Value::Inherited,
            Some(variable) => match &*variable.items {
                [] => Value::Unset,
                [word] if variable.exported => word.known().map_or(Value::Unknown, Value::Known),
                // Whether a plain assignment reaches programs depends on the shell's profile.
                _ => Value::Unknown,
            },
        }
    }

    pub(crate) fn change_directory(&mut self, to: &Word) {
        let is_absolute = to.text.starts_with(['/', '\\']) || to.text.get(1..2) == Some(":");
        self.directory = Some(match &self.directory {
            _ if to.globs || to.text.len() > LONGEST_PATH => Word::unknown(),
            Some(from) if from.text.len() > LONGEST_PATH => Word::unknown(),
            Some(from) if !is_absolute => Word::new(format!("{}/{}", from.text, to.text)),
            _ => Word::new(&to.text),
        });
    }

    /// Joins two branches, such as the arms of an `if`: whatever differs between them becomes unknown.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.has_unknown_variables |= other.has_unknown_variables;
        self.exports_all &= other.exports_all;
        if self.directory != other.directory {
            self.directory = Some(Word::unknown());
        }
        if self.variables == other.variables {
            return;
        }
        let names = self.variables.keys().chain(other.variables.keys());
        let differing: Vec<Arc<str>> = names
            .filter(|name| self.variables.get(*name) != other.variables.get(*name))
            .cloned()
            .collect();
        for name in differing {
            self.set(&name, vec![Word::several()], false);
        }
    }
}
