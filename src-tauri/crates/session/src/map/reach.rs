//! A login's access as it may be shown: never as less than its listed roles suggest.

use remit_model::{Access, Beyond, Entry, Reach};

use super::role_names::{level_of, sounds_like_a_writer};
use crate::draft::{DraftEntry, ListedRole};

pub(crate) fn reach(draft_entry: &DraftEntry) -> Reach {
    let DraftEntry { entry, evidence, .. } = draft_entry;
    let is_as_discovered = evidence.as_ref().is_some_and(|found| found.reach == entry.reach);
    if is_as_discovered { with_self_grant(entry.reach.clone()) } else { recorded_reach(entry) }
}

/// The Access field, with what the Role field adds to it.
///
/// A typed or older entry can say `read (confirmed)` beside
/// `Reader, Owner (on resource group app)`. That is shown as
/// `read (inferred); admin, on resource group app`. The entry stays as it is.
pub fn recorded_reach(entry: &Entry) -> Reach {
    let mut reach = entry.reach.clone();
    // Discovery has said what the other roles give.
    if !reach.beyond.is_empty() {
        return with_self_grant(reach);
    }
    let level = entry.reach.access;
    for role in ListedRole::all(entry.role.as_deref()) {
        if role.is_limited() {
            let more = suggested_by(&role);
            // Beside write access, a name that tells nothing is seldom more.
            if more.may_write() && (level < Access::Write || more.access != Access::Unknown) {
                reach.add_beyond(more);
            }
        } else if level == Access::Read && sounds_like_a_writer(role.name) {
            let limit = format!("as {}", role.name);
            reach.add_beyond(Beyond { access: Access::Unknown, can_read_secrets: false, limit });
        }
    }
    with_self_grant(reach)
}

/// A login that only reads, but can grant access, can give itself the rest.
fn with_self_grant(mut reach: Reach) -> Reach {
    let shows_writing = reach.access >= Access::Write || reach.beyond.iter().any(Beyond::may_write);
    if reach.can_grant_access && !shows_writing {
        let limit = "by granting itself a role".to_owned();
        reach.add_beyond(Beyond { access: Access::Unknown, can_read_secrets: false, limit });
    }
    reach
}

/// What each narrower, conditional, eligible or possible role may give, to judge by its name.
pub(super) fn limited_roles(entry: &Entry) -> Vec<Beyond> {
    let roles = ListedRole::all(entry.role.as_deref());
    roles.filter(ListedRole::is_limited).map(|role| suggested_by(&role)).collect()
}

fn suggested_by(role: &ListedRole) -> Beyond {
    let is_possible = role.has_remark("possible*");
    let access = match level_of(role.name) {
        Access::Write | Access::Admin if is_possible => Access::Unknown,
        level => level,
    };
    let mut limits = Vec::new();
    if role.has_remark("eligible*") {
        limits.push(format!("once {} is activated", role.name));
    } else if is_possible {
        limits.push(format!("if it holds {}", role.name));
    } else if access == Access::Unknown {
        limits.push(format!("as {}", role.name));
    }
    for remark in role.each_remark() {
        if remark.starts_with("on ") || (is_possible && remark.starts_with("through ")) {
            limits.push(remark.to_owned());
        } else if remark.starts_with("conditional") {
            limits.push("under a condition".to_owned());
        }
    }
    // Each platform's general writer can list keys, or change what holds them.
    Beyond { access, can_read_secrets: access >= Access::Write, limit: limits.join(" ") }
}
