//! All that one environment forbids. The guard, the role map and the export ask this.

use super::{Meaning, marks};
use crate::{Action, Platform};

pub struct Restrictions<'a>(Vec<(&'a Action, Meaning)>);

impl<'a> Restrictions<'a> {
    /// An unclear restriction outside the list is settled by an item of the list that repeats its
    /// words with a mark. Its own line is the user's, and may be about other environments too.
    pub fn of(rules: impl IntoIterator<Item = &'a Action>, platform: &Platform) -> Self {
        let mut rules: Vec<_> = rules.into_iter().map(|rule| (rule, Meaning::of(rule))).collect();
        let listed = rules.iter().map(|&(rule, _)| rule).filter(|rule| !rule.is_outside_list);
        let settled: Vec<&str> = listed.filter_map(|rule| marks::settled(&rule.label)).collect();
        // "stop flows" reads as stopping resources, which no Power Platform command counts as.
        for (rule, meaning) in &mut rules {
            meaning.is_unclear |= !rule.is_outside_list && meaning.is_foreign_to(platform);
        }
        rules.retain(|(rule, meaning)| {
            !(rule.is_outside_list && meaning.is_unclear && settled.contains(&rule.label.as_str()))
        });
        Self(rules)
    }

    pub fn all(&self) -> impl Iterator<Item = &'a Action> {
        self.0.iter().map(|(rule, _)| *rule)
    }

    /// Those that are known to forbid this action.
    pub fn covering(&self, action: &Action) -> impl Iterator<Item = &'a Action> {
        let covers =
            |(rule, meaning): &&(&Action, Meaning)| rule.same_as(action) || meaning.covers(action);
        self.0.iter().filter(covers).map(|(rule, _)| *rule)
    }

    /// Those that cover this action, and of which every word is understood.
    pub fn clearly_covering(&self, action: &Action) -> impl Iterator<Item = &'a Action> {
        let clear = self.0.iter().filter(|(_, meaning)| !meaning.is_unclear);
        clear.filter(|(_, meaning)| meaning.covers(action)).map(|(rule, _)| *rule)
    }

    /// Those that are understood, and forbid something.
    pub fn clear(&self) -> impl Iterator<Item = &'a Action> {
        let clear = self.0.iter().filter(|(_, it)| !it.is_unclear && !it.forbids_nothing());
        clear.map(|(rule, _)| *rule)
    }

    /// Those that may forbid anything.
    pub fn unclear(&self) -> impl Iterator<Item = &'a Action> {
        self.0.iter().filter(|(_, meaning)| meaning.is_unclear).map(|(rule, _)| *rule)
    }

    pub fn stop(&self, action: &Action) -> bool {
        self.covering(action).next().is_some() || (action.writes && self.unclear().next().is_some())
    }
}
