//! A row's roles, and how sure Remit is of each.

use remit_model::{Access, Certainty, Platform};
use serde::Serialize;
use ts_rs::TS;

use super::role_names::level_of;
use crate::draft::{DraftEntry, ListedRole, role_field};

/// One of the roles in an entry's Role field.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct HeldRole {
    pub name: String,
    pub remarks: Option<String>,
    /// `None` where nothing shows that a platform reported it.
    pub certainty: Option<Certainty>,
    /// Active, certain to reach the login, and on the whole environment.
    pub counts: bool,
}

/// Whether these are all the platform's own role that sees settings and no business data.
pub(crate) fn read_no_data(platform: &Platform, roles: &[HeldRole]) -> bool {
    const READERS: [(&str, &str); 2] = [("Azure", "Reader"), ("AWS", "ViewOnlyAccess")];
    !roles.is_empty() && roles.iter().all(|role| READERS.contains(&(platform.name, &role.name)))
}

/// The role that gives the level comes first.
pub(crate) fn held_roles(draft_entry: &DraftEntry) -> Vec<HeldRole> {
    let entry = &draft_entry.entry;
    let are_all_reported = entry.login.is_some() && entry.reach.certainty.is_some();
    let found = draft_entry.evidence.as_ref().filter(|_| !are_all_reported).map(role_field);
    let found: Vec<String> = ListedRole::all(found.as_deref()).map(|role| role.claim()).collect();
    let held = |role: ListedRole| {
        let is_stated = |it: &Certainty| role.each_remark().any(|said| said.starts_with(it.word()));
        // Remit writes a role's certainty only where it is less than confirmed.
        let certainty = Certainty::ALL.into_iter().find(is_stated).unwrap_or(Certainty::Confirmed);
        HeldRole {
            name: role.name.to_owned(),
            remarks: role.remarks.map(str::to_owned),
            certainty: (are_all_reported || found.contains(&role.claim())).then_some(certainty),
            counts: role.counts(),
        }
    };
    let mut roles: Vec<ListedRole> = ListedRole::all(entry.role.as_deref()).collect();
    roles.sort_by_key(|role| rank(role, entry.reach.access));
    roles.into_iter().map(held).collect()
}

/// Discovery puts the role that gives the level first, and equal ranks keep that order. A typed or
/// older file may have any order, so the names correct it: in `ReadOnlyAccess, AdministratorAccess`
/// with admin access, the second leads.
fn rank(role: &ListedRole, level: Access) -> u8 {
    let gives = level_of(role.name);
    if !role.counts() {
        return 3;
    }
    if level < Access::Write {
        return if role.is_limited() { 2 } else { 1 };
    }
    match gives {
        _ if gives == level && !role.is_limited() => 0,
        Access::Read => 2,
        _ => 1,
    }
}
