//! What `make deploy ENV=prod` would run.

use super::parse::{Makefile, Rule};
use super::variables::{Given, Variables, split_assignment};
use crate::run::export;
use crate::{Plan, ProjectFiles, Run, quoted_arguments};

pub(crate) fn plan(files: &dyn ProjectFiles, path: &str, run: Run) -> Option<Plan> {
    // An outer make hands on its command line's variables in this one.
    let inherited = (run.environment)("MAKEFLAGS").and_then(|flags| shlex::split(&flags));
    let words = inherited.iter().flatten().map(String::as_str).chain(run.words.iter().copied());
    let overrides: Vec<&str> = words.filter(|word| split_assignment(word).is_some()).collect();
    // As in `make -j 4`.
    let is_goal = |word: &&str| !word.contains('=') && word.parse::<u32>().is_err();
    let mut goals: Vec<String> =
        run.words.iter().copied().filter(is_goal).map(Into::into).collect();

    let mut variables = Variables::given(Given::new(files, path, run.environment));
    variables.set("MAKECMDGOALS", "=", &goals.join(" "), false);
    for (name, _, value) in overrides.iter().filter_map(|word| split_assignment(word)) {
        variables.set_for_good(name, value);
    }
    let Makefile { variables, rules, is_partial, .. } = Makefile::parse(files, path, variables)?;
    if goals.is_empty() {
        let with_recipes = rules.iter().filter(|rule| split_assignment(&rule.needs).is_none());
        let mut targets = with_recipes.flat_map(|rule| &rule.targets);
        let first = targets.find(|it| !it.starts_with('.') && !it.contains('%')).cloned();
        goals.extend(variables.value(".DEFAULT_GOAL").or(first));
    }
    let flags = export("MAKEFLAGS", &quoted_arguments(&overrides));
    let mut making = Making { rules: &rules, variables, flags, plan: Plan::default() };
    for goal in &goals {
        let is_found = making.make(goal, 0);
        making.plan.is_partial |= is_partial && !is_found;
    }
    Some(making.plan)
}

struct Making<'a> {
    rules: &'a [Rule],
    variables: Variables<'a>,
    /// The line that sets `MAKEFLAGS`.
    flags: String,
    plan: Plan,
}

impl Making<'_> {
    /// Returns whether a rule is for this target. Every target is taken to be out of date.
    fn make(&mut self, target: &str, depth: usize) -> bool {
        let rules = rules_for(self.rules, target);
        if rules.is_empty() || !self.plan.starts(target.to_owned(), depth) {
            return !rules.is_empty();
        }
        // Those of `deploy-prod: ENV = prod` also hold for what that target needs.
        let outer = self.variables.snapshot();
        for (name, operator, value) in rules.iter().filter_map(|it| split_assignment(&it.0.needs)) {
            self.variables.set(name, operator, value, false);
        }
        let mut needs = String::new();
        for (rule, stem) in &rules {
            if split_assignment(&rule.needs).is_none() {
                let expanded = self.variables.every_expansion(&rule.needs).join(" ");
                needs.extend([&expanded.replace('%', stem), " "]);
            } else {
                self.variables.note_exports(rule.needs.trim());
            }
        }
        for need in needs.split_whitespace() {
            self.make(need, depth + 1);
        }
        self.variables.set_automatic(target, &needs);
        let mut commands = Vec::new();
        for (rule, stem) in rules.iter().filter(|(rule, _)| !rule.recipe.is_empty()) {
            self.variables.set("*", "=", stem, false);
            let expanded = rule.recipe.iter().flat_map(|it| self.variables.every_expansion(it));
            commands.extend(expanded.map(|script| super::without_prefixes(&script)));
        }
        if !commands.is_empty() {
            if self.rules.iter().any(|rule| rule.targets == [".ONESHELL"]) {
                commands = vec![commands.join("\n")];
            }
            let setup = self.variables.exports() + &self.flags;
            self.plan.add(target, &setup, &commands, &[]);
        }
        self.variables.restore(outer);
        true
    }
}

/// Each with what its `%` stands for. A pattern's recipe counts only if the target has none.
fn rules_for<'r>(rules: &'r [Rule], target: &'r str) -> Vec<(&'r Rule, &'r str)> {
    let own = rules.iter().filter(|rule| rule.targets.iter().any(|it| it == target));
    let mut found: Vec<_> = own.map(|rule| (rule, "")).collect();
    let has_recipe = found.iter().any(|(rule, _)| !rule.recipe.is_empty());
    for rule in rules.iter().filter(|rule| !has_recipe || rule.recipe.is_empty()) {
        let mut ends = rule.targets.iter().filter_map(|pattern| pattern.split_once('%'));
        let stem = ends.find_map(|(start, end)| target.strip_prefix(start)?.strip_suffix(end));
        found.extend(stem.map(|stem| (rule, stem)));
    }
    found
}
