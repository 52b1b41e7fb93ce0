//! What a policy's text says about an action. Conditions are never evaluated.

use serde::Deserialize;
use serde_json::{Map, Value};
use wildmatch::WildMatch;

use super::abilities::Allowance;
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

    pub(super) fn allows_on_some_resources(&self, action: &str) -> bool {
        self.with(StatementEffect::Allow)
            .any(|it| it.covers(action) && it.names_resources_for(action))
    }

    pub(super) fn allows_under_a_condition(&self, action: &str) -> bool {
        let is_conditional = |it: &Statement| it.is_on_everything() && !it.condition.is_empty();
        self.with(StatementEffect::Allow).any(|it| it.covers(action) && is_conditional(it))
    }

    pub(super) fn spares_resources(&self) -> bool {
        self.with(StatementEffect::Deny).any(|it| it.resource.is_none())
    }

    /// As it holds for the resources that a Deny's `NotResource` spares.
    pub(super) fn for_spared_resources(&self) -> Self {
        let holds = |it: &&Statement| it.effect == StatementEffect::Allow || it.resource.is_some();
        let statements = self.statement.items().iter().filter(holds).cloned().collect();
        Self { statement: OneOrMany::Many(statements), ..*self }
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

/// Policies add up, a Deny in any of them wins, and the boundary caps the rest.
pub(super) fn evaluate(
    policies: &[&PolicyDocument],
    boundary: Option<&PolicyDocument>,
    action: &str,
) -> Allowance {
    let denials =
        policies.iter().copied().chain(boundary).flat_map(|it| it.with(StatementEffect::Deny));
    let denials: Vec<_> = denials.filter(|it| it.covers(action) && it.sweeps(action)).collect();
    let cap = boundary.map_or(Allowance::Allowed, |boundary| allowance(&[boundary], action));
    match (allowance(policies, action), cap) {
        _ if denials.iter().any(|it| it.condition.is_empty()) => Allowance::Denied,
        (Allowance::Denied, _) | (_, Allowance::Denied) => Allowance::Denied,
        (Allowance::Limited, _) | (_, Allowance::Limited) => Allowance::Limited,
        _ if denials.is_empty() => Allowance::Allowed,
        _ => Allowance::InDoubt,
    }
}

fn allowance(policies: &[&PolicyDocument], action: &str) -> Allowance {
    let allows = policies.iter().flat_map(|it| it.with(StatementEffect::Allow));
    let allows: Vec<_> = allows.filter(|it| it.covers(action)).collect();
    if allows.iter().any(|it| it.is_on_everything() && it.condition.is_empty()) {
        Allowance::Allowed
    } else if allows.is_empty() {
        Allowance::Denied
    } else {
        Allowance::Limited
    }
}
