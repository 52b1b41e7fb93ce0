//! The fallback where privileges cannot be read: simpler queries, which recognize only System
//! Administrator and System Customizer, by their templates.

use remit_model::{Access, Via};
use remit_process::{Failure, Shape};

use super::abilities::DataverseAbilities;
use super::inspection::{Inspection, unread};
use super::query_output::{self, RoleRow};
use super::{built_in, calls, commands};
use crate::probes::{Grants, limited};

const NOT_RATED: &str = "Its privileges could not be read, so it proves no level.";
const NO_ROLE: &str = "pac showed no security role, which does not prove that there is none.";
const NEITHER: &str = "No role was shown to be the built-in System Administrator or System \
    Customizer, and a name proves nothing.";
const ROUTES: [(Via, &str); 2] =
    [(Via::Direct, "Roles held directly"), (Via::Team, "Roles held through teams")];

/// Strongest first: once one is found, the next is not worth a start of pac.
static BUILT_IN: [(&str, &[Shape; 2]); 2] = [
    (built_in::ADMINISTRATOR, &commands::ADMINISTRATOR),
    (built_in::CUSTOMIZER, &commands::CUSTOMIZER),
];

pub(super) async fn grants(inspection: &Inspection<'_>) -> Grants {
    let mut grants = Grants::default();
    let mut ids = Vec::new();
    for (query, (via, what)) in commands::ROLES_BY_ROUTE.iter().zip(ROUTES) {
        let Some(rows) = fetch(inspection, query, what, &mut grants).await else { return grants };
        for RoleRow { id, name, .. } in rows {
            ids.push(id);
            grants.roles.push(inspection.role(&name, via, NOT_RATED, query));
        }
    }
    if !ids.is_empty() {
        find_built_in(inspection, &ids, &mut grants).await;
    } else if grants.notes.is_empty() {
        grants.notes.push(NO_ROLE.to_owned());
    }
    grants
}

/// Asks which of the roles, whose `ids` are given in order, is a built-in one. A role gives a level
/// only if both this query and the list of roles showed it.
async fn find_built_in(inspection: &Inspection<'_>, ids: &[String], grants: &mut Grants) {
    let notes_before = grants.notes.len();
    for (english, queries) in BUILT_IN {
        let what = format!("Whether a role is the built-in {english}");
        let mut rows = Vec::new();
        for (query, (via, _)) in queries.iter().zip(ROUTES) {
            if rows.is_empty() && grants.roles.iter().any(|role| role.via == via) {
                let Some(found) = fetch(inspection, query, &what, grants).await else { return };
                rows = found;
            }
        }
        if let Some(at) = ids.iter().position(|id| rows.iter().any(|row| row.id == *id)) {
            let has_others = !grants.notes.is_empty() || ids.iter().any(|id| *id != ids[at]);
            return set_level_from(english, at, has_others, grants);
        }
    }
    if grants.notes.len() == notes_before {
        grants.notes.push(NEITHER.to_owned());
    }
}

/// The role at `at` is this built-in one, and so gives the level and comes first.
fn set_level_from(english: &'static str, at: usize, has_others: bool, grants: &mut Grants) {
    let abilities = DataverseAbilities { built_in: vec![english], privileges: Vec::new() };
    let mut role = grants.roles.remove(at);
    role.name = built_in::full_name(&role.name, Some(english));
    role.permits = abilities.permits();
    grants.roles.insert(0, role);
    grants.earns_broad_set = abilities.customizes();
    grants.reach = abilities.reach();
    if has_others {
        grants.reach.add_beyond(limited(Access::Unknown, "through roles that could not be read"));
    }
}

/// Trouble becomes a note and no rows, or `None` if asking more is of no use.
async fn fetch(
    inspection: &Inspection<'_>,
    query: &'static Shape,
    what: &str,
    grants: &mut Grants,
) -> Option<Vec<RoleRow>> {
    match inspection.fetch(query, query_output::roles).await {
        Ok(rows) => Some(rows),
        Err(Failure::Switched) => {
            *grants = unread(&Failure::Switched);
            None
        }
        Err(failure) => {
            grants.notes.push(failure.note_with_detail(what));
            (!calls::is_final(&failure)).then(Vec::new)
        }
    }
}
