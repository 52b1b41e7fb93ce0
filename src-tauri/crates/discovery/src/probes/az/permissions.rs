//! Whether an entry of a role definition or a deny assignment covers an operation.

use serde::Deserialize;
use wildmatch::WildMatch;

use super::conditions::limited_actions;
use super::operations::Operation;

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
    pub(super) fn condition(&self) -> Option<&str> {
        self.condition.as_deref().filter(|condition| !condition.trim().is_empty())
    }

    /// What it gives however its own condition and its assignment's turn out.
    pub(super) fn unconditional(&self, assignment_condition: Option<&str>) -> Option<Self> {
        let mut part = Self { condition: None, ..self.clone() };
        for condition in [self.condition(), assignment_condition].into_iter().flatten() {
            let limited = limited_actions(condition)?;
            part.not_actions.get_or_insert_default().extend(limited.clone());
            part.not_data_actions.get_or_insert_default().extend(limited);
        }
        Some(part)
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
        matches_any(named, operation) && !matches_any(excepted, operation)
    }

    /// The most general operations that it covers.
    pub(super) fn operations(&self, plane: Plane) -> impl Iterator<Item = Operation> {
        let (named, excepted) = self.patterns(plane);
        let operations = named.iter().flat_map(|pattern| Operation::all_in(pattern));
        operations.filter(|operation| !matches_any(excepted, &operation.name))
    }
}

fn matches_any(patterns: &[String], operation: &str) -> bool {
    patterns.iter().any(|pattern| WildMatch::new_case_insensitive(pattern).matches(operation))
}

#[cfg(test)]
impl Permission {
    pub(super) fn new(actions: &[&str], not_actions: &[&str]) -> Self {
        let owned =
            |patterns: &[&str]| Some(patterns.iter().map(|&pattern| pattern.to_owned()).collect());
        Self { actions: owned(actions), not_actions: owned(not_actions), ..Self::default() }
    }
}
