//! make's variables and functions, expanded into shell text.
//!
//! Conditions are decided only for a [`Given`] call, and where their values are known. Otherwise a
//! variable keeps each value that a branch gives it. A line is
//! expanded once with every variable's first value, again with every second value, and so on.
//! Other combinations are not tried.

mod given;

use std::collections::{BTreeSet, HashMap};

pub(super) use given::Given;

use crate::shell_text::{UNKNOWN_COMMAND, UNKNOWN_VALUE};

/// Variables can multiply a short file, so expansion stops after this many bytes.
const BUDGET: usize = 16 * 1024 * 1024;
const DEEPEST: usize = 32;
const MOST_VALUES: usize = 4;

#[derive(Default)]
pub(super) struct Variables<'a> {
    given: Option<Given<'a>>,
    /// An include that is not read may set more.
    pub may_lack_some: bool,
    exported: BTreeSet<String>,
    exports_all: bool,
    /// Each with every value that a condition may give it.
    values: HashMap<String, Vec<String>>,
    /// The most values of any variable used since this was last reset.
    most_choices: usize,
    /// The references being expanded, outermost first.
    expanding: Vec<String>,
    spent: usize,
}

impl Variables<'_> {
    fn add_value(&mut self, name: &str, operator: &str, value: &str, is_conditional: bool) {
        let values = self.values.entry(name.to_owned()).or_default();
        let own_reference = format!("$({name})");
        match operator {
            "?=" if !values.is_empty() && !is_conditional => {}
            _ if !values.is_empty() && (operator == "+=" || value.contains(&own_reference)) => {
                values
                    .iter_mut()
                    .for_each(|old| old.extend([" ", &value.replace(&own_reference, "")]));
            }
            _ if !is_conditional => *values = vec![value.to_owned()],
            _ if values.len() < MOST_VALUES => values.push(value.to_owned()),
            _ => values[MOST_VALUES - 1].extend([" ", value]),
        }
    }

    /// `$@`, `$<` and `$^`.
    pub(super) fn set_automatic(&mut self, target: &str, needs: &str) {
        let first = needs.split_whitespace().next().unwrap_or_default();
        for (name, value) in [("@", target), ("<", first), ("^", needs)] {
            self.set(name, "=", value, false);
        }
    }

    pub(super) fn value(&self, name: &str) -> Option<String> {
        self.values.get(name)?.last().cloned()
    }

    pub(super) fn every_expansion(&mut self, text: &str) -> Vec<String> {
        self.most_choices = 1;
        let mut all = Vec::new();
        while all.len() < self.most_choices {
            let choice = all.len();
            all.push(self.expand(text, choice));
        }
        all.dedup();
        all
    }

    /// `choice` picks among a variable's values.
    pub(super) fn expand(&mut self, text: &str, choice: usize) -> String {
        self.spent += text.len() + 16;
        if self.spent > BUDGET || self.expanding.len() > DEEPEST {
            return UNKNOWN_COMMAND.to_owned();
        }
        let (mut out, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            out.push_str(before);
            let Some(first) = after.chars().next() else { return out };
            let (inside, after) = match first {
                '(' | '{' => {
                    let close = if first == '(' { ')' } else { '}' };
                    let Some(parts) = split_outside_brackets(&after[1..], close) else {
                        return out + UNKNOWN_COMMAND;
                    };
                    parts
                }
                _ => after.split_at(first.len_utf8()),
            };
            let is_recursive = self.expanding.iter().any(|open| open == inside);
            self.expanding.push(inside.chars().take(80).collect());
            if is_recursive {
                out += UNKNOWN_VALUE;
            } else {
                out += &self.reference(inside, choice);
            }
            self.expanding.pop();
            rest = after;
        }
        out + rest
    }

    /// The value of `$(inside)`, which is a variable or a function with its arguments.
    fn reference(&mut self, inside: &str, choice: usize) -> String {
        if let Some(values) = self.values.get(inside).filter(|values| !values.is_empty()) {
            self.most_choices = self.most_choices.max(values.len());
            let value = values[choice.min(values.len() - 1)].clone();
            return self.expand(&value, choice);
        }
        let (function, arguments) = inside.split_once([' ', '\t']).unwrap_or((inside, ""));
        let (first, others) = split_outside_brackets(arguments, ',').unwrap_or((arguments, ""));
        if let Some(value) = self.given_reference(function, arguments, choice) {
            return value;
        }
        match function {
            "$" => "$".to_owned(),
            "MAKE" => "make".to_owned(),
            "RM" => "rm -f".to_owned(),
            "CC" | "CXX" => "cc".to_owned(),
            "CURDIR" | "PWD" => ".".to_owned(),
            "info" | "warning" | "error" => String::new(),
            "strip" => self.expand(arguments, choice),
            "or" if others.len() < arguments.len() && self.is_unset(first, choice) => {
                self.expand(others, choice)
            }
            "shell" => format!("$( {} )", self.expand(arguments, choice)),
            "if" => {
                let (then, otherwise) = split_outside_brackets(others, ',').unwrap_or((others, ""));
                if self.is_unset(first, choice) {
                    return self.expand(otherwise, choice);
                }
                self.most_choices = self.most_choices.max(2);
                self.expand(if choice == 0 { then } else { otherwise }, choice)
            }
            "call" => {
                for (index, value) in others.split(',').take(9).enumerate() {
                    let value = self.expand(value, choice);
                    self.set(&(index + 1).to_string(), "=", &value.replace('$', "$$"), false);
                }
                self.reference(first.trim(), choice)
            }
            "foreach" => {
                if self.given.is_some() {
                    self.add_value(first.trim(), "=", &format!("${UNKNOWN_VALUE}"), false);
                }
                self.expand(split_outside_brackets(others, ',').map_or("", |it| it.1), choice)
            }
            "eval" | "file" => UNKNOWN_COMMAND.to_owned(),
            // The environment may set it.
            name if arguments.is_empty() && is_shell_name(name) => format!("${{{name}}}"),
            _ => UNKNOWN_VALUE.to_owned(),
        }
    }

    /// Whether it is empty, or just a variable that only the environment could set.
    fn is_unset(&mut self, condition: &str, choice: usize) -> bool {
        let value = self.expand(condition, choice);
        let name = value.trim().strip_prefix("${").and_then(|it| it.strip_suffix('}'));
        value.trim().is_empty()
            || (value.trim() != UNKNOWN_VALUE && name.is_some_and(is_shell_name))
    }
}

fn is_shell_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Name, operator and value.
pub(super) fn split_assignment(line: &str) -> Option<(&str, &str, &str)> {
    let (left, value) = line.split_once('=')?;
    let name = left.trim_end_matches([':', '?', '+', '!']);
    let operator = &line[name.len()..=left.len()];
    let name = name.trim().trim_start_matches("override ").trim_start_matches("export ").trim();
    let is_name = !name.is_empty() && !name.contains([':', ' ', '\t', '$']);
    is_name.then_some((name, operator, value.trim()))
}

/// At the first `separator` that is in no brackets and not escaped.
pub(super) fn split_outside_brackets(text: &str, separator: char) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            _ if c == separator && depth == 0 && !text[..at].ends_with('\\') => {
                return Some((&text[..at], &text[at + 1..]));
            }
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
