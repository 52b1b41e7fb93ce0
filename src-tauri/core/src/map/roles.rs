//! A row's roles, and how sure Remit is of each.

use serde::Serialize;
use ts_rs::TS;

use crate::policy::{ListedRole, Row, role_field};
use crate::posture::Certainty;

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

/// Those that count come first.
pub(crate) fn held_roles(row: &Row) -> Vec<HeldRole> {
    let entry = &row.entry;
    let are_all_reported = entry.login.is_some() && entry.reach.certainty.is_some();
    let found = row.evidence.as_ref().filter(|_| !are_all_reported).map(role_field);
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
    let mut roles: Vec<HeldRole> = ListedRole::all(entry.role.as_deref()).map(held).collect();
    roles.sort_by_key(|role| !role.counts);
    roles
}
