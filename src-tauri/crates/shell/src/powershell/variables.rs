//! A script's own variables, as far as their values are certain.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use remit_model::is_one_of;

use super::syntax::{Command, Part, Token, visit};
use super::values::Value;

/// Together these bound what filling in can add to a script.
const MOST_VARIABLES: usize = 256;
const MOST_BYTES_READ: usize = 1024 * 1024;
/// A script with one of these can set any variable without writing `$name =`.
const SETTING_COMMANDS: &str = "set|sv|nv|clv|rv|*-variable|iex|invoke-expression";
const SETTING_WORDS: &str = "-ov|-ev|-wv|-iv|-pv|-ov:*|-ev:*|-outv*|-errorv*|-warningv*|-informationv*|-pipelinev*|variable:*|*psvariable*|[ref]*";
const SET_BY_POWERSHELL: &str = "_|psitem|matches|lastexitcode|error|pwd|input|null";
const CHANGING_METHODS: &str = "add*|remove*|clear|set*|insert*";

#[derive(Default)]
pub(super) struct Variables {
    values: HashMap<String, Rc<Value>>,
    /// How many places in the script change each one.
    change_counts: HashMap<String, usize>,
    /// Code that may run at any time changes these.
    unsettled: HashSet<String>,
    /// The tables and lists that are changed in place.
    edited: HashSet<String>,
    /// One of those may be a second name for any other, as after `$b = $a; $b.key = 1`.
    edits_shared_value: bool,
    sets_indirectly: bool,
    bytes_read: Cell<usize>,
}

impl Variables {
    pub(super) fn new(script: &[Command]) -> Self {
        let mut variables = Self::default();
        let mut not_literal = HashSet::new();
        let mut has_function = false;
        visit(script, &mut |command| {
            has_function |= command.keyword() == "function";
            // After `.`, a script or a function sets the caller's variables.
            let is_sourced = matches!(&command.tokens[..], [dot, name, ..]
                if dot.is(".") && (has_function || name.is("|*.ps1")));
            variables.sets_indirectly |= is_sourced || sets_indirectly(command);
            for (written, is_edit) in changes(command) {
                let name = without_scope(written).to_owned();
                if name != written {
                    variables.unsettled.insert(name.clone());
                }
                if is_edit {
                    variables.edited.insert(name.clone());
                } else if !command.is_literal_collection() {
                    not_literal.insert(name.clone());
                }
                *variables.change_counts.entry(name).or_default() += 1;
            }
        });
        variables.edits_shared_value =
            variables.edited.iter().any(|it| not_literal.contains(it) || is_one_of("_|args", it));
        variables
    }

    pub(super) fn set(&mut self, name: &str, value: Value) {
        self.values.remove(name);
        let is_followed = !(self.sets_indirectly
            || name.contains(':')
            || self.unsettled.contains(name)
            || is_one_of(SET_BY_POWERSHELL, name)
            || (self.edits_shared_value && value.is_collection()));
        if is_followed && value != Value::Unknown && self.values.len() < MOST_VARIABLES {
            self.values.insert(name.to_owned(), value.into());
        }
    }

    pub(super) fn get(&self, name: &str) -> Value {
        match (name, self.values.get(name)) {
            ("true" | "false", _) => Value::Bool(name == "true"),
            ("null", _) => Value::Null,
            (_, Some(value)) if self.bytes_read.get() < MOST_BYTES_READ => {
                self.bytes_read.set(self.bytes_read.get() + value.size());
                Value::clone(value)
            }
            _ => Value::Unknown,
        }
    }

    pub(super) fn is_edited(&self, name: &str) -> bool {
        self.edited.contains(name)
    }

    /// Whether it holds a string that will be filled in wherever it is used.
    pub(super) fn is_constant(&self, name: &str) -> bool {
        self.change_counts.get(name) == Some(&1)
            && self.values.get(name).is_some_and(|value| matches!(**value, Value::Text(_)))
    }

    pub(super) fn forget_all(&mut self) {
        self.values.retain(|name, _| name == "psscriptroot");
    }

    pub(super) fn unsettle(&mut self, name: &str) {
        self.values.remove(name);
        self.unsettled.insert(name.to_owned());
    }

    /// Leaves only those that never change, for a block that may run at any time. Returns all of
    /// them, for [`restore`](Self::restore).
    pub(super) fn keep_constants(&mut self) -> HashMap<String, Rc<Value>> {
        let all = self.values.clone();
        self.values.retain(|name, _| self.change_counts.get(name).is_none_or(|count| *count == 1));
        all
    }

    pub(super) fn restore(&mut self, values: HashMap<String, Rc<Value>>) {
        self.values = values;
    }
}

/// The variables that a command changes, each with whether that is in place, as by `$a.b = 1`.
pub(super) fn changes(command: &Command) -> Vec<(&str, bool)> {
    let mut names = Vec::new();
    for part in command.assigned.iter().flat_map(|token| &token.parts) {
        match part {
            Part::Variable(name) => names.push((name.as_str(), false)),
            Part::Member(name, _) => names.push((name.as_str(), true)),
            _ => {}
        }
    }
    let is_step = |text: &str| text == "++" || text == "--";
    for pair in command.tokens.iter().flat_map(|token| token.parts.windows(2)) {
        match pair {
            [Part::Variable(name), Part::Text(sign)] | [Part::Text(sign), Part::Variable(name)]
                if is_step(sign) =>
            {
                names.push((name.as_str(), false));
            }
            [Part::Member(name, keys), Part::Group(_)]
                if keys.last().is_some_and(|key| key.is(CHANGING_METHODS)) =>
            {
                names.push((name.as_str(), true));
            }
            _ => {}
        }
    }
    names
}

fn without_scope(name: &str) -> &str {
    name.split_once(':').filter(|(scope, _)| *scope != "env").map_or(name, |(_, name)| name)
}

fn sets_indirectly(command: &Command) -> bool {
    let is_setting_word = |token: &Token| {
        token.parts.iter().any(|part| match part {
            Part::Text(text) => is_one_of(SETTING_WORDS, &text.to_lowercase()),
            Part::Member(name, _) => name == "executioncontext",
            _ => false,
        })
    };
    command.tokens.first().is_some_and(|first| first.is(SETTING_COMMANDS))
        || command.tokens.iter().any(is_setting_word)
}
