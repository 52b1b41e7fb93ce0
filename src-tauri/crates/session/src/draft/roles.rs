//! What an entry says of its login: the roles in its Role field, and its Access.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use remit_model::{Entry, Environment, Role};

/// How the remarks begin that keep a role from counting for the whole environment.
const PARTIAL: [&str; 3] = ["eligible", "on ", "possible"];
/// How those begin that weaken a role which does count.
const UNCERTAIN: [&str; 2] = ["conditional", "inferred"];

/// A policy or a group can be named after a person, and the file records no people.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\w.+]+@[\w.-]+\.\p{L}+").expect("valid pattern"));

pub(crate) fn without_addresses(text: &str) -> String {
    ADDRESS.replace_all(text, "someone").into_owned()
}

/// The Role field for what discovery found.
pub(crate) fn role_field(found: &Environment) -> String {
    let eligible = found.eligible_roles.iter().map(Role::eligible_summary);
    let mut roles: Vec<String> = Vec::new();
    for role in found.roles.iter().map(Role::summary).chain(eligible) {
        if !roles.contains(&role) {
            roles.push(role);
        }
    }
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

    /// Active, certain to reach the login, and on the whole environment.
    pub(crate) fn counts(&self) -> bool {
        !self.each_remark().any(|remark| PARTIAL.iter().any(|it| remark.starts_with(it)))
    }

    /// It gives what it gives only in a part, under a condition, once activated, or perhaps.
    pub(crate) fn is_limited(&self) -> bool {
        !self.counts() || self.each_remark().any(|remark| remark.starts_with("conditional"))
    }

    pub(crate) fn is_eligible(&self) -> bool {
        self.each_remark().any(|remark| remark.starts_with("eligible"))
    }

    /// Its name and limits, whatever else a person has noted beside it.
    pub(crate) fn claim(&self) -> String {
        let is_limit =
            |remark: &&str| PARTIAL.iter().chain(&UNCERTAIN).any(|it| remark.starts_with(it));
        let parts = [self.name].into_iter().chain(self.each_remark().filter(is_limit));
        parts.collect::<Vec<_>>().join("\n").to_lowercase()
    }
}

/// Everything that the entry's certainty vouches for.
pub(crate) fn claims(entry: &Entry) -> impl Iterator<Item = String> {
    let roles = ListedRole::all(entry.role.as_deref());
    roles.map(|role| role.claim()).chain([entry.reach.describe()])
}

/// The platform and the address that the claims are about.
pub(crate) fn place(entry: &Entry) -> (&'static str, String) {
    let address = entry.id.as_ref().or(entry.url.as_ref()).unwrap_or(&entry.name).to_lowercase();
    (remit_model::platform(entry.platform.as_deref()).cli.unwrap_or_default(), address)
}

/// Whether `after` says something of the login that `before` did not, or says it of another place.
pub(crate) fn claims_more(after: &Entry, before: &Entry) -> bool {
    let earlier: HashSet<String> = claims(before).collect();
    place(after) != place(before) || claims(after).any(|claim| !earlier.contains(&claim))
}
