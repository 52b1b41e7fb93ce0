//! A Makefile's lines, and those of its includes, as rules and variables.

use std::collections::HashSet;

use super::variables::{Variables, split_assignment, split_outside_brackets};
use crate::ProjectFiles;
use crate::shell_text::UNKNOWN_VALUE;

const MOST_INCLUDES: usize = 64;
/// More targets than this in one rule are a list of files.
pub(super) const MOST_TARGETS: usize = 32;

pub(super) struct Rule {
    pub targets: Vec<String>,
    /// What follows the colon, not yet expanded.
    pub needs: String,
    pub recipe: Vec<String>,
    pub path: String,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Makefile<'a> {
    pub variables: Variables<'a>,
    pub rules: Vec<Rule>,
    /// An include is missing, or `$(eval …)` may define more rules.
    pub is_partial: bool,
    /// Every include counts from this file's folder, because make runs there.
    first_path: String,
    paths_read: HashSet<String>,
}

impl<'a> Makefile<'a> {
    pub(super) fn parse(
        files: &dyn ProjectFiles,
        path: &str,
        variables: Variables<'a>,
    ) -> Option<Self> {
        let mut makefile = Self { variables, first_path: path.to_owned(), ..Self::default() };
        makefile.add_file(files, path)?;
        Some(makefile)
    }

    fn add_file(&mut self, files: &dyn ProjectFiles, path: &str) -> Option<()> {
        if self.paths_read.len() >= MOST_INCLUDES {
            return None;
        }
        if !self.paths_read.insert(path.to_owned()) {
            return Some(());
        }
        let mut lines = logical_lines(&files.text(path)?).into_iter();
        let (mut is_in_rule, mut conditions) = (false, Conditions::default());
        while let Some((number, raw)) = lines.next() {
            let line = raw.split('#').next().unwrap_or_default().trim();
            let (first, rest) = line.split_once([' ', '\t', '(']).unwrap_or((line, ""));
            let opens_condition = ["ifeq", "ifneq", "ifdef", "ifndef"].contains(&first);
            let is_condition = opens_condition || first == "else" || first == "endif";
            let assignment = split_assignment(line);
            // make itself wants a tab, but editors turn tabs into spaces.
            let is_indented = raw.starts_with('\t')
                || (raw.starts_with("  ") && !is_condition && assignment.is_none());
            let is_taken = conditions.are_taken();
            let is_conditional = is_taken.is_none();
            if is_taken != Some(false) && !is_indented {
                self.variables.note_exports(line);
            }
            if is_in_rule && is_indented {
                self.rules.last_mut()?.recipe.extend((is_taken != Some(false)).then_some(raw));
            } else if is_condition {
                conditions.follow(line, &mut self.variables);
            } else if is_taken == Some(false) {
            } else if first == "define" {
                let body = lines.by_ref().map(|it| it.1).take_while(|it| it.trim() != "endef");
                let body = body.collect::<Vec<_>>().join("\n");
                let name = rest.trim_end_matches(['=', ':', ' ']);
                self.variables.set(name, "=", &body, is_conditional);
            } else if ["include", "-include", "sinclude"].contains(&first) {
                for name in self.variables.expand(rest, 0).split_whitespace() {
                    let path = files.path_beside(&self.first_path, name);
                    let is_read = path.as_ref().and_then(|it| self.add_file(files, it)).is_some();
                    let is_absent =
                        path.is_some_and(|it| !it.contains(['*', '$']) && !files.has(&it));
                    self.variables.may_lack_some |= !is_read && (first == "include" || !is_absent);
                    self.is_partial |= !is_read && !name.contains(".env");
                }
                is_in_rule = false;
            } else if let Some((name, operator, value)) = assignment {
                let value = if operator == "!=" { UNKNOWN_VALUE } else { value };
                if first == "override" && operator != "+=" && !is_conditional {
                    self.variables.set_for_good(name, value);
                } else {
                    self.variables.set(name, operator, value, is_conditional);
                }
                is_in_rule = false;
            } else if let Some((targets, rest)) = split_outside_brackets(line, ':') {
                self.add_rule(targets, rest.trim_start_matches(':'), path, number);
                is_in_rule = true;
            } else {
                self.is_partial |= line.contains("$(eval");
            }
        }
        Some(())
    }

    /// From the two sides of `targets: needs ; command`.
    fn add_rule(&mut self, targets: &str, rest: &str, path: &str, line: usize) {
        let (needs, command) = split_outside_brackets(rest, ';').unwrap_or((rest, ""));
        let targets = self.variables.expand(targets, 0).replace("\\:", ":");
        self.rules.push(Rule {
            targets: targets.split_whitespace().take(MOST_TARGETS).map(str::to_owned).collect(),
            needs: needs.replace("\\:", ":"),
            recipe: if command.trim().is_empty() { Vec::new() } else { vec![command.to_owned()] },
            path: path.to_owned(),
            line,
        });
    }
}

/// For each open `ifeq`: whether the part being read is taken, and whether an earlier part was.
#[derive(Default)]
struct Conditions(Vec<(Option<bool>, Option<bool>)>);

impl Conditions {
    /// Deeper than this, the outer ones are not looked at.
    const DEEPEST: usize = 32;

    /// `None` if it cannot be told.
    fn are_taken(&self) -> Option<bool> {
        let mut parts = self.0.iter().rev().take(Self::DEEPEST).map(|it| it.0);
        if parts.clone().any(|it| it == Some(false)) {
            return Some(false);
        }
        parts.all(|it| it.is_some()).then_some(true)
    }

    fn follow(&mut self, line: &str, variables: &mut Variables) {
        let (line, earlier) = match line.strip_prefix("else") {
            _ if line.starts_with("endif") => {
                self.0.pop();
                return;
            }
            Some(rest) => (rest.trim(), self.0.pop().and_then(|it| it.1)),
            None => (line, Some(false)),
        };
        let holds = if line.is_empty() { Some(true) } else { variables.decide(line) };
        self.0.push(match (earlier, holds) {
            (Some(true), _) | (_, Some(false)) => (Some(false), earlier),
            (Some(false), _) => (holds, holds),
            (None, _) => (None, holds),
        });
    }
}

/// Continued lines joined, each with the number of its first.
fn logical_lines(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut continues = false;
    for (index, line) in text.lines().enumerate() {
        let part = line.strip_suffix('\\').unwrap_or(line);
        match lines.last_mut().filter(|_| continues) {
            Some((_, whole)) => whole.extend([" ", part.trim_start()]),
            None => lines.push((index + 1, part.to_owned())),
        }
        continues = part.len() < line.len();
    }
    lines
}
