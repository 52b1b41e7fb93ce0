//! The built-in roles that would be enough for what an agent may do without asking.

use std::sync::LazyLock;

use itertools::Itertools;
use remit_model::{Action, ActionId, Entry, table};

use crate::draft::labels;
use crate::prose::list;

/// A line of `built_in_roles.txt`.
#[derive(PartialEq)]
pub(super) struct BuiltInRole {
    pub platform: &'static str,
    /// `None` where no built-in role fits the actions.
    pub name: Option<&'static str>,
    pub actions: Vec<ActionId>,
    note: &'static str,
}

pub(super) static BUILT_IN_ROLES: LazyLock<Vec<BuiltInRole>> = LazyLock::new(|| {
    let role = |(platform, line): (&'static str, &'static str)| {
        let (name, actions, note) = line.split('|').map(str::trim).collect_tuple()?;
        let actions = actions.split(' ').map(|id| id.parse().ok()).collect::<Option<_>>()?;
        Some(BuiltInRole { platform, name: (name != "-").then_some(name), actions, note })
    };
    let lines = table::lines(include_str!("built_in_roles.txt"));
    lines.map(|line| role(line).expect("a valid line")).collect()
});

impl BuiltInRole {
    fn covers(&self, action: &Action) -> bool {
        action.id.is_some_and(|id| self.actions.contains(&id))
    }
}

/// What a login needs for one entry's Go ahead list, and no more.
#[derive(Default)]
pub(super) struct Enough {
    pub roles: Vec<&'static str>,
    /// What those roles leave out or give besides, a sentence or two for each.
    pub notes: Vec<String>,
    /// The actions that no built-in role fits, and what to ask for in its place.
    pub custom: Vec<(String, &'static str)>,
    /// The actions that the table has no line for.
    pub unmatched: Option<String>,
}

impl Enough {
    /// Each action takes the narrowest role that lists it. A role is then dropped if a wider one,
    /// which another action took, lists its actions too: reading and creating resources in Azure
    /// take Contributor, and not Reader as well.
    pub(super) fn of(entry: &Entry) -> Self {
        let platform = entry.known_platform().name;
        let table = BUILT_IN_ROLES.iter().filter(|role| role.platform == platform).collect_vec();
        let narrowest = |action: &Action| table.iter().copied().find(|role| role.covers(action));
        let mut actions = entry.goes_ahead_with();
        let mut taken = Vec::new();
        for &role in table.iter().rev() {
            if actions.iter().any(|action| narrowest(action) == Some(role)) {
                let own = actions.extract_if(.., |action| role.covers(action)).collect_vec();
                taken.push((role, own));
            }
        }

        let unmatched = (!actions.is_empty()).then(|| labels(&actions, ", "));
        let mut enough = Self { unmatched, ..Self::default() };
        for (role, actions) in taken.into_iter().rev() {
            let Some(name) = role.name else {
                enough.custom.push((labels(&actions, ", "), role.note));
                continue;
            };
            enough.roles.push(name);
            if !role.note.is_empty() {
                enough.notes.push(format!("{name} {}", role.note));
            }
        }
        enough
    }

    pub(super) fn is_all_built_in(&self) -> bool {
        !self.roles.is_empty() && self.custom.is_empty() && self.unmatched.is_none()
    }

    /// One or more sentences, without the notes.
    pub(super) fn in_words(&self) -> String {
        let mut sentences = Vec::new();
        if !self.roles.is_empty() {
            let noun = if self.roles.len() == 1 { "role" } else { "roles" };
            let part = if self.is_all_built_in() { "" } else { " for a part of its work" };
            sentences
                .push(format!("The built-in {noun} {} would be enough{part}.", list(&self.roles)));
        }
        for (actions, instead) in &self.custom {
            sentences.push(format!("No built-in role fits “{actions}”. That takes {instead}."));
        }
        if let Some(actions) = &self.unmatched {
            sentences.push(format!("Remit knows no built-in role for “{actions}”."));
        }
        if sentences.is_empty() {
            return "The agent needs no role there.".to_owned();
        }
        sentences.join(" ")
    }

    /// What to ask an admin for, as in "the built-in role Reader".
    pub(super) fn grants(&self) -> Vec<String> {
        let roles = self.roles.iter().map(|role| format!("the built-in role {role}"));
        let custom = self.custom.iter().map(|(actions, it)| format!("for “{actions}”, {it}"));
        let unmatched = self.unmatched.iter().map(|it| format!("the least that allows “{it}”"));
        roles.chain(custom).chain(unmatched).collect()
    }
}
