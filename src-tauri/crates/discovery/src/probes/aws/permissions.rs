//! What a policy's text says about an action. Conditions are never evaluated.

use serde::Deserialize;
use serde_json::{Map, Value};
use wildmatch::WildMatch;

use super::abilities::{Allowance, Allowances};
use crate::probes::wording::some_of;

/// Stands for every service in an example of what a pattern such as `*` allows.
pub(super) const ANY_SERVICE: &str = "any";

#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum OneOrMany<T> {
    Many(Vec<T>),
    One(T),
}

impl<T> OneOrMany<T> {
    fn items(&self) -> &[T] {
        match self {
            Self::Many(items) => items,
            Self::One(item) => std::slice::from_ref(item),
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct PolicyDocument {
    statement: OneOrMany<Statement>,
    /// One of AWS's own policies for reading, whose verbs need no second look.
    #[serde(skip)]
    pub is_known_reader: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum StatementEffect {
    Allow,
    Deny,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Statement {
    effect: StatementEffect,
    action: Option<OneOrMany<String>>,
    not_action: Option<OneOrMany<String>>,
    /// Absent beside `NotResource`.
    resource: Option<OneOrMany<String>>,
    #[serde(default)]
    condition: Map<String, Value>,
}

pub(super) fn matches(pattern: &str, text: &str) -> bool {
    WildMatch::new_case_insensitive(pattern).matches(text)
}

impl Statement {
    fn covers(&self, action: &str) -> bool {
        let lists = |list: &OneOrMany<String>| list.items().iter().any(|it| matches(it, action));
        self.action.as_ref().map_or_else(|| !self.not_action.as_ref().is_some_and(lists), lists)
    }

    fn is_on_everything(&self) -> bool {
        self.resource.as_ref().is_some_and(|list| list.items().iter().any(|it| it == "*"))
    }

    /// Whether it is limited to resources that the action can apply to. `*` on a bucket gives no
    /// IAM action, but an action that is named may well apply to another service's resource.
    fn names_resources_for(&self, action: &str) -> bool {
        let Some(resources) = &self.resource else { return true };
        let service = action.split(':').next().unwrap_or_default();
        let mut patterns = self.action.iter().flat_map(OneOrMany::items);
        let is_named = patterns.any(|it| !it.starts_with('*') && matches(it, action));
        let is_of_service =
            |arn: &String| arn.split(':').nth(2).is_none_or(|it| matches(it, service));
        !self.is_on_everything()
            && (is_named || service == ANY_SERVICE || resources.items().iter().any(is_of_service))
    }

    /// Whether it reaches more than a few named resources of the action's service.
    fn sweeps(&self, action: &str) -> bool {
        let service = action.split(':').next().unwrap_or_default();
        let is_sweeping = |resource: &String| match resource.splitn(6, ':').collect::<Vec<_>>()[..]
        {
            [_, _, named, ..] if !matches(named, service) => false,
            [_, _, _, _, _, path] => {
                // An S3 path starts with the bucket's name. Others start with a type.
                let typed = path.split_once(['/', ':']).filter(|_| service != "s3");
                typed.map_or(path, |(_, name)| name).chars().all(|c| "*/:".contains(c))
            }
            _ => true,
        };
        self.resource.as_ref().is_none_or(|list| list.items().iter().any(is_sweeping))
    }
}

impl PolicyDocument {
    pub(super) fn if_valid(self) -> Option<Self> {
        let names_actions = |it: &Statement| it.action.is_some() != it.not_action.is_some();
        self.statement.items().iter().all(names_actions).then_some(self)
    }

    fn with(&self, effect: StatementEffect) -> impl Iterator<Item = &Statement> {
        self.statement.items().iter().filter(move |it| it.effect == effect)
    }

    pub(super) fn allows_anything(&self) -> bool {
        self.with(StatementEffect::Allow).next().is_some()
    }

    /// The patterns of the actions that it allows. A `NotAction` counts as `*`.
    pub(super) fn allowed_patterns(&self) -> Vec<&str> {
        let mut patterns = Vec::new();
        for statement in self.with(StatementEffect::Allow) {
            match &statement.action {
                Some(list) => patterns.extend(list.items().iter().map(String::as_str)),
                None => patterns.push("*"),
            }
        }
        patterns
    }

    /// How far its Allows go, whatever denies the action.
    fn grant_of(&self, action: &str) -> Allowance {
        let how_far = |it: &Statement| {
            let is_unlimited = it.is_on_everything() && it.condition.is_empty();
            if is_unlimited { Allowance::Allowed } else { Allowance::Limited }
        };
        let allows = self.with(StatementEffect::Allow).filter(|it| it.covers(action));
        allows.map(how_far).max().unwrap_or(Allowance::Denied)
    }

    pub(super) fn alone(&self) -> PolicyTexts<'_> {
        PolicyTexts { policies: vec![self], boundary: None }
    }

    pub(super) fn is_resource_limited(&self) -> bool {
        self.allows_anything()
            && !self.with(StatementEffect::Allow).any(Statement::is_on_everything)
    }

    /// The keys that are tested, if everything that it allows is conditional.
    pub(super) fn condition_keys(&self) -> Option<Vec<&str>> {
        let tests = self.with(StatementEffect::Allow).flat_map(|it| it.condition.values());
        let mut keys: Vec<&str> =
            tests.filter_map(Value::as_object).flat_map(Map::keys).map(String::as_str).collect();
        keys.sort_unstable();
        keys.dedup();
        let is_always = self.with(StatementEffect::Allow).all(|it| !it.condition.is_empty());
        (is_always && !keys.is_empty()).then_some(keys)
    }

    /// Each Deny in words.
    pub(super) fn denials(&self) -> Vec<String> {
        let describe = |it: &Statement| {
            let listed = it.action.as_ref().or(it.not_action.as_ref());
            format!(
                "{}{}{}{}",
                if it.action.is_some() { "" } else { "everything but " },
                some_of(listed.map_or(&[][..], OneOrMany::items)),
                if it.is_on_everything() { "" } else { " on some resources" },
                if it.condition.is_empty() { "" } else { " under a condition" },
            )
        };
        self.with(StatementEffect::Deny).map(describe).collect()
    }
}

/// A login's policies and its boundary, as far as they could be read.
pub(super) struct PolicyTexts<'a> {
    pub policies: Vec<&'a PolicyDocument>,
    pub boundary: Option<&'a PolicyDocument>,
}

impl PolicyTexts<'_> {
    pub(super) fn all(&self) -> impl Iterator<Item = &PolicyDocument> {
        self.policies.iter().copied().chain(self.boundary)
    }

    pub(super) fn allowances(&self) -> Allowances {
        Allowances::from_fn(|action| self.allowance(action))
    }

    pub(super) fn allowance(&self, action: &str) -> Allowance {
        self.allowance_under(action, |_| true)
    }

    /// Whether the action is left to the resources that a Deny's `NotResource` lists.
    pub(super) fn spare_some_resources(&self, action: &str) -> bool {
        self.allowance_under(action, |denial| denial.resource.is_some()) != Allowance::Denied
    }

    pub(super) fn allow_on_some_resources(&self, action: &str) -> bool {
        self.covering(StatementEffect::Allow, action).any(|it| it.names_resources_for(action))
    }

    pub(super) fn allow_under_a_condition(&self, action: &str) -> bool {
        let is_conditional = |it: &Statement| it.is_on_everything() && !it.condition.is_empty();
        self.covering(StatementEffect::Allow, action).any(is_conditional)
    }

    fn covering(&self, effect: StatementEffect, action: &str) -> impl Iterator<Item = &Statement> {
        self.all().flat_map(move |text| text.with(effect)).filter(|it| it.covers(action))
    }

    /// Policies add up, the boundary caps them, and any Deny that `counts` wins.
    fn allowance_under(&self, action: &str, counts: fn(&Statement) -> bool) -> Allowance {
        let granted = self.policies.iter().map(|text| text.grant_of(action)).max();
        let cap = self.boundary.map(|boundary| boundary.grant_of(action));
        let denials = self.covering(StatementEffect::Deny, action);
        let left_by_denials = denials
            .filter(|it| counts(it) && it.sweeps(action))
            .map(|it| if it.condition.is_empty() { Allowance::Denied } else { Allowance::InDoubt });
        left_by_denials.chain(cap).fold(granted.unwrap_or(Allowance::Denied), Allowance::min)
    }
}
