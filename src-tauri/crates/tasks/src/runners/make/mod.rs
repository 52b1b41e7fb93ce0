//! Makefiles: each target of the parsed rules becomes a task.

mod parse;
mod run;
mod variables;

pub(crate) use run::plan;

use self::parse::{MOST_TARGETS, Makefile, Rule};
use self::variables::{Variables, split_assignment};
use crate::{Caveat, ProjectFiles, TaskList, quoted};

pub(crate) fn read(files: &dyn ProjectFiles, list: &mut TaskList) -> Option<()> {
    let Makefile { mut variables, rules, is_partial, .. } =
        Makefile::parse(files, &list.path, Variables::default())?;
    // From rules such as `golden: ARGS = -update`.
    let mut target_variables: Vec<(&str, String)> = Vec::new();
    let mut pattern_rules: Vec<&Rule> = Vec::new();
    for rule in &rules {
        if let Some((name, _, value)) = split_assignment(&rule.needs) {
            let export = format!("export {name}={}\n", quoted(&variables.expand(value, 0)));
            target_variables.extend(rule.targets.iter().map(|it| (it.as_str(), export.clone())));
        } else if rule.targets.iter().any(|target| target.contains('%')) {
            pattern_rules.push(rule);
        } else {
            for target in rule.targets.iter().filter(|target| *target != ".PHONY") {
                add_target(list, &mut variables, rule, target);
            }
        }
    }
    list.is_partial = is_partial || !pattern_rules.is_empty();
    pattern_rules.truncate(MOST_TARGETS);
    apply_pattern_rules(list, &pattern_rules);
    for (target, export) in target_variables {
        let scripts = &mut list.task(target).scripts;
        scripts.iter_mut().take(MOST_TARGETS).for_each(|script| script.insert_str(0, &export));
        scripts.push(export);
    }
    let first_target = list.names.iter().find(|it| !it.starts_with('.')).cloned();
    list.default.extend(variables.value(".DEFAULT_GOAL").or(first_target));
    Some(())
}

fn add_target(list: &mut TaskList, variables: &mut Variables, rule: &Rule, target: &str) {
    let needs = variables.every_expansion(&rule.needs).join(" ");
    variables.set_automatic(target, &needs);
    let task = list.task(target);
    // Of several rules for one target, the first with a recipe is where it is defined.
    if task.line.is_none() || (task.scripts.is_empty() && !rule.recipe.is_empty()) {
        (task.path, task.line) = (Some(rule.path.clone()), Some(rule.line));
    }
    task.is_hidden = target.starts_with(['.', '_']) || target.contains(['/', '.', '$']);
    task.needs.extend(needs.split_whitespace().filter(|it| *it != "|").map(str::to_owned));
    for script in rule.recipe.iter().flat_map(|line| variables.every_expansion(line)) {
        task.scripts.push(without_prefixes(&script));
    }
}

/// A `define` may hold several commands, each with its own prefix.
fn without_prefixes(script: &str) -> String {
    let lines = script.lines().map(|line| line.trim_start_matches(['@', '-', '+', ' ', '\t']));
    lines.collect::<Vec<_>>().join("\n")
}

/// A target with no recipe takes one from a pattern, as `lint` may from `%: common-%`. That recipe
/// is not followed: unless the rule does nothing, the task only gets a caveat.
fn apply_pattern_rules(list: &mut TaskList, rules: &[&Rule]) {
    let names = list.names.iter().flat_map(|name| list.tasks[name].needs.iter().chain([name]));
    for name in names.cloned().collect::<Vec<_>>() {
        let fits = |pattern: &String| {
            let ends = pattern.split_once('%');
            ends.is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
        };
        let has_recipe = list.tasks.get(&name).is_some_and(|task| !task.scripts.is_empty());
        if !has_recipe && let Some(rule) = rules.iter().find(|it| it.targets.iter().any(fits)) {
            let task = list.task(&name);
            task.is_hidden |= task.line.is_none();
            let runs_nothing = rule.recipe.iter().all(|it| it.chars().all(|c| "@: ".contains(c)));
            if !runs_nothing || !rule.needs.trim().is_empty() {
                task.caveat = Some(Caveat::NotRead("a pattern rule"));
            }
        }
    }
}
