//! What an entry says of its login: the roles in its Role field, and its Access.

use std::collections::HashSet;

use itertools::Itertools;
use regex::regex;
use remit_model::{Entry, Environment, Role, is_one_of};

/// The remarks that keep a role from counting for the whole environment.
const PARTIAL: &str = "eligible*|on *|possible*";
/// Those that weaken a role which does count.
const UNCERTAIN: &str = "conditional*|inferred*";

/// A policy or a group can be named after a person, and the file records no people.
pub(crate) fn without_addresses(text: &str) -> String {
    regex!(r"[\w.+]+@[\w.-]+\.\p{L}+").replace_all(text, "someone").into_owned()
}

/// The Role field for what discovery found.
pub(crate) fn role_field(found: &Environment) -> String {
    let eligible = found.eligible_roles.iter().map(Role::eligible_summary);
    let roles = found.roles.iter().map(Role::summary).chain(eligible).unique().collect_vec();
    if roles.is_empty() { "unknown".to_owned() } else { without_addresses(&roles.join(", ")) }
}

/// One role of a Role field.
pub(crate) struct ListedRole<'a> {
    pub name: &'a str,
    /// What stands in its brackets.
    pub remarks: Option<&'a str>,
}

impl<'a> ListedRole<'a> {
    pub(crate) fn all(field: Option<&'a str>) -> impl Iterator<Item = Self> {
        let roles = remit_context_file::roles_in(field.unwrap_or_default());
        roles.into_iter().map(|(name, remarks)| Self { name, remarks })
    }

    pub(crate) fn each_remark(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.remarks.into_iter().flat_map(|remarks| remarks.split(", "))
    }

    /// `pattern` is as [`is_one_of`] takes it.
    pub(crate) fn has_remark(&self, pattern: &str) -> bool {
        self.each_remark().any(|remark| is_one_of(pattern, remark))
    }

    /// Active, certain to reach the login, and on the whole environment.
    pub(crate) fn counts(&self) -> bool {
        !self.has_remark(PARTIAL)
    }

    /// It gives what it gives only in a part, under a condition, once activated, or perhaps.
    pub(crate) fn is_limited(&self) -> bool {
        !self.counts() || self.has_remark("conditional*")
    }

    /// Its name and limits, whatever else a person has noted beside it.
    pub(crate) fn claim(&self) -> String {
        let is_limit = |it: &&str| is_one_of(PARTIAL, it) || is_one_of(UNCERTAIN, it);
        [self.name].into_iter().chain(self.each_remark().filter(is_limit)).join("\n").to_lowercase()
    }
}

/// Everything that the entry's certainty vouches for.
pub(crate) fn claims(entry: &Entry) -> impl Iterator<Item = String> {
    let roles = ListedRole::all(entry.role.as_deref());
    roles.map(|role| role.claim()).chain([entry.reach.describe()])
}

/// The platform and the address that the claims are about.
pub(crate) fn claimed_environment(entry: &Entry) -> (&'static str, String) {
    let address = entry.id.as_ref().or(entry.url.as_ref()).unwrap_or(&entry.name).to_lowercase();
    (entry.known_platform().cli.unwrap_or_default(), address)
}

/// Whether `after` says something of the login that `before` did not, or says it of another place.
pub(crate) fn claims_more(after: &Entry, before: &Entry) -> bool {
    let earlier: HashSet<String> = claims(before).collect();
    claimed_environment(after) != claimed_environment(before)
        || claims(after).any(|claim| !earlier.contains(&claim))
}
