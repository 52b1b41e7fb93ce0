//! Makefiles. Conditions are not decided: every branch counts.

mod variables;

use std::collections::HashSet;

use variables::Variables;

use super::{Runner, UNKNOWN_VALUE, quoted};
use crate::commands::Effect;
use crate::paths::{folder_of, join};
use crate::repository::Repository;

const MOST_INCLUDES: usize = 64;
/// More targets than this in one rule are a list of files.
const MOST_TARGETS: usize = 32;

struct Rule {
    targets: Vec<String>,
    needs: String,
    recipe: Vec<String>,
    path: String,
    line: usize,
}

struct Reader<'a> {
    repository: &'a Repository,
    folder: &'a str,
    read: HashSet<String>,
    variables: Variables,
    rules: Vec<Rule>,
    is_partial: bool,
}

pub(super) fn read(repository: &Repository, runner: &mut Runner) -> Option<()> {
    let path = runner.path.clone();
    let (read, variables, rules) = Default::default();
    let folder = folder_of(&path);
    let mut reader = Reader { repository, folder, read, variables, rules, is_partial: false };
    reader.file(&path)?;
    let Reader { mut variables, rules, is_partial, .. } = reader;
    runner.is_partial = is_partial;

    let mut settings: Vec<(&str, String)> = Vec::new();
    let mut patterns: Vec<&Rule> = Vec::new();
    for rule in &rules {
        if let Some((name, _, value)) = assignment(&rule.needs) {
            let setting = format!("export {name}={}\n", quoted(&variables.expand(value, 0)));
            settings.extend(rule.targets.iter().map(|target| (target.as_str(), setting.clone())));
        } else if rule.targets.iter().any(|target| target.contains('%')) {
            patterns.push(rule);
        } else {
            rule.targets.iter().for_each(|target| add(runner, &mut variables, rule, target));
        }
    }
    // A target with no recipe takes one from a pattern, as `lint` may from `%: common-%`.
    runner.is_partial |= !patterns.is_empty();
    let needed = runner.names.iter().flat_map(|name| runner.tasks[name].needs.iter().chain([name]));
    for name in needed.cloned().collect::<Vec<_>>() {
        let has_recipe = runner.tasks.get(&name).is_some_and(|task| !task.scripts.is_empty());
        let fits = |rule: &&&Rule| rule.targets.iter().any(|target| fits(target, &name));
        if let Some(rule) = patterns.iter().take(MOST_TARGETS).find(fits).filter(|_| !has_recipe) {
            let task = runner.task(&name);
            task.is_hidden |= task.line.is_none();
            if rule.recipe.iter().any(|line| !line.trim_matches(['@', ':', ' ']).is_empty())
                || !rule.needs.trim().is_empty()
            {
                task.declared = Some((Effect::Unknown, "a pattern rule"));
            }
        }
    }
    for (target, setting) in settings {
        let task = runner.task(target);
        task.scripts
            .iter_mut()
            .take(MOST_TARGETS)
            .for_each(|script| script.insert_str(0, &setting));
        task.scripts.push(setting);
    }
    let goal = variables.value(".DEFAULT_GOAL");
    runner.default.extend(goal.or(runner.names.iter().find(|it| !it.starts_with('.')).cloned()));
    Some(())
}

fn fits(pattern: &str, name: &str) -> bool {
    pattern
        .split_once('%')
        .is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
}

fn add(runner: &mut Runner, variables: &mut Variables, rule: &Rule, target: &str) {
    if target == ".PHONY" {
        return;
    }
    let needs = variables.every_expansion(&rule.needs).join(" ");
    variables.enter(target, &needs);
    let task = runner.task(target);
    if task.line.is_none() || (task.scripts.is_empty() && !rule.recipe.is_empty()) {
        (task.path, task.line) = (Some(rule.path.clone()), Some(rule.line));
    }
    task.is_hidden = target.starts_with(['.', '_']) || target.contains(['/', '.', '$']);
    task.needs.extend(needs.split_whitespace().filter(|it| *it != "|").map(str::to_owned));
    for script in rule.recipe.iter().flat_map(|line| variables.every_expansion(line)) {
        // A `define` may hold several commands, each with its own prefix.
        let lines = script.lines().map(|line| line.trim_start_matches(['@', '-', '+', ' ', '\t']));
        task.scripts.push(lines.collect::<Vec<_>>().join("\n"));
    }
}

impl Reader<'_> {
    fn file(&mut self, path: &str) -> Option<()> {
        if self.read.len() >= MOST_INCLUDES {
            return None;
        }
        if !self.read.insert(path.to_owned()) {
            return Some(());
        }
        let text = self.repository.text(path)?;
        let mut lines = logical_lines(&text).into_iter();
        let (mut is_in_rule, mut conditions) = (false, 0_usize);
        while let Some((number, raw)) = lines.next() {
            let line = raw.split('#').next().unwrap_or_default().trim();
            let (first, rest) = line.split_once([' ', '\t', '(']).unwrap_or((line, ""));
            let is_directive =
                ["ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"].contains(&first);
            // make itself wants a tab, but editors turn tabs into spaces.
            let is_indented = raw.starts_with('\t')
                || (raw.starts_with("  ") && !is_directive && assignment(line).is_none());
            if is_in_rule && is_indented {
                self.rules.last_mut()?.recipe.push(raw);
            } else if is_directive {
                conditions += usize::from(first.starts_with("if"));
                conditions = conditions.saturating_sub(usize::from(first == "endif"));
            } else if first == "define" {
                let body =
                    lines.by_ref().map(|(_, line)| line).take_while(|it| it.trim() != "endef");
                let name = rest.trim_end_matches(['=', ':', ' ']);
                self.variables.set(name, "=", &body.collect::<Vec<_>>().join("\n"), conditions > 0);
            } else if ["include", "-include", "sinclude"].contains(&first) {
                for name in self.variables.expand(rest, 0).split_whitespace() {
                    let read = join(self.folder, name).and_then(|path| self.file(&path));
                    self.is_partial |= read.is_none() && !name.contains(".env");
                }
                is_in_rule = false;
            } else if let Some((name, operator, value)) = assignment(line) {
                let value = if operator == "!=" { UNKNOWN_VALUE } else { value };
                self.variables.set(name, operator, value, conditions > 0);
                is_in_rule = false;
            } else if let Some((targets, rest)) = variables::split_outside(line, ':') {
                let rest = rest.trim_start_matches(':');
                let (needs, first) = variables::split_outside(rest, ';').unwrap_or((rest, ""));
                let targets = self.variables.expand(targets, 0).replace("\\:", ":");
                self.rules.push(Rule {
                    targets: targets
                        .split_whitespace()
                        .take(MOST_TARGETS)
                        .map(str::to_owned)
                        .collect(),
                    needs: needs.replace("\\:", ":"),
                    recipe: [first.to_owned()]
                        .into_iter()
                        .filter(|it| !it.trim().is_empty())
                        .collect(),
                    path: path.to_owned(),
                    line: number,
                });
                is_in_rule = true;
            } else {
                self.is_partial |= line.contains("$(eval");
            }
        }
        Some(())
    }
}

/// Name, operator and value.
fn assignment(line: &str) -> Option<(&str, &str, &str)> {
    let (left, value) = line.split_once('=')?;
    let name = left.trim_end_matches([':', '?', '+', '!']);
    let operator = &line[name.len()..=left.len()];
    let name = name.trim().trim_start_matches("override ").trim_start_matches("export ").trim();
    let is_name = !name.is_empty() && !name.contains([':', ' ', '\t', '$']);
    is_name.then_some((name, operator, value.trim()))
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
