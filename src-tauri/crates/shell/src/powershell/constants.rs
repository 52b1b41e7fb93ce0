//! Variables that are given one string and never change, so that it can be filled in anywhere.

use std::collections::HashMap;

use remit_model::is_one_of;

/// Together these bound what filling in can add to a script.
const LONGEST_VALUE: usize = 512;
const LONGEST_SCRIPT: usize = 32 * 1024;
/// A script with one of these can set a variable without writing `$name =`.
const INDIRECT_ASSIGNMENTS: [&str; 7] =
    ["param", "function ", "variable", "[ref]", ".ps1", "iex", "invoke-expression"];
/// So can the short names of `Set-Variable`, `-OutVariable` and their kin.
const SHORT_NAMES: &str = "sv|nv|clv|rv|-ov|-ev|-wv|-iv|-pv|-outv*|-errorv*|-pipelinev*";

#[derive(Default)]
pub(super) struct Constants {
    assignment_counts: HashMap<String, usize>,
    values: HashMap<String, String>,
}

impl Constants {
    /// Counts the places that may assign each variable, in any scope. It looks at the bare text,
    /// strings and comments included, since counting too many only leaves a variable unknown.
    pub(super) fn new(script: &str) -> Self {
        let mut constants = Self::default();
        // A CLI's `--parameters` is no `param` block.
        let script = script.to_lowercase().replace("--param", "");
        if script.len() > LONGEST_SCRIPT || may_assign_indirectly(&script) {
            return constants;
        }
        for rest in script.split('$').skip(1) {
            let end = rest.find(|c: char| !c.is_alphanumeric() && !"_:{}".contains(c));
            let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
            let name = name.rsplit(':').next().unwrap_or(name).trim_matches(['{', '}']);
            if ["=", "+", "-=", "*=", ",", "in"].iter().any(|it| after.trim_start().starts_with(it))
            {
                *constants.assignment_counts.entry(name.to_owned()).or_default() += 1;
            }
        }
        constants
    }

    /// Returns whether the variable is a constant, and so the value is kept.
    pub(super) fn define(&mut self, name: &str, value: &str) -> bool {
        let is_constant =
            value.len() <= LONGEST_VALUE && self.assignment_counts.get(name) == Some(&1);
        if is_constant {
            self.values.insert(name.to_owned(), value.to_owned());
        }
        is_constant
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }
}

fn may_assign_indirectly(script: &str) -> bool {
    let script = script.replace(['–', '—', '―'], "-");
    let mut words = script.split(|c: char| !c.is_alphanumeric() && !"-_$".contains(c));
    // `set` is one too, but only as a command: `az account set` changes no variable.
    let mut commands = script.split(['\n', '\r', ';', '|', '&', '(', '{', '=']);
    INDIRECT_ASSIGNMENTS.iter().any(|it| script.contains(it))
        || words.any(|word| is_one_of(SHORT_NAMES, word))
        || commands.any(|command| command.split_whitespace().next() == Some("set"))
}
