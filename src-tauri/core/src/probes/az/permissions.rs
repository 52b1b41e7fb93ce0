//! Whether an entry of a role definition or a deny assignment covers an operation.

use serde::Deserialize;
use wildmatch::WildMatch;

/// Stands for "some name that no rule mentions". If a rule covers an operation spelled with it,
/// the rule covers that whole family of operations.
pub(super) const ANY: &str = "\u{1}";

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Permission {
    actions: Option<Vec<String>>,
    not_actions: Option<Vec<String>>,
    data_actions: Option<Vec<String>>,
    not_data_actions: Option<Vec<String>>,
    condition: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Plane {
    Control,
    Data,
}

impl Permission {
    pub(super) fn new(actions: &[&str], not_actions: &[&str]) -> Self {
        let owned =
            |patterns: &[&str]| Some(patterns.iter().map(|&pattern| pattern.to_owned()).collect());
        Self { actions: owned(actions), not_actions: owned(not_actions), ..Self::default() }
    }

    pub(super) fn condition(&self) -> Option<&str> {
        self.condition.as_deref().filter(|condition| !condition.trim().is_empty())
    }

    pub(super) fn covers_everything(&self) -> bool {
        let (named, excepted) = self.patterns(Plane::Control);
        named.iter().any(|pattern| pattern == "*") && excepted.is_empty()
    }

    /// What it names, and what it takes back out of that.
    fn patterns(&self, plane: Plane) -> (&[String], &[String]) {
        let (named, excepted) = match plane {
            Plane::Control => (&self.actions, &self.not_actions),
            Plane::Data => (&self.data_actions, &self.not_data_actions),
        };
        (named.as_deref().unwrap_or_default(), excepted.as_deref().unwrap_or_default())
    }

    pub(super) fn covers(&self, plane: Plane, operation: &str) -> bool {
        let (named, excepted) = self.patterns(plane);
        let any = |patterns: &[String]| {
            patterns
                .iter()
                .any(|pattern| WildMatch::new_case_insensitive(pattern).matches(operation))
        };
        any(named) && !any(excepted)
    }

    /// For each pattern, the most general operation ending in `verb` that it could stand for.
    pub(super) fn families(&self, plane: Plane, verb: &str) -> impl Iterator<Item = String> {
        let ending = format!("/{verb}");
        self.patterns(plane).0.iter().filter_map(move |pattern| {
            let pattern = pattern.to_lowercase();
            let operation = match pattern.strip_suffix('*') {
                Some(start) => format!("{start}*{ending}"),
                None => pattern,
            };
            operation.ends_with(&ending).then(|| operation.replace('*', ANY))
        })
    }
}
